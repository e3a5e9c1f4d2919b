/* Where the walker can get in one level. The search tries keys with the step that play uses, and
 * each route that it finds is then played, so a goal that is reached is proved to be. The opposite
 * is not proved: of states that are much alike only one is followed. So before it reports a lost
 * goal or a trap, it searches again with a finer grain. */
#pragma once

#include "base/limits.h"
#include "reach/grid.h"
#include "reach/route.h"

typedef enum { GOAL_DOOR, GOAL_PICKUP, GOAL_NAMED } GoalKind;

typedef struct {
    GoalKind kind;
    const char *name; /* interned */
    Place place;
    Box box;        /* what the walker must overlap, in the scene's pixels */
    Link door;      /* only of a GOAL_DOOR */
    bool is_wanted; /* doors are always sought, since they lead on, but may not be asked about */
    bool is_script; /* a guessed door deep in a wall, which nobody is meant to walk to */
    const char *sought_as; /* the name that picked it, interned; NULL for a door */
    const char *identity;  /* of a pickup in a scene, interned; see scene.h */

    Route *route; /* NULL unless it is reached */
    Vec nearest;  /* the walker's centre at the end of the route, or else where it came closest */
    double distance; /* from the walker's edge there, in pixels */
} Goal;

/* A thing that the walker comes to, and that a game would most likely move or open; see
 * mechanism.h. */
typedef struct {
    const char *name; /* interned; NULL if there is none */
    Vec position;
} Mechanism;

enum { CELL_REACHED = 1, CELL_TRAP = 2, CELL_LEAK = 4 };

typedef struct {
    const char *path, *level; /* interned; the second is NULL for a whole file */
    WalkMode mode;            /* WALK_OFF in a scene, which is searched with its own hero */
    Size tile;
    GArray *goals; /* of Goal */
    GArray *traps; /* of Box: each is the ground of a place that cannot be left */
    GArray *leaks; /* of Box: the first cell outside the art, for each area outside it */
    Grid grid;
    uint8_t *cells; /* CELL_ flags for each cell of the grid that the walker's centre gets to */
    Transform map_place; /* where a scene has put its map */
    Mechanism mechanism;
    size_t states;
    bool gave_up; /* so a goal without a route may still have one, and traps are not known */

    /* Each depth of an LDtk world has a Reach of its own; see Depths in scene.h. */
    const char *depth; /* NULL unless the file has several */
    bool is_unvisited; /* the walker never gets to this depth */
    bool lacks_way_in; /* and no door leads to it, so the game must have other means */
} Reach;

typedef struct {
    const char *const *goals; /* NULL for doors and pickups */
    size_t most_states;       /* 0 for LIMIT_REACH_STATES */
    const gint *is_cancelled; /* another thread may set it, to make it give up; or NULL */
    const GArray *more_goals; /* of Goal, to follow the level's own; or NULL */
} ReachOptions;

static inline size_t reach_most_states(const ReachOptions *options)
{
    return options->most_states ? options->most_states : LIMIT_REACH_STATES;
}

/* With nothing reached. The caller sets its goals. */
Reach *reach_create(const char *path, const char *level, WalkMode mode, Size tile, Box bounds);

/* The scene must have a walker. It is played, and left as it was loaded. */
Reach *reach_search(Scene *scene, const ReachOptions *options);

/* For a depth that the walker never gets to: the scene's goals, with none reached. */
Reach *reach_of_unvisited(Scene *scene, const ReachOptions *options);

void reach_free(Reach *reach);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reach, reach_free)

/* Adds what was found from another start in the same level, whose routes it takes. */
void reach_merge(Reach *into, Reach *other);

static inline Goal *reach_goal(const Reach *reach, guint index)
{
    return &g_array_index(reach->goals, Goal, index);
}

/* Whether the walker's centre gets into any cell that the box meets. */
bool reach_has_cell_in(const Reach *reach, Box box);

/* Whether the game may have ways of getting about that the walker lacks. */
static inline bool reach_cannot_tell(const Reach *reach)
{
    return reach->mechanism.name || reach->lacks_way_in;
}

/* Whether a goal without a route may well have one in the game. */
static inline bool reach_is_in_doubt(const Reach *reach)
{
    return reach->gave_up || reach_cannot_tell(reach);
}

/* How many goals are wanted, and how many of those have no route. */
guint reach_count_wanted(const Reach *reach);
guint reach_count_lost(const Reach *reach);
