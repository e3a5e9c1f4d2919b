/* A door, or any other way in which a level names one that it leads to. Every text is interned. */
#pragma once

#include "scene/destination.h"

typedef struct {
    Place place;        /* of its object, or of the map's property */
    const char *level;  /* that it is in, if its file holds several; or NULL */
    const char *target; /* as written */

    const char *to;       /* the path of the level that it leads to; NULL if there is none */
    const char *to_level; /* within that file, or NULL */
    Entrance entrance;

    bool is_stated;    /* by diorama.xml, and not guessed */
    bool is_reference; /* of LDtk's, to an entity */
    bool is_edge;      /* to a neighbour, whose own pixels are those here less `entrance.point` */
    bool is_taken_by_touch;
    bool has_box; /* a map's own property has none */
    Box box;      /* in the scene's pixels */

    const char *named_by; /* the property of maps that `target` is a value of, or NULL */
} Link;

/* What the walker must overlap to take it. A door may be a point, or be drawn in a wall. */
static inline Box link_reach(const Link *link, Size tile)
{
    Box box = link->box;
    Vec margin = {box.right > box.left ? 1 : tile.width / 2.0,
                  box.bottom > box.top ? 1 : tile.height / 2.0};
    return link->is_edge ? box
                         : (Box){box.left - margin.x, box.top - margin.y, box.right + margin.x,
                                 box.bottom + margin.y};
}

/* In both, `shown` is the one level of its file that is open, or NULL if all are. Then no door is
 * needed between neighbours. */
static inline bool link_is_door(const Link *link, const char *shown)
{
    return link->has_box && (!link->is_edge || shown);
}

static inline const char *link_level_to_open(const Link *link, const char *shown)
{
    return link->is_reference && !shown ? NULL : link->to_level;
}
