/* Painted rows, made ready for a PNG: their pixels get straight alpha, and their bytes are summed
 * for zlib's checksum, Adler-32. The pixels stay 0xAARRGGBB, since the sums can be worked out as if
 * the bytes were in the file's order. So the usual pixel, which is opaque or clear, is only read.
 */
#pragma once

#include "base/quad.h"

/* The bytes of a pixel in the file. */
typedef enum { PNG_RGB = 3, PNG_RGBA = 4 } PngFormat;

/* The checksum of no bytes. */
enum { ADLER_START = 1 };

/* Changes the row in place. Returns the checksum continued over the row as the file has it, after
 * the filter byte for "none". For PNG_RGB, every pixel must be opaque. */
uint32_t png_row_prepare(Pixel *row, int width, PngFormat format, uint32_t checksum);

/* The checksum of two runs of bytes, from that of each. */
uint32_t adler_join(uint32_t first, uint32_t second, uint64_t second_size);
