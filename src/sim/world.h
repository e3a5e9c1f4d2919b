/* What the parts of sim/ share: the scene in play, and its nodes by name. A removed node is only
 * marked, and freed when the tick is over, so pointers to nodes hold for a whole tick. */
#pragma once

#include "sim/bodies.h"
#include "sim/edits.h"
#include "sim/name_index.h"

struct Sim {
    Scene *scene;
    Controls *controls;

    /* In document order, except that nodes spawned during this tick come last. */
    GPtrArray *nodes, *rule_owners, *tile_layers, *self_updating, *pausers, *levels;
    NameIndex *by_name;
    GHashTable *by_serial;           /* made when first needed */
    GHashTable *layers_by_tile_name; /* see tile_obstacles.c */
    Node *camera_owner, *first_map;
    const Node *pauser;    /* while it is not NULL, all that is outside it is paused */
    struct Routes *routes; /* NULL until a chaser needs one */
    Bodies *bodies;
    size_t weight, most_weight; /* see node_weight */
    bool needs_tidying;
    bool has_stale_names; /* any node may have new ones, so tidying lists them all again */

    GArray *obstacles;     /* scratch space; see obstacles.h */
    GStringChunk *texts;   /* see texts.c */
    bool is_reading_ahead; /* keeps text_is_typing from calling itself for ever */

    bool has_budget; /* see tick_budget.h */
    int64_t steps;
    const Place *current_place; /* the rule or node to blame if the budget runs out */

    bool has_changed;     /* in this tick */
    bool needs_next_tick; /* a timer or the like is running, so ticks cannot be skipped */
    bool is_still, has_untaken_change;
    bool has_edits; /* see edits.h */
    uint64_t rules_fired, ticks_run;
    Departure departure; /* all zero while there is none */
    Faults *faults;
    GArray *sounds, *reports;
    Playback music; /* without a sound for silence */
};

/* Whose rule or behaviour is running, and the nodes that `self` and `other` stand for. */
typedef struct {
    Sim *sim;
    Node *owner, *self, *other;
} Context;

static inline Context context_of(Sim *sim, Node *node)
{
    return (Context){sim, node, node, NULL};
}

/* A Sim that has listed its nodes but run no rule, for looking at a scene as it was loaded. */
Sim *sim_create_idle(Scene *scene, Controls *controls);

void world_list_by_name(Sim *sim, Node *node, Name name);

/* Past the limits both give NULL, and the second stops play with a fault at `place`. */
Node *world_add(Sim *sim, const Node *written, Node *parent, GError **error);
Node *world_spawn(Sim *sim, Name name, Node *parent, Place place);
void world_remove(Sim *sim, Node *node);

/* Call after changing a node's fields. If it `has_jumped`, it touches nothing on the way. */
void world_changed(Sim *sim, Node *node, bool has_jumped);

/* In selection.c, down to world_area.
 *
 * Each leaves out removed nodes, but for `self` and `other`, whose last values can still be read.
 * Within an instance of a template, an id means the node of that instance. The caller frees an
 * array, and a search for one node may give NULL. */
GPtrArray *world_select(const Context *context, const Name *names);
Node *world_first(const Context *context, Name name);
Node *world_nearest(const Context *context, const Name *names, Vec point);

/* What a text names: the nodes of that name or, if there are none, the object that object_is_called
 * finds. */
GPtrArray *world_select_by_text(const Context *context, const char *text);

/* The centre of a node or the pointer; of several nodes, the one nearest `near`. */
bool world_point(const Context *context, Name name, Vec near, Vec *point);

/* The bounds of the named node or, for NULL, of the whole playing area. */
Box world_area(const Context *context, Name inside);

/* Each may give NULL. The second is the first node that the keys control. */
Node *world_by_serial(Sim *sim, uint64_t serial);
Node *world_first_steered(const Sim *sim);

/* As bodies_near, but NULL once the tick's budget is spent. */
const GPtrArray *world_near(Sim *sim, Box box);

/* A distance in the scene's pixels, in those of the node's parent; zero if that is flattened. */
Vec world_to_parent(const Node *node, Vec distance);

/* Moves a node by a distance in the scene's pixels. */
void world_shift(Node *node, Vec distance);

/* Counts a tick, and tells whether `seconds` of them have now gone by since it last did. */
bool world_timer(Sim *sim, double *elapsed, double seconds);

/* Queues a report for the driver, filling in `self` and `other` from the context. */
void world_report(const Context *context, Report report);

/* Stops play with an error. */
void world_halt(Sim *sim, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);

static inline bool world_is_paused_for(const Sim *sim, const Node *node)
{
    return sim->pauser && !node_encloses(sim->pauser, node);
}

/* Whether its behaviours and rules do not run, because it is frozen or the game is paused. */
static inline bool world_holds_still(const Sim *sim, const Node *node)
{
    return node_is_frozen(node) || world_is_paused_for(sim, node);
}

static inline bool world_is_over(const Sim *sim)
{
    return sim->departure.action || faults_count(sim->faults) > 0;
}
