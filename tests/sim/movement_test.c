/* The movement step by itself, with walls that no scene holds. */
#include "support/game.h"

#include "sim/movement.h"

static const Box BOXES[] = {
    {0, 200, 320, 240}, {0, 0, 10, 200}, {310, 0, 320, 200}, {120, 180, 160, 200}};

static const GArray *find_boxes(const void *boxes, WallKind kind, G_GNUC_UNUSED Vicinity near)
{
    static const GArray none;
    return kind == WALLS_LADDERS ? &none : boxes;
}

static GArray *make_boxes(void)
{
    GArray *boxes = g_array_new(FALSE, FALSE, sizeof(Obstacle));
    for (size_t i = 0; i < G_N_ELEMENTS(BOXES); i++)
        g_array_append_vals(boxes, &(Obstacle){shape_of_box(BOXES[i], false)}, 1);
    return boxes;
}

static MovementParameters parameters_for(GaitKind kind)
{
    return (MovementParameters){{kind, 150, 900, 1200, 50},
                                {{0, 0, 10, 10}, false, TRANSFORM_IDENTITY, TRANSFORM_IDENTITY},
                                .has_feet = kind == GAIT_PLATFORMER};
}

DEFINE_TEST(a_held_jump_rises_by_its_height_and_lands)
{
    g_autoptr(GArray) boxes = make_boxes();
    MovementParameters parameters = parameters_for(GAIT_PLATFORMER);
    MovementState body = {{50, 190}, .is_grounded = true};
    double top = body.position.y;
    for (int tick = 0; tick < 60; tick++) {
        MovementReport report;
        body =
            movement_step(&(Walls){boxes, find_boxes}, &parameters, body,
                          (MovementInput){.holds_jump = true, .pressed_jump = tick == 0}, &report);
        top = lesser(top, body.position.y);
    }
    assert_near(top, 140, 0.1);
    assert_near(body.position.y, 190, 0);
    assert_true(body.is_grounded);
}

static void play_among_boxes(const char *behaviour)
{
    g_autoptr(GString) walls = g_string_new(NULL);
    for (const Box *box = BOXES; box < BOXES + G_N_ELEMENTS(BOXES); box++)
        g_string_append_printf(walls, "<rect tags='solid' x='%g' y='%g' width='%g' height='%g'/>",
                               box->left, box->top, box->right - box->left, box->bottom - box->top);
    play("%s<rect id='a' x='50' y='100' " TEN ">%s<block by='solid'/></rect>", walls->str,
         behaviour);
}

/* So that a route which a search has found can be played. */
static void assert_same_as_in_play(GaitKind kind)
{
    static const char *const keys[] = {
        [LEFT] = "Left", [RIGHT] = "Right", [UP] = "Up", [DOWN] = "Down", "Space"};
    g_autoptr(GArray) boxes = make_boxes();
    MovementParameters parameters = parameters_for(kind);
    MovementState state = {{50, 100}};
    MovementInput input = {0};
    Random random = {kind};
    int hits = 0;
    for (int tick = 0; tick < 3000; tick++) {
        int key = below(&random, 60);
        bool *held = key < DIRECTION_COUNT    ? &input.held[key]
                     : key == DIRECTION_COUNT ? &input.holds_jump
                                              : NULL;
        if (held && key != UP)
            ((*held = !*held) ? press : release)(keys[key]);
        input.pressed_jump = held == &input.holds_jump && *held;
        MovementReport report;
        state = movement_step(&(Walls){boxes, find_boxes}, &parameters, state, input, &report);
        hits += report.hit_count;
        ticks(1);
        assert_near(value("a.x"), state.position.x, 0);
        assert_near(value("a.y"), state.position.y, 0);
    }
    assert_true(hits > 100);
}

DEFINE_TEST(it_gives_to_the_bit_what_a_walk_and_a_platformer_do)
{
    play_among_boxes("<walk speed='150' acceleration='900'/>");
    assert_same_as_in_play(GAIT_WALK);
    play_among_boxes(
        "<platformer speed='150' acceleration='900' gravity='1200' jump-height='50'/>");
    assert_same_as_in_play(GAIT_PLATFORMER);
}

DEFINE_TEST(a_tween_of_the_velocity_overrules_the_keys)
{
    play_among_boxes("<platformer speed='150'/><tween field='vx' from='60' to='60' time='9s'/>");
    ticks(30);
    assert_value("a.x", 80);
    assert_true(value("a.y") > 150);
}

/* Or else logs that were recorded with such a formula would replay differently. */
DEFINE_TEST(a_random_jump_height_is_drawn_only_at_take_off)
{
    play_among_boxes("<platformer speed='1' jump-height='random(20, 90)'/>");
    uint64_t before = game_scene()->play.random.state;
    tap("Space");
    ticks(120);
    assert_true(game_scene()->play.random.state == before);
    tap("Space");
    ticks(1);
    assert_true(game_scene()->play.random.state != before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAY_TEST(a_held_jump_rises_by_its_height_and_lands),
        PLAY_TEST(it_gives_to_the_bit_what_a_walk_and_a_platformer_do),
        PLAY_TEST(a_tween_of_the_velocity_overrules_the_keys),
        PLAY_TEST(a_random_jump_height_is_drawn_only_at_take_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
