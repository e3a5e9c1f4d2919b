#include "support/driven.h"

#include "support/program.h"
#include "support/window_levels.h"

static Driven *drive_scene(const char *nodes)
{
    write_png("sheet.png", "rg", 8);
    write_scene("scene.xml", 32, 8, nodes);
    return drive("scene.xml");
}

#define TWO_BOXES                                                                                  \
    "<var name='score'/><rect id='a' tags='box' width='8' height='8' fill='#dc1e1e'/>"             \
    "<rect id='b' tags='box' x='8' width='8' height='8' fill='#1ec83c'><var name='hp' "            \
    "value='3'/></rect>"

DEFINE_TEST(set_changes_fields_and_variables_by_name_tag_or_serial)
{
    Driven *game = drive_scene(TWO_BOXES);
    tell(game, "'op':'set','node':'a','x':24,'fill':'#283ce6'");
    assert_shoots(game, 8, "kgkb");
    tell(game, "'op':'set','node':%.0f,'visible':false,'vars':{'hp':1}",
         node_number(game, "b", "serial"));
    tell(game, "'op':'set','node':null,'vars':{'score':2.5}");
    assert_shoots(game, 8, "kkkb");
    assert_contains(demand(game, "'op':'state'"), "'vars':{'score':2.5}");
    assert_near(node_number(game, "b", "hp"), 1, 0);
    tell(game, "'op':'set','node':'box','visible':true,'fill':'#f0c814'");
    assert_shoots(game, 8, "kyky");
    tell(game, "'op':'remove','node':['a','a']");
    demand(game, "'op':'set','node':'a','x':0"); /* which is gone, and no error */
    assert_shoots(game, 8, "kykk");
}

DEFINE_TEST(a_wrong_command_names_its_cause_and_changes_nothing)
{
    static const char *const cases[][2] = {
        {"'op':'sett'", "no op 'sett'; did you mean 'set'?"},
        {"'op':3", "'op' should be a string"},
        {"'op':'state','nodes':1", "no key 'nodes'"},
        {"'op':'remove'", "remove needs the key 'node'"},
        {"'op':'remove','node':['a','boxx']", "no node 'boxx'; did you mean 'box'?"},
        {"'op':'remove','node':1.5", "a name, a node's serial number"},
        {"'op':'set','x':1", "set needs the key 'node'"},
        {"'op':'set','node':'a','x':24,'rotaton':1", "did you mean 'rotation'?"},
        {"'op':'set','node':'a','x':24,'y':'1'", "'y' should be a number"},
        {"'op':'set','node':'a','x':1e999", "'x' should be a number"},
        {"'op':'set','node':'a','x':24,'fill':'red'", "should be a colour"},
        {"'op':'set','node':'a','x':24,'visible':0", "true or false"},
        {"'op':'set','node':'a','x':24,'text':'hi'", "for a text, not a rect"},
        {"'op':'set','node':'box','x':24,'vars':{'hp':1}", "no variable 'hp'"},
        {"'op':'set','vars':{'score':1,'scor':1}", "did you mean 'score'?"},
        {"'op':'move','node':'box','to':[1,2,3]", "has 3 numbers"},
        {"'op':'move','node':'a','to':[1,null]", "'to' should be numbers"},
        {"'op':'move','node':'a','to':'AADAfwAAAAA='", "'to' should be numbers"},
        {"'op':'move','node':'a','to':'not base64!'", "'to' should be numbers"},
        {"'op':'add','kind':'rectt'", "did you mean 'rect'?"},
        {"'op':'add','kind':'rect','width':8,'height':8,'x':[1]",
         "'x' should be a string, a number"},
        {"'op':'add','kind':'group','children':[3]", "an object with a 'kind'"},
        {"'op':'add','kind':'group','':1,'a b':2", "no attribute"},
        {"'op':'add','kind':'var','name':'score','value':9", "already declared"},
        {"'op':'place','node':'a','at':'nowhere'", "no node 'nowhere'"},
        {"'op':'animate','node':'a','name':'walk'", "no animation 'walk'"},
        {"'op':'tween','node':'a','field':'x','to':24,'time':'1s','eas':'in'",
         "did you mean 'ease'?"},
        {"'op':'sound','src':'gone.wav'", "cannot read the sound 'gone.wav'"},
        {"'op':'step','ticks':1.5", "whole number"},
        {"'op':'step','keys':['Rigth']", "did you mean 'Right'?"},
        {"'op':'input','action':'key_dwn'", "did you mean 'key_down'?"},
        {"'op':'camera','x':8,'zoom':0", "'zoom' should be a number from 0.01"},
        {"'op':'window','width':8,'background':'red'", "should be a colour"},
        {"'op':'load'", "load needs either"},
        {"'op':'load','file':'gone.tmx'", "gone.tmx: error: there is no such file"},
        {"'op':'load','scene':{'width':8}", "needs the attribute 'height'"},
        {"'op':'screenshot','file':'scene.xml'", "should end in .png"},
        {"'op':'screenshot','file':'sheet.png'", "will not write over sheet.png"},
        {"'op':'set_tiles','layer':'a','column':0,'row':0,'tiles':[[0]]", "a layer of tiles"},
    };
    Driven *game = drive_scene(TWO_BOXES "<sprite src='sheet.png' visible='false'/>");
    const char *before = demand(game, "'op':'state'");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *error = refusal(game, cases[i][0]);
        assert_contains(error, cases[i][1]);
        g_autofree char *place =
            g_strdup_printf("'action':'error','file':'stdin','line':%zu,", i + 2);
        assert_contains(game->log->str, place);
    }
    assert_string_equal(demand(game, "'op':'state'"), before);
    assert_shoots(game, 8, "rgkk");
}

DEFINE_TEST(a_request_is_echoed_as_it_was_written)
{
    Driven *game = drive("");
    tell(game, "'request' : [1.50, {'a':null}] ,'op':'step'");
    assert_string_equal(await_line(game, "reply"),
                        "{'action':'reply','request':[1.50, {'a':null}],'tick':1}");
    tell(game, "'op':'nothing','request':'x'");
    assert_contains(await_line(game, "reply"), "'request':'x','tick':1,'error':");
    tell(game, "'op':'step','request':null");
    tell(game, "'op':'tile','x':0,'y':0");
    assert_string_equal(await_line(game, "reply"), "{'action':'reply','tiles':[],'tick':2}");
}

DEFINE_TEST(names_follow_spawns_renames_and_removals_in_the_documents_order)
{
    Driven *game = drive_scene(
        "<template name='t'><rect id='old' tags='both' width='1' height='1'/></template>"
        "<group id='first'/><group id='second'/><var name='n' value='0'/>");
    tell(game, "'op':'spawn','template':'t','in':'second','x':2");
    tell(game, "'op':'step'");
    tell(game, "'op':'spawn','template':'t','in':'second','x':3,'id':'gone'");
    tell(game, "'op':'spawn','template':'t','in':'first','x':1,'id':'both'");
    tell(game, "'op':'remove','node':'gone'");
    tell(game, "'op':'step'");
    assert_near(node_number(game, "t", "x"), 1, 0);
    assert_near(node_number(game, "old", "x"), 2, 0);
    tell(game, "'op':'remove','node':'first'");
    tell(game, "'op':'step'");
    assert_near(node_number(game, "both", "x"), 2, 0);
    tell(game, "'op':'remove','node':'old'");
    tell(game, "'op':'step'");
    assert_contains(ask(game, "'op':'node','node':'t'"), "'nodes':[]");
}

DEFINE_TEST(move_takes_a_list_or_packed_floats)
{
    Driven *game = drive_scene(TWO_BOXES);
    tell(game, "'op':'move','node':['b','a'],'to':[0,0,16,0]");
    assert_shoots(game, 8, "gkrk");
    tell(game, "'op':'move','node':'box','to':'AADAQQAAAAAAAABBAAAAAA=='"); /* 24 0 8 0 */
    assert_shoots(game, 8, "kgkr");
    tell(game, "'op':'remove','node':'a'");
    demand(game, "'op':'move','node':['a','b'],'to':[0,0,16,0]");
    assert_shoots(game, 8, "kkgk");
}

DEFINE_TEST(a_spawn_goes_by_serials_and_never_stops_play)
{
    Driven *game = drive_scene(
        TWO_BOXES
        "<group x='16'/><template name='t'><rect width='8' height='8' fill='#283ce6'/></template>");
    demand(game, "'op':'spawn','template':'t','at':3");
    demand(game, "'op':'spawn','template':'t','in':4,'x':8");
    assert_shoots(game, 8, "rbkb");
    demand(game, "'op':'spawn','template':'t','id':'shot','at':3,'toward':2,'speed':5");
    assert_near(node_number(game, "shot", "vx"), -5, 1e-9);
    assert_contains(refusal(game, "'op':'spawn','template':'t','count':300000"), "limit of 200000");
    for (int i = 0; i < 3; i++) {
        tell(game, "'op':'remove','node':'t'");
        tell(game, "'op':'spawn','template':'t','count':90000");
    }
    tell(game, "'op':'remove','node':'t'");
    assert_shoots(game, 8, "rgkk");
    assert_int_equal(count_text(game->log->str, "'action':'error'"), 1);
}

DEFINE_TEST(a_spawn_at_once_avoids_a_name_that_is_new_to_collision)
{
    Driven *game =
        drive_scene("<rect id='field' width='32' height='8' visible='false'/>"
                    "<rect id='a' width='8' height='8' fill='#dc1e1e'/>"
                    "<template name='plain'><rect width='8' height='8' fill='#1ec83c'/></template>"
                    "<template name='blocked'><rect width='8' height='8' fill='#1ec83c'><block "
                    "by='a'/></rect></template>"
                    "<template name='t'><rect width='8' height='8' fill='#283ce6'/></template>");
    tell(game, "'op':'add','kind':'rect','id':'new','width':32,'height':8,'visible':false");
    assert_contains(demand(game, "'op':'spawn','template':'t','within':'field','avoid':'new'"),
                    "'serials':[]");
    tell(game, "'op':'spawn','template':'plain','id':'a','x':8");
    tell(game, "'op':'spawn','template':'blocked','id':'a','x':24");
    demand(game, "'op':'spawn','template':'t','count':20,'within':'field','avoid':'a'");
    assert_shoots(game, 8, "rgbg");
}

DEFINE_TEST(a_rules_restart_and_a_hover_are_told_without_a_window)
{
    Driven *game =
        drive_scene("<sprite id='s' src='sheet.png' x='16'/><on key='R'><restart/></on>");
    tell(game, "'op':'input','action':'mouse_motion','x':1,'y':1");
    tell(game, "'op':'set','node':'s','x':0");
    tell(game, "'op':'step'");
    tell(game, "'op':'step','keys':['R']");
    assert_contains(await_line(game, "hover"), "'tick':1,");
    assert_contains(await_line(game, "restarted"), "'tick':2,");
}

DEFINE_TEST(spawn_place_tween_and_animate_are_the_actions)
{
    Driven *game = drive_scene(
        "<template name='t'><sprite src='sheet.png' frame-width='8'><var name='hp'/>"
        "<animation name='one' frames='0'/><animation name='two' frames='1'/></sprite></template>");
    assert_contains(
        demand(game, "'op':'spawn','template':'t','id':'my own','x':1e-7,'vars':{'hp':4}"),
        "'serials':[2]");
    tell(game, "'op':'spawn','template':'t','x':8");
    tell(game, "'op':'animate','node':'my own','name':'two'");
    assert_shoots(game, 8, "grkk");
    assert_near(node_number(game, "my own", "hp"), 4, 0);
    tell(game, "'op':'place','node':3,'x':24");
    tell(game, "'op':'tween','node':'my own','field':'x','to':16,'time':1");
    tell(game, "'op':'step','ticks':30");
    assert_shoots(game, 8, "kgkr");
}

DEFINE_TEST(set_text_is_plain_and_like_set_art_outlasts_a_reload)
{
    write_png("other.png", "by", 4);
    const char *nodes =
        "<var name='n'/><text id='t' visible='false'>{n}</text>"
        "<sprite id='s' src='sheet.png' frame-width='8'/><template name='u'><group/></template>";
    Driven *game = drive_scene(nodes);
    tell(game, "'op':'set','node':'t','text':'<b>{n}</b>'");
    tell(game, "'op':'set','node':'s','src':'other.png','frame-width':4,'frames':'1'");
    tell(game, "'op':'spawn','template':'u','id':'mine'");
    tell(game, "'op':'camera','x':-8");
    assert_shoots(game, 8, "kykk");
    write_scene("scene.xml", 24, 8, nodes);
    await_line(game, "reloaded");
    tell(game, "'op':'step'");
    assert_shoots(game, 8, "kyk");
    assert_contains(demand(game, "'op':'node','node':'t'"), "'text':'<b>{n}</b>'");
    assert_contains(demand(game, "'op':'node','node':'mine'"), "'template':'u'");
    assert_contains(demand(game, "'op':'add','kind':'group'"), "'serials':[5]");
}

DEFINE_TEST(without_a_tick_the_camera_follows_unless_it_lags)
{
    const char *cases[][2] = {{"", "'camera':{'x':88,"}, {"lag='1s'", "'camera':{'x':-12,"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *nodes = g_strdup_printf(
            "<rect id='hero' width='8' height='8'><camera %s/></rect>", cases[i][0]);
        Driven *game = drive_scene(nodes);
        tell(game, "'op':'step'");
        tell(game, "'op':'set','node':'hero','x':100");
        assert_contains(demand(game, "'op':'state'"), cases[i][1]);
        write_scene("scene.xml", 32, 8, nodes);
        await_line(game, "reloaded");
        assert_contains(demand(game, "'op':'state'"), cases[i][1]);
    }
}

DEFINE_TEST(touches_and_emits_come_back_with_their_ticks)
{
    Driven *game = drive_scene("<rect id='a' width='4' height='4'><move vx='60'/></rect><rect "
                               "tags='coin' x='10' width='4' height='4'/>"
                               "<on touch='a' with='coin'/><on touch='a' with='coin'><emit "
                               "name='got' value='other.x'/></on>"
                               "<on touch='a' edges='right'/>");
    tell(game, "'op':'step','ticks':60");
    assert_string_equal(
        await_line(game, "touch"),
        "{'tick':7,'action':'touch','node':'a','serial':2,'with':'coin','with_serial':3}");
    assert_contains(await_line(game, "emit"),
                    "'tick':7,'action':'emit','name':'got','value':10,'node':'a'");
    assert_contains(await_line(game, "touch"),
                    "'tick':29,'action':'touch','edge':'right','node':'a'");
}

DEFINE_TEST(a_bots_recording_replays_without_it)
{
    write_scene("scene.xml", 400, 8,
                "<rect id='a' width='4' height='4'><steer speed='60'/></rect><var name='clicks'/>"
                "<on click='a'><add var='clicks' value='1'/><emit name='clicked'/></on>");
    Driven *game = drive("scene.xml --record run.jsonl --state driven.json");
    tell(game, "'op':'step','ticks':20,'keys':['Right']");
    tell(game, "'op':'step','ticks':5,'keys':['Left']");
    tell(game, "'op':'input','action':'mouse_button_down','button':'Left','x':16,'y':1");
    tell(game, "'op':'step','ticks':9,'keys':[]");
    assert_near(node_number(game, "a", "x"), 15, 1e-9);
    assert_int_equal(finish(game), 0);
    g_autofree char *driven = read_text("driven.json");
    assert_contains(driven, "\"clicks\": 1");

    write_text("stdout.jsonl", "%s", g_strdelimit(game->log->str, "'", '"'));
    for (const char *const *log = (const char *[]){"run.jsonl", "stdout.jsonl", NULL}; *log;
         log++) {
        g_autoptr(Outcome) replay =
            run_diorama("play scene.xml --headless --replay %s --state again.json", *log);
        assert_string_equal(replay->err, "");
        g_autofree char *again = read_text("again.json");
        assert_string_equal(again, driven);
    }
}

DEFINE_TEST(in_lockstep_time_passes_only_at_a_step)
{
    Driven *game = drive_scene("<rect id='a' width='4' height='4'><move vx='60'/></rect>");
    await_line(game, "loaded");
    await_witness(6);
    assert_near(node_number(game, "a", "x"), 0, 0);
    assert_contains(demand(game, "'op':'step','ticks':100000"), "'tick':100000");
}

DEFINE_TEST(a_lockstep_ends_at_its_last_tick)
{
    Driven *game = drive("--ticks 2");
    const char steps[] = "{\"op\":\"step\",\"request\":1}\n{\"op\":\"step\",\"ticks\":5,"
                         "\"request\":2}\n{\"op\":\"state\"}\n";
    send_bytes(game, steps, strlen(steps));
    assert_int_equal(finish(game), 0);
    assert_true(
        g_str_has_suffix(game->log->str, "'request':2,'tick':2}\n{'tick':2,'action':'quit'}\n"));
}

DEFINE_TEST(by_the_clock_a_step_waits_for_its_ticks)
{
    Driven *game = drive_headless("");
    int64_t start = g_get_monotonic_time();
    demand(game, "'op':'step','ticks':13");
    assert_true(g_get_monotonic_time() - start >= 12 * G_USEC_PER_SEC / 60);
}

DEFINE_TEST(headless_ticks_come_after_the_messages)
{
    Driven *game = drive_headless("--ticks 600 --state state.json");
    tell(game, "'op':'add','kind':'rect','id':'r','width':1,'height':1,'children':[{'kind':'move','"
               "vx':60}]");
    assert_int_equal(finish(game), 0);
    g_autofree char *text = read_text("state.json");
    assert_contains(text, "\"x\": 600,");
}

DEFINE_TEST(a_broken_level_is_waited_for_or_replaced)
{
    write_text("broken.xml", "<scene");
    write_scene("scene.xml", 16, 8, TWO_BOXES);
    Driven *game = drive("broken.xml");
    assert_contains(await_line(game, "error"), "'file':'broken.xml','line':1");
    assert_contains(refusal(game, "'op':'state'"), "there is no scene");
    demand(game, "'sprites':[]");
    demand(game, "'op':'input','action':'mouse_motion','x':1,'y':1");
    demand(game, "'op':'step'");
    demand(game, "'op':'load','file':'scene.xml'");
    assert_shoots(game, 8, "rg");
}

/* Its load is put off, in case the picture is only half saved. */
static void write_slow_scene(void)
{
    write_text("broken.png", "\x89PNG");
    write_scene("slow.xml", 8, 8,
                "<sprite src='broken.png'/><on after='20ms'><emit name='late'/></on>");
}

DEFINE_TEST(no_tick_passes_between_a_slow_load_and_its_reply)
{
    write_slow_scene();
    Driven *game = drive_headless("");
    ask(game, "'op':'load','file':'slow.xml'");
    const char *emit = strstr(game->log->str, "'emit'");
    assert_true(!emit || emit > game->log->str + game->taken);
    await_line(game, "emit");
}

DEFINE_TEST(a_refused_question_runs_no_rules)
{
    Driven *game = drive_scene("<var name='n' value='0'/><var name='seen' value='0'/><on when='n = "
                               "7'><set var='seen' value='1'/></on>");
    demand(game, "'op':'set','vars':{'n':7}");
    refusal(game, "'op':'node'");
    demand(game, "'op':'set','vars':{'n':0}");
    assert_contains(demand(game, "'op':'state'"), "'seen':0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(set_changes_fields_and_variables_by_name_tag_or_serial),
        WINDOW_TEST(a_wrong_command_names_its_cause_and_changes_nothing),
        WINDOW_TEST(a_request_is_echoed_as_it_was_written),
        WINDOW_TEST(names_follow_spawns_renames_and_removals_in_the_documents_order),
        WINDOW_TEST(move_takes_a_list_or_packed_floats),
        WINDOW_TEST(a_spawn_goes_by_serials_and_never_stops_play),
        WINDOW_TEST(a_spawn_at_once_avoids_a_name_that_is_new_to_collision),
        WINDOW_TEST(a_rules_restart_and_a_hover_are_told_without_a_window),
        WINDOW_TEST(spawn_place_tween_and_animate_are_the_actions),
        WINDOW_TEST(set_text_is_plain_and_like_set_art_outlasts_a_reload),
        WINDOW_TEST(without_a_tick_the_camera_follows_unless_it_lags),
        WINDOW_TEST(touches_and_emits_come_back_with_their_ticks),
        WINDOW_TEST(a_bots_recording_replays_without_it),
        WINDOW_TEST(in_lockstep_time_passes_only_at_a_step),
        WINDOW_TEST(a_lockstep_ends_at_its_last_tick),
        WINDOW_TEST(by_the_clock_a_step_waits_for_its_ticks),
        WINDOW_TEST(headless_ticks_come_after_the_messages),
        WINDOW_TEST(a_broken_level_is_waited_for_or_replaced),
        WINDOW_TEST(no_tick_passes_between_a_slow_load_and_its_reply),
        WINDOW_TEST(a_refused_question_runs_no_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
