/* One tick of one thing's movement, as a pure function: walls, parameters, a state and input go in,
 * and a new state comes out. It knows of no scene, so a search can try many ticks from one state.
 * The whole path is tested, so nothing is too fast to be stopped.
 *
 * Lengths are in the pixels of the thing's parent, and times in seconds. */
#pragma once

#include "base/ticks.h"
#include "scene/behaviour.h"
#include "sim/walls.h"

typedef enum { GAIT_NONE, GAIT_WALK, GAIT_PLATFORMER } GaitKind;

/* How keys move it. */
typedef struct {
    GaitKind kind;
    double speed, acceleration, gravity, jump_height;
} Gait;

typedef struct {
    Gait gait;
    Collider collider;
    bool passes_through; /* no wall stops it, though it can still climb ladders */
    bool has_feet;       /* so it stands on one-way platforms, and keeps its speed on slopes */
} MovementParameters;

typedef struct {
    Vec position, velocity;
    bool is_grounded;
    JumpState jump;
} MovementState;

typedef struct {
    /* From other behaviours, for this tick: a change in velocity, and an extra displacement. Keep
     * these first: when they are not aligned to 16 bytes, a crowd moves a tenth slower. */
    Vec gain, shift;

    bool held[DIRECTION_COUNT];
    bool holds_jump, pressed_jump, pressed_up; /* a press counts if it came since the last tick */
} MovementInput;

typedef struct {
    Bend bend; /* where the path turned, in the scene's pixels */
    Vec normal;
} MovementHit;

/* What it met on the way. */
typedef struct {
    Vec intended;                 /* how far it would have gone with nothing in its way */
    struct Node *pusher, *ground; /* either may be NULL */
    int hit_count;
    MovementHit hits[MOST_BENDS];
} MovementReport;

MovementState movement_step(const Walls *walls, const MovementParameters *parameters,
                            MovementState state, MovementInput input, MovementReport *report);

/* Only the first part of movement_step: the keys change the velocity, and gravity is added to
 * `input->gain`. Pass GAIT_NONE to the movement_step that follows, or it is done twice. */
MovementState movement_steer(const Walls *walls, const MovementParameters *parameters,
                             MovementState state, MovementInput *input);

/* Whether a ladder is behind the shape's middle, `lower` pixels further down. `*across` is then how
 * far to the right the nearest one's centre is. */
bool movement_find_ladder(const Walls *walls, Shape shape, double lower, double *across);

/* The velocity that the keys ask for, which is as fast on a diagonal as along an axis. */
Vec movement_wanted_velocity(const MovementInput *input, double speed);

/* It uses the mean of the old and the new velocity, so that an arc keeps its height. */
static inline Vec movement_distance(Vec new_velocity, Vec gain, Vec shift)
{
    return (Vec){(new_velocity.x - gain.x / 2) / TICKS_PER_SECOND + shift.x,
                 (new_velocity.y - gain.y / 2) / TICKS_PER_SECOND + shift.y};
}

/* Takes away what goes into a surface, and sends `spring` times that back out. */
Vec movement_deflect(Vec v, Vec normal, double spring);

/* The share of the speed `impact` that a rebound keeps: 0 if it would be too slow to see. */
double movement_spring(double springiness, double impact);
