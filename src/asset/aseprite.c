#include "asset/decoders.h"

#include <string.h>

#include "asset/aseprite_file.h"
#include "asset/composite.h"
#include "base/limits.h"

enum { MODE_ADDITION = 16, MODE_SUBTRACT, MODE_DIVIDE };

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
    uint32_t tile = 0;
    memcpy(&tile, cel->data + cell * 4, sizeof tile);
    tile = GUINT32_FROM_LE(tile);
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
static Image *cel_image(const Sprite *sprite, const Cel *cel, Rect part, uint32_t opacity)
{
    Image *image = image_create((Size){part.width, part.height});
    Pixel *next = image->canvas.pixels;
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

/* For the modes that pixman lacks. It mixes `below` into `above`, ready for a normal blend. */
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
    composite(mode < MODE_ADDITION ? operators[mode] : PIXMAN_OP_OVER, below, above);
}

static void copy_unless_clear(Canvas below, Canvas above)
{
    for (int y = 0; y < above.height; y++)
        for (int x = 0; x < above.width; x++)
            if (above.pixels[y * above.stride + x])
                below.pixels[y * below.stride + x] = above.pixels[y * above.stride + x];
}

static bool draw_cel(Sprite *sprite, Cel *cel, Canvas canvas, bool blends)
{
    Size unit = cel->tiles ? cel->tiles->size : (Size){1, 1};
    Box box = {cel->x, cel->y, cel->x + (double)cel->size.width * unit.width,
               cel->y + (double)cel->size.height * unit.height};
    Rect part = rect_around(box_intersect(box, (Box){0, 0, canvas.width, canvas.height}));
    if (rect_is_empty(part))
        return true;
    if (cel->tiles)
        sprite->budget -= (int64_t)part.width * part.height;
    cel->data = sprite_unpack(sprite, cel->packed, cel->is_compressed,
                              (double)cel->size.width * cel->size.height,
                              cel->tiles ? 4 : sprite->pixel_size);
    if (!cel->data)
        return false;
    g_autoptr(Image) picture = cel_image(
        sprite, cel, part, blends ? byte_multiply(cel->opacity, cel->layer->opacity) : 255);
    g_clear_pointer(&cel->data, g_free);
    if (blends)
        blend(cel->layer->blend_mode, canvas_part(canvas, part), picture->canvas);
    else
        copy_unless_clear(canvas_part(canvas, part), picture->canvas);
    return true;
}

/* Back to front. A cel's z moves it that many layers up, and also breaks ties. */
static int compare_cels(const void *first, const void *second)
{
    const Cel *a = first;
    const Cel *b = second;
    int order = (int)(a->layer - b->layer) + a->z - b->z;
    return order ? order : a->z - b->z;
}

static bool draw_layers(Sprite *sprite, int group, Canvas canvas);

static bool draw_group(Sprite *sprite, const SpriteLayer *group, Canvas canvas)
{
    ptrdiff_t count = (ptrdiff_t)canvas.width * canvas.height;
    sprite->budget -= count;
    if (sprite->budget < 0)
        return false;
    g_autoptr(Image) whole = image_create((Size){canvas.width, canvas.height});
    int index = (int)(group - (const SpriteLayer *)sprite->layers->data);
    if (!draw_layers(sprite, index, whole->canvas))
        return false;
    uint8_t *bytes = (uint8_t *)whole->canvas.pixels;
    for (ptrdiff_t i = 0; group->opacity < 255 && i < 4 * count; i++)
        bytes[i] = (uint8_t)byte_multiply(bytes[i], group->opacity);
    blend(group->blend_mode, canvas, whole->canvas);
    return true;
}

/* Draws the first frame of the layers in `group`, which may be SPRITE_TOP. */
static bool draw_layers(Sprite *sprite, int group, Canvas canvas)
{
    const SpriteLayer *layers = (const SpriteLayer *)sprite->layers->data;
    bool is_flat = !sprite->blends_groups;
    g_autoptr(GArray) cels = g_array_new(FALSE, FALSE, sizeof(Cel));
    for (int i = group + 1; i < (int)sprite->layers->len && layers[i].parent >= group; i++) {
        Cel cel;
        if (!layers[i].is_shown || (is_flat ? layers[i].is_group : layers[i].parent != group))
            continue;
        if (!sprite_find_cel(sprite, 0, (uint32_t)i, &cel))
            return false;
        g_array_append_val(cels, cel);
    }
    g_array_sort(cels, compare_cels);
    for (guint i = 0; i < cels->len; i++) {
        Cel *cel = &g_array_index(cels, Cel, i);
        if (!(cel->layer->is_group ? draw_group(sprite, cel->layer, canvas)
                                   : draw_cel(sprite, cel, canvas, true)))
            return false;
    }
    return true;
}

Image *aseprite_decode(GBytes *content, Size size)
{
    g_autoptr(Sprite) sprite = sprite_read(content);
    if (!sprite)
        return NULL;
    g_autoptr(Image) image = image_create(size);
    return draw_layers(sprite, SPRITE_TOP, image->canvas) ? g_steal_pointer(&image) : NULL;
}

int aseprite_sheet_side(int frame_count)
{
    return ceil_to_int(sqrt(frame_count));
}

Image *aseprite_decode_sheet(GBytes *content, Size size)
{
    g_autoptr(Sprite) sprite = sprite_read(content);
    if (!sprite || (int64_t)sprite->frame_count * sprite->layers->len > LIMIT_ELEMENTS)
        return NULL;
    g_autoptr(Image) sheet = image_create(size);
    int side = aseprite_sheet_side((int)sprite->frame_count);
    Size each = {size.width / side, size.height / side};
    for (int frame = 0; frame < (int)sprite->frame_count; frame++) {
        Rect place = {frame % side * each.width, frame / side * each.height, each.width,
                      each.height};
        for (guint layer = 0; layer < sprite->layers->len; layer++) {
            Cel cel;
            if (g_array_index(sprite->layers, SpriteLayer, layer).is_visible &&
                (!sprite_find_cel(sprite, (uint32_t)frame, layer, &cel) ||
                 !draw_cel(sprite, &cel, canvas_part(sheet->canvas, place), false)))
                return NULL;
        }
    }
    return g_steal_pointer(&sheet);
}
