#include "wire/map_dump.h"

#include <string.h>

#include "base/text.h"
#include "scene/shown_names.h"
#include "wire/state_dump.h"

static void dump_property(JsonWriter *json, const Property *property)
{
    static const char *const numeric[] = {"int", "float", "object", NULL};
    const char *type = property->type ? property->type : "";
    double number = 0;
    if (strcmp(type, "bool") == 0)
        json_flag(json, property->name, strcmp(property->value, "true") == 0);
    else if (g_strv_contains(numeric, type) && text_to_number(property->value, &number))
        json_number(json, property->name, number);
    else
        json_string(json, property->name, property->value);
}

static void dump_class(JsonWriter *json, Name class_name, const GArray *properties)
{
    json_string(json, "class", class_name ? class_name : "");
    json_open_object(json, "properties");
    for (guint i = 0; properties && i < properties->len; i++)
        if (g_array_index(properties, Property, i).name)
            dump_property(json, &g_array_index(properties, Property, i));
    json_close_object(json);
}

static void dump_tile(JsonWriter *json, const Tile *tile, Cell flips)
{
    static const char *const flip_names[] = {"", "d", "y", "yd", "x", "xd", "xy", "xyd"};
    if (tile->tileset->name)
        json_string(json, "tileset", tile->tileset->name);
    json_number(json, "tile", tile->id);
    json_string(json, "flip", flip_names[flips / CELL_FLIP_DIAGONAL]);
}

static void dump_cell_content(JsonWriter *json, const Map *map, Cell cell)
{
    const Tile *tile = map_tile(map, cell);
    dump_tile(json, tile, cell);
    json_flag(json, "solid", tile->is_solid);
    dump_class(json, tile->class_name, tile->properties);
}

static Cell top_cell(const GPtrArray *grids, int x, int y)
{
    Cell cell = 0;
    for (guint i = grids->len; !cell && i-- > 0;)
        cell = tile_grid_get(((const Node *)grids->pdata[i])->tile_layer.grid, x, y);
    return cell;
}

void dump_block(JsonWriter *json, const GPtrArray *grids, Rect block)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL); /* in the legend, from 1 */
    g_autoptr(GArray) legend = g_array_new(FALSE, FALSE, sizeof(Cell));
    json_number(json, "column", block.x);
    json_number(json, "row", block.y);
    json_open_array(json, "cells");
    for (int y = block.y; y < block.y + block.height; y++) {
        json_open_array(json, NULL);
        for (int x = block.x; x < block.x + block.width; x++) {
            Cell cell = top_cell(grids, x, y);
            if (cell && !g_hash_table_contains(numbers, GUINT_TO_POINTER(cell)))
                g_hash_table_insert(numbers, GUINT_TO_POINTER(cell),
                                    GUINT_TO_POINTER(g_array_append_val(legend, cell)->len));
            json_number(json, NULL,
                        GPOINTER_TO_UINT(g_hash_table_lookup(numbers, GUINT_TO_POINTER(cell))));
        }
        json_close_array(json);
    }
    json_close_array(json);
    json_open_array(json, "legend");
    json_raw(json, NULL, "null");
    for (guint i = 0; i < legend->len; i++) {
        json_open_object(json, NULL);
        dump_cell_content(json, ((const Node *)grids->pdata[0])->tile_layer.map,
                          g_array_index(legend, Cell, i));
        json_close_object(json);
    }
    json_close_array(json);
}

/* A cell holds its top and left edges, so a point is in exactly one. */
static bool cell_holds(const Projection *projection, int x, int y, Vec point)
{
    Vec corners[PROJECTION_MOST_CORNERS];
    int count = projection_outline(projection, x, y, corners);
    bool is_inside = false;
    for (int i = 0; i < count; i++) {
        Vec a = corners[i];
        Vec b = corners[(i + 1) % count];
        is_inside ^= (a.y > point.y) != (b.y > point.y) &&
                     point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);
    }
    return is_inside;
}

static void dump_cell(JsonWriter *json, const Node *layer, int x, int y)
{
    const Node *whole = layer->tile_layer.is_stacked ? layer->parent : layer;
    json_open_object(json, NULL);
    json_string(json, "layer", whole->id ? whole->id : "");
    json_number(json, "serial", (double)whole->state.serial);
    json_number(json, "column", x);
    json_number(json, "row", y);
    dump_cell_content(json, layer->tile_layer.map, tile_grid_get(layer->tile_layer.grid, x, y));
    json_close_object(json);
}

void dump_tiles_at(JsonWriter *json, const Node *top, Vec point)
{
    for (size_t i = node_child_count(top); i-- > 0;)
        dump_tiles_at(json, node_child(top, i), point);
    Transform to_scene = top->kind == NODE_TILE_LAYER ? node_scene_transform(top) : (Transform){0};
    Transform to_layer;
    if (!transform_invert(&to_scene, &to_layer))
        return;
    const Projection *projection = &top->tile_layer.map->projection;
    Vec at = transform_point(&to_layer, point);
    Rect near = projection_cells_in(projection, (Box){at.x - 1, at.y - 1, at.x + 1, at.y + 1});
    for (int y = near.y; y < near.y + near.height; y++)
        for (int x = near.x; x < near.x + near.width; x++)
            if (tile_grid_get(top->tile_layer.grid, x, y) && cell_holds(projection, x, y, at))
                dump_cell(json, top, x, y);
}

static void dump_points(JsonWriter *json, const Node *object)
{
    Transform place = node_scene_transform(object);
    Transform slant = node_slant(object);
    json_open_array(json, "points");
    for (guint i = 0; i < object->points->len; i++) {
        Vec at =
            transform_point(&place, transform_point(&slant, g_array_index(object->points, Vec, i)));
        json_open_array(json, NULL);
        json_number(json, NULL, at.x);
        json_number(json, NULL, at.y);
        json_close_array(json);
    }
    json_close_array(json);
}

void dump_objects(JsonWriter *json, const Node *top)
{
    if (!node_is_object(top)) {
        for (size_t i = 0; i < node_child_count(top); i++)
            dump_objects(json, node_child(top, i));
        return;
    }
    json_open_object(json, NULL);
    dump_node(json, top);
    json_string(json, "layer", top->parent->id ? top->parent->id : "");
    dump_class(json, node_shown_class(top), top->properties);
    if (top->kind == NODE_TILE_OBJECT && top->tile_object.tile)
        dump_tile(json, top->tile_object.tile, top->tile_object.flips);
    if (top->kind == NODE_SHAPE && top->points)
        dump_points(json, top);
    json_close_object(json);
}
