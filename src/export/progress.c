#include "export/progress.h"

#include <stdio.h>
#include <unistd.h>

#include "base/console.h"
#include "base/text.h"

enum { BAR_WIDTH = 30, REDRAW_US = 50000 };

struct Progress {
    GMutex mutex;
    GHashTable *lines_shown;
    size_t total, done;
    int64_t start, last_drawn;
    bool has_bar;
};

static void draw_bar(Progress *progress)
{
    g_assert(progress->total > 0);
    int filled = (int)(progress->done * BAR_WIDTH / progress->total);
    g_autofree char *done = g_strnfill((size_t)filled, '#');
    fprintf(stderr, "\r[%-*s] %zu of %zu", BAR_WIDTH, done, progress->done, progress->total);
    progress->last_drawn = g_get_monotonic_time();
}

static void wipe_bar(Progress *progress)
{
    if (progress->has_bar && progress->last_drawn)
        fputs("\r\033[K", stderr);
    progress->last_drawn = 0;
}

Progress *progress_start(size_t task_count)
{
    Progress *progress = g_new0(Progress, 1);
    g_mutex_init(&progress->mutex);
    progress->lines_shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    progress->total = task_count;
    progress->start = g_get_monotonic_time();
    progress->has_bar =
        task_count > 0 && isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    if (progress->has_bar)
        draw_bar(progress);
    return progress;
}

static void report(Progress *progress, const Task *task)
{
    for (size_t i = 0; i < faults_count(task->faults); i++) {
        const char *line = faults_get(task->faults, i)->line;
        if (g_hash_table_add(progress->lines_shown, g_strdup(line))) {
            wipe_bar(progress);
            fprintf(stderr, "%s\n", line);
        }
    }
}

void progress_task_done(Progress *progress, const Task *task)
{
    g_mutex_lock(&progress->mutex);
    report(progress, task);
    /* Name the level, since its error may be in a shared tileset and have been printed already. */
    if (task->name && faults_first_error(task->faults)) {
        wipe_bar(progress);
        console_say("%s was not drawn", task->input);
    }
    progress->done++;
    if (progress->has_bar && g_get_monotonic_time() - progress->last_drawn > REDRAW_US)
        draw_bar(progress);
    g_mutex_unlock(&progress->mutex);
}

void progress_finish(Progress *progress, const GArray *tasks)
{
    size_t drawn = 0;
    double pixels = 0;
    int64_t bytes = 0;
    for (guint i = 0; i < tasks->len; i++) {
        const Task *task = &g_array_index(tasks, Task, i);
        if (task->faults)
            report(progress, task);
        drawn += task->is_drawn;
        pixels += task->is_drawn ? (double)task->size.width * task->size.height : 0;
        bytes += task->is_drawn ? task->bytes : 0;
    }
    wipe_bar(progress);
    g_autofree char *size = text_of_bytes(bytes);
    fprintf(stderr, "Drew %zu of %u level%s in %.2f s: %.1f Mpx, %s\n", drawn, tasks->len,
            tasks->len == 1 ? "" : "s",
            (double)(g_get_monotonic_time() - progress->start) / G_USEC_PER_SEC, pixels / 1e6,
            size);
    g_hash_table_unref(progress->lines_shown);
    g_mutex_clear(&progress->mutex);
    g_free(progress);
}
