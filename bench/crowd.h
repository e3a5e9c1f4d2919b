/* The work of the sprite benchmarks: balls with soft edges that drift across a window and wrap. */
#pragma once

#include "base/geometry.h"

enum { CROWD_SIZE = 10000, CROWD_WIDTH = 1280, CROWD_HEIGHT = 720, BALL_SIDE = 32 };

typedef struct {
    Vec place;
    Vec velocity; /* pixels a second */
} Ball;

/* The same ones every time. The caller frees them. */
Ball *crowd_create(int count);

/* Writes ball.png. */
void crowd_write_art(void);
