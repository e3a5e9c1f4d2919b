/* One of the two files that are compared, and how the command line names them. */
#pragma once

#include "asset/cache.h"
#include "compare/describe/references.h"

typedef struct {
    const char *name;    /* what the report calls it */
    const char *path;    /* its place, from which the files that it names are found */
    const char *content; /* the file to read, which may be a copy; NULL if it does not exist */
    bool is_link;        /* git's copy of a symbolic link holds only where it leads */
    Root root;
    GHashTable *asked; /* unless NULL, a borrowed set that gets each path looked at, interned */

    AssetCache *assets;
    References *references;
    Faults *faults;
    Item *meaning;
    GHashTable *refused; /* the real paths, interned, that it names outside its root */
} Version;

void version_release(Version *version);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Version, version_release)

/* Borrows its arguments. `content` is /dev/null for a file that does not exist, and `mode` is git's
 * or NULL. */
Version version_at(const char *path, const char *content, const char *mode);

/* Borrows the operands, and gives false if there are too many or too few. */
bool versions_from_paths(char **operands, Version *before, Version *after);

/* Gives it its assets, its faults and its meaning. Its references last from one read to the next.
 */
void version_read(Version *version);

/* Whether all that the two may not read is the same files. If not, a change could hide in those. */
bool versions_are_comparable(const Version *before, const Version *after, GError **error);

/* Whether it exists but could not be made out. */
static inline bool version_is_broken(const Version *version)
{
    return version->content && !version->meaning;
}
