/* Tells levels from other files without loading them. An editor's own extension is believed. A file
 * that ends in .xml, .json or .tsx is parsed as far as it can be, and judged by what that shows, so
 * that a level which is cut short or holds a merge conflict still counts as a level. */
#pragma once

#include <stdbool.h>

typedef enum {
    FILE_OTHER,
    FILE_LEVEL,        /* a scene, a map, a world or an LDtk project */
    FILE_LEVEL_PART,   /* a tileset, a template or a scene's part */
    FILE_OF_A_PROJECT, /* a .tiled-project, an .ldtkl or a diorama.xml; none opens by itself */
    FILE_IN_DOUBT,     /* it may be a level, and may be another program's */
} FileRole;

typedef struct {
    FileRole role;
    const char *doubt; /* why it is in doubt, in words that quote nothing of it */
    bool is_of_ldtk;
    bool is_like_a_scene;
} Recognition;

Recognition recognise(const char *path);

/* Whether a message may quote from the file: it is a level or a part of one, however broken and
 * whatever its name. A link is judged by the file that it leads to. */
bool recognise_as_quotable(const char *path);
