/* What the program's web pages share. */
#pragma once

#include "asset/image.h"

/* Appends a user's text between two pieces of markup, so that it stays text. */
void html_append_text(GString *page, const char *before, const char *text, const char *after);

/* Appends an <img> that holds the picture itself. `attributes` is markup. */
void html_append_image(GString *page, Image *image, const char *attributes);

/* A message that is fit to publish. Each path in it that starts at a root or with ".." loses its
 * folders, since those tell of the user's machine. The caller frees it. */
char *html_public_text(const char *text);
