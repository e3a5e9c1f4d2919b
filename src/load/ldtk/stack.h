/* A list of tiles, as chunked grids. LDtk draws a layer's tiles in the order of a list, at any
 * pixel, each with its own alpha, and cut off at the level's edge; a grid holds one tile a cell and
 * is drawn row by row. So a layer becomes a stack of grids, and each tile goes into the lowest one
 * of its alpha in which it is drawn after all that it covers. A tile that lies off the grid or is
 * cut off becomes a tile of its own, with an offset. */
#pragma once

#include "load/ldtk/reader.h"

typedef struct TileStack TileStack;

typedef struct {
    const Image *image; /* NULL for a marker */
    Rect region;        /* of the image: one pixel, stretched to `box`, or else of the box's size */
    Rect box;           /* in the layer's pixels */
    Cell flips;
    double alpha;
    uint32_t id;
    Name class_name;
    const char *tileset_name; /* NULL for a value of an IntGrid */
} PlacedTile;

/* The grids become children of `layer`. NULL if they would be past the limits. */
TileStack *tile_stack_create(LdtkReader *reader, Node *layer, Size level_size, Size cell);
void tile_stack_free(TileStack *stack);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TileStack, tile_stack_free)

/* False once a limit is passed. */
bool tile_stack_add(TileStack *stack, PlacedTile placed);
