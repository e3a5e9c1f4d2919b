/* A Colour is what files say: four bytes, with straight alpha. A Pixel is what painters blend:
 * 0xAARRGGBB, with premultiplied alpha. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint8_t red, green, blue, alpha;
} Colour;

typedef uint32_t Pixel;

#define COLOUR_WHITE ((Colour){255, 255, 255, 255})
#define COLOUR_BLACK ((Colour){0, 0, 0, 255})
#define COLOUR_CLEAR ((Colour){0, 0, 0, 0})
#define PIXEL_WHITE 0xffffffffU

/* #rgb, #rgba, #rrggbb or #rrggbbaa. */
bool colour_parse_css(const char *text, Colour *colour);

/* #rgb, #rrggbb or #aarrggbb, as Tiled writes them; the # may be left out. */
bool colour_parse_tiled(const char *text, Colour *colour);

/* a * b / 255, rounded to nearest. */
static inline uint32_t byte_multiply(uint32_t a, uint32_t b)
{
    return ((a * b + 128) * 257) >> 16;
}

static inline Pixel colour_to_pixel(Colour c)
{
    return (Pixel)c.alpha << 24 | byte_multiply(c.red, c.alpha) << 16 |
           byte_multiply(c.green, c.alpha) << 8 | byte_multiply(c.blue, c.alpha);
}

Colour colour_from_pixel(Pixel pixel);
Colour colour_multiply(Colour a, Colour b);
