/* Custom properties that are nearly what a scene reads. */
#include "support/program.h"

#include "support/test.h"

#define READ(name) "<set var='speech' value=\"" name "\"/>"
#define ON_TALKER(actions) "<on touch='hero' with='talker'>" actions "</on>"
#define WARNING(written, read)                                                                     \
    "b.tmx:2:*: warning: this property is named \"" written "\", but s.xml:1 reads \"" read "\"*"

static void write_map(const char *path, const char *class_name, const char *property)
{
    write_text(path,
               "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
               "<objectgroup name='o'><object id='1' name='Ann' type='%s'><properties>\n"
               "<property name='%s' value='Hi'/></properties></object></objectgroup></map>",
               class_name, property);
}

/* The first map has a talker with the property "says". The object in question is behind a door. */
static void assert_warns(const char *rules, const char *class_name, const char *property,
                         const char *wanted)
{
    write_map("a.tmx", "talker", "says");
    write_map("b.tmx", class_name, property);
    write_text(
        "s.xml",
        "<scene version='1' width='8' height='8'><map src='a.tmx'/><var name='speech' text=''/>"
        "<rect id='hero' width='1' height='1'/><on key='G'><go map='b.tmx'/></on>%s</scene>",
        rules);
    assert_faults("s.xml", 0, wanted);
}

DEFINE_TEST(every_way_of_reading_a_property_finds_its_misspelling)
{
    static const char *const rules[] = {
        ON_TALKER(READ("other.says")),
        ON_TALKER(READ("property(other, 'says')")),
        "<on key='A'><do each='talker' if='other.says'><restart/></do></on>",
        "<on click='talker'>" READ("self.says") "</on>",
        "<on touch='o' with='hero'>" READ("self.says") "</on>",
        "<template name='talker'><object><on touch='hero'>" READ(
            "self.says") "</on></object></template>",
        "<template name='talker'><group><text>{talker.says}</text></group></template>",
        "<text>{Ann.says}</text>",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        assert_warns(rules[i], "talker", "say", WARNING("say", "says"));
    assert_warns(rules[0], "talker", "Says", WARNING("Says", "says"));
    assert_warns(rules[0], "talker", "syas", WARNING("syas", "says"));
}

DEFINE_TEST(a_slip_in_the_scene_is_found_even_if_one_object_shares_it)
{
    assert_warns(ON_TALKER(READ("other.say")), "talker", "say",
                 "a.tmx:2:*: warning: this property is named \"says\", but s.xml:1 reads \"say\"*");
}

DEFINE_TEST(a_property_that_looks_meant_is_left_alone)
{
    assert_warns(ON_TALKER(READ("other.says")), "talker", "mood", "");
    assert_warns(ON_TALKER(READ("other.says")), "clock", "days", "");
    assert_warns(ON_TALKER(READ("other.says") READ("other.pays")), "talker", "pays", "");
    static const char *const variants[] = {"says2", "saysX", "pays", "sayers"};
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++)
        assert_warns(ON_TALKER(READ("other.says")), "talker", variants[i], "");
}

DEFINE_TEST(only_a_variable_of_the_scene_can_be_kept)
{
    write_text("s.xml", "<scene version='1' width='8' height='8'><group><var name='a' "
                        "keep='true'/></group></scene>");
    assert_faults("s.xml", 0, "s.xml:1:*: warning: only the scene's variables can be kept*");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_way_of_reading_a_property_finds_its_misspelling),
        TEST(a_slip_in_the_scene_is_found_even_if_one_object_shares_it),
        TEST(a_property_that_looks_meant_is_left_alone),
        TEST(only_a_variable_of_the_scene_can_be_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
