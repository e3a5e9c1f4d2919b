/* The files that each of many levels reads, for `diorama files`. All paths are interned. */
#pragma once

#include "base/root.h"
#include "check/mentions.h"
#include "check/tile_use.h"

typedef struct {
    const char *path;
    GPtrArray *reads; /* sorted, and without the level itself */
} LevelFiles;

typedef struct {
    GArray *levels; /* of LevelFiles */
    Faults *faults; /* the errors that may have kept files or tiles out of the list */
    Root root;

    /* NULL unless uses were asked for. */
    GPtrArray *tileset_files; /* those among the paths */
    TileUse *tiles;
    Mentions *mentions; /* of the files that were read */
    GHashTable *parsed; /* the real paths of those files */
    bool has_a_level;   /* and not only tilesets and templates */
} FileList;

/* `operands` are as the user gave them, and `paths` the files that they stand for. `root` may be
 * NULL. */
FileList file_list_gather(char **operands, const GPtrArray *paths, const char *root,
                          bool wants_uses);
void file_list_release(FileList *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FileList, file_list_release)

/* The levels and all that they read, each once, as a sorted list for the caller to free. */
GList *file_list_all(const FileList *list);
