/* The arcs of the walker's last few jumps and falls. */
#pragma once

#include "frame/view.h"

enum { TRAIL_ARCS = 3, TRAIL_POINTS = 240 };

/* All zero is an empty one. */
typedef struct {
    struct {
        Vec points[TRAIL_POINTS]; /* of its feet */
        int count;
    } arcs[TRAIL_ARCS];
    int newest;
    Vec last;
    bool is_in_air, has_stood;
} JumpTrail;

void jump_trail_clear(JumpTrail *trail);

/* Call after ticks have passed. */
void jump_trail_follow(JumpTrail *trail, const Scene *scene);

void jump_trail_draw(const JumpTrail *trail, Stage *stage, const Transform *to_view);

/* How far and how high the newest went, in tiles; NULL if there is none. The caller frees it. */
char *jump_trail_measure(const JumpTrail *trail, Size tile);
