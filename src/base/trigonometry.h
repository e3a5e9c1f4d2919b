/* Sines, cosines and angles from plain arithmetic, so that play is the same with every C library.
 * They work at twice a double's precision, and so nearly always give the nearest double. */
#pragma once

#include "base/geometry.h"

/* The cosine and the sine. Both are exact at every quarter turn. */
Vec vec_from_degrees(double degrees);

/* The same for drawing, several times as fast. It is right to 14 digits, and exact at quarter
 * turns. */
Vec vec_from_degrees_roughly(double degrees);

/* The angle clockwise from the right, from -180 to 180. */
double vec_degrees(Vec v);
