/* Levels for the inspector's tests, and a viewer that needs no window. Tileset "t" has tiles of 8
 * pixels: gid 1 is red, 2 is green and has a class and a property, and 3 is blue in its top left
 * quarter and otherwise clear. Tileset "tall" has gid 10, which is gold and 8 by 24. */
#pragma once

#include "support/test.h"

#include "host/events.h"
#include "load/load.h"
#include "paint/cpu_painter.h"
#include "project/game.h"
#include "viewer/inspector/describe.h"
#include "viewer/viewer.h"

#define SQUARE "orientation='orthogonal' tilewidth='8' tileheight='8'"
#define TILES(attributes, cells)                                                                   \
    "<layer width='2' height='2' " attributes "><data encoding='csv'>" cells "</data></layer>"

/* It is 2 by 2, and `body` starts on the second line. */
static inline void write_tiled(const char *attributes, const char *body)
{
    if (!g_file_test("t.png", G_FILE_TEST_EXISTS)) {
        write_png("t.png", "rrggb. rrgg..", 4);
        write_png("tall.png", "y y y", 8);
    }
    write_text("map.tmx",
               "<map width='2' height='2' %s>"
               "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8'><image source='t.png'/>"
               "<tile id='1' type='grass'><properties><property name='speed' value='3'/>"
               "</properties></tile></tileset><tileset firstgid='10' name='tall' tilewidth='8' "
               "tileheight='24'><image source='tall.png'/></tileset>\n%s</map>",
               attributes, body);
}

static inline Load *load_with_walker(const char *path, Walk walk)
{
    g_autoptr(AssetCache) assets = asset_cache_create(READ_AS_IS);
    g_autoptr(Surveys) surveys = surveys_create();
    g_autoptr(Game) game = game_create(path, surveys);
    return game_load(game, assets, &(LoadOptions){path, .walk = &walk});
}

static inline Load *load_file(const char *path)
{
    g_autoptr(AssetCache) assets = asset_cache_create(READ_AS_IS);
    Load *load = load_level(assets, &(LoadOptions){path});
    if (faults_first_error(load->faults))
        fail_msg("%s", faults_first_error(load->faults)->line);
    return load;
}

static inline Load *load_tiled(const char *attributes, const char *body)
{
    write_tiled(attributes, body);
    return load_file("map.tmx");
}

static inline Load *load_nodes(const char *nodes)
{
    write_text("scene.xml", "<scene width='100' height='100'>\n%s</scene>", nodes);
    return load_file("scene.xml");
}

/* A level of 16 by 8. Its IntGrid has a wall under a green tile, and a switch points at a door. */
static inline Load *load_ldtk(void)
{
    write_png("t.png", "rrggb. rrgg..", 4);
    g_autofree char *text = g_strdup(
        "{'defs':{'entities':[{'uid':1,'color':'#283ce6','tileOpacity':1}],'tilesets':[{'uid':1,"
        "'identifier':'Cave','relPath':'t.png','tileGridSize':8}],'layers':[{'uid':1,"
        "'intGridValues':[{'value':4,'identifier':'wall','color':'#dc1e1e'}]}]},'levels':[{"
        "'identifier':'One','pxWid':16,'pxHei':8,'layerInstances':[\n"
        "{'__identifier':'Things','__type':'Entities','layerDefUid':1,'entityInstances':[\n"
        "{'__identifier':'Door','iid':'d','defUid':1,'px':[10,4],'__pivot':[0.5,1],'width':4,"
        "'height':4,'__tile':{'tilesetUid':1,'x':0,'y':0,'w':8,'h':8}},\n"
        "{'__identifier':'Switch','iid':'s','defUid':1,'px':[14,6],'__pivot':[0,0],'width':2,"
        "'height':2,'fieldInstances':[{'__identifier':'opens','__type':'EntityRef',"
        "'__value':{'entityIid':'d'}}]}]},\n"
        "{'__identifier':'Walls','__type':'IntGrid','layerDefUid':1,'__gridSize':8,'__cWid':2,"
        "'__cHei':1,'intGridCsv':[4,0],'__tilesetDefUid':1,"
        "'autoLayerTiles':[{'px':[0,0],'src':[8,0],'t':1}]}]}]}");
    write_text("p.ldtk", "%s", g_strdelimit(text, "'", '"'));
    return load_file("p.ldtk");
}

typedef struct {
    Viewer *viewer;
    Stage *stage;
    Load *load;
    Image *picture;
} Bench;

static inline const Image *bench_draw(Bench *bench)
{
    Camera *camera = &bench->viewer->camera;
    Size window = {camera->size.width + bench->viewer->sidebar_width, camera->size.height};
    viewer_lay_out(bench->viewer, bench->load->scene, window);
    viewer_draw(bench->viewer, bench->stage, bench->load->scene, NULL,
                (OverlayContent){bench->load->faults});
    g_clear_pointer(&bench->picture, image_unref);
    bench->picture = image_create(window);
    g_autoptr(CpuPainter) painter = cpu_painter_create(1);
    cpu_painter_paint(painter, &bench->stage->frame, bench->picture->canvas);
    return bench->picture;
}

/* Takes the load. */
static inline void bench_load(Bench *bench, Load *load)
{
    inspector_note_load(bench->viewer->inspector, load->scene,
                        bench->load ? bench->load->scene : NULL);
    load_free(bench->load);
    bench->load = load;
    bench_draw(bench);
}

/* The window is 640 points each way, which enlarges a square map 40 times. */
static inline Bench *bench_open(Load *load, int density)
{
    Bench *bench = g_new0(Bench, 1);
    *bench = (Bench){viewer_create(host_key_with_symbol), stage_create((Baker){0})};
    bench->viewer->density = density;
    bench->viewer->camera.size = (Size){640 * density, 640 * density};
    bench_load(bench, load);
    return bench;
}

static inline void bench_free(Bench *bench)
{
    viewer_free(bench->viewer);
    stage_free(bench->stage);
    load_free(bench->load);
    image_unref(bench->picture);
    g_free(bench);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bench, bench_free)

static inline void bench_command(Bench *bench, Command command)
{
    viewer_command(bench->viewer, bench->load->scene, command, 1);
    bench_draw(bench);
}

enum { LEFT_BUTTON = KEY_MOUSE_LEFT, RIGHT_BUTTON = KEY_MOUSE_LEFT + 2 };

/* True if the inspector took it. */
static inline bool bench_mouse(Bench *bench, InputKind kind, Key button, double x, double y)
{
    InputEvent event = {kind, button, .pointer = {x, y}};
    if (viewer_intercept(bench->viewer, bench->load->scene, &event))
        return true;
    viewer_point(bench->viewer, &event);
    return false;
}
