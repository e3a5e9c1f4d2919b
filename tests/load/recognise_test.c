/* Which of a folder's files are levels, however broken, and which only may be. */
#include "support/check_levels.h"

#include "load/recognise.h"

#define TILED_START "{ 'compressionlevel':-1,\n 'height':2,\n"
#define LDTK_START "{'__header__':{'fileType':'LDtk Project JSON'},"
#define CONFLICT(ours, theirs) "<<<<<<< HEAD\n" ours "\n=======\n" theirs "\n>>>>>>> other\n"

static void write_quoted(const char *path, const char *text)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    write_text(path, "%s", quoted);
}

static void assert_roles(FileRole role, const char *path, const char *const *texts)
{
    for (; *texts; texts++) {
        write_quoted(path, *texts);
        if (recognise(path).role != role)
            fail_msg("%s has the role %d, not %d", *texts, recognise(path).role, role);
    }
}
#define ASSERT_ROLES(role, path, ...)                                                              \
    assert_roles(role, path, (const char *const[]){__VA_ARGS__, NULL})

DEFINE_TEST(a_broken_level_is_a_level_if_its_readable_part_says_so)
{
    ASSERT_ROLES(FILE_LEVEL, "a.json", TILED_START "'layers':[{'data':[1,2,",
                 CONFLICT(TILED_START, TILED_START) "'layers':[]}",
                 "{\n" CONFLICT("'height':1,", "'height':2,") "'layers':[{'type':'tilelayer'}]}",
                 "// a note\n{'layers':[],'tilewidth':2}", "{'layers':[],'tilewidth':2,}",
                 "{'name':'caf\xe9','layers':[],'tilewidth':2}", LDTK_START "'defs':{'lay",
                 "{'type':'world','maps':[{");
    ASSERT_ROLES(
        FILE_LEVEL, "a.xml", "<scene version='1'><rect/></scene>",
        "<scene version='1' title='a -> b' width='9' height='9'/>", "<scene version='1'><a></b>",
        "<scene width='9' height='9'><rect width='x'/></scene>", "<scene><rect/></scene>",
        CONFLICT("<map tilewidth='2'>", "<map>") "</map>", "<!-- <a> --><map orientation='x'><lay");
    ASSERT_ROLES(FILE_LEVEL_PART, "a.json", "{'columns':2,'image':'t.png','imageheight':4,'ima");
}

DEFINE_TEST(the_signs_may_come_late_in_a_long_file)
{
    g_autofree char *padding = g_strnfill(100000, ' ');
    g_autofree char *json =
        g_strconcat("{'a':1,", padding, "'layers':[],'tilewidth':2", padding, "}", NULL);
    g_autofree char *xml = g_strconcat("<!--", padding, "--><scene version='1'/>", NULL);
    g_autofree char *other = g_strconcat("{'a':1,", padding, "'layers':[]}", NULL);
    ASSERT_ROLES(FILE_LEVEL, "a.json", json);
    ASSERT_ROLES(FILE_LEVEL, "a.xml", xml);
    ASSERT_ROLES(FILE_OTHER, "a.json", other);
}

DEFINE_TEST(other_programs_files_are_no_levels_even_when_broken)
{
    ASSERT_ROLES(FILE_OTHER, "a.json", "[1,2]", "{'type':'map','values':'int'}",
                 "{'height':2,'layers':[{'data':[1]}]}",
                 "/* settings */ {'compilerOptions':{'strict':true,},}", "{'tick':1}\n{'tick':2}\n",
                 "{\n" CONFLICT("'version':1", "'version':2") "}");
    ASSERT_ROLES(FILE_OTHER, "a.xml", "<project><a></project>",
                 "<scene version='3.0.0'><bsdf/></scene>", "<map title='Guide'/>",
                 "<!DOCTYPE book [<!ENTITY a 'b'>]><book/>", "<template><div/></template>");
    ASSERT_ROLES(FILE_OTHER, "a.tsx", "export const App = () => <div/>;");
}

DEFINE_TEST(a_file_that_only_may_be_a_level_gets_a_warning)
{
    ASSERT_ROLES(FILE_IN_DOUBT, "a.json", "", "{'height':2,,", "{'hei",
                 "version https://git-lfs.github.com/spec/v1");
    ASSERT_ROLES(FILE_IN_DOUBT, "a.xml", "", "<sce", "<map><lay",
                 "<scene version='1.0' width='3' height='3'><layer/></scene>");
    write_map("a.tmx", "");
    assert_faults(".", 0,
                  "./a.json: warning: this may be a level, but it is a Git LFS pointer*\n"
                  "./a.xml: warning: this may be a level, but it does not say version=\"1\"*");
    assert_refused(". --strict", 1, "2 warnings");
    assert_refused(". --strict --ignore possible-level", 0, "2 ignored");
    g_autoptr(Outcome) drawn = run_diorama("render . -o out");
    assert_int_equal(drawn->status, 0);
    assert_contains(drawn->err, "./a.json: warning: this may be a level");
}

DEFINE_TEST(a_broken_level_fails_check_and_render_in_its_own_terms)
{
    static const char *const cases[][2] = {
        {CONFLICT(TILED_START, TILED_START) "'layers':[]}",
         "a.json:1:1: error: this is a merge conflict marker*"},
        {TILED_START "'layers':[{'data':[1,2,",
         "a.json:3:*: error: the file ends before the [ on line 3 is closed"},
        {"// a note\n" TILED_START "'layers':[]}",
         "a.json:1:1: error: JSON cannot hold a comment*"},
        {TILED_START " /* a note */ 'layers':[]}",
         "a.json:3:2: error: JSON cannot hold a comment*"},
        {TILED_START "'layers':[],\n}", "a.json:4:1: error: JSON allows no comma before }"},
        {TILED_START "'width':[1,\n  2],'tilewidth':2,'orientation':'orthogonal','layers':[]}",
         "a.json:1:1: error: this map needs the member \"tileheight\"\n"
         "a.json:3:1: error: \"width\": [1, 2] should be a whole number*"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_quoted("a.json", cases[i][0]);
        assert_faults("a.json", 1, cases[i][1]);
        assert_refused(".", 1, "1 file checked");
        g_autoptr(Outcome) drawn = run_diorama("render . -o out");
        assert_int_equal(drawn->status, 1);
        assert_contains(drawn->err, "a.json was not drawn");
    }
}

DEFINE_TEST(ldtks_backups_are_left_out_but_a_dated_folder_of_maps_is_not)
{
    write_text("game/backups/p_2024-01-02_03-04-05/game.ldtk", "{");
    write_quoted("elsewhere/p_2024-01-02_03-04-05_crash/game.json", LDTK_START);
    write_map("jam_2024-01-02_03-04-05/a.tmx", "");
    assert_refused(".", 0, "1 file checked: 0 errors");
    assert_refused("game/backups/p_2024-01-02_03-04-05", 1, "1 error");
}

DEFINE_TEST(a_web_pages_template_is_not_quoted)
{
    static const char *const pages[] = {"<template><p>SECRET</p></template>",
                                        "<template>\n<p a=SECRET>",
                                        "<template lang='pug'>SECRET</template>\n<script/>"};
    write_map("a.tmx", "<objectgroup><object template='page.vue'/></objectgroup>");
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        write_text("page.vue", "%s", pages[i]);
        g_autoptr(Outcome) outcome = run_diorama("check a.tmx");
        assert_int_equal(outcome->status, 1);
        assert_null(strstr(outcome->out, "SECRET"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_broken_level_is_a_level_if_its_readable_part_says_so),
        TEST(the_signs_may_come_late_in_a_long_file),
        TEST(other_programs_files_are_no_levels_even_when_broken),
        TEST(a_file_that_only_may_be_a_level_gets_a_warning),
        TEST(a_broken_level_fails_check_and_render_in_its_own_terms),
        TEST(ldtks_backups_are_left_out_but_a_dated_folder_of_maps_is_not),
        TEST(a_web_pages_template_is_not_quoted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
