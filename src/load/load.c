#include "load/load.h"

#include "load/formats.h"
#include "load/memo.h"
#include "load/scene/scene_reader.h"
#include "load/settings.h"
#include "load/tiled/tiled.h"

/* Returns whether there is a scene to show. */
static bool read_root(Loader *loader, const Element *root, const LoadOptions *options)
{
    if (options->is_checking && element_is(root, "project") &&
        settings_is_file(root->place.file)) /* its schema has been applied */
        return false;
    bool is_part =
        element_is(root, "tileset") || element_is(root, "template") || element_is(root, "part");
    if (element_is(root, "scene"))
        return scene_read(loader, root);
    if (format_is_editor_level(root)) {
        loader->sorts_as_rasterizer = options->sorts_as_rasterizer;
        return format_read_bare_map(loader, root,
                                    options->map.level ? options->map.level : options->level);
    }
    if (element_is(root, "ldtkl")) {
        faults_error(loader->faults, FAULT_WRONG_FILE, root->place,
                     "this is one level of an LDtk project; open the .ldtk file, with --level for "
                     "this one alone");
    } else if (is_part && options->is_checking) {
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
    return false;
}

Load *load_create(void)
{
    Load *load = g_new0(Load, 1);
    load->faults = faults_create();
    load->read = g_hash_table_new(NULL, NULL);
    load->unreadable = g_hash_table_new(NULL, NULL);
    return load;
}

Load *load_level(AssetCache *assets, const LoadOptions *options)
{
    const char *path = options->root ? options->root->place.file : options->path;
    Load *load = load_create();
    load->documents = options->is_checking ? g_ptr_array_new() : NULL;
    load->references =
        options->is_checking ? g_array_new(FALSE, FALSE, sizeof(FileReference)) : NULL;

    g_autoptr(GHashTable) held_images = g_hash_table_new(NULL, NULL);
    Scene *scene = scene_create((Place){g_intern_string(path), 1, 1});
    g_autofree char *name = g_filename_display_basename(path);
    scene->title = scene_string(scene, name);
    Loader loader = {assets,
                     load,
                     load->faults,
                     scene,
                     held_images,
                     .draw_map = options->draw_map,
                     .search = options->search,
                     .map = options->map,
                     .elsewhere = options->elsewhere};

    asset_cache_begin_round(assets);
    const Element *root = options->root ? options->root : loader_open_level(&loader, path);
    if (root && read_root(&loader, root, options))
        load->scene = scene;
    if (options->prepare && scene->level)
        options->prepare(&loader, options->context);
    bool must_start_again = memos_forget_if_past_limit(&loader);
    load->hash = asset_cache_round_hash(assets);
    if (load->scene)
        scene_finish(scene);
    else
        scene_free(scene);
    if (!must_start_again)
        return load;
    load_free(load);
    return load_level(assets, options);
}

void load_free(Load *load)
{
    if (!load)
        return;
    scene_free(load->scene);
    faults_free(load->faults);
    symbols_free(load->symbols);
    g_hash_table_unref(load->read);
    g_hash_table_unref(load->unreadable);
    g_clear_pointer(&load->documents, g_ptr_array_unref);
    g_clear_pointer(&load->references, g_array_unref);
    g_free(load);
}
