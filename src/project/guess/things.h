/* What the files of this folder share to tell what each thing in a level is. */
#pragma once

#include "project/guess/guess.h"
#include "project/guess/words.h"

typedef enum {
    ROLE_NONE,
    ROLE_WALL,
    ROLE_GROUND, /* a wall only when seen from the side */
    ROLE_LIQUID, /* a wall only when seen from above */
    ROLE_MASK,   /* a layer called walkable, which games use for walls and for floors alike */
    ROLE_PLATFORM,
    ROLE_LADDER,
    ROLE_HAZARD,
    ROLE_PICKUP,
} Role;

/* The role that the naming conventions give something, and why. */
typedef struct {
    Role role;
    Evidence evidence;
    const char *noun; /* what gave the role, such as "layer"; NULL if nothing did */
    Name name;        /* of that, or NULL */
    Name spelling;    /* the same, as a list of names would have it; NULL if it has none */
} Match;

/* An object, or one kind of tile in one layer. */
typedef struct {
    const Node *layer;
    const Node *object; /* NULL in a tile layer */
    const Tile *tile;   /* NULL for a shape */
    guint index;        /* of the tile in its map's list */
    bool is_blank;      /* a clear tile among visible ones, which marks its cell as free */
    Match match;
} Thing;

/* In conventions.c: by the ways in which projects name things. `of_layer` is what match_layer gives
 * for the thing's layer. */
Match match_conventions(const Thing *thing, Match of_layer);
Match match_layer(const Node *layer);
bool layer_could_be_ground(const Node *layer);

/* How sure it is, from the layer's own name and properties, that the layer holds the walls. */
Evidence layer_wall_evidence(const Node *layer);

/* In things.c. A new GArray of every Thing that could block or be touched, each with its match. */
GArray *things_list(Node *level);

/* The best evidence for a wall in that view. */
Evidence things_best_evidence(const GArray *things, WalkMode mode);

/* The element of diorama.xml that would list a thing of that role, or NULL. */
const char *role_element(Role role, const Verdict *verdict);

/* Appends to a GPtrArray the thing's names as a list would have them, from the most general on. */
void thing_list_names(const Thing *thing, GPtrArray *names);

/* Its tile's name, such as terrain:12, or NULL. */
Name thing_spell_tile(const Thing *thing);

#define SHAPED_TILES "*:shaped"

/* In start.c. NULL if no object looks like a start. `*name` is the name that says so, as a list
 * would have it. */
const Node *find_start(Node *level, Name *name);

/* One map's cells, or as many of them as are worth looking at. */
typedef struct {
    const Node *map;
    Rect cells;
    uint8_t *flags; /* for each */
} Plan;

enum { PLAN_WALL = 1, PLAN_ART = 2, PLAN_MASK = 4 };

/* In plan.c. Walls are those of a side view, with at least that evidence. */
Plan plan_of_map(const Node *map, const GArray *things, Evidence weakest);
void plan_release(Plan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, plan_release)

/* 0 outside it. The point is in the scene's pixels. */
static inline unsigned plan_at(const Plan *plan, int x, int y)
{
    Rect cells = plan->cells;
    return rect_contains(cells, (Rect){x, y, 1, 1})
               ? plan->flags[(y - cells.y) * cells.width + x - cells.x]
               : 0;
}

unsigned plan_at_point(const Plan *plan, Vec point);

/* Evidence weaker than the best still counts, up to this. */
Evidence evidence_accepted_beside(Evidence best);
