/* Two games that no word was made for, to show that the vocabulary is general. */
#include "support/replayed.h"

#define BRICKS "fixtures/bricks.xml"
#define BOXES "fixtures/boxes.xml"

#define SOLUTION "urddurrlu"

DEFINE_TEST(the_ball_rides_the_paddle_until_space)
{
    hold("Right", 0, 10);
    log_tap("Space", 20);
    replay(BRICKS, 10);
    assert_place("ball", 195 + 60, 285);
    replay(BRICKS, 30);
    assert_true(state_number("nodes/ball/y") < 260);
}

DEFINE_TEST(breaking_every_brick_wins)
{
    use_log("fixtures/bricks-won.jsonl");
    replay(BRICKS, 20000);
    assert_int_equal(count_copies("brick"), 0);
    assert_state("vars/score", 400);
    assert_state("nodes/won/visible", true);
    assert_state("nodes/lost/visible", false);
    assert_string_equal(state_hash(),
                        "f3f8863a36ade680eafcfd1e4cfb082e88a53afff83fd8a7ec17e9943bbcca72");
}

DEFINE_TEST(a_second_pill_keeps_the_paddle_wide_for_longer)
{
    const char *scene = edited_scene(
        BRICKS, "<on key=\"R\">",
        "<on key='P'><spawn template='pill' at='paddle' y='-12' angle='90' speed='90'/>"
        "</on><on key='R'>");
    log_tap("P", 0);
    log_tap("P", 200);
    replay(scene, 500);
    assert_state("nodes/paddle/width", 100);
    assert_place("paddle", 150, 296);
    replay(scene, 570);
    assert_state("nodes/paddle/width", 60);
    assert_place("paddle", 170, 296);
}

DEFINE_TEST(three_lost_balls_lose_and_r_tries_again)
{
    log_press("Left", 0);
    for (Tick tick = 60; tick < 3000; tick += 60)
        log_tap("Space", tick);
    log_tap("R", 3000);
    replay(BRICKS, 3000);
    assert_state("vars/lives", 0);
    assert_state("nodes/lost/visible", true);
    assert_state("nodes/won/visible", false);
    replay(BRICKS, 3001);
    assert_state("vars/lives", 3);
    assert_int_equal(count_copies("brick"), 32);
}

/* The letters are directions, and ! is the key that starts again. */
static void walk(const char *route)
{
    static const char letters[] = "lrud!";
    static const char *const keys[] = {"Left", "Right", "Up", "Down", "R"};
    forget_input();
    Tick tick = 0;
    for (; route[tick]; tick++)
        log_tap(keys[strchr(letters, route[tick]) - letters], tick);
    replay(BOXES, tick + 2);
}

DEFINE_TEST(a_box_on_every_goal_wins_and_ends_the_counting)
{
    walk(SOLUTION "ll");
    assert_state("nodes/won/visible", true);
    assert_state("vars/moves", 9);
    assert_state("vars/pushes", 5);
    assert_string_equal(state_hash(),
                        "b2b13954deb152c7e2871185208f4f80c97cebb6c35c4ae6df93019ca24fc544");
}

DEFINE_TEST(neither_walls_nor_two_boxes_give_way)
{
    walk("rrlll");
    assert_place("player", 40, 160);
    assert_state("vars/moves", 1);
    assert_state("vars/pushes", 0);
}

DEFINE_TEST(a_box_is_green_only_while_it_is_on_a_goal)
{
    walk("urdd");
    assert_string_equal(state_text("nodes/box#2/fill"), "#55cc66ff");
    walk("urddldr");
    assert_string_equal(state_text("nodes/box#2/fill"), "#cc8833ff");
}

DEFINE_TEST(a_box_in_a_corner_is_lost_until_r)
{
    walk("urddrdlll");
    assert_place("box#2", 40, 240);
    assert_state("nodes/won/visible", false);
    walk("urddrdlll!" SOLUTION);
    assert_state("nodes/won/visible", true);
    assert_state("vars/moves", 9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_ball_rides_the_paddle_until_space),
        GAME_TEST(breaking_every_brick_wins),
        GAME_TEST(a_second_pill_keeps_the_paddle_wide_for_longer),
        GAME_TEST(three_lost_balls_lose_and_r_tries_again),
        GAME_TEST(a_box_on_every_goal_wins_and_ends_the_counting),
        GAME_TEST(neither_walls_nor_two_boxes_give_way),
        GAME_TEST(a_box_is_green_only_while_it_is_on_a_goal),
        GAME_TEST(a_box_in_a_corner_is_lost_until_r),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
