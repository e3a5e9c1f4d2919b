#include "sim/mover.h"

#include "base/limits.h"
#include "sim/evaluate.h"
#include "sim/obstacles.h"

/* How far inside an obstacle a hit is recorded, so that the two count as touching. */
static const double GRAZE = 1e-3;

/* Slower rebounds than this, in pixels a second, come to rest instead of trembling for ever. */
static const double SLOWEST_REBOUND = 20;

enum { MOST_WAYS_OUT = 4 };

typedef struct {
    Context context;
    const Name *blockers;
    const Behaviour *bounce, *stay;
    Shape shape;
    Vec velocity, gain; /* in the scene's pixels, like the shape */
    const Node *ram;    /* what is pushing it, and so is not in its way */
    Node *ground;
    bool has_hit;
} Mover;

static Mover mover_for(Sim *sim, Node *node)
{
    const Behaviour *block = node_find_behaviour(node, BEHAVIOUR_BLOCK);
    return (Mover){context_of(sim, node), block ? block->names : NULL,
                   node_find_behaviour(node, BEHAVIOUR_BOUNCE),
                   node_find_behaviour(node, BEHAVIOUR_STAY)};
}

bool mover_gives_way(const Node *node)
{
    const Behaviour *bounce = node_find_behaviour(node, BEHAVIOUR_BOUNCE);
    return (bounce && bounce->names) || node_find_behaviour(node, BEHAVIOUR_BLOCK);
}

static void add_edges(const Mover *mover, const Behaviour *behaviour, Box near, GArray *found)
{
    if (behaviour && behaviour->edges.sides)
        obstacles_of_edges(world_area(&mover->context, behaviour->edges.inside),
                           behaviour->edges.sides, near, found);
}

static const GArray *gather(const Mover *mover, Vec motion)
{
    Sim *sim = mover->context.sim;
    Shape end = {vec_add(mover->shape.centre, motion), mover->shape.half, mover->shape.radius};
    Box near = box_union(shape_bounds(&mover->shape), shape_bounds(&end));
    GArray *found = g_array_set_size(sim->obstacles, 0);
    if (mover->bounce)
        obstacles_named(sim, mover->context.self, mover->bounce->names, near, found);
    add_edges(mover, mover->bounce, near, found);
    for (guint i = 0; i < found->len; i++)
        g_array_index(found, Obstacle, i).is_springy = true;
    obstacles_named(sim, mover->context.self, mover->blockers, near, found);
    add_edges(mover, mover->stay, near, found);
    return found;
}

/* What already overlaps the mover only keeps it from going deeper. */
static const Obstacle *first_hit(const Mover *mover, Vec motion, Hit *first)
{
    const GArray *obstacles = gather(mover, motion);
    const Obstacle *struck = NULL;
    for (guint i = 0; i < obstacles->len; i++) {
        const Obstacle *obstacle = &g_array_index(obstacles, Obstacle, i);
        if (mover->ram && obstacle->node == mover->ram)
            continue;
        Hit hit = {0};
        bool hits = obstacle_depth(obstacle, &mover->shape, &hit.normal) > SHAPE_SKIN
                        ? vec_dot(motion, hit.normal) < -SHAPE_SKIN
                        : shape_sweep(&mover->shape, motion, &obstacle->shape, &hit);
        if (hits && (!struck || hit.priority < first->priority)) {
            struck = obstacle;
            *first = hit;
        }
    }
    return struck;
}

/* Takes away what goes into the surface, and sends `spring` times that back out. */
static Vec deflect(Vec v, Vec normal, double spring)
{
    return vec_subtract(v, vec_scale(normal, lesser(vec_dot(v, normal), 0) * (1 + spring)));
}

static double spring_of(Sim *sim, Node *node, double impact)
{
    const Behaviour *bounce = node_find_behaviour(node, BEHAVIOUR_BOUNCE);
    Context context = context_of(sim, node);
    double spring = greater(evaluate_or(&context, bounce->bounce.keep, 1), 0);
    if (impact * spring > LIMIT_COORDINATE)
        return LIMIT_COORDINATE / impact;
    return spring < 1 && impact * spring < SLOWEST_REBOUND ? 0 : spring;
}

/* The other node will find the mover gone by its own turn, so it rebounds now. */
static void rebound_other(const Mover *mover, Node *other, Vec normal)
{
    const Behaviour *bounce = node_find_behaviour(other, BEHAVIOUR_BOUNCE);
    if (!bounce || !node_collides_as(mover->context.self, bounce->names) || node_is_frozen(other))
        return;
    Vec velocity = {other->now.vx, other->now.vy};
    velocity = deflect(velocity, vec_scale(normal, -1),
                       spring_of(mover->context.sim, other, vec_dot(velocity, normal)));
    other->now.vx = velocity.x;
    other->now.vy = velocity.y;
}

/* Returns how far the node rebounds in the rest of the tick. */
static double react(Mover *mover, Obstacle obstacle, Vec normal, double time)
{
    Sim *sim = mover->context.sim;
    Node *node = mover->context.self;
    bodies_bend(sim->bodies, node,
                (Bend){vec_add(mover->shape.centre, vec_scale(normal, -GRAZE)), time},
                obstacle.node);
    if (normal.y < -0.7) {
        node->is_grounded = true;
        mover->ground = obstacle.node;
    }
    /* It rebounds with the speed that it has at this moment, or a ball would gain height. */
    Vec late = vec_scale(mover->gain, 1 - time);
    Vec impact = vec_subtract(mover->velocity, late);
    double spring = obstacle.is_springy ? spring_of(sim, node, -vec_dot(impact, normal)) : 0;
    Vec rebound = deflect(impact, normal, spring);
    mover->velocity = deflect(vec_add(rebound, late), normal, 0);
    if (obstacle.node)
        rebound_other(mover, obstacle.node, normal);
    double speed = vec_dot(vec_add(rebound, vec_scale(late, 0.5)), normal);
    return spring > 0 ? greater(speed, 0) * (1 - time) / TICKS_PER_SECOND : 0;
}

static void travel(Mover *mover, Vec motion, bool is_own_motion)
{
    Vec intended = motion;
    double time = 0;
    for (int turn = 0; turn < MOST_BENDS && !vec_is_zero(motion); turn++) {
        Hit hit = {0};
        const Obstacle *obstacle = first_hit(mover, motion, &hit);
        mover->shape.centre =
            vec_add(mover->shape.centre, vec_scale(motion, obstacle ? hit.time : 1));
        if (!obstacle)
            return;
        mover->has_hit = true;
        time += (1 - time) * hit.time;
        double rebound = is_own_motion ? react(mover, *obstacle, hit.normal, time) : 0;
        motion = vec_add(deflect(vec_scale(motion, 1 - hit.time), hit.normal, 0),
                         vec_scale(hit.normal, rebound));
        if (rebound > 0)
            intended = motion;
        if (vec_dot(motion, intended) <= 0) /* wedged: sliding on would only go to and fro */
            return;
    }
}

/* What has moved in this tick pushes the node ahead of it, however far it went. */
static void give_way(Mover *mover)
{
    Sim *sim = mover->context.sim;
    const Body *own = bodies_of(sim->bodies, mover->context.self);
    const GArray *obstacles = gather(mover, (Vec){0, 0});
    for (guint i = 0; i < obstacles->len; i++) {
        const Node *node = g_array_index(obstacles, Obstacle, i).node;
        const Body *ram = node ? bodies_of(sim->bodies, node) : NULL;
        if (!ram || ram->bend_count > 0)
            continue;
        Vec back = vec_subtract(vec_subtract(ram->start, ram->shape.centre),
                                vec_subtract(own->start, own->shape.centre));
        Shape before = {vec_add(ram->shape.centre, back), ram->shape.half, ram->shape.radius};
        Hit hit;
        if (!shape_sweep(&mover->shape, back, &before, &hit) ||
            shape_overlaps(&mover->shape, &before))
            continue;
        bodies_bend(sim->bodies, mover->context.self, (Bend){own->start, 0}, node);
        mover->has_hit = true;
        mover->ram = node;
        travel(mover, vec_scale(hit.normal, -vec_dot(back, hit.normal) * (1 - hit.time)), false);
        mover->ram = NULL;
        return;
    }
}

/* The shortest way out of what the node is deepest in, of those that are less deep than `limit`. */
static double way_out(const Mover *mover, double limit, Vec *way)
{
    const GArray *obstacles = gather(mover, (Vec){0, 0});
    double deepest = 0;
    for (guint i = 0; i < obstacles->len; i++) {
        Vec normal;
        double depth =
            obstacle_depth(&g_array_index(obstacles, Obstacle, i), &mover->shape, &normal);
        if (depth > greater(deepest, SHAPE_SKIN) && depth < limit) {
            deepest = depth;
            *way = vec_scale(normal, depth);
        }
    }
    return deepest;
}

/* The node was put inside something. One way out may be barred by another thing, as in a corner. */
static void get_out(Mover *mover)
{
    Vec way = {0, 0};
    double depth = INFINITY;
    for (int i = 0; i < MOST_WAYS_OUT && (depth = way_out(mover, depth, &way)) > 0; i++) {
        mover->has_hit = true;
        travel(mover, way, false);
    }
}

/* Takes off the rounding that a hit leaves, so that a node flush with a wall is at a round number.
 */
static double tidied(double value)
{
    return ldexp(round(ldexp(value, 24)), -24);
}

Node *mover_move(Sim *sim, Node *node, Vec step, Vec gain)
{
    Fields *now = &node->now;
    Mover mover = mover_for(sim, node);
    Transform to_scene = TRANSFORM_IDENTITY;
    Transform to_parent = TRANSFORM_IDENTITY;
    node->is_grounded = false;
    if (mover.blockers || mover.bounce || mover.stay) {
        to_scene = node_scene_transform(node->parent);
        mover.shape = node_shape(node);
        mover.velocity = transform_vector(&to_scene, (Vec){now->vx, now->vy});
        mover.gain = transform_vector(&to_scene, gain);
        Vec start = mover.shape.centre;
        give_way(&mover);
        get_out(&mover);
        travel(&mover, transform_vector(&to_scene, step), true);
        mover.has_hit &= transform_invert(&to_scene, &to_parent);
        if (mover.has_hit)
            step = transform_vector(&to_parent, vec_subtract(mover.shape.centre, start));
    }
    now->x += step.x;
    now->y += step.y;
    if (mover.has_hit) {
        Vec velocity = transform_vector(&to_parent, mover.velocity);
        now->x = tidied(now->x);
        now->y = tidied(now->y);
        now->vx = velocity.x;
        now->vy = velocity.y;
    }
    return mover.ground;
}

/* Whether the mover's shape is clear after that motion. What is in the way but can be pushed goes
 * into `pushed` instead, if that is not NULL. */
static bool has_room(Mover mover, Vec motion, const Name *pushes, GPtrArray *pushed)
{
    Sim *sim = mover.context.sim;
    mover.shape.centre = vec_add(mover.shape.centre, motion);
    gather(&mover, (Vec){0, 0});
    obstacles_named(sim, mover.context.self, pushes, shape_bounds(&mover.shape), sim->obstacles);
    for (guint i = 0; i < sim->obstacles->len; i++) {
        const Obstacle *obstacle = &g_array_index(sim->obstacles, Obstacle, i);
        if (!shape_overlaps(&mover.shape, &obstacle->shape))
            continue;
        if (!pushed || !obstacle->node || !node_collides_as(obstacle->node, pushes))
            return false;
        if (!g_ptr_array_find(pushed, obstacle->node, NULL))
            g_ptr_array_add(pushed, obstacle->node);
    }
    return true;
}

/* A pushed node is stopped by what stops the pusher, unless it has a <block> of its own. */
static bool can_be_pushed(const Mover *pusher, Node *node, Vec motion, const Name *pushes)
{
    Mover pushed = mover_for(pusher->context.sim, node);
    pushed.shape = node_shape(node);
    pushed.blockers = pushed.blockers ? pushed.blockers : pusher->blockers;
    pushed.stay = pushed.stay ? pushed.stay : pusher->stay;
    return has_room(pushed, motion, pushes, NULL);
}

bool mover_hop(Sim *sim, Node *node, Vec step, const Name *pushes)
{
    Mover mover = mover_for(sim, node);
    mover.shape = node_shape(node);
    Transform to_scene = node_scene_transform(node->parent);
    Vec motion = transform_vector(&to_scene, step);
    g_autoptr(GPtrArray) pushed = g_ptr_array_new();
    bool can_go = has_room(mover, motion, pushes, pushed);
    for (guint i = 0; can_go && i < pushed->len; i++)
        can_go = can_be_pushed(&mover, pushed->pdata[i], motion, pushes);
    if (!can_go) {
        bodies_bend(sim->bodies, node, (Bend){vec_add(mover.shape.centre, motion), 0.5}, NULL);
        return false;
    }

    node->now.x += step.x;
    node->now.y += step.y;
    world_changed(sim, node, true);
    for (guint i = 0; i < pushed->len; i++) {
        world_shift(pushed->pdata[i], motion);
        world_changed(sim, pushed->pdata[i], true);
        bodies_bend(sim->bodies, node, (Bend){node_shape(node).centre, 0.5}, pushed->pdata[i]);
    }
    return true;
}
