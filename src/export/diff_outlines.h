/* Where changes are in a picture of one version. An item and the nodes made of it are found by the
 * place in the file that they share. */
#pragma once

#include <cairo.h>

#include "compare/changes.h"
#include "frame/view.h"

/* What was removed is dashed red, what was added is green, and the rest is magenta. */
void outlines_draw(cairo_t *cairo, const GArray *changes, const Scene *scene, const View *view,
                   bool is_after);

/* Fills what the outlines enclose. */
void outlines_fill(cairo_t *cairo, const GArray *changes, const Scene *scene, const View *view,
                   bool is_after);

/* Strokes the current path as an outline, `weight` times as thick as the thinnest. */
void outlines_stroke(cairo_t *cairo, ChangeKind kind, int weight);

/* How much to enlarge lines and words on a picture that will be seen shrunken. */
int outlines_weight(const View *view);
