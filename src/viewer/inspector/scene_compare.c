#include "viewer/inspector/scene_compare.h"

#include <string.h>

struct SceneCompare {
    GHashTable *compared_art, *distinct_tiles;
    GHashTable *numbers; /* for each map */
};

typedef struct {
    const Image *a, *b;
    Rect region;
    bool is_same;
} ArtComparison;

static guint comparison_hash(const void *key)
{
    const ArtComparison *comparison = key;
    guint images = g_direct_hash(comparison->a) * 1021 + g_direct_hash(comparison->b);
    return (images * 1021 + (guint)comparison->region.x) * 1021 + (guint)comparison->region.y;
}

static bool same_rect(Rect a, Rect b)
{
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static gboolean comparison_equal(const void *first, const void *second)
{
    const ArtComparison *one = first;
    const ArtComparison *other = second;
    return one->a == other->a && one->b == other->b && same_rect(one->region, other->region);
}

/* The region lies within both. */
static bool same_pixels(Canvas a, Canvas b, Rect region)
{
    for (int y = region.y; y < region.y + region.height; y++)
        if (memcmp(a.pixels + y * a.stride + region.x, b.pixels + y * b.stride + region.x,
                   (size_t)region.width * sizeof(Pixel)) != 0)
            return false;
    return true;
}

static bool same_art(SceneCompare *comparer, const Art *a, const Art *b)
{
    if (!same_rect(a->region, b->region))
        return false;
    if (a->image == b->image || !a->image || !b->image)
        return a->image == b->image;
    ArtComparison comparison = {a->image, b->image, a->region};
    const ArtComparison *known = g_hash_table_lookup(comparer->compared_art, &comparison);
    if (known)
        return known->is_same;
    comparison.is_same =
        rect_is_empty(a->region) || same_pixels(a->image->canvas, b->image->canvas, a->region);
    g_hash_table_add(comparer->compared_art, g_memdup2(&comparison, sizeof comparison));
    return comparison.is_same;
}

static bool same_animation(SceneCompare *comparer, const Animation *a, const Animation *b)
{
    if (!a || !b)
        return a == b;
    bool is_same = a->loops == b->loops && a->frames->len == b->frames->len;
    for (guint i = 0; is_same && i < a->frames->len; i++)
        is_same = animation_frame(a, i)->end == animation_frame(b, i)->end &&
                  same_art(comparer, &animation_frame(a, i)->art, &animation_frame(b, i)->art);
    return is_same;
}

static guint length_of(const GArray *array)
{
    return array ? array->len : 0;
}

static bool same_vec(Vec a, Vec b)
{
    return a.x == b.x && a.y == b.y;
}

static bool same_points(const GArray *a, const GArray *b)
{
    bool is_same = length_of(a) == length_of(b);
    for (guint i = 0; is_same && i < length_of(a); i++)
        is_same = same_vec(g_array_index(a, Vec, i), g_array_index(b, Vec, i));
    return is_same;
}

static bool same_contours(const GArray *a, const GArray *b)
{
    bool is_same = length_of(a) == length_of(b);
    for (guint i = 0; is_same && i < length_of(a); i++)
        is_same =
            same_points(g_array_index(a, Contour, i).corners, g_array_index(b, Contour, i).corners);
    return is_same;
}

static bool same_properties_in_order(const GArray *a, const GArray *b)
{
    bool is_same = true;
    for (guint i = 0; is_same && i < length_of(a); i++) {
        const Property *one = &g_array_index(a, Property, i);
        const Property *other = &g_array_index(b, Property, i);
        is_same = one->name == other->name && g_strcmp0(one->value, other->value) == 0;
    }
    return is_same;
}

static int compare_names(const void *first, const void *second)
{
    return g_strcmp0(((const Property *)first)->name, ((const Property *)second)->name);
}

static GArray *sorted_by_name(const GArray *properties)
{
    GArray *sorted = g_array_copy((GArray *)properties);
    g_array_sort(sorted, compare_names);
    return sorted;
}

/* Tiled sorts them when it saves, so their order does not count. */
static bool same_properties(const GArray *a, const GArray *b)
{
    if (a == b)
        return true;
    if (length_of(a) != length_of(b))
        return false;
    if (same_properties_in_order(a, b))
        return true;
    g_autoptr(GArray) one = sorted_by_name(a);
    g_autoptr(GArray) other = sorted_by_name(b);
    return same_properties_in_order(one, other);
}

static bool same_tile(SceneCompare *comparer, const Tile *a, const Tile *b)
{
    if (a == b)
        return true;
    return a->id == b->id && a->class_name == b->class_name && a->size.width == b->size.width &&
           a->size.height == b->size.height && same_vec(a->tileset->offset, b->tileset->offset) &&
           same_art(comparer, &a->art, &b->art) &&
           same_animation(comparer, a->animation, b->animation) &&
           same_properties(a->properties, b->properties) && same_contours(a->contours, b->contours);
}

static bool same_sprite(SceneCompare *comparer, const Node *a, const Node *b)
{
    bool is_same = same_animation(comparer, a->sprite.animation, b->sprite.animation) &&
                   length_of(a->sprite.named) == length_of(b->sprite.named);
    for (guint i = 0; is_same && i < length_of(a->sprite.named); i++)
        is_same =
            same_animation(comparer, g_array_index(a->sprite.named, NamedAnimation, i).animation,
                           g_array_index(b->sprite.named, NamedAnimation, i).animation);
    return is_same;
}

static bool same_text(const TextBlock *a, const TextBlock *b)
{
    if (!a || !b)
        return a == b;
    return strcmp(text_block_content(a), text_block_content(b)) == 0 &&
           same_vec(text_block_size(a), text_block_size(b));
}

static bool same_content(SceneCompare *comparer, const Node *a, const Node *b)
{
    switch (a->kind) {
    case NODE_SPRITE:
        return same_sprite(comparer, a, b);
    case NODE_TEXT:
        return same_text(a->text.block, b->text.block);
    case NODE_AUTOMATON:
        return a->automaton->born == b->automaton->born &&
               a->automaton->survives == b->automaton->survives && cells_equal(a->cells, b->cells);
    case NODE_IMAGE_LAYER:
        return same_art(comparer, &a->image_layer.art, &b->image_layer.art) &&
               a->image_layer.repeats_x == b->image_layer.repeats_x &&
               a->image_layer.repeats_y == b->image_layer.repeats_y;
    case NODE_TILE_OBJECT:
        return a->tile_object.flips == b->tile_object.flips &&
               same_tile(comparer, a->tile_object.tile, b->tile_object.tile);
    case NODE_SHAPE:
        return a->shape.kind == b->shape.kind &&
               colour_to_pixel(a->shape.line) == colour_to_pixel(b->shape.line) &&
               same_points(a->points, b->points);
    default:
        return true;
    }
}

static bool same_values(const Node *a, const Node *b)
{
    Fields fields = b->now;
    if (a->kind == NODE_MAP) { /* a map that grows leaves its cells as they were */
        fields.width = a->now.width;
        fields.height = a->now.height;
    }
    bool is_same =
        node_variable_count(a) == node_variable_count(b) && fields_equal(&a->now, &fields);
    for (size_t i = 0; is_same && i < node_variable_count(a); i++)
        is_same = values_are_identical(node_variable(a, i)->value, node_variable(b, i)->value);
    return is_same;
}

static bool same_rules_and_behaviours(const Node *a, const Node *b)
{
    bool is_same = node_rule_count(a) == node_rule_count(b) &&
                   node_behaviour_count(a) == node_behaviour_count(b);
    for (size_t i = 0; is_same && i < node_rule_count(a); i++)
        is_same = node_rule(a, i)->digest == node_rule(b, i)->digest;
    for (size_t i = 0; is_same && i < node_behaviour_count(a); i++)
        is_same = node_behaviour(a, i)->digest == node_behaviour(b, i)->digest;
    return is_same;
}

bool scene_compare_nodes(SceneCompare *comparer, const Node *a, const Node *b)
{
    return a->kind == b->kind && a->blend == b->blend && a->is_fixed == b->is_fixed &&
           same_vec(a->parallax, b->parallax) && same_rules_and_behaviours(a, b) &&
           same_values(a, b) && same_content(comparer, a, b);
}

bool scene_compare_labels(const Node *a, const Node *b)
{
    return a->id == b->id && a->class_name == b->class_name &&
           same_properties(a->properties, b->properties);
}

/* The first tile seen of a set of equal ones, and the number that they all get. */
typedef struct {
    SceneCompare *comparer;
    const Tile *tile;
    Cell number;
} NumberedTile;

static guint tile_hash(const void *key)
{
    const Tile *tile = ((const NumberedTile *)key)->tile;
    Vec offset = tile->tileset->offset;
    return (tile->id * 1021 + (guint)floor_to_int(offset.x)) * 1021 + (guint)floor_to_int(offset.y);
}

static gboolean tile_equal(const void *first, const void *second)
{
    const NumberedTile *one = first;
    return same_tile(one->comparer, one->tile, ((const NumberedTile *)second)->tile);
}

const Cell *scene_compare_tile_numbers(SceneCompare *comparer, const Map *map)
{
    Cell *numbers = g_hash_table_lookup(comparer->numbers, map);
    if (numbers)
        return numbers;
    numbers = g_new0(Cell, map->tiles->len);
    for (Cell cell = 1; cell < map->tiles->len; cell++) {
        NumberedTile numbered = {comparer, map_tile(map, cell),
                                 g_hash_table_size(comparer->distinct_tiles) + 1};
        const NumberedTile *known = g_hash_table_lookup(comparer->distinct_tiles, &numbered);
        if (!known)
            g_hash_table_add(comparer->distinct_tiles, g_memdup2(&numbered, sizeof numbered));
        numbers[cell] = known ? known->number : numbered.number;
    }
    g_hash_table_insert(comparer->numbers, (void *)map, numbers);
    return numbers;
}

SceneCompare *scene_compare_create(void)
{
    SceneCompare *comparer = g_new0(SceneCompare, 1);
    comparer->compared_art = g_hash_table_new_full(comparison_hash, comparison_equal, g_free, NULL);
    comparer->distinct_tiles = g_hash_table_new_full(tile_hash, tile_equal, g_free, NULL);
    comparer->numbers = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    return comparer;
}

void scene_compare_free(SceneCompare *comparer)
{
    g_hash_table_unref(comparer->compared_art);
    g_hash_table_unref(comparer->distinct_tiles);
    g_hash_table_unref(comparer->numbers);
    g_free(comparer);
}
