#include "base/colour.h"

#include <glib.h>
#include <string.h>

/* Reads 3, 4, 6 or 8 hex digits into bytes, in order. Returns how many, or 0. */
static size_t parse_channels(const char *digits, uint8_t channels[4])
{
    size_t length = strlen(digits);
    if (strspn(digits, "0123456789abcdefABCDEF") != length ||
        (length != 3 && length != 4 && length != 6 && length != 8))
        return 0;
    size_t step = length > 4 ? 2 : 1;
    for (size_t i = 0; i < length / step; i++)
        channels[i] = (uint8_t)(g_ascii_xdigit_value(digits[i * step]) * 16 +
                                g_ascii_xdigit_value(digits[i * step + step - 1]));
    return length / step;
}

bool colour_parse_css(const char *text, Colour *colour)
{
    uint8_t c[4] = {0, 0, 0, 255};
    if (text[0] != '#' || parse_channels(text + 1, c) == 0)
        return false;
    *colour = (Colour){c[0], c[1], c[2], c[3]};
    return true;
}

bool colour_parse_tiled(const char *text, Colour *colour)
{
    const char *digits = text + (text[0] == '#');
    uint8_t c[4] = {0};
    size_t count = strlen(digits) == 4 ? 0 : parse_channels(digits, c);
    if (count == 0)
        return false;
    *colour = count == 4 ? (Colour){c[1], c[2], c[3], c[0]} : (Colour){c[0], c[1], c[2], 255};
    return true;
}

static uint8_t divide_by_alpha(Pixel channel, Pixel alpha)
{
    return (uint8_t)MIN(255, ((channel & 0xff) * 255 + alpha / 2) / alpha);
}

Colour colour_from_pixel(Pixel pixel)
{
    Pixel alpha = pixel >> 24;
    if (alpha == 0)
        return COLOUR_CLEAR;
    return (Colour){divide_by_alpha(pixel >> 16, alpha), divide_by_alpha(pixel >> 8, alpha),
                    divide_by_alpha(pixel, alpha), (uint8_t)alpha};
}

Colour colour_multiply(Colour a, Colour b)
{
    return (Colour){(uint8_t)byte_multiply(a.red, b.red), (uint8_t)byte_multiply(a.green, b.green),
                    (uint8_t)byte_multiply(a.blue, b.blue),
                    (uint8_t)byte_multiply(a.alpha, b.alpha)};
}
