#include "app/live_level.h"

#include "host/watcher.h"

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
    AssetCache *assets;
    Watcher *watcher; /* NULL if saves are not followed */
    LoadBudget taken_by_load;
    size_t files_at_load;
    int64_t due, retry_delay;
    int64_t opened_at;
    int64_t changed_at; /* when a file was last seen to change; 0 if none has */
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
    level->assets = asset_cache_create(READ_UNLESS_CHANGING);
    level->due = TIME_NEVER;
    if (follows_saves) {
        asset_cache_expect_reloads(level->assets);
        level->watcher = watcher_create();
        asset_cache_observe(level->assets, watch_path, level->watcher);
        asset_cache_test_races(level->assets, has_raced);
    }
    return level;
}

void live_level_stop_watching(LiveLevel *level)
{
    if (level->watcher)
        watcher_drop_all(level->watcher);
}

void live_level_free(LiveLevel *level)
{
    asset_cache_free(level->assets);
    g_clear_pointer(&level->watcher, watcher_free);
    g_free(level);
}

void live_level_request(LiveLevel *level, bool is_another, int64_t now)
{
    level->due = 0;
    if (!is_another)
        return;
    level->changed_at = 0;
    level->opened_at = now;
    level->retry_delay = FIRST_RETRY_US;
}

bool live_level_is_cluttered(const LiveLevel *level)
{
    enum { MOST_FILES = 4096, MOST_BYTES = 64 << 20, MOST_PIXELS = 32 << 20 };
    const LoadBudget *taken = asset_cache_budget(level->assets);
    return asset_cache_count(level->assets) > 2 * level->files_at_load + MOST_FILES ||
           taken->bytes > level->taken_by_load.bytes + MOST_BYTES ||
           taken->pixels > level->taken_by_load.pixels + MOST_PIXELS;
}

static bool has_new_error(const Faults *known, const Load *load)
{
    for (size_t i = 0; i < faults_count(load->faults); i++) {
        const Fault *fault = faults_get(load->faults, i);
        if (fault->severity == SEVERITY_ERROR && !faults_contain(known, fault))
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

static void mark_saved(void *assets, const char *path)
{
    asset_cache_mark_saved(assets, path);
}

Load *live_level_poll(LiveLevel *level, const Session *session, Driver *driver, int64_t now)
{
    if (level->watcher && watcher_take(level->watcher, mark_saved, level->assets)) {
        level->due = watcher_busy_until(level->watcher);
        level->changed_at = now;
        game_note_save(session_game(session));
        level->retry_delay = FIRST_RETRY_US;
    }
    if (now < level->due)
        return NULL;

    if (level->watcher)
        watcher_begin_round(level->watcher);
    g_autoptr(Load) load = game_load(session_game(session), level->assets, session_source(session));
    if (load->scene && driver)
        driver_prepare_load(driver, load);
    if (level->watcher)
        watcher_end_round(level->watcher);

    if (load->overlapped_a_save) {
        level->due = now + level->retry_delay;
        level->retry_delay = MIN(2 * level->retry_delay, LONGEST_RETRY_US);
        return NULL;
    }
    if (now < end_of_grace(level, load) && has_new_error(session_faults(session), load)) {
        level->due = end_of_grace(level, load);
        return NULL;
    }
    level->due = TIME_NEVER;
    if (session_accepts(session, load))
        asset_cache_drop_unused(level->assets);
    level->taken_by_load = *asset_cache_budget(level->assets);
    level->files_at_load = asset_cache_count(level->assets);
    return g_steal_pointer(&load);
}

int64_t live_level_deadline(const LiveLevel *level)
{
    return level->due;
}

int live_level_descriptor(const LiveLevel *level)
{
    return level->watcher ? watcher_descriptor(level->watcher) : -1;
}

AssetCache *live_level_assets(const LiveLevel *level)
{
    return level->assets;
}
