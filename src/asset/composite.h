/* pixman on canvases. The two share one pixel format. */
#pragma once

#include <pixman.h>

#include "asset/image.h"

/* The two have one size. */
void composite(pixman_op_t operation, Canvas below, Canvas above);
