/* What `diorama play` or `diorama drive` was asked for. */
#pragma once

#include "host/window.h"
#include "wire/event_log.h"

typedef struct {
    const char *path;   /* NULL only if it is driven */
    const char *folder; /* the one that was named, which holds `path`; NULL for a file */
    bool lists_levels;  /* from the start, since the folder is no game */
    const char *level;  /* one of several in the file, unless NULL */
    Size size;          /* zero for the level's own */
    Walk walk;
    RendererChoice renderer;
    EventFormat events;
    bool is_headless, is_benchmark;
    bool is_driven;   /* by messages on stdin */
    bool is_lockstep; /* so only they make time pass */
    Tick ticks;       /* after which the run ends, or TICK_NEVER */
    int64_t seed;     /* negative to leave it to the player */
    const char *root; /* the folder outside which levels may read nothing, or NULL */
    char **expected;  /* formulas that must hold when it ends; NULL-ended, or NULL */
    const char *record, *replay;
    const char *screenshot, *film, *state; /* written when it ends, unless NULL */
} PlayOptions;
