/* What LDtk works out from other values is listed only where its cause is not. */
#include "support/diffing.h"

#define LAYER_A "level \"A\" > layer \"Walls\" > "
#define AUTO_TILE LAYER_A "auto-tiles: cell 0,0: 1 (0,0) -> 2 (0,0)\n"
#define LEVEL                                                                                      \
    "{'identifier':'A','pxWid':4,'pxHei':2,'layerInstances':[{'__identifier':'Walls',"             \
    "'layerDefUid':1,'__gridSize':2,'__opacity':1,'__cWid':2,'intGridCsv':[1,0],"                  \
    "'autoLayerTiles':[{'px':[0,0],'src':[0,0],'t':1}],'entityInstances':[{'__identifier':'Bat',"  \
    "'iid':'b','defUid':2,'__smartColor':'#111111','px':[0,0],'fieldInstances':["                  \
    "{'__identifier':'speed','defUid':3,'__value':5,'realEditorValues':[]}]}]}]}"

#define assert_edit_says(arguments, lines, ...)                                                    \
    do {                                                                                           \
        write_old();                                                                               \
        edit("old.ldtk", "new.ldtk", __VA_ARGS__);                                                 \
        assert_diff("old.ldtk new.ldtk" arguments, lines);                                         \
    } while (0)

static void write_old(void)
{
    write_json(
        "old.ldtk",
        "{'defs':{'layers':[{'identifier':'Walls','uid':1,'displayOpacity':1,'intGridValues':["
        "{'value':1,'identifier':'rock'},{'value':2,'identifier':'deep water'}]}],"
        "'entities':[{'identifier':'Bat','uid':2,'color':'#111111','fieldDefs':["
        "{'identifier':'speed','uid':3,'default':5}]}]},'levels':[" LEVEL "]}");
}

DEFINE_TEST(intgrid_values_have_names_and_explain_auto_tiles)
{
#define VALUE LAYER_A "values: cell 0,0: 1 (rock) -> 2 (\"deep water\")\n"
    assert_edit_says("", VALUE, "[1,0]", "[2,0]", "\"t\":1", "\"t\":2");
    assert_diff("old.ldtk new.ldtk --all", VALUE AUTO_TILE);
    g_autoptr(Outcome) json = run_diorama("diff old.ldtk new.ldtk --format json --cells");
    assert_contains(json->out, "\"cells\":[{\"x\":0,\"y\":0,\"old\":\"1\",\"old_name\":\"rock\","
                               "\"new\":\"2\",\"new_name\":\"deep water\"}]");
    assert_trouble("old.ldtk new.ldtk --cells", "--format json");
}

DEFINE_TEST(a_level_file_takes_the_names_from_its_project)
{
    write_old();
    write_json("old/a.ldtkl", LEVEL);
    edit("old/a.ldtkl", "old/b.ldtkl", "[1,0]", "[1,1]");
    assert_diff("old/a.ldtkl old/b.ldtkl",
                "layer \"Walls\" > values: cell 1,0: empty -> 1 (rock)\n");
}

DEFINE_TEST(with_no_cause_a_derived_change_is_listed)
{
    assert_edit_says("", AUTO_TILE, "\"t\":1", "\"t\":2");
    assert_edit_says("", AUTO_TILE LAYER_A "entity \"Bat\" #b: moved: 0,0 -> 2,0\n", "\"t\":1",
                     "\"t\":2", "\"px\":[0,0],\"field", "\"px\":[2,0],\"field");
    assert_edit_says("", LAYER_A "entity \"Bat\" #b > field \"speed\": value: 5 -> 6\n",
                     "\"__value\":5", "\"__value\":6");
}

DEFINE_TEST(a_definition_explains_its_instances)
{
    assert_edit_says("", "definitions > layer \"Walls\": displayOpacity: 1 -> 0\n",
                     "displayOpacity\":1", "displayOpacity\":0", "__opacity\":1", "__opacity\":0");
    assert_edit_says("", "definitions > entity \"Bat\": color: #111111 -> #222222\n", "#111111",
                     "#222222", "#111111", "#222222");
    assert_edit_says("", "definitions > entity \"Owl\": renamed: Bat -> Owl\n", "Bat", "Owl", "Bat",
                     "Owl");
    assert_edit_says("", "definitions > entity \"Bat\" > field \"pace\": renamed: speed -> pace\n",
                     "speed", "pace", "speed", "pace");
    assert_edit_says("", "definitions > entity \"Bat\" > field \"speed\": default: 5 -> 6\n",
                     "default\":5", "default\":6", "__value\":5", "__value\":6");
}

DEFINE_TEST(a_value_that_the_designer_set_is_never_left_out)
{
#define NEW_FIELD(given)                                                                           \
    "fieldDefs\":[", "fieldDefs\":[{\"identifier\":\"hp\",\"uid\":4},", "fieldInstances\":[",      \
        ("fieldInstances\":[{\"__identifier\":\"hp\",\"defUid\":4,\"__value\":9,"                  \
         "\"realEditorValues\":[" given "]},")
#define DEFINED "definitions > entity \"Bat\" > field \"hp\": added: uid 4\n"
    assert_edit_says("", DEFINED, NEW_FIELD(""));
    assert_edit_says("", DEFINED LAYER_A "entity \"Bat\" #b > field \"hp\": added: value 9\n",
                     NEW_FIELD("{\"id\":\"V_Int\"}"));
    assert_edit_says("",
                     "definitions > entity \"Bat\" > field \"speed\": default: 5 -> 6\n" LAYER_A
                     "entity \"Bat\" #b > field \"speed\": value: 5 -> 7\n",
                     "default\":5", "default\":6", "5,\"realEditorValues\":[",
                     "7,\"realEditorValues\":[{\"id\":\"V_Int\"}");
}

DEFINE_TEST(the_old_list_of_intgrid_values_is_another_spelling)
{
    assert_edit_says("", "", "\"intGridCsv\":[1,0]", "\"intGrid\":[{\"coordId\":0,\"v\":0}]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(intgrid_values_have_names_and_explain_auto_tiles),
        TEST(a_level_file_takes_the_names_from_its_project),
        TEST(with_no_cause_a_derived_change_is_listed),
        TEST(a_definition_explains_its_instances),
        TEST(a_value_that_the_designer_set_is_never_left_out),
        TEST(the_old_list_of_intgrid_values_is_another_spelling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
