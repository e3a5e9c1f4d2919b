/* The outlines of the cells of every map in view. A scene without a map gets squares of 16. */
#pragma once

#include "frame/view.h"

/* False if some cells were too small to outline. */
bool grid_draw(Stage *stage, const Scene *scene, const View *view);
