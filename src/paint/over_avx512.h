/* The loops of the CPU painter that gain from AVX-512: those for sprites, which it paints 32 pixels
 * of a row at a time. They are parts of an OverKernel, and exist only WITH_X86. */
#pragma once

#include "paint/over.h"

bool over_has_avx512(void);
void over_strips_avx512(const Strips *strips);
bool over_add_cutout_avx512(uint32_t *cover, const Cutout *cutout, uint32_t *shown);
