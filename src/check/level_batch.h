/* What `check` and `links` need to read many levels on every core, and what they keep of each. */
#pragma once

#include "base/workers.h"
#include "project/link_table.h"
#include "scene/reach_rule.h"

typedef struct {
    const char *path;
    Faults *faults;
    GArray *links;       /* of Link; NULL for a scene, or a level that cannot be read */
    GArray *connections; /* of Connection, from the team's rules; NULL unless those are tested */
    GPtrArray *sketches; /* of WallSketch; or NULL */
    ReachRule reach_rule;
    bool has_no_wall_layer; /* so missing_walls_finish is to check it */
} BatchFile;

typedef struct {
    BatchFile *files; /* in the order of the paths */
    guint count;
    Workers *workers;
    SharedImages *images;
    GPtrArray *caches; /* one for each worker */

    Surveys *surveys;
    LinkTable *table;
} LevelBatch;

/* It borrows the paths. `operands` are as the user gave them, and may be NULL. `threads` is 0 for
 * one a core. */
LevelBatch level_batch_start(const GPtrArray *paths, char **operands, Root root, int threads,
                             ImageDecoder decoder);
void level_batch_release(LevelBatch *batch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LevelBatch, level_batch_release)

/* Call it after each load with that worker's cache. It bounds the cache's memory. */
void level_batch_trim_cache(const LevelBatch *batch, int worker);

/* Keeps the links of the file's level, and the places in it at which others may arrive. */
void level_batch_note_links(const LevelBatch *batch, BatchFile *file, const Load *load);
