/* Colours by their CSS names, such as "teal". Pango has the list. */
#pragma once

#include "base/colour.h"

/* Returns false, and leaves the colour alone, if there is no such name. */
bool colour_from_name(const char *name, Colour *colour);
