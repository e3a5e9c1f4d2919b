#include "sim/camera.h"

#include "sim/evaluate.h"

/* An area smaller than the view sits in its middle. */
static double kept_within(double start, double length, double low, double high)
{
    return high - low <= length ? (low + high - length) / 2
                                : lesser(greater(start, low), high - length);
}

void camera_follow(Sim *sim, FollowMoment moment)
{
    Node *node = sim->camera_owner;
    if (!node)
        return;
    const Behaviour *camera = node_find_behaviour(node, BEHAVIOUR_CAMERA);
    Context context = context_of(sim, node);
    Play *play = &sim->scene->play;
    double zoom = camera->camera.zoom;
    Vec size = {sim->scene->viewport.x / zoom, sim->scene->viewport.y / zoom};

    /* A whole number of the view's pixels from the node, so that the two round alike. */
    Box box = node_scene_bounds(node);
    Vec goal = {box.left - snap((size.x - (box.right - box.left)) / 2 * zoom) / zoom,
                box.top - snap((size.y - (box.bottom - box.top)) / 2 * zoom) / zoom};
    if (camera->edges.inside || sim->first_map) {
        Box area = world_area(&context, NULL);
        goal = (Vec){kept_within(goal.x, size.x, area.left, area.right),
                     kept_within(goal.y, size.y, area.top, area.bottom)};
    }
    Vec behind = vec_subtract(play->camera, goal);
    double lag = evaluate_or(&context, camera->time, 0) * TICKS_PER_SECOND;
    if (moment == FOLLOW_AFTER_EDIT && lag > 1)
        goal = play->camera;
    if (moment == FOLLOW_AFTER_TICK && lag > 1 && vec_length(behind) > 0.05)
        goal = vec_add(goal, vec_scale(behind, 1 - 1 / lag));
    sim->has_changed |= !vec_is_zero(vec_subtract(play->camera, goal)) || play->zoom != zoom;
    play->camera = goal;
    play->zoom = zoom;
}
