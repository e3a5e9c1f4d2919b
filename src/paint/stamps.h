/* Art that is drawn enlarged, flipped or quarter-turned again and again, kept as it comes out. A
 * stamp is made once sampling has cost twice what making it does, so art that is drawn once, or
 * keeps changing its size, never pays for one. */
#pragma once

#include "base/quad.h"

typedef struct Stamps Stamps;

Stamps *stamps_create(void);
void stamps_free(Stamps *stamps);

/* Ends the life of the quads that were given out. */
void stamps_begin_frame(Stamps *stamps, const Frame *frame);

/* The quad, or one that gives the same pixels from art at its own size. */
const Quad *stamps_substitute(Stamps *stamps, const Quad *quad);
