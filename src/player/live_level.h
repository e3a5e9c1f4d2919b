/* A level that follows its files. A save loads a whole new scene beside the running one, merges
 * play into it, and swaps. The last good scene stays up if a file that it was made from can no
 * longer be read; any lesser fault shows as a marker in the new one. */
#pragma once

#include "load/document.h"
#include "load/load.h"

typedef struct LiveLevel LiveLevel;

typedef enum {
    LEVEL_UNCHANGED,
    LEVEL_LOADED, /* its first scene */
    LEVEL_RELOADED,
    LEVEL_FAILED, /* the scene, if any, is the one from before */
} LevelNews;

/* Nothing is read until a level is opened and updated. */
LiveLevel *live_level_create(bool follows_saves);
void live_level_free(LiveLevel *level);

/* Told of each scene that is taken up, while the one before it, if any, still exists. */
typedef void (*LevelObserver)(void *context, const Scene *fresh, const Scene *before);
void live_level_observe(LiveLevel *level, LevelObserver observer, void *context);

/* Called on each scene as soon as it is loaded, before any play is merged into it. */
typedef void (*LevelFitter)(void *context, Scene *fresh);
void live_level_fit(LiveLevel *level, LevelFitter fitter, void *context);

/* Each lets go of the present scene. `name` is the `level` of LoadOptions. The second takes a
 * document whose root is their `root`. */
void live_level_open(LiveLevel *level, const char *path, const char *name);
void live_level_give(LiveLevel *level, Document *scene);

/* Whether so many files have been read since the last load that another should drop the unused. */
bool live_level_is_cluttered(const LiveLevel *level);

/* Makes a load due, and holds for all later ones. */
void live_level_walk(LiveLevel *level, const Walk *walk);

/* Loads if a load is due. It never waits for a save to finish; see live_level_deadline. */
LevelNews live_level_update(LiveLevel *level, int64_t now);

/* Update again at this monotonic time, or when the descriptor is readable. */
int64_t live_level_deadline(const LiveLevel *level);
int live_level_descriptor(const LiveLevel *level);

const char *live_level_path(const LiveLevel *level);

/* NULL until a load succeeds. */
Load *live_level_load(const LiveLevel *level);
Scene *live_level_scene(const LiveLevel *level);
uint64_t live_level_hash(const LiveLevel *level);

/* Those of the latest load, whether or not it succeeded, and of the one before. */
const Faults *live_level_faults(const LiveLevel *level);
const Faults *live_level_earlier_faults(const LiveLevel *level);

AssetCache *live_level_assets(const LiveLevel *level);
