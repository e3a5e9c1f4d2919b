/* The hero that a <go> takes along. An Arrival describes it without pointing into the old level, so
 * that it can be put into the next one, and again at each restart. */
#pragma once

#include "sim/world.h"

/* `door` is where to report that the next level has no such place to arrive at. */
Arrival *arrival_create(const Context *context, const Action *go, Place door);

/* Finds or spawns the hero, gives it its variables, and puts it in place. */
void arrival_apply(Sim *sim, const Arrival *arrival);
