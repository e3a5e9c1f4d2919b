/* What the site shows of one level, once its scene is gone. Each file of the batch is a level, and
 * so is each level within a world or an LDtk project. A world has no tiles or markers of its own:
 * the page puts those of its parts together, so that no pixel is drawn twice.
 *
 * Boxes are in the pixels of the level's picture, and paths are below the output folder. */
#pragma once

#include "export/batch.h"
#include "scene/link.h"

typedef struct AtlasLevel AtlasLevel;

typedef struct {
    const char *name, *class_name; /* interned; one may be NULL */
    Box box;
} AtlasObject;

typedef struct {
    const Link *link; /* borrowed from the Inspection */
    bool has_box;
    Box box;
    const char *name; /* of its object, interned; or NULL */
    bool is_hidden;   /* its object is, so its target is not told */
} AtlasDoor;

typedef struct {
    char *text;
    Severity severity;
    bool is_lost_goal, has_box;
    Box box;
} AtlasFault;

/* The level at 1/`shrink` of its size, cut into tiles. */
typedef struct {
    int shrink;
    Size tile;
} Tiling;

/* Where a level lies in a world. */
typedef struct {
    const AtlasLevel *level; /* NULL if it is a file of the batch, which `key` then names */
    char *key;
    Box box;
    double depth;
} AtlasPart;

struct AtlasLevel {
    const Task *task;
    char *name; /* unique in the site; the page's address has it */
    char *title;
    char *only_level; /* the name of the one level in a world that has no more; or NULL */
    bool is_part;     /* of the task's world */
    GPtrArray *keys;  /* each level_key by which a door may name it */

    char *picture, *thumbnail, *tiles; /* the last is a folder */
    Size size;
    int64_t bytes; /* of the picture */
    int thumbnail_width;
    GArray *tilings; /* of Tiling, from the largest */

    GArray *objects, *doors, *faults, *parts;
    GHashTable *arrivals; /* for each Link that names a place in this level, the Box of that */
};

AtlasLevel *atlas_level_create(const Task *task, const char *name);
void atlas_level_free(AtlasLevel *level);

/* The caller frees it. */
char *atlas_tile_path(const AtlasLevel *level, int shrink, int column, int row);

/* A path below the output folder, as a page there links to it. The caller frees it. */
char *atlas_url(const char *path);
