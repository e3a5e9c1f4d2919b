/* What the describers of the formats share. */
#pragma once

#include "base/text.h"
#include "compare/describe/describe.h"
#include "load/loader.h"

typedef struct {
    Loader *loader;      /* an error in its faults makes the description fail */
    Faults *lost;        /* why files could not be followed */
    char *folder;        /* of the outermost file; paths are made relative to it */
    GHashTable *visited; /* the roots of the files described so far */
    References *references;
    SharedFiles *shared;
    GHashTable *tile_names;     /* from a Tiled tile's id and flips to its name in this tree */
    GHashTable *blank_tilesets; /* see tiled_tilesets.c */
    GPtrArray *refused; /* while a shared tileset is described: its paths outside the root */
    int depth;
} Describer;

/* describe.c */

/* The root of the file that `reference` names, if it is one of `root_names`. Otherwise NULL, and
 * the item gets the path as a fact. */
const Element *describe_follow(Describer *describer, Item *item, const Attribute *reference,
                               const char *root_names);

/* Fills the item with a level that another includes, unless that was done for an earlier item. */
void describe_included(Describer *describer, Item *item, const Attribute *reference,
                       const char *root_names);

/* Where a path leads from the working folder. The caller frees it. */
char *describe_target(const Attribute *path);

/* Each adds a path as a fact. The second adds the file's checksum too. */
Fact *describe_path(Describer *describer, Item *item, const char *name, const Attribute *path);
void describe_content(Describer *describer, Item *item, const char *name, const Attribute *path);

/* Asks for a file only so that the cache's observer hears of it. */
void describe_touch(Describer *describer, const char *path);

/* Marks the item's fact of that name, if it has one, as something that a resize changes. */
void describe_axis(Item *item, const char *name, Axis axis, int unit);

/* One spelling for each number; other text stays as it is. It lasts as long as the item. */
const char *describe_number(Item *item, const char *text);

/* Marks a fact of that element as fractional numbers, which Tiled rounds when it writes XML. */
void describe_real(Fact *fact, const Element *element);

/* One spelling for a list of numbers, which JSON may space out as it likes. */
const char *describe_numbers(Item *item, const char *text);

/* Each fills the item with what that root element holds. */
void describe_tiled(Describer *describer, Item *item, const Element *root);
void describe_tiled_project(Describer *describer, Item *item, const Element *root);
void describe_world(Describer *describer, Item *item, const Element *root);
void describe_ldtk(Describer *describer, Item *item, const Element *root);
void describe_scene(Describer *describer, Item *item, const Element *root);

/* tiled_project.c */

/* Adds to `names` each class and enum that the item or its descendants use, unless it is in `seen`,
 * which gets it too. */
void describe_gather_types(const Item *item, GHashTable *seen, GPtrArray *names);

/* Adds the classes and enums that the item uses, from its Tiled project. `more` has the names of
 * those that its shared tilesets use. */
void describe_tiled_types(Describer *describer, Item *item, const Element *root,
                          const GPtrArray *more);

/* tiled_sizes.c */

/* The size of each tile in a tileset, which an object without a size takes. */
typedef struct TileSizes TileSizes;

TileSizes *tile_sizes_measure(AssetCache *assets, const Element *tileset);
void tile_sizes_free(TileSizes *sizes);
Size tile_sizes_get(const TileSizes *sizes, uint32_t id);

/* Gives the item of a map its area. */
void describe_tiled_area(Item *item, const Element *map);

/* ldtk_cells.c */

/* Gives a layer an item for its IntGrid values, and one for each list of tiles. `definition` is the
 * layer's, or NULL. */
void describe_ldtk_cells(Describer *describer, Item *layer, const Element *instance,
                         const Element *definition);

/* tiled_values.c */

/* Adds the element's attributes, then those of `inherited` (a template's object, or NULL), then
 * Tiled's defaults. The first of each name counts, and those in `left_out` are skipped. */
void describe_tiled_attributes(Item *item, const Element *element, const Element *inherited,
                               const char *const *left_out);
void describe_tiled_properties(Describer *describer, Item *item, const Element *element,
                               const Element *inherited);

/* The children of an element that need no knowledge of the map, but for those `left_out`. */
void describe_tiled_children(Describer *describer, Item *item, const Element *element,
                             const char *const *left_out);
