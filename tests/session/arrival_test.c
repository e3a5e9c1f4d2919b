/* What the hero touches when it arrives in a map on top of something. */
#include "support/replayed.h"

#define OBJECT(id, attributes) "<object id='" #id "' " attributes " x='40' width='8' height='8'/>"
#define ON_THING(actions) "<on touch='hero' with='thing'><add var='n' value='1'/>" actions "</on>"
#define GO "<go map='a.tmx'/>"

/* The hero leaves a.tmx at once. In b.tmx, its start, the place "spot" and a thing are all one. */
static void expect_touches(const char *arrival, const char *rules, int touches)
{
    static const char map[] = "<map orientation='orthogonal' width='10' height='2' tilewidth='8' "
                              "tileheight='8'><objectgroup name='o'>%s</objectgroup></map>";
    write_text("a.tmx", map, OBJECT(1, "type='hero'"));
    write_text("b.tmx", map,
               OBJECT(1, "type='hero'") OBJECT(2, "name='spot'") OBJECT(3, "name='thing'"));
    write_text(
        "s.xml",
        "<scene version='1' width='80' height='16'><map src='a.tmx'/><var name='n'/>"
        "<var name='flag'/><template name='hero'><object><walk speed='60'/></object></template>"
        "<on key='G'><go map='b.tmx' %s/></on>%s</scene>",
        arrival, rules);
    forget_input();
    log_tap("G", 0);
    g_autofree char *arguments =
        g_strdup_printf("s.xml --expect \"map() = 'b.tmx' and hero.x = 40 and n = %d\"", touches);
    replay(arguments, 10);
}

DEFINE_TEST(a_coin_is_taken_however_the_place_is_named)
{
    static const char *const arrivals[] = {"at='spot'", "at='thing'", "at='5,0'", "x='40'", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(arrivals); i++) {
        expect_touches(arrivals[i], ON_THING("<remove node='other'/>"), 1);
        expect_touches(arrivals[i], ON_THING(GO), 0);
    }
}

DEFINE_TEST(whatever_does_not_send_the_hero_away_is_touched)
{
    static const char *const rules[] = {
        ON_THING(""),
        ON_THING("<set var='flag' value='1'/>") "<on key='Up' if='flag'>" GO "</on>",
        ON_THING("<place node='spot' x='0'/>"),
        ON_THING("<go map='a.tmx' if='is(other, spot)'/>"),
        ON_THING("<remove node='other'/><go map='a.tmx' if='n = 10'/>"),
        ON_THING("") "<on when='n = 10'>" GO "</on>",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        expect_touches("at='spot'", rules[i], 1);
}

DEFINE_TEST(whatever_would_send_the_hero_away_is_not)
{
    static const char *const rules[] = {
        ON_THING("<wait time='50ms'/>" GO),
        ON_THING("<do if='n > 0'>" GO "</do>"),
        ON_THING("<remove node='other'/>" GO),
        ON_THING("<do each='spot' if='is(other, spot)'>" GO "</do>"),
        ON_THING("<restart/>"),
        ON_THING("<place x='0'/>"),
        ON_THING("<set var='flag' value='1'/>") "<on when='flag'>" GO "</on>",
        ON_THING("") "<on touch='thing' with='hero'>" GO "</on>",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        expect_touches("at='spot'", rules[i], 0);
    expect_touches("at='thing'", ON_THING("<emit name='door'/>"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_coin_is_taken_however_the_place_is_named),
        GAME_TEST(whatever_does_not_send_the_hero_away_is_touched),
        GAME_TEST(whatever_would_send_the_hero_away_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
