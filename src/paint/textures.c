#include "paint/textures.h"

enum { PAGE_SIDE = 2048, LARGEST_PACKED = 512 };

/* How many pixels of textures may be held beyond twice what a frame uses. */
enum { SLACK_PIXELS = 4 * PAGE_SIDE * PAGE_SIDE };

typedef struct {
    uint64_t serial, last_frame;
    TexturePlace place;
} Entry;

struct Textures {
    SDL_Renderer *renderer;
    GPtrArray *all; /* of SDL_Texture */
    GHashTable *entries;

    TexturePlace next; /* the free spot on the open page, which is filled shelf by shelf */
    int shelf_height;

    uint64_t frame;
    int64_t pixels_held, pixels_used;
};

Textures *textures_create(SDL_Renderer *renderer)
{
    Textures *textures = g_new0(Textures, 1);
    textures->renderer = renderer;
    textures->all = g_ptr_array_new_with_free_func((GDestroyNotify)SDL_DestroyTexture);
    textures->entries = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    textures->frame = 1;
    return textures;
}

void textures_free(Textures *textures)
{
    g_hash_table_unref(textures->entries);
    g_ptr_array_unref(textures->all);
    g_free(textures);
}

static TexturePlace add_texture(Textures *textures, Size size)
{
    SDL_Texture *texture = SDL_CreateTexture(textures->renderer, SDL_PIXELFORMAT_ARGB8888,
                                             SDL_TEXTUREACCESS_STATIC, size.width, size.height);
    if (texture) {
        SDL_SetTextureScaleMode(texture, SDL_ScaleModeNearest);
        g_ptr_array_add(textures->all, texture);
        textures->pixels_held += (int64_t)size.width * size.height;
    }
    return (TexturePlace){texture, size, 0, 0};
}

static TexturePlace find_room(Textures *textures, Size size)
{
    if (size.width > LARGEST_PACKED || size.height > LARGEST_PACKED)
        return add_texture(textures, size);
    TexturePlace *next = &textures->next;
    if (next->x + size.width > PAGE_SIDE) {
        next->x = 0;
        next->y += textures->shelf_height;
        textures->shelf_height = 0;
    }
    if (!next->texture || next->y + size.height > PAGE_SIDE) {
        *next = add_texture(textures, (Size){PAGE_SIDE, PAGE_SIDE});
        textures->shelf_height = 0;
    }
    TexturePlace place = *next;
    next->x += size.width;
    textures->shelf_height = MAX(textures->shelf_height, size.height);
    return place;
}

static Entry *upload(Textures *textures, const Image *image)
{
    Canvas canvas = image->canvas;
    Entry entry = {image->serial, 0, find_room(textures, (Size){canvas.width, canvas.height})};
    SDL_Rect spot = {entry.place.x, entry.place.y, canvas.width, canvas.height};
    if (!entry.place.texture || SDL_UpdateTexture(entry.place.texture, &spot, canvas.pixels,
                                                  (int)canvas.stride * (int)sizeof(Pixel)) != 0)
        return NULL;
    Entry *kept = g_memdup2(&entry, sizeof entry);
    g_hash_table_insert(textures->entries, &kept->serial, kept);
    return kept;
}

const TexturePlace *textures_place(Textures *textures, const Image *image)
{
    Entry *entry = g_hash_table_lookup(textures->entries, &image->serial);
    if (!entry)
        entry = upload(textures, image);
    if (!entry)
        return NULL;
    if (entry->last_frame != textures->frame)
        textures->pixels_used += (int64_t)image->canvas.width * image->canvas.height;
    entry->last_frame = textures->frame;
    return &entry->place;
}

void textures_clear(Textures *textures)
{
    g_hash_table_remove_all(textures->entries);
    g_ptr_array_set_size(textures->all, 0);
    textures->next = (TexturePlace){0};
    textures->pixels_held = 0;
}

void textures_begin_frame(Textures *textures)
{
    if (textures->pixels_held > 2 * textures->pixels_used + SLACK_PIXELS)
        textures_clear(textures);
    textures->pixels_used = 0;
    textures->frame++;
}
