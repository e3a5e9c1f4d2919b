/* The display on which the window opens. */
#pragma once

#include <glib.h>

#include "base/geometry.h"

/* Whether there seems to be a display to connect to. */
bool display_exists(void);

/* Connects to the display, which must be done first, and gives its usable size in points. */
bool display_open(Size *desktop, GError **error);
void display_close(void);

/* Puts UTF-8 text on the clipboard, and returns whether it could. */
bool display_copy_text(const char *text);

/* By SDL's name, such as "x11". */
bool display_driver_is(const char *name);

/* How many of SDL's units make a point. X11 has no points, so there Diorama does the scaling. */
double display_scale(void);
