/* The view and its panels while a level is walked. */
#include "support/viewer_fixture.h"

static Bench *open_walk(Size view)
{
    write_text("field.tmx", "<map width='80' height='80' " SQUARE ">"
                            "<objectgroup name='a'/><objectgroup name='b'/></map>");
    g_autofree char *size = g_strdup_printf("%dx%d", view.width, view.height);
    Walk walk = {.mode = WALK_TOP_DOWN};
    walk_set(&walk, WALK_VIEW, size);
    return bench_open(load_with_walker("field.tmx", walk), 1);
}

/* Whether any of the walker's pixels differ from those of a frame with no panels. */
static bool is_covered(Bench *bench, const Node *walker)
{
    const Scene *scene = bench->load->scene;
    const Image *picture = bench_draw(bench);
    View view = camera_view(&bench->viewer->camera, scene);
    g_autoptr(Image) plain = image_create(view.size);
    g_autoptr(CpuPainter) painter = cpu_painter_create(1);
    view_draw(bench->stage, scene, &view);
    cpu_painter_paint(painter, &bench->stage->frame, plain->canvas);
    Transform place = view_place(&view, scene, walker);
    Rect rect = rect_around(transform_box(&place, node_own_bounds(walker)));
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            if (pixel_at(picture, x, y) != pixel_at(plain, x, y))
                return true;
    return false;
}

DEFINE_TEST(no_panel_covers_the_walker_wherever_it_stands)
{
    g_autoptr(Bench) bench = open_walk((Size){640, 640});
    Node *walker = scene_find_in_play(bench->load->scene, bench->load->scene->walker);
    faults_error(bench->load->faults, FAULT_STRUCTURE, (Place){"field.tmx"}, "for a banner");
    viewer_notify(bench->viewer, "A notice", 1);
    bench_command(bench, COMMAND_LAYERS);
    bench_command(bench, COMMAND_FRAME_TIME);
    bench_command(bench, COMMAND_HELP);
    for (int y = 4; y < 640; y += 76) {
        for (int x = 4; x < 640; x += 152) {
            walker->now.x = x;
            walker->now.y = y;
            if (is_covered(bench, walker))
                fail_msg("it is covered at %d, %d", x, y);
        }
    }
}

static Vec corner_of_level(Bench *bench)
{
    bench_draw(bench);
    View view = camera_view(&bench->viewer->camera, bench->load->scene);
    return view_through_camera(&view, bench->load->scene).origin;
}

DEFINE_TEST(fitting_shows_the_whole_level_and_holds_it_still_and_then_follows_again)
{
    g_autoptr(Bench) bench = open_walk((Size){160, 160});
    Scene *scene = bench->load->scene;
    assert_near(bench->viewer->camera.zoom, 4, 0);
    bench_command(bench, COMMAND_FIT);
    scene->play.camera = (Vec){101, 203};
    assert_true(vec_is_zero(corner_of_level(bench)));
    assert_near(bench->viewer->camera.zoom, 1, 0);
    Vec pointed = scene_from_view(scene, camera_to_scene(&bench->viewer->camera, (Vec){30, 40}));
    assert_near(pointed.x, 30, 1e-9);
    assert_near(pointed.y, 40, 1e-9);
    bench_command(bench, COMMAND_FIT);
    assert_near(corner_of_level(bench).x, -4 * 101, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(no_panel_covers_the_walker_wherever_it_stands),
        TEST(fitting_shows_the_whole_level_and_holds_it_still_and_then_follows_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
