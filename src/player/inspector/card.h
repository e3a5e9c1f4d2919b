/* How a pick is shown: an outline round it, and a card of its facts beside the pointer. */
#pragma once

#include "player/inspector/pick.h"
#include "player/inspector/sight.h"

void card_outline(const Sight *sight, const Pick *pick);

/* It keeps within `room`, and leaves out the facts that do not fit. Both are in points. */
void card_draw(const Sight *sight, const Pick *pick, Vec pointer, Box room);
