/* Every blend mode but the normal one, which has faster code of its own. */
#pragma once

#include "paint/sample.h"

/* `scratch` has the target's size, and the texels may already lie in it. */
void blend_with_mode(Canvas target, Texels texels, Pixel colour, Blend blend, Canvas scratch);
