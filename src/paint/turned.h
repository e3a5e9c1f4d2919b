/* Samples a quad at any angle, eight pixels at a time. */
#pragma once

#include "paint/cover.h"

/* Fills the target with `area` of the frame. Pixels outside the quad are transparent. */
void sample_turned(const Quad *quad, Rect area, Canvas target);

/* See sample_opening. */
void sample_turned_opening(const Quad *quad, const Opening *opening);
