#include "reach/reach.h"

#include "reach/goals.h"
#include "reach/leaks.h"
#include "reach/mechanism.h"
#include "reach/proof.h"
#include "reach/traps.h"

/* The finest search costs about twice the other two, so only a small level gets it. */
enum { MOST_STATES_BEFORE_FINEST = 100000 };

/* Top-down, the fine search has up to this many times the states of the coarse one. */
enum { FINE_TO_COARSE = 16 };

static void note_nearest(const Search *search, Goal *goal)
{
    for (guint i = 0; i < search->steps->len; i++)
        goal_note_approach(goal, search_box(search, search_step(search, i)->state.position));
}

typedef struct {
    guint goal;
    Route *route;
} Candidate;

static int longest_first(const void *first, const void *second)
{
    return (int)((const Candidate *)second)->route->keys->len -
           (int)((const Candidate *)first)->route->keys->len;
}

bool reach_has_cell_in(const Reach *reach, Box box)
{
    const Grid *grid = &reach->grid;
    /* A point or a line that lies between cells meets those on both sides of it. */
    Vec inset = {box.right - box.left > 2 * SHAPE_SKIN ? SHAPE_SKIN : -SHAPE_SKIN,
                 box.bottom - box.top > 2 * SHAPE_SKIN ? SHAPE_SKIN : -SHAPE_SKIN};
    int first = grid_index(grid, (Vec){box.left + inset.x, box.top + inset.y});
    int last = grid_index(grid, (Vec){box.right - inset.x, box.bottom - inset.y});
    for (int row = first; row <= last; row += grid->columns)
        for (int cell = row; cell <= row + last % grid->columns - first % grid->columns; cell++)
            if (reach->cells[cell])
                return true;
    return false;
}

static GArray *list_goals(Sim *sim, const ReachOptions *options)
{
    GArray *goals =
        goals_list(sim, scene_find_in_play(sim->scene, sim->scene->walker), options->goals);
    if (options->more_goals)
        g_array_append_vals(goals, options->more_goals->data, options->more_goals->len);
    return goals;
}

/* Adds a Candidate for each goal that it has newly found. Returns whether a finer search could
 * find a goal that this one has not, the way out of a trap, or an opening off the grid of tiles. */
static bool explore(Reach *reach, Scene *scene, const ReachOptions *options, Grain grain,
                    GArray *found)
{
    Controls controls = {0};
    scene_start(scene);
    g_autoptr(Sim) sim = sim_create(scene, &controls);
    if (!reach->goals)
        reach->goals = list_goals(sim, options);
    g_autoptr(Search) search = search_run(reach, sim, options, grain);
    if (reach->mode == WALK_PLATFORM)
        traps_find(search);
    else
        leaks_find(search, sim);
    bool has_all_cells = reach->mode == WALK_TOP_DOWN && top_down_has_all_cells(search);
    bool may_miss_openings = reach->mode == WALK_TOP_DOWN && !has_all_cells &&
                             reach->states < reach_most_states(options) / FINE_TO_COARSE;
    bool needs_finer = reach->traps->len > 0 || may_miss_openings;
    for (guint i = 0; i < reach->goals->len; i++) {
        if (reach_goal(reach, i)->route)
            continue;
        Candidate candidate = {i, search_route(search, i)};
        if (candidate.route)
            g_array_append_val(found, candidate);
        else if (!reach_goal(reach, i)->is_script)
            needs_finer |= !has_all_cells || reach_has_cell_in(reach, reach_goal(reach, i)->box);
        if (!candidate.route || grain > GRAIN_COARSE)
            note_nearest(search, reach_goal(reach, i));
    }
    return needs_finer;
}

/* A long route passes other goals, whose own routes then need not be played. Returns whether
 * a finer search is called for. */
static bool search_and_prove(Reach *reach, Scene *scene, const ReachOptions *options, Grain grain)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Candidate));
    bool needs_finer = explore(reach, scene, options, grain, found);
    g_array_sort(found, longest_first);
    for (guint i = 0; i < found->len; i++) {
        g_autoptr(Route) route = g_array_index(found, Candidate, i).route;
        const Goal *goal = reach_goal(reach, g_array_index(found, Candidate, i).goal);
        if (!goal->route)
            proof_play(reach, scene, route);
        needs_finer |= !goal->route;
    }
    return needs_finer && !reach->gave_up;
}

Reach *reach_create(const char *path, const char *level, WalkMode mode, Size tile, Box bounds)
{
    Reach *reach = g_new0(Reach, 1);
    *reach = (Reach){path, level, mode, tile, .map_place = TRANSFORM_IDENTITY};
    reach->traps = g_array_new(FALSE, FALSE, sizeof(Box));
    reach->leaks = g_array_new(FALSE, FALSE, sizeof(Box));
    reach->grid = grid_over(bounds, (Vec){tile.width, tile.height});
    reach->cells = g_malloc0(grid_count(&reach->grid));
    return reach;
}

static Reach *reach_create_for(const Scene *scene)
{
    g_assert(scene->walker);
    Reach *reach = reach_create(scene->map_path, scene->map_level, scene->walk_mode, scene->tile,
                                node_scene_bounds(scene->level));
    reach->depth = scene->depths.present;
    return reach;
}

Reach *reach_of_unvisited(Scene *scene, const ReachOptions *options)
{
    Reach *reach = reach_create_for(scene);
    Controls controls = {0};
    g_autoptr(Sim) sim = sim_create(scene, &controls);
    reach->goals = list_goals(sim, options);
    reach->is_unvisited = true;
    reach->lacks_way_in = !scene->depths.has_way_in;
    return reach;
}

Reach *reach_search(Scene *scene, const ReachOptions *options)
{
    Reach *reach = reach_create_for(scene);
    if (search_and_prove(reach, scene, options, GRAIN_COARSE) &&
        search_and_prove(reach, scene, options, GRAIN_FINE) && reach->mode == WALK_PLATFORM &&
        reach->states < MOST_STATES_BEFORE_FINEST)
        search_and_prove(reach, scene, options, GRAIN_FINEST);
    scene_start(scene);
    Controls controls = {0};
    g_autoptr(Sim) sim = sim_create_idle(scene, &controls);
    mechanism_find(reach, sim);
    return reach;
}

void reach_free(Reach *reach)
{
    if (!reach)
        return;
    for (guint i = 0; i < reach->goals->len; i++)
        route_free(reach_goal(reach, i)->route);
    g_array_unref(reach->goals);
    g_array_unref(reach->traps);
    g_array_unref(reach->leaks);
    g_free(reach->cells);
    g_free(reach);
}

/* Adds those that lie where `reach` has no such mark yet. */
static void add_new_boxes(const Reach *reach, uint8_t mark, GArray *boxes, const GArray *more)
{
    for (guint i = 0; i < more->len; i++) {
        Box box = g_array_index(more, Box, i);
        bool is_known = reach->cells[grid_index(&reach->grid, box_centre(box))] & mark;
        for (guint j = 0; j < boxes->len; j++)
            is_known |= boxes_meet(box, g_array_index(boxes, Box, j));
        if (!is_known)
            g_array_append_val(boxes, box);
    }
}

void reach_merge(Reach *into, Reach *other)
{
    if (into->goals->len != other->goals->len ||
        grid_count(&into->grid) != grid_count(&other->grid))
        return; /* the file was saved between the two */
    for (guint i = 0; i < into->goals->len; i++) {
        Goal *goal = reach_goal(into, i);
        Goal *better = reach_goal(other, i);
        if (!goal->route && (better->route || better->distance < goal->distance)) {
            *goal = *better;
            better->route = NULL;
        }
    }
    add_new_boxes(into, CELL_TRAP, into->traps, other->traps);
    add_new_boxes(into, CELL_LEAK, into->leaks, other->leaks);
    for (size_t i = 0; i < grid_count(&into->grid); i++)
        into->cells[i] |= other->cells[i];
    if (!into->mechanism.name)
        into->mechanism = other->mechanism;
    into->is_unvisited = into->lacks_way_in = false;
    into->states += other->states;
    into->gave_up |= other->gave_up;
}

guint reach_count_wanted(const Reach *reach)
{
    guint wanted = 0;
    for (guint i = 0; i < reach->goals->len; i++)
        wanted += reach_goal(reach, i)->is_wanted;
    return wanted;
}

guint reach_count_lost(const Reach *reach)
{
    guint lost = 0;
    for (guint i = 0; i < reach->goals->len; i++)
        lost += reach_goal(reach, i)->is_wanted && !reach_goal(reach, i)->route;
    return lost;
}
