/* Moves the window among the levels of a folder. It feeds the sidebar's list from a scout, keeps
 * that list on whichever level the session has, and remembers the way back. No folder is read until
 * the user asks for its levels. */
#pragma once

#include "app/folder/scout.h"
#include "app/options.h"
#include "session/session.h"
#include "viewer/viewer.h"

typedef struct {
    const PlayOptions *options;
    Session *session;
    Viewer *viewer;

    char *folder;  /* NULL until the first level is known */
    Scout *scout;  /* NULL until it is needed */
    GArray *trail; /* the levels that were shown, ending with the present one */
    int steps;     /* next and previous, while they wait for the first list of names */
    char *chosen;  /* the name of a level to open, or NULL */
    bool is_going_back;
} Browser;

/* It borrows all three. */
Browser browser_start(const PlayOptions *options, Session *session, Viewer *viewer);
void browser_release(Browser *browser);

/* These only note the request. browser_update carries it out. */
void browser_choose(Browser *browser, const char *name);
void browser_command(Browser *browser, Command command, int64_t now);

/* Call whenever the session has taken a load, good or bad. */
void browser_note_level(Browser *browser);

/* Takes the scout's news. If it `may_leave` the level, it may make the session want another, and
 * returns whether it has. */
bool browser_update(Browser *browser, bool may_leave);

/* Call after a frame, which settles the rows that are in view. */
void browser_note_frame(Browser *browser);
