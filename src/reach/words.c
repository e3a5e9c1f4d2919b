#include "reach/words.h"

#include "base/text.h"

static char *cell_at(const Reach *reach, Vec point)
{
    return g_strdup_printf("%d,%d", floor_to_int(point.x / reach->tile.width),
                           floor_to_int(point.y / reach->tile.height));
}

/* The cell, and its depth if the file has several. */
static char *place_of(const Reach *reach, Vec point)
{
    g_autofree char *cell = cell_at(reach, point);
    return g_strjoin(" of depth ", cell, reach->depth, NULL);
}

static char *describe_mechanism(const Reach *reach)
{
    if (!reach->mechanism.name)
        return g_strdup("");
    g_autofree char *name = text_quoted(reach->mechanism.name);
    g_autofree char *cell = cell_at(reach, reach->mechanism.position);
    return g_strdup_printf(", but the walker cannot use the %s at %s", name, cell);
}

char *reach_describe_goal(const Reach *reach, const Goal *goal)
{
    static const char *const kinds[] = {
        [GOAL_DOOR] = "the door to", [GOAL_PICKUP] = "the pickup", [GOAL_NAMED] = "the goal"};
    g_autofree char *name = text_quoted(goal->name);
    g_autofree char *cell = place_of(reach, box_centre(goal->box));
    const char *kind = goal->door.is_edge ? "the way into" : kinds[goal->kind];
    bool is_unnamed = goal->kind == GOAL_PICKUP && goal->name == goal->sought_as;
    g_autofree char *what = is_unnamed ? g_strdup_printf("%s at %s", kind, cell)
                                       : g_strdup_printf("%s %s at %s", kind, name, cell);
    if (goal->route)
        return g_strdup_printf("reached %s in %.1f s", what,
                               (double)goal->route->keys->len / TICKS_PER_SECOND);
    if (goal->is_script)
        return g_strdup_printf("passed over %s: it lies deep in a wall, as a script would", what);
    const char *verdict =
        reach_cannot_tell(reach) ? "cannot tell whether a route leads to" : "no route found to";
    if (reach->is_unvisited)
        return g_strdup_printf("%s %s; %s", verdict, what,
                               reach->lacks_way_in ? "no door leads to that depth"
                                                   : "the walker reaches no door to that depth");
    if (reach->gave_up)
        return g_strdup_printf("gave up at the limit on states before reaching %s", what);
    g_autofree char *nearest = cell_at(reach, goal->nearest);
    double tiles = goal->distance / reach->tile.width;
    g_autofree char *how_near =
        tiles < 0.05 ? g_strdup("right up to it") : g_strdup_printf("within %.1f tiles", tiles);
    g_autofree char *doubt = describe_mechanism(reach);
    return g_strdup_printf("%s %s; it came %s, at %s%s", verdict, what, how_near, nearest, doubt);
}

char *reach_describe_trap(const Reach *reach, Box trap)
{
    g_autofree char *first = cell_at(reach, (Vec){trap.left + 1, trap.top + 1});
    g_autofree char *last = place_of(reach, (Vec){trap.right - 1, trap.bottom - 1});
    g_autofree char *doubt = describe_mechanism(reach);
    return g_strdup_printf(
        "%sa trap from %s to %s: the walker can get in, and no way out was found%s",
        *doubt ? "perhaps " : "", first, last, doubt);
}

char *reach_describe_leak(const Reach *reach, Box leak)
{
    g_autofree char *cell = place_of(reach, box_centre(leak));
    return g_strdup_printf("a leak at %s: the walker can get out of the level's art", cell);
}

static void append_count(GString *text, guint count, const char *noun)
{
    if (count > 0)
        g_string_append_printf(text, ", %u %s%s", count, noun, count == 1 ? "" : "s");
}

char *reach_summarise(const Reach *const *levels, guint count)
{
    guint wanted = 0;
    guint lost = 0;
    guint unknown = 0;
    guint traps = 0;
    guint leaks = 0;
    bool gave_up = false;
    for (guint i = 0; i < count; i++) {
        wanted += reach_count_wanted(levels[i]);
        lost += reach_count_lost(levels[i]);
        unknown += reach_cannot_tell(levels[i]) ? reach_count_lost(levels[i]) : 0;
        traps += levels[i]->traps->len;
        leaks += levels[i]->leaks->len;
        gave_up |= levels[i]->gave_up;
    }
    GString *text = g_string_new(NULL);
    if (wanted == 0)
        g_string_append(text, "no doors or pickups to reach");
    else
        g_string_printf(text, "%u of %u goal%s reached", wanted - lost, wanted,
                        wanted == 1 ? "" : "s");
    if (unknown > 0)
        g_string_append_printf(text, ", %u not known", unknown);
    append_count(text, traps, "trap");
    append_count(text, leaks, "leak");
    if (gave_up)
        g_string_append(text, "; gave up at the limit on states");
    return g_string_free(text, FALSE);
}
