#include "support/test.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/output.h"

static bool save(const char *path, const char *text, GError **error)
{
    g_autoptr(Output) output = output_open(path, error);
    if (!output)
        return false;
    output_write(output, text, strlen(text));
    return output_commit(output, error);
}

static void assert_holds(const char *path, const char *text)
{
    g_autofree char *found = read_text(path);
    assert_string_equal(found, text);
}

static int count_files(void)
{
    g_autoptr(GDir) listing = g_dir_open(".", 0, NULL);
    int count = 0;
    while (g_dir_read_name(listing))
        count++;
    return count;
}

static mode_t mode_of(const char *path)
{
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status.st_mode;
}

DEFINE_TEST(the_old_file_stays_until_the_commit)
{
    write_text("out", "old");
    g_autoptr(Output) output = output_open("out", NULL);
    assert_true(output_write(output, "new", 3));
    assert_holds("out", "old");
    assert_true(output_commit(output, NULL));
    assert_holds("out", "new");
    assert_int_equal(count_files(), 1);
}

DEFINE_TEST(an_abandoned_output_leaves_nothing)
{
    Output *output = output_open("out", NULL);
    output_write(output, "new", 3);
    output_free(output);
    assert_int_equal(count_files(), 0);
}

DEFINE_TEST(a_full_disk_is_reported_and_keeps_the_old_file)
{
    write_text("out", "old");
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, limit.rlim_max});
    g_autoptr(GError) error = NULL;
    bool is_saved = save("out", "far too long", &error);
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_false(is_saved);
    assert_contains(error->message, "cannot write out: ");
    assert_holds("out", "old");
    assert_int_equal(count_files(), 1);
}

DEFINE_TEST(a_missing_folder_and_a_folder_are_refused)
{
    g_autoptr(GError) error = NULL;
    assert_false(save("absent/out", "x", &error));
    assert_string_equal(error->message, "cannot write absent/out: No such file or directory");
    assert_false(save(".", "x", NULL));
}

DEFINE_TEST(a_link_stays_a_link_whether_or_not_its_target_exists)
{
    write_text("real/old", "old");
    assert_int_equal(symlink("real/old", "link") | symlink("new", "real/ahead"), 0);
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_true(save("link", "one", NULL));
    assert_true(save("real/ahead", "two", NULL));
    assert_false(save("loop", "three", NULL));
    assert_true(S_ISLNK(mode_of("link")) && S_ISLNK(mode_of("real/ahead")));
    assert_holds("real/old", "one");
    assert_holds("real/new", "two");
}

DEFINE_TEST(a_replaced_file_keeps_its_permissions_and_a_new_one_obeys_the_umask)
{
    umask(022);
    write_text("shared", "old");
    chmod("shared", 0664);
    assert_true(save("shared", "new", NULL) && save("fresh", "new", NULL));
    assert_int_equal(mode_of("shared") & 0777, 0664);
    assert_int_equal(mode_of("fresh") & 0777, 0644);
}

DEFINE_TEST(pipes_and_devices_are_written_in_place)
{
    /* The pipe comes first: were it replaced, the test ends before the same befalls a device. */
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    assert_true(save("pipe", "abc", NULL));
    char text[8] = "";
    assert_int_equal(read(reader, text, sizeof text - 1), 3);
    close(reader);
    assert_true(S_ISFIFO(mode_of("pipe")));

    assert_true(save("/dev/null", "abc", NULL));
    assert_true(S_ISCHR(mode_of("/dev/null")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_old_file_stays_until_the_commit),
        TEST(an_abandoned_output_leaves_nothing),
        TEST(a_full_disk_is_reported_and_keeps_the_old_file),
        TEST(a_missing_folder_and_a_folder_are_refused),
        TEST(a_link_stays_a_link_whether_or_not_its_target_exists),
        TEST(a_replaced_file_keeps_its_permissions_and_a_new_one_obeys_the_umask),
        TEST(pipes_and_devices_are_written_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
