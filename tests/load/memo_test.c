/* A load that reuses what earlier ones read must equal one that reads everything. SEED=7
 * tries other edits. */
#include "support/test.h"

#include <glib/gstdio.h>
#include <inttypes.h>

#include "base/limits.h"
#include "frame/view.h"
#include "load/load.h"
#include "paint/cpu_painter.h"
#include "scene/tile_edits.h"

enum { MAPS = 5, LEVELS = 4, EDITS = 300 };

/* A cache and a stage, as a window keeps them from save to save. */
typedef struct {
    AssetCache *assets;
    Stage *stage;
    GString *watched;
    Load *load;
} Viewer;

static Viewer live;
static GRand *dice;

static int roll(int sides)
{
    return g_rand_int_range(dice, 0, sides);
}

static void note_watched(void *watched, const char *path)
{
    g_string_append_printf(watched, "%s\n", path);
}

static void bake(G_GNUC_UNUSED void *unused, const Frame *frame, Canvas canvas)
{
    g_autoptr(CpuPainter) painter = cpu_painter_create(1);
    cpu_painter_paint(painter, frame, canvas);
}

static Viewer viewer_open(bool expects_reloads)
{
    Viewer viewer = {asset_cache_create(READ_AS_IS), stage_create((Baker){bake}),
                     g_string_new(NULL)};
    asset_cache_observe(viewer.assets, note_watched, viewer.watched);
    if (expects_reloads)
        asset_cache_expect_reloads(viewer.assets);
    return viewer;
}

static void viewer_close(Viewer *viewer)
{
    load_free(viewer->load);
    asset_cache_free(viewer->assets);
    stage_free(viewer->stage);
    g_string_free(viewer->watched, TRUE);
}

/* Returns the load before, which the caller frees. */
static Load *viewer_load(Viewer *viewer, const char *path)
{
    Load *before = viewer->load;
    g_string_truncate(viewer->watched, 0);
    viewer->load = load_level(viewer->assets, &(LoadOptions){path});
    return before;
}

static void describe_place(GString *text, Place place)
{
    g_string_append_printf(text, " %s:%d:%d", place.file ? place.file : "", place.line,
                           place.column);
}

static void describe_properties(GString *text, const GArray *properties)
{
    for (guint i = 0; properties && i < properties->len; i++) {
        const Property *property = &g_array_index(properties, Property, i);
        g_string_append_printf(text, " %s=%s", property->name, property->value);
        describe_place(text, property->place);
    }
}

static void describe_cells(GString *text, const Node *layer)
{
    Rect extent = tile_grid_extent(layer->tile_layer.grid);
    g_string_append_printf(text, " %u tiles:", layer->tile_layer.map->tiles->len);
    for (int i = 0; i < extent.width * extent.height; i++) {
        Cell cell = tile_grid_get(layer->tile_layer.grid, extent.x + i % extent.width,
                                  extent.y + i / extent.width);
        const Tile *tile = map_tile(layer->tile_layer.map, cell);
        g_string_append_printf(text, " %d%s", tile ? (int)tile->id : -1,
                               tile && tile->class_name ? tile->class_name : "");
        describe_properties(text, tile ? tile->properties : NULL);
    }
}

static void describe_node(Node *node, void *text)
{
    g_string_append_printf(text, "\n%s %s %g,%g %gx%g", node_kind_name(node->kind), node->identity,
                           node->now.x, node->now.y, node->now.width, node->now.height);
    describe_place(text, node->place);
    describe_properties(text, node->properties);
    for (const Name *tag = node->tags; tag && *tag; tag++)
        g_string_append_printf(text, " #%s", *tag);
    if (node->kind == NODE_TILE_LAYER)
        describe_cells(text, node);
    const GArray *neighbours = node->kind == NODE_MAP ? node->map->neighbours : NULL;
    for (guint i = 0; neighbours && i < neighbours->len; i++) {
        const Neighbour *other = &g_array_index(neighbours, Neighbour, i);
        g_string_append_printf(text, " beside %s to %g", other->level, other->box.right);
        describe_place(text, other->place);
    }
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(a, b);
}

static void describe_paths(GString *text, const char *title, GHashTable *paths)
{
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(paths), compare_strings);
    for (const GList *link = sorted; link; link = link->next)
        g_string_append_printf(text, "\n%s %s", title, (const char *)link->data);
}

/* So far out that the layers are baked. */
static void describe_picture(GString *text, const Viewer *viewer)
{
    View view = view_of_whole(viewer->load->scene);
    view.size = (Size){64, 32};
    view_draw(viewer->stage, viewer->load->scene, &view);
    g_autoptr(Image) image = image_create(view.size);
    bake(NULL, &viewer->stage->frame, image->canvas);
    g_autofree char *sum =
        g_compute_checksum_for_data(G_CHECKSUM_MD5, (const uint8_t *)image->canvas.pixels,
                                    sizeof(Pixel) * (size_t)(view.size.width * view.size.height));
    g_string_append_printf(text, "\npicture %s", sum);
}

static char *describe(const Viewer *viewer)
{
    const Load *load = viewer->load;
    const LoadBudget *taken = asset_cache_budget(viewer->assets);
    GString *text = g_string_new(viewer->watched->str);
    g_string_append_printf(text, "hash %" PRIx64 ", %" PRId64 " bytes, %" PRId64 " pixels, %d",
                           load->hash, taken->bytes, taken->pixels, load->lacks_ldtk_level);
    describe_paths(text, "read", load->read);
    describe_paths(text, "unreadable", load->unreadable);
    for (size_t i = 0; i < faults_count(load->faults); i++) {
        const Fault *fault = faults_get(load->faults, i);
        g_string_append_printf(text, "\n%s", fault->line);
        for (guint each = 0; each < fault->subjects->len; each++)
            describe_place(text, g_array_index(fault->subjects, Subject, each).place);
    }
    if (load->scene) {
        node_visit(load->scene->written, describe_node, text);
        describe_picture(text, viewer);
    }
    return g_string_free(text, FALSE);
}

/* Each level of these tests has one map of tiles. */
static void note_map(Node *node, void *maps)
{
    if (node->kind == NODE_TILE_LAYER)
        g_hash_table_add(maps, (void *)node->tile_layer.map);
}

static int count_shared_maps(const Load *one, const Load *other)
{
    if (!one || !one->scene || !other->scene)
        return 0;
    g_autoptr(GHashTable) maps = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) others = g_hash_table_new(NULL, NULL);
    node_visit(one->scene->written, note_map, maps);
    node_visit(other->scene->written, note_map, others);
    guint apart = g_hash_table_size(maps) + g_hash_table_size(others);
    node_visit(other->scene->written, note_map, maps);
    return (int)(apart - g_hash_table_size(maps));
}

/* Loads the level again, and holds it against a fresh load. Returns how many maps it reused. */
static int reload(const char *path)
{
    g_autoptr(Load) before = viewer_load(&live, path);
    Viewer fresh = viewer_open(false);
    viewer_load(&fresh, path);
    g_autofree char *found = describe(&live);
    g_autofree char *wanted = describe(&fresh);
    viewer_close(&fresh);
    assert_string_equal(found, wanted);
    return count_shared_maps(before, live.load);
}

/* In the text, ' stands for ". */
static G_GNUC_PRINTF(2, 3) void save(const char *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    write_text(path, "%s", g_strdelimit(text, "'", '"'));
    asset_cache_mark_saved(live.assets, path);
}

static void save_image(const char *path)
{
    static const char *const sheets[] = {"rgby", "ybgr", "rg.w", "rgb"};
    write_png(path, sheets[roll(G_N_ELEMENTS(sheets))], 2);
    asset_cache_mark_saved(live.assets, path);
}

static void save_map(int index)
{
    static const char *const tilesets[] = {
        "source='t.tsx'>",
        "name='t' tilewidth='2' tileheight='2'><image source='a.png'/>",
        "name='t' tilewidth='2' tileheight='2'><image source='b.png'/><tile id='0' type='coin'/>",
    };
    g_autofree char *path = g_strdup_printf("%d.tmx", index);
    const char *tileset = tilesets[roll(3) ? roll(2) : 2];
    const char *object = roll(2) ? "template='o.tx'" : "gid='2'";
    int cells[] = {roll(4), roll(4), roll(4), roll(6)}; /* the last may be no tile */
    save(path,
         "<map orientation='orthogonal' width='2' height='2' tilewidth='%d' tileheight='2'>\n"
         "<tileset firstgid='1' %s</tileset>\n"
         "<layer name='l'><data encoding='csv'>%d,%d,%d,%d</data></layer>\n"
         "<objectgroup><object id='1' type='door' %s y='4'/></objectgroup></map>",
         2 + index % 2, tileset, cells[0], cells[1], cells[2], cells[3], object);
}

static void save_tileset(void)
{
    const char *image = roll(2) ? "a.png" : "b.png";
    int id = roll(4);
    save("t.tsx",
         "<tileset name='t' tilewidth='2' tileheight='2' margin='%s'><image source='%s'/>"
         "<tile id='%d' type='coin'><properties><property name='p' value='%d'/></properties>"
         "</tile></tileset>",
         roll(6) ? "0" : "wide", image, id, id);
}

static void save_template(void)
{
    save("o.tx", "<template><tileset firstgid='1' source='t.tsx'/><object gid='%d'/></template>",
         1 + roll(3));
}

static void save_classes(void)
{
    save("p.tiled-project",
         "{'propertyTypes':[{'name':'%s','type':'class','members':"
         "[{'name':'m','type':'int','value':7}]}]}",
         roll(2) ? "coin" : "door");
    asset_cache_mark_saved(live.assets, "*.tiled-project");
}

/* It may leave maps out, and name one twice. */
static void save_world(bool has_each_once)
{
    g_autoptr(GString) maps = g_string_new(NULL);
    for (int i = 0; i < MAPS; i++)
        g_string_append_printf(maps, "%s{'fileName':'%d.tmx','x':%d,'y':%d}", i ? ",\n" : "",
                               has_each_once || roll(4) ? i : roll(MAPS), 8 * i, roll(3));
    save("w.world", "{'type':'world','maps':[%s]}", maps->str);
}

static void spoil(const char *path)
{
    if (roll(2))
        g_remove(path);
    else
        save(path, "<map");
    asset_cache_mark_saved(live.assets, "*.tiled-project");
}

/* As a driver would. */
static void set_a_tile(Node *node, G_GNUC_UNUSED void *unused)
{
    if (node->kind == NODE_TILE_LAYER && roll(MAPS) == 0)
        layer_set_tile(node, 0, 0, map_find_tile(node->tile_layer.map, "t", 2), 0);
}

static void edit_world(void)
{
    static const char *const files[] = {"0.tmx", "1.tmx", "t.tsx",
                                        "a.png", "o.tx",  "p.tiled-project"};
    int kind = roll(12);
    if (kind == 0)
        save_tileset();
    else if (kind <= 2)
        save_image(kind == 1 ? "a.png" : "b.png");
    else if (kind == 3)
        save_template();
    else if (kind == 4)
        save_world(false);
    else if (kind == 5)
        save_classes();
    else if (kind == 6)
        spoil(files[roll(G_N_ELEMENTS(files))]);
    else if (kind == 7 && live.load && live.load->scene)
        node_visit(live.load->scene->root, set_a_tile, NULL);
    else
        save_map(roll(MAPS));
}

static void save_all_of_world(void)
{
    save_image("a.png");
    save_image("b.png");
    save_tileset();
    save_template();
    save_world(true);
    for (int i = 0; i < MAPS; i++)
        save_map(i);
}

static void edit_at_random(const char *path, void (*edit)(void))
{
    int reused = 0;
    for (int i = 0; i < EDITS; i++) {
        for (int count = 1 + roll(2); count > 0; count--)
            edit();
        reused += reload(path);
        if (roll(3)) /* as a window does, unless it waits for the rest of a save */
            asset_cache_drop_unused(live.assets);
    }
    assert_true(reused > EDITS / 2);
}

DEFINE_TEST(a_world_is_the_same_after_any_edits_as_when_loaded_afresh)
{
    save_all_of_world();
    edit_at_random("w.world", edit_world);
}

DEFINE_TEST(a_scene_that_takes_tiles_out_of_a_world_leaves_them_for_the_next_load)
{
    save_all_of_world();
    save("s.xml", "<scene width='64' height='32'><template name='coin'><rect width='1' height='1'/>"
                  "</template><map src='w.world'/></scene>");
    edit_at_random("s.xml", edit_world);
}

DEFINE_TEST(a_save_of_one_map_reuses_all_the_others)
{
    save_all_of_world();
    assert_int_equal(reload("w.world"), 0);
    save_world(true);
    assert_int_equal(reload("w.world"), MAPS);
    save("2.tmx",
         "<map orientation='orthogonal' width='1' height='1' tilewidth='2' tileheight='2'/>");
    assert_int_equal(reload("w.world"), MAPS - 1);
}

DEFINE_TEST(a_tileset_that_maps_share_counts_once_towards_the_limit)
{
    enum { BYTES = 100000 };
    save_all_of_world();
    save("t.tsx", "<tileset name='t'>%*s</tileset>", BYTES, "");
    for (int i = 0; i < MAPS; i++) {
        g_autofree char *path = g_strdup_printf("%d.tmx", i);
        save(path, "<map orientation='orthogonal' width='1' height='1' tilewidth='2' "
                   "tileheight='2'><tileset firstgid='1' source='t.tsx'/></map>");
    }
    reload("w.world");
    assert_in_range(asset_cache_budget(live.assets)->bytes, BYTES, 2 * BYTES);
}

DEFINE_TEST(a_limit_is_reported_where_a_fresh_load_would_report_it)
{
    enum { SIDE = 8192, LAYERS = LIMIT_LEVEL_CELLS / SIDE / SIDE };
    for (int first = 0; first <= 2; first++) {
        for (int i = 0; i < 2; i++) {
            g_autoptr(GString) layers = g_string_new(NULL);
            for (int count = i ? LAYERS - 1 : first; count > 0; count--)
                g_string_append(layers, "<layer><data encoding='csv'/></layer>\n");
            save(i ? "1.tmx" : "0.tmx",
                 "<map orientation='orthogonal' width='%d' height='%d' tilewidth='2' "
                 "tileheight='2'>%s</map>",
                 SIDE, SIDE, layers->str);
        }
        save("w.world", "{'maps':[{'fileName':'0.tmx'},{'fileName':'1.tmx'}]}");
        load_free(viewer_load(&live, "w.world"));
        const Fault *error = faults_first_error(live.load->faults);
        assert_string_equal(error ? error->place.file : "", first == 2 ? "1.tmx" : "");
    }
}

/* An LDtk project, in one file or in a file for each level. */
static struct {
    bool is_split;
    char levels[LEVELS][1000];
    int next_uid, grid;
} project;

static void change_level(int index)
{
    g_autoptr(GString) tiles = g_string_new(NULL);
    for (int count = 1 + roll(3); count > 0; count--) {
        int x = 2 * roll(3);
        const char *separator = count == 1 ? "" : roll(2) ? ",\n" : ",";
        g_string_append_printf(tiles, "{'px':[%d,0],'src':[%d,0]}%s", x, roll(12) ? x : 90,
                               separator);
    }
    g_snprintf(project.levels[index], sizeof project.levels[index],
               "{'identifier':'L%d','iid':'%d','pxWid':%d,'pxHei':2,'worldX':%d,"
               "'__neighbours':[{'levelIid':'2','dir':'e'}],'layerInstances':[{"
               "'__identifier':'G','__type':'Tiles','layerDefUid':1,'__gridSize':2,"
               "'__tilesetDefUid':1,'gridTiles':[%s]}],'fieldInstances':[{'__identifier':'é',"
               "'__type':'Int','__value':%s}]}",
               index, index, roll(8) ? 6 : 8, 8 * index, tiles->str, roll(15) ? "12" : "}");
}

/* Like LDtk, it writes every file. The padding makes the project large enough to be updated. */
static void save_project(void)
{
    g_autoptr(GString) levels = g_string_new(NULL);
    for (int i = 0; i < LEVELS; i++) {
        g_autofree char *path = g_strdup_printf("%d.ldtkl", i);
        g_string_append(levels, i == 0 ? "" : i % 2 ? "," : ",\n");
        if (project.is_split) {
            save(path, "%s", project.levels[i]);
            g_string_append_printf(
                levels, "{'worldX':%d,'pxWid':6,'pxHei':2,'externalRelPath':'%s'}", 8 * i, path);
        } else {
            g_string_append(levels, project.levels[i]);
        }
    }
    save("p.ldtk",
         "{'nextUid':%d,%*s\n'defs':{'layers':[{'uid':1}],'tilesets':[{'uid':1,'relPath':'a.png',"
         "'tileGridSize':%d}]},\n'levels':[%s],'worldLayout':'Free'}",
         project.next_uid, 100000, "", project.grid, levels->str);
}

static void edit_project(void)
{
    int kind = roll(12);
    if (kind == 0)
        project.next_uid = roll(200);
    else if (kind == 1)
        project.grid = 1 + roll(2);
    else if (kind == 2)
        save_image("a.png");
    else
        change_level(roll(LEVELS));
    save_project();
    if (kind == 3)
        spoil(project.is_split ? "1.ldtkl" : "p.ldtk");
}

static void start_project(bool is_split)
{
    project.is_split = is_split;
    project.grid = 2;
    save_image("a.png");
    for (int i = 0; i < LEVELS; i++)
        do
            change_level(i);
        while (strstr(project.levels[i], ":}"));
    save_project();
}

DEFINE_TEST(an_ldtk_project_in_one_file_is_the_same_as_when_loaded_afresh)
{
    start_project(false);
    edit_at_random("p.ldtk", edit_project);
}

DEFINE_TEST(an_ldtk_project_in_many_files_is_the_same_as_when_loaded_afresh)
{
    start_project(true);
    edit_at_random("p.ldtk", edit_project);
}

DEFINE_TEST(levels_that_ldtk_deletes_and_writes_again_are_reused)
{
    start_project(true);
    reload("p.ldtk");
    g_autoptr(Load) first = g_steal_pointer(&live.load);
    g_remove("0.ldtkl");
    g_remove("1.ldtkl");
    reload("p.ldtk");
    save_project();
    reload("p.ldtk");
    assert_int_equal(count_shared_maps(first, live.load), LEVELS);
}

static int begin(void **state)
{
    live = viewer_open(true);
    const char *seed = g_getenv("SEED");
    dice = g_rand_new_with_seed(seed ? (guint32)g_ascii_strtoull(seed, NULL, 10) : 1);
    return scratch_enter(state);
}

static int end(void **state)
{
    viewer_close(&live);
    g_rand_free(dice);
    return scratch_leave(state);
}

#define LIVE_TEST(function) cmocka_unit_test_setup_teardown(function, begin, end)

int main(void)
{
    const struct CMUnitTest tests[] = {
        LIVE_TEST(a_world_is_the_same_after_any_edits_as_when_loaded_afresh),
        LIVE_TEST(a_scene_that_takes_tiles_out_of_a_world_leaves_them_for_the_next_load),
        LIVE_TEST(a_save_of_one_map_reuses_all_the_others),
        LIVE_TEST(a_tileset_that_maps_share_counts_once_towards_the_limit),
        LIVE_TEST(a_limit_is_reported_where_a_fresh_load_would_report_it),
        LIVE_TEST(an_ldtk_project_in_one_file_is_the_same_as_when_loaded_afresh),
        LIVE_TEST(an_ldtk_project_in_many_files_is_the_same_as_when_loaded_afresh),
        LIVE_TEST(levels_that_ldtk_deletes_and_writes_again_are_reused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
