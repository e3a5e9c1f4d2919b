/* Keeps a run's kept variables in their file. They are written now and then, not at every change.
 */
#pragma once

#include "wire/event_log.h"
#include "wire/kept.h"

typedef struct {
    EventLog *log;
    char *path;      /* NULL if they are not to be written */
    GArray *unsaved; /* of Variable */
    int64_t due;     /* when to call keeper_write */
    bool has_failed;
} Keeper;

Keeper keeper_start(EventLog *log);
void keeper_release(Keeper *keeper);

/* Turns to the variables of another scene, and reads them into `kept`. A NULL path keeps none. */
void keeper_open(Keeper *keeper, const char *scene_path, GArray *kept);

void keeper_note(Keeper *keeper, Variable changed, int64_t now);
void keeper_write(Keeper *keeper);
