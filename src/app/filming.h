/* The films that a run is recording: the one of --film, and one that a key has started. results.h
 * puts them in their files. */
#pragma once

#include "app/recorder.h"

typedef struct {
    Recorder *whole_run; /* NULL until there is something to film */
    bool awaits_driver;  /* whose first message gives the film its size */
    GError *failure;     /* to start that film */

    Recorder *clip; /* the key's, or NULL */
} Filming;

void filming_release(Filming *filming);

/* Starts the film of --film if it is wanted and can now begin. */
void filming_begin(Filming *filming, const Presenter *presenter);

/* Call the first before any ticks pass; it returns how many may. Then say how many did. */
Tick filming_take_pictures(Filming *filming, const Presenter *presenter);
void filming_pass_ticks(Filming *filming, Tick ticks);

/* How many ticks may be put off while play stands still. */
Tick filming_idle_ticks(const Filming *filming);

/* When to look again whether a clip that was stopped is ready. */
int64_t filming_deadline(const Filming *filming);

bool filming_records_clip(const Filming *filming);
