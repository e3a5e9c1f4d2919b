#include "scene/tileset.h"

static void tile_free(void *data)
{
    Tile *tile = data;
    animation_free(tile->animation);
    g_free(tile);
}

Tileset *tileset_create(void)
{
    Tileset *tileset = g_atomic_rc_box_new0(Tileset);
    tileset->anchor = (Vec){0, 1};
    tileset->tiles = g_hash_table_new_full(g_int_hash, g_int_equal, NULL, tile_free);
    return tileset;
}

Tileset *tileset_ref(Tileset *tileset)
{
    return g_atomic_rc_box_acquire(tileset);
}

static void release(void *data)
{
    Tileset *tileset = data;
    g_hash_table_unref(tileset->tiles);
    g_free(tileset->name);
}

void tileset_unref(Tileset *tileset)
{
    g_atomic_rc_box_release_full(tileset, release);
}

/* The real image decides, whatever size the file declares. The margin counts once, as in Tiled. */
int tileset_count_along(const Tileset *tileset, int length, int tile_length)
{
    return MAX(0, length - tileset->margin + tileset->spacing) / (tile_length + tileset->spacing);
}

static int sheet_columns(const Tileset *tileset)
{
    return tileset_count_along(tileset, tileset->sheet->canvas.width, tileset->tile_size.width);
}

uint32_t tileset_sheet_count(const Tileset *tileset)
{
    if (!tileset->sheet)
        return 0;
    int rows =
        tileset_count_along(tileset, tileset->sheet->canvas.height, tileset->tile_size.height);
    return (uint32_t)(sheet_columns(tileset) * rows);
}

Tile *tileset_define(Tileset *tileset, uint32_t id, Art art, Size size)
{
    Tile *tile = g_hash_table_lookup(tileset->tiles, &id);
    if (!tile) {
        tile = g_new0(Tile, 1);
        tile->tileset = tileset;
        tile->id = id;
        g_hash_table_insert(tileset->tiles, &tile->id, tile);
    }
    tile->art = art;
    tile->size = size;
    return tile;
}

Tile *tileset_find(Tileset *tileset, uint32_t id)
{
    Tile *tile = g_hash_table_lookup(tileset->tiles, &id);
    if (tile)
        return tile;
    Size size = tileset->tile_size;
    if (tileset->is_missing)
        return tileset_define(tileset, id, (Art){0}, size);
    if (id >= tileset_sheet_count(tileset))
        return NULL;
    int columns = sheet_columns(tileset);
    Rect region = {tileset->margin + (int)id % columns * (size.width + tileset->spacing),
                   tileset->margin + (int)id / columns * (size.height + tileset->spacing),
                   size.width, size.height};
    return tileset_define(tileset, id, image_art(tileset->sheet, region), size);
}

Transform tileset_place(const Tileset *tileset, Size art_size, Box box, Cell flips)
{
    Vec room = {box.right - box.left, box.bottom - box.top};
    Vec scale = {room.x / art_size.width, room.y / art_size.height};
    Vec drawn = room;
    if (tileset->keeps_aspect) {
        scale.x = scale.y = lesser(scale.x, scale.y);
        drawn = (Vec){art_size.width * scale.x, art_size.height * scale.y};
    }
    Vec centre = {box.left + room.x / 2 + tileset->offset.x * scale.x,
                  box.top + room.y / 2 + tileset->offset.y * scale.y};

    Vec sign = {flips & CELL_FLIP_X ? -1 : 1, flips & CELL_FLIP_Y ? -1 : 1};
    Transform t = transform_onto(0, 0, drawn.x * sign.x, drawn.y * sign.y);
    if (tileset->turns_by_sixty && flips & (CELL_FLIP_DIAGONAL | CELL_TURN_120)) {
        Transform turn = transform_rotation((flips & CELL_FLIP_DIAGONAL ? 60 : 0) +
                                            (flips & CELL_TURN_120 ? 120 : 0));
        t = transform_compose(&turn, &t);
    } else if (flips & CELL_FLIP_DIAGONAL) {
        /* Width and height trade places, and the bottom left corner stays where it is. */
        t = (Transform){{0, drawn.x * sign.y}, {drawn.y * sign.x, 0}, {0, 0}};
        centre.x += (room.y - room.x) / 2;
        centre.y += (room.y - room.x) / 2;
    }
    t.origin =
        (Vec){centre.x - (t.x_axis.x + t.y_axis.x) / 2, centre.y - (t.x_axis.y + t.y_axis.y) / 2};
    return t;
}
