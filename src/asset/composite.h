/* Blends one canvas onto another with pixman, whose pixel format is the same as ours. */
#pragma once

#include <pixman.h>

#include "asset/image.h"

/* The canvases must have the same size. */
void composite(pixman_op_t operation, Canvas below, Canvas above);
