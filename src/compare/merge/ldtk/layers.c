/* The cells of LDtk's layers: IntGrid values, and tiles that were placed by hand. */
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "compare/merge/grid.h"
#include "compare/merge/ldtk/ldtk.h"
#include "compare/merge/ldtk/tile_list.h"
#include "compare/merge/meaning.h"
#include "compare/merge/number_list.h"
#include "compare/merge/snippet.h"
#include "load/tiled/encodings.h"

Size ldtk_layer_size(const Piece *layer)
{
    return (Size){MAX(0, piece_integer(layer, "__cWid", 0)),
                  MAX(0, piece_integer(layer, "__cHei", 0))};
}

static bool is_int_grid(const Piece *layer)
{
    return piece_says(layer, "__type", "IntGrid");
}

static bool read_values(Merger *merger, Side side, Piece *layer)
{
    const Piece *list = piece_child(layer, "intGridCsv");
    if (!list && piece_child(layer, "intGrid"))
        return merger_fail(
            merger, side, layer, FAULT_LAYER_DATA,
            "this layer is from before LDtk 0.8; save it with a later one to merge it");
    Size size = ldtk_layer_size(layer);
    size_t count = (size_t)size.width * (size_t)size.height;
    g_autofree char *text = list && list->value && *list->text == '['
                                ? g_strndup(list->text + 1, strlen(list->text) - 2)
                                : g_strdup("");
    g_autofree Cell *values = g_new0(Cell, count + 1);
    size_t found = 0;
    g_autoptr(GError) error = NULL;
    if (!encoding_decode(ENCODING_CSV, text, strlen(text), values, count, &found, &error))
        return merger_fail(merger, side, list, FAULT_LAYER_DATA, "%s", error->message);
    if (found != count)
        return merger_fail(merger, side, list ? list : layer, FAULT_LAYER_DATA,
                           "this layer's intGridCsv has %zu values, but %dx%d is %zu", found,
                           size.width, size.height, count);
    layer->cells = grid_create(merger->pool);
    for (int y = 0; y < size.height; y++)
        tile_grid_set_row(layer->cells, 0, y, values + (size_t)y * (size_t)size.width, size.width);
    return true;
}

static Cell name_stack(LdtkState *state, const GPtrArray *stack)
{
    g_autoptr(GString) shown = g_string_new(NULL);
    FOR_EACH_IN(tile, stack)
        g_string_append_printf(shown, "%d %d %d %d,", tile_number(tile->text, "t", 0),
                               tile_number(tile->text, "f", 0), tile_number(tile->text, "src", 0),
                               tile_number(tile->text, "src", 1));
    Cell index = GPOINTER_TO_UINT(g_hash_table_lookup(state->indexes, shown->str));
    if (!index) {
        index = state->stacks->len;
        g_ptr_array_add(state->stacks, (GPtrArray *)stack);
        g_hash_table_insert(state->indexes, g_strdup(shown->str), GUINT_TO_POINTER(index));
    }
    return index;
}

typedef struct {
    LdtkState *state;
    TileStacks stacks;
} StackNaming;

static Cell name_stack_at(Cell index, void *context)
{
    const StackNaming *naming = context;
    return name_stack(naming->state, naming->stacks.stacks->pdata[index - 1]);
}

bool ldtk_count_cells(Merger *merger, Side side, Size size)
{
    int64_t *total = &((LdtkState *)merger->state)->cell_counts[side];
    int64_t count = (int64_t)MAX(size.width, CHUNK_SIDE) * MAX(size.height, 1);
    if (count > LIMIT_LAYER_CELLS || *total + count > LIMIT_LEVEL_CELLS)
        return false;
    *total += count;
    return true;
}

bool ldtk_admit_layer(Merger *merger, Side side, const Piece *layer)
{
    return ldtk_count_cells(merger, side, ldtk_layer_size(layer)) ||
           merger_fail(merger, side, layer, FAULT_LIMIT,
                       "this layer lies past the limits of %d cells in a layer and %d in a file",
                       LIMIT_LAYER_CELLS, LIMIT_LEVEL_CELLS);
}

bool ldtk_read_cells(Merger *merger, Side side)
{
    LdtkState *state = merger->state;
    state->cell_counts[side] = 0;
    g_autoptr(GPtrArray) layers = pieces_anywhere(merger->files[side], "layer");
    FOR_EACH_IN(layer, layers) {
        if (!ldtk_admit_layer(merger, side, layer))
            return false;
        if (is_int_grid(layer) && !read_values(merger, side, layer))
            return false;
        if (!is_int_grid(layer) && !piece_says(layer, "__type", "Entities")) {
            StackNaming naming = {state, tile_stacks_read(merger->pool, layer, false)};
            layer->cells = grid_map(merger->pool, naming.stacks.indexes, name_stack_at, &naming);
        }
        g_hash_table_insert(state->cells_as_read, layer, layer->cells);
    }
    return true;
}

/* Projects may ask for the list that LDtk wrote before it had intGridCsv. */
static void write_old_values(Merger *merger, Piece *layer, Size size)
{
    g_autoptr(GArray) places = grid_list(layer->cells);
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (guint i = 0; i < places->len; i++) {
        Rect place = g_array_index(places, Rect, i);
        g_ptr_array_add(items, (char *)pool_printf(merger->pool, "{ \"coordId\": %d, \"v\": %u }",
                                                   place.y * size.width + place.x,
                                                   grid_get(layer->cells, place.x, place.y) - 1));
    }
    tile_list_write(merger, layer, "intGrid", items);
}

static void write_values(Merger *merger, Piece *layer, Size size)
{
    const Piece *model = NULL;
    FOR_EACH_SIDE(side) {
        const Piece *own = layer->match->pieces[side];
        if (own && own->cells &&
            (!model || pieces_are_spelt_alike(piece_child(own, "intGridCsv"),
                                              piece_child(layer, "intGridCsv"))))
            model = own;
    }
    Piece *list = snippet_replace(merger, layer, "intGridCsv", piece_child(model, "intGridCsv"));
    g_autofree Cell *values = grid_flatten(layer->cells, (Rect){0, 0, size.width, size.height});
    if (list)
        piece_set_raw(list, number_list_write(merger->pool, list->value ? list->text : "[]",
                                              ldtk_layer_size(model).width, values, size));
    if (piece_child(layer, "intGrid"))
        write_old_values(merger, layer, size);
}

/* The stack as a side spells it at that place, or else as it was first seen anywhere. */
static const GPtrArray *stack_for(LdtkState *state, const TileStacks versions[SIDES], Cell cell,
                                  Rect place)
{
    const GPtrArray *base = tile_stacks_at(&versions[SIDE_BASE], place.x, place.y);
    const GPtrArray *found = state->stacks->pdata[cell];
    FOR_BOTH_SIDES(side) {
        const GPtrArray *own = tile_stacks_at(&versions[side], place.x, place.y);
        if (!own || name_stack(state, own) != cell)
            continue;
        found = own;
        if (!base || !pieces_are_spelt_alike(own->pdata[0], base->pdata[0]))
            break;
    }
    return found;
}

static void write_tiles(Merger *merger, Piece *layer, Size size)
{
    TileStacks versions[SIDES];
    FOR_EACH_SIDE(side)
        versions[side] = tile_stacks_read(merger->pool, layer->match->pieces[side], false);
    int side = piece_integer(layer, "__gridSize", 1);
    g_autoptr(GArray) places = grid_list(layer->cells);
    g_autoptr(GPtrArray) tiles = g_ptr_array_new();
    for (guint i = 0; i < places->len; i++) {
        Rect place = g_array_index(places, Rect, i);
        Cell cell = grid_get(layer->cells, place.x, place.y);
        FOR_EACH_IN(tile, stack_for(merger->state, versions, cell, place)) {
            const char *text = tile->text;
            text =
                tile_with_number(merger->pool, text, "px", 0, floor_to_int((double)place.x * side));
            text =
                tile_with_number(merger->pool, text, "px", 1, floor_to_int((double)place.y * side));
            text = tile_with_number(merger->pool, text, "d", 0,
                                    floor_to_int((double)place.y * size.width + place.x));
            g_ptr_array_add(tiles, (char *)text);
        }
    }
    tile_list_write(merger, layer, "gridTiles", tiles);
}

/* The side that has these very cells at this size, and has changed their text if any has. */
static const Piece *find_same_layer(const Merger *merger, const Piece *layer, Size size,
                                    const char *list)
{
    const Piece *base = piece_child(layer->match->pieces[SIDE_BASE], list);
    const Piece *found = NULL;
    FOR_BOTH_SIDES(side) {
        const Piece *own = layer->match->pieces[side];
        if (own && own->cells && ldtk_layer_size(own).width == size.width &&
            ldtk_layer_size(own).height == size.height &&
            !g_hash_table_contains(((LdtkState *)merger->state)->resized, owner_of(own)) &&
            grid_digest(own->cells) == grid_digest(layer->cells) &&
            (!found || pieces_are_spelt_alike(piece_child(found, list), base)))
            found = own;
    }
    return found;
}

void ldtk_write_cells(Merger *merger, Piece *layer)
{
    Size size = ldtk_layer_size(layer);
    const char *list = is_int_grid(layer) ? "intGridCsv" : "gridTiles";
    const Piece *same = layer->cells ? find_same_layer(merger, layer, size, list) : NULL;
    if (same) {
        snippet_replace(merger, layer, list, piece_child(same, list));
        snippet_replace(merger, layer, "intGrid", piece_child(same, "intGrid"));
    } else if (layer->cells) {
        (is_int_grid(layer) ? write_values : write_tiles)(merger, layer, size);
    }
}

char *ldtk_cell_in_words(const Merger *merger, const Piece *layer, Cell cell)
{
    GString *words = g_string_new(NULL);
    if (!is_int_grid(layer)) {
        FOR_EACH_IN(tile, ((LdtkState *)merger->state)->stacks->pdata[cell])
            g_string_append_printf(words, "%stile %d%s", words->len ? " under " : "",
                                   tile_number(tile->text, "t", 0),
                                   tile_number(tile->text, "f", 0) > 0 ? " flipped" : "");
        return g_string_free(words, FALSE);
    }
    g_string_printf(words, "%u", cell);
    const Match *definition = ldtk_definition_of(layer);
    FOR_EACH_PIECE(value,
                   definition ? piece_child(match_piece(definition), "intGridValues") : NULL) {
        const Piece *name = piece_child(value, "identifier");
        if (piece_says(value, "value", words->str) && name && name->meaning) {
            g_autofree char *quoted = text_quoted(name->value);
            g_string_append_printf(words, " %s", quoted);
        }
    }
    return g_string_free(words, FALSE);
}
