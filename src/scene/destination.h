/* Where a <go> leads. Every text is interned. */
#pragma once

#include "base/fault.h"

/* What a scene shows in place of its first <map>. All zero leaves that as it is written. */
typedef struct {
    const char *path;        /* NULL for the file that the scene names */
    const char *second_path; /* where to look if there is no file at `path`, or NULL */
    const char *level;       /* of a world or an LDtk project; NULL for all */
    Place place;             /* of the object that names it, or else of the <go> */
} MapChoice;

static inline bool map_is_chosen(const MapChoice *choice)
{
    return choice->path || choice->level;
}

typedef struct {
    const char *scene; /* its path */
    MapChoice map;
} Destination;
