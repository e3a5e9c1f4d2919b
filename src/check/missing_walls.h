/* A Tiled map that lacks the layer in which the rest of its project keeps its walls. The usual
 * cause is a misspelt name, and the result is that nothing blocks. */
#pragma once

#include "project/survey.h"

/* Call it from LoadOptions.prepare. */
void missing_walls_check(Loader *loader, Surveys *surveys);
