/* No run of random keys may touch a goal that the search missed. The runs are played by a Sim, so
 * this also holds the search's picture of the level to play's. SEEDS=0-500 tries more levels.
 */
#include "project/game.h"
#include "reach/goals.h"
#include "support/course_map.h"
#include "support/seed_range.h"

enum { COLUMNS = 20, ROWS = 12, GOALS = 24, RUNS = 6, TICKS = 2500 };

static int below(Random *random, int count)
{
    return (int)(random_bits(random) % (uint64_t)count);
}

/* `tiles` has each letter of a layer as often as it is to be picked. */
static const char *random_layer(Random *random, const char *attributes, const char *tiles)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int cell = 0; cell < COLUMNS * ROWS; cell++) {
        if (cell > 0 && cell % COLUMNS == 0)
            g_string_append_c(rows, ' ');
        bool is_start = cell == ROWS / 2 * COLUMNS + COLUMNS / 2;
        g_string_append_c(rows, is_start ? '.' : tiles[below(random, (int)strlen(tiles))]);
    }
    return layer(attributes, rows->str);
}

static void write_random_level(Random *random, const char *tiles)
{
    g_autoptr(GString) objects = g_string_new(NULL);
    for (int i = 0; i < GOALS + 2; i++) {
        int x = below(random, COLUMNS * 16 - 8);
        int y = below(random, ROWS * 16 - 8);
        g_string_append_printf(objects, "<object type='%s' x='%d' y='%d' width='8' height='8'/>",
                               i < GOALS ? "mark" : "spikes", x, y);
    }
    write_course("%s<objectgroup>%s</objectgroup>" START(168, 104),
                 random_layer(random, "name='collision'", tiles), objects->str);
}

static void press_at_random(Random *random, Controls *controls)
{
    static const char *const names[] = {"Left", "Right", "Up", "Down", "Space", "Space"};
    Key key = key_from_name(names[below(random, G_N_ELEMENTS(names))]);
    controls_apply(controls, &(InputEvent){controls->held[key] ? INPUT_RELEASE : INPUT_PRESS, key});
}

/* Returns for how many ticks it touched a goal. */
static int play_at_random(Random *random, Scene *scene, const Reach *reach, int seed)
{
    Controls controls = {0};
    scene_start(scene);
    g_autoptr(Sim) sim = sim_create(scene, &controls);
    const Node *walker = scene_find_in_play(scene, scene->walker);
    int touches = 0;
    for (int tick = 0, patience = 2 + below(random, 8); tick < TICKS; tick++) {
        if (below(random, patience) == 0)
            press_at_random(random, &controls);
        sim_advance(sim, 1);
        Shape shape = node_shape(walker);
        for (guint i = 0; i < reach->goals->len; i++) {
            const Goal *goal = reach_goal(reach, i);
            if (!goal_is_touched(goal, shape_bounds(&shape)))
                continue;
            if (!goal->route)
                fail_msg("seed %d: random keys touch the goal at %g,%g, which was missed", seed,
                         goal->box.left, goal->box.top);
            touches++;
        }
    }
    return touches;
}

static void try_levels(WalkMode mode, const char *tiles)
{
    Seeds seeds = seeds_to_try(3);
    int touches = 0;
    guint lost = 0;
    for (int seed = seeds.first; seed <= seeds.last; seed++) {
        Random random = {(uint64_t)seed};
        write_random_level(&random, tiles);
        g_autoptr(AssetCache) assets = asset_cache_create(READ_AS_IS);
        g_autoptr(Surveys) surveys = surveys_create();
        g_autoptr(Game) game = game_create("map.tmx", surveys);
        g_autoptr(Load) load =
            game_load(game, assets, &(LoadOptions){"map.tmx", .walk = &(Walk){.mode = mode}});
        g_autoptr(Reach) reach =
            reach_search(load->scene, &(ReachOptions){(const char *const[]){"mark", NULL}});
        assert_int_equal(reach->goals->len, GOALS);
        assert_false(reach->gave_up);
        lost += reach_count_lost(reach);
        for (int run = 0; run < RUNS; run++)
            touches += play_at_random(&random, load->scene, reach, seed);
    }
    assert_true(touches > 0 && lost > 0); /* or the levels would put nothing to the test */
}

DEFINE_TEST(nothing_is_missed_among_blocks)
{
    try_levels(WALK_PLATFORM, "###.......");
}

DEFINE_TEST(nothing_is_missed_among_slopes_ladders_and_one_way_platforms)
{
    try_levels(WALK_PLATFORM, "########/\\|-H...........................");
}

DEFINE_TEST(nothing_is_missed_from_above)
{
    try_levels(WALK_TOP_DOWN, "####/\\|!..............");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(nothing_is_missed_among_blocks),
        TEST(nothing_is_missed_among_slopes_ladders_and_one_way_platforms),
        TEST(nothing_is_missed_from_above),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
