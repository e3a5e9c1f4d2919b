#include "export/film/loop_length.h"

#include "base/limits.h"

/* Each period votes for the lengths that are its multiples, to the nearest millisecond. */
static void vote(int *votes, double period)
{
    for (int turns = 1; turns * period < LIMIT_LOOP_MS + 0.5; turns++)
        votes[lround(turns * period)]++;
}

LoopLength loop_length_of(GHashTable *animations)
{
    g_autofree int *votes = g_new0(int, LIMIT_LOOP_MS + 1);
    g_autoptr(GHashTable) periods =
        g_hash_table_new_full(g_double_hash, g_double_equal, g_free, NULL);
    double longest_once = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, animations);
    for (void *key; g_hash_table_iter_next(&each, &key, NULL);) {
        const Animation *animation = key;
        double period = animation_duration(animation);
        if (!animation->loops)
            longest_once = greater(longest_once, period);
        else if (period >= 1 && g_hash_table_add(periods, g_memdup2(&period, sizeof period)))
            vote(votes, period);
    }
    int wanted = (int)g_hash_table_size(periods);
    int best = ceil_to_int(lesser(longest_once, LIMIT_LOOP_MS));
    for (int length = best; length <= LIMIT_LOOP_MS; length++)
        best = votes[length] > votes[best] ? length : best;
    if (wanted > 0 && votes[best] == 0)
        best = LIMIT_LOOP_MS;
    return (LoopLength){best, votes[best] == wanted && longest_once <= LIMIT_LOOP_MS};
}
