/* Merges of texts that a test makes from one base by replacing parts of it. */
#pragma once

#include "compare/merge/merge.h"
#include "support/test.h"

/* Pairs of an old text, which must be there, and a new one. Each replaces the first occurrence. */
#define EDITS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define NO_EDITS ((const char *const[]){NULL})

/* The caller frees it. */
char *edited(const char *text, const char *const *edits);

typedef struct {
    char *text, *report; /* the text is NULL after trouble */
    int conflict_count;  /* of those that are not settled */
} MergeOutcome;

/* In JSON, ' stands for ", in the texts and in the result. `preferred` is -1 for none. */
MergeOutcome *merge_texts(const char *base, const char *ours, const char *theirs, int preferred);
MergeOutcome *merge_edits(const char *base, const char *const *ours, const char *const *theirs);
void merge_outcome_free(MergeOutcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MergeOutcome, merge_outcome_free)

/* The merge is clean, and its result is the base with the `result` edits, byte for byte. If that is
 * NULL it has both sides' edits, whichever side is which. */
void assert_merges(const char *base, const char *const *ours, const char *const *theirs,
                   const char *const *result);

/* The report must be these lines, in which * stands for any text. Returns the result, which the
 * caller frees. */
char *assert_conflicts(const char *base, const char *const *ours, const char *const *theirs,
                       const char *report);
