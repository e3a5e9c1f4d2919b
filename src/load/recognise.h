/* Tells levels from other files without loading them, by extension or by how they begin. */
#pragma once

#include <stdbool.h>

typedef enum {
    FILE_OTHER,
    FILE_LEVEL,        /* a scene, a map, a world or an LDtk project */
    FILE_LEVEL_PART,   /* a tileset or a template */
    FILE_OF_A_PROJECT, /* which means nothing by itself */
} FileRole;

FileRole recognise_file(const char *path);

/* Whether a message may quote from the file: it is a level or a part of one, however broken. A link
 * is judged by the file that it leads to. */
bool recognise_as_quotable(const char *path);
