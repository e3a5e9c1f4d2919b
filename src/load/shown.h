/* What a picture of a scene would show, as play and any filter have left it. It tells the errors
 * that would spoil the picture from those in a hidden layer, an unused tileset or the like. */
#pragma once

#include "scene/scene.h"

typedef struct Shown Shown;

/* In a scene that has been played, what is hidden or only collides may have moved what is seen, so
 * there it counts as shown. */
Shown *shown_in_scene(const Scene *scene, bool was_played);
void shown_free(Shown *shown);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shown, shown_free)

bool shown_is_spoilt_by(const Shown *shown, const Fault *fault);

/* Whether it is an error that spoils every picture of the level, whatever is shown. */
bool fault_spoils_level(const Fault *fault);
