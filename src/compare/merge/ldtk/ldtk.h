/* What the files that merge LDtk's projects and level files share. A level file has no definitions,
 * so there a uid is just a number. A layer's cells are its IntGrid values, or else indexes of the
 * stacks of tiles that were placed by hand. Its auto-layer tiles are derived from those. */
#pragma once

#include "compare/merge/grid.h"
#include "compare/merge/numbering.h"

typedef struct {
    IdTable *ids;              /* of the three versions */
    GPtrArray *stacks;         /* of GPtrArrays of the tiles' pieces; the first stands for none */
    GHashTable *indexes;       /* from what a stack shows to its index there */
    GHashTable *cells_as_read; /* from a version's layer to its cells before any were moved */
    GHashTable *resized;       /* the pieces of the levels that a side has resized */
    GHashTable *moved;         /* those of them whose content had to move to fit the result */
    int64_t cell_counts[SIDES + 1];
    bool has_ldtk_layout; /* both sides are spaced as LDtk saves them */
    bool is_minified;
} LdtkState;

/* The piece of a Match in that version, where SIDE_RESULT is the merged tree. Takes NULL. */
static inline Piece *ldtk_version(const Match *match, Side side)
{
    return !match ? NULL : side == SIDE_RESULT ? match->merged : match->pieces[side];
}

/* kinds.c */
extern const Kind LDTK_KINDS[];
const char *ldtk_meaning(Pool *pool, Piece *value);

/* values.c. The pieces may be NULL. */
const char *ldtk_text(const Piece *owner, const char *name, const char *fallback); /* as JSON */
Vec ldtk_pair(const Piece *owner, const char *name); /* such as "px": [8,16] */
const Piece *ldtk_parameter(const Piece *wrapper);   /* the 5 of { "id": "V_Int", "params": [5] } */
bool ldtk_is_at_least(const Piece *project, const char *version);
void ldtk_field_in_words(GString *words, const Piece *field);

/* references.c. The first needs definitions and levels to be matched, and the second all else. */
void ldtk_resolve_uids(Merger *merger, const IdTable *ids, Side side);
void ldtk_resolve_field_values(Merger *merger, const IdTable *ids, Side side);
void ldtk_need_grid_values(Merger *merger);

/* The definition of a layer, an entity or a field. Its Match is NULL in a level file. */
Piece *ldtk_definition_uid(const Piece *instance);
Match *ldtk_definition_of(const Piece *instance);

/* The layer's own choice, or else its definition's. Either may be NULL, and so may the result. */
const Piece *ldtk_tileset_of(const Piece *layer, const Piece *definition, Side side);

/* layers.c */
Size ldtk_layer_size(const Piece *layer);
bool ldtk_count_cells(Merger *merger, Side side, Size size); /* false past the limits */

/* Counts the layer's cells, and fails the merge if they are too many. */
bool ldtk_admit_layer(Merger *merger, Side side, const Piece *layer);
bool ldtk_read_cells(Merger *merger, Side side);
void ldtk_write_cells(Merger *merger, Piece *layer);
char *ldtk_cell_in_words(const Merger *merger, const Piece *layer, Cell cell);

/* cell_meaning.c: a side may have changed what a layer's cells mean, by another size of cell or
 * another cut of the tileset. The second is for a layer of the result. */
bool ldtk_cells_are_comparable(const Match *layer);
void ldtk_follow_layer_definition(Merger *merger, Piece *layer);

/* levels.c */
Size ldtk_level_size(const Piece *level, int cell_side); /* in cells */
void ldtk_undo_resize(Merger *merger, Match *level);
void ldtk_fit_layer(Merger *merger, Piece *layer); /* to its level, in the result */
void ldtk_dispute_entities_cut_off(Merger *merger, const Piece *layer);

/* instances.c. What it makes is no version's, and so has no Match. */
Piece *ldtk_blank_layer(Merger *merger, const Piece *level, const Piece *definition);
void ldtk_set_values(Merger *merger, Piece *blank_layer, TileGrid *values);
const char *ldtk_default_value(Pool *pool, const Piece *field_definition); /* as JSON */
void ldtk_add_missing_instances(Merger *merger); /* to the result, whose uids must be final */

/* A blank instance is no edit, so it must not keep a definition that the other side removed. This
 * takes such instances out of a version, before its layers and entities are matched. */
void ldtk_drop_leftover_instances(Merger *merger, Side side);

/* auto_tiles.c. The result's cells must be merged, and its uids final. */
void ldtk_merge_auto_tiles(Merger *merger, Piece *layer);

/* derived.c: what LDtk writes for games' convenience, where the merge has made that stale. */
void ldtk_refresh_derived(Merger *merger);

/* neighbours.c */
void ldtk_refresh_neighbours(Merger *merger, const Piece *world);

/* contents.c */
void ldtk_refresh_contents(Merger *merger, const Piece *project);

/* markers.c */
bool ldtk_mark(Merger *merger);
