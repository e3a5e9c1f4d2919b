#include "support/scripts.h"

static void assert_refuses(const char *arguments, const char *complaint)
{
    const char *listing = "find . -printf '%p %y %s %l\\n' | sort";
    g_autofree char *before = output_of("%s", listing);
    g_autoptr(Outcome) outcome = run_diorama("new %s", arguments);
    assert_int_equal(outcome->status, 1);
    assert_contains(outcome->err, complaint);
    assert_string_equal(outcome->out, "");
    g_autofree char *after = output_of("%s", listing);
    assert_string_equal(before, after);
}

DEFINE_TEST(the_starter_stands_alone_and_has_no_fault)
{
    assert_prints("diorama new games/mine", "*\n    diorama play games/mine\n*");
    assert_prints("diorama check --strict --root games/mine games/mine 2>&1",
                  "3 files checked: 0 errors, 0 warnings");
    assert_prints("cd games/mine; grep -o '\"[^\"]*xsd\"' game.xml | xargs ls",
                  "schemas/scene.xsd");
}

/* Each step is a key and the number of ticks for which it is held. */
#define PLAY(steps)                                                                                \
    "t=0; set -- " steps "; while [ $# -gt 0 ]; do "                                               \
    "printf '{\"tick\":%d,\"action\":\"key_%s\",\"key\":\"%s\"}\\n' $t down $1 $((t + $2)) up "    \
    "$1; "                                                                                         \
    "t=$((t + $2)); shift 2; done >log; "                                                          \
    "diorama mine --headless --events none --replay log --ticks $t --state /dev/stdout | tr -d ' " \
    "\\n'"

DEFINE_TEST(the_starter_can_be_won)
{
    g_free(output_of("diorama new mine"));
    assert_prints(PLAY("Right 1") " | grep -o '\"won\":[^}]*'", "*\"visible\":false*");
    assert_prints(PLAY("Down 6 Left 66 Up 66 Right 144 Down 30 Left 162 Down 28 Right 54 Right 60 "
                       "Up 15 Left 30 Up 44 Down 60 Right 42") " | grep -o '\"won\":[^}]*'",
                  "*\"visible\":true*");
}

DEFINE_TEST(a_copy_of_each_game_stands_alone_and_plays_the_same)
{
    assert_prints("for game in $(diorama new --complete=--from | sed 1d); do"
                  "  diorama new my-$game --from $game >/dev/null;"
                  "  diorama check --strict --root my-$game my-$game;"
                  "  diorama play $game --headless --events none --ticks 20 --screenshot a.png;"
                  "  diorama play my-$game --headless --events none --ticks 20 --screenshot b.png;"
                  "  cmp a.png b.png; done; echo my-*/game.xml",
                  "my-arena/game.xml *my-snake/game.xml*");
    assert_prints("cd my-arena; echo *; grep -h '<go ' arena-end.xml",
                  "arena-end.xml arena-fight.xml arena.tmx assets game.xml schemas\n*");
    assert_prints("grep -h '<go ' my-glider/life.xml", "*\"game.xml\"*");
}

DEFINE_TEST(it_joins_the_files_of_a_folder)
{
    assert_prints("echo mine >notes; diorama new . >/dev/null; cat notes; echo *",
                  "mine\nassets game.xml level.tmx notes schemas");
}

DEFINE_TEST(it_writes_over_nothing_and_through_no_link)
{
    g_free(output_of("mkdir a b c elsewhere; echo mine >a/level.tmx; echo mine >file;"
                     "ln -s ../gone b/game.xml; ln -s ../elsewhere c/assets; ln -s gone d"));
    assert_refuses("a", "will not write over a/level.tmx");
    assert_refuses("missing/../a", "will not write over missing/../a/level.tmx");
    assert_refuses("b", "will not write over b/game.xml");
    assert_refuses("c/", "will not write over c/assets");
    assert_refuses("d", "d is not a folder");
    assert_refuses("file", "file is not a folder");
    assert_refuses("file/below", "file is not a folder");
    assert_refuses("e --from snak", "did you mean \"snake\"?");
    assert_refuses("e --from ../starter/game", "No such file");
    assert_refuses("e --from elsewhere", "it is a folder with no game.xml");
}

DEFINE_TEST(a_write_that_fails_leaves_nothing)
{
    assert_prints("(ulimit -f 40; diorama new a/b 2>&1 || echo $?); ls -A",
                  "diorama: cannot make a/b/*: File too large; nothing was changed\n1");
}

DEFINE_TEST(of_several_at_once_just_one_makes_the_project)
{
    assert_prints("mkdir a; for i in 1 2 3 4; do diorama new a >>log & done; wait;"
                  "grep -c Made log; diorama new b >/dev/null; diff -r a b",
                  "1");
}

DEFINE_TEST(the_next_step_can_be_pasted_into_a_shell)
{
    assert_prints("step=$(diorama new -- \"-it's \\$(mine)\" | grep '^ *diorama play');"
                  "eval \"$step --headless --ticks 0\"",
                  "*\"loaded\"*-it's $(mine)/game.xml*");
    g_autofree char *text = output_of("diorama new 'a\033[2Jb'");
    assert_null(strchr(text, '\033'));
}

static void write_scene(const char *path, const char *body)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *text = g_strdup_printf("<scene width='8' height='8'>\n%s\n</scene>\n", body);
    g_mkdir_with_parents(folder, 0777);
    assert_true(g_file_set_contents(path, text, -1, NULL));
}

/* A map of one tile, with a door whose property "to" has that type and value. */
static void write_room(const char *path, int tile, const char *type, const char *to)
{
    write_tmx(
        path, SQUARES(1, 1),
        SHEET LAYER("%d") "<objectgroup><object id='1' name='door'><properties><property "
                          "name='to' type='%s' value='%s'/></properties></object></objectgroup>",
        tile, type, to);
}

#define SOON(action) "<on after='0.1s'>" action "</on>"

/* Copies a scene from the folder "old" into "new", and deletes "old". The states may differ only in
 * the names of files. */
static void assert_copies(const char *scene, const char *files)
{
    g_free(output_of(
        "run() { for t in 3 9 15 21; do diorama play $1 --headless --events none --ticks $t"
        "  --state state --screenshot shot.png; sed -E 's/\"[^\"]*[.](xml|tm[xj])/\"/g' state;"
        "  cksum <shot.png; done; };"
        "faults() { (diorama check --strict \"$@\" 2>&1 || true) | grep -c ': [ew][a-z]*: ' || "
        "true; };"
        "run %s >before; most=$(faults old); diorama new new --from %s >/dev/null 2>notes;"
        "rm -r old; run new >after; diff before after >&2; test $(faults --root new new) -le $most",
        scene, scene));
    assert_files("new", files);
}

DEFINE_TEST(it_copies_what_a_scene_reads_and_rewrites_only_what_it_must)
{
    write_cell("old/art/a.tmx", 'r');
    write_cell("old/game/unused.tmx", 'g');
    g_free(output_of("cp \"$(find $TOP/assets -name '*.wav' | head -1)\" old/art/a.wav"));
    write_scene("old/game/title.xml",
                "<!-- src='../art/a.tmx' \xc3\xa9 --><map src = '../art/a.tmx'/>\r\n"
                "<text>unused.tmx</text><include src=\"./parts/../part.xml\"/>"
                "<on key='A'><sound src='../art/a.wav'/></on>" SOON("<go to='end/end.xml'/>"));
    write_scene("old/game/part.xml", "<rect width='1' height='1'/>");
    write_scene("old/game/end/end.xml", SOON("<go to='../title.xml'/>"));
    g_free(output_of("sed -E \"s,( = |sound src=)'../,\\1',\" old/game/title.xml >wanted"));
    assert_copies("old/game/title.xml",
                  "art/a.tmx art/a.wav art/t.png end/end.xml game.xml part.xml");
    assert_same_bytes("new/game.xml", "wanted");
    assert_prints("cat new/end/end.xml", "*<go to='../game.xml'/>*");
    assert_prints("cat notes", "*art/a.wav is from outside the scene's folder: /*/old/art/a.wav*");
}

DEFINE_TEST(it_makes_absolute_paths_relative_in_xml_and_json)
{
    g_autofree char *here = g_get_current_dir();
    write_cell("old/a&b/unused.tmx", 'r');
    write_json("old/game/a.tmj",
               "{" JSON_SQUARES(1, 1) "'tilesets':[{'firstgid':1,'name':'\xc3\xa9','tilewidth':2,"
                                      "'tileheight':2,'image' : '%s/old/a&b\\/t.png'}],'layers':"
                                      "[{'type':'tilelayer','width':1,'height':1,'data':[2]}]}",
               here);
    g_autofree char *body = g_strdup_printf(
        "<map src='%s/old/game/a.tmj'/><sprite x='4' src='%s/old/a&amp;b/t.png'/>", here, here);
    write_scene("old/game/game.xml", body);
    assert_copies("old/game", "a&b/t.png a.tmj game.xml");
    assert_prints("cat new/a.tmj new/game.xml", "*\"image\" : \"a&b/t.png\"}*'a&amp;b/t.png'*");
}

DEFINE_TEST(files_that_would_share_a_name_are_kept_apart)
{
    write_cell("old/art/a.tmx", 'r');
    write_cell("old/game/art/a.tmx", 'g');
    write_scene("old/game/title.xml", "<map src='../art/a.tmx'/>" SOON("<go to='game.xml'/>"));
    write_scene("old/game/game.xml", "<map src='art/a.tmx'/>" SOON("<go to='title.xml'/>"));
    assert_copies("old/game/title.xml", "art/a.tmx art/t.png game.xml original-game.xml "
                                        "outside/art/a.tmx outside/art/t.png");
}

DEFINE_TEST(maps_keep_their_places_so_that_doors_still_work)
{
    write_room("old/game/a.tmx", 1, "string", "../far/b.tmx");
    write_room("old/far/b.tmx", 2, "file", "../game/a.tmx");
    write_project("old/p.tiled-project", "#ff0000");
    write_scene("old/game/game.xml", "<map src='a.tmx'/>" SOON("<go map='{door.to}'/>"));
    assert_copies("old/game", "far/b.tmx far/t.png game.xml game/a.tmx game/t.png p.tiled-project");
}

DEFINE_TEST(a_door_that_depends_on_play_brings_all_that_it_could_lead_to)
{
    write_cell("old/maps/m1.tmx", 'r');
    write_cell("old/maps/m2.tmx", 'g');
    write_cell("old/maps/other.tmx", 'b');
    write_scene("old/game/game.xml", "<var name='n' value='1'/><map src='../maps/m1.tmx'/>" SOON(
                                         "<go map='../maps/m{3 - n}.tmx'/>"));
    assert_copies("old/game", "game.xml maps/m1.tmx maps/m2.tmx maps/t.png");
}

DEFINE_TEST(a_scene_that_a_formula_names_keeps_its_old_name_too)
{
    write_scene("old/s1.xml", "<rect width='4' height='4'/>" SOON("<go to='s2.xml'/>"));
    write_scene("old/s2.xml", "<var name='n' value='1'/>" SOON("<go to='s{n}.xml'/>"));
    assert_copies("old/s1.xml", "game.xml s1.xml s2.xml");
    assert_prints("cat notes", "*s1.xml is a second copy of game.xml*");
}

DEFINE_TEST(a_world_comes_whole_and_so_do_the_files_that_properties_name)
{
    write_room("old/w/m0_0.tmx", 1, "file", "notes.txt");
    write_cell("old/w/m1_0.tmx", 'g');
    write_json("old/w/w.world", "{'type':'world','patterns':[{'regexp':'m(.)_(.).tmx'}]}");
    g_free(output_of("echo text >old/w/notes.txt"));
    write_scene("old/game.xml", "<map src='w/w.world' level='m0_0'/>");
    assert_copies("old", "game.xml w/m0_0.tmx w/m1_0.tmx w/notes.txt w/t.png w/w.world");
    assert_prints("cat notes", "*w/notes.txt is only named by a property*");
}

DEFINE_TEST(the_art_of_a_tiled_extension_comes_along)
{
    write_cell("old/extensions/unused.tmx", 'r');
    write_project("old/p.tiled-project", "#ff0000");
    write_tmx("old/a.tmx", SQUARES(1, 1), "<imagelayer><image source='ext:t.png'/></imagelayer>");
    write_scene("old/game.xml", "<map src='a.tmx'/>");
    assert_copies("old", "a.tmx extensions/t.png game.xml p.tiled-project");
}

DEFINE_TEST(the_copy_has_saves_of_its_own)
{
    assert_prints("echo '<scene game=\"mine\" width=\"8\" height=\"8\"/>' >a.xml;"
                  "diorama new new --from a.xml 2>&1 >/dev/null; cat new/game.xml",
                  "*game id is left out*\n<scene width=\"8\" height=\"8\"/>");
}

DEFINE_TEST(it_takes_nothing_from_outside_the_root)
{
    write_cell("private/a.tmx", 'r');
    write_scene("repo/a.xml", "<sprite src='../private/t.png'/>");
    write_scene("repo/link.xml", "<sprite src='link.png'/>");
    write_scene("repo/font.xml", "<text font='../private/a.ttf'>a</text>");
    write_scene("repo/property.xml", "<map src='a.tmx'/>");
    write_room("repo/a.tmx", 1, "file", "../private/t.png");
    write_scene("repo/guess.xml", "<var name='n'/>" SOON("<go to='a{n}.xml'/>"));
    g_free(output_of("mkdir repo/.git; ln -s ../private/t.png repo/link.png"));
    assert_refuses("new --from repo/a.xml", "repo/a.xml:2:9: cannot read the image");
    static const char *const scenes[] = {"a", "link", "font", "property", "guess"};
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
        g_autofree char *arguments = g_strdup_printf("new --from repo/%s.xml", scenes[i]);
        assert_refuses(arguments, "outside the git work tree");
    }
    write_project("p.tiled-project", "#ff0000");
    write_scene("private/game.xml", "<map src='a.tmx'/>");
    assert_refuses("new --from private --root private", "outside the folder given by --root");
    assert_prints("diorama new new --from repo/link.xml --root . 2>&1",
                  "*link.png is from outside the scene's folder: /*/private/t.png*");
}

DEFINE_TEST(it_refuses_what_would_not_work)
{
    g_autofree char *here = g_get_current_dir();
    g_autofree char *far = g_strconcat(here, "/maps/b.tmx", NULL);
    write_room("maps/a.tmx", 1, "string", far);
    write_room("maps/b.tmx", 1, "string", "a.tmx");
    write_scene("s/door.xml", "<map src='../maps/a.tmx'/>" SOON("<go map='{door.to}'/>"));
    write_scene("s/missing.xml", "<sprite src='gone.png'/>");
    write_scene("s/folder.xml", "<var name='n'/>" SOON("<go to='{n}/a.xml'/>"));
    write_scene("s/name.xml", "<map src='../maps/b.tmx'/><text>{map()}</text>");
    assert_refuses("new --from s/door.xml", "maps/a.tmx:2:");
    assert_refuses("new --from s/door.xml", "would not lead to its file in the copy");
    assert_refuses("new --from s/missing.xml", "s/missing.xml:2:9: cannot read the image");
    assert_refuses("new --from s/folder.xml", "s/folder.xml:2:37: the folder that this leads to");
    assert_refuses("new --from s/name.xml", "map() would give \"maps/b.tmx\" in the copy");
    assert_refuses("new --from maps/a.tmx", "maps/a.tmx: it is not a scene");
}

/* A copy of the program takes the folder beside its .starter for the shipped games. */
DEFINE_TEST(a_shipped_game_leaves_the_maps_of_other_games)
{
    write_scene("starter/game.xml", "");
    write_cell("scenes/quest.tmx", 'r');
    write_cell("scenes/quest-cave.tmx", 'g');
    write_cell("scenes/race.tmx", 'b');
    write_scene("scenes/quest.xml",
                "<var name='n'/><map src='quest.tmx'/>" SOON("<go map='{n}.tmx'/>"));
    g_free(output_of("cp $BUILD/diorama .; ln -s starter/game.xml .starter;"
                     "./diorama new new --from quest"));
    assert_files("new", "game.xml quest-cave.tmx quest.tmx t.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_starter_stands_alone_and_has_no_fault),
        TEST(the_starter_can_be_won),
        TEST(a_copy_of_each_game_stands_alone_and_plays_the_same),
        TEST(it_joins_the_files_of_a_folder),
        TEST(it_writes_over_nothing_and_through_no_link),
        TEST(a_write_that_fails_leaves_nothing),
        TEST(of_several_at_once_just_one_makes_the_project),
        TEST(the_next_step_can_be_pasted_into_a_shell),
        TEST(it_copies_what_a_scene_reads_and_rewrites_only_what_it_must),
        TEST(it_makes_absolute_paths_relative_in_xml_and_json),
        TEST(files_that_would_share_a_name_are_kept_apart),
        TEST(maps_keep_their_places_so_that_doors_still_work),
        TEST(a_door_that_depends_on_play_brings_all_that_it_could_lead_to),
        TEST(a_scene_that_a_formula_names_keeps_its_old_name_too),
        TEST(a_world_comes_whole_and_so_do_the_files_that_properties_name),
        TEST(the_art_of_a_tiled_extension_comes_along),
        TEST(the_copy_has_saves_of_its_own),
        TEST(it_takes_nothing_from_outside_the_root),
        TEST(it_refuses_what_would_not_work),
        TEST(a_shipped_game_leaves_the_maps_of_other_games),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
