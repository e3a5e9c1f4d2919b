#include "sim/travel.h"

#include "base/limits.h"
#include "sim/evaluate.h"

/* How far inside an obstacle a hit is recorded, so that the two count as touching. */
static const double GRAZE = 1e-3;

/* Slower rebounds than this, in pixels a second, come to rest instead of trembling for ever. */
static const double SLOWEST_REBOUND = 20;

Mover mover_for(Sim *sim, Node *node)
{
    const Behaviour *block = node_find_behaviour(node, BEHAVIOUR_BLOCK);
    const Behaviour *feet = node_find_behaviour(node, BEHAVIOUR_PLATFORMER);
    return (Mover){context_of(sim, node),
                   block ? block->names : NULL,
                   node_find_behaviour(node, BEHAVIOUR_BOUNCE),
                   node_find_behaviour(node, BEHAVIOUR_STAY),
                   feet,
                   feet && node_behaviour_memory(node, feet)->platformer.is_dropping};
}

static void add_edges(const Mover *mover, const Behaviour *behaviour, Box near, GArray *found)
{
    if (behaviour && behaviour->edges.sides)
        obstacles_of_edges(world_area(&mover->context, behaviour->edges.inside),
                           behaviour->edges.sides, near, found);
}

/* The top of a ladder is a one-way platform too. */
static void add_one_way(const Mover *mover, Vicinity near, GArray *found)
{
    guint first = found->len;
    const Context *context = &mover->context;
    obstacles_named(context->sim, context->self, mover->feet->platformer.one_way, near, found);
    near.takes_whole_cells = true;
    obstacles_named(context->sim, context->self, mover->feet->platformer.ladders, near, found);
    for (guint i = first; i < found->len; i++)
        g_array_index(found, Obstacle, i).is_one_way = true;
}

const GArray *mover_gather(const Mover *mover, Vec motion)
{
    Sim *sim = mover->context.sim;
    Shape end = {vec_add(mover->shape.centre, motion), mover->shape.half, mover->shape.radius};
    Vicinity near = {box_union(shape_bounds(&mover->shape), shape_bounds(&end)),
                     mover->shape.centre};
    GArray *found = g_array_set_size(sim->obstacles, 0);
    if (mover->bounce)
        obstacles_named(sim, mover->context.self, mover->bounce->names, near, found);
    add_edges(mover, mover->bounce, near.box, found);
    for (guint i = 0; i < found->len; i++)
        g_array_index(found, Obstacle, i).is_springy = true;
    obstacles_named(sim, mover->context.self, mover->blockers, near, found);
    add_edges(mover, mover->stay, near.box, found);
    if (mover->feet && !mover->is_dropping)
        add_one_way(mover, near, found);
    return found;
}

/* What already overlaps the mover only keeps it from going deeper. */
static bool hits(const Mover *mover, Vec motion, const Obstacle *obstacle, Hit *hit)
{
    if (obstacle_depth(obstacle, &mover->shape, &hit->normal) > SHAPE_SKIN)
        return !obstacle->is_one_way && vec_dot(motion, hit->normal) < -SHAPE_SKIN;
    return shape_sweep(&mover->shape, motion, &obstacle->shape, hit) &&
           (!obstacle->is_one_way ||
            (is_floor(hit->normal) && !(obstacle->buried_sides >> UP & 1)));
}

const Obstacle *mover_first_hit(const Mover *mover, Vec motion, Hit *first)
{
    const GArray *obstacles = mover_gather(mover, motion);
    const Obstacle *struck = NULL;
    for (guint i = 0; i < obstacles->len; i++) {
        const Obstacle *obstacle = &g_array_index(obstacles, Obstacle, i);
        if (mover->ram && obstacle->node == mover->ram)
            continue;
        Hit hit = {0};
        if (hits(mover, motion, obstacle, &hit) && (!struck || hit.priority < first->priority)) {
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

/* Feet neither slip down a slope nor lose speed on it, and cannot run up a wall that leans. */
static Vec slide(const Mover *mover, Vec v, Vec normal)
{
    if (!mover->feet || normal.y >= 0 || normal.x == 0)
        return deflect(v, normal, 0);
    if (is_floor(normal))
        return (Vec){v.x, lesser(v.y, -v.x * normal.x / normal.y)};
    return deflect((Vec){v.x * normal.x < 0 ? 0 : v.x, v.y}, normal, 0);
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
    if (is_floor(normal)) {
        node->is_grounded = true;
        mover->ground = obstacle.node;
    }
    /* It rebounds with the speed that it has at this moment, or a ball would gain height. */
    Vec late = vec_scale(mover->gain, 1 - time);
    Vec impact = vec_subtract(mover->velocity, late);
    double spring = obstacle.is_springy ? spring_of(sim, node, -vec_dot(impact, normal)) : 0;
    Vec rebound = deflect(impact, normal, spring);
    if (!mover->feet || spring > 0)
        mover->velocity = deflect(vec_add(rebound, late), normal, 0);
    else if (is_floor(normal))
        mover->velocity.y = lesser(mover->velocity.y, 0);
    else
        mover->velocity = slide(mover, mover->velocity, normal);
    if (obstacle.node)
        rebound_other(mover, obstacle.node, normal);
    double speed = vec_dot(vec_add(rebound, vec_scale(late, 0.5)), normal);
    return spring > 0 ? greater(speed, 0) * (1 - time) / TICKS_PER_SECOND : 0;
}

void mover_travel(Mover *mover, Vec motion, bool is_own_motion)
{
    Vec intended = motion;
    double time = 0;
    for (int turn = 0; turn < MOST_BENDS && !vec_is_zero(motion); turn++) {
        Hit hit = {0};
        const Obstacle *obstacle = mover_first_hit(mover, motion, &hit);
        mover->shape.centre =
            vec_add(mover->shape.centre, vec_scale(motion, obstacle ? hit.time : 1));
        if (!obstacle)
            return;
        mover->has_hit = true;
        time += (1 - time) * hit.time;
        double rebound = is_own_motion ? react(mover, *obstacle, hit.normal, time) : 0;
        motion = vec_add(slide(mover, vec_scale(motion, 1 - hit.time), hit.normal),
                         vec_scale(hit.normal, rebound));
        if (rebound > 0 || (mover->feet && is_floor(hit.normal)))
            intended = motion;
        if (vec_dot(motion, intended) <= 0) /* wedged: sliding on would only go to and fro */
            return;
    }
}
