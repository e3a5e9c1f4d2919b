#include "asset/aseprite_file.h"

#include <isa-l/igzip_lib.h>

#include "base/limits.h"
#include "base/simd.h"

enum { OLD_PALETTE = 0x4, OLDEST_PALETTE = 0x11, LAYER = 0x2004, CEL = 0x2005 };
enum { PALETTE = 0x2019, TILESET = 0x2023, FRAME_MAGIC = 0xf1fa };
enum { LAYERS_HAVE_OPACITY = 1, GROUPS_ARE_BLENDED = 2 };
enum { CEL_RAW, CEL_LINKED, CEL_COMPRESSED, CEL_TILEMAP };

static SpriteBytes take(SpriteBytes *cursor, size_t size)
{
    cursor->has_overrun |= size > cursor->left;
    SpriteBytes part = {cursor->next, MIN(size, cursor->left), cursor->has_overrun};
    cursor->next += part.left;
    cursor->left -= part.left;
    return part;
}

static uint32_t read_uint(SpriteBytes *cursor, size_t size)
{
    SpriteBytes bytes = take(cursor, size);
    uint32_t value = 0;
    for (size_t i = 0; i < bytes.left; i++)
        value |= (uint32_t)bytes.next[i] << 8 * i;
    return value;
}

/* A frame and a chunk each start with a length that counts its own four bytes. */
static SpriteBytes take_block(SpriteBytes *cursor)
{
    return take(cursor, (uint32_t)(read_uint(cursor, 4) - 4));
}

static Size read_size(SpriteBytes *cursor)
{
    int width = (int)read_uint(cursor, 2);
    return (Size){width, (int)read_uint(cursor, 2)};
}

static Colour read_colour(SpriteBytes *cursor, size_t channels, unsigned brightest)
{
    uint8_t bytes[] = {0, 0, 0, 255};
    for (size_t i = 0; i < channels; i++)
        bytes[i] = (uint8_t)(read_uint(cursor, 1) * 255 / brightest);
    return (Colour){bytes[0], bytes[1], bytes[2], bytes[3]};
}

static void read_palette(Sprite *sprite, SpriteBytes *chunk)
{
    take(chunk, 4);
    uint32_t first = read_uint(chunk, 4);
    uint32_t last = read_uint(chunk, 4);
    take(chunk, 8);
    for (uint32_t i = first; i <= last && i < G_N_ELEMENTS(sprite->palette); i++) {
        bool has_name = read_uint(chunk, 2) & 1;
        sprite->palette[i] = read_colour(chunk, 4, 255);
        take(chunk, has_name ? read_uint(chunk, 2) : 0);
    }
    sprite->has_new_palette = true;
}

static void read_old_palette(Sprite *sprite, SpriteBytes *chunk, unsigned brightest)
{
    size_t at = 0;
    for (uint32_t runs = read_uint(chunk, 2); runs > 0 && !chunk->has_overrun; runs--) {
        at += read_uint(chunk, 1);
        uint32_t count = read_uint(chunk, 1);
        for (size_t end = at + (count ? count : 256); at < MIN(end, 256); at++)
            sprite->palette[at] = read_colour(chunk, 3, brightest);
    }
}

/* `groups` holds the index of the last layer read at each depth. */
static bool read_layer(Sprite *sprite, SpriteBytes *chunk, int *groups)
{
    enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64, GROUP = 1, TILEMAP = 2 };
    uint32_t flags = read_uint(chunk, 2);
    uint32_t type = read_uint(chunk, 2);
    SpriteLayer layer = {.is_visible = flags & VISIBLE,
                         .is_shown = (flags & (VISIBLE | REFERENCE)) == VISIBLE,
                         .is_background = flags & BACKGROUND,
                         .is_group = type == GROUP,
                         .parent = SPRITE_TOP,
                         .depth = read_uint(chunk, 2)};
    take(chunk, 4);
    layer.blend_mode = read_uint(chunk, 2);
    layer.opacity = (uint8_t)read_uint(chunk, 1);
    if (!layer.is_group && !sprite->layers_have_opacity)
        layer.opacity = 255;
    take(chunk, 3);
    take(chunk, read_uint(chunk, 2));
    layer.tileset = type == TILEMAP ? read_uint(chunk, 4) : 0;
    int index = (int)sprite->layers->len;
    if (layer.depth >= LIMIT_NESTING || index > G_MAXUINT16)
        return false;
    if (layer.depth > 0) {
        layer.parent = groups[layer.depth - 1];
        const SpriteLayer *group =
            index ? &g_array_index(sprite->layers, SpriteLayer, layer.parent) : NULL;
        if (!group || !group->is_group || group->depth + 1 != layer.depth)
            return false;
        layer.is_shown &= group->is_shown;
    }
    groups[layer.depth] = index;
    g_array_append_val(sprite->layers, layer);
    return true;
}

uint8_t *sprite_unpack(Sprite *sprite, SpriteBytes packed, bool is_compressed, double count,
                       size_t unit)
{
    enum { BEST_DEFLATE_RATIO = 1032 };
    if (count < 1 || count > LIMIT_IMAGE_PIXELS || count > (double)sprite->budget)
        return NULL;
    sprite->budget -= (int64_t)count;
    size_t size = (size_t)count * unit;
    if (size > packed.left * (is_compressed ? BEST_DEFLATE_RATIO : 1))
        return NULL;
    if (!is_compressed)
        return g_memdup2(packed.next, size);

    g_autofree uint8_t *bytes = g_malloc(size);
    g_autofree struct inflate_state *state = g_new(struct inflate_state, 1);
    isal_inflate_init(state);
    state->crc_flag = ISAL_ZLIB;
    state->next_in = (uint8_t *)packed.next;
    state->avail_in = (uint32_t)packed.left;
    state->next_out = bytes;
    state->avail_out = (uint32_t)size;
    bool is_whole = isal_inflate_stateless(state) == ISAL_DECOMP_OK && state->total_out == size;
    simd_clear_after_isal();
    return is_whole ? g_steal_pointer(&bytes) : NULL;
}

static void tiles_free(void *tiles)
{
    g_free(((SpriteTiles *)tiles)->pixels);
    g_free(tiles);
}

static bool read_tileset(Sprite *sprite, SpriteBytes *chunk)
{
    enum { IS_LINKED = 1, HAS_PIXELS = 2 };
    SpriteTiles *tiles = g_new0(SpriteTiles, 1);
    g_hash_table_insert(sprite->tilesets, GUINT_TO_POINTER(read_uint(chunk, 4)), tiles);
    uint32_t flags = read_uint(chunk, 4);
    uint32_t count = read_uint(chunk, 4);
    tiles->size = read_size(chunk);
    take(chunk, 16);
    take(chunk, read_uint(chunk, 2));
    take(chunk, flags & IS_LINKED ? 8 : 0);
    if (!(flags & HAS_PIXELS) || count == 0)
        return true;
    tiles->count = count;
    tiles->pixels =
        sprite_unpack(sprite, take(chunk, read_uint(chunk, 4)), true,
                      (double)count * tiles->size.width * tiles->size.height, sprite->pixel_size);
    return tiles->pixels != NULL;
}

static void *cel_key(uint32_t frame, uint32_t layer)
{
    return GUINT_TO_POINTER(frame << 16 | layer);
}

/* Cels are only indexed here and parsed later, since one may link to a cel of another frame. */
static bool read_frame(Sprite *sprite, SpriteBytes frame, uint32_t index)
{
    int groups[LIMIT_NESTING] = {0};
    bool is_valid = read_uint(&frame, 2) == FRAME_MAGIC;
    uint32_t short_count = read_uint(&frame, 2);
    take(&frame, 4);
    uint32_t count = read_uint(&frame, 4);
    for (count = count ? count : short_count; is_valid && count > 0; count--) {
        SpriteBytes chunk = take_block(&frame);
        uint32_t type = read_uint(&chunk, 2);
        if (type == CEL) {
            void *key = cel_key(index, read_uint(&chunk, 2));
            g_hash_table_insert(sprite->cels, key, g_memdup2(&chunk, sizeof chunk));
        } else if (index > 0) {
            /* Layers and colours are taken as the first frame has them. */
        } else if (type == LAYER) {
            is_valid = read_layer(sprite, &chunk, groups);
        } else if (type == TILESET) {
            is_valid = read_tileset(sprite, &chunk);
        } else if (type == PALETTE) {
            read_palette(sprite, &chunk);
        } else if ((type == OLD_PALETTE || type == OLDEST_PALETTE) && !sprite->has_new_palette) {
            read_old_palette(sprite, &chunk, type == OLD_PALETTE ? 255 : 63);
        }
        is_valid &= !chunk.has_overrun && g_hash_table_size(sprite->cels) <= LIMIT_ELEMENTS;
    }
    return is_valid && !frame.has_overrun;
}

/* Gives the cel's type, and leaves `packed` at what follows the part that all types share. */
static uint32_t read_cel_header(Cel *cel, const SpriteBytes *chunk)
{
    cel->packed = *chunk;
    cel->x = (int16_t)read_uint(&cel->packed, 2);
    cel->y = (int16_t)read_uint(&cel->packed, 2);
    cel->opacity = (uint8_t)read_uint(&cel->packed, 1);
    uint32_t type = read_uint(&cel->packed, 2);
    cel->z = (int16_t)read_uint(&cel->packed, 2);
    take(&cel->packed, 5);
    return type;
}

bool sprite_find_cel(const Sprite *sprite, uint32_t frame, uint32_t layer, Cel *cel)
{
    g_assert(layer < sprite->layers->len && frame <= G_MAXUINT16);
    *cel = (Cel){&g_array_index(sprite->layers, SpriteLayer, layer)};
    const SpriteBytes *chunk = g_hash_table_lookup(sprite->cels, cel_key(frame, layer));
    if (!chunk)
        return true;
    uint32_t type = read_cel_header(cel, chunk);
    if (type == CEL_LINKED) {
        int own_z = cel->z;
        chunk = g_hash_table_lookup(sprite->cels, cel_key(read_uint(&cel->packed, 2), layer));
        type = chunk ? read_cel_header(cel, chunk) : CEL_LINKED;
        cel->z = own_z;
    }
    cel->is_compressed = type != CEL_RAW;
    cel->size = read_size(&cel->packed);
    if (type == CEL_TILEMAP) {
        cel->tiles = g_hash_table_lookup(sprite->tilesets, GUINT_TO_POINTER(cel->layer->tileset));
        if (!cel->tiles || read_uint(&cel->packed, 2) != 32)
            return false;
        cel->id_mask = read_uint(&cel->packed, 4);
        cel->flip_x_mask = read_uint(&cel->packed, 4);
        cel->flip_y_mask = read_uint(&cel->packed, 4);
        cel->diagonal_mask = read_uint(&cel->packed, 4);
        take(&cel->packed, 10);
    }
    return type != CEL_LINKED && type <= CEL_TILEMAP && !cel->packed.has_overrun;
}

void sprite_free(Sprite *sprite)
{
    g_array_unref(sprite->layers);
    g_hash_table_unref(sprite->tilesets);
    g_hash_table_unref(sprite->cels);
    g_free(sprite);
}

Sprite *sprite_read(GBytes *content)
{
    g_autoptr(Sprite) sprite = g_new0(Sprite, 1);
    sprite->layers = g_array_new(FALSE, FALSE, sizeof(SpriteLayer));
    sprite->tilesets = g_hash_table_new_full(NULL, NULL, NULL, tiles_free);
    sprite->cels = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    sprite->budget = (int64_t)4 * LIMIT_IMAGE_PIXELS;

    SpriteBytes file = {g_bytes_get_data(content, NULL), g_bytes_get_size(content)};
    SpriteBytes header = take(&file, 128);
    take(&header, 6);
    sprite->frame_count = read_uint(&header, 2);
    take(&header, 4);
    uint32_t bits = read_uint(&header, 2);
    sprite->pixel_size = bits / 8;
    uint32_t flags = read_uint(&header, 4);
    sprite->layers_have_opacity = flags & LAYERS_HAVE_OPACITY;
    sprite->blends_groups = flags & GROUPS_ARE_BLENDED;
    take(&header, 10);
    sprite->clear_index = (uint8_t)read_uint(&header, 1);

    bool is_valid = sprite->frame_count > 0 && (bits == 8 || bits == 16 || bits == 32);
    for (uint32_t i = 0; is_valid && i < sprite->frame_count; i++)
        is_valid = read_frame(sprite, take_block(&file), i);
    return is_valid ? g_steal_pointer(&sprite) : NULL;
}
