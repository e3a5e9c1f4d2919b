/* What the files that merge LDtk's projects and level files share. A level file has no definitions,
 * so there a uid is just a number. A layer's cells are its IntGrid values, or else indexes of the
 * stacks of tiles that were placed by hand. Its auto-layer tiles are derived from those. */
#pragma once

#include "compare/merge/numbering.h"

typedef struct {
    IdTable *ids;        /* of the three versions */
    GPtrArray *stacks;   /* of GPtrArrays of the tiles' pieces; the first stands for none */
    GHashTable *indexes; /* from what a stack shows to its index there */
    GHashTable *resized; /* the pieces of the levels that a side has resized */
    GHashTable *moved;   /* those of them whose content had to move to fit the result */
    int64_t cell_counts[SIDES + 1];
} LdtkState;

/* kinds.c */
extern const Kind LDTK_KINDS[];
const char *ldtk_meaning(Pool *pool, Piece *value);

/* references.c. The first needs definitions and levels to be matched, and the second all else. */
void ldtk_resolve_uids(Merger *merger, const IdTable *ids, Side side);
void ldtk_resolve_field_values(Merger *merger, const IdTable *ids, Side side);
void ldtk_need_grid_values(Merger *merger);

/* The Match of the definition of a layer, an entity or a field; NULL in a level file. */
Match *ldtk_definition_of(const Piece *instance);

/* layers.c */
Size ldtk_layer_size(const Piece *layer);
bool ldtk_read_cells(Merger *merger, Side side);
void ldtk_write_cells(Merger *merger, Piece *layer);
bool ldtk_cells_are_comparable(const Match *layer); /* false if a side changed what they mean */
char *ldtk_cell_in_words(const Merger *merger, const Piece *layer, Cell cell);

/* levels.c */
void ldtk_undo_resize(Merger *merger, Match *level);
void ldtk_fit_layer(Merger *merger, Piece *layer);   /* to its level, in the result */
Vec ldtk_pair(const Piece *owner, const char *name); /* such as "px": [8,16] */

/* auto_tiles.c. The result's cells must be merged, and its uids final. */
void ldtk_merge_auto_tiles(Merger *merger, Piece *layer);

/* derived.c: what LDtk writes for games' convenience, where the merge has made that stale. */
void ldtk_refresh_derived(Merger *merger);

/* neighbours.c */
void ldtk_refresh_neighbours(Merger *merger, const Piece *world);

/* markers.c */
bool ldtk_mark(Merger *merger);
