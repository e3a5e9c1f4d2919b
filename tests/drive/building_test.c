/* What commands build is what XML builds. */
#include "support/driven.h"

#include <stdio.h>

#include "base/json_writer.h"
#include "document/xml.h"
#include "support/program.h"
#include "support/window_levels.h"

static const char EVERYTHING[] =
    "<scene width='320' height='240' background='#123'>"
    "<var name='score' value='2'/><action name='fire' keys='Z'/><music src='beep.wav'/>"
    "<template name='bit'><rect width='6' height='6' fill='#0ff'><var name='worth' "
    "value='1'/></rect></template>"
    "<template name='thing'><ellipse width='8' height='8' fill='#f0f'/></template>"
    "<tag name='hard' of='floor bit'/><shape of='floor' one-way='true'/>"
    "<map src='map.tmx' x='200' y='4' scale='2'/>"
    "<include src='part.xml' y='200'/>"
    "<group id='hud' x='4' y='4' opacity='0.8' z='3' fixed='true'>"
    "  <text id='label' size='12' fill='#fff'>Score {score}</text></group>"
    "<rect id='floor' tags='solid' y='220' width='400' height='8'/>"
    "<ellipse id='ball' x='60' y='60' width='10' height='10'><move vx='90' vy='130' ay='40'/>"
    "  <bounce off='hard' edges='left top right'/><body shape='circle'/></ellipse>"
    "<sprite id='hero' src='sheet.png' frame-width='8' x='20' y='150'>"
    "  <animation name='idle' frames='0'/><animation name='walk' frames='0-1'/>"
    "  <platformer speed='50'/><block by='solid'/><face by='flipping'/><camera "
    "lag='200ms'/></sprite>"
    "<sprite id='blinker' x='100' y='10'><frame src='sheet.png' time='50ms'/><frame "
    "src='tiles.png'/>"
    "  <tween field='rotation' by='360' time='2s' repeat='loop'/></sprite>"
    "<rect id='ship' x='10' y='40' width='8' height='8'><steer speed='300'/><stay/></rect>"
    "<rect id='walker' x='10' y='60' width='8' height='8'><walk speed='400'/><wrap/>"
    "  <trail template='thing' length='3'/></rect>"
    "<rect id='pusher' x='10' y='80' width='8' height='8'><step size='8'/></rect>"
    "<rect id='ghost' x='200' y='100' width='8' height='8'><chase target='hero' speed='30'/></rect>"
    "<rect id='guard' x='150' y='90' width='8' height='8'><patrol path='40,0 40,20' "
    "speed='30'/></rect>"
    "<rect id='pacer' x='300' y='200' width='8' height='8'><pace speed='30'/></rect>"
    "<group><pause if='score = 99'/></group><sort nodes='ghost guard'/>"
    "<rect id='spark' x='5' y='5' width='8' height='8'><lifetime time='300ms'/></rect>"
    "<automaton id='life' x='250' y='60' columns='12' rows='12' cell='4' "
    "every='50ms'>bo$2bo$3o!</automaton>"
    "<layout x='80' y='120' cell='10' key='#=bit'>#.#\n.##</layout>"
    "<use template='bit' x='120' y='150' columns='4' rows='2' gap='3'/>"
    "<on touch='ball' with='floor bit'><add var='score' value='1'/></on>"
    "<on key='fire'><spawn template='bit' x='random(0, 300)' y='30'/></on>"
    "<on every='250ms'><wait time='100ms'/><add node='ghost' rotation='10'/></on>"
    "<on start='true'><set node='guard' fill='#f80'/></on>"
    "</scene>";

static void spell(JsonWriter *json, const Element *element)
{
    json_string(json, "kind", element->name);
    for (size_t i = 0; i < element->attribute_count; i++) {
        char *end = NULL;
        double number = g_ascii_strtod(element->attributes[i].value, &end);
        if (*end || end == element->attributes[i].value)
            json_string(json, element->attributes[i].name, element->attributes[i].value);
        else
            json_number(json, element->attributes[i].name, number);
    }
    if (element_has_text(element))
        json_string(json, "text", element->text);
    json_open_array(json, "children");
    FOR_EACH_CHILD(child, element) {
        json_open_object(json, NULL);
        spell(json, child);
        json_close_object(json);
    }
    json_close_array(json);
}

static void send_json(Driven *driven, JsonWriter *json)
{
    g_autofree char *line = json_end(json);
    assert_true(send_bytes(driven, line, strlen(line)));
}

static void write_files(void)
{
    g_autofree char *beep = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(project_path("assets/sounds/blip.wav"), &beep, &size, NULL));
    write_bytes("beep.wav", beep, size);
    write_png("sheet.png", "rg", 8);
    write_map("map.tmx", "rg by");
    write_text("part.xml",
               "<part><var name='extra'/><rect id='inner' width='9' height='9'/></part>");
    write_text("scene.xml", "%s", EVERYTHING);
}

static Driven *build_by_commands(bool is_whole)
{
    g_autoptr(GBytes) content = g_bytes_new_static(EVERYTHING, strlen(EVERYTHING));
    g_autoptr(Document) document = xml_parse(content, "scene.xml");
    Driven *game = drive("");
    if (is_whole) {
        JsonWriter *json = json_begin(false);
        json_string(json, "op", "load");
        json_open_object(json, "scene");
        spell(json, document->root);
        json_close_object(json);
        send_json(game, json);
        return game;
    }
    tell(game, "'op':'window','width':320,'height':240,'background':'#123'");
    FOR_EACH_CHILD(element, document->root) {
        JsonWriter *json = json_begin(false);
        json_string(json, "op", "add");
        spell(json, element);
        send_json(game, json);
    }
    return game;
}

static void assert_same_play(Driven *written, Driven *built)
{
    static const char *const steps[] = {"'ticks':0", "'ticks':20,'keys':['Right']",
                                        "'ticks':45,'keys':['Z','Down']",
                                        "'ticks':200,'keys':['Space','Right']"};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        tell(written, "'op':'step',%s", steps[i]);
        tell(built, "'op':'step',%s", steps[i]);
        assert_string_equal(demand(built, "'op':'state'"), demand(written, "'op':'state'"));
        Canvas wanted = shoot(written)->canvas;
        Canvas found = shoot(built)->canvas;
        assert_int_equal(found.width * found.height, 320 * 240);
        assert_memory_equal(found.pixels, wanted.pixels, sizeof(Pixel) * 320 * 240);
    }
    assert_null(strstr(written->log->str, "'error'"));
    assert_null(strstr(built->log->str, "'error'"));
    assert_contains(built->log->str, "'action':'touch'");
}

DEFINE_TEST(the_scene_here_has_every_kind_of_node_and_behaviour)
{
    g_autofree char *schema = read_text(project_path("schemas/scene.xsd"));
    g_autoptr(GRegex) group = g_regex_new(
        "<xs:group name=\"(?:top|nodes|instances|logic|traits|behaviours)\">.*?</xs:group>",
        G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int count = 0;
    for (g_regex_match(group, schema, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *text = g_match_info_fetch(match, 0);
        g_auto(GStrv) parts = g_strsplit(text, "<xs:element name=\"", -1);
        for (char **part = parts + 1; *part; part++, count++) {
            g_autofree char *tag = g_strdup_printf("<%.*s[ />]", (int)strcspn(*part, "\""), *part);
            if (!g_regex_match_simple(tag, EVERYTHING, 0, 0))
                fail_msg("the scene lacks %s", tag);
        }
    }
    assert_true(count >= 32);
}

DEFINE_TEST(elements_added_one_by_one_play_and_look_as_in_xml)
{
    write_files();
    assert_same_play(drive("scene.xml"), build_by_commands(false));
}

DEFINE_TEST(a_scene_loaded_as_json_plays_and_looks_as_in_xml)
{
    write_files();
    assert_same_play(drive("scene.xml"), build_by_commands(true));
}

DEFINE_TEST(all_that_was_added_outlasts_a_reload)
{
    write_files();
    Driven *games[] = {drive("scene.xml"), build_by_commands(false)};
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++)
        demand(games[i], "'op':'step','ticks':17,'keys':['Z']");
    write_png("next.png", "yb", 8);
    assert_int_equal(rename("next.png", "sheet.png"), 0);
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++)
        await_line(games[i], "reloaded");
    assert_same_play(games[0], games[1]);
}

DEFINE_TEST(a_variable_and_a_set_take_text_as_an_attribute)
{
    Driven *game = drive("");
    demand(game, "'op':'add','kind':'var','name':'word','text':'hi'");
    assert_contains(ask(game, "'op':'state'"), "'word':'hi'");
    demand(game, "'op':'add','kind':'on','start':true,'children':[{'kind':'set','var':'word','text'"
                 ":'{word}!'}]");
    assert_contains(ask(game, "'op':'state'"), "'word':'hi!'");
}

DEFINE_TEST(a_refused_addition_declares_nothing)
{
    Driven *game = drive("");
    assert_contains(refusal(game,
                            "'op':'add','kind':'template','name':'t','children':[{'kind':'rect',"
                            "'width':1,'height':1,'children':[{'kind':'move','ax':'sped'}]}]"),
                    "no variable 'sped'");
    assert_contains(refusal(game, "'op':'spawn','template':'t'"), "no template 't'");
    assert_contains(refusal(game, "'op':'add','kind':'on','every':'1s','children':[{'kind':'emit',"
                                  "'name':'beat'},{'kind':'spawn','template':'t'}]"),
                    "no template 't'");
    demand(game, "'op':'add','kind':'template','name':'t','children':[{'kind':'group'}]");
    assert_contains(
        refusal(game, "'op':'add','kind':'template','name':'t','children':[{'kind':'group'}]"),
        "already declared");
    demand(game, "'op':'step','ticks':100");
    assert_null(strstr(game->log->str, "beat"));
}

DEFINE_TEST(a_node_goes_into_a_group_and_sees_its_variables)
{
    Driven *game = drive("");
    tell(game, "'op':'add','kind':'group','id':'g','x':100,'children':[{'kind':'var','name':'pace',"
               "'value':60}]");
    demand(game, "'op':'add','in':'g','kind':'rect','id':'r','width':2,'height':2,"
                 "'children':[{'kind':'steer','speed':'pace'}]");
    tell(game, "'op':'step','ticks':10,'keys':['Right']");
    assert_near(node_number(game, "r", "x"), 110, 1e-9);
    assert_contains(demand(game, "'op':'node','node':'r'"),
                    "'own':{'x':10,'y':0,'width':2,'height':2}");
    assert_contains(refusal(game, "'op':'add','in':'r','kind':'group'"), "not a rect");
    assert_contains(refusal(game, "'op':'add','in':'g','kind':'var','name':'v'"), "takes no 'in'");
    assert_contains(refusal(game, "'op':'add','in':'g','kind':'move'"), "cannot be added");
}

DEFINE_TEST(a_rule_that_waits_outlives_its_node)
{
    Driven *game = drive("");
    tell(game,
         "'op':'add','kind':'group','id':'g','children':[{'kind':'on','start':true,'children':"
         "[{'kind':'remove'},{'kind':'wait','time':'1s'},{'kind':'emit','name':'late'}]}]");
    tell(game, "'op':'step'");
    for (int i = 0; i < 1500; i++) /* enough to have the unused freed */
        tell(game, "'op':'remove','node':'g'");
    tell(game, "'op':'step','ticks':60");
    assert_contains(await_line(game, "emit"), "'tick':60,'action':'emit','name':'late'");
}

DEFINE_TEST(a_restart_drops_added_nodes_and_keeps_declarations)
{
    Driven *game = drive("");
    tell(game, "'op':'add','kind':'var','name':'lives','value':3");
    tell(game, "'op':'add','kind':'group','id':'g'");
    tell(game, "'op':'set','vars':{'lives':1}");
    tell(game, "'op':'restart'");
    const char *now = demand(game, "'op':'state'");
    assert_contains(now, "'vars':{'lives':3}");
    assert_contains(now, "'nodes':{}");
}

DEFINE_TEST(too_many_nodes_are_refused_and_play_goes_on)
{
    Driven *game = drive("");
    tell(game, "'op':'add','kind':'template','name':'t','children':[{'kind':'group'}]");
    assert_contains(
        refusal(game, "'op':'add','kind':'use','template':'t','columns':500,'rows':401"),
        "limit of 200000");
    demand(game, "'op':'add','kind':'rect','id':'r','width':1,'height':1,'children':[{'kind':'move'"
                 ",'vx':60}]");
    tell(game, "'op':'step','ticks':2");
    assert_near(node_number(game, "r", "x"), 2, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(the_scene_here_has_every_kind_of_node_and_behaviour),
        WINDOW_TEST(elements_added_one_by_one_play_and_look_as_in_xml),
        WINDOW_TEST(a_scene_loaded_as_json_plays_and_looks_as_in_xml),
        WINDOW_TEST(all_that_was_added_outlasts_a_reload),
        WINDOW_TEST(a_variable_and_a_set_take_text_as_an_attribute),
        WINDOW_TEST(a_refused_addition_declares_nothing),
        WINDOW_TEST(a_node_goes_into_a_group_and_sees_its_variables),
        WINDOW_TEST(a_rule_that_waits_outlives_its_node),
        WINDOW_TEST(a_restart_drops_added_nodes_and_keeps_declarations),
        WINDOW_TEST(too_many_nodes_are_refused_and_play_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
