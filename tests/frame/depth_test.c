#include "support/game.h"

#include "scene/depth.h"
#include "scene/draw_order.h"
#include "support/program.h"

#define HERO(more)                                                                                 \
    "<template name='hero'><rect width='16' height='32' fill='#283ce6'><body y='8' "               \
    "height='8'/>" more "</rect></template>"
#define OBJECTS                                                                                    \
    "<object id='1' name='tree' gid='1' x='0' y='24'/><object id='2' type='hero' x='8' "           \
    "y='16'><point/></object>"

static bool is_over(const char *first, const char *second)
{
    g_autoptr(DrawOrder) order = draw_order_create(game_scene(), NULL);
    return node_is_drawn_over(order, node(first), node(second));
}

DEFINE_TEST(depth_follows_the_feet_until_a_rule_sets_it)
{
    write_wall_map(".", OBJECTS);
    play("<map src='map.tmx'/>" HERO("<move vy='60'/><on key='A'><set z='5'/></on>"));
    assert_value("hero.z", 16);
    assert_true(is_over("tree", "hero"));
    ticks(9);
    assert_true(is_over("hero", "tree"));
    tap("A");
    ticks(2);
    reload("<map src='map.tmx'/>" HERO("<move vy='60'/>"));
    ticks(2);
    assert_value("hero.z", 5);
}

/* The ground is a red tile over a blue one, and the layer of things has a green tile over the
 * first. */
static void assert_sorted(const char *sort, int y, const char *rows)
{
    write_wall_map("#. ^.", "<object id='1' gid='2' x='8' y='16' width='8' height='16'/>");
    write_text("s.xml",
               "<scene width='16' height='32'><map src='map.tmx'/><rect id='hero' y='%d' "
               "width='16' height='16' fill='#f0c814'/>%s</scene>",
               y, sort);
    assert_plays("s.xml", 0, 8, rows);
}

DEFINE_TEST(a_sort_draws_nodes_among_the_objects_and_tiles_of_layers)
{
    assert_sorted("", 8, "rg yy yy bb");
    assert_sorted("<sort nodes='ground things hero'/>", 8, "rg yy bb bb");
    assert_sorted("<sort nodes='things hero'/>", -8, "yg rg bb bb");
    assert_sorted("<sort nodes='things hero'/>", 8, "rg yy yy bb");
    assert_sorted("<sort nodes='hero' under='things'/>", 8, "rg yg yy bb");
}

DEFINE_TEST(a_click_goes_to_what_the_sort_draws_on_top)
{
    play("<rect id='near' tags='t' y='2' " TEN "/><group><rect id='far' tags='t' " TEN
         "/></group><sort nodes='t'/><on click='t'><remove/></on>");
    click(5, 5);
    ticks(1);
    assert_int_equal(count_of("far") * 2 + count_of("near"), 2);
}

DEFINE_TEST(keys_are_sorted_by_depth_and_equals_keep_their_order)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t count = 0; count < 300; count += 1 + count / 4) {
        DepthKey keys[300];
        size_t sum = 0;
        double unit = count % 2 ? 0.5 : 0.1; /* tenths differ in every byte */
        for (size_t i = 0; i < count; sum += i++) {
            double depth = g_rand_int_range(random, -9, 9) * (i % 2 ? unit : -unit); /* -0 too */
            keys[i] = (DepthKey){i % 50 == 7 ? -INFINITY : depth, i};
        }
        depth_sort(keys, count);
        for (size_t i = 0; i < count; sum -= keys[i++].index)
            assert_true(i == 0 || keys[i - 1].depth < keys[i].depth ||
                        (keys[i - 1].depth == keys[i].depth && keys[i - 1].index < keys[i].index));
        assert_int_equal(sum, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(keys_are_sorted_by_depth_and_equals_keep_their_order),
        PLAY_TEST(depth_follows_the_feet_until_a_rule_sets_it),
        PLAY_TEST(a_sort_draws_nodes_among_the_objects_and_tiles_of_layers),
        PLAY_TEST(a_click_goes_to_what_the_sort_draws_on_top),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
