/* What makes the changes stand out in a picture: outlines round them, and grey over the rest. A
 * changed item is linked to its nodes by the place in the file that they share. */
#pragma once

#include <cairo.h>

#include "compare/changes.h"
#include "frame/view.h"

/* One half of the picture. */
typedef struct {
    const Scene *scene; /* NULL leaves it blank */
    View view;
    bool is_after;
} Panel;

/* What was removed is dashed red, what was added is green, and the rest is magenta. With `fills`,
 * it fills the outlines instead, which makes the mask for dim_unchanged. */
void outlines_draw(cairo_t *cairo, const GArray *changes, const Panel *panel, bool fills);

/* Strokes the current path as an outline, `weight` times as thick as the thinnest. */
void outlines_stroke(cairo_t *cairo, ChangeKind kind, int weight);

/* How much to enlarge lines and words on a picture that will be seen shrunken. */
int outlines_weight(const View *view);

/* Greys both pictures, except where the mask `outlined` is set and round other pixels that differ,
 * which is where the art changed. */
void dim_unchanged(Canvas before, Canvas after, Canvas outlined);
