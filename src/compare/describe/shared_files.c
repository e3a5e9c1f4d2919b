#include "compare/describe/shared_files.h"

#include "base/path.h"

typedef struct {
    GMutex mutex; /* held while `thing` is made */
    bool is_made;
    void *thing;
    GDestroyNotify release;
} Once;

struct SharedFiles {
    char *real_folder;
    GMutex mutex; /* for the three tables */
    GHashTable *identities, *checksums, *made;
};

static void once_free(void *data)
{
    Once *once = data;
    if (once->release)
        once->release(once->thing);
    g_mutex_clear(&once->mutex);
    g_free(once);
}

SharedFiles *shared_files_create(const char *folder)
{
    SharedFiles *files = g_atomic_rc_box_new0(SharedFiles);
    files->real_folder = folder ? path_real(folder) : NULL;
    g_mutex_init(&files->mutex);
    files->identities = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    files->checksums = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    files->made = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, once_free);
    return files;
}

SharedFiles *shared_files_ref(SharedFiles *files)
{
    return g_atomic_rc_box_acquire(files);
}

static void release_files(void *data)
{
    SharedFiles *files = data;
    g_hash_table_unref(files->made);
    g_hash_table_unref(files->checksums);
    g_hash_table_unref(files->identities);
    g_mutex_clear(&files->mutex);
    g_free(files->real_folder);
}

void shared_files_unref(SharedFiles *files)
{
    g_atomic_rc_box_release_full(files, release_files);
}

static const char *look_up(SharedFiles *files, GHashTable *table, const char *path)
{
    g_mutex_lock(&files->mutex);
    const char *text = g_hash_table_lookup(table, path);
    g_mutex_unlock(&files->mutex);
    return text;
}

/* Another thread may have noted it meanwhile, and be using that copy. */
static const char *note(SharedFiles *files, GHashTable *table, const char *path, const char *text)
{
    g_mutex_lock(&files->mutex);
    char *kept = g_hash_table_lookup(table, path);
    if (!kept)
        g_hash_table_insert(table, g_strdup(path), kept = g_strdup(text));
    g_mutex_unlock(&files->mutex);
    return kept;
}

const char *shared_files_identify(SharedFiles *files, const char *path)
{
    const char *known = look_up(files, files->identities, path);
    if (known)
        return known;
    g_autofree char *real = path_real(path);
    const char *below = files->real_folder ? path_below(files->real_folder, real) : NULL;
    return note(files, files->identities, path, below ? below : real);
}

const char *shared_files_checksum(SharedFiles *files, const char *key)
{
    return look_up(files, files->checksums, key);
}

void shared_files_note_checksum(SharedFiles *files, const char *key, const char *checksum)
{
    note(files, files->checksums, key, checksum);
}

void *shared_files_once(SharedFiles *files, const char *key, void *(*make)(const void *context),
                        const void *context, GDestroyNotify release)
{
    g_mutex_lock(&files->mutex);
    Once *once = g_hash_table_lookup(files->made, key);
    if (!once) {
        once = g_new0(Once, 1);
        g_mutex_init(&once->mutex);
        once->release = release;
        g_hash_table_insert(files->made, g_strdup(key), once);
    }
    g_mutex_unlock(&files->mutex);

    g_mutex_lock(&once->mutex);
    if (!once->is_made)
        once->thing = make(context);
    once->is_made = true;
    void *thing = once->thing;
    g_mutex_unlock(&once->mutex);
    return thing;
}
