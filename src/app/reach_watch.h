/* Keeps the window's picture of what can be reached up to date. A thread loads the level for itself
 * and searches it, so play never waits. Until it is done, the picture from before a save stays up.
 */
#pragma once

#include "reach/journey.h"
#include "session/session.h"
#include "viewer/viewer.h"
#include "wire/replay.h"

typedef struct ReachJob ReachJob;

/* All zero is off. */
typedef struct {
    bool is_on;
    bool is_due; /* the level has changed since the latest job began */
    ReachJob *running, *shown;
} ReachWatch;

void reach_watch_release(ReachWatch *watch);

/* Call after each load. */
void reach_watch_note_load(ReachWatch *watch, const Session *session, Viewer *viewer);
void reach_watch_toggle(ReachWatch *watch, Viewer *viewer);

/* Starts a job that is due, and hands the viewer the result of one that is done. Returns a summary
 * of that result, for the caller to free, or else NULL. */
char *reach_watch_update(ReachWatch *watch, const Session *session, Root root, Viewer *viewer);

/* The steps that start the level again and play a route, from the session's present tick. */
Replay *reach_watch_replay(const Session *session, const Route *route, WalkMode mode);
