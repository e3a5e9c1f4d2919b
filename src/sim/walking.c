#include <string.h>

#include "sim/behaviours.h"
#include "sim/mover.h"

static bool is_held(const BehaviourCall *call, Direction direction)
{
    return controls_held(call->context.sim->controls, call->behaviour->keys[direction]);
}

/* Fills in the held directions, and returns the behaviour's speed. */
static double read_keys(const BehaviourCall *call)
{
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
        call->input->held[direction] = is_held(call, direction);
    return evaluate_or(&call->context, call->behaviour->speed, 0);
}

/* Shows the sprite's animation for what it is doing. One that a rule started, and that does not
 * loop, is left to finish. */
static void show_animation(const BehaviourCall *call, const char *name)
{
    Node *node = call->node;
    Sim *sim = call->context.sim;
    if (node->kind != NODE_SPRITE || !node->sprite.named || g_strcmp0(node->sprite.name, name) == 0)
        return;
    const Animation *playing = node->sprite.animation;
    bool is_busy = !playing->loops && g_strcmp0(node->sprite.name, "jump") != 0 &&
                   ticks_to_milliseconds(sim->scene->play.age - node->sprite.start) <
                       animation_duration(playing);
    sim->needs_next_tick |= is_busy;
    if (!is_busy)
        node_animate(sim, node, name_intern(name));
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
    *call->gait = (Gait){GAIT_WALK, speed,
                         evaluate_or(&call->context, call->behaviour->acceleration, INFINITY)};
    bool is_idle = vec_is_zero(movement_wanted_velocity(call->input, speed));
    show_animation(call, is_idle ? "idle" : "walk");
}

static void ride_ground(const BehaviourCall *call)
{
    uint64_t serial = call->memory->platformer.ground;
    const Node *ground = serial ? world_by_serial(call->context.sim, serial) : NULL;
    if (!ground)
        return;
    Vec moved =
        world_to_parent(call->node, vec_subtract(node_shape(ground).centre, call->memory->anchor));
    /* Ground that rises pushes the node by itself. */
    call->input->shift = vec_add(call->input->shift, (Vec){moved.x, greater(moved.y, 0)});
}

void behave_platformer(const BehaviourCall *call)
{
    const Behaviour *behaviour = call->behaviour;
    const Controls *controls = call->context.sim->controls;
    MovementInput *input = call->input;
    Gait *gait = call->gait;
    *gait = (Gait){GAIT_PLATFORMER, read_keys(call)};
    gait->acceleration = evaluate_or(&call->context, behaviour->acceleration, INFINITY);
    gait->gravity = evaluate_or(&call->context, behaviour->platformer.gravity, 0);
    input->holds_jump = controls_held(controls, behaviour->platformer.jump);
    input->pressed_jump = controls_count_presses(controls, behaviour->platformer.jump) > 0;
    input->pressed_up = controls_count_presses(controls, behaviour->keys[UP]) > 0;
    /* A formula may draw a random number, so it is worked out only at take-off. */
    if (mover_would_jump(call->context.sim, call->node, *gait, *input))
        gait->jump_height = evaluate_or(&call->context, behaviour->platformer.jump_height, 0);
    if (input->held[RIGHT] != input->held[LEFT])
        call->node->state.heading = (Vec){input->held[RIGHT] ? 1 : -1, 0};
    ride_ground(call);
}

void platformer_landed(const BehaviourCall *call, const Node *ground)
{
    call->memory->platformer.ground = ground ? ground->state.serial : 0;
    if (ground)
        call->memory->anchor = node_shape(ground).centre;
    show_animation(call, call->memory->platformer.jump.is_climbing     ? "climb"
                         : !call->node->state.is_grounded              ? "jump"
                         : is_held(call, LEFT) != is_held(call, RIGHT) ? "walk"
                                                                       : "idle");
}

/* Each turn is judged against the one before it, so two quick presses cannot add up to a reversal
 * within one step. */
static void queue_turns(const BehaviourCall *call, bool keeps_moving)
{
    const Controls *controls = call->context.sim->controls;
    G_STATIC_ASSERT((LEFT ^ 1) == RIGHT && (UP ^ 1) == DOWN);
    int *queued = &call->memory->step.queued;
    int *turns = call->memory->step.turns;
    for (int i = 0; i < controls->press_count; i++) {
        for (int direction = 0; direction < DIRECTION_COUNT && *queued < MOST_QUEUED_TURNS;
             direction++) {
            int last = *queued > 0 ? turns[*queued - 1] : call->memory->step.direction;
            bool is_reversal = last == (direction ^ 1) && !call->behaviour->step.may_reverse;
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
