/* The part of movement.h in which keys decide a velocity. */
#include "sim/movement.h"

/* Ticks for which a jump still counts after leaving a ledge, or before landing. */
enum { GRACE_TICKS = 6 };

/* As a share of the speed on the ground. */
static const double CLIMBING_SPEED = 0.75;

Vec movement_wanted_velocity(const MovementInput *input, double speed)
{
    Vec way = {input->held[RIGHT] - input->held[LEFT], input->held[DOWN] - input->held[UP]};
    return vec_scale(way, speed / greater(vec_length(way), 1));
}

static Vec approach(Vec velocity, Vec wanted, double acceleration)
{
    double most = greater(acceleration, 0) / TICKS_PER_SECOND;
    Vec change = vec_subtract(wanted, velocity);
    double length = vec_length(change);
    return length <= most ? wanted : vec_add(velocity, vec_scale(change, most / length));
}

bool movement_find_ladder(const Walls *walls, Shape shape, double lower, double *across)
{
    Shape middle = {{shape.centre.x, shape.centre.y + lower},
                    {(shape.half.x + shape.radius) / 2, shape.half.y + shape.radius}};
    const GArray *ladders = walls->find(walls->context, WALLS_LADDERS, vicinity_of(&middle));
    *across = INFINITY;
    for (guint i = 0; i < ladders->len; i++) {
        const Shape *ladder = &g_array_index(ladders, Obstacle, i).shape;
        if (shape_overlaps(&middle, ladder) &&
            fabs(ladder->centre.x - shape.centre.x) < fabs(*across))
            *across = ladder->centre.x - shape.centre.x;
    }
    return !isinf(*across);
}

static void update_climb(const Walls *walls, const MovementParameters *parameters,
                         const MovementInput *input, MovementState *state)
{
    JumpState *jump = &state->jump;
    int way = input->held[DOWN] - input->held[UP];
    double across = 0;
    bool holds_on =
        (way != 0 ? !jump->is_rising : jump->is_climbing && !state->is_grounded) &&
        movement_find_ladder(walls, shape_of_collider(&parameters->collider, state->position),
                             way > 0, &across);
    if (holds_on || jump->is_climbing)
        state->velocity.y = holds_on ? way * parameters->gait.speed * CLIMBING_SPEED : 0;
    jump->is_climbing = holds_on;
    jump->is_dropping = holds_on || way > 0;
}

static void update_jump(const Gait *gait, const MovementInput *input, MovementState *state)
{
    JumpState *jump = &state->jump;
    double *vy = &state->velocity.y;
    /* A key that both jumps and climbs, climbs where it can. */
    bool is_pressed = input->pressed_jump && !(jump->is_climbing && input->pressed_up);
    jump->grace = state->is_grounded || jump->is_climbing ? GRACE_TICKS : MAX(0, jump->grace - 1);
    jump->buffer = is_pressed ? GRACE_TICKS : MAX(0, jump->buffer - 1);
    if (jump->grace > 0 && jump->buffer > 0) {
        *vy = -sqrt(greater(2 * gait->gravity * gait->jump_height, 0));
        *jump = (JumpState){.is_rising = true, .is_dropping = jump->is_dropping};
    } else if (jump->is_rising && (*vy >= 0 || !input->holds_jump)) {
        *vy = *vy < 0 ? *vy / 2 : *vy; /* letting go cuts the jump short */
        jump->is_rising = false;
    }
}

MovementState movement_steer(const Walls *walls, const MovementParameters *parameters,
                             MovementState state, MovementInput *input)
{
    const Gait *gait = &parameters->gait;
    if (gait->kind == GAIT_WALK)
        state.velocity = approach(state.velocity, movement_wanted_velocity(input, gait->speed),
                                  gait->acceleration);
    if (gait->kind != GAIT_PLATFORMER)
        return state;
    Vec wanted = {(input->held[RIGHT] - input->held[LEFT]) * gait->speed, 0};
    state.velocity.x = approach((Vec){state.velocity.x, 0}, wanted, gait->acceleration).x;
    update_climb(walls, parameters, input, &state);
    update_jump(gait, input, &state);
    if (!state.jump.is_climbing)
        input->gain.y += gait->gravity / TICKS_PER_SECOND;
    return state;
}
