#include "support/test.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "asset/drawing.h"
#include "asset/image_decode.h"
#include "base/file.h"
#include "support/seeds.h"

static const char LETTERS[] = "rgbywk.";
static const Pixel COLOURS[] = {RED, GREEN, BLUE, GOLD, WHITE, BLACK, CLEAR};

void test_fail_at(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort();
}

int scratch_enter(void **state)
{
    char *folder = g_dir_make_tmp("diorama-test-XXXXXX", NULL);
    *state = folder;
    if (!folder)
        return -1;
    /* No test may touch the user's own kept variables, or make a sound. */
    g_autofree char *kept = g_build_filename(folder, ".state", NULL);
    g_setenv("XDG_STATE_HOME", kept, TRUE);
    g_setenv("SDL_AUDIODRIVER", "dummy", TRUE);
    seeds_forget();
    return chdir(folder);
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *position)
{
    return remove(path);
}

int scratch_leave(void **state)
{
    g_autofree char *folder = *state;
    return chdir("/") || nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *project_path(const char *relative)
{
    g_autofree char *path = g_build_filename(PROJECT_ROOT, relative, NULL);
    return g_intern_string(path);
}

static void make_folder_of(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(folder, 0777), 0);
}

void write_bytes(const char *path, const void *data, size_t size)
{
    make_folder_of(path);
    FILE *file = fopen(path, "wbe");
    assert_non_null(file);
    assert_int_equal(fwrite(data, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    seeds_keep(path, data, size);
}

void write_text(const char *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    write_bytes(path, text, strlen(text));
}

char *read_text(const char *path)
{
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        fail_msg("cannot read %s", path);
    return text;
}

Image *image_of_letters(const char *rows, int side)
{
    int columns = (int)strcspn(rows, " ");
    int count = ((int)strlen(rows) + 1) / (columns + 1);
    Image *image = image_create((Size){columns * side, count * side});
    for (int y = 0; y < count; y++)
        for (int x = 0; x < columns; x++)
            canvas_fill(canvas_part(image->canvas, (Rect){x * side, y * side, side, side}),
                        COLOURS[strchr(LETTERS, rows[y * (columns + 1) + x]) - LETTERS]);
    return image;
}

void write_png(const char *path, const char *rows, int side)
{
    make_folder_of(path);
    g_autoptr(Image) image = image_of_letters(rows, side);
    cairo_t *cairo = drawing_begin(image);
    assert_int_equal(cairo_surface_write_to_png(cairo_get_target(cairo), path),
                     CAIRO_STATUS_SUCCESS);
    cairo_destroy(cairo);
}

Image *read_png(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) content = file_read(path, READ_AS_IS, &error);
    Image *image = content ? image_decode(content, path, IMAGE_PLAIN, &error) : NULL;
    if (!image)
        fail_msg("cannot read %s: %s", path, error->message);
    return image;
}

Pixel pixel_at(const Image *image, int x, int y)
{
    assert_true(rect_contains(image_rect(image), (Rect){x, y, 1, 1}));
    return image->canvas.pixels[y * image->canvas.stride + x];
}

int count_pixels(const Image *image, Pixel colour)
{
    int count = 0;
    for (ptrdiff_t i = 0; i < image->canvas.stride * image->canvas.height; i++)
        count += image->canvas.pixels[i] == colour;
    return count;
}

char *letters_of_image(const Image *image, int side)
{
    GString *rows = g_string_new(NULL);
    for (int y = side / 2; y < image->canvas.height; y += side) {
        g_string_append(rows, rows->len ? " " : "");
        for (int x = side / 2; x < image->canvas.width; x += side) {
            char letter = '?';
            for (size_t i = 0; i < G_N_ELEMENTS(COLOURS); i++)
                if (COLOURS[i] == pixel_at(image, x, y))
                    letter = LETTERS[i];
            g_string_append_c(rows, letter);
        }
    }
    return g_string_free(rows, FALSE);
}

bool pixels_are_near(Pixel a, Pixel b, int tolerance)
{
    for (int shift = 0; shift < 32; shift += 8)
        if (abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)) > tolerance)
            return false;
    return true;
}
