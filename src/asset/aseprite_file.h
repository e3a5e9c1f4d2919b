/* Parses an Aseprite file. A sprite is a stack of layers, and a cel is what one layer holds in one
 * frame: pixels, or tile numbers. No length in the file is trusted, and cels stay compressed until
 * they are drawn. */
#pragma once

#include "asset/image.h"

enum { SPRITE_TOP = -1 };

/* Bytes yet to be read. Reading past their end gives zeros, and is remembered. */
typedef struct {
    const uint8_t *next;
    size_t left;
    bool has_overrun;
} SpriteBytes;

typedef struct {
    bool is_visible; /* by its own switch */
    bool is_shown;   /* it and its groups are visible, and it is no reference layer */
    bool is_background, is_group;
    int parent; /* the index of its group, or SPRITE_TOP */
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
    int x, y, z;
    uint8_t opacity;
    Size size; /* in pixels, or in tiles */
    uint32_t id_mask, flip_x_mask, flip_y_mask, diagonal_mask;
    SpriteBytes packed;
    bool is_compressed;
    uint8_t *data;
} Cel;

typedef struct {
    uint32_t frame_count;
    bool layers_have_opacity;
    bool blends_groups; /* each is drawn by itself and blended as one, instead of being a folder */
    size_t pixel_size;  /* 4 for RGBA, 2 for grey, 1 for indexed */
    uint8_t clear_index;
    Colour palette[256];
    bool has_new_palette;
    GArray *layers;
    GHashTable *tilesets;
    GHashTable *cels; /* the SpriteBytes of each, by frame and layer */
    int64_t budget;   /* of pixels still to be worked on, so that a small file cannot take hours */
} Sprite;

/* NULL if the file is damaged. It points into the content. */
Sprite *sprite_read(GBytes *content);
void sprite_free(Sprite *sprite);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sprite, sprite_free)

/* Finds what a layer holds in a frame; its size is zero if nothing. Returns false if damaged. */
bool sprite_find_cel(const Sprite *sprite, uint32_t frame, uint32_t layer, Cel *cel);

/* Unpacks `count` items of `unit` bytes each, and charges them to the budget. Returns NULL if the
 * data is damaged or the budget is spent. The caller frees the result. */
uint8_t *sprite_unpack(Sprite *sprite, SpriteBytes packed, bool is_compressed, double count,
                       size_t unit);
