/* Where the player's frames go: through the GPU painter or the CPU painter into a window, or with
 * no window, into memory. */
#pragma once

#include "frame/stage.h"
#include "host/window.h"
#include "paint/cpu_painter.h"

typedef struct Screen Screen;

/* Borrows both. The window may be NULL. */
Screen *screen_create(Window *window, CpuPainter *cpu);
void screen_free(Screen *screen);

/* The stage on which to put a frame together, before showing it. */
Stage *screen_stage(const Screen *screen);
void screen_show(Screen *screen);

/* Frees what was made from a scene that has just been replaced. Call it before the first frame of
 * the new one. */
void screen_forget(Screen *screen);

/* How the last frame was painted, for a benchmark. The caller frees it. */
char *screen_describe(const Screen *screen);
