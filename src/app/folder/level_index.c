#include "app/folder/level_index.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/folder.h"
#include "base/ticks.h"
#include "host/subfolder_watcher.h"
#include "host/watcher.h"
#include "load/find_levels.h"
#include "load/formats.h"

enum {
    QUIET_US = 50000,    /* a save may take several steps */
    MOST_FOLDERS = 1000, /* that are watched for new levels, since the system limits watches */
};

typedef struct {
    char *name;
    const char *path;  /* interned, like all the paths here */
    GPtrArray *inputs; /* the paths that its last check read; NULL if it needs a check */
} IndexedLevel;

struct LevelIndex {
    char *folder;
    Root root;
    Watcher *watcher;
    int subfolders;
    GPtrArray *levels; /* NULL until the first scan */
    GHashTable *watched, *touched;
    int64_t due; /* when to scan */
    guint next_to_check;
    IndexedLevel *being_checked;
};

static void indexed_level_free(void *data)
{
    IndexedLevel *level = data;
    g_free(level->name);
    g_clear_pointer(&level->inputs, g_ptr_array_unref);
    g_free(level);
}

LevelIndex *level_index_create(const char *folder, Root root)
{
    LevelIndex index = {g_strdup(folder),
                        root,
                        watcher_create(),
                        subfolder_watcher_open(),
                        NULL,
                        g_hash_table_new(NULL, NULL),
                        g_hash_table_new(NULL, NULL)};
    return g_memdup2(&index, sizeof index);
}

void level_index_free(LevelIndex *index)
{
    watcher_free(index->watcher);
    if (index->subfolders >= 0)
        close(index->subfolders);
    g_clear_pointer(&index->levels, g_ptr_array_unref);
    g_hash_table_unref(index->watched);
    g_hash_table_unref(index->touched);
    g_free(index->folder);
    g_free(index);
}

char *level_index_path(const char *folder, const char *name)
{
    return g_str_equal(folder, ".") ? g_strdup(name) : g_build_filename(folder, name, NULL);
}

static void watch(LevelIndex *index, const char *path)
{
    if (g_hash_table_add(index->watched, (void *)g_intern_string(path)))
        watcher_add(index->watcher, path);
}

/* Level by level of the tree, so that the deepest are the ones left out past the limit. */
static void watch_folders(LevelIndex *index)
{
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(folders, g_strdup(index->folder));
    for (guint i = 0; i < MIN(folders->len, MOST_FOLDERS); i++) {
        const char *folder = folders->pdata[i];
        subfolder_watcher_add(index->subfolders, folder);
        for (const Extension *extension = EXTENSIONS; extension->text; extension++) {
            if (extension->recognition.role != FILE_LEVEL && !extension_is_shared(extension))
                continue;
            g_autofree char *name = g_strconcat("*", extension->text, NULL);
            g_autofree char *pattern = level_index_path(folder, name);
            watch(index, pattern);
        }
        g_auto(GStrv) names = folder_list(folder, "");
        for (char **name = names; *name; name++) {
            g_autofree char *path = level_index_path(folder, *name);
            struct stat status;
            if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
                g_ptr_array_add(folders, g_steal_pointer(&path));
        }
    }
}

/* Levels keep what was known of them. Those that are new count as touched. */
static void list_levels(LevelIndex *index)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Faults) doubts = faults_create();
    find_levels(index->folder,
                &(LevelSearch){.paths = paths, .doubts = doubts, .root = index->root}, NULL);

    g_autoptr(GPtrArray) old = index->levels;
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    for (guint i = 0; old && i < old->len; i++)
        g_hash_table_insert(known, (void *)((IndexedLevel *)old->pdata[i])->path, old->pdata[i]);
    index->levels = g_ptr_array_new_with_free_func(indexed_level_free);
    index->next_to_check = 0;
    index->being_checked = NULL;
    for (guint i = 0; i < paths->len; i++) {
        const char *below = (const char *)paths->pdata[i];
        below += MIN(strlen(index->folder), strlen(below));
        below += strspn(below, "/");
        if (!*below) /* the folder has gone, so its path was taken for a file's */
            continue;
        g_autofree char *path = level_index_path(index->folder, below);
        IndexedLevel level = {g_strdup(below), g_intern_string(path)};
        IndexedLevel *before = g_hash_table_lookup(known, level.path);
        if (before)
            level.inputs = g_steal_pointer(&before->inputs);
        else if (old)
            g_hash_table_add(index->touched, (void *)level.path);
        g_ptr_array_add(index->levels, g_memdup2(&level, sizeof level));
    }
}

static bool has_changed(const LevelIndex *index, const IndexedLevel *level)
{
    for (guint i = 0; level->inputs && i < level->inputs->len; i++)
        if (g_hash_table_contains(index->touched, level->inputs->pdata[i]))
            return true;
    return g_hash_table_contains(index->touched, level->path);
}

static char *find_last_saved(const LevelIndex *index)
{
    const char *name = NULL;
    int64_t latest = INT64_MIN;
    for (guint i = 0; i < index->levels->len; i++) {
        const IndexedLevel *level = index->levels->pdata[i];
        struct stat status;
        if (!g_hash_table_contains(index->touched, level->path) || stat(level->path, &status) != 0)
            continue;
        int64_t time = status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000;
        name = time >= latest ? level->name : name;
        latest = MAX(latest, time);
    }
    return g_strdup(name);
}

static void note_touch(void *touched, const char *path)
{
    g_hash_table_add(touched, (void *)g_intern_string(path));
}

bool level_index_scan(LevelIndex *index, LevelScan *scan)
{
    bool has_news = watcher_take(index->watcher, note_touch, index->touched);
    has_news |= subfolder_watcher_take(index->subfolders);
    int64_t now = g_get_monotonic_time();
    if (has_news && index->due == TIME_NEVER)
        index->due = now + QUIET_US;
    if (now >= index->due && watcher_busy_until(index->watcher) > now)
        index->due = now + QUIET_US;
    if (now < index->due)
        return false;
    index->due = TIME_NEVER;

    /* The folders are watched before they are listed, so that no new level is missed. */
    watcher_begin_round(index->watcher);
    g_hash_table_remove_all(index->watched);
    watch_folders(index);
    list_levels(index);
    *scan = (LevelScan){g_new0(char *, index->levels->len + 1),
                        g_ptr_array_new_with_free_func(g_free), find_last_saved(index)};
    for (guint i = 0; i < index->levels->len; i++) {
        IndexedLevel *level = index->levels->pdata[i];
        scan->names[i] = g_strdup(level->name);
        if (has_changed(index, level)) {
            g_clear_pointer(&level->inputs, g_ptr_array_unref);
            g_ptr_array_add(scan->changed, g_strdup(level->name));
        }
        watch(index, level->path);
        for (guint input = 0; level->inputs && input < level->inputs->len; input++)
            watch(index, level->inputs->pdata[input]);
    }
    watcher_end_round(index->watcher);
    g_hash_table_remove_all(index->touched);
    return true;
}

void level_scan_release(LevelScan *scan)
{
    g_strfreev(scan->names);
    g_clear_pointer(&scan->changed, g_ptr_array_unref);
    g_free(scan->saved);
}

void level_index_wait(const LevelIndex *index, int wakeup, int64_t deadline)
{
    GPollFD sources[] = {{wakeup, G_IO_IN},
                         {watcher_descriptor(index->watcher), G_IO_IN},
                         {index->subfolders, G_IO_IN}};
    deadline = MIN(deadline, index->due);
    int64_t left = MAX(0, deadline - g_get_monotonic_time());
    g_poll(sources, G_N_ELEMENTS(sources), deadline == TIME_NEVER ? -1 : (int)(left / 1000 + 1));
}

static IndexedLevel *find_unchecked(LevelIndex *index, const char *only)
{
    for (guint i = 0; only && i < index->levels->len; i++) {
        IndexedLevel *level = index->levels->pdata[i];
        if (!level->inputs && g_str_equal(level->name, only))
            return level;
    }
    for (; !only && index->next_to_check < index->levels->len; index->next_to_check++) {
        IndexedLevel *level = index->levels->pdata[index->next_to_check];
        if (!level->inputs)
            return level;
    }
    return NULL;
}

const char *level_index_begin_check(LevelIndex *index, const char *only)
{
    g_assert(index->levels);
    IndexedLevel *level = index->being_checked = find_unchecked(index, only);
    if (!level)
        return NULL;
    level->inputs = g_ptr_array_new();
    return level->name;
}

void level_index_note_read(void *index, const char *path)
{
    IndexedLevel *level = ((LevelIndex *)index)->being_checked;
    g_assert(level);
    g_ptr_array_add(level->inputs, (void *)g_intern_string(path));
    watch(index, path);
}
