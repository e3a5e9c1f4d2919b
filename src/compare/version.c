#include "compare/version.h"

#include <string.h>

#include "base/error.h"
#include "base/path.h"
#include "base/workers.h"
#include "compare/describe/describe.h"

void version_release(Version *version)
{
    g_clear_pointer(&version->tree, item_free);
    g_clear_pointer(&version->references, references_free);
    g_clear_pointer(&version->faults, faults_free);
    g_clear_pointer(&version->refused, g_hash_table_unref);
    if (version->assets && version->assets != version->lent_assets)
        asset_cache_free(version->assets);
    version->assets = NULL;
    g_clear_pointer(&version->shared, shared_files_unref);
}

Version version_at(const char *path, const char *content, const char *mode)
{
    return (Version){path, path, strcmp(content, "/dev/null") == 0 ? NULL : content,
                     g_strcmp0(mode, "120000") == 0};
}

bool versions_from_paths(char **operands, Version *before, Version *after)
{
    if (g_strv_length(operands) != 2)
        return false;
    *before = version_at(operands[0], operands[0], NULL);
    *after = version_at(operands[1], operands[1], NULL);
    return true;
}

static Item *describe_link(const Version *version)
{
    Place place = {g_intern_string(version->path), 0, 0};
    Item *link = item_create(NULL, "symbolic link", NULL, 0, place);
    g_autofree char *target = g_file_read_link(version->content, NULL);
    g_autoptr(GBytes) copy = target ? NULL : file_read(version->content, READ_AS_IS, NULL);
    if (copy)
        target = g_strndup(g_bytes_get_data(copy, NULL), g_bytes_get_size(copy));
    item_add_fact(link, "target", target ? target : "");
    return link;
}

static void note_path(void *context, const char *path)
{
    const Version *version = context;
    static GMutex mutex; /* the versions of two folders are read on many threads */
    if (version->paths_used) {
        g_mutex_lock(&mutex);
        g_hash_table_add(version->paths_used, (void *)g_intern_string(path));
        g_mutex_unlock(&mutex);
    }
    bool is_listing = strstr(path, "*.") != NULL; /* a pattern, as for a Tiled project */
    if (!is_listing && !asset_cache_allows(version->assets, path)) {
        g_autofree char *real = path_real(path);
        g_hash_table_add(version->refused, (void *)g_intern_string(real));
    }
}

void version_read(Version *version)
{
    References *references = g_steal_pointer(&version->references);
    SharedFiles *shared = version->assets ? NULL : g_steal_pointer(&version->shared);
    version_release(version);
    version->shared = shared ? shared : shared_files_create(NULL);
    version->references = references ? references : references_create();
    version->assets = version->lent_assets ? version->lent_assets : asset_cache_create(READ_AS_IS);
    version->faults = faults_create();
    version->refused = g_hash_table_new(NULL, NULL);
    if (!version->content)
        return;
    asset_cache_confine(version->assets, version->root);
    asset_cache_begin_round(version->assets);
    asset_cache_substitute(version->assets, version->path, version->content);
    asset_cache_observe(version->assets, note_path, version);
    version->tree = version->is_link
                        ? describe_link(version)
                        : describe_file(version->assets, version->path, version->references,
                                        version->shared, version->faults);
    asset_cache_observe(version->assets, NULL, NULL); /* the Version may move in memory */
    /* The parsed files are no longer needed, but the next version may name the same. */
    if (!version->lent_assets)
        asset_cache_begin_round(version->assets);
    asset_cache_drop_unused(version->assets);
}

static void read_one(void *versions, int index, G_GNUC_UNUSED int worker)
{
    version_read(((Version **)versions)[index]);
}

void versions_read(Version *before, Version *after)
{
    g_autoptr(Workers) workers = workers_create(2);
    workers_run(workers, 2, read_one, (Version *[]){before, after});
}

static gboolean is_not_in(void *path, G_GNUC_UNUSED void *same, void *set)
{
    return !g_hash_table_contains(set, path);
}

bool versions_are_comparable(const Version *before, const Version *after, GError **error)
{
    const Version *both[] = {after, before};
    for (int i = 0; i < 2 && before->tree && after->tree; i++) {
        const char *path = g_hash_table_find(both[i]->refused, is_not_in, both[1 - i]->refused);
        if (path)
            return fail(error, "%s was not compared in full, because it names %s: %s",
                        both[i]->path, path, both[i]->root.refusal);
    }
    return true;
}

bool have_same_bytes(const char *path, const char *other)
{
    g_autoptr(GBytes) first = file_read(path, READ_AS_IS, NULL);
    g_autoptr(GBytes) second = file_read(other, READ_AS_IS, NULL);
    return first && second && g_bytes_equal(first, second);
}
