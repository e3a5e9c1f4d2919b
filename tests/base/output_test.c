#include "support/test.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>

#include "base/drafts.h"
#include "base/output.h"

#define PNG "\x89PNG"

static bool save(const char *path, const char *text, GError **error)
{
    g_autoptr(Output) output = output_open(path, OUTPUT_PNG, error);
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
    write_text("out", PNG "old");
    g_autoptr(Output) output = output_open("out", OUTPUT_PNG, NULL);
    assert_true(output_write(output, PNG "new", 7));
    assert_holds("out", PNG "old");
    assert_true(output_commit(output, NULL));
    assert_holds("out", PNG "new");
    assert_int_equal(count_files(), 1);
}

DEFINE_TEST(an_abandoned_output_leaves_nothing)
{
    Output *output = output_open("out", OUTPUT_PNG, NULL);
    output_write(output, PNG "new", 7);
    output_free(output);
    assert_int_equal(count_files(), 0);
}

DEFINE_TEST(a_full_disk_is_reported_and_keeps_the_old_file)
{
    write_text("out", PNG "old");
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, limit.rlim_max});
    g_autoptr(GError) error = NULL;
    bool is_saved = save("out", PNG "far too long", &error);
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_false(is_saved);
    assert_contains(error->message, "cannot write out: ");
    assert_holds("out", PNG "old");
    assert_int_equal(count_files(), 1);
}

DEFINE_TEST(a_missing_folder_is_made_and_a_folder_is_refused)
{
    assert_true(save("new/deeper/out", "x", NULL));
    assert_holds("new/deeper/out", "x");
    assert_false(save(".", "x", NULL));
}

DEFINE_TEST(a_link_stays_a_link_whether_or_not_its_target_exists)
{
    write_text("real/old", PNG "old");
    assert_int_equal(symlink("real/old", "link") | symlink("new", "real/ahead"), 0);
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_true(save("link", PNG "one", NULL));
    assert_true(save("real/ahead", PNG "two", NULL));
    assert_false(save("loop", "three", NULL));
    assert_true(S_ISLNK(mode_of("link")) && S_ISLNK(mode_of("real/ahead")));
    assert_holds("real/old", PNG "one");
    assert_holds("real/new", PNG "two");
}

DEFINE_TEST(a_replaced_file_keeps_its_permissions_and_a_new_one_obeys_the_umask)
{
    umask(022);
    write_text("shared", PNG "old");
    chmod("shared", 0664);
    assert_true(save("shared", PNG "new", NULL) && save("fresh", PNG "new", NULL));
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

DEFINE_TEST(an_output_replaces_only_its_own_type_or_an_empty_file)
{
    static const char *const files[] = {
        [OUTPUT_PNG] = (PNG "\r\n"),
        [OUTPUT_GIF] = "GIF89a",
        [OUTPUT_APNG] = (PNG "\r\nacTL"),
        [OUTPUT_LOG] = "\n{\"action\": \"quit\", \"tick\": 1}\n",
        [OUTPUT_STATE] = "{\n \"tick\": 1,\n \"vars\": {\"action\": 1}}",
        [OUTPUT_GALLERY] = "<!DOCTYPE html><title>Levels</title><input id=\"faulty\">",
        "{\"name\": \"a package\"}",
        "<!DOCTYPE html><title>Levels</title>",
        "print('tick action')",
    };
    for (OutputType type = OUTPUT_PNG; type <= OUTPUT_GALLERY; type++) {
        for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
            write_text("out", "%s", files[i]);
            g_autoptr(Output) output = output_open_in_place("out", type, NULL);
            assert_int_equal(output != NULL, i == type || (i == OUTPUT_APNG && type == OUTPUT_PNG));
            assert_holds("out", output ? "" : files[i]);
        }
        write_text("out", "%s", "");
        assert_true(output_may_replace("out", type, NULL));
    }
}

DEFINE_TEST(a_read_only_file_is_kept_even_from_root_and_through_a_link)
{
    write_text("locked", PNG);
    assert_int_equal(chmod("locked", 0444) | symlink("locked", "link"), 0);
    g_autoptr(GError) error = NULL;
    assert_false(save("link", "new", &error));
    assert_string_equal(error->message, "will not write over link, which is read-only");
    assert_holds("locked", PNG);
}

DEFINE_TEST(a_folder_that_is_not_permitted_is_named)
{
    assert_int_equal(mkdir("shut", 0555) | chmod(".", 0755), 0);
    bool is_root = geteuid() == 0;
    assert_true(!is_root || seteuid(65534) == 0);
    g_autoptr(GError) in_it = NULL;
    g_autoptr(GError) below_it = NULL;
    bool is_saved = save("shut/a", "x", &in_it);
    is_saved |= save("shut/new/a", "x", &below_it);
    assert_true(!is_root || seteuid(0) == 0);
    assert_false(is_saved);
    assert_string_equal(
        in_it->message,
        "cannot write shut/a: cannot make a file in the folder shut: Permission denied");
    assert_string_equal(
        below_it->message,
        "cannot write shut/new/a: cannot make the folder shut/new: Permission denied");
}

static const char *plant_draft(const char *machine, int process, time_t modified)
{
    g_autofree char *path = g_strdup_printf("pictures/.diorama-%.8s-%d-abcdef", machine, process);
    write_text(path, PNG);
    assert_int_equal(utime(path, &(struct utimbuf){modified, modified}), 0);
    return g_intern_string(path);
}

DEFINE_TEST(abandoned_drafts_are_cleared_and_those_in_use_are_not)
{
    pid_t dead = fork();
    if (dead == 0)
        _exit(0);
    waitpid(dead, NULL, 0);
    g_autofree char *template = drafts_template("elsewhere");
    const char *here = template + strlen("elsewhere/.diorama-");
    const char *killed = plant_draft(here, dead, time(NULL));
    const char *running = plant_draft(here, getppid(), 0);
    const char *far_and_old = plant_draft("00000000", 7, 0);
    const char *far_and_new = plant_draft("00000000", dead, time(NULL));
    write_text("pictures/.diorama-config", "mine");
    assert_true(save("pictures/a", "x", NULL));
    assert_int_equal(access(killed, F_OK) & access(far_and_old, F_OK), -1);
    assert_int_equal(access(running, F_OK) | access(far_and_new, F_OK), 0);
    assert_holds("pictures/.diorama-config", "mine");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_old_file_stays_until_the_commit),
        TEST(an_abandoned_output_leaves_nothing),
        TEST(a_full_disk_is_reported_and_keeps_the_old_file),
        TEST(a_missing_folder_is_made_and_a_folder_is_refused),
        TEST(a_link_stays_a_link_whether_or_not_its_target_exists),
        TEST(a_replaced_file_keeps_its_permissions_and_a_new_one_obeys_the_umask),
        TEST(pipes_and_devices_are_written_in_place),
        TEST(an_output_replaces_only_its_own_type_or_an_empty_file),
        TEST(a_read_only_file_is_kept_even_from_root_and_through_a_link),
        TEST(a_folder_that_is_not_permitted_is_named),
        TEST(abandoned_drafts_are_cleared_and_those_in_use_are_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
