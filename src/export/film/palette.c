#include "export/film/palette.h"

#include <glib.h>
#include <math.h>

enum { FIRST_TABLE_BITS = 11, CHANNELS = 3 };

typedef struct {
    Pixel colour; /* 0 in a free slot */
    union {
        uint32_t pixels; /* while counting */
        uint32_t index;  /* afterwards */
    };
} Entry;

/* A hash table with open addressing, which is at most half full. */
struct Palette {
    Entry *slots;
    int bits, count;
};

/* Colours that are to share an index, and where they are best cut in two. */
typedef struct {
    Entry *entries;
    int count;
    int channel;
    double mean, spread; /* along that channel */
} Cluster;

Palette *palette_create(void)
{
    Palette *palette = g_new(Palette, 1);
    *palette = (Palette){g_new0(Entry, 1U << FIRST_TABLE_BITS), FIRST_TABLE_BITS};
    return palette;
}

void palette_free(Palette *palette)
{
    g_free(palette->slots);
    g_free(palette);
}

/* The colour's slot, or the free one where it belongs. */
static Entry *find(const Palette *palette, Pixel colour)
{
    uint32_t at = colour * 0x9e3779b1U >> (32 - palette->bits);
    while (palette->slots[at].colour && palette->slots[at].colour != colour)
        at = (at + 1) & ((1U << palette->bits) - 1);
    return &palette->slots[at];
}

static void grow(Palette *palette)
{
    g_autofree Entry *old = palette->slots;
    size_t old_size = (size_t)1 << palette->bits++;
    palette->slots = g_new0(Entry, 2 * old_size);
    for (size_t i = 0; i < old_size; i++)
        if (old[i].colour)
            *find(palette, old[i].colour) = old[i];
}

void palette_count(Palette *palette, Pixel colour, int pixels)
{
    Entry *entry = find(palette, colour);
    entry->pixels += (uint32_t)pixels;
    if (entry->colour)
        return;
    entry->colour = colour;
    if (++palette->count > 1 << (palette->bits - 1))
        grow(palette);
}

int palette_colour_count(const Palette *palette)
{
    return palette->count;
}

bool palette_has(const Palette *palette, Pixel colour)
{
    return find(palette, colour)->colour != 0;
}

uint8_t palette_index(const Palette *palette, Pixel colour)
{
    return (uint8_t)find(palette, colour)->index;
}

static int channel_of(Pixel colour, int channel)
{
    return (int)(colour >> 8 * channel & 0xff);
}

/* A colour weighs the root of its pixels, so that a wide sky cannot take all the indexes from a
 * small sprite. */
static Cluster cluster_of(Entry *entries, int count)
{
    double total = 0;
    double sums[CHANNELS] = {0};
    double squares[CHANNELS] = {0};
    for (int i = 0; i < count; i++) {
        double weight = floor(sqrt(entries[i].pixels)); /* whole, so that the sums are exact */
        total += weight;
        for (int channel = 0; channel < CHANNELS; channel++) {
            double value = channel_of(entries[i].colour, channel);
            sums[channel] += weight * value;
            squares[channel] += weight * value * value;
        }
    }
    Cluster cluster = {entries, count};
    for (int channel = 0; channel < CHANNELS; channel++) {
        double mean = sums[channel] / total;
        double spread = squares[channel] - mean * sums[channel];
        if (spread > cluster.spread)
            cluster = (Cluster){entries, count, channel, mean, spread};
    }
    return cluster;
}

/* Keeps the colours below the mean, and returns the rest. */
static Cluster split(Cluster *cluster)
{
    Entry *entries = cluster->entries;
    int count = cluster->count;
    int below = 0;
    for (int i = 0; i < count; i++) {
        Entry entry = entries[i];
        if (channel_of(entry.colour, cluster->channel) < cluster->mean) {
            entries[i] = entries[below];
            entries[below++] = entry;
        }
    }
    g_assert(below > 0 && below < count);
    *cluster = cluster_of(entries, below);
    return cluster_of(entries + below, count - below);
}

/* The colour that is nearest to the mean of its pixels. A real colour keeps flat areas exact. */
static Pixel typical_colour(const Cluster *cluster)
{
    double total = 0;
    double sums[CHANNELS] = {0};
    for (const Entry *entry = cluster->entries; entry < cluster->entries + cluster->count;
         entry++) {
        total += entry->pixels;
        for (int channel = 0; channel < CHANNELS; channel++)
            sums[channel] += (double)entry->pixels * channel_of(entry->colour, channel);
    }
    Pixel nearest = 0;
    double least = INFINITY;
    for (const Entry *entry = cluster->entries; entry < cluster->entries + cluster->count;
         entry++) {
        double distance = 0;
        for (int channel = 0; channel < CHANNELS; channel++) {
            double gap = channel_of(entry->colour, channel) - sums[channel] / total;
            distance += gap * gap;
        }
        if (distance < least) {
            least = distance;
            nearest = entry->colour;
        }
    }
    return nearest;
}

int palette_choose(Palette *palette, int most, Pixel chosen[PALETTE_SIZE])
{
    g_assert(most > 0 && most <= PALETTE_SIZE);
    if (palette->count == 0)
        return 0;
    g_autofree Entry *entries = g_new(Entry, (size_t)palette->count);
    int taken = 0;
    for (size_t i = 0; i < (size_t)1 << palette->bits; i++)
        if (palette->slots[i].colour)
            entries[taken++] = palette->slots[i];

    Cluster clusters[PALETTE_SIZE] = {cluster_of(entries, taken)};
    int count = 1;
    while (count < MIN(most, taken)) {
        Cluster *widest = clusters;
        for (int i = 1; i < count; i++)
            widest = clusters[i].spread > widest->spread ? &clusters[i] : widest;
        clusters[count++] = split(widest);
    }
    for (int i = 0; i < count; i++) {
        chosen[i] = typical_colour(&clusters[i]);
        for (int member = 0; member < clusters[i].count; member++)
            find(palette, clusters[i].entries[member].colour)->index = (uint32_t)i;
    }
    return count;
}
