#include "scene/selector.h"

#include <string.h>

#include "base/text.h"
#include "scene/tile_traits.h"

void selector_free(Selector *selector)
{
    g_free(selector->included);
    g_free(selector->excluded);
    g_clear_pointer(&selector->corners, g_array_unref);
    g_free(selector);
}

const Selector *selectors_find(const GPtrArray *selectors, Name name)
{
    for (guint i = 0; i < selectors->len; i++)
        if (((const Selector *)selectors->pdata[i])->name == name)
            return selectors->pdata[i];
    return NULL;
}

static bool any_matches(const char *pattern, const Name *names)
{
    for (; names && *names; names++)
        if (text_matches(pattern, *names))
            return true;
    return false;
}

static bool has_name_like(const char *pattern, const Node *node)
{
    return text_matches(pattern, node->id) || text_matches(pattern, node->template) ||
           any_matches(pattern, node->tags);
}

/* A lone * asks for a value, so an empty one does not match it. */
static bool has_property_like(const Selector *selector, const GArray *properties)
{
    for (guint i = 0; properties && i < properties->len; i++) {
        const Property *property = &g_array_index(properties, Property, i);
        if (!text_matches(selector->subject, property->name))
            continue;
        Value value = property_value(property);
        if (value.text && !*value.text ? !*selector->value
                                       : text_matches(selector->value, property->value) ||
                                             (*selector->value && !value.text &&
                                              values_are_equal(value, text_value(selector->value))))
            return true;
    }
    return false;
}

static bool names_tileset(const Selector *selector, const Node *layer, const Tileset *tileset)
{
    return layer && layer->tile_layer.holds_values ? has_name_like(selector->subject, layer)
                                                   : text_matches(selector->subject, tileset->name);
}

static bool picks_within_tileset(const Selector *selector, const Tile *tile)
{
    if (selector->kind == SELECT_BY_PATTERN)
        return text_matches(selector->subject, tile->class_name);
    if (selector->kind == SELECT_BY_PROPERTY)
        return has_property_like(selector, tile->properties);
    return (!selector->needs_shape || tile->contours) && tile->id >= selector->first &&
           tile->id <= selector->last;
}

bool selector_picks_tile(const Selector *selector, const Node *layer, const Tile *tile)
{
    g_assert(selector->kind != SELECT_BY_NAMES);
    return picks_within_tileset(selector, tile) &&
           (selector->kind != SELECT_BY_TILE || names_tileset(selector, layer, tile->tileset));
}

/* Whether it or a group round it answers. The grids of an LDtk layer have the layer's name only if
 * they are its own, and not the art of an IntGrid. */
static bool layer_answers_to(const Node *layer, const Name *names)
{
    bool is_stacked = layer->kind == NODE_TILE_LAYER && layer->tile_layer.is_stacked;
    return node_answers_to_any(layer, names) ||
           (!is_stacked && layer->parent && layer->parent->kind == NODE_LAYER &&
            layer_answers_to(layer->parent, names));
}

bool object_answers_to(const Node *node, const Name *names)
{
    return node_collides_as(node, names) ||
           (node_is_object(node) && layer_answers_to(node->parent, names));
}

void layer_flag_tiles(const Node *layer, const Name *names, uint8_t flag, uint8_t *of_tile)
{
    bool takes_all = layer_answers_to(layer, names);
    guint count = names ? layer->tile_layer.map->tiles->len : 0;
    for (guint index = 1; index < count; index++)
        if (takes_all || layer_tile_answers_to(layer, index, names))
            of_tile[index] |= flag;
}

enum { IS_INCLUDED = 1, IS_EXCLUDED = 2 };

/* For each tile of the layer's map, IS_INCLUDED alone if the selector picks it. The caller frees
 * it. */
static uint8_t *pick_tiles(const Selector *selector, const Node *layer)
{
    const Map *map = layer->tile_layer.map;
    uint8_t *of_tile = g_new0(uint8_t, map->tiles->len);
    if (selector->kind == SELECT_BY_NAMES) {
        layer_flag_tiles(layer, selector->included, IS_INCLUDED, of_tile);
        layer_flag_tiles(layer, selector->excluded, IS_EXCLUDED, of_tile);
        return of_tile;
    }
    const Tileset *tileset = NULL;
    bool may_pick = true;
    for (guint index = 1; index < map->tiles->len; index++) {
        const Tile *tile = map_tile(map, index);
        if (selector->kind == SELECT_BY_TILE && tile->tileset != tileset) {
            tileset = tile->tileset;
            may_pick = names_tileset(selector, layer, tileset);
        }
        if (may_pick && picks_within_tileset(selector, tile))
            of_tile[index] = IS_INCLUDED;
    }
    return of_tile;
}

static bool has_shape(const Selector *selector)
{
    return selector->corners || selector->is_one_way;
}

/* With "but not", a layer's name stands for what is in the layer, so that some can be left out. */
static bool picks_node(const Selector *selector, const Node *node)
{
    const Tile *tile = node->kind == NODE_TILE_OBJECT ? node->tile_object.tile : node->placed_as;
    switch (selector->kind) {
    case SELECT_BY_PATTERN:
        return has_name_like(selector->subject, node);
    case SELECT_BY_PROPERTY:
        return has_property_like(selector, node->properties);
    case SELECT_BY_TILE:
        return tile && selector_picks_tile(selector, NULL, tile);
    case SELECT_BY_NAMES:
        break;
    }
    if (!selector->excluded && !has_shape(selector))
        return node->kind == NODE_LAYER || node->kind == NODE_TILE_LAYER
                   ? layer_answers_to(node, selector->included)
                   : node_answers_to_any(node, selector->included);
    if (node->kind != NODE_TILE_LAYER)
        return object_answers_to(node, selector->included) &&
               !object_answers_to(node, selector->excluded);
    bool picks_all =
        layer_answers_to(node, selector->included) && !layer_answers_to(node, selector->excluded);
    for (guint index = 1; picks_all && index < node->tile_layer.map->tiles->len; index++)
        picks_all = !layer_tile_answers_to(node, index, selector->excluded);
    return picks_all;
}

/* Copies share the list, so it is replaced and never changed. */
static void add_alias(Node *node, Name name)
{
    if (node_answers_to(node, name))
        return;
    g_autoptr(GArray) old = node->aliases;
    node->aliases = g_array_new(TRUE, FALSE, sizeof(Name));
    if (old)
        g_array_append_vals(node->aliases, old->data, old->len);
    g_array_append_val(node->aliases, name);
}

/* The name of property `i` if it is true, or else NULL. */
static Name true_property(const GArray *properties, guint i)
{
    const Property *property = &g_array_index(properties, Property, i);
    bool is_reserved = property->name == NAME_SELF || property->name == NAME_OTHER ||
                       property->name == NAME_POINTER;
    return !is_reserved && strcmp(property->value, "true") == 0 ? property->name : NULL;
}

/* The selector's outline in the tile's pixels, as a new reference; or NULL. */
static GArray *corners_for(const Selector *selector, const Tile *tile)
{
    if (!selector->corners)
        return NULL;
    GArray *corners = g_array_copy(selector->corners);
    Transform to_pixels = transform_onto(0, 0, tile->size.width, tile->size.height);
    if (selector->is_in_fractions)
        corners_transform((Vec *)corners->data, corners->len, &to_pixels);
    return corners;
}

static void apply_to_tiles(const Selector *selector, Node *layer)
{
    const Map *map = layer->tile_layer.map;
    g_autofree uint8_t *of_tile = pick_tiles(selector, layer);
    for (guint index = 1; index < map->tiles->len; index++) {
        if (of_tile[index] != IS_INCLUDED)
            continue;
        layer_name_tile(layer, index, selector->name);
        if (!has_shape(selector))
            continue;
        g_autoptr(GArray) corners = corners_for(selector, map_tile(map, index));
        layer_shape_tile(layer, index, corners, selector->is_one_way);
    }
}

static void apply_to_node(const Selector *selector, Node *node)
{
    if (node->kind == NODE_TILE_LAYER)
        apply_to_tiles(selector, node);
    if (!picks_node(selector, node))
        return;
    add_alias(node, selector->name);
    node->is_one_way |= selector->is_one_way;
    if (node->kind == NODE_TILE_OBJECT && selector->corners) {
        g_autoptr(GArray) corners = corners_for(selector, node->tile_object.tile);
        object_shape_tile(node, corners);
    }
}

static void name_by_properties(Node *node)
{
    for (guint i = 0; node->properties && i < node->properties->len; i++)
        if (true_property(node->properties, i))
            add_alias(node, true_property(node->properties, i));
    if (node->kind != NODE_TILE_LAYER)
        return;
    layer_extend_traits(node);
    for (guint index = 1; index < node->tile_layer.map->tiles->len; index++) {
        const GArray *properties = map_tile(node->tile_layer.map, index)->properties;
        for (guint i = 0; properties && i < properties->len; i++)
            if (true_property(properties, i))
                layer_name_tile(node, index, true_property(properties, i));
    }
}

static void apply_all(Node *node, void *context)
{
    const GPtrArray *selectors = context;
    name_by_properties(node);
    for (guint i = 0; i < selectors->len; i++)
        apply_to_node(selectors->pdata[i], node);
}

void selectors_apply(const GPtrArray *selectors, Node *root)
{
    node_visit(root, apply_all, (void *)selectors);
}
