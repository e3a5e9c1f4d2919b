/* Where a <go> leads. Every text is interned. */
#pragma once

#include "scene/node.h"

/* Where the walker comes into an editor's level. All zero is at the level's start. */
typedef struct {
    const char *at; /* an object, as object_is_called takes it, or a cell; may be NULL */
    bool has_point;
    Vec point;
    double fall; /* its speed downwards, which it keeps when it leaves by an edge */
    const char *from, *from_level; /* the level that it has left */
} Entrance;

/* What a scene shows in place of its first <map>. All zero leaves that as it is written. */
typedef struct {
    const char *path;        /* NULL for the file that the scene names */
    const char *second_path; /* where to look if there is no file at `path`, or NULL */
    const char *level;       /* of a world or an LDtk project; NULL for all */
    Place place;             /* of the object that names it, or else of the <go> */
    Entrance entrance;
} MapChoice;

static inline bool map_is_chosen(const MapChoice *choice)
{
    return choice->path || choice->level;
}

typedef struct {
    const char *scene; /* its path */
    MapChoice map;
} Destination;

/* Whether a door's text names this object of a map: by a name that it answers to, by the id or the
 * iid that its editor gave it, or by a property, as in "id=3". */
bool object_is_called(const Node *object, const char *text);

/* Adds to a set, which frees them, all the texts that name an object at or below the node. */
void node_list_object_names(const Node *node, GHashTable *names);

/* The first such object at or below the node, or NULL. */
const Node *node_find_object(const Node *node, const char *text);

/* Each is false unless the text is a column and a row, as in "4,7". The second gives that cell of a
 * map in the scene's pixels. */
bool text_to_cell(const char *text, int *column, int *row);
bool cell_is_called(const Node *map, const char *text, Box *cell);
