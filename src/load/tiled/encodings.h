/* The ways in which Tiled spells a layer's tile ids. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    ENCODING_ELEMENTS, /* <tile> elements, not text */
    ENCODING_CSV,
    ENCODING_BASE64,
    ENCODING_ZLIB,
    ENCODING_GZIP,
    ENCODING_ZSTD,
} Encoding;

/* A tile id as any tool writes it: signed or not, and perhaps as a float. -1 is no tile, like 0. */
bool encoding_parse_id(const char *text, uint32_t *id);

/* Stores at most `room` ids, and counts in `*found` all that the text holds, or those before an
 * error. Compressed data is never inflated past the room. `text` ends in a NUL. */
bool encoding_decode(Encoding encoding, const char *text, size_t length, uint32_t *ids, size_t room,
                     size_t *found, GError **error);
