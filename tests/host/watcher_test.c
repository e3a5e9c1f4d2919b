/* The kernel queues an event before the call that causes it returns, so only polling is waited for.
 */
#include "support/test.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "host/inotify_queue.h"
#include "host/poller.h"
#include "host/watcher.h"

static const char LEVEL[] = "game/maps/a.tmx";

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Watcher, watcher_free)

static void watch_only(Watcher *watcher, const char *path)
{
    watcher_begin_round(watcher);
    watcher_add(watcher, path);
    watcher_end_round(watcher);
}

static Watcher *watching(const char *path)
{
    Watcher *watcher = watcher_create();
    watch_only(watcher, path);
    return watcher;
}

static void note_path(void *paths, const char *path)
{
    g_string_append(paths, path);
}

static const char *taken(Watcher *watcher)
{
    g_autoptr(GString) paths = g_string_new(NULL);
    bool is_any = watcher_take(watcher, note_path, paths);
    assert_int_equal(is_any, paths->len > 0);
    return g_intern_string(paths->str);
}

/* As a player does: hears of the path, and starts a new round. */
static void assert_heard(Watcher *watcher, const char *path)
{
    assert_string_equal(taken(watcher), path);
    assert_int_equal(watcher_busy_until(watcher), 0);
    watch_only(watcher, path);
    assert_string_equal(taken(watcher), "");
}

static int count_watches(void)
{
    int count = 0;
    g_autoptr(GDir) descriptors = g_dir_open("/proc/self/fdinfo", 0, NULL);
    for (const char *name; (name = g_dir_read_name(descriptors));) {
        g_autofree char *path = g_build_filename("/proc/self/fdinfo", name, NULL);
        g_autofree char *info = read_text(path);
        for (const char *at = info; (at = strstr(at, "inotify wd:")); at++)
            count++;
    }
    return count;
}

static void save_in_place(void)
{
    write_text(LEVEL, "new");
}

static void save_by_rename(void)
{
    write_text("game/maps/draft", "new");
    assert_int_equal(rename("game/maps/draft", LEVEL), 0);
}

static void save_like_vim(void)
{
    assert_int_equal(rename(LEVEL, "game/maps/a.tmx~"), 0);
    write_text(LEVEL, "new");
    unlink("game/maps/a.tmx~");
}

static void save_like_git(void)
{
    unlink(LEVEL);
    write_text(LEVEL, "new");
}

static void save_in_a_new_folder(void)
{
    assert_int_equal(unlink(LEVEL), 0);
    assert_int_equal(rmdir("game/maps"), 0);
    write_text(LEVEL, "new");
}

static void save_under_a_new_ancestor(void)
{
    char old[] = "old-XXXXXX";
    assert_int_equal(rename("game", g_mkdtemp(old)), 0);
    write_text(LEVEL, "new");
}

DEFINE_TEST(every_way_of_saving_is_heard_after_every_other)
{
    void (*const ways[])(void) = {save_in_place, save_by_rename,       save_like_vim,
                                  save_like_git, save_in_a_new_folder, save_under_a_new_ancestor};
    write_text(LEVEL, "old");
    g_autoptr(Watcher) watcher = watching(LEVEL);
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(ways); j++) {
            ways[i]();
            assert_heard(watcher, LEVEL);
            ways[j]();
            assert_heard(watcher, LEVEL);
        }
    }
}

DEFINE_TEST(a_new_file_linked_in_as_tiled_does_is_heard)
{
    g_autoptr(Watcher) watcher = watching("a.tmx");
    int nameless = open(".", O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600);
    /* Where the file system has no O_TMPFILE, a plain link raises the same lone event. */
    write_text("draft", "new");
    g_autofree char *source =
        nameless < 0 ? g_strdup("draft") : g_strdup_printf("/proc/self/fd/%d", nameless);
    assert_int_equal(linkat(AT_FDCWD, source, AT_FDCWD, "a.tmx", AT_SYMLINK_FOLLOW), 0);
    close(nameless);
    assert_heard(watcher, "a.tmx");
}

DEFINE_TEST(a_missing_file_is_followed_as_its_folders_appear_in_any_case)
{
    g_autoptr(Watcher) watcher = watching(LEVEL);
    mkdir("game", 0700);
    assert_heard(watcher, LEVEL);
    mkdir("game/maps", 0700);
    assert_heard(watcher, LEVEL);
    write_text("game/maps/A.TMX", "new");
    assert_heard(watcher, LEVEL);
}

DEFINE_TEST(a_linked_file_is_followed_to_its_target_until_the_link_is_replaced)
{
    write_text(LEVEL, "old");
    mkdir("links", 0700);
    assert_int_equal(symlink("../game/maps/a.tmx", "links/a"), 0);
    g_autoptr(Watcher) watcher = watching("links/a");
    save_in_place();
    assert_heard(watcher, "links/a");
    save_by_rename();
    assert_heard(watcher, "links/a");

    write_text("links/draft", "new");
    rename("links/draft", "links/a");
    assert_heard(watcher, "links/a");
    save_in_place();
    assert_string_equal(taken(watcher), "");
}

DEFINE_TEST(a_linked_folder_is_followed_when_it_is_pointed_elsewhere)
{
    write_text("one/a", "1");
    write_text("two/a", "2");
    assert_int_equal(symlink("one/", "now") | symlink("two", "next"), 0);
    g_autoptr(Watcher) watcher = watching("now/a");
    write_text("one/a", "new");
    assert_heard(watcher, "now/a");
    rename("next", "now");
    assert_heard(watcher, "now/a");
    write_text("two/a", "new");
    assert_heard(watcher, "now/a");
}

DEFINE_TEST(a_loop_of_links_is_watched_until_it_is_undone)
{
    assert_int_equal(symlink("a", "b") | symlink("b", "a"), 0);
    g_autoptr(Watcher) watcher = watching("a");
    unlink("b");
    assert_heard(watcher, "a");
}

DEFINE_TEST(a_slow_writer_keeps_the_watcher_busy_until_it_closes)
{
    write_text(LEVEL, "old");
    g_autoptr(Watcher) watcher = watching(LEVEL);
    int writer = open(LEVEL, O_WRONLY | O_TRUNC | O_CLOEXEC);
    int64_t before = g_get_monotonic_time();
    assert_int_equal(write(writer, "ha", 2), 2);
    assert_string_equal(taken(watcher), LEVEL);
    assert_true(watcher_busy_until(watcher) > before);
    close(writer);
    assert_heard(watcher, LEVEL);
}

DEFINE_TEST(other_files_and_mere_reading_are_ignored)
{
    write_text(LEVEL, "old");
    g_autoptr(Watcher) watcher = watching(LEVEL);
    watcher_add(watcher, "game/maps/b.tmx");
    write_text("game/maps/.a.tmx.swp", "x");
    write_text("game/a.tmx", "x");
    g_free(read_text(LEVEL));
    assert_string_equal(taken(watcher), "");
    write_text("game/maps/b.tmx", "x");
    assert_string_equal(taken(watcher), "game/maps/b.tmx");
}

DEFINE_TEST(a_path_added_twice_is_reported_once)
{
    g_autoptr(Watcher) watcher = watching("a.png");
    watcher_add(watcher, "a.png");
    write_text("a.png", "x");
    assert_heard(watcher, "a.png");
}

DEFINE_TEST(a_save_lost_to_an_overflowing_queue_is_still_heard)
{
    write_text(LEVEL, "old");
    write_text("game/maps/ping", "x");
    g_autoptr(Watcher) watcher = watching(LEVEL);
    g_autofree char *room = read_text("/proc/sys/fs/inotify/max_queued_events");
    for (gint64 events = g_ascii_strtoll(room, NULL, 10); events >= 0; events -= 4) {
        rename("game/maps/ping", "game/maps/pong");
        rename("game/maps/pong", "game/maps/ping");
    }
    save_in_place();
    assert_heard(watcher, LEVEL);
}

DEFINE_TEST(what_a_round_leaves_out_is_no_longer_watched)
{
    write_text(LEVEL, "old");
    g_autoptr(Watcher) watcher = watching("b");
    int few = count_watches();
    for (int round = 0; round < 3; round++) {
        watch_only(watcher, LEVEL);
        assert_int_equal(count_watches(), few + 2);
        watch_only(watcher, "b");
        assert_int_equal(count_watches(), few);
    }
    save_in_place();
    assert_string_equal(taken(watcher), "");
}

DEFINE_TEST(all_watches_can_be_dropped_and_made_again)
{
    write_text(LEVEL, "old");
    g_autoptr(Watcher) watcher = watching(LEVEL);
    watcher_drop_all(watcher);
    assert_int_equal(count_watches(), 0);
    watch_only(watcher, LEVEL);
    save_in_place();
    assert_heard(watcher, LEVEL);
}

DEFINE_TEST(a_save_that_overlaps_a_read_is_seen_and_its_writer_is_never_refused)
{
    write_text(LEVEL, "old");
    g_autoptr(Watcher) watcher = watching(LEVEL);
    assert_false(watcher_sees_save(watcher, LEVEL));
    int writer = open(LEVEL, O_WRONLY | O_TRUNC | O_NONBLOCK | O_CLOEXEC);
    assert_true(writer >= 0);
    assert_true(watcher_sees_save(watcher, LEVEL));
    assert_int_equal(poll(&(struct pollfd){watcher_descriptor(watcher), POLLIN}, 1, 0), 1);
    assert_string_equal(taken(watcher), LEVEL);
    watch_only(watcher, LEVEL);
    assert_true(watcher_sees_save(watcher, LEVEL)); /* since it is still open */
    close(writer);
    assert_heard(watcher, LEVEL);
    assert_false(watcher_sees_save(watcher, LEVEL));
}

DEFINE_TEST(the_working_folder_is_entered_again_once_it_has_been_made_anew)
{
    write_text("maps/a", "old");
    g_autofree char *maps = g_canonicalize_filename("maps", NULL);
    g_autofree char *file = g_canonicalize_filename("maps/a", NULL);
    assert_int_equal(chdir(maps), 0);
    g_autoptr(Watcher) watcher = watching("a");
    assert_int_equal(unlink(file) | rmdir(maps), 0);
    assert_heard(watcher, "a");
    write_text(file, "new");
    assert_heard(watcher, "a");
    g_autofree char *text = read_text("a");
    assert_string_equal(text, "new");

    assert_int_equal(rename(maps, "../moved"), 0);
    assert_heard(watcher, "a");
    write_text("a", "newer");
    assert_heard(watcher, "a");
}

static const char *polled(Poller *poller, int alarm)
{
    assert_int_equal(poll(&(struct pollfd){alarm, POLLIN}, 1, 60000), 1);
    eventfd_read(alarm, &(eventfd_t){0});
    g_autoptr(GString) paths = g_string_new(NULL);
    poller_take(poller, note_path, paths);
    return g_intern_string(paths->str);
}

DEFINE_TEST(polling_finds_saves_and_files_that_come_or_go)
{
    write_text("a", "old");
    int alarm = eventfd(0, EFD_CLOEXEC);
    Poller *poller = poller_create(alarm);
    static const char *const paths[] = {"a", "missing", "*.world"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autofree char *route = g_canonicalize_filename(paths[i], NULL);
        poller_add(poller, route, paths[i]);
    }
    write_text("unrelated", "x");
    assert_true(g_file_set_contents("a", "newer", -1, NULL));
    assert_string_equal(polled(poller, alarm), "a");
    assert_true(g_file_set_contents("MISSING", "x", -1, NULL));
    assert_string_equal(polled(poller, alarm), "missing");
    write_text("b.world", "x");
    assert_string_equal(polled(poller, alarm), "*.world");
    unlink("a");
    assert_string_equal(polled(poller, alarm), "a");
    poller_free(poller);
    close(alarm);
}

/* A second write through a mapping leaves the times as they are, as a coarse clock would. */
DEFINE_TEST(polling_finds_a_second_save_within_one_second)
{
    write_text("a", "old");
    int file = open("a", O_RDWR | O_CLOEXEC);
    char *text = mmap(NULL, 3, PROT_WRITE, MAP_SHARED, file, 0);
    text[0] = '1';
    struct timespec second = {time(NULL) + 60};
    assert_int_equal(futimens(file, (struct timespec[]){second, second}), 0);
    int alarm = eventfd(0, EFD_CLOEXEC);
    Poller *poller = poller_create(alarm);
    g_autofree char *route = g_canonicalize_filename("a", NULL);
    poller_add(poller, route, "a");
    text[0] = '2';
    assert_string_equal(polled(poller, alarm), "a");
    poller_free(poller);
    munmap(text, 3);
    close(file);
    close(alarm);
}

/* /proc stands in for a share: it takes a watch, and never tells of a change. */
DEFINE_TEST(a_file_system_that_is_not_known_to_tell_of_changes_is_polled)
{
    g_autoptr(Watcher) watcher = watching("/proc/self/fd/900");
    assert_true(watcher_polls(watcher));
    int file = open("a", O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    assert_int_equal(dup2(file, 900), 900);
    assert_int_equal(poll(&(struct pollfd){watcher_descriptor(watcher), POLLIN}, 1, 60000), 1);
    assert_string_equal(taken(watcher), "/proc/self/fd/900");
    close(900);
    close(file);
}

static void make_another_file(void *count, G_GNUC_UNUSED const struct inotify_event *event)
{
    g_autofree char *name = g_strdup_printf("%d", ++*(int *)count);
    if (*(int *)count < 100)
        close(creat(name, 0600));
}

DEFINE_TEST(a_writer_that_never_stops_does_not_hold_up_the_reader)
{
    int inotify = inotify_init1(IN_NONBLOCK);
    inotify_add_watch(inotify, ".", IN_CREATE);
    close(creat("first", 0600));
    int count = 0;
    inotify_queue_take(inotify, make_another_file, &count);
    assert_int_equal(count, 1);
    inotify_queue_take(inotify, make_another_file, &count);
    assert_int_equal(count, 2);
    close(inotify);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_way_of_saving_is_heard_after_every_other),
        TEST(a_new_file_linked_in_as_tiled_does_is_heard),
        TEST(a_missing_file_is_followed_as_its_folders_appear_in_any_case),
        TEST(a_linked_file_is_followed_to_its_target_until_the_link_is_replaced),
        TEST(a_linked_folder_is_followed_when_it_is_pointed_elsewhere),
        TEST(a_loop_of_links_is_watched_until_it_is_undone),
        TEST(a_slow_writer_keeps_the_watcher_busy_until_it_closes),
        TEST(other_files_and_mere_reading_are_ignored),
        TEST(a_path_added_twice_is_reported_once),
        TEST(a_writer_that_never_stops_does_not_hold_up_the_reader),
        TEST(a_save_lost_to_an_overflowing_queue_is_still_heard),
        TEST(what_a_round_leaves_out_is_no_longer_watched),
        TEST(all_watches_can_be_dropped_and_made_again),
        TEST(a_save_that_overlaps_a_read_is_seen_and_its_writer_is_never_refused),
        TEST(the_working_folder_is_entered_again_once_it_has_been_made_anew),
        TEST(polling_finds_saves_and_files_that_come_or_go),
        TEST(polling_finds_a_second_save_within_one_second),
        TEST(a_file_system_that_is_not_known_to_tell_of_changes_is_polled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
