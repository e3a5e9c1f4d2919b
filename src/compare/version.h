/* One of the two files that are compared, and how the command line names them. */
#pragma once

#include "asset/cache.h"
#include "compare/describe/describe.h"

typedef struct {
    const char *name;    /* what the report calls it */
    const char *path;    /* where it belongs; the paths in it start from there */
    const char *content; /* the file to read, which may be a copy; NULL if it does not exist */
    bool is_link;        /* git's copy of a symbolic link holds only where it leads */
    Root root;
    GHashTable *paths_used;  /* a borrowed set that collects each path looked for, or NULL */
    SharedFiles *shared;     /* its own reference; version_read makes one if it is NULL */
    AssetCache *lent_assets; /* a cache to go on using from one version to the next, or NULL */
    const char *caption;     /* over its picture, in place of "Before" or "After"; or NULL */

    AssetCache *assets;
    References *references;
    Faults *faults;
    Item *tree;
    GHashTable *refused; /* the real paths, interned, that it names outside its root */
} Version;

void version_release(Version *version);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Version, version_release)

/* Borrows its arguments. `content` is /dev/null for a file that does not exist, and `mode` is git's
 * or NULL. */
Version version_at(const char *path, const char *content, const char *mode);

/* Borrows the operands, and gives false if there are too many or too few. */
bool versions_from_paths(char **operands, Version *before, Version *after);

/* Fills in the second group of fields. `references` is kept from an earlier read, if any. */
void version_read(Version *version);

/* Reads the two at once. */
void versions_read(Version *before, Version *after);

/* Fails if one names a file outside its root that the other does not. Such a file is not read, so a
 * change could hide in it. */
bool versions_are_comparable(const Version *before, const Version *after, GError **error);

/* False if either cannot be read. */
bool have_same_bytes(const char *path, const char *other);

/* Whether it exists but could not be parsed. */
static inline bool version_is_broken(const Version *version)
{
    return version->content && !version->tree;
}

static inline bool version_is_level(const Version *version)
{
    return version->tree && version->tree->traits & ITEM_LEVEL;
}
