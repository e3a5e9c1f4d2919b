#include "scene/tile_traits.h"

/* A tile, and the outline that it owns. */
typedef struct {
    Tile tile;
    GArray *contours;
} ShapedTile;

static void release_contour(void *contour)
{
    g_array_unref(((Contour *)contour)->corners);
}

static void release_traits(void *traits)
{
    ShapedTile *shaped = (ShapedTile *)((TileTraits *)traits)->shaped;
    if (shaped)
        g_array_unref(shaped->contours);
    g_free(shaped);
}

static void release_table(void *table)
{
    g_array_unref(((TraitTable *)table)->traits);
    g_ptr_array_unref(((TraitTable *)table)->names);
}

TraitTable *trait_table_ref(TraitTable *table)
{
    return table ? g_atomic_rc_box_acquire(table) : NULL;
}

void trait_table_unref(TraitTable *table)
{
    if (table)
        g_atomic_rc_box_release_full(table, release_table);
}

static void ensure_length(Node *node, guint length)
{
    if (!node->tile_traits) {
        TraitTable table = {g_array_new(FALSE, TRUE, sizeof(TileTraits)),
                            g_ptr_array_new_with_free_func(g_free)};
        g_array_set_clear_func(table.traits, release_traits);
        node->tile_traits = g_atomic_rc_box_dup(sizeof table, &table);
    }
    if (node->tile_traits->traits->len < length)
        g_array_set_size(node->tile_traits->traits, length);
}

void layer_extend_traits(Node *layer)
{
    ensure_length(layer, layer->tile_layer.map->tiles->len);
}

static TileTraits *traits_at(Node *node, guint index)
{
    ensure_length(node, index + 1);
    return &g_array_index(node->tile_traits->traits, TileTraits, index);
}

/* A name is given to one tile after another, so the list that was made last most often fits. */
void layer_name_tile(Node *layer, guint index, Name name)
{
    TileTraits *traits = traits_at(layer, index);
    if (tile_names_contain(traits->names, name))
        return;
    GPtrArray *made = layer->tile_traits->names;
    const TileName *last = made->len > 0 ? made->pdata[made->len - 1] : NULL;
    if (!last || last->name != name || last->next != traits->names)
        g_ptr_array_add(made, g_memdup2(&(TileName){name, traits->names}, sizeof(TileName)));
    traits->names = made->pdata[made->len - 1];
}

static Tile *reshape(TileTraits *traits, const Tile *tile, GArray *corners)
{
    if (!traits->shaped) {
        ShapedTile copy = {*tile, g_array_new(FALSE, FALSE, sizeof(Contour))};
        g_array_set_clear_func(copy.contours, release_contour);
        traits->shaped = g_memdup2(&copy, sizeof copy);
    }
    ShapedTile *shaped = (ShapedTile *)traits->shaped;
    if (corners) {
        Contour contour = {g_array_ref(corners), true};
        shaped->tile.contours = g_array_append_val(g_array_set_size(shaped->contours, 0), contour);
    }
    return &shaped->tile;
}

void layer_shape_tile(Node *layer, guint index, GArray *corners, bool is_one_way)
{
    reshape(traits_at(layer, index), map_tile(layer->tile_layer.map, index), corners)->is_one_way |=
        is_one_way;
}

/* The object's traits have a single entry, which only owns the copy of its tile. */
void object_shape_tile(Node *object, GArray *corners)
{
    object->tile_object.tile = reshape(traits_at(object, 0), object->tile_object.tile, corners);
}
