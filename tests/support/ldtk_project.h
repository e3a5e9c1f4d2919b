/* Tiny LDtk projects, written with ' for ". Cells are 2 pixels wide. Tileset 1 is "tiles.png":
 *
 *     rr gg bb rg ..     red, green, blue, four colours,
 *     rr gg bb by .w     and one white corner
 *
 * Layer 1 is plain, with the IntGrid values 1, a red "wall", and 5, a blue "water". */
#pragma once

#include "support/program.h"
#include "support/test.h"

#include "frame/view.h"
#include "load/load.h"
#include "paint/cpu_painter.h"

#define HEX_RED "'#dc1e1e'"
#define HEX_GREEN "'#1ec83c'"
#define HEX_BLUE "'#283ce6'"
#define HEX_GOLD "'#f0c814'"

/* Up to five strings, with commas between. */
#define LIST(...) SIXTH(__VA_ARGS__, LIST5, LIST4, LIST3, LIST2, LIST1, )(__VA_ARGS__)
#define SIXTH(a, b, c, d, e, f, ...) f
#define LIST1(a) a
#define LIST2(a, b) a "," b
#define LIST3(a, b, c) a "," b "," c
#define LIST4(a, b, c, d) a "," b "," c "," d
#define LIST5(a, b, c, d, e) a "," b "," c "," d "," e

#define LEVELS(...) "'levels':[" LIST(__VA_ARGS__) "]"
#define LAYERS(...) "'layerInstances':[" LIST(__VA_ARGS__) "],"

/* `more` comes first, so it overrides what follows; it is empty or ends with a comma. */
#define LAYER(more)                                                                                \
    "{" more "'__identifier':'Ground','__type':'Tiles','layerDefUid':1,'__gridSize':2}"
#define TILES(more, ...) LAYER(more "'__tilesetDefUid':1,'gridTiles':[" LIST(__VA_ARGS__) "],")
#define TILE(x, y, source, more) "{" more "'px':[" #x "," #y "],'src':[" #source ",0]}"
#define LEVEL(name, width, height, more)                                                           \
    "{" more "'identifier':'" name "','pxWid':" #width ",'pxHei':" #height "}"

static inline void write_json(const char *path, const char *text)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    write_text(path, "%s", json);
}

/* `definitions` is of entities. `body` starts on the second line. */
static inline void write_project(const char *definitions, const char *body)
{
    write_png("tiles.png", "rrggbbrg.. rrggbbby.w", 1);
    g_autofree char *text = g_strdup_printf(
        "{'defs':{'entities':[%s],'tilesets':[{'uid':1,'relPath':'tiles.png','tileGridSize':2},"
        "{'uid':2,'relPath':null,'embedAtlas':'LdtkIcons','tileGridSize':16},"
        "{'uid':3,'relPath':'other.png','tileGridSize':2}],"
        "'layers':[{'uid':1,'intGridValues':[{'value':1,'identifier':'wall','color':" HEX_RED "},"
        "{'value':5,'identifier':'water','color':" HEX_BLUE "}]},"
        "{'uid':2,'tilePivotX':0.5,'tilePivotY':1},"
        "{'uid':3,'parallaxFactorX':0.5,'parallaxFactorY':0.5,'parallaxScaling':false},"
        "{'uid':4,'parallaxFactorX':0.5,'parallaxFactorY':0.5,'parallaxScaling':true}]},\n%s}",
        definitions, body);
    write_json("p.ldtk", text);
}

static inline void write_level(const char *definitions, int width, int height, const char *layers)
{
    g_autofree char *body = g_strdup_printf(
        "'levels':[{'identifier':'One','pxWid':%d,'pxHei':%d,'layerInstances':[%s]}]", width,
        height, layers);
    write_project(definitions, body);
}

static inline Load *load_project(const char *level)
{
    g_autoptr(AssetCache) assets = asset_cache_create(READ_AS_IS);
    return load_level(assets, &(LoadOptions){"p.ldtk", .level = level});
}

static inline Load *load_cleanly(const char *level)
{
    Load *load = load_project(level);
    if (faults_count(load->faults) > 0)
        fail_msg("%s", faults_get(load->faults, 0)->line);
    return load;
}

static inline Image *picture_through(const Load *load, const View *view)
{
    g_autoptr(Stage) stage = stage_create((Baker){0});
    g_autoptr(CpuPainter) painter = cpu_painter_create(1);
    view_draw(stage, load->scene, view);
    Image *image = image_create(view->size);
    cpu_painter_paint(painter, &stage->frame, image->canvas);
    return image;
}

static inline Image *picture_of(const char *level)
{
    g_autoptr(Load) load = load_cleanly(level);
    View view = view_of_whole(load->scene);
    return picture_through(load, &view);
}

static inline void assert_shows(const char *level, int side, const char *rows)
{
    g_autoptr(Image) image = picture_of(level);
    assert_letters(image, side, rows);
}
