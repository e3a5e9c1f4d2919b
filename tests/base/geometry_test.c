#include "support/test.h"

#include <math.h>

#include "base/box_tree.h"

static void assert_rect(Rect found, Rect wanted)
{
    assert_memory_equal(&found, &wanted, sizeof found);
}

DEFINE_TEST(rounding_goes_down_and_is_defined_for_every_double)
{
    assert_int_equal(floor_to_int(-0.5), -1);
    assert_int_equal(ceil_to_int(0.1), 1);
    assert_int_equal(floor_to_int(INFINITY), 1000000000);
    assert_int_equal(floor_to_int(-1e300), -1000000000);
    assert_int_equal(abs(floor_to_int(NAN)), 1000000000);
    assert_int_equal(floor_divide(-1, 32), -1);
    assert_int_equal(floor_divide(-32, 32), -1);
    assert_int_equal(floor_divide(-33, 32), -2);
    assert_int_equal(floor_divide(31, 32), 0);
}

DEFINE_TEST(two_ways_to_half_a_pixel_snap_to_one_edge)
{
    assert_near(snap(2.5 - 1e-12), 3, 0);
    assert_near(snap(2.5 + 1e-12), 3, 0);
    assert_near(snap(2.499), 2, 0);
    assert_near(snap(-2.5), -2, 0);
}

DEFINE_TEST(rects_leave_out_their_right_and_bottom_edges)
{
    Rect ten = {0, 0, 10, 10};
    assert_rect(rect_intersect(ten, (Rect){-2, 7, 5, 9}), (Rect){0, 7, 3, 3});
    assert_true(rect_is_empty(rect_intersect(ten, (Rect){10, 0, 5, 5})));
    assert_true(rect_contains(ten, ten));
    assert_false(rect_contains(ten, (Rect){1, 0, 10, 10}));
    assert_rect(rect_union(ten, (Rect){-3, 20, 1, 1}), (Rect){-3, 0, 13, 21});
    assert_rect(rect_union((Rect){50, 50, 0, 4}, ten), ten);
    assert_rect(rect_around((Box){-0.5, 1, 2.1, 3}), (Rect){-1, 1, 4, 2});
}

DEFINE_TEST(quarter_turns_are_clockwise_and_exact)
{
    const double turns[][3] = {{90, 0, 1}, {180, -1, 0}, {-90, 0, -1}, {36090, 0, 1}, {720, 1, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(turns); i++) {
        Transform turn = transform_rotation(turns[i][0]);
        assert_near(turn.x_axis.x, turns[i][1], 0);
        assert_near(turn.x_axis.y, turns[i][2], 0);
        assert_true(transform_is_upright(&turn));
    }
    Transform slant = transform_rotation(30);
    assert_near(slant.y_axis.x, -0.5, 1e-15);
    assert_false(transform_is_upright(&slant));
}

DEFINE_TEST(composing_applies_the_inner_first_and_inverting_undoes_it)
{
    Transform inner = transform_onto(10, 20, 2, 3);
    Transform outer = transform_rotation(90);
    Transform both = transform_compose(&outer, &inner);
    Vec there = transform_point(&both, (Vec){1, 1});
    assert_near(there.x, -23, 0);
    assert_near(there.y, 12, 0);
    assert_rect(rect_around(transform_box(&both, (Box){0, 0, 1, 2})), (Rect){-26, 10, 6, 2});

    Transform inverse = {0};
    assert_true(transform_invert(&both, &inverse));
    assert_near(transform_point(&inverse, there).x, 1, 1e-12);
    assert_near(transform_point(&inverse, there).y, 1, 1e-12);
    assert_false(transform_invert(&(Transform){{1, 2}, {2, 4}, {0, 0}}, &inverse));
}

DEFINE_TEST(a_tree_of_boxes_finds_those_that_meet_a_box)
{
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(Box));
    for (int y = 0; y < 30; y++)
        for (int x = 0; x < 30; x++)
            g_array_append_vals(boxes, &(Box){x, y, x + 1, y + 1}, 1);
    g_autoptr(BoxTree) tree = box_tree_create(boxes);
    for (guint i = 0; i < boxes->len; i++) {
        Vec centre = box_centre(g_array_index(boxes, Box, i));
        g_autoptr(GArray) found =
            box_tree_find(tree, (Box){centre.x, centre.y, centre.x, centre.y});
        assert_int_equal(found->len, 1);
        assert_int_equal(g_array_index(found, guint, 0), i);
    }
    g_autoptr(GArray) touching = box_tree_find(tree, (Box){5, 5, 6, 6});
    assert_int_equal(touching->len, 9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(rounding_goes_down_and_is_defined_for_every_double),
        TEST(two_ways_to_half_a_pixel_snap_to_one_edge),
        TEST(rects_leave_out_their_right_and_bottom_edges),
        TEST(quarter_turns_are_clockwise_and_exact),
        TEST(composing_applies_the_inner_first_and_inverting_undoes_it),
        TEST(a_tree_of_boxes_finds_those_that_meet_a_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
