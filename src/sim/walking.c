#include <string.h>

#include "sim/behaviours.h"
#include "sim/mover.h"
#include "sim/obstacles.h"

/* Ticks for which a jump still counts after leaving a ledge, or before landing. */
enum { GRACE_TICKS = 6 };

/* As a share of the speed on the ground. */
static const double CLIMBING_SPEED = 0.75;

static bool is_held(const Turn *turn, Direction direction)
{
    return controls_held(turn->context.sim->controls, turn->behaviour->keys[direction]);
}

/* As fast on a diagonal as along an axis. */
static Vec wanted_velocity(const Turn *turn)
{
    Vec way = {is_held(turn, RIGHT) - is_held(turn, LEFT), is_held(turn, DOWN) - is_held(turn, UP)};
    return vec_scale(way, evaluate_or(&turn->context, turn->behaviour->speed, 0) /
                              greater(vec_length(way), 1));
}

static Vec approach(const Turn *turn, Vec velocity, Vec wanted)
{
    double most = greater(evaluate_or(&turn->context, turn->behaviour->acceleration, INFINITY), 0) /
                  TICKS_PER_SECOND;
    Vec change = vec_subtract(wanted, velocity);
    double length = vec_length(change);
    return length <= most ? wanted : vec_add(velocity, vec_scale(change, most / length));
}

/* Shows the sprite's animation for what it is doing. One that a rule started, and that does not
 * loop, is left to finish. */
static void show(const Turn *turn, const char *doing)
{
    Node *node = turn->node;
    Sim *sim = turn->context.sim;
    if (node->kind != NODE_SPRITE || !node->sprite.named ||
        g_strcmp0(node->sprite.name, doing) == 0)
        return;
    const Animation *playing = node->sprite.animation;
    bool is_busy = !playing->loops && g_strcmp0(node->sprite.name, "jump") != 0 &&
                   ticks_to_milliseconds(sim->scene->play.age - node->sprite.start) <
                       animation_duration(playing);
    sim->is_counting |= is_busy;
    if (!is_busy)
        node_animate(sim, node, name_intern(doing));
}

void behave_steer(const Turn *turn)
{
    Vec velocity = wanted_velocity(turn);
    *turn->extra =
        vec_add(*turn->extra, (Vec){velocity.x / TICKS_PER_SECOND, velocity.y / TICKS_PER_SECOND});
}

void behave_walk(const Turn *turn)
{
    Fields *now = &turn->node->now;
    Vec wanted = wanted_velocity(turn);
    Vec velocity = approach(turn, (Vec){now->vx, now->vy}, wanted);
    now->vx = velocity.x;
    now->vy = velocity.y;
    show(turn, vec_is_zero(wanted) ? "idle" : "walk");
}

static void ride_ground(const Turn *turn)
{
    uint64_t serial = turn->memory->platformer.ground;
    const Node *ground = serial ? world_by_serial(turn->context.sim, serial) : NULL;
    if (!ground)
        return;
    Vec moved =
        world_to_parent(turn->node, vec_subtract(node_shape(ground).centre, turn->memory->anchor));
    /* Ground that rises pushes the node by itself. */
    *turn->extra = vec_add(*turn->extra, (Vec){moved.x, greater(moved.y, 0)});
}

/* Whether a ladder is behind the node's middle, `lower` pixels further down. */
static bool is_at_ladder(const Turn *turn, double lower)
{
    Shape shape = node_shape(turn->node);
    Shape spine = {{shape.centre.x, shape.centre.y + lower},
                   {(shape.half.x + shape.radius) / 2, shape.half.y + shape.radius}};
    Vicinity near = vicinity_of(&spine);
    near.takes_whole_cells = true;
    GArray *ladders = g_array_set_size(turn->context.sim->obstacles, 0);
    obstacles_named(turn->context.sim, turn->node, turn->behaviour->platformer.ladders, near,
                    ladders);
    return obstacles_touch(ladders, &spine);
}

static void climb(const Turn *turn, double speed)
{
    Fields *now = &turn->node->now;
    bool *is_climbing = &turn->memory->platformer.is_climbing;
    int way = is_held(turn, DOWN) - is_held(turn, UP);
    bool has_leapt = turn->memory->platformer.is_rising;
    bool holds_on = (way != 0 ? !has_leapt : *is_climbing && !turn->node->is_grounded) &&
                    is_at_ladder(turn, way > 0);
    if (holds_on || *is_climbing)
        now->vy = holds_on ? way * speed * CLIMBING_SPEED : 0;
    *is_climbing = holds_on;
    turn->memory->platformer.is_dropping = holds_on || way > 0;
}

static void jump(const Turn *turn, double gravity)
{
    Fields *now = &turn->node->now;
    Sim *sim = turn->context.sim;
    int *grace = &turn->memory->platformer.grace;
    int *wish = &turn->memory->platformer.wish;
    bool *is_rising = &turn->memory->platformer.is_rising;
    bool *is_climbing = &turn->memory->platformer.is_climbing;
    Binding keys = turn->behaviour->platformer.jump;
    bool has_footing = turn->node->is_grounded || *is_climbing;
    /* A key for both climbs where it can. */
    bool is_pressed = controls_pressed(sim->controls, keys) &&
                      !(*is_climbing && controls_pressed(sim->controls, turn->behaviour->keys[UP]));
    *grace = has_footing ? GRACE_TICKS : MAX(0, *grace - 1);
    *wish = is_pressed ? GRACE_TICKS : MAX(0, *wish - 1);
    sim->is_counting |= *wish > 0 || (*grace > 0 && !has_footing);

    if (*grace > 0 && *wish > 0) {
        double height = evaluate_or(&turn->context, turn->behaviour->platformer.jump_height, 0);
        now->vy = -sqrt(greater(2 * gravity * height, 0));
        *grace = *wish = 0;
        *is_rising = true;
        *is_climbing = false;
    } else if (*is_rising && (now->vy >= 0 || !controls_held(sim->controls, keys))) {
        now->vy = now->vy < 0 ? now->vy / 2 : now->vy; /* letting go cuts the jump short */
        *is_rising = false;
    }
}

void behave_platformer(const Turn *turn)
{
    Node *node = turn->node;
    int way = is_held(turn, RIGHT) - is_held(turn, LEFT);
    double speed = evaluate_or(&turn->context, turn->behaviour->speed, 0);
    node->now.vx = approach(turn, (Vec){node->now.vx, 0}, (Vec){way * speed, 0}).x;
    if (way)
        node->heading = (Vec){way, 0};

    double gravity = evaluate_or(&turn->context, turn->behaviour->platformer.gravity, 0);
    climb(turn, speed);
    jump(turn, gravity);
    if (!turn->memory->platformer.is_climbing)
        turn->gain->y += gravity / TICKS_PER_SECOND;
    ride_ground(turn);
}

void platformer_landed(const Turn *turn, const Node *ground)
{
    turn->memory->platformer.ground = ground ? ground->serial : 0;
    if (ground)
        turn->memory->anchor = node_shape(ground).centre;
    show(turn, turn->memory->platformer.is_climbing          ? "climb"
               : !turn->node->is_grounded                    ? "jump"
               : is_held(turn, LEFT) != is_held(turn, RIGHT) ? "walk"
                                                             : "idle");
}

/* Each turn is judged against the one before it, so two quick presses cannot add up to a reversal
 * within one step. */
static void queue_turns(const Turn *turn, bool runs_on)
{
    const Controls *controls = turn->context.sim->controls;
    int *queued = &turn->memory->step.queued;
    int *turns = turn->memory->step.turns;
    for (int i = 0; i < controls->press_count; i++) {
        for (int direction = 0; direction < DIRECTION_COUNT && *queued < MOST_QUEUED_TURNS;
             direction++) {
            int last = *queued > 0 ? turns[*queued - 1] : turn->memory->step.direction;
            bool is_reversal = last == (direction ^ 1) && !turn->behaviour->step.may_reverse;
            if (binding_has(turn->behaviour->keys[direction], controls->presses[i].key) &&
                !is_reversal && !(runs_on && direction == last))
                turns[(*queued)++] = direction;
        }
    }
}

void behave_step(const Turn *turn)
{
    const Behaviour *step = turn->behaviour;
    BehaviourMemory *memory = turn->memory;
    Sim *sim = turn->context.sim;
    if (!memory->has_begun)
        memory->step.direction = step->step.direction;
    queue_turns(turn, step->time != NULL);

    bool has_way =
        memory->step.queued > 0 || (step->time && memory->step.direction != NO_DIRECTION);
    if (!has_way ||
        (step->time && !world_timer(sim, &memory->progress, evaluate(&turn->context, step->time))))
        return;
    if (memory->step.queued > 0) {
        memory->step.direction = memory->step.turns[0];
        memmove(memory->step.turns, memory->step.turns + 1,
                (size_t)--memory->step.queued * sizeof(int));
    }
    sim->is_counting = true;
    Node *node = turn->node;
    Box own = node_own_bounds(node);
    Vec way = direction_vector((Direction)memory->step.direction);
    Vec size = step->step.size > 0 ? (Vec){step->step.size, step->step.size}
                                   : (Vec){(own.right - own.left) * node->now.scale_x,
                                           (own.bottom - own.top) * node->now.scale_y};
    node->heading = way;
    mover_hop(sim, node, (Vec){way.x * size.x, way.y * size.y}, step->names);
}
