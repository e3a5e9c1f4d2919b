/* Each limit by itself. */
#include "support/capped.h"

#include <unistd.h>
#include <zstd.h>

#include "base/limits.h"

DEFINE_TEST(a_huge_file_is_not_read)
{
    write_text("a.tmx", "<map/>");
    assert_int_equal(truncate("a.tmx", LIMIT_FILE_BYTES + 1), 0);
    assert_refused(LITTLE_MEGABYTES, "a.tmx", "past the limit of 512 MB");
}

DEFINE_TEST(a_huge_image_is_not_decoded)
{
    write_blank_image("a.ase", 20000, 20000);
    write_tmx("a.tmx", SQUARES(1, 1), "<imagelayer><image source='a.ase'/></imagelayer>");
    assert_refused(LITTLE_MEGABYTES, "a.tmx", "20000x20000, past the limit of 32767 pixels a side");
}

DEFINE_TEST(a_huge_grid_is_not_made)
{
    write_tmx("a.tmx", SQUARES(9000, 9000), SHEET LAYER("1"));
    assert_refused(LITTLE_MEGABYTES, "a.tmx", "9000x9000, past the limit of 67108864 cells");
    write_text("a.xml", SCENE("<automaton columns='9000' rows='9000'/>"));
    assert_refused(LITTLE_MEGABYTES, "a.xml", "past the limit of 67108864 cells");
}

DEFINE_TEST(a_layer_is_not_inflated_past_its_size)
{
    enum { MEGABYTE = 1 << 20 };
    g_autofree void *zeros = g_malloc0(MEGABYTE);
    uint8_t frame[256];
    size_t size = ZSTD_compress(frame, sizeof frame, zeros, MEGABYTE, 1);
    assert_false(ZSTD_isError(size));
    g_autoptr(GByteArray) bomb = g_byte_array_new();
    for (int i = 0; i < 4 * LITTLE_MEGABYTES; i++)
        g_byte_array_append(bomb, frame, (guint)size);
    g_autofree char *text = g_base64_encode(bomb->data, bomb->len);
    write_tmx("a.tmx", SQUARES(2, 2),
              SHEET "<layer><data encoding='base64' compression='zstd'>%s</data></layer>", text);
    assert_refused(LITTLE_MEGABYTES, "a.tmx", "inflates to more than the 4 cells");
}

DEFINE_TEST(deep_nesting_is_refused)
{
    write_tmx("a.tmx", SQUARES(1, 1), "%s", repeated(1000000, "<group>"));
    assert_refused(LITTLE_MEGABYTES, "a.tmx", "nested deeper than the limit of 200");
    write_json("a.tmj", "{'layers':%s", repeated(1000000, "["));
    assert_refused(LITTLE_MEGABYTES, "a.tmj", "nested deeper than the limit of 200");
}

DEFINE_TEST(a_crowd_of_attributes_is_refused)
{
    const int counts[] = {LIMIT_ATTRIBUTES + 1, 700000};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        write_tmx("a.tmx", repeated(counts[i], "a#='' "), " ");
        assert_refused(LITTLE_MEGABYTES, "a.tmx", "more than the limit of 1000 attributes");
    }
    g_autofree char *group = g_strdup_printf("<group %s>", repeated(900, "xmlns:a#='x' "));
    write_tmx("a.tmx", SQUARES(1, 1), "%s", repeated(150, group));
    assert_refused(LITTLE_MEGABYTES, "a.tmx", "more than the limit of 1000 attributes");
    write_tmx("a.tmx", SQUARES(1, 1), "<objectgroup name=\"%s\"/>", repeated(100000, "'a'"));
    assert_capped(LITTLE_MEGABYTES, "check a.tmx", 0, "");
}

DEFINE_TEST(a_long_chain_of_includes_or_templates_is_refused)
{
    g_autoptr(GString) templates = g_string_new(NULL);
    for (int i = 0; i < 100; i++) {
        g_autofree char *path = g_strdup_printf("%d.xml", i);
        write_text(path, "<part><include src='%d.xml'/></part>", i + 1);
        g_string_append_printf(
            templates, "<template name='t%d'><group><use template='t%d'/></group></template>", i,
            i + 1);
    }
    write_text("a.xml", SCENE("<include src='0.xml'/>"));
    assert_refused(LITTLE_MEGABYTES, "a.xml", "includes are nested deeper than the limit of 16");
    write_text("a.xml", SCENE("%s"), templates->str);
    assert_refused(LITTLE_MEGABYTES, "a.xml", "templates are nested deeper than the limit of 16");
}

DEFINE_TEST(a_crowd_of_variables_is_refused)
{
    write_text("a.xml", SCENE("%s"), repeated(5000, "<var name='v#' value='0'/>"));
    assert_refused(LITTLE_MEGABYTES, "a.xml", "more than the limit of 4096 variables");
}

DEFINE_TEST(a_long_text_is_not_laid_out)
{
    write_text("a.xml", SCENE("<text>%s</text>"), repeated(1000000, "word "));
    assert_refused(LITTLE_MEGABYTES, "a.xml", "the text is past the limit of 65536 bytes");
}

DEFINE_TEST(an_endless_word_in_a_narrow_box_is_quick)
{
    write_text("a.xml", SCENE("<text width='3'>%s</text>"), repeated(65000, "w"));
    assert_capped(LITTLE_MEGABYTES, "check a.xml", 0, "");
}

DEFINE_TEST(endless_spawning_is_stopped)
{
    write_text("a.xml", SCENE("<template name='t'><group/></template><on start='true'><spawn "
                              "template='t' count='100000000'/></on>"));
    assert_capped(LITTLE_MEGABYTES, "render a.xml --ticks 1 -o a.png", 1,
                  "the limit of 200000 spawned nodes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_huge_file_is_not_read),
        TEST(a_huge_image_is_not_decoded),
        TEST(a_huge_grid_is_not_made),
        TEST(a_layer_is_not_inflated_past_its_size),
        TEST(deep_nesting_is_refused),
        TEST(a_crowd_of_attributes_is_refused),
        TEST(a_long_chain_of_includes_or_templates_is_refused),
        TEST(a_crowd_of_variables_is_refused),
        TEST(a_long_text_is_not_laid_out),
        TEST(an_endless_word_in_a_narrow_box_is_quick),
        TEST(endless_spawning_is_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
