/* diorama.xml and a baseline, beside two rooms with doors between them: checked, and walked. */
#include <string.h>

#include "check/findings.h"
#include "fuzz/target.h"
#include "load/find_levels.h"
#include "support/seeds.h"

#define ROOM(name, other)                                                                          \
    BUNDLE_MARK name                                                                               \
        ".tmx\n"                                                                                   \
        "<map orientation='orthogonal' width='4' height='3' tilewidth='16' tileheight='16'>"       \
        "<properties><property name='music' value='theme'/></properties>"                          \
        "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16'>"                           \
        "<image source='../assets/harbour/tiles.png'/><tile id='1' type='spikes'><properties>"     \
        "<property name='deep' type='bool' value='true'/></properties></tile></tileset>"           \
        "<layer name='Collision' width='4' height='3'>"                                            \
        "<data encoding='csv'>1,0,0,3,0,0,0,0,1,1,2,1</data></layer><objectgroup name='things'>"   \
        "<object id='1' type='player' y='16' width='16' height='16'/>"                             \
        "<object id='2' type='sign' name='Old sign' gid='4' x='20' y='32'><properties>"            \
        "<property name='text' value='Hi'/></properties></object>"                                 \
        "<object id='3' type='door' x='48' y='16' width='16' height='16'><properties>"             \
        "<property name='to' value='" other "'/></properties></object></objectgroup></map>"

/* The input follows, so one without marks is diorama.xml. With them it can replace any file. */
static const char PROJECT[] = ROOM("a", "b") ROOM("b", "a") BUNDLE_MARK "diorama.xml\n";

static void check_folder(const char *folder, const char *root)
{
    g_autofree char *baseline_path = g_build_filename(folder, "baseline", NULL);
    g_autoptr(Baseline) baseline = baseline_read(baseline_path, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Faults) doubts = faults_create();
    find_levels(folder, &(LevelSearch){true, paths, doubts, .root = root_given(root)}, NULL);
    g_autoptr(Findings) findings = findings_gather(
        &(CheckSettings){root_given(root), .baseline = baseline, .threads = 1}, paths, doubts);

    /* A baseline must excuse all that it was written from, but for a limit. */
    g_autofree char *new_path = g_build_filename(folder, "new-baseline", NULL);
    if (!baseline_write(new_path, findings->faults, NULL))
        return;
    g_autoptr(Baseline) written = baseline_read(new_path, NULL);
    g_assert(written);
    for (guint i = 0; i < findings->faults->len; i++) {
        const Fault *fault = findings->faults->pdata[i];
        bool is_excused = baseline_take(written, fault);
        g_assert(is_excused || fault->kind == FAULT_LIMIT);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GByteArray) bundle = g_byte_array_new();
    g_byte_array_append(bundle, (const uint8_t *)PROJECT, (guint)strlen(PROJECT));
    g_byte_array_append(bundle, data, (guint)size);
    bundle_unpack(bundle->data, bundle->len);
    g_autoptr(AssetCache) assets = bundle_cache();
    check_folder(bundle_folder(), asset_cache_root(assets).folder);

    g_autofree char *path = g_build_filename(bundle_folder(), "a.tmx", NULL);
    exercise_with_walker(assets, path);
    return 0;
}
