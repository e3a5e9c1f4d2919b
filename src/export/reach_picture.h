/* What a search has found, drawn over its level, alike in the window and in a file. What can be
 * reached is tinted green and the rest is dark. Traps are orange and leaks magenta. A goal is
 * framed in white or, if it is lost, crossed out in red, with a line to the walker if that came
 * near. */
#pragma once

#include "frame/view.h"
#include "reach/reach.h"

void reach_draw(const Reach *reach, Stage *stage, const Transform *to_view);

/* The whole level, which was loaded without the walker. */
bool reach_draw_to_png(const Reach *reach, const Scene *scene, const char *path, GError **error);
