/* Finding the offset between two versions of a map's layers. */
#include "compare/shift.h"
#include "support/test.h"

/* A grid in which `percent` of the cells hold one of `tiles` tiles, and the others `ground`. */
static FlatGrid scatter(GRand *random, int width, int height, int percent, int tiles,
                        uint32_t ground)
{
    uint32_t *cells = g_new(uint32_t, (size_t)(width * height));
    for (int i = 0; i < width * height; i++)
        cells[i] = g_rand_int_range(random, 0, 100) < percent
                       ? (uint32_t)g_rand_int_range(random, 2, 2 + tiles)
                       : ground;
    return (FlatGrid){cells, sizeof *cells, width, height};
}

/* Copies `old` into `new` at an offset, but for `percent` of the cells, and finds that offset. It
 * frees both. */
static Shift paste_and_find(GRand *random, FlatGrid old, FlatGrid new, int dx, int dy, int percent)
{
    for (int y = MAX(0, dy); y < MIN(new.height, old.height + dy); y++)
        for (int x = MAX(0, dx); x < MIN(new.width, old.width + dx); x++)
            if (g_rand_int_range(random, 0, 100) >= percent)
                ((uint32_t *)new.cells)[y * new.width + x] =
                    ((const uint32_t *)old.cells)[(y - dy) * old.width + x - dx];
    Shift shift = shift_find(&(GridPair){old, new}, 1);
    g_free((void *)old.cells);
    g_free((void *)new.cells);
    return shift;
}

static void assert_certain(Shift shift, int x, int y)
{
    assert_int_equal(shift.x, x);
    assert_int_equal(shift.y, y);
    assert_true(shift.is_certain);
}

DEFINE_TEST(finds_any_resize_despite_repainting)
{
    for (guint32 seed = 0; seed < 200; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        int width = g_rand_int_range(random, 24, 80);
        int height = g_rand_int_range(random, 24, 80);
        int tiles = seed % 3 == 0 ? 1 : 30;
        int percent = seed % 5 == 0 ? 5 : 50;
        uint32_t ground = seed % 2;
        int dx = g_rand_int_range(random, -6, 7);
        int dy = g_rand_int_range(random, -6, 7);
        FlatGrid old = scatter(random, width, height, percent, tiles, ground);
        FlatGrid new = scatter(random, width + g_rand_int_range(random, 1, 12),
                               height + g_rand_int_range(random, -4, 12), percent, tiles, ground);
        assert_certain(paste_and_find(random, old, new, dx, dy, 8), dx, dy);
    }
}

DEFINE_TEST(finds_a_shift_in_a_large_map_of_the_same_size)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    FlatGrid old = scatter(random, 1000, 1000, 50, 1, 0);
    FlatGrid new = scatter(random, 1000, 1000, 0, 1, 0);
    assert_certain(paste_and_find(random, old, new, -37, 111, 2), -37, 111);
}

DEFINE_TEST(takes_a_repainted_map_of_the_same_size_as_unshifted)
{
    for (int percent = 0; percent <= 100; percent += 10) {
        g_autoptr(GRand) random = g_rand_new_with_seed(2);
        FlatGrid old = scatter(random, 30, 30, 50, 3, 1);
        FlatGrid new = scatter(random, 30, 30, 50, 3, 1);
        assert_certain(paste_and_find(random, old, new, 0, 0, percent), 0, 0);
    }
}

DEFINE_TEST(doubts_a_resize_with_nothing_to_go_by)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (uint32_t ground = 0; ground <= 1; ground++) {
        FlatGrid plain = scatter(random, 10, 10, 0, 1, ground);
        FlatGrid wider = scatter(random, 14, 10, 0, 1, ground);
        Shift shift = paste_and_find(random, plain, wider, 2, 0, 0);
        assert_false(shift.is_certain);
        assert_int_equal(shift.x, 0);
    }
    FlatGrid old = scatter(random, 30, 30, 90, 20, 0);
    FlatGrid unrelated = scatter(random, 35, 30, 90, 20, 0);
    assert_false(paste_and_find(random, old, unrelated, 0, 0, 100).is_certain);
}

DEFINE_TEST(goes_by_the_empty_margin_of_a_plain_map)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    FlatGrid plain = scatter(random, 10, 10, 0, 1, 1);
    assert_certain(paste_and_find(random, plain, scatter(random, 17, 13, 0, 1, 0), 2, 3, 0), 2, 3);
}

DEFINE_TEST(weighs_all_layers_and_all_64_bits)
{
    const uint64_t high = (uint64_t)1 << 40;
    const uint64_t plain[] = {1, 1, 1, 1, 1};
    const uint64_t old[] = {high, 2 * high, 3 * high};
    const uint64_t new[] = {0, 0, high, 2 * high, 3 * high};
    const GridPair layers[] = {{{plain, 8, 3, 1}, {plain, 8, 5, 1}},
                               {{old, 8, 3, 1}, {new, 8, 5, 1}}};
    assert_certain(shift_find(layers, 2), 2, 0);
    assert_false(shift_find(layers, 1).is_certain);
    assert_certain(shift_find(NULL, 0), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(finds_any_resize_despite_repainting),
        TEST(finds_a_shift_in_a_large_map_of_the_same_size),
        TEST(takes_a_repainted_map_of_the_same_size_as_unshifted),
        TEST(doubts_a_resize_with_nothing_to_go_by),
        TEST(goes_by_the_empty_margin_of_a_plain_map),
        TEST(weighs_all_layers_and_all_64_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
