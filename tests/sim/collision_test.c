#include "support/game.h"

#include "sim/world.h"

static const char *const SHAPES[] = {"rect", "ellipse"};

static void assert_apart(const Node *a, const Node *b)
{
    Shape first = node_shape(a);
    Shape second = node_shape(b);
    Vec normal;
    assert_near(greater(shape_depth(&first, &second, &normal), 0), 0, 1e-4);
}

DEFINE_TEST(boxes_and_circles_stop_flush_with_each_other)
{
    /* Their centres are 6 apart in y. */
    const double stops[] = {90, 95 - sqrt(24), 95 - sqrt(24), 92};
    for (int i = 0; i < 4; i++) {
        play("<%s id='a' " TEN "><move vx='6000'/><block by='b'/></%s>"
             "<%s id='b' x='100' y='6' " TEN "/><on touch='a' with='b'>" COUNT "</on>",
             SHAPES[i % 2], SHAPES[i % 2], SHAPES[i / 2]);
        node("a")->now.vx = stops[i] * 60 - 0.01;
        ticks(1);
        assert_value("n", 0);
        node("a")->now.vx = 0.02;
        ticks(1);
        assert_value("n", 1);
        assert_apart(node("a"), node("b"));
    }
}

DEFINE_TEST(a_body_sets_the_part_that_collides)
{
    play("<rect id='a' scale='2' " TEN "><body x='2' y='2' width='4' height='4'/><move vx='600'/>"
         "<block/></rect><rect tags='solid' x='50' y='12' " TEN "/>"
         "<rect tags='solid' x='100' " TEN "/>");
    ticks(20);
    assert_at("a", 88, 0);
}

DEFINE_TEST(nothing_tunnels_through_a_thin_wall_at_any_speed)
{
    Random random = {1};
    for (int i = 0; i < 200; i++) {
        double speed = pow(10, between(&random, 2.5, 7));
        play("<group scale='%f'><%s id='a' x='%f' width='3' height='3'><move vx='%f' "
             "vy='%f'/>%s</%s>"
             "</group><rect id='b' x='100' y='-1e7' width='1' height='2e7'/>"
             "<on touch='a' with='b'>" COUNT "</on>",
             between(&random, 1, 2), SHAPES[i % 2], between(&random, 0, 40), speed,
             speed * between(&random, -0.5, 0.5),
             i % 4 < 2 ? "<block by='b'/>" : "<bounce off='b'/>", SHAPES[i % 2]);
        ticks(30);
        assert_true(node_scene_bounds(node("a")).right < 100 + 1e-5);
        assert_value("n", 1);
    }
}

DEFINE_TEST(two_fast_things_touch_only_if_they_are_there_at_the_same_time)
{
    Random random = {2};
    for (int i = 0; i < 200; i++) {
        double time = between(&random, 0.01, 0.05);
        double speed = between(&random, 1e3, 1e5);
        int misses = i % 3 == 0;
        play("<%s id='a' x='%f' " TEN "><move vx='%f'/></%s><%s id='b' y='%f' " TEN
             "><move vy='%f'/></%s><on touch='a' with='b'>" COUNT "</on>",
             SHAPES[i % 2], -speed * time, speed, SHAPES[i % 2], SHAPES[i / 2 % 2],
             -speed * time - 21 * misses, speed, SHAPES[i / 2 % 2]);
        ticks(10);
        assert_value("n", !misses);
    }
}

DEFINE_TEST(two_fast_balls_rebound_from_each_other)
{
    play("<template name='ball'><ellipse " TEN "><bounce off='ball'/></ellipse></template>"
         "<use template='ball' id='a'/><use template='ball' id='b' x='200'/>"
         "<on start='true'><set node='a' vx='100000'/><set node='b' vx='-100000'/></on>"
         "<on touch='ball' with='ball'>" COUNT "</on>");
    ticks(3);
    assert_value("a.vx", -100000);
    assert_value("b.vx", 100000);
    assert_value("n", 1);
}

DEFINE_TEST(sliding_along_tiles_catches_on_no_seam)
{
    write_wall_map("########## #........# #........# #........# #........# #________# ##########",
                   "");
    static const struct {
        Vec start, velocity, end;
    } runs[] = {
        {{16, 16}, {120, -90}, {56, 16}},  {{134, 16}, {-120, -90}, {94, 16}},
        {{16, 78}, {120, 120}, {56, 78}},  {{134, 78}, {-120, 120}, {94, 78}},
        {{16, 16}, {-120, 120}, {16, 56}}, {{134, 78}, {500, -120}, {134, 38}},
    };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(runs); i++) {
        play("<map src='map.tmx'/><%s id='a' x='%g' y='%g' " TEN "><block/>"
             "<on every='0'><set vx='%g' vy='%g'/></on><on touch='solid'>" COUNT "</on></%s>",
             SHAPES[i % 2], runs[i / 2].start.x, runs[i / 2].start.y, runs[i / 2].velocity.x,
             runs[i / 2].velocity.y, SHAPES[i % 2]);
        ticks(20);
        assert_at("a", runs[i / 2].end.x, runs[i / 2].end.y);
        assert_value("n", 1);
    }
}

DEFINE_TEST(a_gap_of_exactly_its_own_width_lets_it_through)
{
    write_wall_map("###### ...... ######", "");
    for (int i = 0; i < 2; i++) {
        play("<map src='map.tmx' x='0.1' y='0.3' scale='1.1'/><%s id='a' x='-20' y='17.9' "
             "width='17.6' height='17.6'><move vx='120'/><block/></%s>",
             SHAPES[i], SHAPES[i]);
        ticks(70);
        assert_at("a", 120, 17.9);
    }
}

DEFINE_TEST(a_ball_leaves_a_seam_or_a_corner_as_from_one_wall)
{
    write_wall_map("#### #..# #..# ####", "");
    play("<map src='map.tmx'/>"
         "<rect id='a' x='28' y='28' " TEN "><move vx='60' vy='60'/><bounce off='solid'/></rect>"
         "<rect id='b' x='18' y='34' " TEN "><move vx='60' vy='60'/><bounce off='solid'/></rect>"
         "<ellipse id='c' x='27' y='28' " TEN "><move vy='60'/><bounce off='solid'/></ellipse>");
    ticks(15);
    assert_at("a", 33, 33);
    assert_at("b", 33, 27);
    assert_at("c", 27, 33);
}

static void assert_clear_of_tiles(const char *rows, int width)
{
    Shape shape = node_shape(node("a"));
    for (int i = 0; rows[i]; i++) {
        int row = i / (width + 1);
        Vec corner = {i % (width + 1) * 16, row * 16};
        Shape tile = shape_of_box(
            (Box){corner.x, corner.y + 8 * (rows[i] == '_'), corner.x + 16, corner.y + 16}, false);
        Vec normal;
        assert_false(strchr("#_", rows[i]) && shape_depth(&shape, &tile, &normal) > 1e-5);
    }
    assert_near(shape.centre.x, 8 * width, 8 * width - 16);
    assert_near(shape.centre.y, 64, 48);
}

DEFINE_TEST(nothing_ends_inside_the_walls_of_a_random_maze)
{
    Random random = {3};
    for (int i = 0; i < 80; i++) {
        char rows[] = "######## #..????# #.?????# #??????# #??????# #??????# #??????# ########";
        for (char *at = rows; (at = strchr(at, '?'));)
            *at = "....#_"[below(&random, 6)];
        write_wall_map(rows, "");
        int side = 3 + below(&random, 14);
        play("<map src='map.tmx'/><%s id='a' x='16' y='16' width='%d' height='%d'>%s</%s>",
             SHAPES[i % 2], side, side, i % 4 < 2 ? "<block/>" : "<bounce off='solid'/>",
             SHAPES[i % 2]);
        for (int tick = 0; tick < 300; tick++) {
            double speed = pow(10, between(&random, 1, 5));
            node("a")->now.vx =
                speed * (i % 8 < 4 ? between(&random, -1, 1) : below(&random, 3) - 1);
            node("a")->now.vy =
                speed * (i % 8 < 4 ? between(&random, -1, 1) : below(&random, 3) - 1);
            point_at(0, 0); /* wakes the scene */
            ticks(1);
            assert_clear_of_tiles(rows, 8);
        }
    }
}

DEFINE_TEST(what_starts_inside_a_wall_leaves_by_the_open_side)
{
    write_wall_map("#... #... #... ####", "");
    play("<map src='map.tmx'/><rect id='a' x='31' y='44' " TEN "><block/></rect>"
         "<rect id='b' x='13' y='42' " TEN "><block/></rect>"
         "<ellipse id='c' x='28' y='46' " TEN "><block/></ellipse>"
         "<rect id='d' x='-50' y='300' " TEN "><stay/></rect>");
    ticks(3);
    assert_at("a", 31, 38);
    assert_at("b", 16, 38);
    assert_at("c", 28, 38);
    assert_at("d", 0, 230);
}

DEFINE_TEST(a_mover_shoves_a_node_but_never_through_a_wall)
{
    play("<rect id='ram' tags='solid' y='-50' width='40' height='100'><move vx='60'/></rect>"
         "<rect id='a' x='50' " TEN "><block/></rect>"
         "<rect id='wall' tags='solid' x='80' y='-50' width='1' height='100'/>");
    ticks(20);
    assert_at("a", 60, 0);
    for (int i = 0; i < 100; i++) {
        ticks(1);
        assert_apart(node("a"), node("wall"));
        assert_true(value("a.x") <= 70);
    }
}

DEFINE_TEST(a_thin_wall_pushes_a_node_ahead_of_it_at_any_speed)
{
    for (int i = 0; i < 10; i++) {
        play("<%s id='a' x='2' " TEN "><block/></%s><on touch='a' with='ram'>" COUNT "</on>"
             "<rect id='ram' tags='solid' y='-50' width='1' height='100'><move vx='%g'/></rect>",
             SHAPES[i % 2], SHAPES[i % 2], 20 * pow(3, i));
        ticks(20);
        assert_at("a", value("ram.x") + 1, 0);
        assert_value("n", 1);
    }
}

DEFINE_TEST(a_wall_does_not_push_what_moves_along_with_it)
{
    play("<group><move vx='6000'/><rect id='a' " TEN
         "><block/></rect><rect tags='solid' x='15' " TEN "/></group>");
    ticks(5);
    assert_at("a", 0, 0);
}

DEFINE_TEST(a_ball_that_keeps_all_its_speed_keeps_its_height)
{
    play("<ellipse id='a' y='100' " TEN "><move ay='900'/><bounce/></ellipse>");
    ticks(1200);
    double top = INFINITY;
    for (int i = 0; i < 120; i++) {
        ticks(1);
        top = lesser(top, value("a.y"));
    }
    assert_near(top, 100, 1);
}

DEFINE_TEST(a_ball_that_loses_speed_comes_to_rest)
{
    Random random = {4};
    for (int i = 0; i < 40; i++) {
        play("<ellipse id='a' y='%f' " TEN "><move ay='%f'/><bounce keep='%f'/></ellipse>",
             between(&random, 0, 230), between(&random, 200, 4000), between(&random, 0, 0.95));
        ticks(6000);
        assert_true(sim_is_still(game_sim()));
        assert_at("a", 0, 230);
    }
}

DEFINE_TEST(steering_into_a_springy_wall_does_not_shudder)
{
    play("<rect id='a' x='305' " TEN "><steer speed='120'/><bounce/></rect>");
    press("Right");
    ticks(5);
    assert_at("a", 310, 0);
    assert_true(sim_is_still(game_sim()));
}

DEFINE_TEST(a_crowd_never_overlaps)
{
    for (int shape = 0; shape < 2; shape++) {
        play("<template name='e'><%s " TEN "><chase target='goal' speed='90'/><block by='e'/></%s>"
             "</template><rect id='goal' x='150' y='150' " TEN "/>"
             "<use template='e' columns='6' rows='5' gap='7'/>",
             SHAPES[shape], SHAPES[shape]);
        for (int round = 0; round < 30; round++) {
            ticks(10);
            for (int i = 0; i < 30; i++)
                for (int j = 0; j < i; j++)
                    assert_apart(nth_node("e", i), nth_node("e", j));
        }
    }
}

DEFINE_TEST(the_broad_phase_agrees_with_brute_force)
{
    Random random = {5};
    play("<template name='e'><rect " TEN "/></template><use template='e' columns='300'/>"
         "<on touch='e' with='e'/>");
    Bodies *bodies = game_sim()->bodies;
    const Node *root = game_scene()->root;
    for (int round = 0; round < 2000; round++) {
        if (round % 100 == 0)
            bodies_begin_tick(bodies);
        Node *moved = node_child(root, (size_t)below(&random, 300));
        moved->now.x = between(&random, -300, 300);
        moved->now.y = between(&random, -300, 300);
        moved->now.width = pow(2, between(&random, 0, 8));
        bodies_follow(bodies, moved, round % 4 != 0);

        Vec at = {between(&random, -300, 300), between(&random, -300, 300)};
        Box box = {at.x, at.y, at.x + between(&random, 0, 90), at.y + between(&random, 0, 90)};
        const GPtrArray *found = bodies_near(bodies, box);
        guint count = 0;
        for (size_t i = 0; i < 300; i++) {
            const Body *body = bodies_of(bodies, node_child(root, i));
            Box both = box_intersect(body->swept, box);
            if (both.left > both.right || both.top > both.bottom)
                continue;
            assert_true(count < found->len);
            assert_ptr_equal(found->pdata[count++], body);
        }
        assert_int_equal(found->len, count);
    }
}

DEFINE_TEST(the_body_of_a_tile_object_is_the_box_round_its_shapes)
{
    write_wall_map(".", "<object id='1' type='step' gid='2' x='0' y='32' width='32' height='32'/>");
    play("<map src='map.tmx'/><template name='step'><object/></template><rect id='a' x='11' "
         "y='69' " TEN "/>"
         "<on start='true'><set var='n' value='step.top'/><set var='m' value='distance(a, "
         "step)'/></on>");
    assert_value("n", 16);
    assert_value("m", 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAY_TEST(boxes_and_circles_stop_flush_with_each_other),
        PLAY_TEST(a_body_sets_the_part_that_collides),
        PLAY_TEST(nothing_tunnels_through_a_thin_wall_at_any_speed),
        PLAY_TEST(two_fast_things_touch_only_if_they_are_there_at_the_same_time),
        PLAY_TEST(two_fast_balls_rebound_from_each_other),
        PLAY_TEST(sliding_along_tiles_catches_on_no_seam),
        PLAY_TEST(a_gap_of_exactly_its_own_width_lets_it_through),
        PLAY_TEST(a_ball_leaves_a_seam_or_a_corner_as_from_one_wall),
        PLAY_TEST(nothing_ends_inside_the_walls_of_a_random_maze),
        PLAY_TEST(what_starts_inside_a_wall_leaves_by_the_open_side),
        PLAY_TEST(a_mover_shoves_a_node_but_never_through_a_wall),
        PLAY_TEST(a_thin_wall_pushes_a_node_ahead_of_it_at_any_speed),
        PLAY_TEST(a_wall_does_not_push_what_moves_along_with_it),
        PLAY_TEST(a_ball_that_keeps_all_its_speed_keeps_its_height),
        PLAY_TEST(a_ball_that_loses_speed_comes_to_rest),
        PLAY_TEST(steering_into_a_springy_wall_does_not_shudder),
        PLAY_TEST(a_crowd_never_overlaps),
        PLAY_TEST(the_broad_phase_agrees_with_brute_force),
        PLAY_TEST(the_body_of_a_tile_object_is_the_box_round_its_shapes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
