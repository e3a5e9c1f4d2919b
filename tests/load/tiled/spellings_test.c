/* Files as people really save them. */
#include "support/map_fixtures.h"

static const char *const FILES[] = {"a.world", "a.tmx", "a.tmj", "a.tsx",
                                    "a.tsj",   "a.tx",  "a.tj",  "a.tiled-project"};

/* A world that reads a file of each kind, and draws "rb gy". */
static void write_each_kind(void)
{
    write_json("a.world", "{\n'maps':[{'fileName':'a.tmx'},\n{'fileName':'a.tmj','y':2}]}\n");
    write_tmx("a.tmx", SQUARES(2, 1),
              "<tileset firstgid='1' source='a.tsx'/>" LAYER(
                  "\n1,\n0\n") "<objectgroup name='\u00e9'><object template='a.tx' x='2' "
                               "y='2'/></objectgroup>");
    write_json("a.tmj", "{" JSON_SQUARES(2, 1) "\n'tilesets':[{'firstgid':1,'source':'a.tsj'}],'"
                                               "layers':[{'type':'tilelayer','data':[2,\n0]},"
                                               "{'type':'objectgroup','name':'\u00e9','objects':[{'"
                                               "template':'a.tj','x':2,'y':2}]}]}\n");
    write_text("a.tsx",
               "<tileset tilewidth='2' tileheight='2'>\n<image source='t.png'/></tileset>\n");
    write_json("a.tsj", "{'type':'tileset',\n'tilewidth':2,'tileheight':2,'image':'t.png'}\n");
    write_text("a.tx",
               "<template>\n<tileset firstgid='1' source='a.tsx'/><object gid='3'/></template>\n");
    write_json(
        "a.tj",
        "{'type':'template',\n'tileset':{'firstgid':1,'source':'a.tsj'},'object':{'gid':4}}\n");
    write_project("a.tiled-project", "#ff0000");
}

static void save_again(const char *path, const char *start, const char *newline,
                       const char *encoding)
{
    g_autofree char *clean = read_text(path);
    g_autoptr(GString) text = g_string_new(start);
    g_string_append(text, clean);
    g_string_replace(text, "\n", newline, 0);
    size_t size = 0;
    g_autofree char *bytes = g_convert(text->str, -1, encoding, "UTF-8", NULL, &size, NULL);
    assert_non_null(bytes);
    write_bytes(path, bytes, size);
}

DEFINE_TEST(marks_line_ends_and_utf16_change_nothing_in_any_format)
{
    const char *ways[][3] = {
        {"", "\n", "UTF-8"}, {"\ufeff", "\n", "UTF-8"},      {"", "\r\n", "UTF-8"},
        {"", "\r", "UTF-8"}, {"\ufeff", "\r\n", "UTF-16LE"}, {"\ufeff", "\n", "UTF-16BE"},
    };
    for (size_t way = 0; way < G_N_ELEMENTS(ways); way++) {
        write_each_kind();
        for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++)
            save_again(FILES[i], ways[way][0], ways[way][1], ways[way][2]);
        assert_faults("a.world", 0, "");
        assert_renders("a.world", 2, "rb gy");
    }
}

DEFINE_TEST(an_old_map_may_have_a_doctype_and_be_in_latin_1)
{
    write_png("\u00e9.png", "w", 2);
    write_text("in/a.xml",
               "<?xml version='1.0' encoding='ISO-8859-1'?>\n<!DOCTYPE map SYSTEM "
               "'map.dtd'>\n<map " SQUARES(
                   1, 1) "><imagelayer><image source='../\xe9.png'/></imagelayer></map>");
    assert_render_says("in -o out", 0, "Drew 1 of 1*");
    assert_file_shows("out/a.xml.png", "w");
}

DEFINE_TEST(a_folder_search_knows_utf16_levels_by_their_content)
{
    write_cell("in/a.xml", 'r');
    write_cell("in/b.json", 'g');
    save_again("in/a.xml", "\ufeff", "\r\n", "UTF-16LE");
    save_again("in/b.json", "\ufeff", "\r\n", "UTF-16BE");
    assert_render_says("in -o out", 0, "Drew 2 of 2*");
    assert_file_shows("out/b.json.png", "g");
}

DEFINE_TEST(windows_paths_and_other_letter_case_are_forgiven_in_json)
{
    write_json("A.WORLD", "{'maps':[{'fileName':'maps\\\\a.tmj'}]}");
    write_json("Maps/A.TMJ",
               "{" JSON_SQUARES(1, 1) "'tilesets':[{'firstgid':1,'source':'..\\\\sets\\\\s.tsj'}],'"
                                      "layers':[{'type':'tilelayer','data':[1]}]}");
    write_json("Sets/S.TSJ",
               "{'type':'tileset','tilewidth':2,'tileheight':2,'image':'.\\\\ART\\\\w.png'}");
    write_png("Sets/art/W.PNG", "w", 2);
    assert_render_says(". -o out", 0, "*warning: *backslashes*warning: *letter case*Drew 2 of 2*");
    assert_file_shows("out/A.WORLD.png", "w");
}

DEFINE_TEST(odd_names_are_only_names)
{
    const char *names[] = {"two words", "100%s %20", "#1?", "[a]*",
                           "$(x);",     "-o",        "c:d", "\u5730\u56f3 \U0001f5fa"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *name = names[i];
        g_autofree char *image = g_strdup_printf("in/%s/%s.png", name, name);
        g_autofree char *tileset = g_strdup_printf("in/%s/%s.tsj", name, name);
        g_autofree char *map = g_strdup_printf("in/%s/%s_0_0.tmx", name, name);
        g_autofree char *world = g_strdup_printf("in/%s/%s.world", name, name);
        write_png(image, "w", 2);
        write_json(tileset, "{'type':'tileset','tilewidth':2,'tileheight':2,'image':'%s.png'}",
                   name);
        write_tmx(map, SQUARES(1, 1), "<tileset firstgid='1' source='%s.tsj'/>" LAYER("1"), name);
        write_json(world, "{'patterns':[{'regexp':'_(0)_(0)'}]}");
    }
    write_cell("in/latin-\xe9.tmx", 'r');
    assert_render_says("in -o out --gallery", 0, "Drew 17 of 17*");
    assert_file_shows("out/latin-\xe9.tmx.png", "r");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *picture = g_strdup_printf("out/%s/%s.world.png", names[i], names[i]);
        assert_file_shows(picture, "w");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(marks_line_ends_and_utf16_change_nothing_in_any_format),
        TEST(an_old_map_may_have_a_doctype_and_be_in_latin_1),
        TEST(a_folder_search_knows_utf16_levels_by_their_content),
        TEST(windows_paths_and_other_letter_case_are_forgiven_in_json),
        TEST(odd_names_are_only_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
