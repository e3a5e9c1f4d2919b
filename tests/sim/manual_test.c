#include "support/game.h"

#include "document/schema.h"
#include "document/xml.h"

static char *read_manual(void)
{
    g_autofree char *source = read_text(project_path("man/diorama-scene.5"));
    GString *text = g_string_new(source);
    g_string_replace(text, "\\-", "-", 0);
    g_string_replace(text, "\\(aq", "'", 0);
    for (const char *font = "BIRP"; *font; font++)
        g_string_replace(text, (char[]){'\\', 'f', *font, 0}, "`", 0);
    return g_string_free(text, FALSE);
}

/* The first group of each match. */
static GPtrArray *find_all(const char *pattern, const char *text)
{
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(found, g_match_info_fetch(match, 1));
    assert_true(found->len > 20);
    return found;
}

static void assert_all_named(const char *declaration, const char *before, const char *after)
{
    g_autofree char *manual = read_manual();
    g_autofree char *schema = read_text(project_path("schemas/scene.xsd"));
    g_autoptr(GPtrArray) names = find_all(declaration, schema);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *pattern = g_strconcat(before, names->pdata[i], after, NULL);
        if (!g_regex_match_simple(pattern, manual, 0, 0))
            fail_msg("the manual lacks \"%s\"", (char *)names->pdata[i]);
    }
}

DEFINE_TEST(every_element_and_attribute_of_the_schema_is_in_the_manual)
{
    assert_all_named("<xs:element name=\"([^\"]+)\"", "`<", ">`");
    assert_all_named("<xs:attribute name=\"([^\"]+)\"", "[` ]", "(`|=\")");
}

static bool is_valid(const char *text)
{
    g_autoptr(GBytes) content = g_bytes_new_static(text, strlen(text));
    Document *document = xml_parse(content, "example.xml");
    if (document->root)
        schema_apply(schema_of_scenes(), document);
    bool has_no_faults = faults_count(document->faults) == 0;
    document_free(document);
    return has_no_faults;
}

DEFINE_TEST(every_example_in_the_manual_is_valid_where_it_belongs)
{
    static const char *const places[][2] = {
        {"<part>", "</part>"},
        {"<part><group>", "</group></part>"},
        {"<part><on start='true'>", "</on></part>"},
    };
    assert_false(is_valid("<part><group><move speed='1'/></group></part>"));
    g_autofree char *manual = read_manual();
    g_autoptr(GPtrArray) examples = find_all("\n\\.EX\n(<.*?)\n\\.EE", manual);
    for (guint i = 0; i < examples->len; i++) {
        bool fits = g_str_has_prefix(examples->pdata[i], "<scene") && is_valid(examples->pdata[i]);
        for (size_t place = 0; place < G_N_ELEMENTS(places); place++) {
            g_autofree char *text =
                g_strconcat(places[place][0], examples->pdata[i], places[place][1], NULL);
            fits |= is_valid(text);
        }
        if (!fits)
            fail_msg("not valid: %s", (char *)examples->pdata[i]);
    }
}

static void assert_page(const char *words, double letters)
{
    tap("Space");
    ticks(1);
    assert_string_equal(text_block_content(node("words")->text.block), words);
    assert_near(node("words")->state.letters_shown, letters, 0);
    assert_int_equal(node_is_shown(node("words")), *words != '\0');
}

DEFINE_TEST(the_dialogue_box_shows_every_page)
{
    g_autofree char *manual = read_manual();
    const char *start = strstr(strstr(manual, ".SH A DIALOGUE BOX"), "<var");
    write_wall_map(".", "<object id='1' name='sign' x='12' width='8' height='8'><properties>"
                        "<property name='says' value='One|Second'/></properties></object>");
    play("<map src='map.tmx'/><rect id='hero' " TEN "/>%.*s", (int)(strstr(start, ".EE") - start),
         start);
    for (int talk = 0; talk < 2; talk++) {
        assert_page("One", 0);
        assert_page("One", 3);
        assert_page("Second", 0);
        ticks(20);
        assert_page("", 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAY_TEST(every_element_and_attribute_of_the_schema_is_in_the_manual),
        PLAY_TEST(every_example_in_the_manual_is_valid_where_it_belongs),
        PLAY_TEST(the_dialogue_box_shows_every_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
