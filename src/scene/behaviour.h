/* Behaviours as data; sim/ gives them their meaning. A node's behaviours run in the order of this
 * enum, whatever their order in the file: first those that decide where it wants to go, then the
 * move itself, and then those that follow from it. */
#pragma once

#include "scene/formula.h"

typedef enum {
    BEHAVIOUR_MOVE,
    BEHAVIOUR_STEER,
    BEHAVIOUR_WALK,
    BEHAVIOUR_PLATFORMER,
    BEHAVIOUR_PACE,
    BEHAVIOUR_CHASE,
    BEHAVIOUR_PATROL,
    BEHAVIOUR_STEP,
    BEHAVIOUR_TWEEN,

    BEHAVIOUR_BLOCK,
    BEHAVIOUR_BOUNCE,
    BEHAVIOUR_STAY,

    BEHAVIOUR_WRAP,
    BEHAVIOUR_FACE,
    BEHAVIOUR_TRAIL,
    BEHAVIOUR_LIFETIME,
    BEHAVIOUR_CAMERA,
    BEHAVIOUR_PAUSE,
    BEHAVIOUR_KIND_COUNT,
} BehaviourKind;

typedef enum { LEFT, RIGHT, UP, DOWN, DIRECTION_COUNT } Direction;

/* In the same order, NULL-ended. */
extern const char *const DIRECTION_NAMES[];

/* As a set, with a bit for each. */
enum { ALL_DIRECTIONS = (1 << DIRECTION_COUNT) - 1 };

static inline Vec direction_vector(Direction direction)
{
    return (Vec){(direction == RIGHT) - (direction == LEFT),
                 (direction == DOWN) - (direction == UP)};
}

/* Some sides of a box: of the node named `inside`, or else of the whole playing area. */
typedef struct {
    unsigned sides; /* a bit for each Direction */
    Name inside;
} Edges;

typedef enum { REPEAT_ONCE, REPEAT_LOOP, REPEAT_BACK_AND_FORTH } Repeat;
typedef enum { EASE_LINEAR, EASE_IN, EASE_OUT, EASE_IN_OUT } Ease;

typedef struct {
    const Field *field;
    const Formula *from, *to, *by, *time;
    Ease ease;
    Repeat repeat;
} Tween;

/* Each kind uses the members that its element has attributes for. */
typedef struct {
    BehaviourKind kind;
    uint32_t digest; /* of its element, to tell when a save has edited it */
    const Formula *condition, *speed, *acceleration, *time;
    Binding keys[DIRECTION_COUNT];
    const Name *names; /* what it chases, is blocked by, bounces off or pushes */
    Edges edges;
    union {
        struct {
            const Formula *ax, *ay;
        } move;
        struct {
            const Formula *gravity, *jump_height;
            Binding jump;
            const Name *one_way, *ladders;
            bool starts_left, turns_at_ledges;
        } platformer; /* and <pace> */
        struct {
            const Formula *range;
            const Name *around; /* NULL if it heads straight for its target */
        } chase;
        struct {
            const GArray *points;
            Repeat repeat;
        } patrol;
        struct {
            double size;
            int direction;
            bool may_reverse;
        } step;
        Tween tween;
        struct {
            const Formula *keep;
        } bounce;
        struct {
            bool turns;
            Direction art; /* the way that the art faces as it was drawn */
        } face;
        struct {
            Name template;
            const Formula *length;
            double spacing;
        } trail;
        struct {
            double zoom;
        } camera;
    };
} Behaviour;

/* Whether it is a <move> at a steady speed, or a <wrap> round the whole area, with no condition. */
static inline bool behaviour_only_drifts(const Behaviour *behaviour)
{
    if (behaviour->kind == BEHAVIOUR_MOVE)
        return !behaviour->condition && !behaviour->move.ax && !behaviour->move.ay;
    return behaviour->kind == BEHAVIOUR_WRAP && !behaviour->condition && !behaviour->edges.inside;
}

enum { MOST_QUEUED_TURNS = 3, NO_DIRECTION = -1 };

typedef struct {
    int grace;  /* ticks left in which it may still jump, after leaving the ground */
    int buffer; /* ticks left in which the last press of the jump key still counts */
    bool is_rising, is_climbing;
    bool is_dropping; /* through one-way platforms */
} JumpState;

/* What one behaviour of one node remembers between ticks. It holds no pointers, so a reload can
 * copy it. */
typedef struct {
    bool has_begun;
    double progress; /* ticks gone by, or pixels along a path */
    Vec anchor;      /* where it began, last laid a trail, or last saw its ground */
    union {
        struct {
            int direction, queued, turns[MOST_QUEUED_TURNS];
        } step;
        struct {
            Vec velocity; /* as its last move left it, so that a change by a rule can be told */
            int recovery; /* ticks left in which such a change wears off */
            bool was_pacing;
            JumpState jump;
            uint64_t ground; /* the serial of the node that it stands on, or 0 */
        } gait;              /* of <walk>, <platformer> and <pace> */
    };
} BehaviourMemory;

/* A tween that a rule has started. */
typedef struct {
    const Field *field;
    double from, to, ticks, elapsed;
    Ease ease;
    Repeat repeat;
} RunningTween;
