/* Reach across doors. What the walker can get to in a level depends on where it came in, so a level
 * is searched from each place at which a door that was reached arrives, and the results are merged.
 */
#pragma once

#include "project/survey.h"
#include "reach/reach.h"

typedef struct {
    Walk walk; /* its mode may be WALK_OFF, for each level's own */
    ReachOptions reach;
    Root root;
    bool leaves_files;  /* or else it takes only the doors that stay within a file */
    Surveys *surveys;   /* these two are NULL for it to make its own */
    AssetCache *assets; /* its images must have their pixels */
} JourneyOptions;

typedef struct Journey Journey;

/* It borrows what the options point to. */
Journey *journey_create(const JourneyOptions *options);
void journey_free(Journey *journey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Journey, journey_free)

Surveys *journey_surveys(const Journey *journey);
const AssetCache *journey_assets(const Journey *journey);

/* Searches a level from its start, and then all that it leads to. `level` may be NULL. Returns
 * false if the file is no Tiled or LDtk level, or cannot be read. */
bool journey_start(Journey *journey, const char *path, const char *level);

/* The same, from the entrance in `level.map` if it has one. Its texts must be interned. */
bool journey_start_at(Journey *journey, LoadOptions level);

/* Searches a scene with its own hero and rules; see scene_search.h. */
void journey_play_scene(Journey *journey, const char *path, const char *level);

/* Whether a level that was found in a folder is one to search. A scene has controls of its own, and
 * the maps of a world are found by themselves. */
bool journey_takes(const char *path);

/* A name among the goals that stands for nothing in any level that was entered, or NULL. */
const char *journey_unknown_goal(const Journey *journey);
bool journey_has_goals(const Journey *journey, GoalKind kind);
bool journey_has_lost_goals(const Journey *journey);

/* Whether a level whose search is in doubt has a door that was not reached. */
bool journey_may_lead_further(const Journey *journey);

/* The Reach of each level that has been entered, in that order. */
const GPtrArray *journey_levels(const Journey *journey);
bool journey_has_entered(const Journey *journey, const char *path);

/* The errors of the levels that could not be read. */
const Faults *journey_faults(const Journey *journey);
