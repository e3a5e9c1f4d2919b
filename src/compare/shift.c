/* Patches of cells that occur once in each version vote for offsets. The offsets with the most
 * votes, and those that an editor's resize dialog offers, are then compared cell by cell. */
#include "compare/shift.h"

#include <glib.h>
#include <stdint.h>
#include <string.h>

#include "base/random.h"

enum {
    MOST_SAMPLE_BITS = 11,
    MOST_VOTED_OFFSETS = 4,
    /* With fewer changed cells than this, a map of the same size was edited and not shifted. */
    FEWEST_CELLS_SHIFTED = 16,
    /* An offset is clearly the better of two if this many times as many cells speak for it. */
    CLEAR_MAJORITY = 4,
};

/* Small patches suit small or much repainted maps, and large ones suit maps of few tiles. */
static const int PATCH_SIDES[] = {1, 3, 8};

typedef struct {
    int x, y;
} Offset;

typedef struct {
    const GridPair *layers;
    size_t count;
} Layers;

static inline uint64_t cell_at(const FlatGrid *grid, int x, int y)
{
    size_t index = (size_t)y * (size_t)grid->width + (size_t)x;
    return grid->cell_size == sizeof(uint32_t) ? ((const uint32_t *)grid->cells)[index]
                                               : ((const uint64_t *)grid->cells)[index];
}

static inline bool holds(const FlatGrid *grid, int x, int y)
{
    return x >= 0 && y >= 0 && x < grid->width && y < grid->height;
}

/* Of the patches whose hashes start with the same bits, the one with the greatest hash. Both
 * versions tend to keep the same patches this way, however many there are. */
typedef struct {
    uint64_t hash;
    int x, y;
    bool is_repeated;
} Sample;

static uint64_t power(uint64_t base, int exponent)
{
    uint64_t result = 1;
    while (exponent-- > 0)
        result *= base;
    return result;
}

/* Hashes every patch of side by side cells, rolling down each column and then along each row.
 * The caller frees the 2^bits samples. */
static Sample *sample_patches(const FlatGrid *grid, int side, unsigned bits)
{
    const uint64_t down = 0x9e3779b97f4a7c15U;
    const uint64_t across = 0xc2b2ae3d27d4eb4fU;
    const uint64_t top_weight = power(down, side);
    const uint64_t left_weight = power(across, side);
    Sample *samples = g_new0(Sample, (size_t)1 << bits);
    g_autofree uint64_t *columns = g_new0(uint64_t, (size_t)grid->width);
    for (int y = 0; y < grid->height; y++) {
        uint64_t patch = 0;
        for (int x = 0; x < grid->width; x++) {
            uint64_t top = y >= side ? cell_at(grid, x, y - side) : 0;
            columns[x] = columns[x] * down + cell_at(grid, x, y) - top * top_weight;
            patch = patch * across + columns[x] - (x >= side ? columns[x - side] * left_weight : 0);
            if (!patch)
                continue;
            uint64_t hash = random_bits(&(Random){patch});
            Sample *sample = &samples[hash >> (64 - bits)];
            if (hash >= sample->hash)
                *sample = (Sample){hash, x, y, hash == sample->hash};
        }
    }
    return samples;
}

static void collect_votes(const GridPair *layer, int side, GArray *votes)
{
    gulong area = (gulong)layer->before.width * (gulong)layer->before.height;
    unsigned bits = MIN(g_bit_storage(area) + 1, MOST_SAMPLE_BITS);
    g_autofree Sample *old = sample_patches(&layer->before, side, bits);
    g_autofree Sample *new = sample_patches(&layer->after, side, bits);
    for (size_t i = 0; i < (size_t)1 << bits; i++) {
        Offset vote = {new[i].x - old[i].x, new[i].y - old[i].y};
        if (old[i].hash && old[i].hash == new[i].hash && !old[i].is_repeated && !new[i].is_repeated)
            g_array_append_val(votes, vote);
    }
}

static int compare_offsets(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(Offset));
}

static void add_candidate(GArray *candidates, Offset offset)
{
    for (guint i = 0; i < candidates->len; i++)
        if (compare_offsets(&g_array_index(candidates, Offset, i), &offset) == 0)
            return;
    g_array_append_val(candidates, offset);
}

typedef struct {
    Offset offset;
    int votes;
} Tally;

static int most_votes_first(const void *a, const void *b)
{
    return ((const Tally *)b)->votes - ((const Tally *)a)->votes;
}

static void add_voted_candidates(Layers map, GArray *candidates)
{
    g_autoptr(GArray) votes = g_array_new(FALSE, FALSE, sizeof(Offset));
    for (size_t i = 0; i < map.count; i++)
        for (size_t j = 0; j < G_N_ELEMENTS(PATCH_SIDES); j++)
            collect_votes(&map.layers[i], PATCH_SIDES[j], votes);
    g_array_sort(votes, compare_offsets);
    g_autoptr(GArray) tallies = g_array_new(FALSE, FALSE, sizeof(Tally));
    for (guint i = 0; i < votes->len; i++) {
        Tally tally = {g_array_index(votes, Offset, i)};
        if (i == 0 || compare_offsets(&g_array_index(votes, Offset, i - 1), &tally.offset) != 0)
            g_array_append_val(tallies, tally);
        g_array_index(tallies, Tally, tallies->len - 1).votes++;
    }
    g_array_sort(tallies, most_votes_first);
    for (guint i = 0; i < MIN(tallies->len, MOST_VOTED_OFFSETS); i++)
        add_candidate(candidates, g_array_index(tallies, Tally, i).offset);
}

/* The old map in each corner of the new, in the middle of each side, and in the centre. */
static void add_anchored_candidates(const GridPair *layer, GArray *candidates)
{
    int wider = layer->after.width - layer->before.width;
    int taller = layer->after.height - layer->before.height;
    for (int y = 0; y <= 2; y++)
        for (int x = 0; x <= 2; x++)
            add_candidate(candidates, (Offset){wider * x / 2, taller * y / 2});
}

/* How the new cells compare with the old ones that an offset puts in their places. */
typedef struct {
    size_t kept;    /* old tiles that are still there */
    size_t lost;    /* old tiles that were erased or painted over */
    size_t painted; /* new tiles where there was none, or no map */
} Fit;

static Fit measure_fit(Layers map, Offset offset)
{
    Fit fit = {0};
    for (const GridPair *layer = map.layers; layer < map.layers + map.count; layer++) {
        for (int y = 0; y < layer->after.height; y++) {
            for (int x = 0; x < layer->after.width; x++) {
                bool was_inside = holds(&layer->before, x - offset.x, y - offset.y);
                uint64_t old = was_inside ? cell_at(&layer->before, x - offset.x, y - offset.y) : 0;
                uint64_t new = cell_at(&layer->after, x, y);
                fit.kept += old && old == new;
                fit.lost += old && old != new;
                fit.painted += !old && new;
            }
        }
    }
    return fit;
}

static size_t count_changed(Fit fit)
{
    return fit.lost + fit.painted;
}

/* 1 if the offset explains the new cell, and -1 if it does not. A tile beyond the old map's edge
 * gives 0, since a designer who enlarges a map may fill the new part with anything. */
static inline int explains(const GridPair *layer, Offset offset, int x, int y)
{
    uint64_t new = cell_at(&layer->after, x, y);
    if (!holds(&layer->before, x - offset.x, y - offset.y))
        return new == 0;
    return cell_at(&layer->before, x - offset.x, y - offset.y) == new ? 1 : -1;
}

/* The numbers of cells that one of two offsets explains and the other does not. */
typedef struct {
    size_t first, second;
} Support;

static Support count_support(Layers map, Offset first, Offset second)
{
    Support support = {0};
    Support at_edges = {0}; /* where the other offset leaves a tile beyond the old map */
    for (const GridPair *layer = map.layers; layer < map.layers + map.count; layer++) {
        for (int y = 0; y < layer->after.height; y++) {
            for (int x = 0; x < layer->after.width; x++) {
                int lead = explains(layer, first, x, y) - explains(layer, second, x, y);
                support.first += lead == 2;
                support.second += lead == -2;
                at_edges.first += lead == 1;
                at_edges.second += lead == -1;
            }
        }
    }
    bool edges_decide = !support.first && !support.second && (!at_edges.first || !at_edges.second);
    return edges_decide ? at_edges : support;
}

/* Drops the offsets that keep under half as many tiles as another. They may leave so little of the
 * old map in view that nothing speaks against them. */
static void drop_poor_candidates(Layers map, GArray *candidates)
{
    g_autofree size_t *kept = g_new(size_t, candidates->len);
    size_t most = 0;
    for (guint i = 0; i < candidates->len; i++) {
        kept[i] = measure_fit(map, g_array_index(candidates, Offset, i)).kept;
        most = MAX(most, kept[i]);
    }
    for (guint i = candidates->len; i-- > 0;)
        if (2 * kept[i] < most)
            g_array_remove_index(candidates, i);
}

/* Of equally good offsets, the first wins. */
static Offset find_best(Layers map, const GArray *candidates)
{
    Offset best = g_array_index(candidates, Offset, 0);
    for (guint i = 1; i < candidates->len; i++) {
        Support support = count_support(map, best, g_array_index(candidates, Offset, i));
        if (support.second > support.first)
            best = g_array_index(candidates, Offset, i);
    }
    return best;
}

static bool beats_all(Layers map, Offset best, const GArray *rivals)
{
    for (guint i = 0; i < rivals->len; i++) {
        Offset rival = g_array_index(rivals, Offset, i);
        if (compare_offsets(&best, &rival) == 0)
            continue;
        Support support = count_support(map, best, rival);
        if (support.first <= CLEAR_MAJORITY * support.second)
            return false;
    }
    return true;
}

static bool was_resized(Layers map)
{
    for (const GridPair *layer = map.layers; layer < map.layers + map.count; layer++)
        if (layer->before.width != layer->after.width ||
            layer->before.height != layer->after.height)
            return true;
    return false;
}

Shift shift_find(const GridPair *layers, size_t count)
{
    const Shift none = {0, 0, true, true};
    Layers map = {layers, count};
    bool is_resized = was_resized(map);
    size_t changed_in_place = count_changed(measure_fit(map, (Offset){0, 0}));
    if (!is_resized && changed_in_place < FEWEST_CELLS_SHIFTED)
        return none;

    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Offset));
    add_anchored_candidates(&layers[0], candidates);
    add_voted_candidates(map, candidates);
    drop_poor_candidates(map, candidates);
    Offset best = find_best(map, candidates);
    Fit fit = measure_fit(map, best);
    if (!is_resized && 2 * count_changed(fit) > changed_in_place)
        return none;

    /* A map of stripes fits as well one cell further along them. That raises no doubt if it neither
     * moved nor changed its size in that direction. */
    for (int step = -1; step <= 1; step += 2) {
        if (best.x != 0 || layers[0].before.width != layers[0].after.width)
            add_candidate(candidates, (Offset){best.x + step, best.y});
        if (best.y != 0 || layers[0].before.height != layers[0].after.height)
            add_candidate(candidates, (Offset){best.x, best.y + step});
    }
    bool is_certain = fit.kept > fit.lost && beats_all(map, best, candidates);
    return is_certain || is_resized ? (Shift){best.x, best.y, is_certain, fit.kept > fit.lost}
                                    : none;
}
