/* What a layer's cells mean depends on the size of a cell, and on how the tileset is cut up. LDtk
 * rewrites every level when one of these changes, but not what the other side painted meanwhile. */
#include "compare/merge/disputes.h"
#include "compare/merge/ldtk/ldtk.h"
#include "compare/merge/ldtk/tile_list.h"
#include "compare/merge/meaning.h"

#define TILESET_CUT "__cWid tileGridSize spacing padding"

/* A tile's id and its place in the image go together, unless the tileset was cut up anew. */
static bool number_tiles_alike(const Piece *first, const Piece *second)
{
    g_autoptr(GHashTable) ids = g_hash_table_new(NULL, NULL);
    const Piece *layers[] = {first, second};
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++) {
        FOR_EACH_PIECE(tile, piece_child(layers[i], "gridTiles")) {
            void *source = GUINT_TO_POINTER((guint)tile_number(tile->text, "src", 0) << 16 ^
                                            (guint)tile_number(tile->text, "src", 1));
            void *id = GINT_TO_POINTER(tile_number(tile->text, "t", 0));
            void *known = NULL;
            if (i == 1 && g_hash_table_lookup_extended(ids, source, NULL, &known) && known != id)
                return false;
            if (i == 0)
                g_hash_table_insert(ids, source, id);
        }
    }
    return true;
}

static bool agree_on(const Piece *first, const Piece *second, const char *names)
{
    FOR_EACH_PIECE(value, second ? first : NULL)
        if (words_have(names, value->name) &&
            digest_of(value) != digest_of(piece_child(second, value->name)))
            return false;
    return true;
}

bool ldtk_cells_are_comparable(const Match *layer)
{
    const Piece *ours = layer->pieces[SIDE_OURS];
    const Piece *theirs = layer->pieces[SIDE_THEIRS];
    if (!ours || !theirs)
        return true;
    if (!agree_on(ours, theirs, "__type __gridSize") ||
        !agree_on(ours, layer->pieces[SIDE_BASE], "__type __gridSize"))
        return false;
    const Piece *uid = piece_child(ours, "__tilesetDefUid");
    const Match *tileset = uid ? uid->target : NULL;
    return !piece_says(ours, "__type", "Tiles") ||
           (agree_on(ours, theirs, "__tilesetDefUid") && number_tiles_alike(ours, theirs) &&
            agree_on(ldtk_version(tileset, SIDE_OURS), ldtk_version(tileset, SIDE_THEIRS),
                     TILESET_CUT));
}

static bool has_same_tileset(const Piece *layer, Side side)
{
    const Match *definition = ldtk_definition_of(layer);
    const Piece *own = ldtk_tileset_of(layer->match->pieces[side], definition->pieces[side], side);
    const Piece *merged = ldtk_tileset_of(layer, definition->merged, SIDE_RESULT);
    if (!own || !merged)
        return own == merged;
    return own->match == merged->match && agree_on(own, merged, TILESET_CUT);
}

/* Whether the cells would mean the same to the result as they did to that side. */
static bool means_the_same(const Piece *layer, Side side)
{
    const Match *definition = ldtk_definition_of(layer);
    return layer->match->pieces[side] &&
           agree_on(definition->pieces[side], definition->merged, "gridSize") &&
           (!piece_says(layer, "__type", "Tiles") || has_same_tileset(layer, side));
}

static char *meaning_in_words(const Piece *layer, Side side)
{
    const Piece *definition = ldtk_definition_of(layer)->pieces[side];
    const Piece *tileset = ldtk_tileset_of(layer, definition, side);
    if (!definition)
        return g_strdup("none");
    GString *words = g_string_new(NULL);
    g_string_printf(words, "cells of %d pixels", piece_integer(definition, "gridSize", 0));
    if (tileset && piece_says(layer, "__type", "Tiles")) {
        g_autofree char *name = piece_in_words(tileset);
        g_string_append_printf(words, ", from the %s with %d tiles in a row", name,
                               piece_integer(tileset, "__cWid", 0));
    }
    return g_string_free(words, FALSE);
}

void ldtk_follow_layer_definition(Merger *merger, Piece *layer)
{
    const Piece *definition = ldtk_version(ldtk_definition_of(layer), SIDE_RESULT);
    if (!definition || layer->match->is_disputed || means_the_same(layer, SIDE_OURS) ||
        means_the_same(layer, SIDE_THEIRS))
        return;
    int cell_side = MAX(1, piece_integer(definition, "gridSize", 1));
    if (grid_digest(layer->cells) == 0 &&
        ldtk_count_cells(merger, SIDE_RESULT, ldtk_level_size(owner_of(layer), cell_side))) {
        piece_set_number(merger->pool, layer, "__gridSize", cell_side);
        ldtk_fit_layer(merger, layer);
        return;
    }
    Conflict *conflict = dispute_aspect(merger, layer->match, "cells");
    FOR_EACH_SIDE(side)
        conflict->values[side] = meaning_in_words(layer, side);
    conflict->advice = g_strdup("one side painted it before the other changed that; check it");
    conflict->is_settled = false;
}
