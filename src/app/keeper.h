/* Saves a run's kept variables. They are written about once a second, and not at every change. */
#pragma once

#include "load/load.h"
#include "wire/event_log.h"
#include "wire/kept.h"

typedef struct {
    EventLog *log;
    char *path; /* NULL if they are not to be written */
    KeptChanges unsaved;
    int64_t due; /* when to call keeper_write */
    bool has_failed;
} Keeper;

Keeper keeper_start(EventLog *log);
void keeper_release(Keeper *keeper);

/* Turns to the variables of another game, and reads them into `kept`. `load` is of its first scene.
 */
void keeper_open(Keeper *keeper, const char *scene_path, const Load *load, GArray *kept);

/* Writes what is unsaved, and keeps nothing more. */
void keeper_close(Keeper *keeper);

void keeper_note(Keeper *keeper, Variable changed, int64_t now);
void keeper_forget_objects(Keeper *keeper, int64_t now);
void keeper_write(Keeper *keeper);
