/* Two players get the same random commands, and one of them has its scene saved again between
 * them, with no change in meaning. The saves must make no difference. SEEDS=7-500 tries others. */
#include "support/driven.h"
#include "support/seed_range.h"

#include "base/random.h"
#include "support/window_levels.h"

enum { COMMANDS = 100, USUAL_SEEDS = 6 };

static const char SCENE[] =
    "<scene version='1' width='160' height='120'>"
    "<var name='score' value='0'/>"
    "<template name='bit'><rect width='6' height='6' fill='#0ff'><var name='worth' "
    "value='1'/></rect></template>"
    "<template name='shot'><ellipse width='4' height='4'><move vx='40' vy='25'/><bounce "
    "off='solid'/>"
    "<lifetime time='900ms'/></ellipse></template>"
    "<template name='pair'><group><rect id='inner' width='4' height='4'/><rect x='6' width='4' "
    "height='4'/>"
    "<on every='150ms'><add node='inner' y='1'/></on></group></template>"
    "<map src='map.tmx' x='120'/>"
    "<group id='box' x='10'/>"
    "<rect id='floor' tags='solid' y='100' width='160' height='8'/>"
    "<sprite id='hero' src='sheet.png' frame-width='8' x='20' y='60'>"
    "<animation name='idle' frames='0'/><animation name='walk' frames='0-1'/>"
    "<platformer speed='50'/><block by='solid'/><face by='flipping'/></sprite>"
    "<rect id='guard' x='60' y='40' width='8' height='8'><patrol path='30,0 30,20' speed='30'/>"
    "<trail template='bit' length='2'/></rect>"
    "<text id='label' size='10'>Score {score}</text>"
    "<text id='sign' y='20' size='10'>Sign</text>"
    "<on touch='hero' with='bit shot'><add var='score' value='1'/><remove node='other'/></on>"
    "<on key='Z'><wait time='200ms'/><spawn template='shot' x='random(0, 100)' y='30'/></on>"
    "<on when='score = 3'><emit name='three'/></on>"
    "</scene>";

/* In each, # is a number, @ a node's name and $ a template's. */
static const char *const COMMAND_FORMS[] = {
    "'op':'step','ticks':#",
    "'op':'step','ticks':#,'keys':['Right','Z']",
    "'op':'step','keys':['Left','Space']",
    "'op':'step','ticks':3,'keys':[]",
    "'op':'set','node':'@','x':#,'y':#",
    "'op':'set','node':'@','vx':#,'rotation':#",
    "'op':'set','node':'@','width':#,'height':#",
    "'op':'set','node':'@','fill':'#f80','z':#,'opacity':0.5",
    "'op':'set','node':'@','frozen':true",
    "'op':'set','node':'@','text':'Take #'",
    "'op':'set','node':'@','src':'tiles.png'",
    "'op':'set','node':'bit','vars':{'worth':#}",
    "'op':'set','vars':{'score':3}",
    "'op':'move','node':'@','to':[#,#]",
    "'op':'remove','node':'@'",
    "'op':'spawn','template':'$','x':#,'y':#",
    "'op':'spawn','template':'$','id':'named','in':'box','count':2",
    "'op':'spawn','template':'$','within':'floor','avoid':'@'",
    "'op':'add','kind':'rect','id':'extra','tags':'solid','x':#,'y':#,'width':9,'height':9",
    "'op':'add','kind':'sprite','id':'extra','in':'box','src':'sheet.png','frame-width':8,'y':#",
    "'op':'add','kind':'text','id':'extra','text':'{score} and #','y':#",
    "'op':'add','kind':'var','name':'added','value':#",
    "'op':'add','kind':'on','every':'100ms','children':[{'kind':'add','var':'score','value':1}]",
    "'op':'add','kind':'on','touch':'@','with':'@','children':[{'kind':'emit','name':'met'}]",
    "'op':'tween','node':'@','field':'x','to':#,'time':0.5",
    "'op':'place','node':'@','at':'@'",
    "'op':'animate','node':'hero','name':'walk'",
    "'op':'camera','x':#,'y':0,'zoom':1",
    "'op':'window','title':'Take #','background':'#234'",
    "'op':'input','action':'mouse_button_down','button':'Left','x':#,'y':#",
    "'op':'set_tiles','layer':'l','column':0,'row':0,'tiles':[[2,-1]]",
    "'op':'restart'",
    "'op':'set','node':'@','visible':false,'scale':2",
    "'op':'set','node':'@','src':'sheet.png','frame-width':8,'frames':'0-1','frame-time':'50ms'",
    "'op':'spawn','template':'$','at':'@','toward':'@','speed':#",
    "'op':'spawn','template':'pair','in':'@','id':'inner'",
    "'op':'tween','node':'@','field':'rotation','by':#,'time':0.2,'repeat':'loop'",
    "'op':'add','kind':'group','id':'named','in':'@','x':#",
    "'op':'add','kind':'use','template':'$','id':'extra','x':#,'columns':2",
    "'op':'add','kind':'map','id':'extra','src':'map.tmx','y':#",
    "'op':'add','kind':'automaton','id':'extra','columns':8,'rows':8,'cell':2,'random':0.4",
    "'op':'add','kind':'action','name':'fire','keys':'Z'",
    "'op':'add','kind':'template','name':'late','children':[{'kind':'rect','width':#,'height':3}]",
    "'op':'spawn','template':'late','y':#",
    ("'op':'add','kind':'rect','id':'extra','width':5,'height':5,'children':["
     "{'kind':'chase','target':'@','speed':#},{'kind':'camera','lag':'200ms'}]"),
    ("'op':'add','kind':'rect','id':'named','width':5,'height':5,'children':["
     "{'kind':'tween','field':'x','by':#,'time':'1s'},{'kind':'tween','field':'y','by':#,'time':'"
     "2s'},"
     "{'kind':'on','after':'100ms','children':[{'kind':'wait','time':'300ms'},{'kind':'remove'}]}"
     "]"),
    "'op':'add','kind':'on','change':'score','children':[{'kind':'spawn','template':'$'}]",
    ("'sprites':[{'id':'state','location':{'x':#,'y':#},'images':['sheet.png']}],"
     "'text':[{'id':'words','content':'#','location':{'x':#,'y':5}}]"),
};

static const char *any_of(Random *random, const char *const *words, size_t count)
{
    return words[random_bits(random) % count];
}

static GString *make_command(Random *random, const char *form)
{
    static const char *const names[] = {"hero", "guard", "label", "sign",  "box",   "bit",
                                        "shot", "inner", "named", "extra", "state", "words"};
    static const char *const templates[] = {"bit", "shot", "pair"};
    GString *command = g_string_new(NULL);
    for (const char *at = form; *at; at++) {
        if (*at == '#' && !g_ascii_isxdigit(at[1]))
            g_string_append_printf(command, "%d", 1 + (int)(random_bits(random) % 60));
        else if (*at == '@')
            g_string_append(command, any_of(random, names, G_N_ELEMENTS(names)));
        else if (*at == '$')
            g_string_append(command, any_of(random, templates, G_N_ELEMENTS(templates)));
        else
            g_string_append_c(command, *at);
    }
    return command;
}

static void assert_same_reply(Driven *plain, Driven *saved, const char *members, int seed)
{
    const char *wanted = ask(plain, "%s", members);
    const char *found = ask(saved, "%s", members);
    size_t same = 0;
    while (wanted[same] && wanted[same] == found[same])
        same++;
    size_t from = same > 200 ? same - 200 : 0;
    if (strcmp(wanted, found) != 0)
        fail_msg("seed %d, after\n%s\nwithout saves: %.260s\nwith saves:    %.260s", seed,
                 plain->sent->str + MAX(0, (int)plain->sent->len - 500), wanted + from,
                 found + from);
}

/* All but replies and the news of loads, which name the file. */
static GString *events_of(const Driven *driven)
{
    GString *events = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(driven->log->str, "\n", -1);
    for (char **line = lines; *line; line++)
        if (!strstr(*line, "'reply'") && !strstr(*line, "'file':"))
            g_string_append_printf(events, "%s\n", *line);
    return events;
}

static void run_seed(int seed)
{
    write_text("plain.xml", "%s", SCENE);
    write_text("saved.xml", "%s", SCENE);
    Driven *plain = drive("plain.xml");
    Driven *saved = drive("saved.xml");
    Random random = {(uint64_t)seed};
    for (int i = 0; i < COMMANDS; i++) {
        g_autoptr(GString) command =
            make_command(&random, any_of(&random, COMMAND_FORMS, G_N_ELEMENTS(COMMAND_FORMS)));
        assert_same_reply(plain, saved, command->str, seed);
        if (random_fraction(&random) > 0.3)
            continue;
        write_text("saved.xml", "%s<!-- %d -->", SCENE, i);
        await_line(saved, "reloaded");
        assert_same_reply(plain, saved, "'op':'state'", seed);
    }
    assert_same_reply(plain, saved, "'op':'state'", seed);
    Canvas wanted = shoot(plain)->canvas;
    Canvas found = shoot(saved)->canvas;
    if (wanted.width != found.width || wanted.height != found.height ||
        memcmp(wanted.pixels, found.pixels,
               sizeof(Pixel) * (size_t)wanted.width * (size_t)wanted.height) != 0)
        fail_msg("seed %d: the pictures differ", seed);
    assert_int_equal(finish(plain), 0);
    assert_int_equal(finish(saved), 0);
    g_autoptr(GString) wanted_events = events_of(plain);
    g_autoptr(GString) found_events = events_of(saved);
    assert_string_equal(found_events->str, wanted_events->str);
}

DEFINE_TEST(saves_between_random_commands_change_nothing)
{
    write_png("sheet.png", "rg", 8);
    write_map("map.tmx", "rg by");
    Seeds seeds = seeds_to_try(USUAL_SEEDS);
    for (int seed = seeds.first; seed <= seeds.last; seed++)
        run_seed(seed);
}

DEFINE_TEST(each_form_of_command_can_be_accepted)
{
    write_png("sheet.png", "rg", 8);
    write_map("map.tmx", "rg by");
    write_text("scene.xml", "%s", SCENE);
    Driven *game = drive("scene.xml");
    Random random = {1};
    for (size_t i = 0; i < G_N_ELEMENTS(COMMAND_FORMS); i++) {
        const char *reply = "'error':";
        for (int tries = 0; tries < 50 && strstr(reply, "'error':"); tries++) {
            g_autoptr(GString) command = make_command(&random, COMMAND_FORMS[i]);
            demand(game, "'op':'restart'");
            reply = ask(game, "%s", command->str);
        }
        without_error(reply);
    }
}

DEFINE_TEST(a_size_that_was_set_on_a_text_outlasts_a_save)
{
    write_png("sheet.png", "rg", 8);
    write_map("map.tmx", "rg by");
    write_text("scene.xml", "%s", SCENE);
    Driven *game = drive("scene.xml");
    demand(game, "'op':'set','node':'sign','text':'Other words'");
    demand(game, "'op':'set','node':['label','sign'],'width':7");
    write_text("scene.xml", "%s\n", SCENE);
    await_line(game, "reloaded");
    assert_near(node_number(game, "label", "width"), 7, 0);
    assert_near(node_number(game, "sign", "width"), 7, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(saves_between_random_commands_change_nothing),
        WINDOW_TEST(each_form_of_command_can_be_accepted),
        WINDOW_TEST(a_size_that_was_set_on_a_text_outlasts_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
