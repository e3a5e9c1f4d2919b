/* What happened in a run: events on stdout, a line each in the format of diorama(1), and messages
 * on stderr. Logging never waits: lines that a slow reader has no room for are counted, and a
 * `dropped` event takes their place. A recording loses none. */
#pragma once

#include "base/fault.h"
#include "base/input.h"
#include "base/json_writer.h"
#include "base/ticks.h"
#include "scene/scene.h"
#include "scene/walk.h"

typedef enum { EVENTS_JSON, EVENTS_TEXT, EVENTS_NONE } EventFormat;

enum { EVENT_LOG_VERSION = 1 };

typedef struct EventLog EventLog;

EventLog *event_log_create(EventFormat format, bool is_driven);

/* Fails if the log or the recording could not be written, or if replies went unread. A reader that
 * has closed its pipe is no failure. */
bool event_log_close(EventLog *log, GError **error);

/* Both come before the first event, whose line then holds what a replay needs. `kept` is a GArray
 * of Variable, and is copied. */
bool event_log_record(EventLog *log, const char *path, GError **error);
void event_log_describe_run(EventLog *log, uint64_t seed, GArray *kept, const Walk *walk,
                            const char *level);

void event_log_input(EventLog *log, Tick tick, const InputEvent *event);

/* `action` is "loaded", "reloaded", or "entered" for a scene that a rule went to. */
void event_log_level(EventLog *log, Tick tick, const char *action, const char *file, uint64_t hash,
                     const Scene *scene);
void event_log_reload_failed(EventLog *log, Tick tick, const char *file, const char *message);
void event_log_restart(EventLog *log, Tick tick);

/* `point` is where the user has asked for the walker to start, or NULL. */
void event_log_walk(EventLog *log, Tick tick, WalkMode mode, const Vec *point);

/* A line on stderr. A fault also goes to a driver, as an event. */
void event_log_say(EventLog *log, const char *format, ...) G_GNUC_PRINTF(2, 3);
void event_log_fault(EventLog *log, Tick tick, const Fault *fault);
void event_log_faults(EventLog *log, Tick tick, const Faults *faults);

/* An event for stdout, but not for a recording. The caller adds members between the calls. */
JsonWriter *event_log_begin(Tick tick, const char *action);
void event_log_tell(EventLog *log, Tick tick, JsonWriter *json);

/* A reply is sent in any format and is never dropped. It fails if the reader is too far behind. */
bool event_log_reply(EventLog *log, Tick tick, JsonWriter *json, GError **error);

bool event_log_has_lost_reader(const EventLog *log);

/* The action of an input's line, such as "key_down". */
const char *event_log_action(InputKind kind, Device device);
