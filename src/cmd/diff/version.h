/* One of the two files that are compared, and how the command line names them. */
#pragma once

#include "asset/cache.h"
#include "scene/item.h"

typedef struct {
    const char *path;    /* its place, from which the files that it names are found */
    const char *content; /* the file to read, which may be a copy; NULL if it does not exist */
    bool is_link;        /* git's copy of a symbolic link holds only where it leads */
    AssetCache *assets;
    Item *meaning;
} Version;

void version_release(Version *version);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Version, version_release)

/* Both borrow the operands, and give false if there are too many or too few. */
bool versions_from_paths(char **operands, Version *before, Version *after);
bool versions_from_git(char **operands, Version *before, Version *after);

/* Gives it its assets and its meaning. False if it exists but cannot be made out. */
bool version_read(Version *version, const char *root, Faults *faults);
