#include "support/game.h"

/* A ladder runs up a shaft that is one tile wide, from y = 64 to its top at y = 16. */
static void play_climber(double x)
{
    write_wall_map("... #^# .^. .^. ###", "");
    play("<map src='map.tmx'/><rect id='a' x='%g' y='52' width='12' height='12'>"
         "<platformer speed='70' jump='Z' ladders='spikes'/>"
         "<on while='self.vy > 0 and not (self.grounded or self.climbing)'>" COUNT "</on></rect>",
         x);
}

DEFINE_TEST(a_climber_steps_off_the_top_without_falling)
{
    play_climber(18);
    press("Up");
    ticks(90);
    assert_at("a", 18, 4);
    assert_value("n", 0);
}

DEFINE_TEST(a_climber_is_eased_round_the_lip_of_a_shaft_only_when_caught)
{
    play_climber(22);
    press("Up");
    ticks(20);
    assert_value("a.x", 22);
    ticks(70);
    assert_value("a.y", 4);
    assert_near(value("a.x"), 19.5, 0.5);
}

DEFINE_TEST(a_climber_on_the_floor_is_not_moved)
{
    play_climber(22);
    press("Down");
    ticks(20);
    assert_at("a", 22, 52);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAY_TEST(a_climber_steps_off_the_top_without_falling),
        PLAY_TEST(a_climber_is_eased_round_the_lip_of_a_shaft_only_when_caught),
        PLAY_TEST(a_climber_on_the_floor_is_not_moved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
