/* Play, one fixed tick at a time. A scene and its input decide everything: there is no wall clock
 * here, and the view is the scene's declared size whatever the window's.
 *
 * A Sim holds only what can be derived from its scene, so a reload just makes a new one. */
#pragma once

#include "scene/scene.h"
#include "sim/controls.h"

typedef struct Sim Sim;

typedef enum { REPORT_TOUCH, REPORT_TILE, REPORT_EDGE, REPORT_EMIT } ReportKind;

/* A touch that a rule looks for, or an <emit>. Its nodes may be gone when it is read. */
typedef struct {
    ReportKind kind;
    Name name;   /* of the kind of tile, the edge or the event */
    Value value; /* its text lasts until the next tick */
    struct {
        Name name;
        uint64_t serial; /* 0 if there is no such node */
    } self, other;
} Report;

/* The node that a <go> takes along, and where to put it in the next level. */
typedef struct Arrival Arrival;
void arrival_free(Arrival *arrival);

/* A <restart> or a <go>, with its formulas worked out. */
typedef struct {
    const Action *action;
    Place rule;
    Destination to;   /* its scene is NULL if that stays the same */
    Arrival *arrival; /* NULL if no node travels. The caller may take it. */
} Departure;

/* Borrows both, and runs the rules that are due before any tick, such as those for the start. */
Sim *sim_create(Scene *scene, Controls *controls);

/* The same, after an arrival, which may be NULL. */
Sim *sim_create_arriving(Scene *scene, Controls *controls, const Arrival *arrival);

void sim_free(Sim *sim);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sim, sim_free)

/* Runs that many ticks, or stops early for a departure, and returns how many it ran. Ticks in which
 * the scene is still cost nothing. */
Tick sim_advance(Sim *sim, Tick ticks);

/* Whether a tick would change nothing but the scene's age. */
bool sim_is_still(const Sim *sim);

/* Whether anything may look different since this was last asked. */
bool sim_take_change(Sim *sim);

/* What has ended this scene's play, or NULL. */
Departure *sim_departure(Sim *sim);

/* Cancels the departure and stops play, for when scenes keep leaving as soon as they start. */
void sim_refuse_departure(Sim *sim);

/* What has stopped play, such as rules that trigger each other for ever. Usually empty. */
const Faults *sim_faults(const Sim *sim);

/* The sounds that rules have played, as Playback, for the caller to empty. */
GArray *sim_sounds(Sim *sim);

/* What has happened that a driver would want to know, as Report, for the caller to empty. */
GArray *sim_reports(Sim *sim);

/* NULL for silence. */
const Playback *sim_music(const Sim *sim);
