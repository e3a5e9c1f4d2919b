#include "host/watcher.h"

#include <errno.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/system.h"
#include "host/inotify_queue.h"
#include "host/poller.h"

enum {
    NAME_EVENTS = IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO,
    CONTENT_EVENTS = IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB,
    MOST_LINKS = 40,
};

/* One name in one folder. */
typedef struct {
    char *key; /* see name_key */
    int watch;
    GHashTable *paths; /* each WatchedPath that passes through it */
    bool is_forbidden; /* it cannot be read, so a change of permissions counts */
} WatchedName;

typedef struct {
    char *path;       /* as it was added */
    GPtrArray *names; /* each WatchedName on the way to it */
    uint64_t round;   /* the last in which it was added */
    bool is_settled;  /* nothing on the way has changed since, and inotify would tell */
} WatchedPath;

typedef struct {
    int watch;         /* negative if inotify refused it */
    bool is_forbidden; /* it was refused for lack of permission */
    bool needs_polling;
} Folder;

struct Watcher {
    int inotify, wakeup, epoll; /* the last is readable when either of the others is */
    Poller *poller;
    char *home, *moved_home; /* the working folder as it began, and where it is if it has moved */
    uint64_t round;
    GHashTable *paths, *names; /* by their path and their key */
    GHashTable *folders;       /* of this round, by "events/folder", to spare system calls */
    GHashTable *watches;       /* how many names each one serves */
    GHashTable *touched;       /* the paths not yet taken */
    GHashTable *writes;        /* by name_key, the time of the last write to a file still open */
};

static void watched_name_free(void *data)
{
    WatchedName *watched = data;
    g_hash_table_unref(watched->paths);
    g_free(watched->key);
    g_free(watched);
}

static void watched_path_free(void *data)
{
    WatchedPath *watched = data;
    g_ptr_array_unref(watched->names);
    g_free(watched->path);
    g_free(watched);
}

static GHashTable *table_by_string(GDestroyNotify free_value)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

Watcher *watcher_create(void)
{
    Watcher *watcher = g_new0(Watcher, 1);
    watcher->inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    watcher->wakeup = wakeup_create();
    watcher->epoll = epoll_create1(EPOLL_CLOEXEC);
    epoll_ctl(watcher->epoll, EPOLL_CTL_ADD, watcher->inotify, &(struct epoll_event){EPOLLIN});
    epoll_ctl(watcher->epoll, EPOLL_CTL_ADD, watcher->wakeup, &(struct epoll_event){EPOLLIN});
    watcher->poller = poller_create(watcher->wakeup);
    watcher->home = path_real(".");
    watcher->paths = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, watched_path_free);
    watcher->names = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, watched_name_free);
    watcher->folders = table_by_string(g_free);
    watcher->watches = g_hash_table_new(NULL, NULL);
    watcher->touched = table_by_string(NULL);
    watcher->writes = table_by_string(g_free);
    return watcher;
}

void watcher_free(Watcher *watcher)
{
    poller_free(watcher->poller);
    close(watcher->epoll);
    close(watcher->wakeup);
    if (watcher->inotify >= 0)
        close(watcher->inotify);
    g_hash_table_unref(watcher->paths);
    g_hash_table_unref(watcher->names);
    g_hash_table_unref(watcher->folders);
    g_hash_table_unref(watcher->watches);
    g_hash_table_unref(watcher->touched);
    g_hash_table_unref(watcher->writes);
    g_free(watcher->home);
    g_free(watcher->moved_home);
    g_free(watcher);
}

/* If the working folder was removed or moved, the process is still in the old one. This enters the
 * folder that now has the original path or, failing that, notes where the old one has gone. */
static void return_home(Watcher *watcher)
{
    g_clear_pointer(&watcher->moved_home, g_free);
    if (file_is_same(watcher->home, ".") || chdir(watcher->home) == 0)
        return;
    g_autofree char *here = path_real(".");
    if (g_path_is_absolute(here))
        watcher->moved_home = g_steal_pointer(&here);
}

void watcher_begin_round(Watcher *watcher)
{
    watcher->round++;
    g_hash_table_remove_all(watcher->folders);
    poller_clear(watcher->poller);
    return_home(watcher);
}

static const Folder *watch_folder(Watcher *watcher, const char *path, uint32_t events)
{
    g_autofree char *key = g_strdup_printf("%x%s", events, path);
    Folder *folder = g_hash_table_lookup(watcher->folders, key);
    if (folder)
        return folder;
    folder = g_new0(Folder, 1);
    folder->watch = inotify_add_watch(watcher->inotify, path, events | IN_MASK_ADD | IN_ONLYDIR);
    folder->is_forbidden = folder->watch < 0 && errno == EACCES;
    bool is_out_of_watches =
        folder->watch < 0 && (errno == ENOSPC || errno == ENOMEM || errno == EBADF);
    folder->needs_polling = is_out_of_watches || !poller_is_needless(path);
    g_hash_table_insert(watcher->folders, g_steal_pointer(&key), folder);
    return folder;
}

/* Folded, because the loader accepts a file whose name is in another letter case. */
static char *name_key(int watch, const char *name)
{
    g_autofree char *folded = path_fold_name(name);
    return g_strdup_printf("%d/%s", watch, folded);
}

static void count_names(Watcher *watcher, int watch, int change)
{
    int count = GPOINTER_TO_INT(g_hash_table_lookup(watcher->watches, GINT_TO_POINTER(watch)));
    g_assert(count + change >= 0);
    g_hash_table_insert(watcher->watches, GINT_TO_POINTER(watch), GINT_TO_POINTER(count + change));
}

static WatchedName *watch_name(Watcher *watcher, int watch, const char *name, WatchedPath *path)
{
    g_autofree char *key = name_key(watch, name);
    WatchedName *watched = g_hash_table_lookup(watcher->names, key);
    if (!watched) {
        watched = g_new(WatchedName, 1);
        *watched = (WatchedName){g_steal_pointer(&key), watch, g_hash_table_new(NULL, NULL)};
        g_hash_table_insert(watcher->names, watched->key, watched);
        count_names(watcher, watch, 1);
    }
    if (g_hash_table_add(watched->paths, path))
        g_ptr_array_add(path->names, watched);
    return watched;
}

/* A watch that is left without names stays until the round ends, so that no event is lost. */
static void leave_names(Watcher *watcher, WatchedPath *path)
{
    for (guint i = 0; i < path->names->len; i++) {
        WatchedName *watched = path->names->pdata[i];
        g_hash_table_remove(watched->paths, path);
        if (g_hash_table_size(watched->paths) > 0)
            continue;
        count_names(watcher, watched->watch, -1);
        g_hash_table_remove(watcher->names, watched->key);
    }
    g_ptr_array_set_size(path->names, 0);
}

/* Watches each name of the absolute `route` in turn, following links as the kernel would. Changes
 * are reported under `path`. Returns whether some folder on the way must be polled as well. */
static bool watch_route(Watcher *watcher, const char *route, WatchedPath *path, int links_left)
{
    bool needs_polling = false;
    g_auto(GStrv) names = g_strsplit(route, "/", -1);
    g_autoptr(GString) walked = g_string_new("/");
    for (char **name = names; *name; name++) {
        if (!**name)
            continue;
        bool is_last = name[1] == NULL;
        bool is_file = is_last && **name != '*';
        const Folder *folder =
            watch_folder(watcher, walked->str, NAME_EVENTS | (is_file ? CONTENT_EVENTS : 0));
        needs_polling |= folder->needs_polling || (is_file && folder->is_forbidden);
        path->is_settled &= folder->watch >= 0 && !needs_polling;
        WatchedName *watched = watch_name(watcher, folder->watch, *name, path);
        g_autofree char *next = g_strconcat(walked->str, *name, NULL);
        g_autofree char *target = g_file_read_link(next, NULL);
        if (target) {
            g_autofree char *rest = g_strjoinv("/", name + 1);
            g_autofree char *followed =
                g_build_filename(target[0] == '/' ? "/" : walked->str, target, rest, NULL);
            if (links_left > 1)
                needs_polling |= watch_route(watcher, followed, path, links_left - 1);
            break;
        }
        if (access(next, is_last ? R_OK : F_OK) != 0) {
            watched->is_forbidden = errno == EACCES;
            path->is_settled &= !watched->is_forbidden; /* a folder above may be the cause */
            break;
        }
        watched->is_forbidden &= !is_last;
        g_string_append_printf(walked, "%s/", *name);
    }
    return needs_polling;
}

static void watch_from(Watcher *watcher, const char *start, WatchedPath *path)
{
    g_autofree char *route = g_build_filename(start, path->path, NULL);
    if (watch_route(watcher, route, path, MOST_LINKS))
        poller_add(watcher->poller, route, path->path);
}

void watcher_add(Watcher *watcher, const char *path)
{
    WatchedPath *watched = g_hash_table_lookup(watcher->paths, path);
    if (!watched) {
        watched = g_memdup2(&(WatchedPath){g_strdup(path), g_ptr_array_new()}, sizeof *watched);
        g_hash_table_insert(watcher->paths, watched->path, watched);
    }
    watched->round = watcher->round;
    bool has_two_routes = path[0] != '/' && watcher->moved_home;
    if (watched->is_settled && !has_two_routes)
        return;
    leave_names(watcher, watched);
    watched->is_settled = !has_two_routes;
    watch_from(watcher, path[0] == '/' ? "/" : watcher->home, watched);
    if (has_two_routes)
        watch_from(watcher, watcher->moved_home, watched);
}

static gboolean drop_path_if_unused(G_GNUC_UNUSED void *key, void *data, void *context)
{
    WatchedPath *path = data;
    Watcher *watcher = context;
    if (path->round == watcher->round)
        return FALSE;
    leave_names(watcher, path);
    return TRUE;
}

static gboolean drop_watch_if_unused(void *watch, void *count, void *watcher)
{
    if (!count && GPOINTER_TO_INT(watch) >= 0)
        inotify_rm_watch(((const Watcher *)watcher)->inotify, GPOINTER_TO_INT(watch));
    return !count;
}

static gboolean is_overdue(G_GNUC_UNUSED void *key, void *time, G_GNUC_UNUSED void *unused)
{
    return *(int64_t *)time + WRITER_PATIENCE_US < g_get_monotonic_time();
}

void watcher_end_round(Watcher *watcher)
{
    g_hash_table_foreach_remove(watcher->paths, drop_path_if_unused, watcher);
    g_hash_table_foreach_remove(watcher->watches, drop_watch_if_unused, watcher);
    g_hash_table_remove_all(watcher->folders); /* some may name a watch that has just gone */
    g_hash_table_foreach_remove(watcher->writes, is_overdue, NULL);
}

void watcher_drop_all(Watcher *watcher)
{
    watcher_begin_round(watcher);
    watcher_end_round(watcher);
}

int watcher_descriptor(const Watcher *watcher)
{
    return watcher->epoll;
}

bool watcher_polls(const Watcher *watcher)
{
    return !poller_is_empty(watcher->poller);
}

static void touch_path(void *touched, const char *path)
{
    g_hash_table_add(touched, g_strdup(path));
}

/* Its paths must be followed again. Unless `touched` is NULL, they also count as changed. */
static void unsettle_name(G_GNUC_UNUSED void *key, void *watched, void *touched)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, ((WatchedName *)watched)->paths);
    for (void *data; g_hash_table_iter_next(&each, &data, NULL);) {
        WatchedPath *path = data;
        path->is_settled = false;
        if (touched)
            touch_path(touched, path->path);
    }
}

static void note_event(Watcher *watcher, const struct inotify_event *event, const char *key)
{
    if (event->mask & (IN_Q_OVERFLOW | IN_UNMOUNT)) {
        g_hash_table_foreach(watcher->names, unsettle_name, watcher->touched);
        return;
    }
    const char *extension =
        event->len && event->mask & NAME_EVENTS ? strrchr(event->name, '.') : NULL;
    if (extension && event->name[0] != '.') {
        g_autofree char *pattern = g_strconcat("*", extension, NULL);
        g_autofree char *pattern_key = name_key(event->wd, pattern);
        WatchedName *listing = g_hash_table_lookup(watcher->names, pattern_key);
        if (listing)
            unsettle_name(NULL, listing, watcher->touched);
    }
    WatchedName *watched = g_hash_table_lookup(watcher->names, key);
    if (watched)
        unsettle_name(NULL, watched,
                      !(event->mask & IN_ATTRIB) || watched->is_forbidden ? watcher->touched
                                                                          : NULL);
}

/* Any file in a watched folder counts, since the next round may come to read it. */
static void note_write(Watcher *watcher, const struct inotify_event *event, const char *key)
{
    int64_t now = g_get_monotonic_time();
    if (event->mask & IN_MODIFY)
        g_hash_table_insert(watcher->writes, g_strdup(key), g_memdup2(&now, sizeof now));
    else if (event->mask & IN_Q_OVERFLOW)
        g_hash_table_remove_all(watcher->writes);
    else if (!(event->mask & IN_ATTRIB))
        g_hash_table_remove(watcher->writes, key);
}

static void take_event(void *watcher, const struct inotify_event *event)
{
    g_autofree char *key = name_key(event->wd, event->len ? event->name : "");
    note_event(watcher, event, key);
    note_write(watcher, event, key);
}

static void read_events(Watcher *watcher)
{
    inotify_queue_take(watcher->inotify, take_event, watcher);
}

/* For one path, or for all of them if `path` is NULL. */
static int64_t busy_until(const Watcher *watcher, const char *path)
{
    int64_t latest = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, watcher->writes);
    for (void *key, *time; g_hash_table_iter_next(&each, &key, &time);) {
        const WatchedName *watched = g_hash_table_lookup(watcher->names, key);
        if (watched && (!path || g_hash_table_contains(watched->paths,
                                                       g_hash_table_lookup(watcher->paths, path))))
            latest = MAX(latest, *(int64_t *)time + WRITER_PATIENCE_US);
    }
    return latest;
}

bool watcher_sees_save(Watcher *watcher, const char *path)
{
    read_events(watcher);
    /* That emptied inotify, but the descriptor must stay readable until the paths are taken. */
    if (g_hash_table_size(watcher->touched) > 0)
        wakeup_set(watcher->wakeup);
    return g_hash_table_contains(watcher->touched, path) ||
           busy_until(watcher, path) > g_get_monotonic_time();
}

bool watcher_take(Watcher *watcher, void (*touched)(void *context, const char *path), void *context)
{
    if (wakeup_clear(watcher->wakeup))
        poller_take(watcher->poller, touch_path, watcher->touched);
    read_events(watcher);
    bool has_news = g_hash_table_size(watcher->touched) > 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, watcher->touched);
    for (void *path; g_hash_table_iter_next(&each, &path, NULL); g_hash_table_iter_remove(&each))
        touched(context, path);
    return has_news;
}

int64_t watcher_busy_until(const Watcher *watcher)
{
    return busy_until(watcher, NULL);
}
