#include "reach/proof.h"

#include "reach/goals.h"

void proof_play(Reach *reach, Scene *scene, const Route *route)
{
    Controls controls = {0};
    scene_start(scene);
    g_autoptr(Sim) sim = sim_create(scene, &controls);
    const Node *walker = scene_find_in_play(scene, scene->walker);
    g_autoptr(GArray) events = route_events(route, false);
    guint next = 0;
    for (guint tick = 0; tick < route->keys->len && !world_is_over(sim); tick++) {
        for (; next < events->len && g_array_index(events, RouteEvent, next).tick == tick; next++)
            controls_apply(&controls, &g_array_index(events, RouteEvent, next).input);
        sim_advance(sim, 1);
        Shape shape = node_shape(walker);
        Box box = shape_bounds(&shape);
        for (guint i = 0; i < reach->goals->len; i++) {
            Goal *goal = reach_goal(reach, i);
            if (goal->route || !goal_is_touched(goal, box))
                continue;
            goal->route = route_create(route->keys->data, tick + 1);
            goal->nearest = shape.centre;
            goal->distance = 0;
            goal->is_wanted |= goal->is_script;
        }
    }
}
