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

static void traits_free(void *data)
{
    TileTraits *traits = data;
    if (!traits)
        return;
    if (traits->shaped)
        g_array_unref(((ShapedTile *)traits->shaped)->contours);
    g_free(traits->shaped);
    g_array_unref(traits->names);
    g_free(traits);
}

static void ensure_length(Node *node, guint length)
{
    if (!node->tile_traits)
        node->tile_traits = g_ptr_array_new_with_free_func(traits_free);
    g_ptr_array_set_size(node->tile_traits, (int)MAX(length, node->tile_traits->len));
}

void layer_extend_traits(Node *layer)
{
    ensure_length(layer, layer->tile_layer.map->tiles->len);
}

static TileTraits *traits_at(Node *node, guint index)
{
    ensure_length(node, index + 1);
    void **entry = &node->tile_traits->pdata[index];
    if (!*entry)
        *entry =
            g_memdup2(&(TileTraits){g_array_new(TRUE, FALSE, sizeof(Name))}, sizeof(TileTraits));
    return *entry;
}

void layer_name_tile(Node *layer, guint index, Name name)
{
    GArray *names = traits_at(layer, index)->names;
    if (!names_contain((const Name *)names->data, name))
        g_array_append_val(names, name);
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
