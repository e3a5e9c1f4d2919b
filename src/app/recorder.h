/* Records play as a film. A picture is taken just before ticks pass, when all that happens at the
 * present tick has happened, and the film keeps play's time, not the clock's. So the same play
 * gives the same film. Only the painting is done here; a thread compresses. */
#pragma once

#include "app/presenter.h"
#include "base/output.h"

typedef struct Recorder Recorder;

typedef enum {
    RECORD_WHOLE_VIEW, /* as --screenshot does */
    RECORD_WINDOW,     /* wherever the viewer has panned and zoomed to */
} RecordedView;

/* Borrows the presenter, whose session must have a scene. It takes the first picture, whose size
 * the film keeps.
 */
Recorder *recorder_create(const Presenter *presenter, RecordedView view, const char *path,
                          GError **error);
void recorder_free(Recorder *recorder);

/* Call the first before any ticks pass; it returns how many may. Then say how many did. */
Tick recorder_take_picture(Recorder *recorder);
void recorder_pass_ticks(Recorder *recorder, Tick ticks);

/* Takes the last picture. No more are taken after that. */
void recorder_stop(Recorder *recorder);
bool recorder_is_stopped(const Recorder *recorder);

/* Whether recorder_finish would return at once. */
bool recorder_is_done(const Recorder *recorder);

/* Stops it if need be, and returns the whole file, for the caller to commit. */
Output *recorder_finish(Recorder *recorder, GError **error);
