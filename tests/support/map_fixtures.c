#include "support/map_fixtures.h"

#include "base/path.h"

static void write_sheet_beside(const char *path)
{
    g_autofree char *sheet = path_beside(path, "t.png");
    if (!g_file_test(sheet, G_FILE_TEST_EXISTS))
        write_png(sheet, "rg by", 2);
}

void write_tmx(const char *path, const char *attributes, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *body = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    write_sheet_beside(path);
    write_text(path, "<map %s>\n%s\n</map>\n", attributes, body);
}

void write_json(const char *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    write_sheet_beside(path);
    write_text(path, "%s", g_strdelimit(text, "'", '"'));
}

void write_cell(const char *path, char letter)
{
    static const char letters[] = ".rgby";
    int id = (int)(strchr(letters, letter) - letters);
    if (path_has_extension(path, ".tmj") || path_has_extension(path, ".json"))
        write_json(path,
                   "{" JSON_SQUARES(1, 1) "\n'tilesets':[" JSON_SHEET
                                          "],\n'layers':[{'type':'tilelayer','data':[%d]}]}\n",
                   id);
    else
        write_tmx(path, SQUARES(1, 1), SHEET LAYER("%d"), id);
}

void write_project(const char *path, const char *colour)
{
    write_json(path,
               "{'folders':['.'],\n'propertyTypes':[{'type':'class','name':'door','color':'%s','"
               "members':[]}]}",
               colour);
}

void assert_render_says(const char *arguments, int status, const char *pattern)
{
    g_autoptr(Outcome) outcome = run_diorama("render %s", arguments);
    if (outcome->status != status || !g_pattern_match_simple(pattern, outcome->err))
        fail_msg("render %s gave %d and\n%snot %d and\n%s", arguments, outcome->status,
                 outcome->err, status, pattern);
    assert_string_equal(outcome->out, "");
}

void assert_size(const Image *image, int width, int height)
{
    if (image->canvas.width != width || image->canvas.height != height)
        fail_msg("the picture is %dx%d, not %dx%d", image->canvas.width, image->canvas.height,
                 width, height);
}

void assert_box(const Image *image, Pixel colour, Rect wanted)
{
    Rect found = {0};
    for (int y = 0; y < image->canvas.height; y++)
        for (int x = 0; x < image->canvas.width; x++)
            if (pixel_at(image, x, y) == colour)
                found = rect_union(found, (Rect){x, y, 1, 1});
    if (memcmp(&found, &wanted, sizeof found) != 0)
        fail_msg("%08x takes %dx%d at %d,%d, not %dx%d at %d,%d", colour, found.width, found.height,
                 found.x, found.y, wanted.width, wanted.height, wanted.x, wanted.y);
}

void assert_pixel(const Image *image, int x, int y, Pixel wanted)
{
    if (!pixels_are_near(pixel_at(image, x, y), wanted, 2))
        fail_msg("the pixel at %d,%d is %08x, not %08x", x, y, pixel_at(image, x, y), wanted);
}

void assert_file_shows(const char *path, const char *rows)
{
    g_autoptr(Image) image = read_png(path);
    assert_letters(image, 2, rows);
}

static GBytes *bytes_of(const char *path)
{
    char *data = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &data, &size, NULL))
        fail_msg("cannot read %s", path);
    return g_bytes_new_take(data, size);
}

void assert_same_bytes(const char *path, const char *other)
{
    g_autoptr(GBytes) first = bytes_of(path);
    g_autoptr(GBytes) second = bytes_of(other);
    if (!g_bytes_equal(first, second))
        fail_msg("%s and %s differ", path, other);
}

void assert_files(const char *folder, const char *names)
{
    g_autofree char *script =
        g_strdup_printf("cd %s && find . ! -type d | cut -c 3- | LC_ALL=C sort", folder);
    g_autoptr(Outcome) outcome = run_script(script);
    assert_string_equal(g_strchomp(g_strdelimit(outcome->out, "\n", ' ')), names);
}
