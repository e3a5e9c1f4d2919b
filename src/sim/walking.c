#include <string.h>

#include "sim/behaviours.h"
#include "sim/mover.h"

static bool is_held(const Turn *turn, Direction direction)
{
    return controls_held(turn->context.sim->controls, turn->behaviour->keys[direction]);
}

/* Returns its speed. */
static double read_keys(Turn *turn)
{
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
        turn->input.held[direction] = is_held(turn, direction);
    return evaluate_or(&turn->context, turn->behaviour->speed, 0);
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

void behave_steer(Turn *turn)
{
    Vec velocity = movement_wanted_velocity(&turn->input, read_keys(turn));
    turn->input.shift = vec_add(
        turn->input.shift, (Vec){velocity.x / TICKS_PER_SECOND, velocity.y / TICKS_PER_SECOND});
}

void behave_walk(Turn *turn)
{
    double speed = read_keys(turn);
    turn->gait = (Gait){GAIT_WALK, speed,
                        evaluate_or(&turn->context, turn->behaviour->acceleration, INFINITY)};
    show(turn, vec_is_zero(movement_wanted_velocity(&turn->input, speed)) ? "idle" : "walk");
}

static void ride_ground(Turn *turn)
{
    uint64_t serial = turn->memory->platformer.ground;
    const Node *ground = serial ? world_by_serial(turn->context.sim, serial) : NULL;
    if (!ground)
        return;
    Vec moved =
        world_to_parent(turn->node, vec_subtract(node_shape(ground).centre, turn->memory->anchor));
    /* Ground that rises pushes the node by itself. */
    turn->input.shift = vec_add(turn->input.shift, (Vec){moved.x, greater(moved.y, 0)});
}

void behave_platformer(Turn *turn)
{
    const Behaviour *behaviour = turn->behaviour;
    const Controls *controls = turn->context.sim->controls;
    MovementInput *input = &turn->input;
    Gait *gait = &turn->gait;
    *gait = (Gait){GAIT_PLATFORMER, read_keys(turn)};
    gait->acceleration = evaluate_or(&turn->context, behaviour->acceleration, INFINITY);
    gait->gravity = evaluate_or(&turn->context, behaviour->platformer.gravity, 0);
    input->holds_jump = controls_held(controls, behaviour->platformer.jump);
    input->pressed_jump = controls_count_presses(controls, behaviour->platformer.jump) > 0;
    input->pressed_up = controls_count_presses(controls, behaviour->keys[UP]) > 0;
    /* A formula may draw a random number, so it is worked out only when it may be needed. */
    if (input->pressed_jump || turn->memory->platformer.jump.buffer > 1)
        gait->jump_height = evaluate_or(&turn->context, behaviour->platformer.jump_height, 0);
    if (input->held[RIGHT] != input->held[LEFT])
        turn->node->state.heading = (Vec){input->held[RIGHT] ? 1 : -1, 0};
    ride_ground(turn);
}

void platformer_landed(const Turn *turn, const Node *ground)
{
    turn->memory->platformer.ground = ground ? ground->state.serial : 0;
    if (ground)
        turn->memory->anchor = node_shape(ground).centre;
    show(turn, turn->memory->platformer.jump.is_climbing     ? "climb"
               : !turn->node->state.is_grounded              ? "jump"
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

void behave_step(Turn *turn)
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
    node->state.heading = way;
    mover_hop(sim, node, (Vec){way.x * size.x, way.y * size.y}, step->names);
}
