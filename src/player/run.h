/* The state of one run, which the parts of the player share. */
#pragma once

#include "host/clock.h"
#include "host/events.h"
#include "player/live_level.h"
#include "player/player.h"
#include "player/screen.h"
#include "player/viewer.h"
#include "sim/controls.h"
#include "wire/outlet.h"

typedef struct {
    const PlayOptions *options;
    LiveLevel *level;
    LevelNews news; /* not yet logged, because its frame is not yet shown */
    bool is_stale;  /* the scene is from before the latest save */

    Controls controls;
    Tick tick;
    bool is_paused, is_over;

    Window *window; /* NULL when headless, as are its events */
    HostEvents *events;
    Size desktop, scene_size;
    CpuPainter *painter;
    Screen *screen;
    Viewer *viewer;

    EventLog *log;
    Outlet *messages; /* stderr */
} Run;

/* In run.c. */
void run_say(Run *run, const char *line);
void run_advance(Run *run, Tick ticks);

/* Loads the level if a load is due, and brings the window and the messages in line with it. */
void run_follow_level(Run *run, int64_t now);

/* Shows a frame, then logs any news of the level. */
void run_draw(Run *run);

/* In interaction.c: handles all that has happened to the window. */
void run_take_events(Run *run, int64_t now);

/* In results.c: the files that a run writes. */
bool run_may_write_results(const Run *run, GError **error);
bool run_write_results(const Run *run, GError **error);
void run_save_screenshot(Run *run, int64_t now);
