#include "support/test.h"

#include <unistd.h>

#include "asset/cache.h"
#include "base/error.h"

static int decodings, releases;

static void *decode_word(GBytes *content, G_GNUC_UNUSED const char *path,
                         G_GNUC_UNUSED uint32_t variant, GError **error)
{
    decodings++;
    const char *text = g_bytes_get_data(content, NULL);
    if (text[0] != '!')
        return g_strndup(text, g_bytes_get_size(content));
    fail_as(error, ERROR_FAILED, "not a word");
    return NULL;
}

static void release_word(void *word)
{
    releases++;
    g_free(word);
}

static AssetCache *fresh_cache(void)
{
    decodings = releases = 0;
    return asset_cache_create(READ_UNLESS_CHANGING);
}

/* The file's word in a new round, or the cause of failure. */
static const char *load_word(AssetCache *cache, const char *path)
{
    static const AssetKind kind = {decode_word, release_word};
    g_autoptr(GError) error = NULL;
    asset_cache_begin_round(cache);
    const char *word = asset_cache_get(cache, &kind, path, 0, &error);
    return word ? word : g_intern_string(error->message);
}

DEFINE_TEST(a_file_is_decoded_again_only_when_its_content_has_changed)
{
    g_autoptr(AssetCache) cache = fresh_cache();
    write_text("a", "one");
    assert_string_equal(load_word(cache, "a"), "one");
    uint64_t hash = asset_cache_round_hash(cache);
    asset_cache_mark_saved(cache, "b");
    assert_string_equal(load_word(cache, "a"), "one");
    assert_int_equal(decodings, 1);

    asset_cache_mark_saved(cache, "a");
    load_word(cache, "a");
    assert_int_equal(decodings, 1);
    assert_int_equal(asset_cache_round_hash(cache), hash);

    write_text("a", "three");
    assert_string_equal(load_word(cache, "a"), "three");
    assert_int_not_equal(asset_cache_round_hash(cache), hash);
    assert_int_equal(releases, 1);
}

DEFINE_TEST(a_failure_is_kept_until_the_file_changes)
{
    g_autoptr(AssetCache) cache = fresh_cache();
    assert_string_equal(load_word(cache, "a"), "there is no such file");
    write_text("a", "!");
    assert_string_equal(load_word(cache, "a"), "not a word");
    assert_string_equal(load_word(cache, "a"), "not a word");
    assert_int_equal(decodings, 1);
    write_text("a", "%s", "");
    assert_string_equal(load_word(cache, "a"), "the file is empty");
    write_text("a", "version https://git-lfs.github.com/spec/v1\n");
    assert_contains(load_word(cache, "a"), "git lfs pull");
    write_text("a", "mended");
    assert_string_equal(load_word(cache, "a"), "mended");
}

static bool has_raced(G_GNUC_UNUSED void *context, G_GNUC_UNUSED const char *path)
{
    return true;
}

DEFINE_TEST(a_busy_file_is_tried_again_though_its_stamp_is_the_same)
{
    g_autoptr(AssetCache) cache = fresh_cache();
    write_text("a", "one");
    asset_cache_test_races(cache, has_raced);
    assert_string_equal(load_word(cache, "a"), "another program is writing it");
    asset_cache_test_races(cache, NULL);
    assert_string_equal(load_word(cache, "a"), "one");
}

DEFINE_TEST(what_the_last_round_did_not_use_is_dropped)
{
    g_autoptr(AssetCache) cache = fresh_cache();
    write_text("a", "one");
    write_text("b", "two");
    load_word(cache, "a");
    load_word(cache, "b");
    assert_true(asset_cache_knows(cache, "./a"));
    asset_cache_drop_unused(cache);
    assert_int_equal(releases, 1);
    assert_false(asset_cache_knows(cache, "a"));
    load_word(cache, "b");
    assert_int_equal(decodings, 2);
}

static void make_the_file(G_GNUC_UNUSED void *context, const char *path)
{
    write_text(path, "just in time");
}

DEFINE_TEST(the_observer_hears_of_a_path_before_it_is_read)
{
    g_autoptr(AssetCache) cache = fresh_cache();
    asset_cache_observe(cache, make_the_file, NULL);
    assert_string_equal(load_word(cache, "a"), "just in time");
}

DEFINE_TEST(each_colour_key_has_an_image_of_its_own)
{
    g_autoptr(AssetCache) cache = fresh_cache();
    write_png("a.png", "rk", 1);
    const Image *plain = asset_cache_image(cache, "a.png", IMAGE_PLAIN, NULL);
    assert_letters(asset_cache_image(cache, "a.png", (ImageOptions){COLOUR_BLACK}, NULL), 1, "r.");
    assert_letters(plain, 1, "rk");
    assert_ptr_equal(asset_cache_image(cache, "a.png", IMAGE_PLAIN, NULL), plain);
}

DEFINE_TEST(a_batch_finds_a_file_that_was_missing_for_an_earlier_level)
{
    g_autoptr(AssetCache) cache = fresh_cache();
    asset_cache_expect_more_levels(cache);
    const char *cause = load_word(cache, "late");
    assert_string_equal(load_word(cache, "late"), cause);
    assert_int_equal(decodings, 0);
    write_text("late", "here");
    assert_string_equal(load_word(cache, "late"), "here");
    unlink("late");
    assert_string_equal(load_word(cache, "late"), cause);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_file_is_decoded_again_only_when_its_content_has_changed),
        TEST(a_failure_is_kept_until_the_file_changes),
        TEST(a_busy_file_is_tried_again_though_its_stamp_is_the_same),
        TEST(what_the_last_round_did_not_use_is_dropped),
        TEST(the_observer_hears_of_a_path_before_it_is_read),
        TEST(each_colour_key_has_an_image_of_its_own),
        TEST(a_batch_finds_a_file_that_was_missing_for_an_earlier_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
