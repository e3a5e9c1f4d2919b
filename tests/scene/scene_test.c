#include "support/test.h"

#include <math.h>

#include "scene/layout.h"

static void assert_box(Box found, Box wanted)
{
    assert_near(found.left, wanted.left, 1e-9);
    assert_near(found.top, wanted.top, 1e-9);
    assert_near(found.right, wanted.right, 1e-9);
    assert_near(found.bottom, wanted.bottom, 1e-9);
}

DEFINE_TEST(a_frame_gives_way_at_exactly_its_time_and_says_when)
{
    Animation *animation = animation_create();
    animation_add(animation, (Art){0}, 100);
    animation_add(animation, (Art){0}, 50);
    animation_add(animation, (Art){0}, 110);
    /* Age, frame, next change. A lap is 260 ms, or 15.6 ticks, so five laps are 78. */
    const Tick cases[][3] = {{0, 0, 6},
                             {5, 0, 6},
                             {6, 1, 9},
                             {8, 1, 9},
                             {9, 2, 16},
                             {16, 0, 22},
                             {77, 2, 78},
                             {78, 0, 84},
                             {78000005, 0, 78000006},
                             {78000006, 1, 78000009}};
    Tick next = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_int_equal(animation_index_at(animation, cases[i][0], &next), cases[i][1]);
        assert_int_equal(next, cases[i][2]);
    }
    animation->loops = false;
    assert_int_equal(animation_index_at(animation, 78, &next), 2);
    assert_int_equal(next, TICK_NEVER);
    animation_free(animation);
}

DEFINE_TEST(an_animation_of_one_frame_never_wakes_anyone)
{
    Animation *animation = animation_create();
    animation_add(animation, (Art){0}, 100);
    Tick next = 0;
    assert_int_equal(animation_index_at(animation, 7, &next), 0);
    assert_int_equal(next, TICK_NEVER);
    animation_free(animation);
}

DEFINE_TEST(a_row_of_cells_may_cross_chunks_on_either_side_of_zero)
{
    TileGrid *grid = tile_grid_create();
    uint64_t serial = tile_grid_serial(grid);
    Cell cells[100] = {0};
    for (Cell i = 2; i < 99; i++)
        cells[i] = i;
    tile_grid_set_row(grid, -50, -33, cells, 100);
    for (int x = -60; x < 60; x++) {
        assert_int_equal(tile_grid_get(grid, x, -33), x >= -48 && x < 49 ? x + 50 : 0);
        assert_int_equal(tile_grid_get(grid, x, -1), 0);
    }
    Rect extent = tile_grid_extent(grid);
    assert_memory_equal(&extent, (&(Rect){-48, -33, 97, 1}), sizeof extent);
    assert_int_equal(tile_grid_chunk_row(grid, -1, -33)[CHUNK_SIDE - 1], 49);
    assert_int_not_equal(tile_grid_serial(grid), serial);

    tile_grid_set_row(grid, 0, 500, cells, 2);
    assert_null(tile_grid_chunk_row(grid, 0, 500));
    tile_grid_free(grid);
}

DEFINE_TEST(a_sheets_margin_counts_once)
{
    g_autoptr(Image) sheet = image_create((Size){2 + 8 + 1 + 8 + 1 + 8, 2 + 4 + 1 + 4 + 4});
    Tileset *tileset = tileset_create();
    tileset->sheet = sheet;
    tileset->tile_size = (Size){8, 4};
    tileset->margin = 2;
    tileset->spacing = 1;
    assert_int_equal(tileset_sheet_count(tileset), 6);
    assert_box(box_of_rect(tileset_find(tileset, 5)->art.region), (Box){20, 7, 28, 11});
    assert_null(tileset_find(tileset, 6));
    tileset_unref(tileset);
}

DEFINE_TEST(a_tile_is_placed_by_its_flips_offset_and_aspect)
{
    Tileset *tileset = tileset_create();
    Transform turned =
        tileset_place(tileset, (Size){8, 24}, (Box){0, 0, 8, 24}, CELL_FLIP_DIAGONAL);
    assert_box(transform_unit_bounds(&turned), (Box){0, 16, 24, 24});
    tileset->offset = (Vec){1, -2};
    Transform doubled = tileset_place(tileset, (Size){8, 8}, (Box){0, 0, 16, 16}, CELL_FLIP_X);
    assert_box(transform_unit_bounds(&doubled), (Box){2, -4, 18, 12});
    assert_near(doubled.origin.x, 18, 0);
    tileset->offset = (Vec){0, 0};
    tileset->keeps_aspect = true;
    Transform fitted = tileset_place(tileset, (Size){8, 4}, (Box){0, 0, 16, 16}, 0);
    assert_box(transform_unit_bounds(&fitted), (Box){0, 4, 16, 12});
    tileset_unref(tileset);
}

static Node *add_node(Node *parent, NodeKind kind, Box box)
{
    Node *node = node_create(kind, (Place){0});
    node->now.x = box.left;
    node->now.y = box.top;
    node->now.width = box.right - box.left;
    node->now.height = box.bottom - box.top;
    node_add_child(parent, node);
    return node;
}

DEFINE_TEST(a_node_scales_from_its_corner_turns_about_its_pivot_and_flips_in_place)
{
    Node *root = node_create(NODE_GROUP, (Place){0});
    Node *rect = add_node(root, NODE_RECT, (Box){10, 20, 18, 24});
    rect->now.scale_x = 2;
    rect->now.flip_x = true;
    assert_box(node_scene_bounds(rect), (Box){10, 20, 26, 24});
    assert_near(node_transform(rect).origin.x, 26, 0);
    rect->now.rotation = 90;
    assert_box(node_scene_bounds(rect), (Box){16, 14, 20, 30});
    rect->now.pivot_x = rect->now.pivot_y = 0;
    assert_box(node_scene_bounds(rect), (Box){6, 20, 10, 36});
    node_free(root);
}

DEFINE_TEST(a_group_passes_its_transform_and_visibility_down)
{
    Node *root = node_create(NODE_GROUP, (Place){0});
    Node *group = add_node(root, NODE_GROUP, (Box){100, 50, 100, 50});
    Node *first = add_node(group, NODE_RECT, (Box){1, 2, 4, 3});
    add_node(group, NODE_RECT, (Box){5, 5, 6, 7});
    group->now.scale_x = group->now.scale_y = 2;
    group->now.rotation = 90;
    assert_box(node_scene_bounds(first), (Box){94, 52, 96, 58});
    assert_box(node_own_bounds(group), (Box){1, 2, 6, 7});
    assert_true(node_is_shown(first));
    group->now.visible = false;
    assert_false(node_is_shown(first));
    node_free(root);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_frame_gives_way_at_exactly_its_time_and_says_when),
        TEST(an_animation_of_one_frame_never_wakes_anyone),
        TEST(a_row_of_cells_may_cross_chunks_on_either_side_of_zero),
        TEST(a_sheets_margin_counts_once),
        TEST(a_tile_is_placed_by_its_flips_offset_and_aspect),
        TEST(a_node_scales_from_its_corner_turns_about_its_pivot_and_flips_in_place),
        TEST(a_group_passes_its_transform_and_visibility_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
