/* Finds which pieces of the three versions are one thing. Each kind has a list of clues, such as
 * "the same id and name", and each clue pairs what the better ones have left over. Attributes and
 * JSON's members go by their names. A piece that pairs with nothing gets a Match of its own. */
#pragma once

#include "compare/merge/merger.h"

/* Matches the files and their roots, and returns the Match of the roots. */
Match *match_roots(Merger *merger);

/* Matches the pieces with that noun within a scope, for a format that must know some things before
 * it can read others. Those that are matched already stay so. */
void match_kind(Merger *merger, const Match *scope, const char *noun);

/* Matches all that is left. */
void match_everything(Merger *merger);

/* The matches of the pieces with that noun in any version of a scope, each once. The caller frees
 * the array. */
GPtrArray *matches_in_scope(const Match *scope, const char *noun);
