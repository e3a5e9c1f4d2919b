/* A sprite is a stack of layers, and a cel is what one layer holds in one frame: pixels, or the
 * numbers of tiles. The file is read first, trusting none of its lengths, and its cels stay packed
 * until they are drawn. */
#include "asset/aseprite.h"

#include <isa-l/igzip_lib.h>
#include <pixman.h>

#include "base/limits.h"

enum { OLD_PALETTE = 0x4, OLDEST_PALETTE = 0x11, LAYER = 0x2004, CEL = 0x2005 };
enum { PALETTE = 0x2019, TILESET = 0x2023, FRAME_MAGIC = 0xf1fa };
enum { CEL_RAW, CEL_LINKED, CEL_COMPRESSED, CEL_TILEMAP };
enum { MODE_ADDITION = 16, MODE_SUBTRACT, MODE_DIVIDE };

/* Bytes yet to be read. Reading past their end gives zeros, and is remembered. */
typedef struct {
    const uint8_t *next;
    size_t left;
    bool has_overrun;
} Cursor;

/* `is_shown` and `opacity` take in those of the groups that hold it. */
typedef struct {
    bool is_shown, is_background;
    uint8_t opacity;
    unsigned depth, blend_mode;
    uint32_t tileset;
} SpriteLayer;

typedef struct {
    Size size;
    size_t count;
    uint8_t *pixels; /* one tile below the other */
} SpriteTiles;

typedef struct {
    const SpriteLayer *layer;
    const SpriteTiles *tiles; /* NULL unless it is a tilemap */
    int x, y, order, z;
    uint8_t opacity;
    Size size; /* in pixels, or in tiles */
    uint32_t id_mask, flip_x_mask, flip_y_mask, diagonal_mask;
    Cursor packed;
    bool is_compressed;
    uint8_t *data;
} Cel;

typedef struct {
    uint32_t flags;
    size_t pixel_size; /* 4 for RGBA, 2 for grey, 1 for indexed */
    uint8_t clear_index;
    Colour palette[256];
    bool has_new_palette;
    GArray *layers;
    GHashTable *tilesets;
    GArray *cels;   /* those that show, back to front */
    int64_t budget; /* of pixels still to be worked on, so that a small file cannot take hours */
} Sprite;

static Cursor take(Cursor *cursor, size_t size)
{
    cursor->has_overrun |= size > cursor->left;
    Cursor part = {cursor->next, MIN(size, cursor->left), cursor->has_overrun};
    cursor->next += part.left;
    cursor->left -= part.left;
    return part;
}

static uint32_t number(Cursor *cursor, size_t size)
{
    Cursor bytes = take(cursor, size);
    uint32_t value = 0;
    for (size_t i = 0; i < bytes.left; i++)
        value |= (uint32_t)bytes.next[i] << 8 * i;
    return value;
}

/* A frame and a chunk each start with a length that counts its own four bytes. */
static Cursor take_block(Cursor *cursor)
{
    return take(cursor, (uint32_t)(number(cursor, 4) - 4));
}

static Size read_size(Cursor *cursor)
{
    int width = (int)number(cursor, 2);
    return (Size){width, (int)number(cursor, 2)};
}

static Colour read_colour(Cursor *cursor, size_t channels, unsigned brightest)
{
    uint8_t bytes[] = {0, 0, 0, 255};
    for (size_t i = 0; i < channels; i++)
        bytes[i] = (uint8_t)(number(cursor, 1) * 255 / brightest);
    return (Colour){bytes[0], bytes[1], bytes[2], bytes[3]};
}

static void read_palette(Sprite *sprite, Cursor *chunk)
{
    take(chunk, 4);
    uint32_t first = number(chunk, 4);
    uint32_t last = number(chunk, 4);
    take(chunk, 8);
    for (uint32_t i = first; i <= last && i < G_N_ELEMENTS(sprite->palette); i++) {
        bool has_name = number(chunk, 2) & 1;
        sprite->palette[i] = read_colour(chunk, 4, 255);
        take(chunk, has_name ? number(chunk, 2) : 0);
    }
    sprite->has_new_palette = true;
}

static void read_old_palette(Sprite *sprite, Cursor *chunk, unsigned brightest)
{
    size_t at = 0;
    for (uint32_t runs = number(chunk, 2); runs > 0 && !chunk->has_overrun; runs--) {
        at += number(chunk, 1);
        uint32_t count = number(chunk, 1);
        for (size_t end = at + (count ? count : 256); at < MIN(end, 256); at++)
            sprite->palette[at] = read_colour(chunk, 3, brightest);
    }
}

/* `groups` holds the last layer read at each depth. */
static bool read_layer(Sprite *sprite, Cursor *chunk, SpriteLayer *groups)
{
    enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64, GROUP = 1, TILEMAP = 2 };
    enum { LAYERS_HAVE_OPACITY = 1, GROUPS_HAVE_OPACITY = 2 };
    uint32_t flags = number(chunk, 2);
    uint32_t type = number(chunk, 2);
    SpriteLayer layer = {(flags & (VISIBLE | REFERENCE)) == VISIBLE, flags & BACKGROUND,
                         .depth = number(chunk, 2)};
    take(chunk, 4);
    layer.blend_mode = number(chunk, 2);
    layer.opacity = (uint8_t)number(chunk, 1);
    if (!(sprite->flags & (type == GROUP ? GROUPS_HAVE_OPACITY : LAYERS_HAVE_OPACITY)))
        layer.opacity = 255;
    take(chunk, 3);
    take(chunk, number(chunk, 2));
    layer.tileset = type == TILEMAP ? number(chunk, 4) : 0;
    if (layer.depth >= LIMIT_NESTING || sprite->layers->len > G_MAXUINT16)
        return false;
    if (layer.depth > 0) {
        layer.is_shown &= groups[layer.depth - 1].is_shown;
        layer.opacity = (uint8_t)byte_multiply(layer.opacity, groups[layer.depth - 1].opacity);
    }
    groups[layer.depth] = layer;
    g_array_append_val(sprite->layers, layer);
    return true;
}

/* NULL unless there are exactly that many units. */
static uint8_t *unpack(Sprite *sprite, Cursor packed, bool is_compressed, double count, size_t unit)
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
    return is_whole ? g_steal_pointer(&bytes) : NULL;
}

static void tiles_free(void *tiles)
{
    g_free(((SpriteTiles *)tiles)->pixels);
    g_free(tiles);
}

static bool read_tileset(Sprite *sprite, Cursor *chunk)
{
    enum { IS_LINKED = 1, HAS_PIXELS = 2 };
    SpriteTiles *tiles = g_new0(SpriteTiles, 1);
    g_hash_table_insert(sprite->tilesets, GUINT_TO_POINTER(number(chunk, 4)), tiles);
    uint32_t flags = number(chunk, 4);
    uint32_t count = number(chunk, 4);
    tiles->size = read_size(chunk);
    take(chunk, 16);
    take(chunk, number(chunk, 2));
    take(chunk, flags & IS_LINKED ? 8 : 0);
    if (!(flags & HAS_PIXELS) || count == 0)
        return true;
    tiles->count = count;
    tiles->pixels =
        unpack(sprite, take(chunk, number(chunk, 4)), true,
               (double)count * tiles->size.width * tiles->size.height, sprite->pixel_size);
    return tiles->pixels != NULL;
}

static void *cel_key(uint32_t frame, uint32_t layer)
{
    return GUINT_TO_POINTER(frame << 16 | layer);
}

/* Cels are only noted, since one may be a link to that of another frame. */
static bool read_frame(Sprite *sprite, Cursor frame, uint32_t index, GHashTable *cels)
{
    SpriteLayer groups[LIMIT_NESTING] = {0};
    bool is_sound = number(&frame, 2) == FRAME_MAGIC;
    uint32_t short_count = number(&frame, 2);
    take(&frame, 4);
    uint32_t count = number(&frame, 4);
    for (count = count ? count : short_count; is_sound && count > 0; count--) {
        Cursor chunk = take_block(&frame);
        uint32_t type = number(&chunk, 2);
        if (type == CEL) {
            void *key = cel_key(index, number(&chunk, 2));
            g_hash_table_insert(cels, key, g_memdup2(&chunk, sizeof chunk));
        } else if (index > 0) {
            /* Layers and colours are taken as the first frame has them. */
        } else if (type == LAYER) {
            is_sound = read_layer(sprite, &chunk, groups);
        } else if (type == TILESET) {
            is_sound = read_tileset(sprite, &chunk);
        } else if (type == PALETTE) {
            read_palette(sprite, &chunk);
        } else if ((type == OLD_PALETTE || type == OLDEST_PALETTE) && !sprite->has_new_palette) {
            read_old_palette(sprite, &chunk, type == OLD_PALETTE ? 255 : 63);
        }
        is_sound &= !chunk.has_overrun && g_hash_table_size(cels) <= LIMIT_ELEMENTS;
    }
    return is_sound && !frame.has_overrun;
}

/* Gives the cel's type, and leaves `packed` at what follows the part that all types share. */
static uint32_t read_cel_header(Cel *cel, const Cursor *chunk)
{
    cel->packed = *chunk;
    cel->x = (int16_t)number(&cel->packed, 2);
    cel->y = (int16_t)number(&cel->packed, 2);
    cel->opacity = (uint8_t)number(&cel->packed, 1);
    uint32_t type = number(&cel->packed, 2);
    cel->z = (int16_t)number(&cel->packed, 2);
    take(&cel->packed, 5);
    return type;
}

static bool add_cel(Sprite *sprite, uint32_t layer, GHashTable *cels)
{
    Cel cel = {&g_array_index(sprite->layers, SpriteLayer, layer)};
    const Cursor *chunk = g_hash_table_lookup(cels, cel_key(0, layer));
    if (!chunk || !cel.layer->is_shown)
        return true;
    uint32_t type = read_cel_header(&cel, chunk);
    cel.order = (int)layer + cel.z;
    if (type == CEL_LINKED) {
        chunk = g_hash_table_lookup(cels, cel_key(number(&cel.packed, 2), layer));
        type = chunk ? read_cel_header(&cel, chunk) : CEL_LINKED;
    }
    cel.is_compressed = type != CEL_RAW;
    cel.size = read_size(&cel.packed);
    if (type == CEL_TILEMAP) {
        cel.tiles = g_hash_table_lookup(sprite->tilesets, GUINT_TO_POINTER(cel.layer->tileset));
        if (!cel.tiles || number(&cel.packed, 2) != 32)
            return false;
        cel.id_mask = number(&cel.packed, 4);
        cel.flip_x_mask = number(&cel.packed, 4);
        cel.flip_y_mask = number(&cel.packed, 4);
        cel.diagonal_mask = number(&cel.packed, 4);
        take(&cel.packed, 10);
    }
    g_array_append_val(sprite->cels, cel);
    return type != CEL_LINKED && type <= CEL_TILEMAP && !cel.packed.has_overrun;
}

static int compare_cels(const void *first, const void *second)
{
    const Cel *a = first;
    const Cel *b = second;
    return a->order != b->order ? a->order - b->order : a->z - b->z;
}

static void sprite_free(Sprite *sprite)
{
    g_array_unref(sprite->layers);
    g_hash_table_unref(sprite->tilesets);
    g_array_unref(sprite->cels);
    g_free(sprite);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sprite, sprite_free)

/* NULL if the file is damaged. */
static Sprite *sprite_read(GBytes *content)
{
    g_autoptr(Sprite) sprite = g_new0(Sprite, 1);
    sprite->layers = g_array_new(FALSE, FALSE, sizeof(SpriteLayer));
    sprite->tilesets = g_hash_table_new_full(NULL, NULL, NULL, tiles_free);
    sprite->cels = g_array_new(FALSE, FALSE, sizeof(Cel));
    sprite->budget = (int64_t)4 * LIMIT_IMAGE_PIXELS;

    Cursor file = {g_bytes_get_data(content, NULL), g_bytes_get_size(content)};
    Cursor header = take(&file, 128);
    take(&header, 6);
    uint32_t frames = number(&header, 2);
    take(&header, 4);
    uint32_t bits = number(&header, 2);
    sprite->pixel_size = bits / 8;
    sprite->flags = number(&header, 4);
    take(&header, 10);
    sprite->clear_index = (uint8_t)number(&header, 1);

    g_autoptr(GHashTable) cels = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    bool is_sound = frames > 0 && (bits == 8 || bits == 16 || bits == 32);
    for (uint32_t i = 0; is_sound && i < frames; i++)
        is_sound = read_frame(sprite, take_block(&file), i, cels);
    for (uint32_t i = 0; is_sound && i < sprite->layers->len; i++)
        is_sound = add_cel(sprite, i, cels);
    g_array_sort(sprite->cels, compare_cels);
    return is_sound ? g_steal_pointer(&sprite) : NULL;
}

static Colour colour_at(const Sprite *sprite, const SpriteLayer *layer, const uint8_t *pixels,
                        size_t index)
{
    const uint8_t *at = pixels + index * sprite->pixel_size;
    if (sprite->pixel_size == 4)
        return (Colour){at[0], at[1], at[2], at[3]};
    if (sprite->pixel_size == 2)
        return (Colour){at[0], at[0], at[0], at[1]};
    return *at == sprite->clear_index && !layer->is_background ? COLOUR_CLEAR
                                                               : sprite->palette[*at];
}

static Colour tilemap_colour_at(const Sprite *sprite, const Cel *cel, int x, int y)
{
    const SpriteTiles *tiles = cel->tiles;
    Size size = tiles->size;
    size_t cell = (size_t)(y / size.height) * (size_t)cel->size.width + (size_t)(x / size.width);
    uint32_t tile = number(&(Cursor){cel->data + cell * 4, 4}, 4);
    int across = tile & cel->flip_x_mask ? size.width - 1 - x % size.width : x % size.width;
    int down = tile & cel->flip_y_mask ? size.height - 1 - y % size.height : y % size.height;
    size_t column = (size_t)(tile & cel->diagonal_mask ? down : across);
    size_t row = (size_t)(tile & cel->diagonal_mask ? across : down);
    size_t id = tile & cel->id_mask;
    if (id >= tiles->count || column >= (size_t)size.width || row >= (size_t)size.height)
        return COLOUR_CLEAR;
    return colour_at(sprite, cel->layer, tiles->pixels,
                     (id * (size_t)size.height + row) * (size_t)size.width + column);
}

/* `part` is where the cel and the sprite overlap. */
static Image *picture_of(const Sprite *sprite, const Cel *cel, Rect part)
{
    Image *image = image_create((Size){part.width, part.height});
    Pixel *next = image->canvas.pixels;
    uint32_t opacity = byte_multiply(cel->opacity, cel->layer->opacity);
    for (int y = part.y - cel->y; y < part.y + part.height - cel->y; y++) {
        for (int x = part.x - cel->x; x < part.x + part.width - cel->x; x++) {
            Colour colour = cel->tiles ? tilemap_colour_at(sprite, cel, x, y)
                                       : colour_at(sprite, cel->layer, cel->data,
                                                   (size_t)y * (size_t)cel->size.width + (size_t)x);
            colour.alpha = (uint8_t)byte_multiply(colour.alpha, opacity);
            *next++ = colour_to_pixel(colour);
        }
    }
    return image;
}

static uint8_t mix(unsigned mode, uint8_t below, uint8_t above, uint8_t below_alpha)
{
    int mixed = below + above;
    if (mode == MODE_SUBTRACT)
        mixed = below - above;
    else if (mode == MODE_DIVIDE)
        mixed = below * 255 / MAX(above, 1);
    return (uint8_t)((CLAMP(mixed, 0, 255) * below_alpha + above * (255 - below_alpha) + 127) /
                     255);
}

/* For the modes that pixman lacks: leaves in `above` what can then be laid on in the normal way. */
static void mix_by_arithmetic(unsigned mode, Canvas below, Canvas above)
{
    for (int y = 0; y < above.height; y++) {
        for (int x = 0; x < above.width; x++) {
            Pixel *pixel = &above.pixels[y * above.stride + x];
            Colour a = colour_from_pixel(*pixel);
            Colour b = colour_from_pixel(below.pixels[y * below.stride + x]);
            *pixel = colour_to_pixel((Colour){mix(mode, b.red, a.red, b.alpha),
                                              mix(mode, b.green, a.green, b.alpha),
                                              mix(mode, b.blue, a.blue, b.alpha), a.alpha});
        }
    }
}

static pixman_image_t *wrap(Canvas canvas)
{
    return pixman_image_create_bits(PIXMAN_a8r8g8b8, canvas.width, canvas.height, canvas.pixels,
                                    (int)(canvas.stride * (ptrdiff_t)sizeof(Pixel)));
}

static void blend(unsigned mode, Canvas below, Canvas above)
{
    static const pixman_op_t operators[MODE_ADDITION] = {
        PIXMAN_OP_OVER,          PIXMAN_OP_MULTIPLY,       PIXMAN_OP_SCREEN,
        PIXMAN_OP_OVERLAY,       PIXMAN_OP_DARKEN,         PIXMAN_OP_LIGHTEN,
        PIXMAN_OP_COLOR_DODGE,   PIXMAN_OP_COLOR_BURN,     PIXMAN_OP_HARD_LIGHT,
        PIXMAN_OP_SOFT_LIGHT,    PIXMAN_OP_DIFFERENCE,     PIXMAN_OP_EXCLUSION,
        PIXMAN_OP_HSL_HUE,       PIXMAN_OP_HSL_SATURATION, PIXMAN_OP_HSL_COLOR,
        PIXMAN_OP_HSL_LUMINOSITY};
    if (mode >= MODE_ADDITION && mode <= MODE_DIVIDE)
        mix_by_arithmetic(mode, below, above);
    pixman_image_t *target = wrap(below);
    pixman_image_t *source = wrap(above);
    pixman_image_composite32(mode < MODE_ADDITION ? operators[mode] : PIXMAN_OP_OVER, source, NULL,
                             target, 0, 0, 0, 0, 0, 0, above.width, above.height);
    pixman_image_unref(source);
    pixman_image_unref(target);
}

static bool draw_cel(Sprite *sprite, Cel *cel, Image *image)
{
    Size unit = cel->tiles ? cel->tiles->size : (Size){1, 1};
    Box box = {cel->x, cel->y, cel->x + (double)cel->size.width * unit.width,
               cel->y + (double)cel->size.height * unit.height};
    Rect part = rect_around(box_intersect(box, box_of_rect(image_rect(image))));
    if (rect_is_empty(part))
        return true;
    if (cel->tiles)
        sprite->budget -= (int64_t)part.width * part.height;
    cel->data =
        unpack(sprite, cel->packed, cel->is_compressed, (double)cel->size.width * cel->size.height,
               cel->tiles ? 4 : sprite->pixel_size);
    if (!cel->data)
        return false;
    g_autoptr(Image) picture = picture_of(sprite, cel, part);
    g_clear_pointer(&cel->data, g_free);
    blend(cel->layer->blend_mode, canvas_part(image->canvas, part), picture->canvas);
    return true;
}

Image *aseprite_decode(GBytes *content, Size size)
{
    g_autoptr(Sprite) sprite = sprite_read(content);
    if (!sprite)
        return NULL;
    g_autoptr(Image) image = image_create(size);
    for (guint i = 0; i < sprite->cels->len; i++)
        if (!draw_cel(sprite, &g_array_index(sprite->cels, Cel, i), image))
            return NULL;
    return g_steal_pointer(&image);
}
