/* One run of play: its ticks, its seed, restarts, going to other levels, and carrying play over a
 * reload. A session never blocks, draws or logs, and it reads no file.
 *
 * After each call that changes it, its owner takes events until there are none. When it needs a
 * level it says so, and stands still until the owner has loaded that and swapped it in. */
#pragma once

#include "document/document.h"
#include "project/game.h"
#include "sim/sim.h"

typedef struct Session Session;

/* Why a level is wanted, or why play has started. */
typedef enum {
    CAUSE_OPEN,         /* session_open: a new game */
    CAUSE_RELOAD,       /* the same level again, and play goes on where it was */
    CAUSE_GO,           /* a <go> */
    CAUSE_RESTART,      /* session_restart */
    CAUSE_RULE_RESTART, /* a <restart> */
} Cause;

typedef enum {
    EVENT_LEVEL_WANTED, /* load session_source, and call session_swap */
    EVENT_STARTED,      /* there is a new Sim, which has run the rules that were due */
    EVENT_INPUT,
    EVENT_SOUND,
    EVENT_REPORT,
    EVENT_KEPT_CHANGED,      /* a variable, or a fact about an object, that is to outlast the run */
    EVENT_OBJECTS_FORGOTTEN, /* all such facts, as a new game begins */
    EVENT_HALTED,            /* play has stopped; sim_faults says why */
} SessionEventKind;

/* An event of the present tick. Its pointers are valid until the next event is taken. */
typedef struct {
    SessionEventKind kind;
    union {
        Cause cause;
        InputEvent input;
        Playback sound;
        Report report;
        Variable kept;
    };
} SessionEvent;

/* Every level is to be loaded with these options, whose pointers it borrows. */
Session *session_create(const LoadOptions *options, uint64_t seed);
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

/* These three make it want a level, and may not be called while it wants one already. `name` is the
 * `level` of LoadOptions. A document is a scene that no file holds, and the session frees it. */
void session_open(Session *session, const char *path, const char *name);
void session_open_document(Session *session, Document *scene);
void session_reload(Session *session);

/* As session_open, for the level that a door leads to. A walker starts where the door arrives. */
void session_open_door(Session *session, Link door);

bool session_wants_level(const Session *session);
const LoadOptions *session_source(const Session *session);

/* With which to load it. */
Game *session_game(const Session *session);
Surveys *session_surveys(const Session *session);

/* The load from which the next swap would carry play over, or NULL if play would start afresh. */
Load *session_reload_base(const Session *session);

/* False if the load has no scene, or could not read a file that the running level was made from. */
bool session_accepts(const Session *session, const Load *fresh);

/* Switches to `*load`, a load of session_source, and returns whether it accepted that. If not, a
 * level that was being reloaded plays on; any other leaves no level until a later swap succeeds.
 * Afterwards `*load` is the old load, the refused one or NULL, and the caller frees it. Take all
 * events first. */
bool session_swap(Session *session, Load **load);

void session_input(Session *session, InputEvent input);
void session_restart(Session *session);

/* Runs one tick or, while nothing moves, up to `most`. Returns how many have passed, which may be
 * none if there is an event to take first. */
Tick session_advance(Session *session, Tick most);

/* Runs the rules that edits from outside have made due; see sim/edits.h. */
void session_catch_up(Session *session);

/* False once there are no more. */
bool session_take_event(Session *session, SessionEvent *event);

Tick session_tick(const Session *session);
const Controls *session_controls(const Session *session);

/* All three are NULL while there is no level. */
Load *session_load(const Session *session);
Scene *session_scene(const Session *session);
Sim *session_sim(const Session *session);

/* The faults of the latest load, whether or not it was accepted. */
const Faults *session_faults(const Session *session);

/* The variables that outlast a run, as a GArray of Variable. session_open empties it, and the owner
 * may fill it before the swap. */
GArray *session_kept(const Session *session);
