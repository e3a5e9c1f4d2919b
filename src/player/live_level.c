#include "player/live_level.h"

#include "host/clock.h"
#include "host/watcher.h"
#include "load/driver/additions.h"
#include "player/merge.h"
#include "player/snapshot.h"

enum {
    /* Many ways of saving leave a file missing or empty for a moment, so a new error is believed
     * only once the files have been quiet for this long. */
    GRACE_US = 100000,
    POLLED_GRACE_US = 1000000, /* where nothing tells that a writer is done */
    LDTK_GRACE_US = 2000000, /* LDtk deletes its levels' files, and writes them some frames later */
    FIRST_RETRY_US = 1000,
    LONGEST_RETRY_US = 100000,
};

struct LiveLevel {
    char *path, *name;
    Document *given; /* NULL if it is read from the path */
    Walk walk;
    AssetCache *assets;
    Watcher *watcher; /* NULL if saves are not followed */

    Load *shown;
    Faults *faults, *earlier_faults;

    Allowance taken_by_load;
    size_t files_at_load;
    int64_t due, retry_delay;
    int64_t opened_at;
    int64_t changed_at; /* when a file was last seen to change; 0 if none has */

    LevelObserver observer;
    void *observer_context;
    LevelFitter fitter;
    void *fitter_context;
};

static void watch_path(void *watcher, const char *path)
{
    watcher_add(watcher, path);
}

static bool has_raced(void *watcher, const char *path)
{
    return watcher_sees_save(watcher, path);
}

LiveLevel *live_level_create(bool follows_saves)
{
    LiveLevel *level = g_new0(LiveLevel, 1);
    level->assets = asset_cache_create(READ_SETTLED);
    level->faults = faults_create();
    level->earlier_faults = faults_create();
    level->due = TIME_NEVER;
    if (follows_saves) {
        level->watcher = watcher_create();
        asset_cache_observe(level->assets, watch_path, level->watcher);
        asset_cache_test_races(level->assets, has_raced);
    }
    return level;
}

void live_level_free(LiveLevel *level)
{
    load_free(level->shown);
    faults_free(level->faults);
    faults_free(level->earlier_faults);
    asset_cache_free(level->assets);
    g_clear_pointer(&level->watcher, watcher_free);
    document_free(level->given);
    g_free(level->path);
    g_free(level->name);
    g_free(level);
}

void live_level_observe(LiveLevel *level, LevelObserver observer, void *context)
{
    level->observer = observer;
    level->observer_context = context;
}

void live_level_fit(LiveLevel *level, LevelFitter fitter, void *context)
{
    level->fitter = fitter;
    level->fitter_context = context;
}

void live_level_open(LiveLevel *level, const char *path, const char *name)
{
    g_clear_pointer(&level->given, document_free);
    g_free(level->name);
    level->name = g_strdup(name);
    g_free(level->path);
    level->path = g_strdup(path);
    g_clear_pointer(&level->shown, load_free);
    level->due = level->changed_at = 0;
    level->opened_at = g_get_monotonic_time();
    level->retry_delay = FIRST_RETRY_US;
}

void live_level_give(LiveLevel *level, Document *scene)
{
    live_level_open(level, scene->root->place.file, NULL);
    level->given = scene;
}

bool live_level_is_cluttered(const LiveLevel *level)
{
    enum { MOST_FILES = 4096, MOST_BYTES = 64 << 20, MOST_PIXELS = 32 << 20 };
    const Allowance *taken = asset_cache_allowance(level->assets);
    return asset_cache_count(level->assets) > 2 * level->files_at_load + MOST_FILES ||
           taken->bytes > level->taken_by_load.bytes + MOST_BYTES ||
           taken->pixels > level->taken_by_load.pixels + MOST_PIXELS;
}

void live_level_walk(LiveLevel *level, const Walk *walk)
{
    level->walk = *walk;
    level->due = 0;
}

static Load *load_and_watch(LiveLevel *level)
{
    if (level->watcher)
        watcher_begin_round(level->watcher);
    LoadOptions options = {level->path, level->given ? level->given->root : NULL, level->name,
                           &level->walk, snapshot_of_map};
    Load *load = load_level(level->assets, &options);
    if (load->scene && level->fitter)
        level->fitter(level->fitter_context, load->scene);
    if (load->scene && level->shown)
        additions_carry(load, level->shown, level->assets);
    if (level->watcher)
        watcher_end_round(level->watcher);
    return load;
}

static bool has_new_error(const LiveLevel *level, const Load *load)
{
    for (size_t i = 0; i < faults_count(load->faults); i++) {
        const Fault *fault = faults_get(load->faults, i);
        if (fault->severity == SEVERITY_ERROR && !faults_contain(level->faults, fault))
            return true;
    }
    return false;
}

/* Until then, a new error in this load may be no more than a save in progress. */
static int64_t end_of_grace(const LiveLevel *level, const Load *load)
{
    if (!level->watcher)
        return 0;
    if (!level->changed_at) /* a save may have begun before the watching did */
        return g_hash_table_size(load->unreadable) > 0 ? level->opened_at + GRACE_US : 0;
    if (load->lacks_ldtk_level)
        return level->changed_at + LDTK_GRACE_US;
    return level->changed_at + (watcher_polls(level->watcher) ? POLLED_GRACE_US : GRACE_US);
}

static gboolean is_in(void *path, G_GNUC_UNUSED void *same, void *set)
{
    return g_hash_table_contains(set, path);
}

static LevelNews adopt(LiveLevel *level, Load *load)
{
    faults_free(level->earlier_faults);
    level->earlier_faults = level->faults;
    level->faults = g_steal_pointer(&load->faults);

    Load *before = level->shown;
    if (!load->scene || (before && g_hash_table_find(load->unreadable, is_in, before->read))) {
        load_free(load);
        return LEVEL_FAILED;
    }
    LevelNews news = before ? LEVEL_RELOADED : LEVEL_LOADED;
    if (before)
        merge_play(load->scene, before->scene);
    if (level->observer)
        level->observer(level->observer_context, load->scene, before ? before->scene : NULL);
    level->shown = load;
    load_free(before);
    asset_cache_drop_unused(level->assets);
    return news;
}

static void mark_saved(void *assets, const char *path)
{
    asset_cache_mark_saved(assets, path);
}

LevelNews live_level_update(LiveLevel *level, int64_t now)
{
    if (level->watcher && watcher_take(level->watcher, mark_saved, level->assets)) {
        level->due = watcher_busy_until(level->watcher);
        level->changed_at = now;
        level->retry_delay = FIRST_RETRY_US;
    }
    if (now < level->due)
        return LEVEL_UNCHANGED;

    if (level->shown && additions_count(level->shown->additions) > 0)
        additions_sweep(level->shown);
    g_autoptr(Load) load = load_and_watch(level);
    if (load->is_unsettled) {
        level->due = now + level->retry_delay;
        level->retry_delay = MIN(2 * level->retry_delay, LONGEST_RETRY_US);
        return LEVEL_UNCHANGED;
    }
    if (now < end_of_grace(level, load) && has_new_error(level, load)) {
        level->due = end_of_grace(level, load);
        return LEVEL_UNCHANGED;
    }
    level->due = TIME_NEVER;
    LevelNews news = adopt(level, g_steal_pointer(&load));
    level->taken_by_load = *asset_cache_allowance(level->assets);
    level->files_at_load = asset_cache_count(level->assets);
    return news;
}

int64_t live_level_deadline(const LiveLevel *level)
{
    return level->due;
}

int live_level_descriptor(const LiveLevel *level)
{
    return level->watcher ? watcher_descriptor(level->watcher) : -1;
}

const char *live_level_path(const LiveLevel *level)
{
    return level->path;
}

Load *live_level_load(const LiveLevel *level)
{
    return level->shown;
}

Scene *live_level_scene(const LiveLevel *level)
{
    return level->shown ? level->shown->scene : NULL;
}

uint64_t live_level_hash(const LiveLevel *level)
{
    return level->shown ? level->shown->hash : 0;
}

const Faults *live_level_faults(const LiveLevel *level)
{
    return level->faults;
}

const Faults *live_level_earlier_faults(const LiveLevel *level)
{
    return level->earlier_faults;
}

AssetCache *live_level_assets(const LiveLevel *level)
{
    return level->assets;
}
