/* What every test includes: cmocka, a scratch folder, and tiny pictures. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "asset/image.h"

/* cmocka's fail() would clash with the one in base/error.h. */
#undef fail
#undef fail_msg
#define fail_msg(...) test_fail_at(__FILE__, __LINE__, __VA_ARGS__)
_Noreturn void test_fail_at(const char *file, int line, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* A test that runs in an empty folder of its own, which is also its working folder. */
#define TEST(function) cmocka_unit_test_setup_teardown(function, scratch_enter, scratch_leave)
#define DEFINE_TEST(function) static void function(G_GNUC_UNUSED void **state)

int scratch_enter(void **state);
int scratch_leave(void **state);

/* A path below the project's root, such as "scenes/demo.xml". It is never freed. */
const char *project_path(const char *relative);

/* Both make any missing folders. */
void write_text(const char *path, const char *format, ...) G_GNUC_PRINTF(2, 3);
void write_bytes(const char *path, const void *data, size_t size);

/* The caller frees it. */
char *read_text(const char *path);

#define RED 0xffdc1e1eU
#define GREEN 0xff1ec83cU
#define BLUE 0xff283ce6U
#define GOLD 0xfff0c814U
#define WHITE 0xffffffffU
#define BLACK 0xff000000U
#define CLEAR 0U

/* A picture from letters, with a space between rows: "rg by". They stand for (r)ed, (g)reen,
 * (b)lue, gold (y), (w)hite, blac(k) and clear (.), and each fills a square of `side` pixels. */
Image *image_of_letters(const char *rows, int side);
void write_png(const char *path, const char *rows, int side);
Image *read_png(const char *path);

Pixel pixel_at(const Image *image, int x, int y);
int count_pixels(const Image *image, Pixel colour);

/* The picture as such letters, one for the middle of each square; ? is any other colour. The caller
 * frees it. */
char *letters_of_image(const Image *image, int side);

/* Whether no channel differs by more than `tolerance`. */
bool pixels_are_near(Pixel a, Pixel b, int tolerance);

#define assert_letters(image, side, rows)                                                          \
    do {                                                                                           \
        g_autofree char *letters_found = letters_of_image(image, side);                            \
        assert_string_equal(letters_found, rows);                                                  \
    } while (0)

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!strstr(text, part))                                                                   \
            fail_msg("\"%s\" is not in \"%s\"", part, text);                                       \
    } while (0)

#define assert_near(found, wanted, tolerance)                                                      \
    do {                                                                                           \
        if (!(fabs((double)(found) - (wanted)) <= (tolerance)))                                    \
            fail_msg("%s is %.17g, not %.17g", #found, (double)(found), (double)(wanted));         \
    } while (0)
