#include "frame/view.h"
#include "fuzz/target.h"
#include "paint/cpu_painter.h"
#include "project/game.h"
#include "sim/sim.h"
#include "wire/state_dump.h"

enum { VIEW_SIDE = 48, TICKS_A_KEY = 2 };

static void paint(const Scene *scene, const View *view)
{
    Stage *stage = stage_create((Baker){0});
    CpuPainter *painter = cpu_painter_create(1);
    g_autoptr(Image) picture = image_create(view->size);
    view_draw(stage, scene, view);
    cpu_painter_paint(painter, &stage->frame, picture->canvas);
    cpu_painter_free(painter);
    stage_free(stage);
}

static void paint_near_and_far(const Scene *scene)
{
    View view = view_of_whole(scene);
    double scale = (double)VIEW_SIDE / MAX(1, MAX(view.size.width, view.size.height));
    view.size = (Size){VIEW_SIDE, VIEW_SIDE};
    view.shows_shapes = true;
    View far = view;
    view_add_parallax(&view, scene);
    paint(scene, &view);

    Transform shrink = transform_onto(0, 0, scale, scale);
    far.transform = transform_compose(&shrink, &far.transform);
    paint(scene, &far);
}

void exercise_scene(Scene *scene)
{
    static const char *const keys[] = {"Right", "Space", "Mouse Left", "Down"};
    Controls controls = {0};
    g_autoptr(Sim) sim = sim_create(scene, &controls);
    for (size_t i = 0; i < G_N_ELEMENTS(keys) && !sim_departure(sim); i++) {
        controls_apply(&controls,
                       &(InputEvent){INPUT_PRESS, key_from_name(keys[i]), .in_scene = {8, 8}});
        sim_advance(sim, TICKS_A_KEY);
    }
    g_free(state_dump(scene, 0, "level"));
    paint_near_and_far(scene);
}

void exercise_with_walker(AssetCache *assets, const char *path)
{
    g_autoptr(Surveys) surveys = surveys_create();
    g_autoptr(Game) game = game_create(path, surveys);
    g_autoptr(Load) load =
        game_load(game, assets, &(LoadOptions){path, .walk = &(Walk){.mode = WALK_AUTO}});
    if (load->scene)
        exercise_scene(load->scene);
}
