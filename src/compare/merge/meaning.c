#include "compare/merge/meaning.h"

#include <string.h>

#include "base/checksum.h"
#include "base/text.h"
#include "compare/merge/grid.h"

uint64_t digest_mix(uint64_t mix, uint64_t more)
{
    mix = (mix ^ mix >> 31) * 0x9e3779b97f4a7c15U + more + 1;
    mix = (mix ^ mix >> 30) * 0xbf58476d1ce4e5b9U;
    mix = (mix ^ mix >> 27) * 0x94d049bb133111ebU;
    return mix ^ mix >> 31;
}

uint64_t digest_of_text(const char *text)
{
    size_t length = text ? strlen(text) : 0;
    return text ? digest_mix(length, checksum_crc64(0, text, length)) : 0;
}

uint64_t digest_of_parts(const Piece *piece, const char *names)
{
    uint64_t sum = 0;
    FOR_EACH_PIECE(part, piece)
        if (words_have(names, part->name))
            sum += part->digest;
    return sum;
}

GHashTable *digest_table_create(void)
{
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
}

void digest_table_set(GHashTable *table, uint64_t digest, Piece *piece)
{
    g_hash_table_insert(table, g_memdup2(&digest, sizeof digest), piece);
}

Piece *digest_table_get(GHashTable *table, uint64_t digest)
{
    return g_hash_table_lookup(table, &digest);
}

bool is_a(const Piece *piece, const char *noun)
{
    return piece && piece->kind && strcmp(piece->kind->noun, noun) == 0;
}

Piece *owner_of(const Piece *piece)
{
    Piece *owner = piece->parent;
    while (owner && (!owner->kind || has_trait(owner, KIND_WRAPPER)))
        owner = owner->parent;
    return owner;
}

const Piece *enclosing(const Piece *piece, const char *noun)
{
    while (piece && !is_a(piece, noun))
        piece = piece->parent;
    return piece;
}

bool is_encoded(const Piece *piece)
{
    return piece->is_derived && piece->parent && piece->parent->kind &&
           words_have(piece->parent->kind->encoded, piece->name);
}

const char *id_text_of(const Piece *piece)
{
    const Piece *id = piece->kind && piece->kind->id ? piece_child(piece, piece->kind->id) : NULL;
    if (!id)
        return NULL;
    return id->meaning && !id->target ? id->meaning : id->value;
}

const ValueGroup *group_of(const Piece *piece)
{
    const Kind *kind = piece->value && piece->parent ? piece->parent->kind : NULL;
    for (const ValueGroup *group = kind ? kind->groups : NULL; group && group->noun; group++)
        if (words_have(group->names, piece->name))
            return group;
    return NULL;
}

/* The items of an unknown array cannot be told apart. */
static bool is_plain_array(const Piece *piece)
{
    FOR_EACH_PIECE(item, piece->type == PIECE_ARRAY ? piece : NULL)
        if (!item->kind)
            return true;
    return false;
}

bool is_whole(const Match *match)
{
    const Piece *first = match_piece(match);
    FOR_EACH_SIDE(side) {
        const Piece *piece = match->pieces[side];
        if (piece && (piece->type != first->type || is_plain_array(piece)))
            return true;
    }
    return match->is_whole || first->value || has_trait(first, KIND_WHOLE) || is_encoded(first);
}

/* What lies in an unknown piece is unknown too, whatever it is called. */
static const Kind *kind_of(const Merger *merger, const Piece *piece)
{
    const Piece *parent = piece->parent;
    bool is_item = parent->type == PIECE_ARRAY;
    bool is_root = parent->type == PIECE_FILE && piece->children;
    if (!is_root && piece->type != PIECE_TEXT &&
        !(parent->kind || (is_item && parent->parent->kind)))
        return NULL;
    if (piece->value && piece->type != PIECE_TEXT && !is_item)
        return NULL;
    char name[64];
    if (is_item)
        g_snprintf(name, sizeof name, "%s[]", parent->name);
    else
        g_strlcpy(name, is_root ? merger->file_kind : piece->name, sizeof name);
    for (const Kind *kind = merger->format->kinds; kind->noun; kind++)
        if (words_have(kind->names, name) && (!kind->within || is_a(owner_of(piece), kind->within)))
            return kind;
    return NULL;
}

static bool is_derived(const MergeFormat *format, const Piece *piece)
{
    const Kind *kind = piece->parent->kind;
    if (piece->parent->type == PIECE_FILE)
        return words_have("#declaration #doctype", piece->name);
    return kind &&
           (words_have(kind->derived, piece->name) || words_have(kind->encoded, piece->name) ||
            (format->derived_prefix && g_str_has_prefix(piece->name, format->derived_prefix)));
}

static void assign_to_children(Merger *merger, Piece *parent)
{
    FOR_EACH_PIECE(piece, parent) {
        piece->side = parent->side;
        piece->is_derived = is_derived(merger->format, piece);
        if (is_encoded(piece))
            continue;
        piece->kind = kind_of(merger, piece);
        if (piece->value)
            piece->meaning = merger->format->meaning(merger->pool, piece);
        assign_to_children(merger, piece);
    }
}

void meaning_assign(Merger *merger, Side side)
{
    merger->files[side]->side = (int)side;
    assign_to_children(merger, merger->files[side]);
    meaning_update(merger->files[side]);
}

static uint64_t digest_of_value(const Piece *piece)
{
    if (!piece->meaning)
        return 0;
    uint64_t digest = digest_mix(digest_of_text(piece->name), digest_of_text(piece->meaning));
    bool is_json_text = piece->type == PIECE_JSON_VALUE && *piece->text == '"';
    return digest_mix(digest + is_json_text, piece->target ? piece->target->serial : 0);
}

/* `keeper` is SIDE_RESULT to take the children's digests as they are. */
static uint64_t digest_of_children(const Piece *piece, Side keeper)
{
    uint64_t sum = piece->cells ? grid_digest(piece->cells) : 0;
    uint64_t sequence = 0;
    FOR_EACH_PIECE(child, piece) {
        bool is_kept =
            keeper != SIDE_RESULT && has_trait(child, KIND_MOVABLE) && child->match->pieces[keeper];
        if (child->is_derived || is_kept)
            continue;
        uint64_t digest = keeper == SIDE_RESULT || child->value ? child->digest
                                                                : digest_of_children(child, keeper);
        if (has_trait(child, KIND_ORDERED) || (!child->kind && piece->type == PIECE_ARRAY))
            sequence = digest_mix(sequence, digest);
        else
            sum += digest;
    }
    bool says_nothing =
        sum == 0 && sequence == 0 && (piece->type == PIECE_ARRAY || has_trait(piece, KIND_WRAPPER));
    if (piece->kind && piece->kind->content)
        says_nothing = digest_of(piece_child(piece, piece->kind->content)) == 0;
    return says_nothing ? 0 : digest_mix(digest_mix(digest_of_text(piece->name), sum), sequence);
}

void meaning_update(Piece *piece)
{
    if (!piece || is_encoded(piece))
        return;
    FOR_EACH_PIECE(child, piece)
        meaning_update(child);
    piece->digest = piece->value ? digest_of_value(piece) : digest_of_children(piece, SIDE_RESULT);
}

void meaning_update_all(Merger *merger)
{
    FOR_EACH_SIDE(side)
        meaning_update(merger->files[side]);
}

uint64_t meaning_left_behind(const Piece *piece, Side side)
{
    return piece->value ? piece->digest : digest_of_children(piece, side);
}

const char *meaning_of_numbers(Pool *pool, const char *value)
{
    if (*value == '[' && strpbrk(value, " \t\r\n")) {
        g_auto(GStrv) parts = g_strsplit_set(value, " \t\r\n", -1);
        return pool_keep(pool, g_strjoinv("", parts), g_free);
    }
    double number = 0;
    if (!strchr(value, '.') || !text_to_number(value, &number))
        return value;
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, "%.15g", number + 0.0);
    return pool_text(pool, text, strlen(text));
}

static void gather(const Piece *parent, const char *noun, bool enters_scopes, GPtrArray *found)
{
    FOR_EACH_PIECE(piece, parent) {
        if (noun ? is_a(piece, noun) : piece->kind != NULL)
            g_ptr_array_add(found, piece);
        if (piece->children && !is_encoded(piece) &&
            (enters_scopes || !has_trait(piece, KIND_SCOPE)))
            gather(piece, noun, enters_scopes, found);
    }
}

GPtrArray *pieces_in_scope(const Piece *top, const char *noun)
{
    GPtrArray *found = g_ptr_array_new();
    gather(top, noun, false, found);
    return found;
}

GPtrArray *pieces_anywhere(const Piece *top, const char *noun)
{
    GPtrArray *found = g_ptr_array_new();
    gather(top, noun, true, found);
    return found;
}
