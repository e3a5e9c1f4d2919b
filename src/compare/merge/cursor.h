/* A position in a text that is being cut into pieces. */
#pragma once

#include <string.h>

#include "compare/merge/piece.h"

#define WHITE_SPACE " \t\r\n\v\f"

typedef struct {
    Pool *pool;
    const Dialect *dialect;
    const char *at;
    int line;
} Cursor;

/* Moves on to `end`, and returns the text that was passed. */
static inline const char *cursor_take(Cursor *cursor, const char *end)
{
    const char *start = cursor->at;
    for (; cursor->at < end; cursor->at++)
        cursor->line += *cursor->at == '\n';
    return pool_text(cursor->pool, start, (size_t)(end - start));
}

static inline const char *after_space(const char *at)
{
    return at + strspn(at, WHITE_SPACE);
}

/* Both trust that the JSON is well formed. */
static inline const char *after_json_string(const char *at)
{
    for (at++; *at != '"'; at++)
        at += *at == '\\';
    return at + 1;
}

static inline const char *after_json_value(const char *at)
{
    if (!strchr("\"[{", *at))
        return at + strcspn(at, ",]}" WHITE_SPACE);
    int depth = 0;
    do {
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        at = *at == '"' ? after_json_string(at) : at + 1;
    } while (depth > 0);
    return at;
}

/* Takes the white space before a new last child of `parent`. */
static inline Piece *cursor_start_piece(Cursor *cursor, PieceType type, Piece *parent)
{
    Piece *piece = piece_create(cursor->pool, type, parent);
    piece->lead = cursor_take(cursor, after_space(cursor->at));
    piece->line = cursor->line;
    return piece;
}
