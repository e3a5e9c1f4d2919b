#include "app/folder/scout.h"

#include <unistd.h>

#include "app/folder/level_reader.h"
#include "base/system.h"
#include "base/ticks.h"

enum {
    NEWS_PERIOD_US = 200000,       /* faults are told of in batches, since each costs a frame */
    CACHE_US = 2 * G_USEC_PER_SEC, /* how long decoded art is kept for more thumbnails */
    ENDING_US = 20000,
};

struct Scout {
    char *folder;
    Root root;
    void (*wake)(void);
    int wakeup; /* of the scout's thread */

    /* Only that thread uses these. */
    LevelIndex *index;
    LevelReader *reader; /* NULL while it has nothing to do */
    int64_t woke_at;
    bool has_untold_news;

    GMutex mutex; /* guards the rest */
    bool is_stopped, checks;
    GPtrArray *thumbnails;
    Size size;
    GQueue news;
};

static GMutex census_mutex;
static GCond census_changed;
static int running_threads;

void scout_news_free(ScoutNews *news)
{
    level_scan_release(&news->scan);
    g_free(news->name);
    image_unref(news->thumbnail);
    g_free(news);
}

static void scout_free(Scout *scout)
{
    g_clear_pointer(&scout->reader, level_reader_free);
    level_index_free(scout->index);
    g_queue_clear_full(&scout->news, (GDestroyNotify)scout_news_free);
    g_ptr_array_unref(scout->thumbnails);
    g_mutex_clear(&scout->mutex);
    close(scout->wakeup);
    g_free(scout->folder);
    g_free(scout);
}

static void wake_window(Scout *scout)
{
    g_mutex_lock(&scout->mutex);
    if (!scout->is_stopped && scout->has_untold_news)
        scout->wake();
    g_mutex_unlock(&scout->mutex);
    scout->has_untold_news = false;
    scout->woke_at = g_get_monotonic_time();
}

static void tell(Scout *scout, ScoutNews news)
{
    guint place = 0;
    g_mutex_lock(&scout->mutex);
    if (news.kind == NEWS_OF_THUMBNAIL &&
        g_ptr_array_find_with_equal_func(scout->thumbnails, news.name, g_str_equal, &place))
        g_ptr_array_remove_index(scout->thumbnails, place);
    g_queue_push_tail(&scout->news, g_memdup2(&news, sizeof news));
    g_mutex_unlock(&scout->mutex);
    scout->has_untold_news = true;
    if (news.kind != NEWS_OF_FAULTS || g_get_monotonic_time() >= scout->woke_at + NEWS_PERIOD_US)
        wake_window(scout);
}

static LevelReader *reader_of(Scout *scout)
{
    if (!scout->reader)
        scout->reader =
            level_reader_create(scout->folder, scout->root, level_index_note_read, scout->index);
    return scout->reader;
}

/* Checks the level of that name, or any for NULL. Returns false if there was none to check. */
static bool check_level(Scout *scout, const char *only)
{
    const char *name = level_index_begin_check(scout->index, only);
    if (!name)
        return false;
    g_autofree char *path = level_index_path(scout->folder, name);
    ScoutNews news = {NEWS_OF_FAULTS, .name = g_strdup(name)};
    level_reader_check(reader_of(scout), path, &news.errors, &news.warnings);
    tell(scout, news);
    return true;
}

/* The level is checked first, so that the files that its picture is made from are watched. */
static void draw_thumbnail(Scout *scout, const char *name, Size size)
{
    g_autofree char *path = level_index_path(scout->folder, name);
    check_level(scout, name);
    tell(scout, (ScoutNews){NEWS_OF_THUMBNAIL, .name = g_strdup(name),
                            .thumbnail = level_reader_draw(reader_of(scout), path, size)});
}

static void rest(Scout *scout, int64_t worked_at)
{
    wake_window(scout);
    if (g_get_monotonic_time() >= worked_at + CACHE_US)
        g_clear_pointer(&scout->reader, level_reader_free);
    level_index_wait(scout->index, scout->wakeup,
                     scout->reader ? worked_at + CACHE_US : TIME_NEVER);
}

static void work_until_stopped(Scout *scout)
{
    for (int64_t worked_at = 0;;) {
        wakeup_clear(scout->wakeup);
        g_mutex_lock(&scout->mutex);
        bool is_stopped = scout->is_stopped;
        bool checks = scout->checks;
        Size size = scout->size;
        g_autofree char *thumbnail =
            scout->thumbnails->len ? g_strdup(scout->thumbnails->pdata[0]) : NULL;
        g_mutex_unlock(&scout->mutex);
        if (is_stopped)
            return;

        LevelScan scan;
        if (level_index_scan(scout->index, &scan)) {
            /* A cache goes by time stamps, which are too coarse to tell two quick saves apart. */
            if (scan.changed->len > 0)
                g_clear_pointer(&scout->reader, level_reader_free);
            tell(scout, (ScoutNews){NEWS_OF_SCAN, scan});
        } else if (thumbnail) {
            draw_thumbnail(scout, thumbnail, size);
        } else if (!checks || !check_level(scout, NULL)) {
            rest(scout, worked_at);
            continue;
        }
        worked_at = g_get_monotonic_time();
    }
}

static void count_threads(int more)
{
    g_mutex_lock(&census_mutex);
    running_threads += more;
    g_cond_broadcast(&census_changed);
    g_mutex_unlock(&census_mutex);
}

static void *run(void *data)
{
    Scout *scout = data;
    scout->index = level_index_create(scout->folder, scout->root);
    work_until_stopped(scout);
    scout_free(scout);
    count_threads(-1);
    return NULL;
}

Scout *scout_start(const char *folder, Root root, void (*wake)(void))
{
    Scout *scout = g_new(Scout, 1);
    *scout = (Scout){g_strdup(folder), root, wake, wakeup_create(),
                     .thumbnails = g_ptr_array_new_with_free_func(g_free)};
    g_mutex_init(&scout->mutex);
    count_threads(1);
    g_thread_unref(g_thread_new("scout", run, scout));
    return scout;
}

void scout_stop(Scout *scout)
{
    g_mutex_lock(&scout->mutex);
    scout->is_stopped = true;
    wakeup_set(scout->wakeup);
    g_mutex_unlock(&scout->mutex);
}

bool scouts_have_ended(void)
{
    int64_t deadline = g_get_monotonic_time() + ENDING_US;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&census_mutex);
    while (running_threads > 0)
        if (!g_cond_wait_until(&census_changed, &census_mutex, deadline))
            return false;
    return true;
}

static int compare_to_thumbnail(const void *data, const void *name)
{
    const ScoutNews *news = data;
    return news->kind != NEWS_OF_THUMBNAIL || !g_str_equal(news->name, name);
}

void scout_request(Scout *scout, const GPtrArray *thumbnails, Size size, bool checks)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&scout->mutex);
    g_ptr_array_set_size(scout->thumbnails, 0);
    for (guint i = 0; i < thumbnails->len; i++)
        if (!g_queue_find_custom(&scout->news, thumbnails->pdata[i], compare_to_thumbnail))
            g_ptr_array_add(scout->thumbnails, g_strdup(thumbnails->pdata[i]));
    if (scout->thumbnails->len > 0 || checks != scout->checks)
        wakeup_set(scout->wakeup);
    scout->size = size;
    scout->checks = checks;
}

ScoutNews *scout_take(Scout *scout)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&scout->mutex);
    return g_queue_pop_head(&scout->news);
}
