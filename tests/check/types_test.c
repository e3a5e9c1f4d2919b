#include "support/check_levels.h"
#include "support/ldtk_project.h"

static void write_types(void)
{
    write_json(
        "p.tiled-project",
        "{'folders':['.'],'propertyTypes':["
        "{'name':'Key','type':'enum','storageType':'string','values':['Red','Blue']},"
        "{'name':'Side','type':'enum','storageType':'int','values':['N','E','S']},"
        "{'name':'Tags','type':'enum','storageType':'string','values':['A','B'],'valuesAsFlags':"
        "true},"
        "{'name':'Bits','type':'enum','storageType':'int','values':['A','B'],'valuesAsFlags':true},"
        "{'name':'Lock','type':'class','members':[{'name':'tries','type':'int','value':1},"
        "{'name':'key','type':'string','propertyType':'Key','value':'Red'}]},"
        "{'name':'Door','type':'class','members':[{'name':'locked','type':'bool','value':false},"
        "{'name':'speed','type':'float','value':1},"
        "{'name':'key','type':'string','propertyType':'Key','value':'Red'}]}]}");
}

DEFINE_TEST(a_property_is_held_to_its_enum_and_its_class)
{
    static const char *const cases[][2] = {
        {"name='a' propertytype='Key' value='Blue'", ""},
        {"name='a' propertytype='Key' value='Bleu'", "*\"Bleu\", *\"Key\"; did you mean \"Blue\"?"},
        {"name='key' value='Purple'", "*\"Purple\", *; it has \"Red\", \"Blue\""},
        {"name='a' propertytype='Key' value='Red,Blue'", "* is \"Red,Blue\", *"},
        {"name='a' propertytype='Tags' value='A,B'", ""},
        {"name='a' propertytype='Tags' value=''", ""},
        {"name='a' propertytype='Tags' value='A,Zed'", "* is \"Zed\", *"},
        {"name='a' type='int' propertytype='Side' value='2'", ""},
        {"name='a' type='int' propertytype='Side' value='3'", "* is 3, * goes from 0 to 2"},
        {"name='a' type='int' propertytype='Bits' value='3'", ""},
        {"name='a' type='int' propertytype='Bits' value='4'", "* is 4, * goes from 0 to 3"},
        {"name='a' propertytype='Kye' value='Red'", "* no type \"Kye\"; did you mean \"Key\"?"},
        {"name='locked' value='yes'", "* is the string \"yes\", but * gives it the type bool"},
        {"name='key' propertytype='Tags' value='A'", "* is the Tags \"A\", but * the type Key"},
        {"name='speed' type='int' value='2'", ""},
        {"name='Locked' value='x'", "* no member \"Locked\"; did you mean \"locked\"?"},
        {"name='speed2' value='x'", ""},
        {"name='music' value='x'", ""},
    };
    write_types();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *body =
            g_strdup_printf("<objectgroup><object type='Door'><properties>"
                            "<property %s/></properties></object></objectgroup>",
                            cases[i][0]);
        write_map("a.tmx", body);
        assert_faults("a.tmx", 0, cases[i][1]);
    }
}

DEFINE_TEST(without_a_project_no_type_is_undefined)
{
    write_map("a.tmx",
              "<properties><property name='a' propertytype='Key' value='x'/></properties>");
    assert_faults("a.tmx", 0, "");
}

DEFINE_TEST(the_members_of_a_value_in_json_have_the_types_of_its_class)
{
    write_types();
    write_json(
        "a.tmj", JSON_MAP_START
        "'layers':[],'properties':[{'name':'a','type':'class','propertytype':'Lock','value':{\n"
        "'key':'Green',\n'tries':1.5,\n'treis':1}},\n"
        "{'name':'b','type':'class','propertytype':'Lock','value':{'key':'Red','treis':2}}]}");
    assert_faults("a.tmj", 0,
                  "a.tmj:3:*: warning: the property \"key\" is \"Green\", *\n"
                  "a.tmj:4:*: warning: the property \"tries\" is the value \"1.5\", * type int\n"
                  "a.tmj:6:*: warning: the class \"Lock\" has no member \"treis\"; *");
}

DEFINE_TEST(an_object_has_the_class_of_its_template_or_its_tile)
{
    write_types();
    write_tiles("<tile id='0' type='Door'/>\n<tile id='1' class='Dor'/>");
    write_text("door.tx", "<template><object type='Door'/></template>");
    write_map(
        "a.tmx", USES_TILES
        "<objectgroup>\n"
        "<object gid='1'><properties><property name='key' value='Tin'/></properties></object>\n"
        "<object template='door.tx'><properties><property name='sped'/></properties></object>"
        "</objectgroup>");
    assert_faults("a.tmx tiles.tsx", 0,
                  "a.tmx:3:*\"Tin\"*\na.tmx:4:*\"sped\"; did you mean \"speed\"?\n"
                  "tiles.tsx:3:*: the project defines no class \"Dor\"; did you mean \"Door\"?");
    assert_faults("tiles.tsx", 0, "tiles.tsx:3:*\"Dor\"*");
}

DEFINE_TEST(a_mistake_that_was_copied_is_one_warning)
{
    write_types();
    write_map("a.tmx", "<objectgroup><object type='Dorr'/>\n<object type='Dorr'/>"
                       "<object type='Chest'/><object type='Dorr'/></objectgroup>");
    assert_faults("a.tmx", 0, "a.tmx:2:*\"Door\"? (3 times in this file)");
}

DEFINE_TEST(an_ldtk_field_is_held_to_its_definition)
{
    static const char *const cases[][3] = {
        {"'Int','min':1,'max':5", "5", ""},
        {"'Int','min':1,'max':5", "6", "* \"f\" is 6, but its definition asks for at most 5"},
        {"'Float','min':0.5,'max':null", "0.25", "* is 0.25, * at least 0.5"},
        {"'Int'", "'5'", "* is \"5\", but should be a whole number"},
        {"'Bool'", "'yes'", "* should be true or false"},
        {"'String'", "5", "* is 5, but should be a text"},
        {"'String','canBeNull':true", "null", ""},
        {"'String','canBeNull':false", "null", "* has no value, *"},
        {"'Int'", "[1]", "* should not be an array"},
        {"'Array<Int>','max':5", "[1,null,9]", "* is 9, * at most 5"},
        {"'Array<Int>','arrayMinLength':1", "[]", "* has a length of 0, * at least 1"},
        {"'Array<String>','arrayMaxLength':1", "['a','b']", "* has a length of 2, * at most 1"},
        {"'LocalEnum.Item'", "'Sword'", ""},
        {"'Array<LocalEnum.Item>'", "['Sword','Swrod']", "* \"Swrod\", *did you mean \"Sword\"?"},
        {"'ExternEnum.Mob'", "'Rat'", "* \"Rat\", which is not in the enum \"Mob\"*"},
        {"'LocalEnum.Gone'", "'Sword'", "a.ldtk:1:*: the project defines no enum \"Gone\""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *project =
            g_strdup_printf("{'defs':{'enums':[{'identifier':'Item','values':[{'id':'Sword'}]}],"
                            "'externalEnums':[{'identifier':'Mob','values':[{'id':'Ogre'}]}],"
                            "'levelFields':[{'uid':7,'__type':%s}]},\n"
                            "'levels':[{'identifier':'L','pxWid':8,'pxHei':8,'layerInstances':[],"
                            "'fieldInstances':[{'__identifier':'f','defUid':7,'__value':%s}]}]}",
                            cases[i][0], cases[i][1]);
        write_json("a.ldtk", project);
        assert_faults("a.ldtk", 0, cases[i][2]);
    }
}

DEFINE_TEST(an_ldtk_entity_is_held_to_its_fields_and_its_level)
{
    write_level("{'uid':9,'fieldDefs':[{'uid':7,'__type':'Int','max':3}]}", 8, 8,
                "{'__identifier':'E','__type':'Entities','layerDefUid':1,'__gridSize':2,"
                "'entityInstances':[\n"
                "{'defUid':9,'px':[900,0],'__pivot':[0,0],'width':2,'height':2,'fieldInstances':[\n"
                "{'__identifier':'life','defUid':7,'__value':4},\n"
                "{'__identifier':'old','defUid':8,'__value':4}]}]}");
    assert_faults(
        "p.ldtk", 0,
        "p.ldtk:3:*: warning: this object is at 900, 0, far outside its map of 8x8 pixels\n"
        "p.ldtk:4:*: warning: the field \"life\" is 4, * at most 3\n"
        "p.ldtk:5:*: warning: the project has no definition of the field \"old\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_property_is_held_to_its_enum_and_its_class),
        TEST(without_a_project_no_type_is_undefined),
        TEST(the_members_of_a_value_in_json_have_the_types_of_its_class),
        TEST(an_object_has_the_class_of_its_template_or_its_tile),
        TEST(a_mistake_that_was_copied_is_one_warning),
        TEST(an_ldtk_field_is_held_to_its_definition),
        TEST(an_ldtk_entity_is_held_to_its_fields_and_its_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
