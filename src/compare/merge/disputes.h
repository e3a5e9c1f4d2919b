/* Records conflicts, and puts them into words. Each is settled if the request says so, unless the
 * caller knows better. */
#pragma once

#include "compare/merge/merger.h"

/* Each of these returns a conflict whose values the caller sets. `aspect` may be NULL. */
Conflict *dispute_aspect(Merger *merger, const Match *match, const char *aspect);
Conflict *dispute_cells(Merger *merger, const Match *layer, Rect cells);

/* These set the values too, and mark the Match as disputed. The first lists what the versions that
 * have the thing disagree on. */
Conflict *dispute_thing(Merger *merger, Match *match);
void dispute_group(Merger *merger, const Match *owner, const ValueGroup *group);
Conflict *dispute_parent(Merger *merger, Match *match);
void dispute_order(Merger *merger, const Match *parent, GPtrArray *const lists[SIDES]);

/* Forgets all but the first `count`. */
void disputes_keep(Merger *merger, guint count);
void conflict_free(Conflict *conflict);

/* As in: object "lever" #2. The second starts with its owners. The caller frees both. */
char *piece_in_words(const Piece *piece);
char *piece_path_in_words(const Piece *piece);

/* What it holds, or "none" if it is NULL. The caller frees it. */
char *piece_value_in_words(const Piece *piece);
