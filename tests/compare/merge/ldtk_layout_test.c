/* The white space that LDtk saves, and merges of files that have it. */
#include "compare/merge/ldtk/json_layout.h"
#include "support/merging.h"

/* ' stands for " in all texts. The caller frees the result. */
static char *laid_out(const char *text, bool is_minified)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    return g_strdelimit(json_in_ldtk_layout(json, is_minified), "\"", '\'');
}

static void assert_member(const char *value, const char *wanted)
{
    g_autofree char *text = g_strdup_printf("{'a':%s}", value);
    g_autofree char *result = laid_out(text, false);
    g_autofree char *whole = g_strdup_printf("{\n\t'a'%s\n}", wanted);
    assert_string_equal(result, whole);
}

DEFINE_TEST(short_things_stay_on_one_line)
{
    assert_member("[ 1, 2 ]", ": [1,2]");
    assert_member("[ 'x, ]' ]", ": ['x, ]']");
    assert_member("[true]", ": [ true ]");
    assert_member("[{'b':1},{'b':[]}]", ": [ { 'b': 1 }, { 'b': [] } ]");
    assert_member("{ }", " : {}");
}

DEFINE_TEST(long_things_have_an_item_on_each_line)
{
    assert_member("[[],[],[],[],[],[]]",
                  ": [\n\t\t[],\n\t\t[],\n\t\t[],\n\t\t[],\n\t\t[],\n\t\t[]\n\t]");
    assert_member("{'b':['c']}", ": {\n\t\t'b': ['c']\n\t}");
}

#define FIVE "0,0,0,0,0"
#define ROW FIVE "," FIVE "," FIVE "," FIVE "," FIVE "," FIVE "," FIVE

DEFINE_TEST(many_numbers_come_in_rows)
{
    assert_member("[" ROW "," ROW "," ROW "]",
                  ": [\n\t\t" ROW ",\n\t\t" ROW ",\n\t\t" ROW "\n\t\t\n\t]");
}

#define ENTITY(iid) "{'iid':'" #iid "','defUid':1,'px':[0,0],'width':8,'height':8,'a':1}"
#define LEVEL(entities)                                                                            \
    "{'__header__':{'app':'LDtk'},'identifier':'One','uid':0,'pxWid':8,'layerInstances':[{'__"     \
    "type':'Entities',"                                                                            \
    "'layerDefUid':2,'entityInstances':[" entities "]}]}"

static void assert_layout_of_merge(bool are_others_minified, bool is_theirs_minified)
{
    g_autofree char *base = laid_out(LEVEL(""), are_others_minified);
    g_autofree char *ours = laid_out(LEVEL(ENTITY(e1)), are_others_minified);
    g_autofree char *theirs = laid_out(LEVEL(ENTITY(e2)), is_theirs_minified);
    g_autofree char *wanted = laid_out(LEVEL(ENTITY(e1) "," ENTITY(e2)), is_theirs_minified);
    g_autoptr(MergeOutcome) outcome = merge_texts(base, ours, theirs, -1);
    assert_string_equal(outcome->report, "");
    assert_string_equal(outcome->text, wanted);
}

DEFINE_TEST(a_list_that_both_sides_filled_gets_the_layout_for_its_length)
{
    assert_layout_of_merge(false, false);
    assert_layout_of_merge(true, true);
    assert_layout_of_merge(false, true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(short_things_stay_on_one_line),
        TEST(long_things_have_an_item_on_each_line),
        TEST(many_numbers_come_in_rows),
        TEST(a_list_that_both_sides_filled_gets_the_layout_for_its_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
