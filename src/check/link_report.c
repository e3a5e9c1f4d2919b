#include <stdio.h>

#include "base/json_writer.h"
#include "base/text.h"
#include "check/link_list.h"

/* A file, and the level in it unless that is NULL. The caller frees it. */
static char *level_in_words(const char *file, const char *level)
{
    g_autofree char *words =
        g_strjoin(" ", file + (g_str_has_prefix(file, "./") ? 2 : 0), level, NULL);
    return text_printable(words);
}

void link_list_print_text(const LinkList *list)
{
    for (guint i = 0; i < list->links->len; i++) {
        const Link *link = &g_array_index(list->links, Link, i);
        g_autoptr(GString) line = g_string_new(NULL);
        g_string_printf(line, "%s:%d: ", link->place.file, link->place.line);
        if (link->level)
            g_string_append_printf(line, "%s ", link->level);
        if (list->problems->pdata[i])
            g_string_append_printf(line, "broken: %s", (char *)list->problems->pdata[i]);
        else
            g_string_append_printf(line, "-> %s", link->to_level ? link->to_level : link->to);
        if (!list->problems->pdata[i] && link->entrance.at)
            g_string_append_printf(line, " at %s", link->entrance.at);
        else if (!list->problems->pdata[i] && link->entrance.has_point)
            g_string_append_printf(line, " at the point %g, %g", link->entrance.point.x,
                                   link->entrance.point.y);
        g_autofree char *printable = text_printable(line->str);
        puts(printable);
    }
}

static void json_string_or_null(JsonWriter *json, const char *key, const char *text)
{
    if (text)
        json_string(json, key, text);
    else
        json_raw(json, key, "null");
}

void link_list_print_json(const LinkList *list)
{
    JsonWriter *json = json_begin(true);
    json_open_array(json, "links");
    for (guint i = 0; i < list->links->len; i++) {
        const Link *link = &g_array_index(list->links, Link, i);
        json_open_object(json, NULL);
        json_string(json, "file", link->place.file);
        json_number(json, "line", link->place.line);
        json_string(json, "target", link->target);
        json_string_or_null(json, "to", link->to);
        const char *const extras[][2] = {{"level", link->level},
                                         {"to_level", link->to_level},
                                         {"at", link->entrance.at},
                                         {"problem", list->problems->pdata[i]}};
        for (size_t j = 0; j < G_N_ELEMENTS(extras); j++)
            if (extras[j][1])
                json_string(json, extras[j][0], extras[j][1]);
        if (link->entrance.has_point) {
            json_number(json, "x", link->entrance.point.x);
            json_number(json, "y", link->entrance.point.y);
        }
        json_close_object(json);
    }
    json_close_array(json);
    json_print(json);
}

/* The caller frees it. */
static char *dot_name(const char *file, const char *level)
{
    g_autofree char *words = level_in_words(file, level);
    GString *name = g_string_new(words);
    g_string_replace(name, "\\", "\\\\", 0);
    g_string_replace(name, "\"", "\\\"", 0);
    return g_string_free(name, FALSE);
}

/* A strict graph has one arrow for all the doors between two levels. */
void link_list_print_dot(const LinkList *list)
{
    puts("strict digraph links {\n  node [shape=box];");
    for (guint i = 0; i < list->links->len; i++) {
        const Link *link = &g_array_index(list->links, Link, i);
        g_autofree char *from = dot_name(link->place.file, link->level);
        g_autofree char *to = dot_name(link->to ? link->to : link->target, link->to_level);
        printf("  \"%s\" -> \"%s\"%s;\n", from, to, list->problems->pdata[i] ? " [color=red]" : "");
    }
    puts("}");
}
