/* What the player would see, with the rest dimmed. That is a scene's own viewport; a bare map has
 * no camera, so there it is a rectangle of the game's size about the middle of the window. */
#pragma once

#include "viewer/inspector/context.h"

/* In the view's pixels. */
Box viewport_box(const Scene *scene, const View *view);

void viewport_dim_outside(const InspectorContext *context);
void viewport_outline(const InspectorContext *context);

/* Also frames it, and says its size. */
void viewport_draw(const InspectorContext *context);
