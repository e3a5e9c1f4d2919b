/* The behaviours that follow a target or a path, and the one that leaves a trail. */
#include "sim/behaviours.h"
#include "sim/routes.h"
#include "sim/touches.h"

void behave_chase(const BehaviourCall *call)
{
    const Context *context = &call->context;
    const Name *names = call->behaviour->names;
    Node *node = call->node;
    Vec here = node_shape(node).centre;
    Vec there = here;
    const Node *target = world_nearest(context, names, here);
    if (names_contain(names, NAME_POINTER))
        world_point(context, NAME_POINTER, here, &there);
    else if (target)
        there = node_shape(target).centre;

    Vec apart = world_to_parent(node, vec_subtract(there, here));
    double distance = vec_length(apart);
    if (distance < SHAPE_SKIN ||
        distance > evaluate_or(context, call->behaviour->chase.range, INFINITY))
        return;
    /* It stops on its target instead of overshooting to and fro. */
    double reach =
        lesser(evaluate_or(context, call->behaviour->speed, 0) / TICKS_PER_SECOND, distance);
    Vec step = vec_scale(apart, reach / distance);
    const Name *around = call->behaviour->chase.around;
    Vec motion;
    if (around && reach > 0 &&
        routes_follow(context->sim, node, around, there,
                      vec_length(vec_subtract(there, here)) * reach / distance, &motion))
        step = world_to_parent(node, motion);
    call->input->shift = vec_add(call->input->shift, step);
}

/* The point that far along the path, which starts at 0,0. If the path is shorter, `*distance` is
 * left holding what is over. */
static Vec point_along(const GArray *points, bool is_closed, double *distance)
{
    Vec from = {0, 0};
    for (guint i = 0; i < points->len + is_closed; i++) {
        Vec to = i < points->len ? g_array_index(points, Vec, i) : (Vec){0, 0};
        double length = vec_length(vec_subtract(to, from));
        if (*distance < length) {
            Vec point = vec_add(from, vec_scale(vec_subtract(to, from), *distance / length));
            *distance = 0;
            return point;
        }
        *distance -= length;
        from = to;
    }
    return from;
}

void behave_patrol(const BehaviourCall *call)
{
    const double beyond_any_path = 0x1p32;
    Node *node = call->node;
    BehaviourMemory *memory = call->memory;
    const GArray *points = call->behaviour->patrol.points ? call->behaviour->patrol.points
                           : node->path                   ? node->path
                                                          : node->points;
    Repeat repeat = call->behaviour->patrol.repeat;
    if (!points)
        return;
    /* Relative to where the file has the node, so that editing that moves the whole path. */
    Vec home = {node->state.origin->now.x, node->state.origin->now.y};
    Vec here = {node->now.x, node->now.y};
    if (!memory->has_begun)
        memory->anchor = vec_subtract(here, home);

    double left_over = beyond_any_path;
    point_along(points, repeat == REPEAT_LOOP, &left_over);
    double length = beyond_any_path - left_over;
    double lap = repeat == REPEAT_BACK_AND_FORTH ? 2 * length : length;
    double before = memory->progress;
    memory->progress +=
        greater(evaluate_or(&call->context, call->behaviour->speed, 0), 0) / TICKS_PER_SECOND;
    memory->progress = repeat == REPEAT_ONCE || lap == 0 ? lesser(memory->progress, lap)
                                                         : fmod(memory->progress, lap);
    call->context.sim->needs_next_tick |= memory->progress != before;

    double distance = lesser(memory->progress, 2 * length - memory->progress);
    Vec goal = vec_add(vec_add(home, memory->anchor),
                       point_along(points, repeat == REPEAT_LOOP, &distance));
    call->input->shift = vec_add(call->input->shift, vec_subtract(goal, here));
}

static void shorten_trail(const BehaviourCall *call)
{
    g_autoptr(GPtrArray) parts =
        world_select(&call->context, (Name[]){call->behaviour->trail.template, NULL});
    double room = floor(evaluate_or(&call->context, call->behaviour->trail.length, 0));
    for (guint i = parts->len; i-- > 0;) {
        Node *part = parts->pdata[i];
        if (part->state.leader == call->node->state.serial && room-- < 1)
            world_remove(call->context.sim, part);
    }
}

/* As in Snake: the parts do not move. A new one is laid behind the node, and the oldest removed. */
void behave_trail(const BehaviourCall *call)
{
    Node *node = call->node;
    Sim *sim = call->context.sim;
    BehaviourMemory *memory = call->memory;
    Vec here = {node->now.x, node->now.y};
    if (!memory->has_begun)
        memory->anchor = call->start;
    Box own = node_own_bounds(node);
    double spacing = call->behaviour->trail.spacing > 0
                         ? call->behaviour->trail.spacing
                         : lesser((own.right - own.left) * node->now.scale_x,
                                  (own.bottom - own.top) * node->now.scale_y);
    Vec back = vec_subtract(memory->anchor, here);
    if (vec_length(back) < greater(spacing, 1) - SHAPE_SKIN)
        return;
    memory->anchor = here;

    Node *part = world_spawn(sim, call->behaviour->trail.template, node->parent, node->place);
    if (!part)
        return;
    part->state.leader = node->state.serial;
    Transform to_scene = node_scene_transform(node->parent);
    Vec place = vec_add(node_shape(node).centre, transform_vector(&to_scene, back));
    world_shift(part, vec_subtract(place, node_shape(part).centre));
    world_changed(sim, part, true);
    touches_assume(sim, node, part); /* it passed that place before the part was there */
    shorten_trail(call);
}
