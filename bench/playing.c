/* Large against small, in this process. */
#include "bench.h"

#include <stdio.h>

#include "app/screen.h"
#include "load/load.h"
#include "sim/sim.h"
#include "viewer/camera.h"

enum { FRAMES = 300 };

static const Size VIEW = {1280, 720};

static double show(Screen *screen, const Scene *scene, const Camera *camera)
{
    double start = seconds_now();
    View view = camera_view(camera, scene);
    view_draw(screen_stage(screen), scene, &view);
    screen_show(screen);
    return seconds_now() - start;
}

/* The median frame while panning to and fro, and the first, which fills the caches. */
static double time_frames(const Scene *scene, gboolean is_near, double *first)
{
    g_autoptr(CpuPainter) painter = cpu_painter_create(0);
    Screen *screen = screen_create(NULL, painter);
    Camera camera = {0};
    camera_update(&camera, scene, VIEW);
    while (is_near && camera.zoom < 2)
        camera_zoom(&camera, 1, (Vec){VIEW.width / 2.0, VIEW.height / 2.0});
    double times[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        times[i] = show(screen, scene, &camera);
        camera_pan(&camera, (Vec){i % 100 < 50 ? 3 : -3, 0});
    }
    screen_free(screen);
    *first = times[0];
    return median(times, FRAMES);
}

void bench_frame_cost(void)
{
    write_map("small.tmx", 64, 2, 1);
    write_map("large.tmx", 4096, 2, 1);
    g_autoptr(Load) small = load_or_fail("small.tmx");
    g_autoptr(Load) large = load_or_fail("large.tmx");
    for (gboolean is_near = FALSE; is_near <= TRUE; is_near++) {
        double first = 0;
        double peer = time_frames(small->scene, is_near, &first);
        double ours = time_frames(large->scene, is_near, &first);
        printf("frame: 4096x4096 tiles %s in %.2f ms, %.2fx a frame of 64x64; the first at that "
               "zoom takes %.0f ms\n",
               is_near ? "near" : "zoomed right out", ours * 1000, ours / peer, first * 1000);
    }
}

/* The median time of a tick, and of its frame too if it `draws`. */
static double time_ticks(Scene *scene, gboolean draws)
{
    Controls controls = {0};
    g_autoptr(Sim) sim = sim_create(scene, &controls);
    g_autoptr(CpuPainter) painter = cpu_painter_create(0);
    Screen *screen = screen_create(NULL, painter);
    Camera camera = {0};
    camera_update(&camera, scene, scene_picture_size(scene));
    double times[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        double start = seconds_now();
        sim_advance(sim, 1);
        if (draws)
            show(screen, scene, &camera);
        times[i] = seconds_now() - start;
    }
    screen_free(screen);
    return median(times, FRAMES);
}

/* Boxes and circles that bounce off each other, as crowded however many they are. */
static double time_collisions(int count, double *touches)
{
    int columns = (int)ceil(sqrt(count));
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "<scene width='%d' height='%d'><var name='touches'/>"
                    "<on touch='ball' with='ball'><add var='touches' value='1'/></on>\n",
                    columns * 20, columns * 20);
    Random random = {1};
    for (int i = 0; i < count; i++) {
        const char *kind = i % 2 ? "rect" : "ellipse";
        g_string_append_printf(
            text,
            "<%s tags='ball' x='%d' y='%d' width='8' height='8'><move vx='%d' vy='%d'/>"
            "<bounce off='ball' edges='all'/></%s>\n",
            kind, i % columns * 20, i / columns * 20, (int)(random_bits(&random) % 241) - 120,
            (int)(random_bits(&random) % 241) - 120, kind);
    }
    write_file("balls.xml", g_string_append(text, "</scene>"));
    g_autoptr(Load) balls = load_or_fail("balls.xml");
    double seconds = time_ticks(balls->scene, FALSE);
    *touches = node_variable(balls->scene->root, 0)->value.number / FRAMES;
    return seconds;
}

void bench_collision(void)
{
    double touches = 0;
    double few = time_collisions(500, &touches);
    double many = time_collisions(5000, &touches);
    printf("collision: 5000 nodes, with %.0f new contacts a tick, in %.2f ms a tick (%.0f a "
           "second), %.1fx the %.2f ms of 500\n",
           touches, many * 1000, 1 / many, many / few, few * 1000);
}

void bench_automaton(void)
{
    g_autoptr(GString) text =
        g_string_new("<scene width='1024' height='1024'>"
                     "<automaton columns='1024' rows='1024' every='0s' random='0.3'/></scene>");
    write_file("life.xml", text);
    g_autoptr(Load) life = load_or_fail("life.xml");
    double drawn = time_ticks(life->scene, TRUE);
    printf("automaton: 1024x1024 at %.0f generations a second with each one drawn, %.1fx the 60 of "
           "real time; %.0f undrawn\n",
           1 / drawn, 1 / drawn / TICKS_PER_SECOND, 1 / time_ticks(life->scene, FALSE));
}
