/* Maps of 16 pixel tiles to walk through. The walker is 12 wide, and 12 or, on platforms, 14 high.
 */
#pragma once

#include "support/course_map.h"
#include "support/replayed.h"

/* Replays the input so far. The run must end well and without a warning. */
void walk(const char *arguments, Tick ticks);

double walker_left(void);
double walker_right(void);
double walker_bottom(void);
