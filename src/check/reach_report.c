#include "check/reach_report.h"

#include <stdio.h>

#include "base/json_writer.h"
#include "base/text.h"
#include "reach/words.h"

/* It frees the words. */
static void print_line(Place place, char *words, const char *route)
{
    g_autofree char *line_number = place.line ? g_strdup_printf(":%d", place.line) : g_strdup("");
    g_autofree char *line =
        g_strconcat(place.file, line_number, ": ", words, route ? ": " : NULL, route, NULL);
    g_autofree char *safe = text_printable(line);
    puts(safe);
    g_free(words);
}

void reach_report_as_text(const ReachReport *report)
{
    for (guint i = 0; i < report->levels->len; i++) {
        const Reach *reach = report->levels->pdata[i];
        for (guint j = 0; j < reach->goals->len; j++) {
            const Goal *goal = reach_goal(reach, j);
            if (goal->is_wanted || goal->is_script)
                print_line(goal->place, reach_describe_goal(reach, goal),
                           g_hash_table_lookup(report->route_paths, goal->route));
        }
        for (guint j = 0; j < reach->traps->len; j++)
            print_line((Place){reach->path},
                       reach_describe_trap(reach, g_array_index(reach->traps, Box, j)), NULL);
        for (guint j = 0; j < reach->leaks->len; j++)
            print_line((Place){reach->path},
                       reach_describe_leak(reach, g_array_index(reach->leaks, Box, j)), NULL);
    }
    for (guint i = 0; i < report->cut_off->len; i++)
        print_line((Place){report->cut_off->pdata[i]}, g_strdup("no route found into this level"),
                   NULL);
}

static void open_thing(JsonWriter *json, const Reach *reach, Box box)
{
    json_open_object(json, NULL);
    json_string(json, "level", reach->path);
    if (reach->depth)
        json_number(json, "depth", g_ascii_strtod(reach->depth, NULL));
    json_number(json, "x", box.left);
    json_number(json, "y", box.top);
    json_number(json, "width", box.right - box.left);
    json_number(json, "height", box.bottom - box.top);
}

static void write_goal(JsonWriter *json, const Reach *reach, const Goal *goal, const char *route)
{
    static const char *const kinds[] = {
        [GOAL_DOOR] = "door", [GOAL_PICKUP] = "pickup", [GOAL_NAMED] = "named"};
    open_thing(json, reach, goal->box);
    json_string(json, "name", goal->name);
    json_string(json, "kind", kinds[goal->kind]);
    json_number(json, "line", goal->place.line);
    json_flag(json, "reached", goal->route != NULL);
    if (route)
        json_string(json, "route", route);
    else
        json_raw(json, "route", "null");
    if (goal->route) {
        json_number(json, "ticks", goal->route->keys->len);
    } else {
        json_flag(json, "gave_up", reach->gave_up);
        if (reach->mechanism.name)
            json_string(json, "mechanism", reach->mechanism.name);
    }
    if (!goal->route && !reach->is_unvisited) {
        json_open_object(json, "nearest");
        json_number(json, "x", goal->nearest.x);
        json_number(json, "y", goal->nearest.y);
        json_number(json, "distance", goal->distance);
        json_close_object(json);
    }
    json_close_object(json);
}

static void write_boxes(JsonWriter *json, const GPtrArray *levels, bool are_traps)
{
    json_open_array(json, are_traps ? "traps" : "leaks");
    for (guint i = 0; i < levels->len; i++) {
        const Reach *reach = levels->pdata[i];
        const GArray *boxes = are_traps ? reach->traps : reach->leaks;
        for (guint j = 0; j < boxes->len; j++) {
            open_thing(json, reach, g_array_index(boxes, Box, j));
            json_close_object(json);
        }
    }
    json_close_array(json);
}

void reach_report_as_json(const ReachReport *report)
{
    JsonWriter *json = json_begin(true);
    bool gave_up = false;
    json_open_array(json, "goals");
    for (guint i = 0; i < report->levels->len; i++) {
        const Reach *reach = report->levels->pdata[i];
        gave_up |= reach->gave_up;
        for (guint j = 0; j < reach->goals->len; j++) {
            const Goal *goal = reach_goal(reach, j);
            if (goal->is_wanted)
                write_goal(json, reach, goal,
                           g_hash_table_lookup(report->route_paths, goal->route));
        }
    }
    json_close_array(json);
    write_boxes(json, report->levels, true);
    write_boxes(json, report->levels, false);
    json_open_array(json, "cut_off");
    for (guint i = 0; i < report->cut_off->len; i++)
        json_string(json, NULL, report->cut_off->pdata[i]);
    json_close_array(json);
    json_flag(json, "gave_up", gave_up);
    json_print(json);
}
