#include "support/map_fixtures.h"

/* Tiles r, g, b and y of any size. */
static void write_projected(const char *attributes, Size tile, const char *layers)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int y = 0; y < tile.height; y++) {
        for (int x = 0; x < 4 * tile.width; x++)
            g_string_append_c(rows, "rgby"[x / tile.width]);
        g_string_append_c(rows, ' ');
    }
    write_png("row.png", g_strchomp(rows->str), 1);
    write_tmx("a.tmx", attributes,
              "<tileset firstgid='1' tilewidth='%d' tileheight='%d'><image "
              "source='row.png'/></tileset>%s",
              tile.width, tile.height, layers);
}

DEFINE_TEST(each_projection_places_its_cells_and_draws_the_nearer_last)
{
    const char *cases[][2] = {
        {GRID(isometric, 2, 2, 4, 2), "..rrrr.. bbbbgggg bbyyyygg ..yyyy.."},
        {GRID(isometric, 2, 2, 4, 2) "renderorder='left-up'",
         "..rrrr.. bbbbgggg bbyyyygg ..yyyy.."},
        {GRID(staggered, 2, 2, 4, 2), "rrrrgggg.. rrbbbbyyyy ..bbbbyyyy"},
        {GRID(staggered, 2, 2, 4, 2) "hexsidelength='-1'", "rrrrgggg.. rrbbbbyyyy ..bbbbyyyy"},
        {GRID(staggered, 2, 2, 4, 2) "staggerindex='even'", "..rrrrgggg bbbbyyyygg bbbbyyyy.."},
        {GRID(staggered, 2, 2, 4, 2) "staggeraxis='x'", "rrrr.. rrgggg bbbbgg bbyyyy ..yyyy"},
        {GRID(staggered, 2, 2, 4, 2) "staggeraxis='x' staggerindex='even'",
         "..gggg rrrrgg rryyyy bbbbyy bbbb.."},
        {GRID(hexagonal, 2, 2, 4, 2) "hexsidelength='2'",
         "rrrrgggg.. rrrrgggg.. ..bbbbyyyy ..bbbbyyyy"},
        {GRID(hexagonal, 2, 2, 4, 2) "hexsidelength='2' staggerindex='even'",
         "..rrrrgggg ..rrrrgggg bbbbyyyy.. bbbbyyyy.."},
        {GRID(hexagonal, 2, 2, 4, 2) "hexsidelength='2' staggeraxis='x'",
         "rrrr... rrrgggg bbbbggg bbbyyyy ...yyyy"},
        {GRID(hexagonal, 2, 2, 4, 2) "hexsidelength='2' staggeraxis='x' staggerindex='even'",
         "...gggg rrrrggg rrryyyy bbbbyyy bbbb..."},
        {GRID(oblique, 2, 2, 4, 2) "skewx='1'", ".rrrrgggg. .rrrrgggg. ..bbbbyyyy ..bbbbyyyy"},
        {GRID(oblique, 2, 2, 4, 2) "skewy='1'",
         "rrrr.... rrrrgggg bbbbgggg bbbbyyyy ....yyyy ........"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_projected(cases[i][0], (Size){4, 2}, LAYER("1,2,3,4"));
        assert_renders("a.tmx", 1, cases[i][1]);
    }
}

DEFINE_TEST(odd_cell_sizes_are_halved_in_whole_pixels)
{
    write_projected(GRID(staggered, 2, 2, 9, 5), (Size){9, 5}, LAYER("0,0,3,0"));
    g_autoptr(Image) staggered = rendered("a.tmx");
    assert_size(staggered, 20, 6);
    assert_box(staggered, BLUE, (Rect){4, 1, 9, 5});

    write_projected(GRID(isometric, 2, 2, 8, 5), (Size){8, 5}, LAYER("1,0,0,0"));
    g_autoptr(Image) isometric = rendered("a.tmx");
    assert_size(isometric, 16, 10);
    assert_box(isometric, RED, (Rect){4, 1, 8, 5});
}

DEFINE_TEST(negative_chunks_keep_their_places_in_each_projection)
{
    const struct {
        const char *grid;
        Size size;
        Rect tile;
    } cases[] = {
        {GRID(isometric, 5, 3, 4, 2) "infinite='1'", {64, 32}, {30, 30, 4, 2}},
        {GRID(staggered, 5, 3, 4, 2) "infinite='1'", {66, 17}, {62, 15, 4, 2}},
        {GRID(hexagonal, 5, 3, 4, 2) "infinite='1' staggeraxis='x' hexsidelength='2'",
         {49, 33},
         {45, 31, 4, 2}},
        {GRID(oblique, 5, 3, 4, 2) "infinite='1' skewx='1'", {80, 32}, {76, 30, 4, 2}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_projected(cases[i].grid, (Size){4, 2},
                        LAYER("<chunk x='-1' y='-1' width='1' height='1'>1</chunk>"));
        g_autoptr(Image) image = rendered("a.tmx");
        assert_size(image, cases[i].size.width, cases[i].size.height);
        assert_box(image, RED, cases[i].tile);
    }
}

DEFINE_TEST(a_hexagonal_tile_turns_clockwise_by_sixty_degrees)
{
    /* Where the middle of the tile's right edge goes, by the two bits that turn it. */
    const int places[][2] = {{34, 20}, {13, 32}, {27, 32}, {6, 20}};
    write_png("arrow.png", "kkkkk kkkkk kkkrr kkkkk kkkkk", 8);
    for (uint32_t turns = 0; turns < G_N_ELEMENTS(places); turns++) {
        write_tmx("a.tmx", GRID(hexagonal, 1, 1, 40, 40) "hexsidelength='20'",
                  "<tileset firstgid='1' tilewidth='40' tileheight='40'><image "
                  "source='arrow.png'/></tileset>" LAYER("%u"),
                  turns << 28 | 1);
        g_autoptr(Image) image = rendered("a.tmx");
        assert_pixel(image, places[turns][0], places[turns][1], RED);
        assert_pixel(image, 40 - places[turns][0], 40 - places[turns][1], BLACK);
    }
}

DEFINE_TEST(a_tile_objects_position_is_projected_but_never_its_art)
{
    const struct {
        const char *grid;
        Rect tile;
    } cases[] = {
        {GRID(isometric, 4, 4, 8, 4), {18, 4, 4, 2}},
        {GRID(staggered, 4, 4, 8, 4), {8, 2, 4, 2}},
        {GRID(hexagonal, 4, 4, 8, 4) "hexsidelength='2'", {8, 2, 4, 2}},
        {GRID(oblique, 4, 4, 8, 4) "skewx='3' skewy='1'", {11, 3, 4, 2}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_projected(cases[i].grid, (Size){4, 2},
                        "<objectgroup><object gid='1' x='8' y='4'/></objectgroup>");
        g_autoptr(Image) image = rendered("a.tmx");
        assert_box(image, RED, cases[i].tile);
        assert_int_equal(count_pixels(image, RED), 8);
    }
}

DEFINE_TEST(an_isometric_rectangle_is_a_diamond)
{
    write_tmx("a.tmx", GRID(isometric, 2, 2, 64, 32),
              "<objectgroup color='#ff0000'><object width='32' height='32'/></objectgroup>");
    g_autoptr(Image) image = rendered("a.tmx --shapes");
    assert_pixel(image, 64, 16, 0x32320000);
    assert_pixel(image, 42, 16, 0x32320000);
    assert_pixel(image, 42, 4, CLEAR);
    assert_pixel(image, 86, 28, CLEAR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_projection_places_its_cells_and_draws_the_nearer_last),
        TEST(odd_cell_sizes_are_halved_in_whole_pixels),
        TEST(negative_chunks_keep_their_places_in_each_projection),
        TEST(a_hexagonal_tile_turns_clockwise_by_sixty_degrees),
        TEST(a_tile_objects_position_is_projected_but_never_its_art),
        TEST(an_isometric_rectangle_is_a_diamond),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
