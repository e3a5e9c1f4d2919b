#include "support/merging.h"

#include "base/text.h"
#include "support/seeds.h"

char *edited(const char *text, const char *const *edits)
{
    GString *result = g_string_new(text);
    for (; *edits; edits += 2)
        if (g_string_replace(result, edits[0], edits[1], 1) == 0)
            fail_msg("\"%s\" is not in \"%s\"", edits[0], result->str);
    return g_string_free(result, FALSE);
}

static char *with_quotes(const char *text, char old, char new)
{
    char *copy = g_strdup(text);
    return *text == '{' ? g_strdelimit(copy, (char[]){old, '\0'}, new) : copy;
}

MergeOutcome *merge_texts(const char *base, const char *ours, const char *theirs, int preferred)
{
    MergeRequest request = {.names = {"base", "ours", "theirs"},
                            .path = "a",
                            .preferred = preferred < 0 ? SIDE_OURS : (Side)preferred,
                            .settles_conflicts = preferred >= 0};
    const char *texts[] = {base, ours, theirs};
    for (int side = 0; side < SIDES; side++)
        request.contents[side] =
            g_bytes_new_take(with_quotes(texts[side], '\'', '"'), strlen(texts[side]));
    for (int side = 0; side < SIDES; side++)
        seeds_keep(request.names[side], g_bytes_get_data(request.contents[side], NULL),
                   g_bytes_get_size(request.contents[side]));
    g_autoptr(Faults) faults = faults_create();
    g_autoptr(Merged) merged = merge_files(&request, faults);
    for (int side = 0; side < SIDES; side++)
        g_bytes_unref(request.contents[side]);
    MergeOutcome *outcome = g_new0(MergeOutcome, 1);
    outcome->report = merged ? merged_in_words(merged, "a") : g_strdup(faults_get(faults, 0)->line);
    if (merged) {
        g_autofree char *text =
            g_strndup(g_bytes_get_data(merged->content, NULL), g_bytes_get_size(merged->content));
        outcome->text = with_quotes(text, '"', '\'');
        for (guint i = 0; i < merged->conflicts->len; i++)
            outcome->conflict_count += !((const Conflict *)merged->conflicts->pdata[i])->is_settled;
    }
    return outcome;
}

MergeOutcome *merge_edits(const char *base, const char *const *ours, const char *const *theirs)
{
    g_autofree char *our_text = edited(base, ours);
    g_autofree char *their_text = edited(base, theirs);
    MergeOutcome *outcome = merge_texts(base, our_text, their_text, -1);
    if (!outcome->text)
        fail_msg("%s", outcome->report);
    return outcome;
}

void merge_outcome_free(MergeOutcome *outcome)
{
    g_free(outcome->text);
    g_free(outcome->report);
    g_free(outcome);
}

void assert_merges(const char *base, const char *const *ours, const char *const *theirs,
                   const char *const *result)
{
    g_autofree char *half = edited(base, result ? NO_EDITS : ours);
    g_autofree char *wanted = edited(half, result ? result : theirs);
    for (int swapped = 0; swapped < (result ? 1 : 2); swapped++) {
        g_autoptr(MergeOutcome) outcome =
            merge_edits(base, swapped ? theirs : ours, swapped ? ours : theirs);
        if (outcome->conflict_count > 0)
            fail_msg("%s", outcome->report);
        size_t same = 0;
        while (wanted[same] && wanted[same] == outcome->text[same])
            same++;
        same -= MIN(same, 40);
        if (strcmp(outcome->text, wanted) != 0)
            fail_msg("the result has\n%.200s\nwhere this was wanted:\n%.200s", outcome->text + same,
                     wanted + same);
    }
}

char *assert_conflicts(const char *base, const char *const *ours, const char *const *theirs,
                       const char *report)
{
    g_autoptr(MergeOutcome) outcome = merge_edits(base, ours, theirs);
    if (!text_matches(report, outcome->report))
        fail_msg("the report is\n%s\nwhere this was wanted:\n%s", outcome->report, report);
    assert_true(outcome->conflict_count > 0);
    return g_steal_pointer(&outcome->text);
}
