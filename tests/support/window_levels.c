#include "support/window_levels.h"

void write_map(const char *path, const char *rows)
{
    static const char LETTERS[] = "rgby";
    if (!g_file_test("tiles.png", G_FILE_TEST_EXISTS))
        write_png("tiles.png", LETTERS, TILE);
    g_autoptr(GString) cells = g_string_new(NULL);
    for (const char *at = rows; *at; at++)
        if (*at != ' ')
            g_string_append_printf(cells, "%s%d", cells->len ? "," : "",
                                   (int)(strchr(LETTERS, *at) - LETTERS) + 1);
    int width = (int)strcspn(rows, " ");
    int height = count_text(rows, " ") + 1;
    write_text(
        path,
        "<map orientation='orthogonal' width='%d' height='%d' tilewidth='8' tileheight='8'>\n"
        "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8'>\n"
        "<image source='tiles.png'/></tileset>\n"
        "<layer name='l' width='%d' height='%d'><data encoding='csv'>%s</data></layer>\n"
        "</map>\n",
        width, height, width, height, cells->str);
}

void write_scene(const char *path, int width, int height, const char *nodes)
{
    write_text(path, "<scene version='1' width='%d' height='%d' background='#000'>\n%s\n</scene>\n",
               width, height, nodes);
}

Rect bounds_of_colour(const Image *image, Pixel colour)
{
    Canvas canvas = image->canvas;
    int left = canvas.width;
    int top = canvas.height;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < canvas.height; y++) {
        for (int x = 0; x < canvas.width; x++) {
            if (canvas.pixels[y * canvas.stride + x] == colour) {
                left = MIN(left, x);
                top = MIN(top, y);
                right = MAX(right, x + 1);
                bottom = y + 1;
            }
        }
    }
    return right ? (Rect){left, top, right - left, bottom - top} : (Rect){0};
}

bool shows_box(Play *play, Pixel colour, Rect box)
{
    const Image *picture = play_grab(play);
    Rect found = bounds_of_colour(picture, colour);
    return memcmp(&found, &box, sizeof box) == 0 &&
           count_pixels(picture, colour) == box.width * box.height;
}

int banner_height(Play *play)
{
    const Image *picture = play_grab(play);
    int rows = 0;
    while (rows < picture->canvas.height &&
           pixels_are_near(pixel_at(picture, 0, rows), 0xff961824U, 12))
        rows++;
    return rows;
}

const Image *keep_picture(Image *image)
{
    return desktop_keep(image_ref(image), (GDestroyNotify)image_unref);
}

const Image *await_change(Play *play, const Image *before)
{
    AWAIT(!play_shows(play, before));
    return keep_picture(play->picture);
}
