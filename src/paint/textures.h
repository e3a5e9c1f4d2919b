/* Images on the GPU. Small ones are packed into shared pages, so that sprites, text and the tiles
 * of a collection can be drawn in one call. */
#pragma once

#include <SDL_render.h>

#include "asset/image.h"

typedef struct Textures Textures;

typedef struct {
    SDL_Texture *texture;
    Size texture_size;
    int x, y; /* of the image in the texture */
} TexturePlace;

Textures *textures_create(SDL_Renderer *renderer);
void textures_free(Textures *textures);

/* Uploads the image if need be. NULL if the GPU cannot hold it. */
const TexturePlace *textures_place(Textures *textures, const Image *image);

/* Pages cannot be freed in part, so once most of what is held has gone out of use, this drops
 * everything and the next frame uploads what it needs. */
void textures_begin_frame(Textures *textures);

void textures_clear(Textures *textures);
