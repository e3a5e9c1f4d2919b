/* How long the latest frames took to put together, and then to paint and present, which may include
 * a wait for the display. Showing them asks for no frames, so a still scene sleeps as before. */
#pragma once

#include "viewer/hud.h"

enum { FRAMES_TIMED = 90 };

/* All zero to begin with. */
typedef struct {
    struct {
        double build, paint; /* milliseconds */
    } frames[FRAMES_TIMED];
    size_t count, quads;
} FrameTimes;

void frame_times_add(FrameTimes *times, int64_t build_us, int64_t paint_us, size_t quads);

/* In the top right corner of `room`. */
void frame_times_draw(const FrameTimes *times, Hud *hud, Box room);
