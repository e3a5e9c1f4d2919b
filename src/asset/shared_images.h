/* Decoded images that several threads' caches share, so that a tileset is decoded once however many
 * maps use it. They are known by their files' bytes, so copies in other folders count too. Past a
 * budget of memory, those unused for longest are let go. */
#pragma once

#include "asset/image_decode.h"

typedef struct SharedImages SharedImages;

typedef Image *(*ImageDecoder)(GBytes *content, const char *path, ImageOptions options,
                               GError **error);

SharedImages *shared_images_create(ImageDecoder decode);
void shared_images_free(SharedImages *shared);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SharedImages, shared_images_free)

/* As image_decode. `hash` is any checksum of the content. */
Image *shared_images_decode(SharedImages *shared, GBytes *content, uint64_t hash, const char *path,
                            ImageOptions options, GError **error);
