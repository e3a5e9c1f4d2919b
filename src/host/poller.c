#include "host/poller.h"

#include <fcntl.h>
#include <glib.h>
#include <linux/magic.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#include "base/checksum.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/system.h"

enum {
    INTERVAL_US = 150000,
    RECHECK_US = 40000,  /* until a file that has just changed is polled again */
    REST_FACTOR = 3,     /* so that at most a quarter of the time goes on polling */
    RECENT_SECONDS = 10, /* which leaves room for a server whose clock is a little slow */
};

typedef struct {
    char *route, *path;
    uint64_t reported, last_seen;     /* fingerprints */
    uint64_t folder_version, listing; /* to spare listing a folder that has not changed */
    uint64_t content, hidden_saves;   /* see count_hidden_saves */
    gint is_touched;
} Entry;

struct Poller {
    int wakeup;
    GThread *thread; /* NULL until there is something to poll */
    GMutex mutex;
    GCond changed;
    GPtrArray *entries;
    gint is_ending;
};

bool poller_is_needless(const char *folder)
{
    static const uint32_t LOCAL[] = {
        EXT4_SUPER_MAGIC,  XFS_SUPER_MAGIC,      BTRFS_SUPER_MAGIC,     F2FS_SUPER_MAGIC,
        TMPFS_MAGIC,       RAMFS_MAGIC,          OVERLAYFS_SUPER_MAGIC, SQUASHFS_MAGIC,
        MSDOS_SUPER_MAGIC, ECRYPTFS_SUPER_MAGIC, AUTOFS_SUPER_MAGIC,    0x2fc12fc1, /* ZFS */
        0xca451a4e,                                                                 /* bcachefs */
        0x2011bab0,                                                                 /* exFAT */
        0x7366746e,                                                                 /* NTFS */
    };
    struct statfs system;
    if (statfs(folder, &system) != 0)
        return true; /* it is gone, and the watch on its parent reports that */
    for (size_t i = 0; i < G_N_ELEMENTS(LOCAL); i++)
        if ((uint32_t)system.f_type == LOCAL[i])
            return true;
    return false;
}

static uint64_t mix(uint64_t hash, uint64_t more)
{
    hash = (hash + more + 1) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 29;
}

/* A hash of the size and times, or 0 if the file is missing. It asks the server, not the kernel's
 * cache. The inode is left out, since some shares invent a new one each time.
 * Some keep times only to the second, so that a recent change may be followed by one that leaves
 * the hash as it was. */
static uint64_t version_of(const char *path, bool *may_hide_a_save)
{
    struct statx status;
    if (statx(AT_FDCWD, path, AT_STATX_FORCE_SYNC, STATX_SIZE | STATX_MTIME | STATX_CTIME,
              &status) != 0)
        return 0;
    *may_hide_a_save =
        status.stx_mtime.tv_nsec == 0 &&
        status.stx_mtime.tv_sec > g_get_real_time() / G_USEC_PER_SEC - RECENT_SECONDS;
    uint64_t hash =
        mix(mix(status.stx_size, (uint64_t)status.stx_mtime.tv_sec), status.stx_mtime.tv_nsec);
    return mix(mix(hash, (uint64_t)status.stx_ctime.tv_sec), status.stx_ctime.tv_nsec);
}

static uint64_t listing_fingerprint(Entry *entry, const char *ending)
{
    g_autofree char *folder = g_path_get_dirname(entry->route);
    bool may_hide_a_save = false;
    uint64_t version = version_of(folder, &may_hide_a_save);
    if (version == entry->folder_version && !may_hide_a_save)
        return entry->listing;
    g_auto(GStrv) names = folder_list(folder, ending);
    entry->folder_version = version;
    entry->listing = 0;
    for (char **name = names; *name; name++)
        entry->listing = mix(entry->listing, g_str_hash(*name));
    return entry->listing;
}

/* Reads the file, and counts the times that it has been found to differ from the last reading. */
static void count_hidden_saves(Entry *entry, const char *path)
{
    g_autoptr(GBytes) bytes = file_read(path, READ_AS_IS, NULL);
    uint64_t content =
        bytes ? checksum_crc64(0, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : 0;
    entry->hidden_saves += content != entry->content;
    entry->content = content;
}

/* A number that changes when the file does. */
static uint64_t fingerprint(Entry *entry)
{
    const char *name = strrchr(entry->route, '/') + 1;
    if (*name == '*')
        return listing_fingerprint(entry, name + 1);
    bool may_hide_a_save = false;
    uint64_t version = version_of(entry->route, &may_hide_a_save);
    g_autofree char *in_other_case = version ? NULL : path_in_other_case(entry->route);
    if (in_other_case)
        version = version_of(in_other_case, &may_hide_a_save);
    if (may_hide_a_save)
        count_hidden_saves(entry, in_other_case ? in_other_case : entry->route);
    return mix(version, entry->hidden_saves);
}

/* Returns whether any file is still changing. */
static bool poll_all(Poller *poller, const GPtrArray *entries)
{
    bool is_changing = false;
    for (guint i = 0; i < entries->len && !g_atomic_int_get(&poller->is_ending); i++) {
        Entry *entry = entries->pdata[i];
        uint64_t seen = fingerprint(entry);
        if (seen != entry->last_seen) {
            entry->last_seen = seen;
            is_changing = true;
        } else if (seen != entry->reported) {
            entry->reported = seen;
            g_atomic_int_set(&entry->is_touched, true);
            wakeup_set(poller->wakeup);
        }
    }
    return is_changing;
}

static void entry_clear(void *entry)
{
    g_free(((Entry *)entry)->route);
    g_free(((Entry *)entry)->path);
}

static void entry_unref(void *entry)
{
    g_atomic_rc_box_release_full(entry, entry_clear);
}

static void *entry_ref(const void *entry, G_GNUC_UNUSED void *unused)
{
    return g_atomic_rc_box_acquire((void *)entry);
}

static void *run_thread(void *data)
{
    Poller *poller = data;
    int64_t due = g_get_monotonic_time() + INTERVAL_US;
    g_mutex_lock(&poller->mutex);
    while (!poller->is_ending) {
        if (g_cond_wait_until(&poller->changed, &poller->mutex, due))
            continue;
        g_autoptr(GPtrArray) entries = g_ptr_array_copy(poller->entries, entry_ref, NULL);
        g_mutex_unlock(&poller->mutex);
        int64_t start = g_get_monotonic_time();
        bool is_changing = poll_all(poller, entries);
        int64_t end = g_get_monotonic_time();
        due = end + (is_changing ? RECHECK_US : MAX(INTERVAL_US, REST_FACTOR * (end - start)));
        g_mutex_lock(&poller->mutex);
    }
    g_mutex_unlock(&poller->mutex);
    return NULL;
}

Poller *poller_create(int wakeup)
{
    Poller *poller = g_new0(Poller, 1);
    poller->wakeup = wakeup;
    poller->entries = g_ptr_array_new_with_free_func(entry_unref);
    g_mutex_init(&poller->mutex);
    g_cond_init(&poller->changed);
    return poller;
}

void poller_free(Poller *poller)
{
    g_mutex_lock(&poller->mutex);
    g_atomic_int_set(&poller->is_ending, true);
    g_cond_signal(&poller->changed);
    g_mutex_unlock(&poller->mutex);
    if (poller->thread)
        g_thread_join(poller->thread);
    g_ptr_array_unref(poller->entries);
    g_mutex_clear(&poller->mutex);
    g_cond_clear(&poller->changed);
    g_free(poller);
}

void poller_clear(Poller *poller)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&poller->mutex);
    g_ptr_array_set_size(poller->entries, 0);
}

bool poller_is_empty(Poller *poller)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&poller->mutex);
    return poller->entries->len == 0;
}

void poller_add(Poller *poller, const char *route, const char *path)
{
    Entry *entry = g_atomic_rc_box_new0(Entry);
    entry->route = g_strdup(route);
    entry->path = g_strdup(path);
    entry->reported = entry->last_seen = fingerprint(entry);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&poller->mutex);
    g_ptr_array_add(poller->entries, entry);
    if (!poller->thread)
        poller->thread = g_thread_new("poller", run_thread, poller);
}

void poller_take(Poller *poller, void (*touched)(void *context, const char *path), void *context)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&poller->mutex);
    for (guint i = 0; i < poller->entries->len; i++) {
        Entry *entry = poller->entries->pdata[i];
        if (g_atomic_int_compare_and_exchange(&entry->is_touched, true, false))
            touched(context, entry->path);
    }
}
