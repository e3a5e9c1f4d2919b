/* Play, one fixed tick at a time. A scene and its input decide everything: there is no wall clock
 * here, and the view is the scene's declared size whatever the window's. */
#pragma once

#include "scene/scene.h"
#include "sim/controls.h"

/* Whether a tick would change nothing but the scene's age. */
bool sim_is_still(const Scene *scene, const Controls *controls);

/* Ticks in which the scene is still cost nothing, however many. Returns false if all were so. */
bool sim_advance(Scene *scene, Controls *controls, Tick ticks);
