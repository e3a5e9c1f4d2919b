#include "reach/neighbours.h"

#include "project/links.h"
#include "reach/goals.h"

bool neighbours_are_reached(const Reach *reach)
{
    for (guint i = 0; i < reach->goals->len; i++)
        if (reach_goal(reach, i)->door.is_edge && reach_goal(reach, i)->route)
            return true;
    return false;
}

/* The level that the scene shows, as it lies in the whole project; or NULL. */
static const Node *find_in_project(const Scene *scene, const JourneyOptions *options)
{
    const Scene *whole = survey_open(
        surveys_get(options->surveys, scene->map_path, options->assets), scene->map_path);
    return scene->level->id ? links_level_named(whole, scene->level->id, NULL) : NULL;
}

/* The level's goals, as plain boxes in the project. */
static GArray *shifted_goals(const Reach *reach, Vec offset)
{
    Transform shift = transform_onto(offset.x, offset.y, 1, 1);
    GArray *goals = g_array_new(FALSE, FALSE, sizeof(Goal));
    for (guint i = 0; i < reach->goals->len; i++) {
        const Goal *own = reach_goal(reach, i);
        Goal goal = {GOAL_PICKUP, .box = transform_box(&shift, own->box),
                     .is_script = own->is_script, .distance = INFINITY};
        g_array_append_val(goals, goal);
    }
    return goals;
}

static void take_results(Reach *reach, const Reach *whole, Vec offset)
{
    for (guint i = 0; i < reach->goals->len; i++) {
        Goal *goal = reach_goal(reach, i);
        Goal *found = reach_goal(whole, whole->goals->len - reach->goals->len + i);
        if (goal->route)
            continue;
        if (found->route) {
            found->route->leaves_level = true;
            goal_set_route(goal, g_steal_pointer(&found->route),
                           vec_subtract(found->nearest, offset));
        } else if (found->distance < goal->distance) {
            goal->distance = found->distance;
            goal->nearest = vec_subtract(found->nearest, offset);
        }
    }
    for (size_t i = 0; i < grid_count(&reach->grid); i++) {
        Vec centre = vec_add(box_centre(grid_box(&reach->grid, (int)i)), offset);
        reach->cells[i] |= whole->cells[grid_index(&whole->grid, centre)] & CELL_REACHED;
    }
    reach->gave_up |= whole->gave_up;
    if (!reach->mechanism.name)
        reach->mechanism =
            (Mechanism){whole->mechanism.name, vec_subtract(whole->mechanism.position, offset)};
}

void neighbours_search(Reach *reach, const Scene *scene, Vec start, const JourneyOptions *options)
{
    const Node *level = find_in_project(scene, options);
    if (!level)
        return;
    Vec offset =
        vec_subtract(node_scene_transform(level).origin, node_scene_transform(scene->level).origin);
    g_autoptr(GArray) goals = shifted_goals(reach, offset);
    JourneyOptions in_project = *options;
    in_project.leaves_files = false;
    in_project.walk.mode = reach->mode;
    in_project.walk.has_point = true;
    in_project.walk.point = vec_add(start, offset);
    char depth[G_ASCII_DTOSTR_BUF_SIZE];
    walk_set(&in_project.walk, WALK_DEPTH, g_ascii_dtostr(depth, sizeof depth, level->now.z));
    in_project.reach.more_goals = goals;
    g_autoptr(Journey) journey = journey_create(&in_project);
    if (journey_start(journey, reach->path, NULL))
        take_results(reach, journey_levels(journey)->pdata[0], offset);
}
