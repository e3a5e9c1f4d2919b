#include "reach/archive.h"

/* A moment that has been tried this often makes way for another of its class. In that one, a lift
 * or an enemy may be better placed. */
enum { TRIES_OF_A_MOMENT = 4 };

typedef struct {
    uint64_t class;
    Moment *moment;
    guint tries;    /* of this moment */
    guint visits;   /* by how many runs */
    guint last_run; /* the latest of those */
    double chance;  /* of being picked, as a share of the sum of all */
} Entry;

struct Archive {
    GPtrArray *entries;
    GHashTable *by_class;
    guint run;
};

Moment *moment_create(Moment moment)
{
    return g_rc_box_dup(sizeof moment, &moment);
}

static void moment_clear(void *data)
{
    Moment *moment = data;
    snapshot_free(moment->snapshot);
    g_byte_array_unref(moment->keys);
}

void moment_release(Moment *moment)
{
    if (moment)
        g_rc_box_release_full(moment, moment_clear);
}

static void entry_free(void *entry)
{
    moment_release(((Entry *)entry)->moment);
    g_free(entry);
}

Archive *archive_create(void)
{
    return g_memdup2(&(Archive){g_ptr_array_new_with_free_func(entry_free),
                                g_hash_table_new(g_int64_hash, g_int64_equal)},
                     sizeof(Archive));
}

void archive_free(Archive *archive)
{
    g_hash_table_unref(archive->by_class);
    g_ptr_array_unref(archive->entries);
    g_free(archive);
}

ClassState archive_visit(Archive *archive, uint64_t class, guint ticks)
{
    Entry *entry = g_hash_table_lookup(archive->by_class, &class);
    if (!entry)
        return CLASS_NEW;
    entry->visits += entry->last_run != archive->run;
    entry->last_run = archive->run;
    bool is_much_sooner = ticks + TICKS_PER_SECOND < entry->moment->keys->len;
    return entry->tries >= TRIES_OF_A_MOMENT || (is_much_sooner && entry->tries > 0)
               ? CLASS_WANTS_MOMENT
               : CLASS_HAS_MOMENT;
}

void archive_put(Archive *archive, uint64_t class, Moment *moment)
{
    Entry *entry = g_hash_table_lookup(archive->by_class, &class);
    if (!entry) {
        entry = g_memdup2(&(Entry){class, .visits = 1, .last_run = archive->run}, sizeof *entry);
        g_ptr_array_add(archive->entries, entry);
        g_hash_table_insert(archive->by_class, &entry->class, entry);
    }
    moment_release(entry->moment);
    entry->moment = g_rc_box_acquire(moment);
    entry->tries = 0;
}

static double chance_of(const Entry *entry, const Reach *level, const Goal *goal)
{
    enum { NEAR_TILES = 4 };
    double rarity = 1.0 / entry->visits;
    if (!goal)
        return rarity * rarity * rarity;
    if (entry->moment->level != level)
        return 0;
    Vec way = vec_subtract(box_centre(goal->box), entry->moment->position);
    double nearness = 1 / (NEAR_TILES + vec_length(way) / level->tile.width);
    return rarity * rarity * nearness * nearness * nearness * nearness;
}

Moment *archive_pick(Archive *archive, Random *random, const Reach *level, const Goal *goal)
{
    g_assert(archive->entries->len > 0);
    Entry **entries = (Entry **)archive->entries->pdata;
    double sum = 0;
    for (guint i = 0; i < archive->entries->len; i++)
        sum += entries[i]->chance = chance_of(entries[i], level, goal);
    double left = random_fraction(random) * sum;
    guint index = 0;
    while (index + 1 < archive->entries->len && left >= entries[index]->chance)
        left -= entries[index++]->chance;
    entries[index]->tries++;
    entries[index]->visits++;
    entries[index]->last_run = ++archive->run;
    return g_rc_box_acquire(entries[index]->moment);
}

size_t archive_weight(const Archive *archive)
{
    size_t weight = 0;
    for (guint i = 0; i < archive->entries->len; i++)
        weight += ((const Entry *)archive->entries->pdata[i])->moment->weight;
    return weight;
}
