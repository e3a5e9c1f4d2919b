#include "check/misspelling.h"

#include "base/spelling.h"

enum {
    MOST_RARE_USES = 3,
    TIMES_AS_COMMON = 5,
    MOST_CANDIDATES = 256, /* so that a file of many names does not take quadratic time */
};

bool misspelling_is_rare(int uses)
{
    return uses <= MOST_RARE_USES;
}

/* Not the sum, since the sample may include the file. */
static int uses_of(Name name, NameScope scope, const NameTally *own, const NameTally *sample)
{
    int in_sample = sample ? name_tally_count(sample, scope, name) : 0;
    return MAX(in_sample, name_tally_count(own, scope, name));
}

Name misspelling_of_common(Name name, NameScope scope, const NameTally *own,
                           const NameTally *sample)
{
    int rare_uses = uses_of(name, scope, own, sample);
    if (!misspelling_is_rare(rare_uses))
        return NULL;
    const GPtrArray *lists[] = {sample ? name_tally_names(sample, scope) : NULL,
                                name_tally_names(own, scope)};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (guint j = 0; lists[i] && j < MIN(lists[i]->len, MOST_CANDIDATES); j++) {
            Name other = lists[i]->pdata[j];
            /* Many games ignore letter case, and nothing here says whether this one does. */
            if (uses_of(other, scope, own, sample) >= TIMES_AS_COMMON * rare_uses &&
                g_ascii_strcasecmp(name, other) != 0 && misspelling_of(name, other))
                return other;
        }
    }
    return NULL;
}
