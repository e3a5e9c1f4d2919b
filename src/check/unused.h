/* The art in some folders that nothing uses. People delete what it lists, so a doubt counts as a
 * use. */
#pragma once

#include "check/file_list.h"

typedef struct {
    const UsedTileset *tileset;
    GArray *ids; /* of uint32_t, in order */
} UnusedTiles;

typedef struct {
    GPtrArray *images, *tileset_files; /* paths, which nothing reads or mentions */
    GPtrArray *tilesets;               /* of UsedTileset: levels list them, but place no tile */
    GArray *tiles;                     /* of UnusedTiles, for the other tilesets */
    guint images_passed_over; /* nothing names them either, but they seem not to be for levels */
} Unused;

/* Takes a list with uses, which must outlast the result. Fails if the list may lack some. */
bool unused_find(Unused *unused, const FileList *list, char **operands, GError **error);
void unused_release(Unused *unused);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Unused, unused_release)
