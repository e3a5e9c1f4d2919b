/* How a pick is shown: an outline round it, and a card of its facts beside the pointer. */
#pragma once

#include "viewer/inspector/context.h"
#include "viewer/inspector/pick.h"

void card_outline(const InspectorContext *context, const Pick *pick);

/* It keeps within `room` and off `corner`, a panel at the top left that may be all zero, and leaves
 * out the facts that do not fit. All are in points. */
void card_draw(const InspectorContext *context, const Pick *pick, Vec pointer, Box room,
               Box corner);
