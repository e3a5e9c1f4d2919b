/* Samples a quad at any angle, eight pixels at a time. */
#pragma once

#include "paint/opening.h"

/* Fills the target with `area` of the frame. Pixels outside the quad are transparent. */
void sample_turned(const Quad *quad, Rect area, Canvas target);

/* See sample_opening. */
Fragment *sample_turned_opening(const Quad *quad, const Opening *opening, Fragment *next);
