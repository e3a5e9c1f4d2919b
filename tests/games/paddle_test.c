#include "support/replayed.h"

#define PADDLE "scenes/paddle.xml"

DEFINE_TEST(the_ball_starts_in_the_middle_and_moves_three_pixels_a_tick)
{
    replay(PADDLE, 10);
    assert_place("ball", 232 + 30, 172 + 30);
    assert_place("paddle", 200, 330);
}

DEFINE_TEST(a_hit_scores_once_and_the_ball_rebounds_from_three_edges)
{
    hold("Right", 0, 24);
    replay(PADDLE, 60);
    assert_place("paddle", 200 + 24 * 6, 330);
    assert_state("vars/score", 1);
    assert_state("nodes/ball/vy", -180);
    replay(PADDLE, 90);
    assert_state("nodes/ball/vx", -180);
    replay(PADDLE, 160);
    assert_state("nodes/ball/vy", 180);
    replay(PADDLE, 240);
    assert_state("nodes/ball/vx", 180);
    assert_state("vars/score", 1);
    assert_state("vars/over", 0);
}

DEFINE_TEST(a_ball_past_the_bottom_ends_the_game)
{
    replay(PADDLE, 62);
    assert_state("vars/over", 0);
    replay(PADDLE, 63);
    assert_state("vars/over", 1);
    assert_state("vars/score", 0);
    assert_state("nodes/again/visible", true);
}

DEFINE_TEST(space_starts_again)
{
    hold("Right", 0, 24);
    replay(PADDLE, 300);
    assert_state("vars/over", 1);
    log_tap("Space", 300);
    replay(PADDLE, 311);
    assert_state("vars/over", 0);
    assert_state("vars/score", 0);
    assert_place("ball", 232 + 30, 172 + 30);
    assert_place("paddle", 200, 330);
}

DEFINE_TEST(the_paddle_stays_in_view_and_on_its_line)
{
    log_press("Up", 0);
    hold("Left", 0, 100);
    log_press("Right", 100);
    replay(PADDLE, 100);
    assert_place("paddle", 0, 330);
    replay(PADDLE, 200);
    assert_place("paddle", 400, 330);
}

DEFINE_TEST(a_rally_ends_in_the_pinned_state)
{
    hold("Right", 0, 24);
    hold("Left", 100, 150);
    replay(PADDLE, 400);
    assert_state("vars/score", 2);
    assert_string_equal(state_hash(),
                        "7c659bed7afdd421d73075d020be2c2424ce721d86c67428d2ef5af6d7a91eec");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_ball_starts_in_the_middle_and_moves_three_pixels_a_tick),
        GAME_TEST(a_hit_scores_once_and_the_ball_rebounds_from_three_edges),
        GAME_TEST(a_ball_past_the_bottom_ends_the_game),
        GAME_TEST(space_starts_again),
        GAME_TEST(the_paddle_stays_in_view_and_on_its_line),
        GAME_TEST(a_rally_ends_in_the_pinned_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
