/* Ids, and the values that refer to things by them. Both sides take new ids from the same counter,
 * so an id means something only within its own version. References are therefore merged as their
 * targets, and get their numbers at the end. */
#pragma once

#include "compare/merge/merger.h"

/* The things of a file by their ids, in each version. They must be matched. */
typedef struct IdTable IdTable;

IdTable *id_table_create(const Merger *merger);
void id_table_free(IdTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IdTable, id_table_free)

/* What has that id in that version or, failing that, in another. NULL if nothing has. */
Match *id_table_find(const IdTable *table, Side side, const char *noun, const char *id);

/* Makes a piece refer to the thing whose id is the first number in its value. */
void id_table_resolve(const IdTable *table, Side side, const char *noun, Piece *reference);

/* Whether a thing of the result may keep an id that another has. It may record a dispute. */
typedef bool (*ClashJudge)(Merger *merger, const Piece *keeper, const Piece *other, int new_id);

/* Gives a new id to each thing of the result whose id the other side used for something else, and
 * to each that lacks one only because its side's editor was older. Then mends the counter and the
 * references. `judge` may be NULL. */
void numbering_finish(Merger *merger, const char *counter, ClashJudge judge);

/* The first of `count` free ids, for things that the merge adds. */
int numbering_take_ids(Merger *merger, const char *counter, int count);

/* The first number in a text, or -1. */
int first_number_in(const char *text);

/* The text with another first number. The pool keeps it. */
const char *with_first_number(Pool *pool, const char *text, int number);
