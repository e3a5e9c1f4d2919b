/* The words that a game's files use. Properties, scripts and data name images in ways of their own,
 * often without a folder or an ending, so a file whose name is mentioned may be in use. */
#pragma once

#include "document/document.h"

typedef struct Mentions Mentions;

Mentions *mentions_create(void);
void mentions_free(Mentions *mentions);

/* Of a level's elements: the values of properties and fields, and the names of objects. */
void mentions_add_element(Mentions *mentions, const Element *element);

/* Passes over a file that is not text. */
void mentions_add_file(Mentions *mentions, const char *path);

/* Whether each word of the file's name is mentioned, but for its ending, in any letter case. */
bool mentions_include(const Mentions *mentions, const char *path);
