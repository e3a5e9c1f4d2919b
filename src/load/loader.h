/* What the readers of one load share: the scene being built, the faults so far, and the way from a
 * name in one file to another file. Every function here reports its own faults, at the place that
 * names the file, and gives NULL after an error. */
#pragma once

#include "document/document.h"
#include "load/load.h"

typedef struct Memo Memo;

typedef struct Loader {
    AssetCache *assets;
    Load *load;
    Faults *faults;
    Scene *scene;
    GHashTable *held_images;
    int64_t node_count, cell_count, text_bytes;

    /* See LoadOptions. */
    MapDrawer draw_map;
    SearchPath search;
    bool sorts_as_rasterizer;
    MapChoice map;
    const Symbols *elsewhere;

    /* The elements of diorama.xml that apply, while a level is prepared. */
    const GPtrArray *settings;

    const char *extensions; /* the folder of the Tiled project's extensions, interned; or NULL */
    GHashTable *map_images; /* see map_image.c; NULL until there is one */
    int map_image_depth;

    Memo *memo; /* the one that is being read, or NULL; see memo.h */
    bool has_used_memo;
} Loader;

/* The root element of the level itself. */
const Element *loader_open_level(Loader *loader, const char *path);

/* Whether there is a file at that path, within the root. Unlike the others, it reports nothing. */
bool loader_finds(Loader *loader, const char *path);

/* The root of the file that `reference` names, which must be a `root_name` element or, for a
 * name such as "part or scene", one of those. */
const Element *loader_document(Loader *loader, const Attribute *reference, const char *root_name);

/* The same for a file that a memo reads. Its elements are not counted, nor its own faults reported,
 * until the memo's reader calls loader_reopen with the root. */
const Element *loader_peek_document(Loader *loader, const Attribute *reference,
                                    const char *root_name);
void loader_reopen(Loader *loader, const Element *root);

/* Makes the memo that is being read depend on the file of that element. */
void loader_depend_on(Loader *loader, const Element *element);

/* All last as long as the scene. A missing font is only a warning. */
const Image *loader_image(Loader *loader, const Attribute *reference, ImageOptions options);
const Sound *loader_sound(Loader *loader, const Attribute *reference);
Font *loader_font(Loader *loader, const Attribute *file_or_family);
Font *loader_font_family(Loader *loader, const Attribute *family);

/* An image by Tiled's rules: its extension may be left out, and it may be a map. */
const Image *loader_tiled_image(Loader *loader, const Attribute *reference, Colour colour_key);

/* Text laid out in `style`, which lasts as long as the scene. */
const TextBlock *loader_text(Loader *loader, Place place, const char *content,
                             const TextStyle *style);

/* "x,y x,y ...", as a GArray of Vec. */
const GArray *loader_points(Loader *loader, const Attribute *points);

/* The names of both lists in one. */
const Name *loader_join_names(Loader *loader, const Name *first, const Name *second);

/* Both give NULL past the limit. The first makes a last child of `parent`, unless that is NULL. */
Node *loader_add_node(Loader *loader, Node *parent, NodeKind kind, const Element *element);
Node *loader_copy_node(Loader *loader, const Node *node, Place place);

/* Counts bytes copied from one part of the level to another. Returns false once the level is past
 * its size limit, after which no more nodes are made. */
bool loader_count_copied(Loader *loader, size_t bytes);

/* Whether a grid of this size is within the limits. `owner` is, say, `layer "ground"`. */
bool loader_count_cells(Loader *loader, Place place, const char *owner, Size size);

/* In map_image.c: like loader_image, for a reference that names a Tiled map. */
const Image *map_image_load(Loader *loader, const Attribute *reference, ImageOptions options);

/* A format's names for the attributes that describe an image. */
typedef struct {
    const char *source, *width;
} ImageAttributes;

/* In image_size.c. When checking, warns if the tileset's sheet, which may be NULL, has another
 * number of columns than its declared width gives, since that shifts tiles. */
void image_size_check(Loader *loader, const Tileset *tileset, const Element *element,
                      ImageAttributes names);

/* In level_names.c: the end of a message about a level that is not among `names`. It suggests a
 * near name and lists the first few. The caller frees it. */
char *level_names_hint(const char *wanted, GPtrArray *names);
