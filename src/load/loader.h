/* What the readers of one load share: the scene being built, the faults so far, and the way from a
 * name in one file to another file. Every function here reports its own faults, at the place that
 * names the file, and gives NULL after an error. */
#pragma once

#include "load/document.h"
#include "load/load.h"

typedef struct {
    AssetCache *assets;
    Load *load;
    Faults *faults;
    Scene *scene;
    GHashTable *held_images;
    int64_t node_count, cell_count;
} Loader;

/* The root element of the level itself. */
const Element *loader_open_level(Loader *loader, const char *path);

/* The root of the file that `reference` names, which must be a `root_name` element. */
const Element *loader_document(Loader *loader, const Attribute *reference, const char *root_name);

/* Both last as long as the scene. A font that cannot be had is only a warning. */
const Image *loader_image(Loader *loader, const Attribute *reference, Colour colour_key);
Font *loader_font_file(Loader *loader, const Attribute *reference);
Font *loader_font_family(Loader *loader, const Attribute *family);

/* Text laid out in `style`, which lasts as long as the scene. */
const TextBlock *loader_text(Loader *loader, Place place, const char *content,
                             const TextStyle *style);

/* A new last child of `parent`, or NULL past the limit. */
Node *loader_add_node(Loader *loader, Node *parent, NodeKind kind, const Element *element);
