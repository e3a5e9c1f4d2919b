/* A Tiled map that another uses as an image is loaded into a scene of its own and drawn once. */
#include "asset/image_header.h"
#include "asset/image_probe.h"
#include "base/limits.h"
#include "base/text.h"
#include "load/formats.h"
#include "load/shown.h"

typedef struct {
    bool is_loading;
    Image *image;
    Faults *faults; /* each has SUBJECT_LEVEL if it spoils the image, else SUBJECT_UNSEEN */
} MapImage;

static void map_image_free(void *data)
{
    MapImage *entry = data;
    image_unref(entry->image);
    faults_free(entry->faults);
    g_free(entry);
}

static void copy_faults_by_effect(Faults *copy, const Faults *found, const Scene *scene)
{
    g_autoptr(Shown) shown = scene ? shown_in_scene(scene, false) : NULL;
    for (size_t i = 0; i < faults_count(found); i++) {
        const Fault *fault = faults_get(found, i);
        bool spoils = !shown || shown_is_spoilt_by(shown, fault);
        faults_set_subject(copy, (Subject){spoils ? SUBJECT_LEVEL : SUBJECT_UNSEEN});
        faults_add(copy, fault->severity, fault->kind, fault->place, "%s", fault->message);
    }
}

static Image *draw(Loader *loader, const Element *root, ImageOptions options)
{
    Size size = scene_picture_size(loader->scene);
    g_autoptr(GError) error = NULL;
    Image *image = NULL;
    if (image_size_is_allowed(size.width, size.height, &error) &&
        load_budget_take_pixels(asset_cache_budget(loader->assets),
                                (int64_t)size.width * size.height, &error))
        image = loader->draw_map ? loader->draw_map(loader->scene, &error) : image_stand_in(size);
    if (image)
        image_apply_colour_key(image, options.colour_key);
    else
        faults_error(loader->faults, FAULT_LIMIT, root->place,
                     "cannot draw the map as an image: %s", error->message);
    return image;
}

/* The inner map counts towards the limits of the outer. */
static void load_and_draw(MapImage *entry, Loader *outer, const Element *root, ImageOptions options)
{
    g_autoptr(Scene) scene = scene_create(root->place);
    g_autoptr(Faults) faults = faults_create();
    g_autoptr(GHashTable) held_images = g_hash_table_new(NULL, NULL);
    Loader inner = *outer;
    inner.scene = scene;
    inner.faults = faults;
    inner.held_images = held_images;
    inner.sorts_as_rasterizer = true;
    inner.map_image_depth++;

    bool has_map = format_read_bare_map(&inner, root, NULL);
    if (has_map) {
        scene_finish(scene);
        entry->image = draw(&inner, root, options);
    }
    copy_faults_by_effect(entry->faults, faults, has_map ? scene : NULL);
    outer->node_count = inner.node_count;
    outer->cell_count = inner.cell_count;
    outer->text_bytes = inner.text_bytes;
}

const Image *map_image_load(Loader *loader, const Attribute *reference, ImageOptions options)
{
    const Element *root = loader_document(loader, reference, "map");
    if (!root)
        return NULL;
    if (!loader->map_images)
        loader->map_images = scene_own(
            loader->scene, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, map_image_free),
            (GDestroyNotify)g_hash_table_unref);
    g_autofree char *key = g_strdup_printf("%x %s", image_options_pack(options), root->place.file);
    MapImage *entry = g_hash_table_lookup(loader->map_images, key);
    g_autofree char *name = text_quoted(reference->value);
    if (entry && entry->is_loading) {
        faults_error(loader->faults, FAULT_INCLUDE_CYCLE, reference->place,
                     "the map %s is used as an image inside itself", name);
        return NULL;
    }
    if (!entry && loader->map_image_depth == LIMIT_INCLUDE_DEPTH) {
        faults_error(loader->faults, FAULT_LIMIT, reference->place,
                     "with %s, maps are images in each other deeper than the limit of %d", name,
                     LIMIT_INCLUDE_DEPTH);
        return NULL;
    }
    if (!entry) {
        entry = g_memdup2(&(MapImage){true, NULL, faults_create()}, sizeof *entry);
        g_hash_table_insert(loader->map_images, g_steal_pointer(&key), entry);
        load_and_draw(entry, loader, root, options);
        entry->is_loading = false;
    }
    faults_add_all(loader->faults, entry->faults);
    /* A memo may outlast the table. */
    return entry->image
               ? scene_own(loader->scene, image_ref(entry->image), (GDestroyNotify)image_unref)
               : NULL;
}
