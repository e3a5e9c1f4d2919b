/* What the parts of the Tiled reader share. */
#pragma once

#include "document/values.h"
#include "load/tiled/tile_ids.h"
#include "load/tiled/tiled.h"

typedef struct {
    Loader *loader;
    Faults *faults;
    Map *map;
    Size size; /* in cells, as declared */
    bool is_infinite;
    const Element *project; /* NULL if there is none */
    TileIds *ids;
    GHashTable *templates; /* from a template's root element to its TileIds */
    GHashTable *tilesets;  /* from an element to its Tileset, so that each is read once */
} TiledReader;

/* With an empty map, which the loader's scene owns. */
TiledReader tiled_reader_open(Loader *loader);
void tiled_reader_close(TiledReader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TiledReader, tiled_reader_close)

/* Tiled's sizes and offsets are far below this, and products of two fit an int64_t. */
enum { TILED_LARGEST_SIZE = 1 << 20 };

/* The tilesets that are children of a map or a template. The caller frees the result. */
TileIds *tiled_read_tilesets(TiledReader *reader, const Element *parent);
Tileset *tiled_read_tileset(TiledReader *reader, const Element *element);

/* The owner's <image>, if it has one that names a file or holds one. */
const Element *tiled_image_of(const Element *owner);

/* The image of such an element. NULL if it cannot be read. */
const Image *tiled_read_image(TiledReader *reader, const Element *element);

/* The size of its `image` or, if that is NULL, the declared size for the marker in its place. */
Size tiled_image_size(TiledReader *reader, const Element *element, const Image *image);

void tiled_read_layers(TiledReader *reader, const Element *parent, Node *node);
void tiled_read_cells(TiledReader *reader, const Element *layer, TileGrid *grid);
void tiled_read_objects(TiledReader *reader, const Element *layer, Node *node);

/* The "gid" of an object or of a cell's <tile>. 0 if it has none, or a wrong one. */
uint32_t tiled_read_gid(Faults *faults, const Element *element);

/* Which of an object and its template's object, which may be NULL, gives the size. */
const Element *tiled_size_giver(const Element *own, const Element *inherited);

/* What a world calls the map in that file. The caller frees it. */
char *tiled_name_of_map(const char *file);

/* A world's pattern, within the limit of steps. NULL if it is not a regular expression. */
GRegex *tiled_compile_pattern(const Attribute *expression);

/* Visits each map beside the world whose name the compiled `expression` matches. */
typedef void (*MatchVisitor)(void *context, const Attribute *file, const GMatchInfo *match);
void tiled_match_maps(Loader *loader, const Attribute *expression, const GRegex *regex,
                      MatchVisitor visit, void *context);

/* The root of the .tiled-project nearest above the file, and one of its classes; or NULL. */
const Element *tiled_find_project(Loader *loader, const char *file);
const Element *tiled_find_class(const TiledReader *reader, const char *name);

/* Where a layer, an object or a tile gets what it does not say itself. */
typedef struct {
    const Element *template;
    const Tile *tile;
} Inheritance;

/* Its class, which was called its type before Tiled 1.9 and is again for objects and tiles. */
Name tiled_class(const Element *element, Inheritance inheritance);
const GArray *tiled_read_properties(TiledReader *reader, const Element *element,
                                    Inheritance inheritance);
bool tiled_marks_solid(const GArray *properties);

/* Gives the node its name, its class and its properties. */
void tiled_describe(TiledReader *reader, Node *node, const Element *element,
                    Inheritance inheritance);

/* The objects in a tile's <objectgroup>, as a GArray of Contour. NULL if it has none. */
const GArray *tiled_read_contours(TiledReader *reader, const Element *group, const Projection *grid,
                                  Size tile_size);

/* Tiled writes only hex, but also reads the names of SVG, which other programs write. */
Colour tiled_colour(TiledReader *reader, const Element *element, const char *name, Colour fallback);
