#include "support/check_levels.h"

#define XSD "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'>"
#define ANY_OTHER "<xs:anyAttribute processContents='skip'/>"

static void write_rules(const char *path)
{
    write_text(path,
               XSD "<xs:element name='map'><xs:complexType><xs:sequence>"
                   "<xs:element name='tileset' minOccurs='0'/>"
                   "<xs:element name='layer' maxOccurs='9'><xs:complexType><xs:sequence>"
                   "<xs:any minOccurs='0' processContents='skip'/></xs:sequence>"
                   "<xs:attribute name='name' use='required'><xs:simpleType>"
                   "<xs:restriction base='xs:string'><xs:enumeration value='ground'/>"
                   "<xs:enumeration value='sky'/></xs:restriction></xs:simpleType></xs:attribute>"
                   "<xs:attribute name='x' type='xs:int' fixed='0'/></xs:complexType></xs:element>"
                   "</xs:sequence>" ANY_OTHER "</xs:complexType>"
                   "<xs:unique name='names'><xs:selector xpath='layer'/><xs:field xpath='@name'/>"
                   "</xs:unique></xs:element></xs:schema>");
}

DEFINE_TEST(violations_are_errors_in_plain_words)
{
    write_rules("team.xsd");
    write_map("a.tmx", "<layer name='mud'/>\n<layer/>\n<layer name='sky' x='1' y='1'/>\n"
                       "<layer name='sky'/>\n<group/>");
    assert_faults("a.tmx --schema team.xsd", 1,
                  "a.tmx:2:8: error: name=\"mud\" should be one of \"ground\", \"sky\"\n"
                  "a.tmx:3:1: error: <layer> needs the attribute \"name\"\n"
                  "a.tmx:4:19: error: x=\"1\" should be \"0\"\n"
                  "a.tmx:4:25: error: y=\"1\" is not allowed\n"
                  "a.tmx:5:1: error: <layer> repeats \"sky\", which names keeps unique\n"
                  "a.tmx:6:1: error: <group> cannot stand here");
    write_map("a.tmx", "");
    assert_faults("a.tmx --schema team.xsd", 1, "a.tmx:1:1: error: <map> needs a child: *layer");
}

DEFINE_TEST(it_applies_to_json_and_only_to_the_roots_that_it_declares)
{
    write_rules("team.xsd");
    write_tiles("");
    write_text("a.tmj", JSON_MAP_START
               "\"layers\":[{\"type\":\"tilelayer\",\"data\":[0,0],\n\"name\":\"mud\"}]}");
    assert_faults(". --schema team.xsd", 1,
                  "./a.tmj:3:1: error: \"name\": \"mud\" should be one of *");
}

DEFINE_TEST(it_may_include_another_file)
{
    write_rules("our rules/map.xsd");
    write_text("our rules/all.xsd", XSD "<xs:include schemaLocation='map.xsd'/></xs:schema>");
    write_map("a.tmx", "<layer/>");
    assert_faults("a.tmx --schema 'our rules/all.xsd'", 1, "*needs the attribute \"name\"");
}

DEFINE_TEST(a_schema_that_cannot_serve_is_refused)
{
    static const char *const cases[][2] = {
        {"<!DOCTYPE a [<!ENTITY e 'map'>]>" XSD "<xs:element name='&e;'/></xs:schema>", "entity"},
        {XSD "<xs:include schemaLocation='none://a.xsd'/></xs:schema>", "nothing is fetched"},
        {XSD "<xs:include schemaLocation='gone.xsd'/></xs:schema>", "gone.xsd"},
        {XSD "<xs:element name='map' type='nope'/></xs:schema>", "nope"},
        {XSD "<xs:element name='book'/></xs:schema>", "declares no scene"},
        {"<map/>", "cannot use the schema team.xsd"},
    };
    write_map("a.tmx", "");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_text("team.xsd", "%s", cases[i][0]);
        assert_refused("a.tmx --schema team.xsd", 1, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(violations_are_errors_in_plain_words),
        TEST(it_applies_to_json_and_only_to_the_roots_that_it_declares),
        TEST(it_may_include_another_file),
        TEST(a_schema_that_cannot_serve_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
