#include <stdio.h>

#include "support/process.h"
#include "support/window_levels.h"

enum { WARM_UP = 100, RELOADS = 1000, STRETCHES = 4, MOST_GROWTH_KB = 1024 };

/* A software driver's textures are in the process's memory, which can step up by a whole one. A
 * leak differs from that by growing in every stretch. */
enum { TEXTURE_KB = 16384 };

/* Every save has a new text, and a new image in a new folder, so nothing can be used again. */
static void reload(Play *play, int number)
{
    g_autofree char *image = g_strdup_printf("art/%d/hero.png", number);
    write_png(image, number % 2 ? "r" : "g", 32);
    g_autofree char *nodes = g_strdup_printf(
        "<map src='map.tmx'/><sprite src='%s' x='32'/><text y='32' fill='#fff'>%d</text>", image,
        number);
    write_scene("next.xml", 64, 64, nodes);
    assert_int_equal(rename("next.xml", "scene.xml"), 0);
    if (play)
        play_await(play, "reloaded");
}

static void stays_level(const char *renderer, G_GNUC_UNUSED int64_t step_kilobytes)
{
    write_map("map.tmx", "by yb");
    reload(NULL, 0);
    Play *play = play_open("scene.xml --renderer %s", renderer);
    for (int i = 1; i <= WARM_UP; i++)
        reload(play, i);
    g_usleep(G_USEC_PER_SEC); /* the warm-up takes in a whole flash */
    int64_t kilobytes = process_kilobytes(play);
    int descriptors = process_descriptors(play);
    int watches = process_watches(play);
    assert_true(watches > 0);

    int64_t least_growth = INT64_MAX;
    for (int stretch = 0, number = WARM_UP; stretch < STRETCHES; stretch++) {
        int64_t before = process_kilobytes(play);
        for (int i = 0; i < RELOADS / STRETCHES; i++)
            reload(play, ++number);
        int64_t growth = process_kilobytes(play) - before;
        least_growth = MIN(least_growth, growth);
    }
    AWAIT(shows_box(play, GREEN, (Rect){32, 0, 32, 32}));
    assert_int_equal(process_descriptors(play), descriptors);
    assert_int_equal(process_watches(play), watches);
    print_message("%s: %" G_GINT64_FORMAT " kB, then %" G_GINT64_FORMAT " kB\n", renderer,
                  kilobytes, process_kilobytes(play));
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) /* which hold memory back */
    assert_true(least_growth <= MOST_GROWTH_KB / STRETCHES);
    assert_true(process_kilobytes(play) <= kilobytes + MOST_GROWTH_KB + step_kilobytes);
#endif
}

DEFINE_TEST(a_thousand_reloads_leave_nothing_behind_on_the_cpu)
{
    stays_level("cpu", 0);
}

DEFINE_TEST(a_thousand_reloads_leave_nothing_behind_on_the_gpu)
{
    stays_level("gpu", 3 * (int64_t)TEXTURE_KB);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(a_thousand_reloads_leave_nothing_behind_on_the_cpu),
        WINDOW_TEST(a_thousand_reloads_leave_nothing_behind_on_the_gpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
