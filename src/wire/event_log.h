/* What happened in a run, a line an event, in the format of diorama(1). Logging never waits: lines
 * that a slow reader has no room for are counted, and a `dropped` event takes their place. */
#pragma once

#include "base/input.h"
#include "base/ticks.h"

typedef enum { EVENTS_JSON, EVENTS_TEXT, EVENTS_NONE } EventFormat;

enum { EVENT_LOG_VERSION = 1 };

typedef struct EventLog EventLog;

EventLog *event_log_create(int descriptor, EventFormat format);
void event_log_close(EventLog *log);

/* `in_scene` is where the pointer is, in the scene's pixels. */
void event_log_input(EventLog *log, Tick tick, const InputEvent *event, Vec in_scene);

void event_log_loaded(EventLog *log, Tick tick, const char *file, uint64_t hash, bool is_reload);
void event_log_reload_failed(EventLog *log, Tick tick, const char *file, const char *message);
void event_log_restarted(EventLog *log, Tick tick);
