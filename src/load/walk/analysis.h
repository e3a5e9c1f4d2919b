/* What this folder's files share to find a level's obstacles, its start and its kind of view. */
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
    EVIDENCE_WALL_LAYER,      /* a layer named like a wall, which may be only art */
    EVIDENCE_LAST_RESORT,
} Evidence;

/* The role that the naming conventions give something, and why. */
typedef struct {
    Role role;
    Evidence evidence;
    const char *noun; /* what gave the role, such as "layer"; NULL if nothing did */
    Name name;        /* of that, or NULL */
} Match;

/* An object, or one kind of tile in one layer. */
typedef struct {
    Node *node;
    guint tile; /* in its map's list */
    Match match;
} FoundWall;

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
Match match_conventions(Candidate candidate);

/* In obstacles.c. `solid` is the user's list of names, or NULL. Gives a new GArray of FoundWall. */
GArray *find_obstacles(Loader *loader, const Level *level, const char *solid);

/* Tags the obstacles with the best evidence as walls, platforms or ladders, and returns a summary
 * for the user, which the caller frees. Unless `has_solid`, it may suggest --solid. */
char *tag_obstacles(Loader *loader, const GArray *obstacles, WalkMode mode, bool has_solid);

/* In mode.c. */
WalkMode guess_mode(const Level *level, const GArray *obstacles);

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
