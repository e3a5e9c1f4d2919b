/* How long the latest frames took to put together, and then to paint and present, which may include
 * a wait for the display. Showing them asks for no frames, so a still scene sleeps as before. */
#pragma once

#include "player/hud.h"

enum { FRAMES_TIMED = 90 };

/* All zero to begin with. Times are monotonic microseconds. */
typedef struct {
    struct {
        double build, paint; /* milliseconds */
    } frames[FRAMES_TIMED];
    size_t count, quads;
    int64_t began, was_built;
} FrameTimes;

void frame_times_begin(FrameTimes *times, int64_t now);
void frame_times_built(FrameTimes *times, int64_t now, size_t quads);
void frame_times_shown(FrameTimes *times, int64_t now);

/* In the top right corner of `room`. */
void frame_times_draw(const FrameTimes *times, Hud *hud, Box room);
