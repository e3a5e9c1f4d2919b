#include "sim/movement.h"

#include "base/limits.h"

enum { MOST_WAYS_OUT = 4 };

/* How far inside an obstacle a hit is recorded, so that the two count as touching. */
static const double GRAZE = 1e-3;

/* Slower rebounds than this, in pixels a second, come to rest instead of trembling for ever. */
static const double SLOWEST_REBOUND = 20;

/* A thing on its way through one tick. All of it is in the scene's pixels. */
typedef struct {
    const Walls *walls;
    WallKind stopped_by;
    bool has_feet;
    Shape shape;
    Vec velocity, gain;
    const struct Node *pusher; /* what is pushing it, and so is not in its way */
    bool has_hit, is_grounded;
    MovementReport *report;
} Mover;

/* Whether feet can stand on a surface: up to 60 degrees steep. */
static bool is_floor(Vec normal)
{
    return normal.y < -0.5;
}

static const GArray *walls_along(const Mover *mover, Vec motion)
{
    Shape end = {vec_add(mover->shape.centre, motion), mover->shape.half, mover->shape.radius};
    Vicinity near = {box_union(shape_bounds(&mover->shape), shape_bounds(&end)),
                     mover->shape.centre};
    return mover->walls->find(mover->walls->context, mover->stopped_by, near);
}

/* What already overlaps the mover only keeps it from going deeper. */
static bool hits(const Mover *mover, Vec motion, const Obstacle *obstacle, Hit *hit)
{
    if (obstacle_depth(obstacle, &mover->shape, &hit->normal) > SHAPE_SKIN)
        return !obstacle->is_one_way && vec_dot(motion, hit->normal) < -SHAPE_SKIN;
    return shape_sweep(&mover->shape, motion, &obstacle->shape, hit) &&
           (!obstacle->is_one_way ||
            (is_floor(hit->normal) && !(obstacle->covered_sides >> UP & 1)));
}

static const Obstacle *first_hit(const Mover *mover, Vec motion, Hit *first)
{
    const GArray *obstacles = walls_along(mover, motion);
    const Obstacle *struck = NULL;
    for (guint i = 0; i < obstacles->len; i++) {
        const Obstacle *obstacle = &g_array_index(obstacles, Obstacle, i);
        if (mover->pusher && obstacle->node == mover->pusher)
            continue;
        Hit hit = {0};
        if (hits(mover, motion, obstacle, &hit) && (!struck || hit.priority < first->priority)) {
            struck = obstacle;
            *first = hit;
        }
    }
    return struck;
}

/* Moves straight until it hits something. Returns that, or NULL if it went the whole way. */
static const Obstacle *advance(Mover *mover, Vec motion, Hit *hit)
{
    const Obstacle *obstacle = first_hit(mover, motion, hit);
    mover->shape.centre = vec_add(mover->shape.centre, vec_scale(motion, obstacle ? hit->time : 1));
    return obstacle;
}

Vec movement_deflect(Vec v, Vec normal, double spring)
{
    return vec_subtract(v, vec_scale(normal, lesser(vec_dot(v, normal), 0) * (1 + spring)));
}

/* Feet neither slip down a slope nor lose speed on it, and cannot run up a wall that leans. */
static Vec slide(const Mover *mover, Vec v, Vec normal)
{
    if (!mover->has_feet || normal.y >= 0 || normal.x == 0)
        return movement_deflect(v, normal, 0);
    if (is_floor(normal))
        return (Vec){v.x, lesser(v.y, -v.x * normal.x / normal.y)};
    return movement_deflect((Vec){v.x * normal.x < 0 ? 0 : v.x, v.y}, normal, 0);
}

double movement_spring(double springiness, double impact)
{
    double spring = greater(springiness, 0);
    if (impact * spring > LIMIT_COORDINATE)
        return LIMIT_COORDINATE / impact;
    return spring < 1 && impact * spring < SLOWEST_REBOUND ? 0 : spring;
}

/* Returns how far the mover rebounds in the rest of the tick. */
static double respond_to_hit(Mover *mover, Obstacle obstacle, Vec normal, double time)
{
    MovementReport *report = mover->report;
    g_assert(report->hit_count < MOST_BENDS);
    report->hits[report->hit_count++] = (MovementHit){
        {vec_add(mover->shape.centre, vec_scale(normal, -GRAZE)), time, obstacle.node}, normal};
    if (is_floor(normal)) {
        mover->is_grounded = true;
        report->ground = obstacle.node;
    }
    /* It rebounds with the speed that it has at this moment, or a ball would gain height. */
    Vec late = vec_scale(mover->gain, 1 - time);
    Vec impact = vec_subtract(mover->velocity, late);
    double spring = obstacle.is_springy
                        ? movement_spring(mover->walls->springiness(mover->walls->context),
                                          -vec_dot(impact, normal))
                        : 0;
    Vec rebound = movement_deflect(impact, normal, spring);
    if (!mover->has_feet || spring > 0)
        mover->velocity = movement_deflect(vec_add(rebound, late), normal, 0);
    else if (is_floor(normal))
        mover->velocity.y = lesser(mover->velocity.y, 0);
    else
        mover->velocity = slide(mover, mover->velocity, normal);
    double speed = vec_dot(vec_add(rebound, vec_scale(late, 0.5)), normal);
    return spring > 0 ? greater(speed, 0) * (1 - time) / TICKS_PER_SECOND : 0;
}

/* Slides along walls. Hits are reported, and change the velocity, only in its own motion. */
static void travel(Mover *mover, Vec motion, bool is_own_motion)
{
    Vec intended = motion;
    double time = 0;
    for (int bend = 0; bend < MOST_BENDS && !vec_is_zero(motion); bend++) {
        Hit hit = {0};
        const Obstacle *obstacle = advance(mover, motion, &hit);
        if (!obstacle)
            return;
        mover->has_hit = true;
        time += (1 - time) * hit.time;
        double rebound = is_own_motion ? respond_to_hit(mover, *obstacle, hit.normal, time) : 0;
        motion = vec_add(slide(mover, vec_scale(motion, 1 - hit.time), hit.normal),
                         vec_scale(hit.normal, rebound));
        if (rebound > 0 || (mover->has_feet && is_floor(hit.normal)))
            intended = motion;
        if (vec_dot(motion, intended) <= 0) /* wedged: sliding on would only go to and fro */
            return;
    }
}

/* A wall that has moved in this tick pushes the mover ahead of it, however far it went. Returns the
 * walls at the place where the mover then is. */
static const GArray *get_pushed(Mover *mover)
{
    const Walls *walls = mover->walls;
    const GArray *obstacles = walls_along(mover, (Vec){0, 0});
    for (guint i = 0; walls->has_moved && i < obstacles->len; i++) {
        const Obstacle *wall = &g_array_index(obstacles, Obstacle, i);
        Shape before;
        Vec back;
        if (!walls->has_moved(walls->context, wall, &before, &back))
            continue;
        before.centre = vec_add(before.centre, back);
        Hit hit;
        if (!shape_sweep(&mover->shape, back, &before, &hit) ||
            shape_overlaps(&mover->shape, &before) || (wall->is_one_way && !is_floor(hit.normal)))
            continue;
        mover->has_hit = true;
        mover->pusher = mover->report->pusher = wall->node;
        travel(mover, vec_scale(hit.normal, -vec_dot(back, hit.normal) * (1 - hit.time)), false);
        mover->pusher = NULL;
        return walls_along(mover, (Vec){0, 0});
    }
    return obstacles;
}

/* Returns the mover's deepest overlap that is less than `limit`, and sets `way` to undo it. */
static double way_out(const Mover *mover, const GArray *obstacles, double limit, Vec *way)
{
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

/* For a mover that starts inside walls. It tries several ways out, as in a corner one is barred. */
static void leave_walls(Mover *mover, const GArray *obstacles)
{
    Vec way = {0, 0};
    double depth = INFINITY;
    for (int i = 0; i < MOST_WAYS_OUT && (depth = way_out(mover, obstacles, depth, &way)) > 0;
         i++) {
        mover->has_hit = true;
        travel(mover, way, false);
        obstacles = walls_along(mover, (Vec){0, 0});
    }
}

/* Puts the mover on a floor that is at most `depth` below the trial, if there is one. */
static bool land(Mover *mover, Mover trial, double depth)
{
    Hit hit = {0};
    const Obstacle *floor = advance(&trial, (Vec){0, depth}, &hit);
    if (!floor || !is_floor(hit.normal))
        return false;
    mover->shape = trial.shape;
    mover->velocity.y = 0;
    mover->report->ground = floor->node;
    mover->has_hit = mover->is_grounded = true;
    return true;
}

/* A mover on the ground follows it downhill, and steps up by as much as a fifth of its height,
 * since hand-drawn walls seldom meet exactly. It meant to go `run` across, and went `covered`. */
static void keep_to_ground(Mover *mover, double run, double covered, double speed)
{
    double step_height = 2 * (mover->shape.half.y + mover->shape.radius) / 5;
    if (fabs(run) - fabs(covered) > SHAPE_SKIN && run * mover->velocity.x >= 0) {
        Mover trial = *mover;
        Hit hit = {0};
        advance(&trial, (Vec){0, -step_height}, &hit);
        if (!advance(&trial, (Vec){run - covered, 0}, &hit) && land(mover, trial, step_height))
            mover->velocity.x = speed;
    }
    if (!mover->is_grounded)
        land(mover, *mover, 2 * fabs(run));
}

/* A walker that is stopped by a corner, which it overlaps by less than a pixel, steps aside and
 * goes on. Nobody can see such an overlap. `rest` is the motion that it has not made, along one
 * axis. */
static bool round_corner(Mover *mover, Vec rest)
{
    Hit hit = {0};
    const Obstacle *corner = first_hit(mover, rest, &hit);
    if (!corner)
        return false;
    Box own = shape_bounds(&mover->shape);
    Box other = shape_bounds(&corner->shape);
    bool goes_across = rest.y == 0;
    double back = goes_across ? other.top - own.bottom : other.left - own.right;
    double forth = goes_across ? other.bottom - own.top : other.right - own.left;
    double aside = -back < forth ? back : forth;
    Mover trial = *mover;
    if (fabs(aside) >= 1 - SHAPE_SKIN ||
        advance(&trial, goes_across ? (Vec){0, aside} : (Vec){aside, 0}, &hit) ||
        advance(&trial, rest, &hit))
        return false;
    mover->shape = trial.shape;
    return true;
}

/* A climber that is caught on the lip of a shaft moves toward the ladder's middle, if the way is
 * clear from there. */
static void ease_on_to_ladder(Mover *mover, double climb)
{
    double across = 0;
    Hit hit = {0};
    Mover trial = *mover;
    if (!movement_find_ladder(mover->walls, mover->shape, climb > 0, &across) ||
        advance(&trial, (Vec){across, 0}, &hit) || advance(&trial, (Vec){0, climb}, &hit))
        return;
    mover->shape.centre.x += copysign(lesser(fabs(across), fabs(climb)), across);
}

/* A climber whose last step has cleared the ladder stands on its top, and does not fall on to it.
 */
static bool step_off_ladder(Mover *mover, double climb)
{
    double across = 0;
    Mover trial = *mover;
    trial.stopped_by = WALLS_SOLID_AND_ONE_WAY;
    return !movement_find_ladder(mover->walls, mover->shape, 0, &across) &&
           land(mover, trial, SHAPE_SKIN - climb);
}

/* So that a thing that a hit has left flush with a wall is at a round number. */
static double remove_rounding_error(double value)
{
    return ldexp(round(ldexp(value, 24)), -24);
}

MovementState movement_step(const Walls *walls, const MovementParameters *parameters,
                            MovementState state, MovementInput input, MovementReport *report)
{
    state = movement_steer(walls, parameters, state, &input);
    state.velocity = vec_add(state.velocity, input.gain);
    Vec step = report->intended = movement_distance(state.velocity, input.gain, input.shift);
    report->pusher = report->ground = NULL;
    report->hit_count = 0;

    const Transform *to_scene = &parameters->collider.to_scene;
    bool has_feet = parameters->has_feet;
    Mover mover = {walls,
                   has_feet && !state.jump.is_dropping ? WALLS_SOLID_AND_ONE_WAY : WALLS_SOLID,
                   has_feet,
                   shape_of_collider(&parameters->collider, state.position),
                   transform_vector(to_scene, state.velocity),
                   transform_vector(to_scene, input.gain),
                   .report = report};
    Vec start = mover.shape.centre;
    if (!parameters->passes_through) {
        leave_walls(&mover, get_pushed(&mover));
        Vec motion = transform_vector(to_scene, step);
        Vec from = mover.shape.centre;
        Vec velocity = mover.velocity;
        travel(&mover, motion, true);
        if (parameters->gait.kind == GAIT_WALK && report->hit_count > 0 &&
            (motion.x == 0 || motion.y == 0) && vec_is_zero(mover.velocity) &&
            round_corner(&mover, vec_subtract(vec_add(from, motion), mover.shape.centre)))
            mover.velocity = velocity;
        if (has_feet && state.is_grounded && input.gain.y > 0 && step.y > 0 &&
            mover.velocity.y >= 0)
            keep_to_ground(&mover, motion.x, mover.shape.centre.x - from.x, velocity.x);
        if (state.jump.is_climbing && motion.y != 0 && motion.x == 0 &&
            fabs(mover.shape.centre.y - from.y) < SHAPE_SKIN)
            ease_on_to_ladder(&mover, motion.y);
        else if (state.jump.is_climbing && motion.y < 0 && step_off_ladder(&mover, motion.y))
            state.jump.is_climbing = state.jump.is_dropping = false;
    }
    state.is_grounded = mover.is_grounded;
    Transform to_parent;
    if (!mover.has_hit || !transform_invert(to_scene, &to_parent)) {
        state.position = vec_add(state.position, step);
        return state;
    }
    Vec end = vec_add(state.position,
                      transform_vector(&to_parent, vec_subtract(mover.shape.centre, start)));
    state.position = (Vec){remove_rounding_error(end.x), remove_rounding_error(end.y)};
    state.velocity = transform_vector(&to_parent, mover.velocity);
    return state;
}
