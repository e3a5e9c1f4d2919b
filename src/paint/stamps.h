/* A cache for art that is often drawn resized, flipped or quarter-turned. A "stamp" is that art
 * already sampled. It is made once sampling has cost twice what making it would, so art that is
 * drawn once, or keeps changing its size, never gets one. */
#pragma once

#include "base/quad.h"

typedef struct Stamps Stamps;

Stamps *stamps_create(void);
void stamps_free(Stamps *stamps);

/* Invalidates the quads that stamps_substitute has returned. */
void stamps_begin_frame(Stamps *stamps, const Frame *frame);

/* The quad, or one that gives the same pixels from art at its own size. */
const Quad *stamps_substitute(Stamps *stamps, const Quad *quad);
