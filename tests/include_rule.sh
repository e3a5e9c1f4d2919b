#!/bin/sh
# Fails on an include that runs against the layers of docs/architecture.md.
set -eu
cd "${1:-${srcdir:-.}/src}"

FOLDERS='base asset document scene load project sim session reach frame paint export check compare host
    wire viewer drive app cmd'

# The folders that the table names for this one.
named_by() {
    case $1 in
    asset | document) echo base ;;
    scene | paint | host) echo asset ;;
    load) echo document scene ;;
    sim | frame | wire) echo scene ;;
    project) echo load sim ;;
    session) echo project ;;
    reach) echo session ;;
    check) echo reach ;;
    compare) echo load ;;
    export) echo check compare frame paint ;;
    viewer) echo export ;;
    drive) echo session wire ;;
    app) echo viewer drive host ;;
    cmd) echo app ;;
    esac
}

# A folder may also use what those may use.
may_use() {
    echo "$1"
    for named in $(named_by "$1"); do may_use "$named"; done
}

# only_in HEADERS PATHS: the includes of such system headers from any other path.
only_in() {
    grep -rnE "^ *# *include *<($1)" -- * | grep -vE "^($2)" || :
}

# Each as file:line:text.
strays() {
    for folder in */; do
        allowed=$(may_use "${folder%/}" | sort -u | paste -sd'|')
        grep -rnE '^ *# *include *"' "${folder%/}" |
            grep -vE "include *\"($allowed)/[a-z0-9_/]+\\.h\"" || :
    done
    only_in "($(printf %s "$FOLDERS" | tr -s ' \n' '|'))/" '$'
    only_in 'SDL' 'host/|paint/|asset/[a-z_]+\.c:'
    only_in 'libxml' 'document/'
    only_in 'pango' 'asset/[a-z_]+\.c:'
    only_in 'linux/|sched\.h|sys/(epoll|eventfd|inotify|vfs)\.h' 'host/|base/system\.c:'
}

found=$(strays)
[ -z "$found" ] || {
    printf 'These includes run against the layers:\n%s\n' "$found"
    exit 1
}
