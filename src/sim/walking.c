/* The behaviours that walk or step: most by the keys, and <pace> by itself. */
#include <string.h>

#include "sim/animations.h"
#include "sim/behaviours.h"
#include "sim/mover.h"

static bool is_held(const BehaviourCall *call, Direction direction)
{
    return call->is_active &&
           controls_held(call->context.sim->controls, call->behaviour->keys[direction]);
}

/* Fills in the held directions, and returns the behaviour's speed. */
static double read_keys(const BehaviourCall *call)
{
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
        call->input->held[direction] = is_held(call, direction);
    return evaluate_or(&call->context, call->behaviour->speed, 0);
}

/* Without an acceleration, the keys would undo at once a speed that a rule has set. So such a speed
 * wears off evenly instead. Returns the acceleration for this tick. */
static double acceleration_toward(const BehaviourCall *call, Vec wanted, bool has_feet)
{
    enum { RECOVERY_TICKS = TICKS_PER_SECOND / 4 };
    const Node *node = call->node;
    BehaviourMemory *memory = call->memory;
    Vec velocity = {node->now.vx, has_feet ? 0 : node->now.vy};
    Vec before = memory->has_begun ? memory->gait.velocity
                                   : (Vec){node->state.origin->now.vx, node->state.origin->now.vy};
    bool was_set = velocity.x != before.x || (!has_feet && velocity.y != before.y);
    if (has_feet && node->now.vy != before.y) /* it is thrown off a ladder too */
        memory->gait.jump.is_climbing = false;
    memory->gait.recovery = vec_is_zero(velocity) ? 0
                            : was_set             ? RECOVERY_TICKS
                                                  : MAX(0, memory->gait.recovery - 1);
    if (call->behaviour->acceleration || memory->gait.recovery <= 1)
        return evaluate_or(&call->context, call->behaviour->acceleration, INFINITY);
    call->context.sim->needs_next_tick = true;
    return vec_length(vec_subtract(wanted, velocity)) / memory->gait.recovery * TICKS_PER_SECOND;
}

void behave_steer(const BehaviourCall *call)
{
    Vec velocity = movement_wanted_velocity(call->input, read_keys(call));
    Vec step = {velocity.x / TICKS_PER_SECOND, velocity.y / TICKS_PER_SECOND};
    call->input->shift = vec_add(call->input->shift, step);
}

void behave_walk(const BehaviourCall *call)
{
    double speed = read_keys(call);
    Vec wanted = movement_wanted_velocity(call->input, speed);
    *call->gait = (Gait){GAIT_WALK, speed, acceleration_toward(call, wanted, false)};
    call->node->state.animation.of_gait = vec_is_zero(wanted) ? NAME_IDLE : NAME_WALK;
    if (call->memory->gait.recovery > 0 && !vec_is_zero(wanted))
        call->node->state.heading = wanted;
}

static void ride_ground(const BehaviourCall *call)
{
    uint64_t serial = call->memory->gait.ground;
    const Node *ground = serial ? world_by_serial(call->context.sim, serial) : NULL;
    if (!ground)
        return;
    Vec moved =
        world_to_parent(call->node, vec_subtract(node_shape(ground).centre, call->memory->anchor));
    /* Ground that rises pushes the node by itself. */
    call->input->shift = vec_add(call->input->shift, (Vec){moved.x, greater(moved.y, 0)});
}

/* For a node with feet, once its input has the held directions. */
static void run(const BehaviourCall *call, double speed)
{
    const MovementInput *input = call->input;
    int way = input->held[RIGHT] - input->held[LEFT];
    *call->gait = (Gait){GAIT_PLATFORMER, speed};
    call->gait->acceleration = acceleration_toward(call, (Vec){way * speed, 0}, true);
    call->gait->gravity = evaluate_or(&call->context, call->behaviour->platformer.gravity, 0);
    if (way != 0)
        call->node->state.heading = (Vec){way, 0};
}

void behave_platformer(const BehaviourCall *call)
{
    const Behaviour *behaviour = call->behaviour;
    const Controls *controls = call->context.sim->controls;
    MovementInput *input = call->input;
    run(call, read_keys(call));
    if (call->is_active) {
        input->holds_jump = controls_held(controls, behaviour->platformer.jump);
        input->pressed_jump = controls_count_presses(controls, behaviour->platformer.jump) > 0;
        input->pressed_up = controls_count_presses(controls, behaviour->keys[UP]) > 0;
    } else { /* it lets go of a ladder, forgets a jump, and flies as high as it was thrown */
        call->memory->gait.jump = (JumpState){0};
    }
    /* A formula may draw a random number, so it is worked out only at take-off. */
    if (mover_would_jump(call->context.sim, call->node, *call->gait, *input))
        call->gait->jump_height = evaluate_or(&call->context, behaviour->platformer.jump_height, 0);
    ride_ground(call);
}

void behave_pace(const BehaviourCall *call)
{
    Node *node = call->node;
    BehaviourMemory *memory = call->memory;
    double speed = call->is_active ? evaluate_or(&call->context, call->behaviour->speed, 0) : 0;
    bool goes_left =
        memory->has_begun ? node->state.heading.x < 0 : call->behaviour->platformer.starts_left;
    bool is_stopped = memory->gait.was_pacing && memory->gait.velocity.x == 0;
    memory->gait.was_pacing = speed > 0;
    if (speed > 0 &&
        (is_stopped || (call->behaviour->platformer.turns_at_ledges && node->state.is_grounded &&
                        mover_is_at_ledge(call->context.sim, node, goes_left ? LEFT : RIGHT))))
        goes_left = !goes_left;
    node->state.heading = direction_vector(goes_left ? LEFT : RIGHT);
    call->input->held[goes_left ? LEFT : RIGHT] = speed > 0;
    run(call, speed);
    ride_ground(call);
}

void gait_finish(const BehaviourCall *call, const Node *ground)
{
    Node *node = call->node;
    BehaviourMemory *memory = call->memory;
    const bool *held = call->input->held;
    memory->gait.velocity = (Vec){node->now.vx, node->now.vy};
    if (call->behaviour->kind != BEHAVIOUR_WALK) {
        memory->gait.ground = ground ? ground->state.serial : 0;
        if (ground)
            memory->anchor = node_shape(ground).centre;
        bool is_climbing = memory->gait.jump.is_climbing;
        node->state.is_moving =
            held[LEFT] != held[RIGHT] || (is_climbing && held[UP] != held[DOWN]);
        node->state.animation.of_gait = is_climbing                ? NAME_CLIMB
                                        : !node->state.is_grounded ? NAME_JUMP
                                        : node->state.is_moving    ? NAME_WALK
                                                                   : NAME_IDLE;
    }
    animation_choose(call->context.sim, node);
}

/* Each turn is judged against the one before it, so two quick presses cannot add up to a reversal
 * within one step. */
static void queue_turns(const BehaviourCall *call, bool keeps_moving)
{
    const Controls *controls = call->context.sim->controls;
    int *queued = &call->memory->step.queued;
    int *turns = call->memory->step.turns;
    for (int i = 0; i < controls->press_count; i++) {
        for (int direction = 0; direction < DIRECTION_COUNT && *queued < MOST_QUEUED_TURNS;
             direction++) {
            int last = *queued > 0 ? turns[*queued - 1] : call->memory->step.direction;
            bool is_reversal = last == (int)direction_opposite((Direction)direction) &&
                               !call->behaviour->step.may_reverse;
            if (binding_has(call->behaviour->keys[direction], controls->presses[i].key) &&
                !is_reversal && !(keeps_moving && direction == last))
                turns[(*queued)++] = direction;
        }
    }
}

void behave_step(const BehaviourCall *call)
{
    const Behaviour *step = call->behaviour;
    BehaviourMemory *memory = call->memory;
    Sim *sim = call->context.sim;
    if (!memory->has_begun)
        memory->step.direction = step->step.direction;
    queue_turns(call, step->time != NULL);

    bool has_way =
        memory->step.queued > 0 || (step->time && memory->step.direction != NO_DIRECTION);
    if (!has_way ||
        (step->time && !world_timer(sim, &memory->progress, evaluate(&call->context, step->time))))
        return;
    if (memory->step.queued > 0) {
        memory->step.direction = memory->step.turns[0];
        memmove(memory->step.turns, memory->step.turns + 1,
                (size_t)--memory->step.queued * sizeof(int));
    }
    sim->needs_next_tick = true;
    Node *node = call->node;
    Box own = node_own_bounds(node);
    Vec way = direction_vector((Direction)memory->step.direction);
    Vec size = step->step.size > 0 ? (Vec){step->step.size, step->step.size}
                                   : (Vec){(own.right - own.left) * node->now.scale_x,
                                           (own.bottom - own.top) * node->now.scale_y};
    node->state.heading = way;
    mover_hop(sim, node, (Vec){way.x * size.x, way.y * size.y}, step->names);
}
