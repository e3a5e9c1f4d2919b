#include "reach/run.h"

#include "reach/goals.h"
#include "sim/mover.h"

enum { TILES_BEYOND_LEVEL = 12 };

void run_find_hero(Run *run)
{
    run->hero = world_first_steered(run->sim);
    if (!run->hero)
        return;
    Shape shape = node_shape(run->hero);
    run->box = shape_bounds(&shape);
}

void run_begin(Run *run, const Moment *moment)
{
    *run = (Run){moment->level, moment->visit};
    run->sim = snapshot_resume(moment->snapshot, &run->controls);
    run->keys = g_byte_array_append(g_byte_array_new(), moment->keys->data, moment->keys->len);
    run_find_hero(run);
}

void run_release(Run *run)
{
    sim_free(run->sim);
    g_byte_array_unref(run->keys);
}

void run_tick(Run *run, Keys keys)
{
    keys_apply(keys, run->keys->len > 0 ? run->keys->data[run->keys->len - 1] : 0, &run->controls);
    g_byte_array_append(run->keys, &keys, 1);
    sim_advance(run->sim, 1);
    run_find_hero(run);
}

bool run_is_leaving(const Run *run)
{
    const Departure *departure = sim_departure(run->sim);
    const Scene *scene = run->sim->scene;
    return departure && departure->action->kind == ACTION_GO &&
           (departure->to.scene || departure->to.map.path != scene->map_path ||
            departure->to.map.level != scene->map_level);
}

static bool run_has_node(const Run *run, const char *identity)
{
    for (guint i = 0; i < run->sim->nodes->len; i++)
        if (g_str_equal(((const Node *)run->sim->nodes->pdata[i])->identity, identity))
            return true;
    return false;
}

bool run_reaches(const Run *run, const Goal *goal)
{
    if (goal->kind == GOAL_NAMED)
        return goal_is_touched(goal, run->box);
    return goal_is_touched(goal, box_widened(run->box, (Vec){1, 1})) &&
           (goal->kind == GOAL_DOOR ? run_is_leaving(run) : !run_has_node(run, goal->identity));
}

bool run_is_in_air(const Run *run)
{
    return run->hero && node_find_feet(run->hero) && !run->hero->state.is_grounded &&
           !mover_state(run->sim, run->hero).jump.is_climbing;
}

bool run_is_in_level(const Run *run)
{
    const Grid *grid = &run->level->grid;
    Box level = box_union(grid_box(grid, 0), grid_box(grid, (int)grid_count(grid) - 1));
    return boxes_meet(run->box, box_widened(level, vec_scale(grid->cell, TILES_BEYOND_LEVEL)));
}

Moment *run_take_moment(const Run *run)
{
    return moment_create(
        (Moment){snapshot_take(run->sim), run->sim->weight,
                 g_byte_array_append(g_byte_array_new(), run->keys->data, run->keys->len),
                 run->level, run->visit, box_centre(run->box)});
}
