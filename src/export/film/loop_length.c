#include "export/film/loop_length.h"

#include "base/limits.h"

static int compare_durations(const void *first, const void *second)
{
    double a = animation_duration(*(const Animation *const *)first);
    double b = animation_duration(*(const Animation *const *)second);
    return (a > b) - (a < b);
}

/* A period votes for the lengths that are its multiples, to the nearest millisecond. */
static void vote(guint *votes, double period, guint weight)
{
    for (int turns = 1; weight > 0 && turns * period < LIMIT_LOOP_MS + 0.5; turns++)
        votes[lround(turns * period)] += weight;
}

LoopLength loop_length_of(GPtrArray *animations)
{
    g_autofree guint *votes = g_new0(guint, LIMIT_LOOP_MS + 1);
    guint voters = 0;
    double longest_once = 0;
    g_ptr_array_sort(animations, compare_durations);
    for (guint i = 0; i < animations->len;) {
        double period = animation_duration(animations->pdata[i]);
        guint weight = 0;
        for (; i < animations->len && animation_duration(animations->pdata[i]) == period; i++) {
            const Animation *animation = animations->pdata[i];
            weight += animation->loops && period >= 1;
            longest_once = animation->loops ? longest_once : period;
        }
        vote(votes, period, weight);
        voters += weight;
    }
    int best = ceil_to_int(lesser(longest_once, LIMIT_LOOP_MS));
    for (int length = best; length <= LIMIT_LOOP_MS; length++)
        best = votes[length] > votes[best] ? length : best;
    if (voters > 0 && votes[best] == 0)
        best = LIMIT_LOOP_MS;
    return (LoopLength){best, votes[best] == voters && longest_once <= LIMIT_LOOP_MS};
}
