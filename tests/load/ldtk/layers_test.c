#include "support/ldtk_project.h"
#include "support/nodes.h"

#define INT_GRID(more) LAYER(more "'__type':'IntGrid','__cWid':3,'__cHei':1,'intGridCsv':[1,0,5],")

DEFINE_TEST(tiles_flip_either_way)
{
    write_level("", 8, 2,
                TILES("", TILE(0, 0, 6, ""), TILE(2, 0, 6, "'f':1,"), TILE(4, 0, 6, "'f':2,"),
                      TILE(6, 0, 6, "'f':3,")));
    assert_shows("One", 1, "rggrbyyb byybrggr");
}

DEFINE_TEST(the_first_layer_is_on_top_and_a_hidden_one_is_left_out)
{
    write_level("", 4, 2,
                LIST(TILES("'visible':false,", TILE(0, 0, 4, "")), TILES("", TILE(0, 0, 0, "")),
                     TILES("", TILE(0, 0, 2, ""), TILE(2, 0, 2, ""))));
    assert_shows("One", 2, "rg");
}

DEFINE_TEST(stacked_tiles_are_drawn_in_the_order_of_their_list)
{
    write_level("", 4, 2,
                TILES("", TILE(0, 0, 0, ""), TILE(0, 0, 2, ""), TILE(0, 0, 8, ""),
                      TILE(2, 0, 8, ""), TILE(2, 0, 4, "")));
    assert_shows("One", 1, "ggbb gwbb");
}

DEFINE_TEST(tiles_off_the_grid_keep_their_order)
{
    write_level(
        "", 6, 2,
        TILES("", TILE(2, 0, 0, ""), TILE(1, 0, 2, ""), TILE(0, 0, 4, ""), TILE(3, 1, 2, "")));
    assert_shows("One", 1, "bbgr.. bbggg.");
}

/* Whatever grids the tiles are sorted into, the picture is that of drawing them one by one. */
DEFINE_TEST(any_list_of_tiles_draws_as_if_one_by_one)
{
    enum { SIDE = 11 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(Image) sheet = image_of_letters("rrggbbrg.. rrggbbby.w", 1);
    g_autoptr(Image) wanted = image_create((Size){SIDE, SIDE});
    g_autoptr(GString) layer = g_string_new("{'layerDefUid':1,'__type':'AutoLayer','__gridSize':2,"
                                            "'__tilesetDefUid':1,'autoLayerTiles':[");
    for (int i = 0; i < 150; i++) {
        int left = g_rand_int_range(random, -2, SIDE + 1);
        int top = g_rand_int_range(random, -2, SIDE + 1);
        int source = 2 * g_rand_int_range(random, 0, 5);
        int flips = g_rand_int_range(random, 0, 4);
        g_string_append_printf(layer, "%s{'px':[%d,%d],'src':[%d,0],'f':%d}", i ? "," : "", left,
                               top, source, flips);
        for (int corner = 0; corner < 4; corner++) {
            Pixel pixel = pixel_at(sheet, source + (corner ^ flips) % 2, (corner ^ flips) / 2);
            Rect at = {left + corner % 2, top + corner / 2, 1, 1};
            if (pixel && rect_contains(image_rect(wanted), at))
                canvas_fill(canvas_part(wanted->canvas, at), pixel);
        }
    }
    write_level("", SIDE, SIDE, g_string_append(layer, "]}")->str);
    g_autofree char *rows = letters_of_image(wanted, 1);
    assert_shows("One", 1, rows);
}

DEFINE_TEST(a_row_of_overlapping_tiles_takes_one_grid)
{
    write_level(
        "", 8, 2,
        TILES("", TILE(1, 0, 0, ""), TILE(2, 0, 2, ""), TILE(5, 0, 4, ""), TILE(6, 0, 0, "")));
    g_autoptr(Load) load = load_cleanly("One");
    assert_int_equal(node_child_count(scene_find(load->scene, "Ground")), 1);
    assert_shows("One", 1, ".rgg.brr .rgg.brr");
}

DEFINE_TEST(the_opacities_of_layer_and_tile_multiply)
{
    write_level("", 4, 2, TILES("'__opacity':0.5,", TILE(0, 0, 0, ""), TILE(2, 0, 0, "'a':0.5,")));
    g_autoptr(Image) image = picture_of("One");
    assert_true(pixels_are_near(pixel_at(image, 0, 0), 0x806e0f0f, 1));
    assert_true(pixels_are_near(pixel_at(image, 2, 0), 0x40370808, 1));
}

DEFINE_TEST(a_layer_is_offset_and_cut_off_at_the_edge_of_its_level)
{
    write_project("", LEVELS(LEVEL("One", 4, 2,
                                   LAYERS(TILES("'__pxTotalOffsetX':1,'__pxTotalOffsetY':-1,",
                                                TILE(0, 0, 6, ""), TILE(2, 2, 6, "'f':1,")))),
                             LEVEL("Two", 2, 2, "'worldX':4,")));
    assert_shows(NULL, 1, ".by... ...g..");
}

DEFINE_TEST(layers_have_grids_of_their_own_and_tiles_keep_to_the_pivot)
{
    write_level("", 4, 4,
                LIST(TILES("'__gridSize':4,'layerDefUid':2,", TILE(0, 0, 0, "")),
                     TILES("", TILE(2, 0, 2, ""))));
    assert_shows("One", 1, "..gg ..gg .rr. .rr.");
}

DEFINE_TEST(an_int_grid_without_tiles_shows_its_colours)
{
    write_level("", 5, 1, INT_GRID(""));
    assert_shows("One", 1, "rr..b");
}

DEFINE_TEST(an_int_grid_with_tiles_hides_its_values_but_they_collide)
{
    write_level("", 6, 2,
                INT_GRID("'__tilesetDefUid':1,'autoLayerTiles':[" TILE(2, 0, 2, "") "],"));
    assert_shows("One", 2, ".g.");
    g_autoptr(Load) load = load_cleanly("One");
    const Node *values = node_child(scene_find(load->scene, "Ground"), 0);
    const Tile *tile =
        map_tile(values->tile_layer.map, tile_grid_get(values->tile_layer.grid, 2, 0));
    assert_string_equal(tile->class_name, "water");

    write_text("s.xml", "<scene width='8' height='2' background='#000'><map src='p.ldtk'/>"
                        "<rect width='2' height='2' x='0' fill='#fff'><move vx='30'/>"
                        "<block by='water'/></rect></scene>");
    assert_plays("s.xml", 30, 2, "kwkk");
}

static void assert_camera_shows(Vec corner, const char *rows)
{
    g_autoptr(Load) load = load_cleanly("One");
    View view = view_of_whole(load->scene);
    view.transform = transform_onto(-corner.x, -corner.y, 1, 1);
    view_add_parallax(&view, load->scene);
    g_autoptr(Image) image = picture_through(load, &view);
    assert_letters(image, 1, rows);
}

DEFINE_TEST(parallax_lines_up_at_the_centre_of_the_level)
{
    write_level("", 8, 2, TILES("'layerDefUid':3,", TILE(4, 0, 0, "")));
    assert_camera_shows((Vec){0, 0}, "....rr.. ....rr..");
    assert_camera_shows((Vec){4, 0}, "..rr.... ..rr....");
}

DEFINE_TEST(parallax_scales_a_layer_in_a_view_but_not_in_a_whole_picture)
{
    write_level("", 8, 4, TILES("'layerDefUid':4,", TILE(6, 0, 0, "")));
    assert_shows("One", 2, "...r ....");
    assert_camera_shows((Vec){0, 0}, "........ .....r.. ........ ........");
    assert_camera_shows((Vec){4, 0}, "........ ...r.... ........ ........");
}

DEFINE_TEST(wrong_values_are_reported_where_they_stand)
{
    write_level("", 6, 2,
                TILES("", "\n{'px':[0],'src':[0,0]}", "\n" TILE(0, 0, 40, ""),
                      "\n" TILE(0, 0, 0, "'f':4,")));
    assert_faults("p.ldtk", 1,
                  "p.ldtk:3:2: error: \"px\": [0] should be 2 numbers*\n"
                  "p.ldtk:4:*: error: \"src\": [40,0] should be within *10x2\n"
                  "p.ldtk:5:2: error: \"f\": 4 should be *0 to 3");
    write_level("", 6, 2, INT_GRID("'intGridCsv':[1,7,0],"));
    assert_faults("p.ldtk", 1, "p.ldtk:2:*: error: layer \"Ground\" holds the value 7,*");
    write_level("", 6, 2, INT_GRID("'intGridCsv':[1],"));
    assert_faults("p.ldtk", 1, "p.ldtk:2:*: error: layer \"Ground\" has 1 cells, but 3x1 takes 3");
    write_level("", 6, 2, LAYER("'layerDefUid':9,"));
    assert_faults("p.ldtk", 1, "p.ldtk:2:*: error: \"layerDefUid\": 9 should be the uid of*");
    write_level("", 6, 2, TILES("'__tilesetDefUid':3,", TILE(0, 0, 0, "")));
    assert_faults("p.ldtk", 1, "p.ldtk:1:*: error: cannot read the image \"other.png\"*");
    write_level("", 1000000, 1000000, TILES("", TILE(0, 0, 0, "")));
    assert_faults("p.ldtk", 1, "p.ldtk:2:*: error: layer \"Ground\" is 500000x500000, past the*");
}

DEFINE_TEST(a_scene_names_an_intgrid_value_by_its_layer_and_number)
{
    write_level("", 6, 2, INT_GRID(""));
    write_text(
        "s.xml",
        "<scene width='8' height='2'><map src='p.ldtk'/><template name='coin' "
        "for='Ground:1'><object/></template>"
        "<rect id='a' width='2' height='2'><move vx='60'/><block by='Ground:5'/></rect></scene>");
    g_autoptr(Outcome) run =
        run_diorama("play s.xml --headless --ticks 9 --expect 'a.x = 2 and count(coin) = 1'");
    assert_string_equal(run->err, "");
    assert_int_equal(run->status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(tiles_flip_either_way),
        TEST(the_first_layer_is_on_top_and_a_hidden_one_is_left_out),
        TEST(stacked_tiles_are_drawn_in_the_order_of_their_list),
        TEST(tiles_off_the_grid_keep_their_order),
        TEST(any_list_of_tiles_draws_as_if_one_by_one),
        TEST(a_row_of_overlapping_tiles_takes_one_grid),
        TEST(the_opacities_of_layer_and_tile_multiply),
        TEST(a_layer_is_offset_and_cut_off_at_the_edge_of_its_level),
        TEST(layers_have_grids_of_their_own_and_tiles_keep_to_the_pivot),
        TEST(an_int_grid_without_tiles_shows_its_colours),
        TEST(an_int_grid_with_tiles_hides_its_values_but_they_collide),
        TEST(parallax_lines_up_at_the_centre_of_the_level),
        TEST(parallax_scales_a_layer_in_a_view_but_not_in_a_whole_picture),
        TEST(wrong_values_are_reported_where_they_stand),
        TEST(a_scene_names_an_intgrid_value_by_its_layer_and_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
