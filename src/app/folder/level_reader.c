#include "app/folder/level_reader.h"

#include "asset/image_probe.h"
#include "check/audit.h"
#include "check/rules/rules.h"
#include "export/png_renderer.h"
#include "project/game.h"
#include "project/link_table.h"
#include "viewer/camera.h"

struct LevelReader {
    SharedImages *probed;
    AssetCache *for_checks; /* whose images have no pixels */
    AssetCache *for_pictures;
    Surveys *surveys;
};

LevelReader *level_reader_create(const char *folder, Root root, AssetObserver observer,
                                 void *context)
{
    LevelReader reader = {shared_images_create(image_probe), asset_cache_create(READ_AS_IS),
                          asset_cache_create(READ_AS_IS), surveys_create()};
    surveys_add_folder(reader.surveys, folder);
    asset_cache_share_images(reader.for_checks, reader.probed);
    asset_cache_observe(reader.for_checks, observer, context);
    asset_cache_confine(reader.for_checks, root);
    asset_cache_confine(reader.for_pictures, root);
    return g_memdup2(&reader, sizeof reader);
}

void level_reader_free(LevelReader *reader)
{
    asset_cache_free(reader->for_checks);
    asset_cache_free(reader->for_pictures);
    shared_images_free(reader->probed);
    surveys_free(reader->surveys);
    g_free(reader);
}

void level_reader_check(LevelReader *reader, const char *path, size_t *errors, size_t *warnings)
{
    g_autoptr(Game) game = game_create(path, reader->surveys);
    LoadOptions options = {path, .walk = &(Walk){.wants_links = true}, .is_checking = true,
                           .prepare = rules_check};
    g_autoptr(Load) load = game_load(game, reader->for_checks, &options);
    audit_load(load, reader->for_checks, reader->surveys);
    g_autoptr(LinkTable) table = link_table_create(reader->surveys, reader->for_checks);
    if (load->scene && load->scene->links)
        link_table_check(table, load->scene->links, load->faults);
    *errors = faults_count_of(load->faults, SEVERITY_ERROR);
    *warnings = faults_count_of(load->faults, SEVERITY_WARNING);
    asset_cache_drop_unused(reader->for_checks);
}

Image *level_reader_draw(LevelReader *reader, const char *path, Size size)
{
    g_autoptr(Game) game = game_create(path, reader->surveys);
    g_autoptr(Load) load = game_load(game, reader->for_pictures,
                                     &(LoadOptions){path, .draw_map = render_map_as_image});
    asset_cache_drop_unused(reader->for_pictures);
    if (!load->scene)
        return NULL;
    Camera camera = {0};
    camera_update(&camera, load->scene, size);
    View view = camera_view(&camera, load->scene);
    g_autoptr(Image) image = image_create(size);
    return render_to_canvas(load->scene, &view, image->canvas, NULL) ? g_steal_pointer(&image)
                                                                     : NULL;
}
