#include "reach/proof.h"

#include "reach/goals.h"

void proof_play(Reach *reach, Scene *scene, const Route *route)
{
    Controls controls = {0};
    scene_start(scene);
    g_autoptr(Sim) sim = sim_create(scene, &controls);
    const Node *walker = scene_find_in_play(scene, scene->walker);
    const Keys *keys = route->keys->data;
    for (guint tick = 0; tick < route->keys->len && !world_is_over(sim); tick++) {
        keys_apply(keys[tick], tick > 0 ? keys[tick - 1] : 0, &controls);
        sim_advance(sim, 1);
        Shape shape = node_shape(walker);
        Box box = shape_bounds(&shape);
        for (guint i = 0; i < reach->goals->len; i++) {
            Goal *goal = reach_goal(reach, i);
            if (!goal->route && goal_is_touched(goal, box))
                goal_set_route(goal, route_create(keys, tick + 1), shape.centre);
        }
    }
}
