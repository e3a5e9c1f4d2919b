/* Carries out a driver's messages, one at a time, as calls on a session, and writes the replies.
 * Nothing here waits or keeps time. A message is done in stages, and after each the owner takes the
 * session's events and gives it any level that it wants. */
#pragma once

#include "drive/message.h"
#include "session/session.h"
#include "wire/event_log.h"

typedef struct Driver Driver;

/* The pointers are borrowed. */
typedef struct {
    Session *session;
    AssetCache *assets;
    EventLog *log;
    Size size;     /* of the first, empty scene, or zero */
    Size map_size; /* of the viewport on a map, or zero */
    bool is_lockstep, has_window;

    /* Callbacks for work that needs a camera or a painter. `to_viewport` converts a point of the
     * window or, if not `in_window`, of a screenshot. */
    Vec (*to_viewport)(void *context, Vec point, bool in_window);
    bool (*write_picture)(void *context, const char *path, GError **error);
    void *context;
} DriverOptions;

/* The search path for the session's LoadOptions. */
SearchPath driver_search_path(void);

Driver *driver_create(const DriverOptions *options);
void driver_free(Driver *driver);

/* Opens an empty scene, for a driver that names no file. */
void driver_open_blank(Driver *driver);

typedef enum {
    DRIVER_IDLE,
    DRIVER_CATCHING_UP, /* so that a question sees all that came before it */
    DRIVER_RUNNING,
    DRIVER_STEPPING, /* let ticks pass up to `step_end` before going on */
    DRIVER_REPLYING,
} DriverStage;

typedef struct {
    DriverStage stage;
    Tick step_end;
    bool has_quit;
    GError *failure; /* the error that made it quit, or NULL */
    double fps;      /* the most frames a second that it wants, or 0 */
    Image *new_icon; /* for the owner to take, or NULL */
} DriverStatus;

DriverStatus *driver_status(Driver *driver);

/* Takes ownership of a message. The driver must be idle. */
void driver_begin(Driver *driver, Message *message);

/* Does the next stage of that message. */
void driver_continue(Driver *driver);

/* Answers it with an error instead, because the run ends before its level has come. */
void driver_interrupt(Driver *driver);

/* Call on each load that has a scene, before the session gets it. */
void driver_prepare_load(Driver *driver, Load *fresh);

/* Call with each of the session's events, and after each frame. */
void driver_note_event(Driver *driver, const SessionEvent *event);
void driver_note_frame(Driver *driver);
