/* An XML or JSON file as a tree that holds every byte of it, so that printing the tree gives the
 * file back. A merge builds its result from the pieces of its three files, and so what nobody
 * changed keeps its spelling. A Pool owns all pieces and their texts. */
#pragma once

#include "document/document.h"
#include "scene/tile_grid.h"

typedef enum {
    PIECE_FILE,
    PIECE_ELEMENT,
    PIECE_ATTRIBUTE,
    PIECE_TEXT, /* of XML, named #text, #comment, #declaration or #doctype */
    PIECE_OBJECT,
    PIECE_ARRAY,
    PIECE_JSON_VALUE, /* an array of numbers counts as one */
} PieceType;

typedef struct Piece Piece;

struct Piece {
    PieceType type;
    int line;
    const char *name;  /* its tag or key; "" in an array */
    const char *value; /* with escapes resolved; NULL if it can have children */
    Piece *parent;
    GPtrArray *children; /* attributes first; NULL if it has a value */

    /* Its bytes, in this order, with the children before the tail. Only a tail can be NULL. */
    const char *lead; /* white space */
    const char *head; /* <tag, name= or "key": */
    const char *text; /* the value as it is written, or an opening bracket */
    const char *gap;  /* white space before the end of a start tag, or before a comma */
    const char *tail; /* white space and the end tag or closing bracket; NULL as in <tag/> */

    /* What it means; see meaning.h. */
    const struct Kind *kind;
    struct Match *match;
    struct Match *target; /* what its value refers to, whatever number that has */
    const char *meaning;  /* the value in one spelling; NULL if it is the default */
    TileGrid *cells;
    Cell tile; /* if its value is one */
    int side;  /* the version that it was read from */
    uint64_t digest;
    bool is_derived;
};

/* How to read and extend the files of one editor. Each text is a list of names between spaces. */
typedef struct {
    const char *blank_texts;  /* XML elements in which even white space is text */
    const char *opaque_lists; /* JSON arrays whose items are each kept as one value */
    const char *open_lists;   /* JSON arrays in which each number is a piece */
    const char *after_comma;  /* white space that precedes the line break there */
} Dialect;

typedef struct Pool Pool;

Pool *pool_create(void);
void pool_free(Pool *pool);

/* Frees `block` with the pool, and returns it. */
void *pool_keep(Pool *pool, void *block, GDestroyNotify free);
const char *pool_text(Pool *pool, const char *start, size_t length);
const char *pool_printf(Pool *pool, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* NOLINTBEGIN(bugprone-macro-parentheses): they declare `item` */
#define FOR_EACH_IN(item, array)                                                                   \
    for (Piece **item##_at = pieces_start(array), **item##_end = pieces_end(array), *item = NULL;  \
         item##_at != item##_end && (item = *item##_at); item##_at++)
#define FOR_EACH_PIECE(item, parent) FOR_EACH_IN(item, piece_children(parent))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline Piece **pieces_start(const GPtrArray *array)
{
    return array && array->len ? (Piece **)array->pdata : NULL;
}

static inline Piece **pieces_end(const GPtrArray *array)
{
    return array && array->len ? (Piece **)array->pdata + array->len : NULL;
}

static inline GPtrArray *piece_children(const Piece *piece)
{
    return piece ? piece->children : NULL;
}

static inline bool piece_is_json(const Piece *piece)
{
    return piece->type >= PIECE_OBJECT;
}

/* Both trust that the text is well formed. `root` is what xml_parse made of it, and has the
 * values. Each gives a PIECE_FILE. */
Piece *piece_from_xml(Pool *pool, const char *text, const Element *root, const Dialect *dialect);
Piece *piece_from_json(Pool *pool, const char *text, const Dialect *dialect);

/* The root element or object of a file. NULL gives NULL. */
Piece *piece_root(const Piece *file);

void piece_print(const Piece *piece, GString *out);
bool pieces_are_spelt_alike(const Piece *a, const Piece *b);

/* With empty texts, as the last child of `parent` unless that is NULL. */
Piece *piece_create(Pool *pool, PieceType type, Piece *parent);

/* The first leaves the children out. Neither copy has a parent. */
Piece *piece_copy_alone(Pool *pool, const Piece *piece);
Piece *piece_copy(Pool *pool, const Piece *piece);

/* An index of -1 is the end. */
void piece_insert(Piece *parent, int index, Piece *child);
void piece_remove(Piece *child);

/* `path` is a name, or several with dots between. The piece may be NULL. */
Piece *piece_child(const Piece *piece, const char *path);
const char *piece_value(const Piece *piece, const char *path); /* NULL if there is none */
bool piece_says(const Piece *piece, const char *path, const char *value);
double piece_number(const Piece *piece, const char *path, double fallback);
int piece_integer(const Piece *piece, const char *path, int fallback); /* within 1e9 of 0 */

/* `value` must need no escapes. It is put in quotes if the old one was. */
void piece_set_value(Pool *pool, Piece *piece, const char *value);

/* Makes a piece of JSON one value with that text, whatever it was. */
void piece_set_raw(Piece *piece, const char *text);

/* Sets an attribute or a member, which is added if it is missing. Returns it. */
Piece *piece_set_number(Pool *pool, Piece *owner, const char *name, double number);

/* The white space at the start of its line, or "" if it does not start one. */
const char *piece_indent(const Piece *piece);

/* Whether `word` is one of `words`, which have spaces between them and may be NULL. The second
 * gives its index, or -1. */
bool words_have(const char *words, const char *word);
int words_index(const char *words, const char *word);
