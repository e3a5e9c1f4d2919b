#include "compare/merge/tiled/cell_text.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>

#include "base/error.h"
#include "base/text.h"
#include "compare/merge/number_list.h"

static size_t count_of(Size size)
{
    return (size_t)size.width * (size_t)size.height;
}

static Piece *text_of(const CellBlock *block)
{
    return piece_child(block->piece, piece_is_json(block->piece) ? "data" : "#text");
}

static bool read_elements(const Piece *block, Cell *gids, size_t room, size_t *found,
                          GError **error)
{
    FOR_EACH_PIECE(tile, block) {
        const char *gid = piece_value(tile, "gid");
        uint32_t id = 0;
        if (gid && !encoding_parse_id(gid, &id))
            return fail(error, "cell %zu is not a tile id", *found + 1);
        if (tile->type == PIECE_ELEMENT && (*found)++ < room)
            gids[*found - 1] = id;
    }
    return true;
}

static bool read_text(const CellBlock *block, Cell *gids, size_t room, size_t *found,
                      GError **error)
{
    const Piece *piece = text_of(block);
    const char *text = piece && piece->value ? piece->value : "";
    bool has_brackets = *text && piece_is_json(piece) && *piece->text == '[';
    g_autofree char *list = has_brackets ? g_strndup(text + 1, strlen(text) - 2) : NULL;
    text = list ? list : text;
    return !*text || encoding_decode(block->encoding, text, strlen(text), gids, room, found, error);
}

Cell *cell_text_read(const CellBlock *block, GError **error)
{
    size_t room = count_of(block->size);
    size_t found = 0;
    g_autofree Cell *gids = g_new0(Cell, room + 1);
    const Piece *piece = text_of(block);
    bool is_read = block->encoding == ENCODING_ELEMENTS
                       ? read_elements(block->piece, gids, room, &found, error)
                       : read_text(block, gids, room, &found, error);
    if (!is_read)
        return NULL;
    bool is_blank = found == 0 && piece_children(piece) == NULL;
    if (found == room || is_blank)
        return g_steal_pointer(&gids);
    fail(error, "its data has %zu cells, but %dx%d is %zu", found, block->size.width,
         block->size.height, room);
    return NULL;
}

/* With zlib itself, and Tiled's settings, so that Tiled's next save gives the same bytes. */
static uint8_t *deflate_bytes(const uint8_t *bytes, size_t *size, bool is_gzip, int level)
{
    enum { WINDOW_BITS = 15, GZIP_WRAPPER = 16, MEMORY_LEVEL = 8 };
    z_stream stream = {.next_in = (uint8_t *)bytes, .avail_in = (uInt)*size};
    int status =
        deflateInit2(&stream, level < 0 ? Z_DEFAULT_COMPRESSION : CLAMP(level, 1, 9), Z_DEFLATED,
                     WINDOW_BITS + (is_gzip ? GZIP_WRAPPER : 0), MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
    g_assert(status == Z_OK);
    stream.avail_out = (uInt)deflateBound(&stream, *size);
    uint8_t *packed = stream.next_out = g_malloc(stream.avail_out);
    status = deflate(&stream, Z_FINISH);
    g_assert(status == Z_STREAM_END);
    *size = stream.total_out;
    deflateEnd(&stream);
    return packed;
}

static uint8_t *zstd_bytes(const uint8_t *bytes, size_t *size, int level)
{
    enum { TILED_DEFAULT_LEVEL = 6 };
    size_t room = ZSTD_compressBound(*size);
    uint8_t *packed = g_malloc(room);
    *size = ZSTD_compress(packed, room, bytes, *size,
                          level < 0 ? TILED_DEFAULT_LEVEL : CLAMP(level, 1, ZSTD_maxCLevel()));
    g_assert(!ZSTD_isError(*size));
    return packed;
}

static char *to_base64(Encoding encoding, const Cell *gids, size_t count, int level)
{
    g_autofree Cell *little_endian = g_new(Cell, count + 1);
    for (size_t i = 0; i < count; i++)
        little_endian[i] = GUINT32_TO_LE(gids[i]);
    const uint8_t *bytes = (const uint8_t *)little_endian;
    size_t size = count * sizeof(Cell);
    if (encoding == ENCODING_BASE64)
        return g_base64_encode(bytes, size);
    g_autofree uint8_t *packed =
        encoding == ENCODING_ZSTD ? zstd_bytes(bytes, &size, level)
                                  : deflate_bytes(bytes, &size, encoding == ENCODING_GZIP, level);
    return g_base64_encode(packed, size);
}

static const char *base64_like(Pool *pool, const Piece *model, const char *base64)
{
    const char *text = model->text;
    if (piece_is_json(model)) {
        bool escapes_slashes = strstr(text, "\\/") || !strchr(text, '/');
        g_autofree char *escaped = text_replace(base64, "/", escapes_slashes ? "\\/" : "/");
        return pool_printf(pool, "\"%s\"", escaped);
    }
    size_t end = strlen(text);
    while (end > 0 && g_ascii_isspace(text[end - 1]))
        end--;
    return pool_printf(pool, "%.*s%s%s", (int)strspn(text, " \t\r\n"), text, base64, text + end);
}

static void write_elements(Pool *pool, Piece *block, const Cell *gids, size_t count)
{
    g_autoptr(GPtrArray) old = g_ptr_array_copy(block->children, NULL, NULL);
    g_ptr_array_set_size(block->children, 0);
    const char *lead = pool_printf(pool, "\n%s ", piece_indent(block));
    bool writes_zeros = false;
    FOR_EACH_IN(piece, old) {
        if (piece->type != PIECE_ELEMENT)
            piece_insert(block, -1, piece);
        lead = piece->type == PIECE_ELEMENT ? piece->lead : lead;
        writes_zeros |= piece_says(piece, "gid", "0");
    }
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(text, gids[i] || writes_zeros ? "%s<tile gid=\"%u\"/>" : "%s<tile/>",
                               lead, gids[i]);
    piece_create(pool, PIECE_TEXT, block)->text =
        pool_keep(pool, g_string_free(text, FALSE), g_free);
}

void cell_text_write(Pool *pool, const CellBlock *block, const Cell *gids, Size size, int level)
{
    g_autofree Cell *old = cell_text_read(block, NULL);
    if (old && block->size.width == size.width && block->size.height == size.height &&
        memcmp(old, gids, count_of(size) * sizeof(Cell)) == 0)
        return;
    Piece *owner = block->piece;
    const char *indent = piece_indent(owner);
    if (block->encoding == ENCODING_ELEMENTS) {
        if (!owner->tail)
            owner->tail = pool_printf(pool, "\n%s</%s>", indent, owner->name);
        write_elements(pool, owner, gids, count_of(size));
        return;
    }
    Piece *text = text_of(block);
    if (!text) {
        text = piece_create(pool, PIECE_TEXT, owner);
        text->text = block->encoding == ENCODING_CSV
                         ? "\n0\n"
                         : pool_printf(pool, "\n%s 0\n%s", indent, indent);
        owner->tail = pool_printf(pool, "</%s>", owner->name);
    } else if (!text->value) { /* an empty array */
        piece_set_raw(text, "[]");
    }
    if (block->encoding == ENCODING_CSV) {
        text->text = number_list_write(pool, text->text, block->size.width, gids, size);
        return;
    }
    g_autofree char *base64 = to_base64(block->encoding, gids, count_of(size), level);
    text->text = base64_like(pool, text, base64);
}
