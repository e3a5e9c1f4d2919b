/* Behaviours as data. sim/ gives them their meaning, and runs a node's behaviours in the order of
 * this enum, whatever their order in the file. */
#pragma once

#include "base/input.h"

typedef enum {
    BEHAVIOUR_STEER,
    BEHAVIOUR_MOVE,
    BEHAVIOUR_WRAP,
    BEHAVIOUR_KIND_COUNT,
} BehaviourKind;

typedef enum { LEFT, RIGHT, UP, DOWN, DIRECTION_COUNT } Direction;

static inline Vec direction_vector(Direction direction)
{
    return (Vec){(direction == RIGHT) - (direction == LEFT),
                 (direction == DOWN) - (direction == UP)};
}

typedef struct {
    BehaviourKind kind;
    union {
        struct {
            double speed;
            Key keys[DIRECTION_COUNT];
        } steer;
    };
} Behaviour;
