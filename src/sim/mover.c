#include "sim/mover.h"

#include "sim/travel.h"

enum { MOST_WAYS_OUT = 4 };

bool mover_gives_way(const Node *node)
{
    for (size_t i = 0; i < node_behaviour_count(node); i++) {
        const Behaviour *behaviour = node_behaviour(node, i);
        if (behaviour->kind == BEHAVIOUR_BLOCK ||
            (behaviour->kind == BEHAVIOUR_BOUNCE && behaviour->names))
            return true;
    }
    return false;
}

/* What has moved in this tick pushes the node ahead of it, however far it went. */
static void give_way(Mover *mover)
{
    Sim *sim = mover->context.sim;
    const Body *own = bodies_of(sim->bodies, mover->context.self);
    const GArray *obstacles = mover_gather(mover, (Vec){0, 0});
    for (guint i = 0; i < obstacles->len; i++) {
        const Node *node = g_array_index(obstacles, Obstacle, i).node;
        bool is_one_way = g_array_index(obstacles, Obstacle, i).is_one_way;
        const Body *ram = node ? bodies_of(sim->bodies, node) : NULL;
        if (!ram || ram->bend_count > 0)
            continue;
        Vec back = vec_subtract(vec_subtract(ram->start, ram->shape.centre),
                                vec_subtract(own->start, own->shape.centre));
        Shape before = {vec_add(ram->shape.centre, back), ram->shape.half, ram->shape.radius};
        Hit hit;
        if (!shape_sweep(&mover->shape, back, &before, &hit) ||
            shape_overlaps(&mover->shape, &before) || (is_one_way && !is_floor(hit.normal)))
            continue;
        bodies_bend(sim->bodies, mover->context.self, (Bend){own->start, 0}, node);
        mover->has_hit = true;
        mover->ram = node;
        mover_travel(mover, vec_scale(hit.normal, -vec_dot(back, hit.normal) * (1 - hit.time)),
                     false);
        mover->ram = NULL;
        return;
    }
}

/* The shortest way out of what the node is deepest in, of those that are less deep than `limit`. */
static double way_out(const Mover *mover, double limit, Vec *way)
{
    const GArray *obstacles = mover_gather(mover, (Vec){0, 0});
    double deepest = 0;
    for (guint i = 0; i < obstacles->len; i++) {
        Vec normal;
        const Obstacle *obstacle = &g_array_index(obstacles, Obstacle, i);
        double depth = obstacle_depth(obstacle, &mover->shape, &normal);
        if (!obstacle->is_one_way && depth > greater(deepest, SHAPE_SKIN) && depth < limit) {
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
        mover_travel(mover, way, false);
    }
}

/* Goes straight until it hits something, if it does. */
static const Obstacle *probe(Mover *mover, Vec motion, Hit *hit)
{
    const Obstacle *obstacle = mover_first_hit(mover, motion, hit);
    mover->shape.centre = vec_add(mover->shape.centre, vec_scale(motion, obstacle ? hit->time : 1));
    return obstacle;
}

/* Puts the mover on a floor that is at most `depth` below the trial, if there is one. */
static bool settle(Mover *mover, Mover trial, double depth)
{
    Hit hit = {0};
    const Obstacle *floor = probe(&trial, (Vec){0, depth}, &hit);
    if (!floor || !is_floor(hit.normal))
        return false;
    mover->shape = trial.shape;
    mover->velocity.y = 0;
    mover->ground = floor->node;
    mover->has_hit = mover->context.self->is_grounded = true;
    return true;
}

/* Feet that were on the ground step over a lip of a fifth of their height, since walls that are
 * drawn by hand seldom meet exactly, and follow the ground downhill. */
static void keep_to_ground(Mover *mover, double run, double gone, double speed)
{
    double lip = 2 * (mover->shape.half.y + mover->shape.radius) / 5;
    if (fabs(run) - fabs(gone) > SHAPE_SKIN && run * mover->velocity.x >= 0) {
        Mover trial = *mover;
        Hit hit = {0};
        probe(&trial, (Vec){0, -lip}, &hit);
        if (!probe(&trial, (Vec){run - gone, 0}, &hit) && settle(mover, trial, lip))
            mover->velocity.x = speed;
    }
    if (!mover->context.self->is_grounded)
        settle(mover, *mover, 2 * fabs(run));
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
    bool is_on_foot = mover.feet && node->is_grounded && gain.y > 0 && step.y > 0;
    node->is_grounded = false;
    if (mover.blockers || mover.bounce || mover.stay) {
        to_scene = node_scene_transform(node->parent);
        mover.shape = node_shape(node);
        mover.velocity = transform_vector(&to_scene, (Vec){now->vx, now->vy});
        mover.gain = transform_vector(&to_scene, gain);
        Vec start = mover.shape.centre;
        give_way(&mover);
        get_out(&mover);
        Vec motion = transform_vector(&to_scene, step);
        double from = mover.shape.centre.x;
        double speed = mover.velocity.x;
        mover_travel(&mover, motion, true);
        if (is_on_foot && mover.velocity.y >= 0)
            keep_to_ground(&mover, motion.x, mover.shape.centre.x - from, speed);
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
    mover_gather(&mover, (Vec){0, 0});
    obstacles_named(sim, mover.context.self, pushes, vicinity_of(&mover.shape), sim->obstacles);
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
