/* Tags above the objects and named nodes in view. Where tags would overlap, only the first shows.
 */
#pragma once

#include "viewer/inspector/context.h"

void names_draw(const InspectorContext *context);
