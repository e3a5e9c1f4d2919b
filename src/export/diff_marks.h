/* What makes the changes stand out in a picture: outlines round them, and grey over the rest. A
 * changed item is linked to its nodes by the place in the file that they share. */
#pragma once

#include <cairo.h>

#include "compare/changes.h"
#include "frame/view.h"
#include "load/load.h"

/* One version of a level, loaded to be drawn. */
typedef struct {
    Load *load;
    const Scene *scene; /* NULL if the version is no level, which leaves it blank */
    GHashTable *nodes;  /* from a Place to a GPtrArray */
    int tile_side;      /* of its first map, in pixels; 0 if it has none */
    bool is_after;
    const char *caption;
} DiffSide;

/* In diff_sides.c. Fails if either is a level that cannot be drawn. They start as zeros, and the
 * caller releases them in any case. */
bool sides_open(DiffSide sides[2], const Version *before, const Version *after, GError **error);
void sides_release(DiffSide sides[2]);

/* The node of a map or a level that has an area, or NULL. */
const Node *side_find_level(const DiffSide *side, const Item *level);

/* How far to move the old scene, so that what stayed in that map or level lines up with the new. */
Vec sides_offset(const DiffSide sides[2], const Alignment *alignment);

/* What both scenes cover, in the new one's pixels. At least one side must have a scene. */
Box sides_bounds(const DiffSide sides[2], Vec offset);

typedef struct {
    bool exists;
    Box box;
    Vec corner; /* the leftmost of its highest points */
} OutlineExtent;

/* Where a change's outlines on one side lie in a view. `layers` is as for outlines_measure. */
OutlineExtent outlines_locate(const Change *change, const DiffSide *side, const View *view,
                              GHashTable *layers);

/* The bounds of a change's outlines on both sides, in the new scene's pixels; false if it has none.
 * Unless `layers` is NULL, that set gets the layers that must be visible for the change to show. */
bool outlines_measure(const Change *change, const DiffSide sides[2], Box *box, GHashTable *layers);

/* What was removed is dashed red, what was added is green, and the rest is magenta. With `fills`,
 * it fills the outlines instead, which makes the mask for dim_unchanged. */
void outlines_draw(cairo_t *cairo, const GArray *changes, const DiffSide *side, const View *view,
                   bool fills);

/* Strokes the current path as an outline, `weight` times as thick as the thinnest. */
void outlines_stroke(cairo_t *cairo, ChangeKind kind, int weight);

/* How much to enlarge lines and words on a picture that will be seen shrunken. */
int outlines_weight(const View *view);

/* The view of one side. `view` is of the new scene, and `offset` is from sides_offset. */
View side_view(const DiffSide *side, View view, Vec offset);

/* Greys both pictures, except where the mask `outlined` is set and round other pixels that differ,
 * which is where the art changed. */
void dim_unchanged(Canvas before, Canvas after, Canvas outlined);
