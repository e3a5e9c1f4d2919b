/* What the player would see, with the rest dimmed. That is a scene's own bounds; a bare map has no
 * camera, so there it is a rectangle of the game's size about the middle of the window. */
#pragma once

#include "player/inspector/sight.h"

/* In the scene's pixels. `wanted` is the game's size on a bare map, or zero for 20 by 15 tiles. */
Size viewport_size(const Scene *scene, Size wanted);

/* In the view's pixels. */
Box viewport_box(const Scene *scene, const View *view, Size wanted);

void viewport_draw(const Sight *sight, Size wanted);
