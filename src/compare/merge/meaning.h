/* What pieces mean, apart from their spelling. A piece's digest stands for all of that: it leaves
 * out defaults, derived values, and the order of what has none. Something that says nothing has the
 * digest 0, like a piece that is not there. */
#pragma once

#include "compare/merge/merger.h"

/* Gives a file's pieces their kinds, meanings and digests. */
void meaning_assign(Merger *merger, Side side);

/* Works out the digests again, after meanings, targets or cells have changed. Takes NULL. */
void meaning_update(Piece *piece);
void meaning_update_all(Merger *merger);

/* Its digest without the movable things in it that `side` still has, wherever they are there. */
uint64_t meaning_left_behind(const Piece *piece, Side side);

/* A number in one spelling, and a list of numbers without its white space. Other text stays. */
const char *meaning_of_numbers(Pool *pool, const char *value);

static inline uint64_t digest_of(const Piece *piece)
{
    return piece ? piece->digest : 0;
}

uint64_t digest_mix(uint64_t mix, uint64_t more);
uint64_t digest_of_text(const char *text);

/* Of the children with these names, which have spaces between them. */
uint64_t digest_of_parts(const Piece *piece, const char *names);

/* A table from digests to pieces, which the caller frees. A digest that it lacks gives NULL. */
GHashTable *digest_table_create(void);
void digest_table_set(GHashTable *table, uint64_t digest, Piece *piece);
Piece *digest_table_get(GHashTable *table, uint64_t digest);

static inline bool has_trait(const Piece *piece, KindTrait trait)
{
    return piece && piece->kind && (piece->kind->traits & trait);
}

bool is_a(const Piece *piece, const char *noun);

/* Whether it is merged as one value. */
bool is_whole(const Match *match);

/* Whether it holds the cells of its parent. Such a piece is neither matched inside nor merged. */
bool is_encoded(const Piece *piece);

/* The nearest ancestor that has a kind and is no wrapper, or NULL. */
Piece *owner_of(const Piece *piece);

/* The piece itself or its nearest ancestor with that noun, or NULL. */
const Piece *enclosing(const Piece *piece, const char *noun);

/* Its id in one spelling, or NULL if it has none. */
const char *id_text_of(const Piece *piece);

/* The group that a value belongs to, or NULL. */
const ValueGroup *group_of(const Piece *piece);

/* The descendants with that noun, or with any kind if that is NULL, in the file's order. The
 * first does not look into inner scopes. The caller frees the array. `top` may be NULL. */
GPtrArray *pieces_in_scope(const Piece *top, const char *noun);
GPtrArray *pieces_anywhere(const Piece *top, const char *noun);
