#include "cmd/diff/version.h"

#include <string.h>

#include "load/describe/describe.h"

void version_release(Version *version)
{
    g_clear_pointer(&version->meaning, item_free);
    g_clear_pointer(&version->references, references_free);
    g_clear_pointer(&version->faults, faults_free);
    g_clear_pointer(&version->assets, asset_cache_free);
}

static Version version_at(const char *path, const char *content, const char *mode)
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

bool versions_from_git(char **operands, Version *before, Version *after)
{
    enum { PATH, OLD_FILE, OLD_HASH, OLD_MODE, NEW_FILE, NEW_HASH, NEW_MODE, NEW_PATH };
    guint count = g_strv_length(operands);
    const char *base = g_getenv("BASE"); /* where "git difftool -x" leaves the path */
    if (count == 7 || count == 8 || count == 9) {
        *before = version_at(operands[PATH], operands[OLD_FILE], operands[OLD_MODE]);
        *after = version_at(operands[count > 7 ? NEW_PATH : PATH], operands[NEW_FILE],
                            operands[NEW_MODE]);
    } else if (count == 3 || (count == 2 && base && *base)) {
        const char *path = count == 3 ? operands[0] : base;
        *before = version_at(path, operands[count - 2], NULL);
        *after = version_at(path, operands[count - 1], NULL);
    } else {
        return versions_from_paths(operands, before, after);
    }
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

static void note_path(void *asked, const char *path)
{
    g_hash_table_add(asked, (void *)g_intern_string(path));
}

void version_read(Version *version, const char *root)
{
    References *references = g_steal_pointer(&version->references);
    version_release(version);
    version->references = references ? references : references_create();
    version->assets = asset_cache_create(READ_AS_IS);
    version->faults = faults_create();
    if (!version->content)
        return;
    asset_cache_confine(version->assets, root);
    asset_cache_substitute(version->assets, version->path, version->content);
    if (version->asked)
        asset_cache_observe(version->assets, note_path, version->asked);
    version->meaning = version->is_link ? describe_link(version)
                                        : describe_file(version->assets, version->path,
                                                        version->references, version->faults);
}
