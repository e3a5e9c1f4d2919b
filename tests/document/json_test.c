#include "support/scripts.h"

#include "document/json.h"

DEFINE_TEST(a_whole_number_loses_its_point)
{
    const char *cases[][2] = {
        {"16.0", "16"},     {"-3.000", "-3"},
        {"100", "100"},     {"0.05", "0.05"},
        {"10.50", "10.50"}, {"1.0e2", "1.0e2"},
        {"\"1.0\"", "1.0"}, {"[1.0, 0.5,\n20.0]", "1, 0.5,\n20"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf("{\"a\": %s}", cases[i][0]);
        g_autoptr(GBytes) content = g_bytes_new_static(text, strlen(text));
        g_autoptr(Document) document = json_parse(content, "a.json", false);
        assert_string_equal(element_value(document->root, "a"), cases[i][1]);
    }
}

DEFINE_TEST(a_zero_byte_is_not_blamed_on_the_encoding)
{
    write_bytes("a.tmj", "{}\n\0\0", 5);
    assert_faults("a.tmj", 1, "a.tmj:1:1: error: it holds a zero byte on line 2*");
}

DEFINE_TEST(a_project_that_a_script_wrote_again_has_not_changed)
{
    write_json("a.ldtk",
               "{'defs':{},'customCommands':[{'command':'make'}],'levels':[{'identifier':'A',"
               "'uid':1,'pxWid':16,'pxHei':8,'layerInstances':[{'__identifier':'Walls',"
               "'__type':'IntGrid','__cWid':2,'__gridSize':8,'intGridCsv':[0,1]}]}]}");
    write_json("b.ldtk", "{'levels':[{'layerInstances':[{'intGridCsv':[0.0,1.0],'__gridSize':8.0,"
                         "'__cWid':2.0,'__type':'IntGrid','__identifier':'Walls'}],'pxHei':8.0,"
                         "'pxWid':16.0,'uid':1.0,'identifier':'A'}],"
                         "'customCommands':[{'command':'make'}],'defs':{}}");
    assert_prints("diorama diff a.ldtk b.ldtk", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_whole_number_loses_its_point),
        TEST(a_zero_byte_is_not_blamed_on_the_encoding),
        TEST(a_project_that_a_script_wrote_again_has_not_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
