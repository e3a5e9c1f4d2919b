/* Shows what things collide with, as play itself sees it. */
#pragma once

#include "frame/view.h"
#include "sim/sim.h"

/* False if the view holds too many tiles for that. */
bool collision_overlay_draw(Stage *stage, Sim *sim, const Scene *scene, const Transform *to_view);
