#include "sim/mover.h"

#include "sim/evaluate.h"
#include "sim/obstacles.h"

/* A node, and those of its behaviours that say what stops it. Each may be NULL. */
typedef struct {
    Context context;
    const Name *blockers;
    const Behaviour *bounce, *stay, *platformer;
} Stoppers;

bool mover_can_be_blocked(const Node *node)
{
    if (!node_has_behaviour(node, 1U << BEHAVIOUR_BOUNCE))
        return node_has_behaviour(node, 1U << BEHAVIOUR_BLOCK);
    for (size_t i = 0; i < node_behaviour_count(node); i++) {
        const Behaviour *behaviour = node_behaviour(node, i);
        if (behaviour->kind == BEHAVIOUR_BLOCK ||
            (behaviour->kind == BEHAVIOUR_BOUNCE && behaviour->names))
            return true;
    }
    return false;
}

static Stoppers stoppers_of(Sim *sim, Node *node)
{
    const Behaviour *block = node_find_behaviour(node, BEHAVIOUR_BLOCK);
    return (Stoppers){context_of(sim, node), block ? block->names : NULL,
                      node_find_behaviour(node, BEHAVIOUR_BOUNCE),
                      node_find_behaviour(node, BEHAVIOUR_STAY), node_find_feet(node)};
}

static void add_edges(const Context *context, const Behaviour *behaviour, Box near, GArray *found)
{
    if (behaviour && behaviour->edges.sides)
        obstacles_of_edges(world_area(context, behaviour->edges.inside), behaviour->edges.sides,
                           near, found);
}

static const GArray *find_walls(const void *data, WallKind kind, Vicinity near)
{
    const Stoppers *stoppers = data;
    Sim *sim = stoppers->context.sim;
    const Node *node = stoppers->context.self;
    GArray *found = g_array_set_size(sim->obstacles, 0);
    if (kind != WALLS_LADDERS) {
        obstacles_named(sim, node, stoppers->bounce ? stoppers->bounce->names : NULL, near, found);
        add_edges(&stoppers->context, stoppers->bounce, near.box, found);
        for (guint i = 0; i < found->len; i++)
            g_array_index(found, Obstacle, i).is_springy = true;
        obstacles_named(sim, node, stoppers->blockers, near, found);
        add_edges(&stoppers->context, stoppers->stay, near.box, found);
    }
    for (guint i = found->len; kind == WALLS_SOLID && stoppers->platformer && i-- > 0;)
        if (g_array_index(found, Obstacle, i)
                .is_one_way) /* by a <shape>, and it is dropping through */
            g_array_remove_index(found, i);
    if (kind == WALLS_SOLID)
        return found;
    guint solid = found->len;
    if (kind == WALLS_SOLID_AND_ONE_WAY)
        obstacles_named(sim, node, stoppers->platformer->platformer.one_way, near, found);
    near.takes_whole_cells = true; /* the top of a ladder is a one-way platform too */
    obstacles_named(sim, node, stoppers->platformer->platformer.ladders, near, found);
    obstacles_make_one_way(found, solid);
    return found;
}

static double springiness(const void *data)
{
    const Stoppers *stoppers = data;
    return evaluate_or(&stoppers->context, stoppers->bounce->bounce.keep, 1);
}

static bool has_moved(const void *data, const Obstacle *wall, Shape *shape, Vec *back)
{
    const Context *context = &((const Stoppers *)data)->context;
    const Body *own = bodies_of(context->sim->bodies, context->self);
    const Body *pusher = wall->node ? bodies_of(context->sim->bodies, wall->node) : NULL;
    if (!own || !pusher || pusher->bend_count > 0)
        return false;
    *shape = pusher->shape;
    *back = vec_subtract(vec_subtract(pusher->start, pusher->shape.centre),
                         vec_subtract(own->start, own->shape.centre));
    return true;
}

static MovementParameters parameters_of(const Stoppers *stoppers, Gait gait)
{
    return (MovementParameters){gait, node_collider(stoppers->context.self),
                                !stoppers->blockers && !stoppers->bounce && !stoppers->stay,
                                stoppers->platformer != NULL};
}

static JumpState *jump_of(const Stoppers *stoppers)
{
    return stoppers->platformer
               ? &node_behaviour_memory(stoppers->context.self, stoppers->platformer)->gait.jump
               : NULL;
}

static MovementState state_of(const Stoppers *stoppers)
{
    const Node *node = stoppers->context.self;
    return (MovementState){{node->now.x, node->now.y},
                           {node->now.vx, node->now.vy},
                           node->state.is_grounded,
                           stoppers->platformer ? *jump_of(stoppers) : (JumpState){0}};
}

static void set_state(const Stoppers *stoppers, MovementState state)
{
    Node *node = stoppers->context.self;
    node->now.x = state.position.x;
    node->now.y = state.position.y;
    node->now.vx = state.velocity.x;
    node->now.vy = state.velocity.y;
    node->state.is_grounded = state.is_grounded;
    JumpState *jump = jump_of(stoppers);
    if (!jump)
        return;
    stoppers->context.sim->needs_next_tick |= jump->grace != state.jump.grace ||
                                              jump->buffer != state.jump.buffer ||
                                              jump->is_rising != state.jump.is_rising;
    *jump = state.jump;
}

/* Bounces the node that was hit. By the time that it moves, the mover will have left it. */
static void rebound_other(Sim *sim, const Node *node, Node *other, Vec normal)
{
    Stoppers stoppers = stoppers_of(sim, other);
    if (!stoppers.bounce || !node_collides_as(node, stoppers.bounce->names) ||
        world_holds_still(sim, other))
        return;
    Vec velocity = {other->now.vx, other->now.vy};
    velocity = movement_deflect(velocity, vec_scale(normal, -1),
                                movement_spring(springiness(&stoppers), vec_dot(velocity, normal)));
    other->now.vx = velocity.x;
    other->now.vy = velocity.y;
}

void mover_step(Sim *sim, Node *node, Gait gait, const MovementInput *input, MovementReport *report)
{
    Stoppers stoppers = stoppers_of(sim, node);
    Walls walls = {&stoppers, find_walls, springiness, has_moved};
    MovementParameters parameters = parameters_of(&stoppers, gait);
    set_state(&stoppers, movement_step(&walls, &parameters, state_of(&stoppers), *input, report));
    if (report->pusher)
        bodies_bend(sim->bodies, node,
                    (Bend){bodies_of(sim->bodies, node)->start, 0, report->pusher});
    for (const MovementHit *hit = report->hits; hit < report->hits + report->hit_count; hit++) {
        bodies_bend(sim->bodies, node, hit->bend);
        if (hit->bend.struck)
            rebound_other(sim, node, hit->bend.struck, hit->normal);
    }
}

MovementParameters mover_parameters(Sim *sim, Node *node, Gait gait)
{
    Stoppers stoppers = stoppers_of(sim, node);
    return parameters_of(&stoppers, gait);
}

MovementState mover_state(Sim *sim, Node *node)
{
    Stoppers stoppers = stoppers_of(sim, node);
    return state_of(&stoppers);
}

const GArray *mover_walls(Sim *sim, Node *node, WallKind kind, Vicinity near)
{
    Stoppers stoppers = stoppers_of(sim, node);
    return find_walls(&stoppers, kind, near);
}

bool mover_would_jump(Sim *sim, Node *node, Gait gait, MovementInput input)
{
    Stoppers stoppers = stoppers_of(sim, node);
    MovementState state = state_of(&stoppers);
    if (!input.pressed_jump && state.jump.buffer <= 1)
        return false;
    MovementParameters parameters = parameters_of(&stoppers, gait);
    state = movement_steer(&(Walls){&stoppers, find_walls}, &parameters, state, &input);
    return state.jump.buffer == 0 && state.jump.grace == 0; /* a jump uses up both */
}

typedef enum { FLOOR_NONE, FLOOR_LEVEL, FLOOR_SLOPING, FLOOR_FAR } Floor;

/* What lies under one of the body's bottom corners. It looks as far down as a slope could fall. */
static Floor floor_under(const Stoppers *stoppers, Box body, Direction side)
{
    const double thickness = 0.25;
    double height = body.bottom - body.top;
    Shape probe = {
        {side == LEFT ? body.left + thickness : body.right - thickness, body.bottom - height / 2},
        {thickness, thickness}};
    Vec way = {0, height / 2 + 2 * (body.right - body.left)};
    Box path = shape_bounds(&probe);
    path.bottom += way.y;
    const GArray *walls =
        find_walls(stoppers, WALLS_SOLID_AND_ONE_WAY, (Vicinity){path, probe.centre});
    Hit first = {INFINITY};
    for (guint i = 0; i < walls->len; i++) {
        Hit hit;
        const Shape *wall = &g_array_index(walls, Obstacle, i).shape;
        if (!shape_overlaps(&probe, wall) && shape_sweep(&probe, way, wall, &hit) &&
            hit.time < first.time)
            first = hit;
    }
    if (isinf(first.time))
        return FLOOR_NONE;
    if (first.normal.x != 0)
        return FLOOR_SLOPING;
    return first.time * way.y <= height / 2 + height / 5 ? FLOOR_LEVEL : FLOOR_FAR;
}

/* At the foot of a slope, the leading corner is high over level ground, and that is no ledge. */
bool mover_is_at_ledge(Sim *sim, Node *node, Direction way)
{
    Stoppers stoppers = stoppers_of(sim, node);
    Shape shape = node_shape(node);
    Floor ahead = floor_under(&stoppers, shape_bounds(&shape), way);
    return ahead == FLOOR_NONE ||
           (ahead == FLOOR_FAR && floor_under(&stoppers, shape_bounds(&shape),
                                              way == LEFT ? RIGHT : LEFT) != FLOOR_SLOPING);
}

void mover_steer(Sim *sim, Node *node, Gait gait, MovementInput *input)
{
    Stoppers stoppers = stoppers_of(sim, node);
    MovementParameters parameters = parameters_of(&stoppers, gait);
    set_state(&stoppers, movement_steer(&(Walls){&stoppers, find_walls}, &parameters,
                                        state_of(&stoppers), input));
}

/* Whether the node's shape is clear after that motion. What is in the way but can be pushed goes
 * into `pushed` instead, if that is not NULL. */
static bool has_room(const Stoppers *stoppers, Vec motion, const Name *pushes, GPtrArray *pushed)
{
    Sim *sim = stoppers->context.sim;
    Shape shape = node_shape(stoppers->context.self);
    shape.centre = vec_add(shape.centre, motion);
    bool stands = stoppers->platformer && !jump_of(stoppers)->is_dropping;
    find_walls(stoppers, stands ? WALLS_SOLID_AND_ONE_WAY : WALLS_SOLID, vicinity_of(&shape));
    obstacles_named(sim, stoppers->context.self, pushes, vicinity_of(&shape), sim->obstacles);
    for (guint i = 0; i < sim->obstacles->len; i++) {
        const Obstacle *obstacle = &g_array_index(sim->obstacles, Obstacle, i);
        if (!shape_overlaps(&shape, &obstacle->shape))
            continue;
        if (!pushed || !obstacle->node || !node_collides_as(obstacle->node, pushes))
            return false;
        if (!g_ptr_array_find(pushed, obstacle->node, NULL))
            g_ptr_array_add(pushed, obstacle->node);
    }
    return true;
}

/* A pushed node is stopped by what stops the pusher, unless it has a <block> of its own. */
static bool can_be_pushed(const Stoppers *pusher, Node *node, Vec motion, const Name *pushes)
{
    Stoppers pushed = stoppers_of(pusher->context.sim, node);
    pushed.blockers = pushed.blockers ? pushed.blockers : pusher->blockers;
    pushed.stay = pushed.stay ? pushed.stay : pusher->stay;
    return has_room(&pushed, motion, pushes, NULL);
}

bool mover_hop(Sim *sim, Node *node, Vec step, const Name *pushes)
{
    Stoppers stoppers = stoppers_of(sim, node);
    Transform to_scene = node_scene_transform(node->parent);
    Vec motion = transform_vector(&to_scene, step);
    g_autoptr(GPtrArray) pushed = g_ptr_array_new();
    bool can_go = has_room(&stoppers, motion, pushes, pushed);
    for (guint i = 0; can_go && i < pushed->len; i++)
        can_go = can_be_pushed(&stoppers, pushed->pdata[i], motion, pushes);
    if (!can_go) {
        bodies_bend(sim->bodies, node, (Bend){vec_add(node_shape(node).centre, motion), 0.5});
        return false;
    }

    node->now.x += step.x;
    node->now.y += step.y;
    world_changed(sim, node, true);
    for (guint i = 0; i < pushed->len; i++) {
        world_shift(pushed->pdata[i], motion);
        world_changed(sim, pushed->pdata[i], true);
        bodies_bend(sim->bodies, node, (Bend){node_shape(node).centre, 0.5, pushed->pdata[i]});
    }
    return true;
}
