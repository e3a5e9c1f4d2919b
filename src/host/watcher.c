#include "host/watcher.h"

#include <errno.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "base/path.h"

enum {
    NAME_EVENTS = IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO,
    CONTENT_EVENTS = IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB,
    MOST_LINKS = 40,
};

/* One name in one folder. */
typedef struct {
    GPtrArray *paths;   /* those that pass through it */
    bool is_forbidden;  /* so a change of permissions is news */
    int64_t written_at; /* 0 unless a writer has it open */
} Step;

struct Watcher {
    int descriptor;
    int failure; /* an errno */
    GStringChunk *strings;
    GHashTable *steps;   /* by "watch/folded name" */
    GHashTable *folders; /* a watch for each "events/folder", to spare system calls */
    GHashTable *watches, *old_watches;
};

static void step_free(void *data)
{
    Step *step = data;
    g_ptr_array_unref(step->paths);
    g_free(step);
}

Watcher *watcher_create(void)
{
    Watcher *watcher = g_new0(Watcher, 1);
    watcher->descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    watcher->strings = g_string_chunk_new(4096);
    watcher->steps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, step_free);
    watcher->folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    watcher->watches = g_hash_table_new(NULL, NULL);
    watcher->old_watches = g_hash_table_new(NULL, NULL);
    return watcher;
}

void watcher_free(Watcher *watcher)
{
    if (watcher->descriptor >= 0)
        close(watcher->descriptor);
    g_hash_table_unref(watcher->steps);
    g_hash_table_unref(watcher->folders);
    g_hash_table_unref(watcher->watches);
    g_hash_table_unref(watcher->old_watches);
    g_string_chunk_free(watcher->strings);
    g_free(watcher);
}

void watcher_begin_round(Watcher *watcher)
{
    GHashTable *emptied = watcher->old_watches;
    watcher->old_watches = watcher->watches;
    watcher->watches = emptied;
    g_hash_table_remove_all(watcher->steps);
    g_hash_table_remove_all(watcher->folders);
    g_string_chunk_clear(watcher->strings);
    watcher->failure = watcher->descriptor < 0 ? EMFILE : 0;
}

static int watch_folder(Watcher *watcher, const char *folder, uint32_t events)
{
    g_autofree char *key = g_strdup_printf("%x%s", events, folder);
    int watch = GPOINTER_TO_INT(g_hash_table_lookup(watcher->folders, key));
    if (watch)
        return watch;
    watch = inotify_add_watch(watcher->descriptor, folder, events | IN_MASK_ADD | IN_ONLYDIR);
    if (watch < 0 && (errno == ENOSPC || errno == ENOMEM))
        watcher->failure = errno;
    if (watch > 0)
        g_hash_table_add(watcher->watches, GINT_TO_POINTER(watch));
    g_hash_table_insert(watcher->folders, g_steal_pointer(&key), GINT_TO_POINTER(watch));
    return watch;
}

/* Folded, because the loader accepts a file whose name is in another letter case. */
static char *step_key(int watch, const char *name)
{
    g_autofree char *folded = path_fold_name(name);
    return g_strdup_printf("%d/%s", watch, folded);
}

static Step *add_step(Watcher *watcher, int watch, const char *name, const char *path)
{
    g_autofree char *key = step_key(watch, name);
    Step *step = g_hash_table_lookup(watcher->steps, key);
    if (!step) {
        step = g_new0(Step, 1);
        step->paths = g_ptr_array_new();
        g_hash_table_insert(watcher->steps, g_steal_pointer(&key), step);
    }
    g_ptr_array_add(step->paths, (void *)path);
    return step;
}

/* Follows an absolute `route` a name at a time, as the kernel would. If it meets a link, it returns
 * the route to follow instead. */
static char *watch_route(Watcher *watcher, const char *route, const char *path)
{
    g_auto(GStrv) names = g_strsplit(route, "/", -1);
    g_autoptr(GString) walked = g_string_new("/");
    for (char **name = names; *name; name++) {
        if (!**name)
            continue;
        bool is_last = name[1] == NULL;
        int watch = watch_folder(watcher, walked->str,
                                 NAME_EVENTS | (is_last && **name != '*' ? CONTENT_EVENTS : 0));
        Step *step = add_step(watcher, watch, *name, path);
        g_autofree char *next = g_strconcat(walked->str, *name, NULL);
        g_autofree char *target = g_file_read_link(next, NULL);
        if (target) {
            g_autofree char *rest = g_strjoinv("/", name + 1);
            return g_build_filename(target[0] == '/' ? "/" : walked->str, target, rest, NULL);
        }
        if (access(next, is_last ? R_OK : F_OK) != 0) {
            step->is_forbidden = errno == EACCES;
            break;
        }
        g_string_append_printf(walked, "%s/", *name);
    }
    return NULL;
}

void watcher_add(Watcher *watcher, const char *path)
{
    const char *kept = g_string_chunk_insert_const(watcher->strings, path);
    g_autofree char *here = g_get_current_dir();
    char *route = g_build_filename(path[0] == '/' ? "/" : here, path, NULL);
    for (int links = 0; route && links < MOST_LINKS; links++) {
        char *followed = watch_route(watcher, route, kept);
        g_free(route);
        route = followed;
    }
    g_free(route);
}

static gboolean remove_if_unused(void *watch, G_GNUC_UNUSED void *same, void *context)
{
    const Watcher *watcher = context;
    if (!g_hash_table_contains(watcher->watches, watch))
        inotify_rm_watch(watcher->descriptor, GPOINTER_TO_INT(watch));
    return TRUE;
}

bool watcher_end_round(Watcher *watcher, GError **error)
{
    g_hash_table_foreach_remove(watcher->old_watches, remove_if_unused, watcher);
    if (!watcher->failure)
        return true;
    return fail(error, "saves will be missed, because the system is out of inotify %s; raise %s",
                watcher->failure == EMFILE ? "instances" : "watches",
                watcher->failure == EMFILE ? "fs.inotify.max_user_instances"
                                           : "fs.inotify.max_user_watches");
}

int watcher_descriptor(const Watcher *watcher)
{
    return watcher->descriptor;
}

static void add_paths(G_GNUC_UNUSED void *key, void *data, void *touched)
{
    const Step *step = data;
    for (guint i = 0; i < step->paths->len; i++)
        g_hash_table_add(touched, step->paths->pdata[i]);
}

static void note_event(Watcher *watcher, const struct inotify_event *event, GHashTable *touched)
{
    if (event->mask & (IN_Q_OVERFLOW | IN_UNMOUNT)) {
        g_hash_table_foreach(watcher->steps, add_paths, touched);
        return;
    }
    const char *extension =
        event->len && event->mask & NAME_EVENTS ? strrchr(event->name, '.') : NULL;
    if (extension && event->name[0] != '.') {
        g_autofree char *pattern = g_strconcat("*", extension, NULL);
        g_autofree char *pattern_key = step_key(event->wd, pattern);
        Step *listing = g_hash_table_lookup(watcher->steps, pattern_key);
        if (listing)
            add_paths(NULL, listing, touched);
    }
    g_autofree char *key = step_key(event->wd, event->len ? event->name : "");
    Step *step = g_hash_table_lookup(watcher->steps, key);
    if (!step || (event->mask & IN_ATTRIB && !step->is_forbidden))
        return;
    step->written_at = event->mask & IN_MODIFY ? g_get_monotonic_time() : 0;
    add_paths(NULL, step, touched);
}

bool watcher_take(Watcher *watcher, void (*touched)(void *context, const char *path), void *context)
{
    g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
    _Alignas(struct inotify_event) char buffer[16384];
    for (ssize_t size; (size = read(watcher->descriptor, buffer, sizeof buffer)) > 0;) {
        for (const char *at = buffer; at < buffer + size;) {
            const struct inotify_event *event = (const struct inotify_event *)at;
            note_event(watcher, event, paths);
            at += sizeof *event + event->len;
        }
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, paths);
    for (void *path; g_hash_table_iter_next(&each, &path, NULL);)
        touched(context, path);
    return g_hash_table_size(paths) > 0;
}

int64_t watcher_busy_until(const Watcher *watcher)
{
    int64_t latest = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, watcher->steps);
    for (void *step; g_hash_table_iter_next(&each, NULL, &step);)
        latest = MAX(latest, ((Step *)step)->written_at);
    return latest ? latest + FILE_WRITER_PATIENCE_US : 0;
}
