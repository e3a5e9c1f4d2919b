#include "support/test.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"

static void assert_refused(const char *path, ErrorCode code, const char *cause)
{
    g_autoptr(GError) error = NULL;
    assert_null(file_read(path, READ_UNLESS_CHANGING, &error));
    assert_true(error_is(error, code));
    assert_contains(error->message, cause);
}

static void assert_reads(const char *path, ReadMode mode, const char *text)
{
    g_autoptr(GBytes) found = file_read(path, mode, NULL);
    g_autoptr(GBytes) wanted = g_bytes_new_static(text, strlen(text));
    assert_non_null(found);
    assert_true(g_bytes_equal(found, wanted));
}

DEFINE_TEST(only_regular_files_within_the_limit_are_read)
{
    write_text("empty", "%s", "");
    write_text("huge", "x");
    assert_int_equal(truncate("huge", LIMIT_FILE_BYTES + 1), 0);
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_reads("empty", READ_UNLESS_CHANGING, "");
    assert_refused("pipe", ERROR_FAILED, "pipe");
    assert_refused(".", ERROR_FAILED, "folder");
    assert_refused("huge", ERROR_LIMIT, "512 MB");
    assert_refused("absent", ERROR_MISSING, "no such file");
    assert_refused("empty/below", ERROR_MISSING, "no such file");
}

DEFINE_TEST(a_stamp_changes_with_the_file)
{
    assert_true(file_stamp_equal(file_stamp("a"), (FileStamp){0}));
    write_text("a", "one");
    FileStamp before = file_stamp("a");
    assert_true(file_stamp_equal(before, file_stamp("./a")));
    write_text("a", "three");
    assert_false(file_stamp_equal(before, file_stamp("a")));
}

DEFINE_TEST(one_file_is_known_under_any_name_even_before_it_exists)
{
    write_text("maps/a", "x");
    write_text("maps/b", "x");
    assert_int_equal(symlink("maps", "alias") | link("maps/a", "hard"), 0);
    assert_int_equal(symlink("new", "maps/ahead") | symlink("loop", "loop"), 0);
    assert_true(file_is_same("maps/a", "alias/a"));
    assert_true(file_is_same("maps/a", "hard"));
    assert_true(file_is_same("maps/new", "alias/new"));
    assert_true(file_is_same("maps/new", "alias/ahead"));
    assert_false(file_is_same("maps/a", "maps/b"));
    assert_false(file_is_same("maps/new", "new"));
    assert_false(file_is_same("loop", "new"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(only_regular_files_within_the_limit_are_read),
        TEST(a_stamp_changes_with_the_file),
        TEST(one_file_is_known_under_any_name_even_before_it_exists),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
