/* The colours of one frame of a GIF. They are counted, and then each is given an index. If there
 * are few enough, each keeps its own; otherwise like colours share one. Nothing is dithered, since
 * that would flicker from frame to frame and compress badly. */
#pragma once

#include "base/colour.h"

enum { PALETTE_SIZE = 256 };

typedef struct Palette Palette;

Palette *palette_create(void);
void palette_free(Palette *palette);

/* Counts so many more pixels of an opaque colour. */
void palette_count(Palette *palette, Pixel colour, int pixels);
int palette_colour_count(const Palette *palette);
bool palette_has(const Palette *palette, Pixel colour);

/* Ends the counting. Chooses at most `most` of the colours, and returns how many. */
int palette_choose(Palette *palette, int most, Pixel chosen[PALETTE_SIZE]);

/* The index in `chosen` that stands for a colour that was counted. */
uint8_t palette_index(const Palette *palette, Pixel colour);
