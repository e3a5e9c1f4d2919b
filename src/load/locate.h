/* From a path as a level writes it to the file that it means. Levels made on Windows or macOS, and
 * by other tools, name their files more loosely than Linux does. */
#pragma once

#include "load/loader.h"

typedef struct {
    void *(*fetch)(AssetCache *assets, const char *path, ImageOptions options, GError **error);
    ImageOptions options;
    bool tries_endings; /* of images, on a path that has none, as Tiled does */
    const char *folder; /* of the loader's search path, or NULL */
} FileRequest;

/* Fetches the file, and warns if its path works only on some machines. `*path` is where it was
 * found or else looked for, and the caller frees it. */
void *locate_file(Loader *loader, const Attribute *reference, const FileRequest *request,
                  char **path, GError **error);

/* With slashes for backslashes, and a file: URL as its path. The caller frees it. */
char *locate_plain_path(const char *written);

/* The reference within that fallback folder, or NULL if none applies. The caller frees it. */
char *locate_in_search_path(const Loader *loader, const Attribute *reference, const char *folder);

bool locate_has_image_ending(const char *path);

/* Whether the path names a file that is built into Tiled, or one of a Tiled extension's. */
bool locate_is_built_in(const char *written);
bool locate_is_of_extension(const char *written);

/* Of the paths that a choice of map gives, the one to read. */
const char *locate_chosen_map(const AssetCache *assets, const MapChoice *choice);
