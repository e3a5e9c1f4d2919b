#include "support/test.h"

#include "support/program.h"

#define OPENING "<scene width='1' height='1'>"

static void write_encoded(const char *text, const char *encoding)
{
    size_t size = 0;
    g_autofree char *bytes = g_convert(text, -1, encoding, "UTF-8", NULL, &size, NULL);
    write_bytes("a.xml", bytes, size);
}

static void write_repeated(const char *piece, int count, const char *ending)
{
    g_autoptr(GString) text = g_string_new(OPENING);
    for (int i = 0; i < count; i++)
        g_string_append(text, piece);
    write_text("a.xml", "%s%s", text->str, ending);
}

DEFINE_TEST(places_count_characters_in_any_encoding_and_line_ending)
{
    const char *cases[][3] = {
        {"UTF-8", "", "\n"},
        {"UTF-8", "\xef\xbb\xbf", "\r\n"},
        {"UTF-16LE", "\xef\xbb\xbf", "\r\n"},
        {"UTF-16BE", "\xef\xbb\xbf<?xml version='1.0' encoding='UTF-16'?>", "\n"},
        {"ISO-8859-1", "<?xml version='1.0' encoding='ISO-8859-1'?>", "\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strconcat(cases[i][1], OPENING, cases[i][2], "<!--é--><group id='é' x='é'",
                        cases[i][2], " y='>'/></scene>", NULL);
        write_encoded(text, cases[i][0]);
        assert_faults("a.xml", 1, "a.xml:2:23: error: x=\"é\" *\na.xml:3:2: error: y=\">\" *");
    }
}

DEFINE_TEST(undeclared_latin_1_is_explained)
{
    write_encoded(OPENING "\n<text>café au lait</text></scene>", "ISO-8859-1");
    assert_faults("a.xml", 1, "a.xml:2:*: error: this is not UTF-8*");
}

DEFINE_TEST(entity_declarations_are_refused_and_no_outside_dtd_is_read)
{
    write_text("word.txt", "hidden");
    write_text("a.xml", "<!DOCTYPE scene [\n<!ENTITY e SYSTEM 'word.txt'>]>" OPENING
                        "<group x='&e;'/></scene>");
    assert_faults("a.xml", 1, "a.xml:2:*: error: entity declarations are not allowed");

    write_text("broken.dtd", "<!ENTITY e 'refused if read'>");
    write_text("a.xml", "<!DOCTYPE scene SYSTEM 'broken.dtd'>" OPENING "</scene>");
    assert_faults("a.xml", 0, "");
}

DEFINE_TEST(the_built_in_entities_are_replaced_once)
{
    write_png("a&amp;é.png", "g", 1);
    write_text("a.xml", OPENING "<sprite src='a&amp;amp;&#233;.png'/></scene>");
    assert_renders("a.xml", 1, "g");
}

DEFINE_TEST(deep_nesting_is_refused_at_the_limit)
{
    write_repeated("\n<group>", 100000, "");
    assert_faults("a.xml", 1, "a.xml:201:1: error: *nested deeper than the limit of 200");
}

DEFINE_TEST(lines_are_counted_past_65535)
{
    write_repeated("\r\n", 70000, " <group x='a'/></scene>");
    assert_faults("a.xml", 1, "a.xml:70001:9: error: x=*");
}

DEFINE_TEST(a_tag_across_the_parsers_chunks_keeps_its_place)
{
    for (int lines = 65500; lines < 65510; lines += 3) {
        write_repeated("\n", lines, "   <group y='1'\n  x='a'\n z='b'/><rect\nwidth='1'/></scene>");
        g_autofree char *wanted = g_strdup_printf(
            "a.xml:%d:3: error: x=*\na.xml:%d:2: error: z=*\na.xml:%d:9: error: <rect> *",
            lines + 2, lines + 3, lines + 3);
        assert_faults("a.xml", 1, wanted);
    }
}

DEFINE_TEST(a_broken_file_gives_one_fault_that_says_how)
{
    const char *cases[][2] = {
        {"", "a.xml*: error: the file is empty"},
        {"hello", "a.xml:1:1: error: *"},
        {"<html/>", "a.xml:1:1: error: this is not a level*"},
        {OPENING "\n<group>\n", "a.xml:*: error: the file ends before <group> on line 2 is closed"},
        {OPENING "\n<group>\n</scene>",
         "a.xml:3:*: error: </scene> does not close <group> on line 2"},
        {OPENING "\n<group x='1' x='2'/></scene>", "a.xml:2:*: error: broken XML: *"},
        {OPENING "\n<text>a & b</text></scene>", "a.xml:2:*: error: write & as &amp; in XML"},
        {OPENING "\n<text>R&D</text></scene>", "a.xml:2:*: error: write & as &amp; in XML"},
        {OPENING "\n<group visible='1 && 2'/></scene>",
         "a.xml:2:*: error: write & as &amp; in XML"},
        {OPENING "\n<text>1 < 2</text></scene>", "a.xml:2:*: error: this < starts no element*"},
        {OPENING "\n<group visible='1 < 2'/></scene>", "a.xml:2:*: error: write < as &lt; *"},
        {OPENING "\n<group x=“1”/></scene>", "a.xml:2:*: error: * needs straight quotes*"},
        {OPENING "\n\u00a0\u00a0<group/></scene>",
         "a.xml:1:1: error: <scene> holds a no-break space*"},
        {OPENING "\n<<<<<<< HEAD\n<group/>\n=======\n>>>>>>> theirs\n</scene>",
         "a.xml:2:1: error: this is a merge conflict marker*"},
        {"<<<<<<< HEAD\n" OPENING "\n=======\n>>>>>>> theirs\n</scene>",
         "a.xml:1:1: error: this is a merge conflict marker*"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_text("a.xml", "%s", cases[i][0]);
        assert_faults("a.xml", 1, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(places_count_characters_in_any_encoding_and_line_ending),
        TEST(undeclared_latin_1_is_explained),
        TEST(entity_declarations_are_refused_and_no_outside_dtd_is_read),
        TEST(the_built_in_entities_are_replaced_once),
        TEST(deep_nesting_is_refused_at_the_limit),
        TEST(lines_are_counted_past_65535),
        TEST(a_tag_across_the_parsers_chunks_keeps_its_place),
        TEST(a_broken_file_gives_one_fault_that_says_how),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
