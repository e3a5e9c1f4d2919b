/* Small projects: rooms of 8 by 3 tiles, each with a start, some objects and no walls. */
#pragma once

#include "support/course.h"
#include "support/scripts.h"

#define EMPTY_ROOM "........ ........ ........"
#define PROPERTY(name, value) "<property name='" name "' value='" value "'/>"

/* An object that fills a cell of the middle row. */
#define THING(attributes, x, properties)                                                           \
    "\n<object " attributes " x='" #x "' y='16' width='16' height='16'><properties>" properties    \
    "</properties></object>"

static inline void write_room(const char *path, const char *objects)
{
    g_autofree char *contents =
        g_strdup_printf("%s" START(8, 24) "<objectgroup name='things'>%s</objectgroup>",
                        layer("name='Collision'", EMPTY_ROOM), objects);
    write_map_as(path, NULL, contents);
}

/* room0.tmx and so on. In `objects`, NEXT is the number of the next room, which the last lacks. */
static inline void write_rooms(int count, const char *objects)
{
    for (int i = 0; i < count; i++) {
        g_autofree char *path = g_strdup_printf("room%d.tmx", i);
        g_autofree char *next = g_strdup_printf("%d", i + 1);
        g_autoptr(GString) text = g_string_new(objects);
        g_string_replace(text, "NEXT", next, 0);
        write_room(path, text->str);
    }
}

static inline void write_settings(const char *elements)
{
    write_text("diorama.xml", "<project version='1'>\n%s</project>", elements);
}
