/* What the files of this folder share while they make a level ready to walk in. */
#pragma once

#include "project/guess/guess.h"

typedef struct {
    Loader *loader;
    GPtrArray *maps;     /* its own, or those of its world */
    const Node *middle;  /* the map nearest the middle, whose tiles set the scale */
    GPtrArray *settings; /* the elements that apply to it, stated or guessed */
    Walk walk;
    const Node *start; /* or NULL */
    Entrance way_in;   /* of some door into it; all zero unless it has no start */
} Level;

/* In roles.c. The first applies <tag>, <shape> and <hide>. The second gives things the names by
 * which the walker knows them, and finds the start. */
void level_apply_declarations(const Level *level);
void level_give_roles(Level *level);

/* The first object that has been given the start's role, or NULL. */
const Node *level_find_start(const Level *level);

/* In depth.c. Frees the maps, and drops the links, that lie at another depth than the walker's
 * start. Returns whether there were any. If so, `middle` and `start` must be found again. */
bool level_keep_one_depth(const Level *level);

/* What blocks and what is climbed, in words. `guesses` are those among its settings. The caller
 * frees it. */
char *level_describe_roles(const Level *level, const GPtrArray *guesses);

/* In floor.c. Makes a wall of each cell of the map where nothing has that name. */
void add_walls_round_floor(Loader *loader, Node *map, Name name);

/* In edge.c. Adds the area that can be walked in, and walls round it. With `has_pits`, the bottom
 * is a hazard. Where a link leads to a neighbour, the edge is open. */
void add_level_edge(const Level *level, bool has_pits);

/* In placing.c. The top left corner for a walker of that size. Sets Scene.start. */
Vec level_starting_corner(const Level *level, Vec size);

/* In walker.c. The first is the game's resolution if no setting gives one. */
Size level_default_view(const Level *level);
void level_add_walker(const Level *level);

/* Reads the walker's pictures only for their faults. */
void level_check_sprites(const Level *level);

/* A start whose picture is over two tiles tall is taken for the hero, and sets the scale. */
static inline bool is_tall_picture(const Node *start, Size tile)
{
    return start && start->kind == NODE_TILE_OBJECT && start->now.height > 2 * tile.height;
}

/* In reach_rule.c. */
ReachRule level_reach_rule(const Level *level);

/* In doorways.c. Appends scene XML for each of the level's links that the walker can take. */
void write_doors(const Level *level, GString *xml);

/* Appends an attribute whose value is a number, with a space before it. */
void append_number(GString *xml, const char *name, double value);
