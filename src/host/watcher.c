#include "host/watcher.h"

#include <errno.h>
#include <sys/epoll.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/system.h"
#include "host/poller.h"

enum {
    NAME_EVENTS = IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO,
    CONTENT_EVENTS = IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB,
    MOST_LINKS = 40,
};

/* One name in one folder. */
typedef struct {
    GPtrArray *paths;  /* the watched paths that pass through it */
    bool is_forbidden; /* it cannot be read, so a change of permissions counts */
} WatchedName;

typedef struct {
    int watch;         /* negative if inotify refused it */
    bool is_forbidden; /* it was refused for lack of permission */
    bool needs_polling;
} Folder;

typedef struct {
    GHashTable *names;   /* by "watch/folded name" */
    GHashTable *folders; /* by "events/folder", to spare system calls */
    GHashTable *watches;
    GStringChunk *strings;
} Round;

struct Watcher {
    int inotify, wakeup, epoll; /* the last is readable when either of the others is */
    Poller *poller;
    char *home, *moved_home; /* the working folder as it began, and where it is if it has moved */
    Round round, old_round;  /* the old one gets events until the new one is complete */
    GHashTable *touched;     /* the paths not yet taken */
    GHashTable *writes;      /* by name_key, the time of the last write to a file still open */
};

static void watched_name_free(void *data)
{
    WatchedName *watched = data;
    g_ptr_array_unref(watched->paths);
    g_free(watched);
}

static GHashTable *table_by_string(GDestroyNotify free_value)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

static Round round_create(void)
{
    return (Round){table_by_string(watched_name_free), table_by_string(g_free),
                   g_hash_table_new(NULL, NULL), g_string_chunk_new(4096)};
}

static void round_release(Round *round)
{
    g_hash_table_unref(round->names);
    g_hash_table_unref(round->folders);
    g_hash_table_unref(round->watches);
    g_string_chunk_free(round->strings);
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
    watcher->round = round_create();
    watcher->old_round = round_create();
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
    round_release(&watcher->round);
    round_release(&watcher->old_round);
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
    round_release(&watcher->old_round);
    watcher->old_round = watcher->round;
    watcher->round = round_create();
    poller_clear(watcher->poller);
    return_home(watcher);
}

static const Folder *watch_folder(Watcher *watcher, const char *path, uint32_t events)
{
    g_autofree char *key = g_strdup_printf("%x%s", events, path);
    Folder *folder = g_hash_table_lookup(watcher->round.folders, key);
    if (folder)
        return folder;
    folder = g_new0(Folder, 1);
    folder->watch = inotify_add_watch(watcher->inotify, path, events | IN_MASK_ADD | IN_ONLYDIR);
    folder->is_forbidden = folder->watch < 0 && errno == EACCES;
    bool is_out_of_watches =
        folder->watch < 0 && (errno == ENOSPC || errno == ENOMEM || errno == EBADF);
    folder->needs_polling = is_out_of_watches || !poller_is_needless(path);
    if (folder->watch > 0)
        g_hash_table_add(watcher->round.watches, GINT_TO_POINTER(folder->watch));
    g_hash_table_insert(watcher->round.folders, g_steal_pointer(&key), folder);
    return folder;
}

/* Folded, because the loader accepts a file whose name is in another letter case. */
static char *name_key(int watch, const char *name)
{
    g_autofree char *folded = path_fold_name(name);
    return g_strdup_printf("%d/%s", watch, folded);
}

static WatchedName *watch_name(Watcher *watcher, int watch, const char *name, const char *path)
{
    g_autofree char *key = name_key(watch, name);
    WatchedName *watched = g_hash_table_lookup(watcher->round.names, key);
    if (!watched) {
        watched = g_new0(WatchedName, 1);
        watched->paths = g_ptr_array_new();
        g_hash_table_insert(watcher->round.names, g_steal_pointer(&key), watched);
    }
    g_ptr_array_add(watched->paths, (void *)path);
    return watched;
}

/* Watches each name of the absolute `route` in turn, following links as the kernel would. Changes
 * are reported under `path`. Returns whether some folder on the way must be polled as well. */
static bool watch_route(Watcher *watcher, const char *route, const char *path, int links_left)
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
            break;
        }
        g_string_append_printf(walked, "%s/", *name);
    }
    return needs_polling;
}

static void watch_from(Watcher *watcher, const char *start, const char *path)
{
    g_autofree char *route = g_build_filename(start, path, NULL);
    if (watch_route(watcher, route, path, MOST_LINKS))
        poller_add(watcher->poller, route, path);
}

void watcher_add(Watcher *watcher, const char *path)
{
    const char *kept = g_string_chunk_insert_const(watcher->round.strings, path);
    watch_from(watcher, path[0] == '/' ? "/" : watcher->home, kept);
    if (path[0] != '/' && watcher->moved_home)
        watch_from(watcher, watcher->moved_home, kept);
}

static gboolean is_overdue(G_GNUC_UNUSED void *key, void *time, G_GNUC_UNUSED void *unused)
{
    return *(int64_t *)time + WRITER_PATIENCE_US < g_get_monotonic_time();
}

void watcher_end_round(Watcher *watcher)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, watcher->old_round.watches);
    for (void *watch; g_hash_table_iter_next(&each, &watch, NULL);)
        if (!g_hash_table_contains(watcher->round.watches, watch))
            inotify_rm_watch(watcher->inotify, GPOINTER_TO_INT(watch));
    round_release(&watcher->old_round);
    watcher->old_round = round_create();
    g_hash_table_foreach_remove(watcher->writes, is_overdue, NULL);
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

static void touch_name(G_GNUC_UNUSED void *key, void *data, void *touched)
{
    const WatchedName *watched = data;
    for (guint i = 0; i < watched->paths->len; i++)
        touch_path(touched, watched->paths->pdata[i]);
}

static void note_event(Watcher *watcher, const Round *round, const struct inotify_event *event,
                       const char *key)
{
    if (event->mask & (IN_Q_OVERFLOW | IN_UNMOUNT)) {
        g_hash_table_foreach(round->names, touch_name, watcher->touched);
        return;
    }
    const char *extension =
        event->len && event->mask & NAME_EVENTS ? strrchr(event->name, '.') : NULL;
    if (extension && event->name[0] != '.') {
        g_autofree char *pattern = g_strconcat("*", extension, NULL);
        g_autofree char *pattern_key = name_key(event->wd, pattern);
        WatchedName *listing = g_hash_table_lookup(round->names, pattern_key);
        if (listing)
            touch_name(NULL, listing, watcher->touched);
    }
    WatchedName *watched = g_hash_table_lookup(round->names, key);
    if (watched && (!(event->mask & IN_ATTRIB) || watched->is_forbidden))
        touch_name(NULL, watched, watcher->touched);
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

static void read_events(Watcher *watcher)
{
    _Alignas(struct inotify_event) char buffer[16384];
    for (ssize_t size; (size = read(watcher->inotify, buffer, sizeof buffer)) > 0;) {
        for (const char *at = buffer; at < buffer + size;) {
            const struct inotify_event *event = (const struct inotify_event *)at;
            g_autofree char *key = name_key(event->wd, event->len ? event->name : "");
            note_event(watcher, &watcher->round, event, key);
            note_event(watcher, &watcher->old_round, event, key);
            note_write(watcher, event, key);
            at += sizeof *event + event->len;
        }
    }
}

/* For one path, or for all of them if `path` is NULL. */
static int64_t busy_until(const Watcher *watcher, const char *path)
{
    int64_t latest = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, watcher->writes);
    for (void *key, *time; g_hash_table_iter_next(&each, &key, &time);) {
        const WatchedName *watched = g_hash_table_lookup(watcher->round.names, key);
        if (watched &&
            (!path || g_ptr_array_find_with_equal_func(watched->paths, path, g_str_equal, NULL)))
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
