#include "support/course.h"

static Size size;

static const char TILESET[] =
    "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16'><image source='t.png'/>"
    "<tile id='2'><properties><property name='solid' type='bool' value='true'/></properties></tile>"
    "<tile id='3'><objectgroup><object x='0' y='16'><polygon points='0,0 16,-16 "
    "16,0'/></object></objectgroup></tile>"
    "<tile id='4'><objectgroup><object x='8' width='8' height='16'/></objectgroup></tile>"
    "<tile id='5' class='OneWay'/><tile id='6' class='ladder'/></tileset>";

static unsigned id_of(char letter)
{
    static const char letters[] = ".#bP/|-H";
    if (letter == '\\' || letter == '!')
        return 0x80000000U | id_of(letter == '!' ? '|' : '/');
    return (unsigned)(strchr(letters, letter) - letters);
}

const char *layer(const char *attributes, const char *rows)
{
    size = (Size){(int)strcspn(rows, " "), 1};
    g_autoptr(GString) cells = g_string_new(NULL);
    for (const char *letter = rows; *letter; letter++) {
        if (*letter == ' ')
            size.height++;
        else
            g_string_append_printf(cells, "%s%u", cells->len ? "," : "", id_of(*letter));
    }
    g_autofree char *text =
        g_strdup_printf("<layer %s width='%d' height='%d'><data encoding='csv'>%s</data></layer>",
                        attributes, size.width, size.height, cells->str);
    return g_intern_string(text);
}

void write_map_as(const char *path, const char *attributes, const char *contents)
{
    write_png("t.png", "r.gbywk", 16);
    write_text(path, "<map %s width='%d' height='%d'>%s%s</map>",
               attributes ? attributes : "orientation='orthogonal' tilewidth='16' tileheight='16'",
               size.width, size.height, TILESET, contents);
}

void write_course(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *contents = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    write_map_as("map.tmx", NULL, contents);
}

void walk(const char *arguments, Tick ticks)
{
    const Outcome *outcome = try_replay(arguments, ticks);
    if (outcome->status != 0 || strstr(outcome->err, "warning") || strstr(outcome->err, "error"))
        fail_msg("%s", outcome->err);
}

double walker_left(void)
{
    return state_number("nodes/player/x");
}

double walker_right(void)
{
    return walker_left() + state_number("nodes/player/width");
}

double walker_bottom(void)
{
    return state_number("nodes/player/y") + state_number("nodes/player/height");
}
