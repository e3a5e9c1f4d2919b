/* The files of the site that are not pictures: index.html, and in a folder beside it the scripts,
 * the styles and a copy of the system's Leaflet. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SITE_FOLDER "diorama-atlas"

/* Fails if index.html or SITE_FOLDER is the user's own. Otherwise it writes the page's script, by
 * which a later run knows the folder, even if this one is interrupted. */
bool site_claim(const char *output, GError **error);

/* Says on stderr if the system has no Leaflet, which leaves the cards and their links. */
bool site_write(const char *output, const char *cards, const char *data, GError **error);
