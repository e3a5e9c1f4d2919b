#include "support/replayed.h"
#include "support/scripts.h"

/* A cliff that is too high to jump, with a coin on it. */
static void write_cliff(const char *help)
{
    write_text(
        "game.xml",
        "<scene version='1' width='192' height='192'><var name='coins' value='0'/>"
        "<rect tags='solid' y='176' width='192' height='16'/>"
        "<rect tags='solid' x='144' y='64' width='48' height='112'/>"
        "<rect tags='coin' x='176' y='52' width='8' height='8'/>"
        "<rect id='hero' y='164' width='10' height='12'>"
        "<platformer speed='90' jump-height='40'/><stay edges='left right'/></rect>"
        "<on touch='hero' with='coin'><remove node='other'/><add var='coins' value='1'/></on>"
        "%s</scene>",
        help);
}

static void assert_coin_is_won(void)
{
    assert_prints("diorama reach game.xml --routes routes 2>&1 && "
                  "diorama play game.xml --headless --events none --replay routes/game.xml.1.jsonl "
                  "--expect 'coins = 1' && echo won",
                  "*reached the pickup \"coin\" at 11,3*won*");
}

DEFINE_TEST(a_cliff_alone_has_no_route)
{
    write_cliff("");
    assert_prints("diorama reach game.xml 2>&1 || echo status $?", "*no route found*status 1*");
    assert_prints("diorama reach game.xml --states 100 2>&1 || true", "*gave up at the limit*");
}

DEFINE_TEST(it_rides_a_lift)
{
    write_cliff("<rect tags='solid' x='112' y='160' width='32' height='4'>"
                "<patrol path='0,-90' speed='30'/></rect>");
    assert_coin_is_won();
}

DEFINE_TEST(it_takes_a_spring)
{
    write_cliff("<rect x='120' y='170' width='16' height='6'>"
                "<on touch='hero'><set node='hero' vy='-700'/></on></rect>");
    assert_coin_is_won();
}

DEFINE_TEST(a_pickup_that_a_rule_refuses_is_not_reached)
{
    write_text("game.xml", "<scene version='1' width='64' height='16'><var name='rich' value='0'/>"
                           "<rect id='hero' width='8' height='8'><walk speed='60'/><stay/></rect>"
                           "<rect id='crown' x='48' width='8' height='8'>"
                           "<on touch='hero' if='rich'><remove/></on></rect></scene>");
    assert_prints("diorama reach game.xml 2>&1 || true", "*no route found*right up to it*");
}

DEFINE_TEST(it_fetches_the_key_and_opens_the_gate)
{
    write_text("game.xml",
               "<scene version='1' width='192' height='64'><var name='coins' value='0'/>"
               "<var name='has-key' value='false'/>"
               "<rect id='hero' x='96' width='8' height='8'><walk speed='60'/><stay/></rect>"
               "<rect tags='coin' x='176' y='52' width='8' height='8'>"
               "<on touch='hero'><remove/><add var='coins' value='1'/></on></rect>"
               "<rect y='52' width='8' height='8'>"
               "<on touch='hero'><remove/><set var='has-key' value='true'/></on></rect>"
               "<rect tags='solid' x='144' width='8' height='64'>"
               "<on touch='hero' if='has-key'><remove/></on></rect></scene>");
    assert_coin_is_won();
}

/* The limits keep these two short. Each route is found well within its limit. */
DEFINE_TEST(a_route_goes_on_through_a_door)
{
    assert_prints("diorama reach scenes/lantern.xml --goal Key --states 40000 --routes routes 2>&1 "
                  "&& diorama play scenes/lantern.xml --headless --events none --replay routes/* "
                  "--expect \"map() = 'lantern-house.tmx'\" && echo arrived",
                  "*1 of 1 goal reached*arrived*");
}

DEFINE_TEST(the_first_map_of_the_shipped_platformer_can_be_finished)
{
    assert_prints(
        "diorama reach scenes/summit.xml --goal summit-2 --states 60000 --routes routes "
        "2>&1 && diorama play scenes/summit.xml --headless --events none --replay routes/* "
        "--expect \"map() = 'summit-2.tmx'\" && echo arrived",
        "*1 of 1 goal reached*arrived*");
}

DEFINE_TEST(a_new_project_is_searched_as_its_game)
{
    assert_prints("diorama new fresh >/dev/null; diorama reach fresh 2>&1",
                  "*\n5 of 5 goals reached");
    assert_prints("diorama reach fresh --walk=top-down 2>&1",
                  "top-down walk: no doors or pickups*");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_cliff_alone_has_no_route),
        TEST(it_rides_a_lift),
        TEST(it_takes_a_spring),
        TEST(a_pickup_that_a_rule_refuses_is_not_reached),
        TEST(it_fetches_the_key_and_opens_the_gate),
        GAME_TEST(a_route_goes_on_through_a_door),
        GAME_TEST(the_first_map_of_the_shipped_platformer_can_be_finished),
        TEST(a_new_project_is_searched_as_its_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
