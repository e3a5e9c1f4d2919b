/* The state of one run, which the parts of the player share. */
#pragma once

#include "host/audio.h"
#include "host/clock.h"
#include "host/events.h"
#include "player/jump_trail.h"
#include "player/live_level.h"
#include "player/player.h"
#include "player/screen.h"
#include "player/viewer.h"
#include "sim/sim.h"
#include "wire/outlet.h"
#include "wire/replay.h"

typedef struct Driver Driver;

typedef struct {
    const PlayOptions *options;
    LiveLevel *level;
    LevelNews news; /* not yet logged, because its frame is not yet shown */
    bool is_stale;  /* the scene is from before the latest save */

    Sim *sim; /* NULL while there is no scene */
    Controls controls;
    uint64_t seed;
    Tick tick, last_tick;
    bool is_paused, is_over, has_reported_halt, has_reported_excess;

    Walk walk;
    WalkMode last_walk_mode; /* before it was turned off */
    char *announced_walk;
    JumpTrail trail;
    bool shows_collision;

    Replay *replay;
    guint replayed;
    const ReplayStep *replay_break; /* if that is what ended the run */

    GArray *kept, *unsaved; /* of Variable; the second holds what this run has yet to write */
    char *kept_path;        /* NULL if they are not to be written */
    bool has_failed_to_keep;
    int64_t kept_due;

    Window *window; /* NULL when headless, as are its events */
    HostEvents *events;
    Audio *audio; /* NULL until a scene in a window has a sound */
    Size desktop, scene_size;
    CpuPainter *painter;
    Screen *screen;
    Viewer *viewer;
    int64_t frame_due; /* no frame is shown before this */

    Driver *driver; /* NULL unless it is driven */
    EventLog *log;
    Outlet *messages; /* stderr */
} Run;

/* In loop.c. With nothing to follow, it does not wait for the clock. */
void run_loop(Run *run, bool follows_saves);
Alarms run_alarms(const Run *run);
bool run_should_end(const Run *run);

/* In run.c: the level and its picture. */
void run_say(Run *run, const char *line);
void run_say_faults(Run *run, const Faults *faults);

/* Loads the level if a load is due, and brings the window and the messages in line with it. Play
 * is for the caller to start or resume. */
LevelNews run_update_level(Run *run, int64_t now);

/* Each waits for any save in progress. The second is for a load that is due. */
LevelNews run_open_level(Run *run, const char *path);
LevelNews run_await_level(Run *run);

/* Before the level is given another source. */
void run_leave_level(Run *run);

/* Loads the same files again, which is news only if they have changed. */
void run_load_again(Run *run);

/* The window follows the title and the size that a scene declares. */
void run_fit_window(Run *run);

/* Shows a frame, then logs any news of the level. */
void run_draw(Run *run);

/* In play.c: ticks, and what follows from them. */
void run_start_play(Run *run, LevelNews news);
void run_restart(Run *run);
void run_advance(Run *run, Tick ticks);
void run_play_sounds(Run *run);

/* Lets play take in what a driver has changed. It may go to another scene. */
void run_settle(Run *run);

/* How many ticks may pass before play needs attention. */
Tick run_idle_ticks(const Run *run);

/* Logs an input and gives it to play. */
void run_input(Run *run, const InputEvent *input);
bool run_is_replaying(const Run *run);

/* In walk.c. */
void run_set_walk(Run *run, WalkMode mode);
void run_walk_command(Run *run, Command command, int64_t now);

/* Says on stderr how the level is walked, if that is new. */
void run_announce_walk(Run *run);

/* For the window: words that the caller frees, or NULL; and the overlay's `mark`. */
char *run_describe_walk(const Run *run);
void run_mark_play(void *context, Stage *stage, const View *view);

/* In interaction.c: handles all that has happened to the window. */
void run_take_events(Run *run, int64_t now);

/* In results.c: the files that a run writes. */
bool run_may_write_results(const Run *run, GError **error);
bool run_write_results(const Run *run, GError **error);
void run_save_screenshot(Run *run, int64_t now);
bool run_write_picture(const Run *run, const char *path, GError **error);

/* Not the viewer's camera: the same play gives the same picture, however it was watched. */
Camera run_plain_camera(const Run *run);

/* A NULL path keeps none. Kept variables are written now and then, not at every change; TIME_NEVER
 * as `now` forces it. */
void run_read_kept(Run *run, const char *scene_path);
void run_write_kept(Run *run, int64_t now);
