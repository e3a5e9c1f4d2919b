/* One of the two files that are compared, and how the command line names them. */
#pragma once

#include "asset/cache.h"
#include "load/describe/references.h"

typedef struct {
    const char *name;    /* what the report calls it */
    const char *path;    /* its place, from which the files that it names are found */
    const char *content; /* the file to read, which may be a copy; NULL if it does not exist */
    bool is_link;        /* git's copy of a symbolic link holds only where it leads */
    GHashTable *asked;   /* unless NULL, a borrowed set that gets each path looked at, interned */

    AssetCache *assets;
    References *references;
    Faults *faults;
    Item *meaning;
} Version;

void version_release(Version *version);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Version, version_release)

/* Both borrow the operands, and give false if there are too many or too few. */
bool versions_from_paths(char **operands, Version *before, Version *after);
bool versions_from_git(char **operands, Version *before, Version *after);

/* Gives it its assets, its faults and its meaning. Its references last from one read to the next.
 */
void version_read(Version *version, const char *root);

/* Whether it exists but could not be made out. */
static inline bool version_is_broken(const Version *version)
{
    return version->content && !version->meaning;
}
