/* Each way of saving, tried on each kind of file that a level reads. */
#include <fcntl.h>
#include <fontconfig/fontconfig.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/inotify.h>

#include "support/process.h"
#include "support/window_levels.h"

typedef enum { MAP, TILESET, TEMPLATE, IMAGE, FONT, KIND_COUNT } Kind;

/* Each has a folder to itself. All but the font decide the colour of one cell of the map. */
static const char *const PATHS[KIND_COUNT] = {"level/maps/map.tmx", "level/sets/set.tsx",
                                              "level/templates/thing.tx", "level/art/cell.png",
                                              "level/fonts/face.ttf"};

static void write_font(const char *path, const char *name)
{
    FcPattern *pattern = FcNameParse((const FcChar8 *)name);
    FcConfigSubstitute(NULL, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcPattern *match = FcFontMatch(NULL, pattern, &(FcResult){0});
    FcChar8 *file = NULL;
    assert_int_equal(FcPatternGetString(match, FC_FILE, 0, &file), FcResultMatch);
    g_autoptr(GMappedFile) font = g_mapped_file_new((const char *)file, FALSE, NULL);
    write_bytes(path, g_mapped_file_get_contents(font), g_mapped_file_get_length(font));
    FcPatternDestroy(match);
    FcPatternDestroy(pattern);
    FcFini();
}

static void write_kind(const char *path, Kind kind, bool is_edited)
{
    static const char SET[] = "<tileset firstgid='1' source='../sets/set.tsx'/>";
    if (kind == MAP)
        write_text(path,
                   "<map orientation='orthogonal' width='4' height='1' tilewidth='32' "
                   "tileheight='32'>%s<layer name='l' width='4' height='1'>"
                   "<data encoding='csv'>%d,3,0,4</data></layer><objectgroup name='o'>"
                   "<object id='1' template='../templates/thing.tx' x='64' y='32'/>"
                   "</objectgroup></map>",
                   SET, 1 + is_edited);
    else if (kind == TILESET)
        write_text(path,
                   "<tileset name='s' tilewidth='32' tileheight='32'>"
                   "<tile id='0'><image source='../red.png'/></tile>"
                   "<tile id='1'><image source='../green.png'/></tile>"
                   "<tile id='2'><image source='../%s.png'/></tile>"
                   "<tile id='3'><image source='../art/cell.png'/></tile></tileset>",
                   is_edited ? "green" : "red");
    else if (kind == TEMPLATE)
        write_text(path, "<template>%s<object gid='%d' width='32' height='32'/></template>", SET,
                   1 + is_edited);
    else if (kind == IMAGE)
        write_png(path, is_edited ? "g" : "r", 32);
    else
        write_font(path, is_edited ? "DejaVu Serif" : "DejaVu Sans Mono");
}

/* What the window should show with each kind of file edited, and last with none. */
static const Image *expected[KIND_COUNT + 1];

static void write_level(void)
{
    static const char *const CELLS[] = {"grrr", "rgrr", "rrgr", "rrrg", "rrrr"};
    write_png("level/red.png", "r", 32);
    write_png("level/green.png", "g", 32);
    write_scene("level/scene.xml", 128, 64,
                "<map src='maps/map.tmx'/>"
                "<text y='34' size='22' font='fonts/face.ttf' fill='#fff'>Saving</text>");
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        write_kind(PATHS[kind], kind, kind == FONT);
    for (Kind kind = FONT; kind <= KIND_COUNT; kind++) {
        Play *render = play_start("render level/scene.xml -o expected.png");
        assert_int_equal(play_await_exit(render), 0);
        assert_null(strstr(play_errors(render), "warning"));
        g_autoptr(Image) picture = read_png("expected.png");
        expected[kind] = keep_picture(picture);
        write_kind(PATHS[FONT], FONT, false);
    }
    assert_memory_not_equal(expected[FONT]->canvas.pixels, expected[KIND_COUNT]->canvas.pixels,
                            sizeof(Pixel) * 128 * 64);
    for (Kind kind = 0; kind < FONT; kind++) {
        g_autoptr(Image) cells = image_of_letters(CELLS[kind], 32);
        g_autoptr(Image) picture = read_png("expected.png");
        memcpy(picture->canvas.pixels, cells->canvas.pixels, sizeof(Pixel) * 128 * 32);
        expected[kind] = keep_picture(picture);
    }
}

static Play *open_level(void)
{
    Play *play = play_open("level/scene.xml");
    play_press(play, "b"); /* or each save would wait for its flash to fade */
    AWAIT(play_shows(play, expected[KIND_COUNT]));
    return play;
}

/* Puts the content of the file "new" at `path`. */
typedef void (*Way)(Play *play, const char *path);

/* The second save shows that the first did not end the watch. */
static void follows(Play *play, Way way)
{
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        for (int is_edited = 1; is_edited >= 0; is_edited--) {
            write_kind("new", kind, is_edited);
            way(play, PATHS[kind]);
            for (int64_t since = g_get_monotonic_time();
                 !play_shows(play, expected[is_edited ? kind : KIND_COUNT]);)
                await_again(since, PATHS[kind], __FILE__, __LINE__);
        }
    }
}

static void copy_to(int descriptor, gulong pause_us)
{
    g_autofree char *content = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents("new", &content, &size, NULL));
    assert_int_equal(write(descriptor, content, size / 2), size / 2);
    g_usleep(pause_us);
    assert_int_equal(write(descriptor, content + size / 2, size - size / 2), size - size / 2);
}

static void write_over(const char *path, gulong pause_us)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    copy_to(descriptor, pause_us);
    close(descriptor);
}

static void in_place(G_GNUC_UNUSED Play *play, const char *path)
{
    write_over(path, 0);
}

static void slowly(G_GNUC_UNUSED Play *play, const char *path)
{
    write_over(path, 150000);
}

static void by_renaming(G_GNUC_UNUSED Play *play, const char *path)
{
    assert_int_equal(rename("new", path), 0);
}

/* Tiled's way with a new file: no event but the link bears its name. */
static void by_linking(Play *play, const char *path)
{
    unlink(path);
    AWAIT(!play_shows(play, expected[KIND_COUNT]));
    assert_int_equal(link("new", path), 0);
    unlink("new");
}

static void as_vim_does(Play *play, const char *path)
{
    g_autofree char *backup = g_strconcat(path, "~", NULL);
    assert_int_equal(rename(path, backup), 0);
    in_place(play, path);
    unlink(backup);
}

static void as_git_does(Play *play, const char *path)
{
    unlink(path);
    in_place(play, path);
}

static void with_its_folder(Play *play, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    unlink(path);
    assert_int_equal(rmdir(folder), 0);
    AWAIT(!play_shows(play, expected[KIND_COUNT]));
    assert_int_equal(mkdir(folder, 0777), 0);
    in_place(play, path);
}

static void with_an_ancestor(G_GNUC_UNUSED Play *play, const char *path)
{
    desktop_run("cp -r level next");
    g_autofree char *twin = g_strconcat("next", strchr(path, '/'), NULL);
    write_over(twin, 0);
    assert_int_equal(rename("level", g_mkdtemp((char[]){"old-XXXXXX"})), 0);
    assert_int_equal(rename("next", "level"), 0);
}

static void after_an_overflow(Play *play, const char *path)
{
    g_autofree char *limit = read_text("/proc/sys/fs/inotify/max_queued_events");
    write_text("level/a", "noise");
    process_freeze(play);
    for (int64_t events = MIN(g_ascii_strtoll(limit, NULL, 10), 1 << 16); events >= 0; events -= 4)
        assert_int_equal(rename("level/a", "level/b") || rename("level/b", "level/a"), 0);
    in_place(play, path);
    kill(play->child->pid, SIGCONT);
}

static void follows_in_a_new_level(Way way)
{
    write_level();
    follows(open_level(), way);
}

DEFINE_TEST(a_file_may_be_written_in_place_quickly_or_slowly)
{
    write_level();
    Play *play = open_level();
    follows(play, in_place);
    follows(play, slowly);
}

DEFINE_TEST(a_file_may_be_replaced_as_tiled_vim_and_git_do)
{
    write_level();
    Play *play = open_level();
    follows(play, by_renaming);
    follows(play, by_linking);
    follows(play, as_vim_does);
    follows(play, as_git_does);
}

DEFINE_TEST(a_folder_may_go_and_come_back)
{
    follows_in_a_new_level(with_its_folder);
}

DEFINE_TEST(an_ancestor_may_be_swapped_for_another)
{
    follows_in_a_new_level(with_an_ancestor);
}

DEFINE_TEST(a_save_is_found_after_the_event_queue_overflows)
{
    follows_in_a_new_level(after_an_overflow);
}

DEFINE_TEST(a_link_may_be_written_through_and_then_replaced)
{
    write_level();
    assert_int_equal(mkdir("store", 0777), 0);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        g_autofree char *target = g_strconcat("../../store", strrchr(PATHS[kind], '/'), NULL);
        assert_int_equal(rename(PATHS[kind], target + strlen("../../")), 0);
        assert_int_equal(symlink(target, PATHS[kind]), 0);
    }
    Play *play = open_level();
    follows(play, in_place);
    follows(play, by_renaming);
}

DEFINE_TEST(a_file_that_is_missing_so_far_is_read_when_it_comes)
{
    write_level();
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        g_autofree char *folder = g_path_get_dirname(PATHS[kind]);
        assert_int_equal(unlink(PATHS[kind]) || rmdir(folder), 0);
    }
    Play *play = play_start("play level/scene.xml");
    play_await_window(play);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        AWAIT(strstr(play_errors(play), strrchr(PATHS[kind], '/')));
        write_kind(PATHS[kind], kind, false);
    }
    AWAIT(play_shows(play, expected[KIND_COUNT]));
}

DEFINE_TEST(only_the_file_that_changed_is_read_again)
{
    write_level();
    Play *play = open_level();
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        int spy = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
        assert_true(inotify_add_watch(spy, "level/scene.xml", IN_OPEN | IN_ACCESS) > 0);
        for (Kind other = 0; other < KIND_COUNT; other++)
            if (other != kind)
                assert_true(inotify_add_watch(spy, PATHS[other], IN_OPEN | IN_ACCESS) > 0);
        for (int is_edited = 1; is_edited >= 0; is_edited--) {
            write_kind("new", kind, is_edited);
            by_renaming(play, PATHS[kind]);
            AWAIT(play_shows(play, expected[is_edited ? kind : KIND_COUNT]));
        }
        char events[4096];
        assert_int_equal(read(spy, events, sizeof events), -1);
        close(spy);
    }
}

DEFINE_TEST(saving_a_font_again_and_again_leaves_nothing_behind)
{
    write_level();
    Play *play = open_level();
    G_GNUC_UNUSED int64_t before = 0;
    for (int i = 1; i <= 200; i++) {
        write_kind("new", FONT, i % 2);
        by_renaming(play, PATHS[FONT]);
        play_await(play, "reloaded");
        if (i == 100)
            before = process_kilobytes(play);
    }
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) /* which hold memory back */
    assert_true(process_kilobytes(play) < before + 4096);
#endif
}

static void write_ldtk_level(const char *colour)
{
    write_text("game/One.ldtkl",
               "{\"pxWid\":32,\"pxHei\":32,\"__bgColor\":\"%s\",\"layerInstances\":[]}", colour);
}

DEFINE_TEST(ldtk_may_delete_its_levels_before_it_writes_them)
{
    write_text("game.ldtk", "{\"defs\":{},\"levels\":[{\"pxWid\":32,\"pxHei\":32,"
                            "\"externalRelPath\":\"game/One.ldtkl\"}]}");
    write_ldtk_level("#dc1e1e");
    Play *play = play_open("game.ldtk --size 32x32");
    int64_t start = g_get_monotonic_time();
    unlink("game/One.ldtkl");
    g_usleep(400000); /* the editor's few frames, which outlast the doubt of any other error */
    write_ldtk_level("#1ec83c");
    if (g_get_monotonic_time() - start > 1500000)
        skip(); /* the machine stalled, so the file was rightly taken to be gone */
    play_await(play, "reloaded");
    play_await_letters(play, 32, "g");
    assert_string_equal(play_errors(play), "");

    unlink("game/One.ldtkl");
    AWAIT(strstr(play_errors(play), "One.ldtkl\": there is no such file"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(a_file_may_be_written_in_place_quickly_or_slowly),
        WINDOW_TEST(a_file_may_be_replaced_as_tiled_vim_and_git_do),
        WINDOW_TEST(a_folder_may_go_and_come_back),
        WINDOW_TEST(an_ancestor_may_be_swapped_for_another),
        WINDOW_TEST(a_save_is_found_after_the_event_queue_overflows),
        WINDOW_TEST(a_link_may_be_written_through_and_then_replaced),
        WINDOW_TEST(a_file_that_is_missing_so_far_is_read_when_it_comes),
        WINDOW_TEST(only_the_file_that_changed_is_read_again),
        WINDOW_TEST(saving_a_font_again_and_again_leaves_nothing_behind),
        WINDOW_TEST(ldtk_may_delete_its_levels_before_it_writes_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
