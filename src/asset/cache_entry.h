/* One file or folder listing in an AssetCache, and how it is read and decoded. Only cache.c uses
 * this: it finds the entries, and decides when each is brought up to date. */
#pragma once

#include "asset/cache.h"

typedef struct AssetEntry {
    const AssetKind *kind;
    uint32_t variant;
    char *path;

    FileStamp stamp;
    bool is_stale;                 /* it must be read again, whatever its stamp */
    uint64_t round, charged_round; /* when it was last asked for, and its elements last charged */
    uint64_t hash;                 /* of a file's bytes or of a listing's names */
    int64_t bytes, pixels;
    void *value;
    GBytes *content; /* for the kind's `update`, or NULL */
    GError *error;

    /* The last value, while the file cannot be read. Some editors delete a file to save it. */
    void *spare;
    uint64_t spare_hash;
} Entry;

/* How the entries of one cache are read, and what they have cost in this round. cache.h explains
 * each setting, at the function that sets it. */
typedef struct {
    ReadMode mode;
    bool expects_reloads, expects_more_levels;
    AssetRaceTest has_raced;
    void *observer_context;
    SharedImages *shared_images;
    Root root;
    char *replaced, *replacement;
    LoadBudget budget, taken_by_files;
    int64_t memory_added; /* roughly, in bytes, since unused entries were last dropped */
} EntryReader;

/* An image is charged for its pixels, and may be shared with other caches. A listing's path is a
 * pattern, and its value is the names that match. */
extern const AssetKind IMAGE_KIND, LISTING_KIND;

/* Fails if the path lies outside the root. */
bool entry_reader_allows(const EntryReader *reader, const char *path, GError **error);

/* Reads the file again if it has changed, and charges it to the budget either way. */
void entry_refresh(EntryReader *reader, Entry *entry);

void entry_drop_spare(Entry *entry);
void entry_free(void *data);
