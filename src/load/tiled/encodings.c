#include "load/tiled/encodings.h"

#include <isa-l/igzip_lib.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/error.h"
#include "base/simd.h"
#include "base/text.h"

static const char *skip_space(const char *at)
{
    while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')
        at++;
    return at;
}

bool encoding_parse_id(const char *text, uint32_t *id)
{
    double number = 0;
    if (!text_to_number(text, &number) || number != floor(number) || number < G_MININT32 ||
        number > G_MAXUINT32)
        return false;
    *id = number == -1 || number == G_MAXUINT32 ? 0 : (uint32_t)(int64_t)number;
    return true;
}

/* The slow path, for a cell that is not plain digits. Returns its end, or NULL after an error. */
static const char *decode_irregular_cell(const char *start, size_t index, uint32_t *id,
                                         GError **error)
{
    enum { LONGEST_QUOTED = 24 };
    size_t length = strcspn(start, ",");
    g_autofree char *cell = g_strndup(start, length);
    if (encoding_parse_id(cell, id))
        return start + length;
    g_autofree char *shown = text_on_one_line(cell);
    fail(error, "cell %zu is \"%.*s\", which is not a tile id", index + 1, LONGEST_QUOTED, shown);
    return NULL;
}

static bool decode_csv(const char *text, uint32_t *ids, size_t room, size_t *found, GError **error)
{
    size_t count = 0;
    for (const char *at = skip_space(text); *at; count++) {
        const char *start = at;
        uint64_t id = 0;
        for (; (unsigned)(*at - '0') < 10 && id <= G_MAXUINT32; at++)
            id = id * 10 + (uint64_t)(*at - '0');
        bool is_number = at > start && id < G_MAXUINT32;
        at = skip_space(at);
        if (!is_number || (*at && *at != ',')) {
            uint32_t irregular = 0;
            *found = count;
            at = decode_irregular_cell(start, count, &irregular, error);
            if (!at)
                return false;
            id = irregular;
        }
        if (count < room)
            ids[count] = (uint32_t)id;
        at = skip_space(at + (*at == ','));
    }
    *found = count;
    return true;
}

static bool fail_too_long(size_t room, GError **error)
{
    return fail(error, "its data inflates to more than the %zu cells that it should have",
                room / sizeof(uint32_t));
}

/* Tiled reads either wrapper under either name, so the data's own first byte decides. */
static bool inflate(uint8_t *packed, size_t packed_size, void *bytes, size_t room, size_t *size,
                    GError **error)
{
    struct inflate_state *state = g_new(struct inflate_state, 1);
    isal_inflate_init(state);
    state->crc_flag = packed_size > 0 && packed[0] == 0x1f ? ISAL_GZIP : ISAL_ZLIB;
    state->next_in = packed;
    state->avail_in = (uint32_t)packed_size;
    state->next_out = bytes;
    state->avail_out = (uint32_t)room;
    int result = isal_inflate_stateless(state);
    simd_clear_after_isal();
    *size = state->total_out;
    g_free(state);
    if (result == ISAL_OUT_OVERFLOW)
        return fail_too_long(room, error);
    return result == ISAL_DECOMP_OK || fail(error, "its compressed data is damaged");
}

static bool unpack(Encoding encoding, uint8_t *packed, size_t packed_size, void *bytes, size_t room,
                   size_t *size, GError **error)
{
    if (encoding == ENCODING_BASE64) {
        memcpy(bytes, packed, MIN(packed_size, room));
        *size = packed_size;
        return true;
    }
    if (encoding != ENCODING_ZSTD)
        return inflate(packed, packed_size, bytes, room, size, error);
    *size = ZSTD_decompress(bytes, room, packed, packed_size);
    if (ZSTD_getErrorCode(*size) == ZSTD_error_dstSize_tooSmall)
        return fail_too_long(room, error);
    return !ZSTD_isError(*size) || fail(error, "its compressed data is damaged");
}

bool encoding_decode(Encoding encoding, const char *text, size_t length, uint32_t *ids, size_t room,
                     size_t *found, GError **error)
{
    static const char BASE64[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/= \t\r\n";
    g_assert(encoding != ENCODING_ELEMENTS);
    if (encoding == ENCODING_CSV)
        return decode_csv(text, ids, room, found, error);

    *found = 0;
    if (strspn(text, BASE64) != length)
        return fail(error, "its data is not Base64");
    size_t packed_size = 0;
    size_t size = 0;
    g_autofree uint8_t *packed = g_base64_decode(text, &packed_size);
    if (!unpack(encoding, packed, packed_size, ids, room * sizeof *ids, &size, error))
        return false;
    if (size % sizeof *ids != 0)
        return fail(error, "its data is %zu bytes, which is no whole number of cells", size);
    *found = size / sizeof *ids;
    for (size_t i = 0; i < MIN(*found, room); i++)
        ids[i] = ids[i] == G_MAXUINT32 ? 0 : GUINT32_FROM_LE(ids[i]);
    return true;
}
