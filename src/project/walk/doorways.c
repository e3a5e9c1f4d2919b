/* A level's links as nodes and rules, by which the walker leaves it. */
#include "project/walk/level.h"
#include "scene/shown_names.h"

void append_number(GString *xml, const char *name, double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(xml, " %s='%s'", name,
                           g_ascii_formatd(digits, sizeof digits, "%.9f", value));
}

/* A text reaches its <go> through a variable, so that braces in it are no formula. */
static void append_variable(GString *xml, const char *name, const char *text)
{
    g_string_append_printf(xml, "<var name='%s'", name);
    guess_append_attribute(xml, "text", text ? text : "");
    g_string_append(xml, "/>");
}

static bool fits_in_xml(const char *text)
{
    return !text || guess_can_write(text);
}

static void append_go(GString *xml, const Link *link)
{
    g_string_append(xml, "<go to='{to}' level='{level}' at='{at}' carry='pickups'");
    if (link->is_edge) {
        g_string_append(xml, " x='player.center-x - self.left' y='player.center-y - self.top'");
    } else if (link->entrance.has_point) {
        append_number(xml, "x", link->entrance.point.x);
        append_number(xml, "y", link->entrance.point.y);
    }
    g_string_append(xml, "/>");
}

static void write_door(const Scene *scene, const Link *link, GString *xml)
{
    Box box = link_reach(link, scene->tile);
    g_string_append(xml, "<rect tags='" WALK_DOOR "' visible='false'");
    append_number(xml, "x", box.left);
    append_number(xml, "y", box.top);
    append_number(xml, "width", box.right - box.left);
    append_number(xml, "height", box.bottom - box.top);
    g_string_append(xml, ">");
    append_variable(xml, "to", link->to);
    append_variable(xml, "level", link_level_to_open(link, scene->map_level));
    append_variable(xml, "at", link->entrance.at);
    if (link->is_edge)
        g_string_append(
            xml, "<on when='player.center-x above self.left and player.center-x below self.right "
                 "and player.center-y above self.top and player.center-y below self.bottom'>");
    else if (link->is_taken_by_touch) /* but not the one that it has arrived in */
        g_string_append(xml,
                        "<var name='armed' value='0'/><on when='not touching(player, self)'><set "
                        "var='armed' value='1'/></on><on when='armed and touching(player, self)'>");
    if (link->is_taken_by_touch) {
        append_go(xml, link);
        g_string_append(xml, "</on>");
    }
    if (!link->is_edge) {
        g_string_append(xml, "<on key='enter' if='touching(player, self)'>");
        append_go(xml, link);
        g_string_append(xml, "</on>");
    }
    g_string_append(xml, "</rect>");
}

void write_doors(const Level *level, GString *xml)
{
    const Scene *scene = level->loader->scene;
    for (guint i = 0; i < scene->links->len; i++) {
        const Link *link = &g_array_index(scene->links, Link, i);
        if (link->to && link_is_door(link, scene->map_level) && fits_in_xml(link->to) &&
            fits_in_xml(link->to_level) && fits_in_xml(link->entrance.at))
            write_door(scene, link, xml);
    }
}
