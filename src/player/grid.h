/* The outlines of the cells of every map in view. A scene without a map gets squares of 16. */
#pragma once

#include "frame/view.h"

void grid_draw(Stage *stage, const Scene *scene, const View *view);
