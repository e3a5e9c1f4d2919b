#include "asset/colour_names.h"

#include <pango/pango.h>

bool colour_from_name(const char *name, Colour *colour)
{
    PangoColor named;
    if (g_ascii_strcasecmp(name, "transparent") == 0)
        *colour = COLOUR_CLEAR;
    else if (name[0] != '#' && pango_color_parse(&named, name))
        *colour = (Colour){(uint8_t)(named.red >> 8), (uint8_t)(named.green >> 8),
                           (uint8_t)(named.blue >> 8), 255};
    else
        return false;
    return true;
}
