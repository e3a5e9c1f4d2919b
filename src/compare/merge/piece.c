#include "compare/merge/piece.h"

#include <string.h>

#include "base/text.h"

/* Short texts repeat a great deal, so each is stored once. */
enum { LONGEST_SHARED_TEXT = 40, PIECES_IN_A_BLOCK = 1024 };

typedef struct {
    void *block;
    GDestroyNotify free;
} Kept;

struct Pool {
    GStringChunk *texts;
    GArray *kept;
    Piece *spare;
    int spare_count;
};

Pool *pool_create(void)
{
    Pool *pool = g_new0(Pool, 1);
    pool->texts = g_string_chunk_new(1 << 16);
    pool->kept = g_array_new(FALSE, FALSE, sizeof(Kept));
    return pool;
}

void pool_free(Pool *pool)
{
    for (guint i = 0; i < pool->kept->len; i++)
        g_array_index(pool->kept, Kept, i).free(g_array_index(pool->kept, Kept, i).block);
    g_array_unref(pool->kept);
    g_string_chunk_free(pool->texts);
    g_free(pool);
}

void *pool_keep(Pool *pool, void *block, GDestroyNotify free)
{
    Kept kept = {block, free};
    g_array_append_val(pool->kept, kept);
    return block;
}

const char *pool_text(Pool *pool, const char *start, size_t length)
{
    if (length == 0)
        return "";
    if (length > LONGEST_SHARED_TEXT)
        return g_string_chunk_insert_len(pool->texts, start, (gssize)length);
    char text[LONGEST_SHARED_TEXT + 1];
    memcpy(text, start, length);
    text[length] = '\0';
    return g_string_chunk_insert_const(pool->texts, text);
}

const char *pool_printf(Pool *pool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return pool_text(pool, text, strlen(text));
}

Piece *piece_create(Pool *pool, PieceType type, Piece *parent)
{
    if (pool->spare_count == 0) {
        pool->spare = pool_keep(pool, g_new(Piece, PIECES_IN_A_BLOCK), g_free);
        pool->spare_count = PIECES_IN_A_BLOCK;
    }
    Piece *piece = &pool->spare[--pool->spare_count];
    *piece = (Piece){type, .name = "", .lead = "", .head = "", .text = "", .gap = ""};
    if (type == PIECE_ATTRIBUTE || type == PIECE_TEXT || type == PIECE_JSON_VALUE)
        piece->value = "";
    else
        piece->children = pool_keep(pool, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
    if (parent)
        piece_insert(parent, -1, piece);
    return piece;
}

Piece *piece_copy_alone(Pool *pool, const Piece *piece)
{
    Piece *copy = piece_create(pool, piece->type, NULL);
    GPtrArray *children = copy->children;
    *copy = *piece;
    copy->children = children;
    copy->parent = NULL;
    return copy;
}

Piece *piece_copy(Pool *pool, const Piece *piece)
{
    Piece *copy = piece_copy_alone(pool, piece);
    FOR_EACH_PIECE(child, piece)
        piece_insert(copy, -1, piece_copy(pool, child));
    return copy;
}

void piece_insert(Piece *parent, int index, Piece *child)
{
    g_ptr_array_insert(parent->children, index, child);
    child->parent = parent;
}

void piece_remove(Piece *child)
{
    g_ptr_array_remove(child->parent->children, child);
}

Piece *piece_root(const Piece *file)
{
    FOR_EACH_PIECE(child, file)
        if (child->children)
            return child;
    return NULL;
}

static void print_element(const Piece *element, GString *out)
{
    FOR_EACH_PIECE(child, element)
        if (child->type == PIECE_ATTRIBUTE)
            piece_print(child, out);
    g_string_append(out, element->gap);
    g_string_append(out, element->tail ? ">" : "/>");
    FOR_EACH_PIECE(child, element)
        if (child->type != PIECE_ATTRIBUTE)
            piece_print(child, out);
}

void piece_print(const Piece *piece, GString *out)
{
    g_string_append(out, piece->lead);
    g_string_append(out, piece->head);
    g_string_append(out, piece->text);
    if (piece->type == PIECE_ELEMENT) {
        print_element(piece, out);
    } else {
        const Piece *previous = NULL;
        FOR_EACH_PIECE(child, piece) {
            if (previous && piece_is_json(piece))
                g_string_append_c(g_string_append(out, previous->gap), ',');
            piece_print(child, out);
            previous = child;
        }
    }
    if (piece->tail)
        g_string_append(out, piece->tail);
}

bool pieces_are_spelt_alike(const Piece *a, const Piece *b)
{
    if (!a || !b || a == b)
        return a == b;
    if (a->type != b->type || strcmp(a->head, b->head) != 0 || strcmp(a->text, b->text) != 0 ||
        strcmp(a->gap, b->gap) != 0 || g_strcmp0(a->tail, b->tail) != 0 ||
        (a->children && a->children->len != b->children->len))
        return false;
    for (guint i = 0; a->children && i < a->children->len; i++) {
        const Piece *first = a->children->pdata[i];
        const Piece *second = b->children->pdata[i];
        if (strcmp(first->lead, second->lead) != 0 || !pieces_are_spelt_alike(first, second))
            return false;
    }
    return true;
}

/* The search for an attribute ends where they do, since a layer may hold very many objects. */
static Piece *find_child(const Piece *piece, const char *path, bool wants_value)
{
    size_t length = strcspn(path, ".");
    bool wants_attribute = wants_value && !path[length] && *path != '#';
    FOR_EACH_PIECE(child, piece) {
        if (wants_attribute && child->type == PIECE_ELEMENT)
            break;
        if (*child->name == *path && strncmp(child->name, path, length) == 0 &&
            !child->name[length])
            return path[length] ? find_child(child, path + length + 1, wants_value) : child;
    }
    return NULL;
}

Piece *piece_child(const Piece *piece, const char *path)
{
    return find_child(piece, path, false);
}

const char *piece_value(const Piece *piece, const char *path)
{
    const Piece *child = find_child(piece, path, true);
    return child ? child->value : NULL;
}

bool piece_says(const Piece *piece, const char *path, const char *value)
{
    return g_strcmp0(piece_value(piece, path), value) == 0;
}

double piece_number(const Piece *piece, const char *path, double fallback)
{
    const char *value = piece_value(piece, path);
    double number = 0;
    return value && text_to_number(value, &number) ? number : fallback;
}

int piece_integer(const Piece *piece, const char *path, int fallback)
{
    return floor_to_int(piece_number(piece, path, fallback));
}

void piece_set_value(Pool *pool, Piece *piece, const char *value)
{
    if (strcmp(piece->value, value) == 0)
        return;
    char quote = *piece->text;
    piece->value = piece->meaning = piece->text = pool_text(pool, value, strlen(value));
    if (quote == '"' || quote == '\'')
        piece->text = pool_printf(pool, "%c%s%c", quote, value, quote);
}

void piece_set_raw(Piece *piece, const char *text)
{
    piece->type = PIECE_JSON_VALUE;
    piece->value = piece->text = text;
    piece->children = NULL;
    piece->tail = NULL;
}

/* Tiled writes an id first in XML, and sorts the members of JSON. */
static Piece *add_value(Pool *pool, Piece *owner, const char *name)
{
    bool is_json = piece_is_json(owner);
    Piece *piece = piece_create(pool, is_json ? PIECE_JSON_VALUE : PIECE_ATTRIBUTE, NULL);
    piece->name = pool_text(pool, name, strlen(name));
    piece->lead = " ";
    piece->head = pool_printf(pool, is_json ? "\"%s\":" : "%s=", name);
    piece->text = is_json ? "" : "\"\"";
    int index = 0;
    FOR_EACH_PIECE(other, owner) {
        if (is_json) {
            piece->lead = other->lead;
            index += index == 0 || strcmp(other->name, name) < 0;
        } else {
            index += other->type == PIECE_ATTRIBUTE && strcmp(name, "id") != 0;
        }
    }
    piece_insert(owner, index, piece);
    return piece;
}

Piece *piece_set_number(Pool *pool, Piece *owner, const char *name, double number)
{
    Piece *piece = piece_child(owner, name);
    if (piece && piece->value && piece_number(owner, name, NAN) == number)
        return piece;
    if (piece && !piece->value)
        piece_remove(g_steal_pointer(&piece));
    piece = piece ? piece : add_value(pool, owner, name);
    /* Tiled writes six digits of a fraction in XML, and fifteen in JSON. */
    bool is_short = !piece_is_json(owner) && number != floor(number);
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    piece_set_value(pool, piece,
                    g_ascii_formatd(text, sizeof text, is_short ? "%.6g" : "%.15g", number + 0.0));
    return piece;
}

const char *piece_indent(const Piece *piece)
{
    const char *line_break = strrchr(piece->lead, '\n');
    return line_break ? line_break + 1 : "";
}

int words_index(const char *words, const char *word)
{
    size_t length = strlen(word);
    for (int index = 0; words && *words; index++) {
        size_t own = strcspn(words, " ");
        if (own == length && memcmp(words, word, length) == 0)
            return index;
        words += own + (words[own] == ' ');
    }
    return -1;
}

bool words_have(const char *words, const char *word)
{
    return words_index(words, word) >= 0;
}
