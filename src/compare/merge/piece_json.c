/* Cuts the text of a JSON file into pieces. */
#include <yajl/yajl_tree.h>

#include "compare/merge/cursor.h"

static const char *unquote(Pool *pool, const char *start, const char *end)
{
    size_t length = (size_t)(end - start);
    if (!memchr(start, '\\', length))
        return pool_text(pool, start + 1, length - 2);
    g_autofree char *quoted = g_strndup(start, length);
    yajl_val string = yajl_tree_parse(quoted, NULL, 0);
    const char *value = YAJL_IS_STRING(string) ? string->u.string : quoted;
    value = pool_text(pool, value, strlen(value));
    yajl_tree_free(string);
    return value;
}

static bool is_list_of_numbers(const char *at)
{
    const char *first = after_space(at + 1);
    return *first != ']' && first[strspn(first, "0123456789+-.eE," WHITE_SPACE)] == ']';
}

static PieceType type_of(const Cursor *cursor, const char *at, const char *name,
                         const Piece *parent)
{
    if (parent->type == PIECE_ARRAY && words_have(cursor->dialect->opaque_lists, parent->name))
        return PIECE_JSON_VALUE;
    if (*at == '[' && (words_have(cursor->dialect->open_lists, name) || !is_list_of_numbers(at)))
        return PIECE_ARRAY;
    return *at == '{' ? PIECE_OBJECT : PIECE_JSON_VALUE;
}

static Piece *read_piece(Cursor *cursor, Piece *parent)
{
    const char *start = after_space(cursor->at);
    const char *name = "";
    if (parent->type == PIECE_OBJECT) {
        const char *end = after_json_string(start);
        name = unquote(cursor->pool, start, end);
        start = after_space(after_space(end) + strlen(":"));
    }
    Piece *piece = cursor_start_piece(cursor, type_of(cursor, start, name, parent), parent);
    piece->name = name;
    piece->head = cursor_take(cursor, start);
    piece->text = cursor_take(cursor, piece->value ? after_json_value(start) : start + 1);
    if (piece->value) {
        piece->value = *start == '"' ? unquote(cursor->pool, start, cursor->at) : piece->text;
        return piece;
    }
    while (!strchr("]}", *after_space(cursor->at))) {
        Piece *child = read_piece(cursor, piece);
        if (*after_space(cursor->at) == ',') {
            child->gap = cursor_take(cursor, after_space(cursor->at));
            cursor->at++;
        }
    }
    piece->tail = cursor_take(cursor, after_space(cursor->at) + 1);
    return piece;
}

Piece *piece_from_json(Pool *pool, const char *text, const Dialect *dialect)
{
    Piece *file = piece_create(pool, PIECE_FILE, NULL);
    Cursor cursor = {pool, dialect, text, 1};
    read_piece(&cursor, file);
    file->tail = cursor_take(&cursor, cursor.at + strlen(cursor.at));
    return file;
}
