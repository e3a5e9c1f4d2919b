#!/bin/bash
# Runs .commands as a reader of the manual would, whose home is the working folder. The only commands
# that are not real are quickstart, sudo, "make dist", and tmxrasterizer where it is
# not installed. Windows are headless.
set -e -o pipefail
export HOME=$PWD LC_ALL=C.UTF-8 TOP QT_QPA_PLATFORM=offscreen XDG_RUNTIME_DIR=$PWD
unset "${!GIT_@}" XDG_CONFIG_HOME MAKEFLAGS MAKELEVEL
export GIT_CONFIG_NOSYSTEM=1

# Files that a page shows

check_scene() {
    diorama check --strict "$1"
    diorama play "$1"
}

save_file() {
    printf %s "$2" >"$1"
    if [[ $1 = *.xml && $1 != diorama.xml ]]; then check_scene "$1"; fi
}

add_to_scene() {
    local scene
    scene=$(<"$1")
    save_file "$1" "${scene%</scene>}$2</scene>"
}

# What a page takes as given

an_ldtk_project() {
    cat >world.ldtk <<'END'
{"__header__": {"fileType": "LDtk Project JSON"}, "jsonVersion": "1.5.3", "worldLayout": "Free",
 "defs": {"layers": [], "entities": [], "tilesets": [], "enums": [], "levelFields": []},
 "levels": [{"identifier": "Cave", "iid": "a", "uid": 1, "worldX": 0, "worldY": 0,
             "pxWid": 64, "pxHei": 64, "layerInstances": [], "fieldInstances": []}]}
END
}

missing_tiles() {
    sed -i 's/,148,148,/,248,248,/' level.tmx
}

the_tiles_mended() {
    sed -i 's/,248,248,/,148,148,/' level.tmx
}

some_maps() {
    mkdir maps assets
    cp -R "$TOP/assets/arena" "$TOP/assets/harbour" assets
    cp "$TOP/starter/level.tmx" maps/cave.tmx
    cp "$TOP/scenes/harbour.tmx" maps
    chmod -R u+w maps assets
}

a_game_with_doors() {
    diorama new start >/dev/null
    mv start/level.tmx village.tmx
    cp -R start/*/ .
    rm -r start
    local door='<object id="99" type="door" x="100" y="96" width="16" height="16"><properties>'
    door+='<property name="to" value="cave"/><property name="at" value="player"/></properties></object>'
    sed -i "s|nextobjectid=\"[0-9]*|nextobjectid=\"100|; s|^ *</objectgroup>|$door\n&|" village.tmx
    sed 's/"cave"/"vilage"/' village.tmx >cave.tmx
}

the_door_mended() {
    sed -i s/vilage/village/ cave.tmx
}

a_heart_in_a_wall() {
    sed -i 's/x="264" y="72"/x="264" y="16"/' village.tmx
}

a_misspelt_arrival() {
    sed -i s/doorstep/doorstop/ lantern-house.tmx
}

a_repository() {
    git config --global user.name Test
    git config --global user.email test@example.invalid
    git init --quiet --initial-branch=main game
    cd game
    some_maps
    git add .
    git commit --quiet -m 'Add maps'
    git switch --quiet --create review
}

an_edited_map() {
    sed -i 's/,148,148,/,0,0,/; s/x="48" y="112"/x="112" y="136"/' maps/cave.tmx
}

on_branch_walls() {
    git switch --quiet walls
    "$@"
    git commit --quiet --all -m 'Their edit'
    git switch --quiet review
}

two_branches() {
    git branch walls
    on_branch_walls an_edited_map
    sed -i 's/^[0-9]*,\(.*,148,148,\)/1,\1/; s/nextobjectid="[0-9]*/nextobjectid="100/' maps/cave.tmx
    sed -i 's|^ *</objectgroup>|  <object id="99" name="chest" x="32" y="32"/>\n&|' maps/cave.tmx
    git commit --quiet --all -m 'Our edit'
}

a_true_conflict() {
    on_branch_walls sed -i 's/x="112" y="136"/x="112" y="96"/' maps/cave.tmx
    sed -i 's/x="112" y="136"/x="64" y="136"/' maps/cave.tmx
    git commit --quiet --all -m 'Our edit'
}

built_sources() {
    mkdir -p ~/diorama/build/diorama-1 ~/diorama/data
    cp -R "$TOP/data/github" ~/diorama/data
    cp "$TOP/tests/manual/stand_in.sh" ~/diorama/build/diorama-1/quickstart
    printf 'dist:\n\ttar -czf diorama-1.tar.gz diorama-1\n' >~/diorama/build/Makefile
}

# What follows a page

# Plays gold.xml for $1 ticks, with the input on stdin, and prints how things stand.
play_gold() {
    cat >input.jsonl
    diorama play gold.xml --replay input.jsonl --ticks "$1" --state state.json "${@:2}"
    tr -d ' \n' <state.json | grep -oE '"(score|lives)":[-0-9]+|"(won|lost)":[^}]*' |
        sed 's/{.*"visible":\([a-z]*\).*/\1/' | sort | xargs
}

# Drives mine.xml with those commands. Prints each level that it enters, and its last variables.
drive_mine() {
    printf '%s\n' "$@" | diorama drive mine.xml --lockstep --state state.json --record log.jsonl
    grep -oE '[a-z0-9-]+\.tmx' log.jsonl | xargs
    tr -d '\n' <state.json | grep -oE '"vars": \{[^}]*' | head -n 1 | tr -d '"{' | xargs
}

# A command that puts the hero at that x and y, and lets two ticks pass.
visit() {
    printf '{"op":"place","node":"hero","x":%d,"y":%d}\n{"op":"step","ticks":2}' "$1" "$2"
}

press() {
    printf '{"tick":%d,"action":"key_%s","key":"%s"}\n' "$2" down "$1" "$3" up "$1"
}

# From wall to wall, and so away from each rock.
sweep() {
    for ((tick = 0; tick < $1; tick += 192)); do
        press Left $tick $((tick + 96))
        press Right $((tick + 96)) $((tick + 192))
    done
}

# Runs the steps of the action that a workflow uses, in a new clone, "runner", as for a pull request
# to main with nothing cached. It has no diorama but the one that the steps install. ~/review leads
# to the artifact.
run_workflow() {
    export RUNNER_TEMP GITHUB_BASE_REF=main
    RUNNER_TEMP=$(mktemp -d ~/temp-XXXXXX)
    export GITHUB_OUTPUT=$RUNNER_TEMP/output SOURCES LEVELS OPTIONS
    local action
    action=$(sed -n 's|.*uses: \./||p' "$1")/action.yml
    SOURCES=$(sed -n '/^  sources:/,/^runs:/s/.*default: //p' "$action")
    LEVELS=$(sed -n 's/.* levels: //p' "$1")
    OPTIONS=$(sed -n 's/.* check-options: //p' "$1")
    ln -sfn "$RUNNER_TEMP/review" ~/review
    rm -rf ~/runner
    git clone --quiet . ~/runner
    (
        cd ~/runner
        awk -v to="$RUNNER_TEMP" '
            /^ *(- )?run: / { step = to "/step-" (100 + ++count); depth = index($0, "run:")
                              sub(/^ *(- )?run: \|?/, ""); print >step; next }
            step && match($0, /[^ ]/) > depth { print >step; next }
            /[^ ]/ { step = "" }' "$action"
        mkdir "$RUNNER_TEMP/bin"
        ln -s /bin/false "$RUNNER_TEMP/bin/diorama"
        for step in "$RUNNER_TEMP"/step-*; do
            PATH=$RUNNER_TEMP/bin:$PATH bash -e "$step" || exit
        done
    )
}

if [ ! -d .bin ]; then
    mkdir .bin
    for name in .bin/diorama .bin/sudo quickstart; do ln -s "$TOP/tests/manual/stand_in.sh" $name; done
    pwd >.folder
fi
PATH=$HOME/.bin:$PATH
command -v tmxrasterizer >/dev/null || ln -s /bin/true .bin/tmxrasterizer
cd "$(<.folder)"
trap 'pwd >~/.folder' EXIT
# "set -e" lets the first half of "a && b" fail, so such a line is run as two.
eval "$(sed -E '/^(save_file|add_to_scene) /,$!s/ && /; /g' ~/.commands)"
