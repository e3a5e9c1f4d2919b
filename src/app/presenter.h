/* Shows a session: the window, its frames and its sound. With no window, frames are painted into
 * memory. A load is logged only once its frame has been shown, so a reader of the log knows that it
 * is on screen. */
#pragma once

#include "app/options.h"
#include "app/screen.h"
#include "host/audio.h"
#include "host/events.h"
#include "session/session.h"
#include "viewer/viewer.h"

typedef enum { LOAD_NONE, LOAD_FIRST, LOAD_AGAIN, LOAD_FAILED } LoadOutcome;

typedef struct {
    const PlayOptions *options;
    const Session *session;
    EventLog *log;

    Viewer *viewer;
    CpuPainter *painter;
    Screen *screen; /* NULL until it is opened */
    Window *window; /* NULL when headless, as are its events */
    HostEvents *events;
    Audio *audio; /* NULL until a scene in a window has a sound */
    char *title;
    Size desktop, scene_size;

    LoadOutcome unlogged_load;
    const char *unlogged_path; /* interned */
    bool is_stale;             /* the scene is from before the latest save */
    bool has_reported_limit;
    int64_t frame_due; /* no frame is shown before this */
    double fps;        /* a driver's limit, or 0 */
} Presenter;

/* It borrows all three. */
Presenter presenter_start(const PlayOptions *options, const Session *session, EventLog *log);
void presenter_release(Presenter *presenter);

/* Call once the first level has been loaded, or has failed to. The alarms wake the event loop. */
bool presenter_open(Presenter *presenter, Alarms alarms, GError **error);

/* `before` is the scene that a reload has replaced, or NULL. */
void presenter_note_new_scene(Presenter *presenter, const Scene *before);
void presenter_note_play_started(Presenter *presenter);

/* Brings the window's title and size, and the music, in line with the session. */
void presenter_update(Presenter *presenter, bool is_paused);
void presenter_play_sound(Presenter *presenter, Playback sound);

/* Says a line on stderr and in the window. */
void presenter_notify(Presenter *presenter, const char *words, int64_t now);

/* Whether anyone can see the window, and whether there is anything new to show. */
bool presenter_is_watched(const Presenter *presenter);
bool presenter_wants_frame(const Presenter *presenter);
void presenter_draw(Presenter *presenter, bool is_paused, bool is_filming);

/* Not the viewer's camera: the same play gives the same picture, however it was watched. */
Camera presenter_screenshot_camera(const Presenter *presenter);
