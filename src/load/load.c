#include "load/load.h"

#include "load/audit/audit.h"
#include "load/driver/additions.h"
#include "load/formats.h"
#include "load/scene/scene_reader.h"
#include "load/tiled/tiled.h"
#include "load/walk/walk.h"

static void read_bare_map(Loader *loader, const Element *root, const char *level)
{
    Scene *scene = loader->scene;
    Node *node = loader_add_node(loader, scene->written, NODE_GROUP, root);
    if (!format_read_editor_level(loader, root, level, node))
        return;
    scene->is_bare_map = true;
    scene->bounds = node->map->bounds;
    scene->background = node->map->background;
    loader->load->scene = scene;
}

static void read_root(Loader *loader, const Element *root, const char *level, bool is_checking)
{
    bool is_part =
        element_is(root, "tileset") || element_is(root, "template") || element_is(root, "part");
    if (element_is(root, "scene")) {
        if (scene_read(loader, root))
            loader->load->scene = loader->scene;
    } else if (format_is_editor_level(root)) {
        read_bare_map(loader, root, level);
    } else if (element_is(root, "ldtkl")) {
        faults_error(loader->faults, FAULT_WRONG_FILE, root->place,
                     "this is one level of an LDtk project; open the .ldtk file, with --level for "
                     "this one alone");
    } else if (is_part && is_checking) {
        if (!element_is(root, "part")) /* whose names mean something only in a scene */
            tiled_check_part(loader, root);
    } else if (is_part) {
        faults_error(loader->faults, FAULT_WRONG_FILE, root->place,
                     "this is a %s; open a level that uses it", root->name);
    } else {
        faults_error(
            loader->faults, FAULT_WRONG_FILE, root->place,
            "this is not a level: expected a scene, a Tiled map or world, or an LDtk project");
    }
}

Load *load_create(void)
{
    Load *load = g_new0(Load, 1);
    load->faults = faults_create();
    load->additions = additions_create();
    load->read = g_hash_table_new(NULL, NULL);
    load->unreadable = g_hash_table_new(NULL, NULL);
    return load;
}

typedef struct {
    const char *path, *level;
    const Walk *walk;
    const Element *root; /* if it is not to be read from the path */
    bool is_checking;
} Source;

static Load *load_source(AssetCache *assets, Source source)
{
    const char *path = source.path;
    Load *load = load_create();
    load->documents = source.is_checking ? g_ptr_array_new() : NULL;

    g_autoptr(GHashTable) held_images = g_hash_table_new(NULL, NULL);
    Scene *scene = scene_create((Place){g_intern_string(path), 1, 1});
    g_autofree char *name = g_filename_display_basename(path);
    scene->title = scene_string(scene, name);
    Loader loader = {assets, load, load->faults, scene, .held_images = held_images};

    asset_cache_begin_round(assets);
    const Element *root = source.root ? source.root : loader_open_level(&loader, path);
    if (root)
        read_root(&loader, root, source.level, source.is_checking);
    if (source.walk && scene->is_bare_map)
        walk_prepare(&loader, node_child(scene->written, 0), *source.walk);
    if (source.is_checking)
        audit_load(&loader);
    load->hash = asset_cache_round_hash(assets);
    if (load->scene)
        scene_finish(scene);
    else
        scene_free(scene);
    return load;
}

Load *load_level(AssetCache *assets, const char *path)
{
    return load_source(assets, (Source){path});
}

Load *load_named_level(AssetCache *assets, const char *path, const char *level)
{
    return load_source(assets, (Source){path, level});
}

Load *load_for_walking(AssetCache *assets, const char *path, const char *level, const Walk *walk)
{
    return load_source(assets, (Source){path, level, walk});
}

Load *load_given(AssetCache *assets, const Element *scene)
{
    return load_source(assets, (Source){scene->place.file, .root = scene});
}

Load *load_for_checking(AssetCache *assets, const char *path)
{
    return load_source(assets, (Source){path, .is_checking = true});
}

void load_free(Load *load)
{
    if (!load)
        return;
    scene_free(load->scene);
    additions_free(load->additions);
    faults_free(load->faults);
    g_hash_table_unref(load->read);
    g_hash_table_unref(load->unreadable);
    g_clear_pointer(&load->documents, g_ptr_array_unref);
    g_free(load);
}
