/* Art that changes with time, for sprites and tiles alike. At the exact time that a frame ends, the
 * next one shows. */
#pragma once

#include "asset/image.h"
#include "base/ticks.h"

typedef struct {
    Art art;
    double end; /* milliseconds from the start of the animation */
} AnimationFrame;

typedef struct {
    GArray *frames; /* of AnimationFrame */
    bool loops;     /* or else it rests on its last frame */
} Animation;

Animation *animation_create(void);
void animation_free(Animation *animation);
void animation_add(Animation *animation, Art art, double milliseconds);

/* The length of one pass, in milliseconds. */
double animation_duration(const Animation *animation);

static inline const AnimationFrame *animation_frame(const Animation *animation, size_t index)
{
    return &g_array_index(animation->frames, AnimationFrame, index);
}

/* Which frame shows `age` ticks in. `*next_change` becomes the age at which another does, or
 * TICK_NEVER. The animation must have a frame. */
size_t animation_index_at(const Animation *animation, Tick age, Tick *next_change);

/* The same at any time, in milliseconds. */
size_t animation_index_at_time(const Animation *animation, double time);

/* The time after that one at which another frame shows, or infinity. */
double animation_next_change(const Animation *animation, double time);
