/* What a level holds that a walker could run into, and on what evidence. */
#pragma once

#include "load/loader.h"

typedef enum {
    ROLE_NONE,
    ROLE_WALL,
    ROLE_GROUND, /* a wall only when seen from the side */
    ROLE_LIQUID, /* a wall only when seen from above */
    ROLE_PLATFORM,
    ROLE_LADDER,
} Role;

/* From the surest to the least sure. */
typedef enum {
    EVIDENCE_COLLISION_LAYER, /* or a value of an IntGrid, or what the user named */
    EVIDENCE_MARK,            /* a property, a class or collision shapes */
    EVIDENCE_WALL_LAYER,      /* which may be only art, if there is a collision layer */
    EVIDENCE_LAST_RESORT,
} Evidence;

typedef struct {
    Role role;
    Evidence evidence;
    const char *noun; /* such as "layer" */
    Name name;        /* of that, or NULL */
} Verdict;

/* An object, or one kind of tile in one layer. */
typedef struct {
    Node *node;
    guint tile; /* in its map's list */
    Verdict verdict;
} Finding;

/* Something to classify: an object, or a tile that a tile layer uses. */
typedef struct {
    const Node *layer;
    const Node *object; /* NULL in a tile layer */
    const Tile *tile;   /* NULL for a shape */
} Candidate;

/* An editor's level, and what several parts of this folder want to know of it. */
typedef struct {
    Node *node;
    GPtrArray *maps;   /* those with cells of their own: one, or those of a world */
    const Node *start; /* NULL if there is none */
} Level;

/* In conventions.c: by the ways in which projects mark their walls. */
Verdict judge_by_convention(Candidate candidate);

/* In survey.c. `solid` is the user's list of names, or NULL. Gives a new GArray of Finding. */
GArray *survey_level(Loader *loader, const Level *level, const char *solid);

/* Names what the best evidence points to, and says which that was. The caller frees the words.
 * `has_solid` is whether the user gave a list, and so needs no hint of it. */
char *survey_apply(Loader *loader, const GArray *findings, WalkMode mode, bool has_solid);

/* In mode.c. */
WalkMode guess_mode(const Level *level, const GArray *findings);

/* In edge.c: the ground of each map, and a wall round it wherever no other map adjoins. */
void add_level_edge(Loader *loader, const GPtrArray *maps);

/* In start.c. NULL if no object looks like a start. */
const Node *find_start(Node *level);

/* In words.c. Designers name things freely, so names are compared by their words:
 * "CollisionLayer_2" is "collision layer", and a plural in -s is its singular. `name` may be NULL.
 * `phrases` are separated by commas, and one that ends in * matches any ending of its last word. */
bool words_include(const char *name, const char *phrases);
bool words_end_with(const char *name, const char *phrases);
bool words_are(const char *name, const char *phrases);
