#include "app/folder/survey.h"

#include <unistd.h>

#include "app/folder/level_reader.h"
#include "base/system.h"
#include "base/ticks.h"

enum {
    NEWS_PERIOD_US = 200000,       /* faults are told of in batches, since each costs a frame */
    CACHE_US = 2 * G_USEC_PER_SEC, /* how long decoded art is kept for more thumbnails */
    ENDING_US = 20000,
};

struct Survey {
    char *folder;
    Root root;
    void (*wake)(void);
    int wakeup; /* of the survey's thread */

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

void survey_news_free(SurveyNews *news)
{
    level_scan_release(&news->scan);
    g_free(news->name);
    image_unref(news->thumbnail);
    g_free(news);
}

static void survey_free(Survey *survey)
{
    g_clear_pointer(&survey->reader, level_reader_free);
    level_index_free(survey->index);
    g_queue_clear_full(&survey->news, (GDestroyNotify)survey_news_free);
    g_ptr_array_unref(survey->thumbnails);
    g_mutex_clear(&survey->mutex);
    close(survey->wakeup);
    g_free(survey->folder);
    g_free(survey);
}

static void wake_window(Survey *survey)
{
    g_mutex_lock(&survey->mutex);
    if (!survey->is_stopped && survey->has_untold_news)
        survey->wake();
    g_mutex_unlock(&survey->mutex);
    survey->has_untold_news = false;
    survey->woke_at = g_get_monotonic_time();
}

static void tell(Survey *survey, SurveyNews news)
{
    guint place = 0;
    g_mutex_lock(&survey->mutex);
    if (news.kind == NEWS_OF_THUMBNAIL &&
        g_ptr_array_find_with_equal_func(survey->thumbnails, news.name, g_str_equal, &place))
        g_ptr_array_remove_index(survey->thumbnails, place);
    g_queue_push_tail(&survey->news, g_memdup2(&news, sizeof news));
    g_mutex_unlock(&survey->mutex);
    survey->has_untold_news = true;
    if (news.kind != NEWS_OF_FAULTS || g_get_monotonic_time() >= survey->woke_at + NEWS_PERIOD_US)
        wake_window(survey);
}

static LevelReader *reader_of(Survey *survey)
{
    if (!survey->reader)
        survey->reader = level_reader_create(survey->root, level_index_note_read, survey->index);
    return survey->reader;
}

/* Checks the level of that name, or any for NULL. Returns false if there was none to check. */
static bool check_level(Survey *survey, const char *only)
{
    const char *name = level_index_begin_check(survey->index, only);
    if (!name)
        return false;
    g_autofree char *path = level_index_path(survey->folder, name);
    SurveyNews news = {NEWS_OF_FAULTS, .name = g_strdup(name)};
    level_reader_check(reader_of(survey), path, &news.errors, &news.warnings);
    tell(survey, news);
    return true;
}

/* The level is checked first, so that the files that its picture is made from are watched. */
static void draw_thumbnail(Survey *survey, const char *name, Size size)
{
    g_autofree char *path = level_index_path(survey->folder, name);
    check_level(survey, name);
    tell(survey, (SurveyNews){NEWS_OF_THUMBNAIL, .name = g_strdup(name),
                              .thumbnail = level_reader_draw(reader_of(survey), path, size)});
}

static void rest(Survey *survey, int64_t worked_at)
{
    wake_window(survey);
    if (g_get_monotonic_time() >= worked_at + CACHE_US)
        g_clear_pointer(&survey->reader, level_reader_free);
    level_index_wait(survey->index, survey->wakeup,
                     survey->reader ? worked_at + CACHE_US : TIME_NEVER);
}

static void work_until_stopped(Survey *survey)
{
    for (int64_t worked_at = 0;;) {
        wakeup_clear(survey->wakeup);
        g_mutex_lock(&survey->mutex);
        bool is_stopped = survey->is_stopped;
        bool checks = survey->checks;
        Size size = survey->size;
        g_autofree char *thumbnail =
            survey->thumbnails->len ? g_strdup(survey->thumbnails->pdata[0]) : NULL;
        g_mutex_unlock(&survey->mutex);
        if (is_stopped)
            return;

        LevelScan scan;
        if (level_index_scan(survey->index, &scan)) {
            /* A cache goes by time stamps, which are too coarse to tell two quick saves apart. */
            if (scan.changed->len > 0)
                g_clear_pointer(&survey->reader, level_reader_free);
            tell(survey, (SurveyNews){NEWS_OF_SCAN, scan});
        } else if (thumbnail) {
            draw_thumbnail(survey, thumbnail, size);
        } else if (!checks || !check_level(survey, NULL)) {
            rest(survey, worked_at);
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
    Survey *survey = data;
    survey->index = level_index_create(survey->folder);
    work_until_stopped(survey);
    survey_free(survey);
    count_threads(-1);
    return NULL;
}

Survey *survey_start(const char *folder, Root root, void (*wake)(void))
{
    Survey *survey = g_new(Survey, 1);
    *survey = (Survey){g_strdup(folder), root, wake, wakeup_create(),
                       .thumbnails = g_ptr_array_new_with_free_func(g_free)};
    g_mutex_init(&survey->mutex);
    count_threads(1);
    g_thread_unref(g_thread_new("survey", run, survey));
    return survey;
}

void survey_stop(Survey *survey)
{
    g_mutex_lock(&survey->mutex);
    survey->is_stopped = true;
    wakeup_set(survey->wakeup);
    g_mutex_unlock(&survey->mutex);
}

bool surveys_have_ended(void)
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
    const SurveyNews *news = data;
    return news->kind != NEWS_OF_THUMBNAIL || !g_str_equal(news->name, name);
}

void survey_request(Survey *survey, const GPtrArray *thumbnails, Size size, bool checks)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&survey->mutex);
    g_ptr_array_set_size(survey->thumbnails, 0);
    for (guint i = 0; i < thumbnails->len; i++)
        if (!g_queue_find_custom(&survey->news, thumbnails->pdata[i], compare_to_thumbnail))
            g_ptr_array_add(survey->thumbnails, g_strdup(thumbnails->pdata[i]));
    if (survey->thumbnails->len > 0 || checks != survey->checks)
        wakeup_set(survey->wakeup);
    survey->size = size;
    survey->checks = checks;
}

SurveyNews *survey_take(Survey *survey)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&survey->mutex);
    return g_queue_pop_head(&survey->news);
}
