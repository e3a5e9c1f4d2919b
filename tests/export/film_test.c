/* Pictures into GIF and APNG, and back. */
#include "support/film_reader.h"

#include "export/film/film.h"

static const char *const PATHS[] = {"a.gif", "a.apng"};

static Film *start(const char *path, const Image *picture, FilmFraming framing)
{
    Film *film =
        film_create(path, (Size){picture->canvas.width, picture->canvas.height}, framing, NULL);
    assert_non_null(film);
    return film;
}

static void add(Film *film, const Image *picture, int time)
{
    film_add(film, picture->canvas, image_rect(picture), time);
}

/* Frees the film, and reads its file. */
static GArray *finish(Film *film, const char *path, int time)
{
    g_autoptr(Output) output = film_end(film, time, NULL);
    film_free(film);
    assert_true(output_commit(output, NULL));
    return read_film(path);
}

/* One picture every `step` milliseconds, with a comma between them. */
static GArray *film_of_letters(const char *path, FilmFraming framing, int step,
                               const char *pictures)
{
    g_auto(GStrv) parts = g_strsplit(pictures, ",", -1);
    Film *film = NULL;
    int time = 0;
    for (char **rows = parts; *rows; rows++, time += step) {
        g_autoptr(Image) picture = image_of_letters(*rows, 1);
        film = film ? film : start(path, picture, framing);
        add(film, picture, time);
    }
    return finish(film, path, time);
}

static void assert_area(const GArray *film, guint index, Rect wanted)
{
    assert_memory_equal(&frame_of(film, index)->area, &wanted, sizeof wanted);
}

/* Gives so many pixels a colour each. */
static void put_colours(Image *image, int first_pixel, int count, Pixel first_colour)
{
    for (int i = 0; i < count; i++)
        image->canvas.pixels[first_pixel + i] = first_colour + (Pixel)i;
}

DEFINE_TEST(only_what_changed_is_stored)
{
    for (size_t i = 0; i < G_N_ELEMENTS(PATHS); i++) {
        g_autoptr(GArray) film =
            film_of_letters(PATHS[i], FILM_FEWEST_BYTES, 50, "rrr rrr,rrr rgr,rrr rgr,rrb rbr");
        assert_film(PATHS[i], 1, "rrr rrr 50, rrr rgr 100, rrb rbr 50");
        assert_area(film, 1, (Rect){1, 1, 1, 1});
        assert_area(film, 2, (Rect){1, 0, 2, 2});
    }
}

DEFINE_TEST(equal_pictures_keep_their_frames_if_asked)
{
    for (size_t i = 0; i < G_N_ELEMENTS(PATHS); i++) {
        g_array_unref(film_of_letters(PATHS[i], FILM_FRAME_FOR_EACH, 50, "rg,rg,.g,.g"));
        assert_film(PATHS[i], 1, "rg 50, rg 50, .g 50, .g 50");
    }
}

DEFINE_TEST(a_gif_wipes_only_what_turns_clear)
{
    g_autoptr(GArray) film =
        film_of_letters("a.gif", FILM_FEWEST_BYTES, 100, "rrrr rgrr,rrrr r.rr");
    assert_film("a.gif", 1, "rrrr rgrr 20, rrrr rgrr 80, rrrr r.rr 100");
    assert_area(film, 2, (Rect){1, 1, 1, 1});
}

DEFINE_TEST(rounding_to_hundredths_does_not_add_up)
{
    g_array_unref(film_of_letters("a.gif", FILM_FRAME_FOR_EACH, 33, "r,g,b,r,g,b"));
    assert_film("a.gif", 1, "r 30, g 40, b 30, r 30, g 40, b 30");
}

DEFINE_TEST(a_long_wait_is_kept_up_to_ten_minutes)
{
    for (size_t i = 0; i < G_N_ELEMENTS(PATHS); i++) {
        g_array_unref(film_of_letters(PATHS[i], FILM_FEWEST_BYTES, 400000, "r,g,g,b"));
        assert_film(PATHS[i], 1, "r 400000, g 600000, b 400000");
    }
}

static void change_at_random(Image *picture, GRand *random, const Pixel *colours, int count)
{
    Canvas all = picture->canvas;
    for (int boxes = g_rand_int_range(random, 0, 4); boxes > 0; boxes--) {
        Rect box = {g_rand_int_range(random, 0, all.width), g_rand_int_range(random, 0, all.height),
                    g_rand_int_range(random, 1, 40), g_rand_int_range(random, 1, 9)};
        canvas_fill(canvas_part(all, rect_intersect(box, image_rect(picture))),
                    colours[g_rand_int_range(random, 0, count)]);
    }
}

DEFINE_TEST(random_changes_come_back_exactly)
{
    enum { PICTURES = 150, STEP = 60 };
    const Pixel colours[] = {CLEAR, RED, GREEN, BLUE, BLACK, 0x80800000};
    for (guint32 run = 0; run < 4; run++) {
        const char *path = PATHS[run % 2];
        int count = (int)G_N_ELEMENTS(colours) - (path == PATHS[0]);
        g_autoptr(GRand) random = g_rand_new_with_seed(run);
        g_autoptr(Image) picture = image_create((Size){90, 20});
        Film *film = start(path, picture, run < 2 ? FILM_FEWEST_BYTES : FILM_FRAME_FOR_EACH);
        for (int i = 0; i < PICTURES; i++) {
            change_at_random(picture, random, colours, count);
            add(film, picture, i * STEP);
        }
        g_autoptr(GArray) shown = finish(film, path, PICTURES * STEP);

        g_rand_set_seed(random, run);
        canvas_fill(picture->canvas, CLEAR);
        for (int i = 0; i < PICTURES; i++) {
            change_at_random(picture, random, colours, count);
            assert_same_pixels(film_picture_at(shown, i * STEP), picture);
            assert_same_pixels(film_picture_at(shown, (i + 1) * STEP - 1), picture);
        }
    }
}

DEFINE_TEST(a_gif_is_exact_while_each_frames_changes_fit_a_palette)
{
    g_autoptr(Image) picture = image_create((Size){256, 4});
    for (int row = 0; row < 4; row++)
        put_colours(picture, 256 * row, 256, BLACK); /* a full palette, with no index to spare */
    Film *film = start("a.gif", picture, FILM_FEWEST_BYTES);
    add(film, picture, 0);
    for (int row = 1; row < 4; row++) {
        put_colours(picture, 256 * row - 100, 255, BLACK + 0x10000 * (Pixel)row);
        add(film, picture, 100 * row);
    }
    g_autoptr(GArray) shown = finish(film, "a.gif", 400);
    assert_same_pixels(frame_of(shown, 3)->picture, picture);
}

DEFINE_TEST(a_gif_of_many_colours_is_near_and_keeps_its_flat_areas)
{
    g_autoptr(Image) picture = image_create((Size){64, 128});
    canvas_fill(picture->canvas, 0xff414243);
    for (Pixel i = 0; i < 64 * 64; i++)
        picture->canvas.pixels[i] = BLACK | i % 64 * 4 << 8 | i / 64 * 4;
    Film *film = start("a.gif", picture, FILM_FEWEST_BYTES);
    add(film, picture, 0);
    g_autoptr(GArray) shown = finish(film, "a.gif", 100);
    const Image *found = frame_of(shown, 0)->picture;
    assert_int_equal(count_pixels(found, 0xff414243), 64 * 64);
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++)
            assert_true(pixels_are_near(pixel_at(found, x, y), pixel_at(picture, x, y), 16));
}

DEFINE_TEST(a_gif_makes_a_translucent_pixel_solid_or_clear)
{
    g_autoptr(Image) picture = image_of_letters("rr", 1);
    Film *film = start("a.gif", picture, FILM_FRAME_FOR_EACH);
    add(film, picture, 0);
    picture->canvas.pixels[0] = 0x7f7f7f7f;
    picture->canvas.pixels[1] = 0x80808080;
    add(film, picture, 100);
    g_array_unref(finish(film, "a.gif", 200));
    assert_film("a.gif", 1, "rr 100, .w 100");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(only_what_changed_is_stored),
        TEST(equal_pictures_keep_their_frames_if_asked),
        TEST(a_gif_wipes_only_what_turns_clear),
        TEST(rounding_to_hundredths_does_not_add_up),
        TEST(a_long_wait_is_kept_up_to_ten_minutes),
        TEST(random_changes_come_back_exactly),
        TEST(a_gif_is_exact_while_each_frames_changes_fit_a_palette),
        TEST(a_gif_of_many_colours_is_near_and_keeps_its_flat_areas),
        TEST(a_gif_makes_a_translucent_pixel_solid_or_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
