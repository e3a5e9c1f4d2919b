/* `diorama reach`, as a whole process: top-down against loading the map, and on platforms against
 * the time that walking the level's length takes. Each is timed with every goal within reach, and
 * with one that is off the map, which on platforms calls for the finer search as well. */
#include "bench.h"

#include <stdio.h>

enum { RUNS = 5, COINS = 10, SIDE = 256, LENGTH = 300, HEIGHT = 30, TILES_A_SECOND = 7 };

static bool is_wall_from_above(int x, int y)
{
    Random random = {(uint64_t)y * SIDE + (uint64_t)x};
    return x % 8 != 1 && y % 8 != 1 && random_fraction(&random) < 0.35;
}

/* Ground that steps up and down, with ledges in two tiers over it. */
static int ground_at(int x)
{
    Random random = {(uint64_t)(x / 6)};
    return HEIGHT - 4 - (int)(random_bits(&random) % 3);
}

static bool is_wall_from_the_side(int x, int y)
{
    return y >= ground_at(x) || (y == HEIGHT - 9 && x % 14 >= 10) ||
           (y == HEIGHT - 12 && x % 28 < 5);
}

static void append_object(GString *text, const char *name, int x, int y)
{
    g_string_append_printf(text, "<object name='%s' x='%d' y='%d' width='16' height='16'/>", name,
                           x * 16, y * 16);
}

/* Four layers of art, and one of walls. */
static void write_level(bool is_platform)
{
    int width = is_platform ? LENGTH : SIDE;
    int height = is_platform ? HEIGHT : SIDE;
    g_autoptr(GString) text = map_begin(width, height, 4, 1);
    g_string_append_printf(text,
                           "<layer name='collision' width='%d' height='%d'><data encoding='csv'>",
                           width, height);
    for (int cell = 0; cell < width * height; cell++)
        g_string_append_printf(
            text, "%s%d", cell ? "," : "",
            (is_platform ? is_wall_from_the_side : is_wall_from_above)(cell % width, cell / width));
    g_string_append(text, "</data></layer><objectgroup>");
    for (int i = 0; i <= COINS; i++) {
        int x = (width - 8) * i / COINS / 8 * 8 + 1;
        append_object(text, i == 0 ? "player" : "coin", x, is_platform ? ground_at(x) - 1 : x);
    }
    append_object(text, "lost", -5, -5);
    write_file("level.tmx", g_string_append(text, "</objectgroup></map>\n"));
}

static double time_runs(const char *arguments, int status)
{
    double times[RUNS];
    for (int i = 0; i < RUNS; i++)
        times[i] = time_command("\"$DIORAMA\" %s >/dev/null 2>&1; [ $? = %d ]", arguments, status);
    return median(times, RUNS);
}

void bench_reach(void)
{
    write_level(false);
    double load = time_runs("play level.tmx --walk=top-down --headless --ticks 0", 0);
    double found = time_runs("reach level.tmx --walk=top-down", 0);
    double lost = time_runs("reach level.tmx --walk=top-down --goal lost", 1);
    printf("reach, top-down: %.1f times loading (%.0f ms against %.0f); with a lost goal, %.1f "
           "times (%.0f ms)\n",
           found / load, found * 1000, load * 1000, lost / load, lost * 1000);

    write_level(true);
    double walk = (double)LENGTH / TILES_A_SECOND;
    found = time_runs("reach level.tmx --walk=platform", 0);
    lost = time_runs("reach level.tmx --walk=platform --goal lost", 1);
    printf("reach, platform: %.0f times as fast as walking (%.0f ms); with a lost goal, %.0f times "
           "(%.0f ms)\n",
           walk / found, found * 1000, walk / lost, lost * 1000);
}
