/* Tells levels from other files without loading them, by extension or by how they begin. */
#pragma once

typedef enum {
    FILE_OTHER,
    FILE_LEVEL,      /* a scene or a map */
    FILE_LEVEL_PART, /* a tileset or a template */
} FileRole;

FileRole recognise_file(const char *path);
