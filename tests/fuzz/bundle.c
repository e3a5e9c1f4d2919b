#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/target.h"
#include "support/seeds.h"

static char *root, *folder;

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *position)
{
    return remove(path);
}

static void remove_root(void)
{
    nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void make_root(void)
{
    root = g_dir_make_tmp("diorama-fuzz-XXXXXX", NULL);
    folder = g_build_filename(root, "level", NULL);
    char *copy[] = {"cp", "-R", "--no-preserve=mode", (PROJECT_ROOT "/assets"), root, NULL};
    if (!g_spawn_sync(NULL, copy, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL))
        abort();
    atexit(remove_root);
}

/* A name can lead only downwards from the folder. */
static char *write_file(const char *name, size_t name_length, const char *data, size_t size)
{
    g_autofree char *plain = g_strndup(name, MIN(name_length, 100));
    g_strcanon(plain, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "./- ", '_');
    char *path = g_build_filename(folder, strstr(plain, "..") ? "level" : plain, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0700);
    remove(path);
    g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    return path;
}

const char *bundle_unpack(const uint8_t *data, size_t size)
{
    static char *last;
    if (!root)
        make_root();
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);

    const char *at = size ? (const char *)data : "";
    const char *end = at + size;
    const char *name = "level.xml";
    size_t name_length = strlen(name);
    while (at) {
        const char *mark = memmem(at, (size_t)(end - at), BUNDLE_MARK, strlen(BUNDLE_MARK));
        g_free(last);
        last = write_file(name, name_length, at, (size_t)((mark ? mark : end) - at));
        if (!mark)
            break;
        name = mark + strlen(BUNDLE_MARK);
        at = memchr(name, '\n', (size_t)(end - name));
        name_length = at ? (size_t)(at++ - name) : 0;
    }
    return last;
}

const char *bundle_folder(void)
{
    return folder;
}

AssetCache *bundle_cache(void)
{
    AssetCache *assets = asset_cache_create(READ_AS_IS);
    asset_cache_confine(assets, root_given(root));
    return assets;
}
