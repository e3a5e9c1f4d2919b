#include "asset/aseprite.h"

#include <string.h>

#include "asset/aseprite_file.h"
#include "asset/composite.h"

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
    cel->data = sprite_unpack(sprite, cel->packed, cel->is_compressed,
                              (double)cel->size.width * cel->size.height,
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
