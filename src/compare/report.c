#include "compare/report.h"

#include <stdio.h>
#include <string.h>

#include "base/console.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "compare/wording.h"

enum { TILE_CHANGES_SHOWN = 6 };

static const char *const VERBS[] = {
    [CHANGE_ADDED] = "added",
    [CHANGE_REMOVED] = "removed",
    [CHANGE_RENAMED] = "renamed",
    [CHANGE_MOVED] = "moved",
    [CHANGE_TRANSFERRED] = "transferred",
    [CHANGE_REORDERED] = "reordered",
    [CHANGE_FACT] = "changed",
    [CHANGE_CELLS] = "cells",
};

static char *word_tile_change(const TileChange *change)
{
    g_autofree char *old = word_fact(change->before);
    g_autofree char *new = word_fact(change->after);
    return g_strdup_printf("%s -> %s", old, new);
}

static void say_cells(const char *path, const Region *region)
{
    Rect at = region->bounds;
    if (region->positions->len == 1) {
        g_autofree char *words =
            word_tile_change(&g_array_index(region->tile_changes, TileChange, 0));
        console_print("%s: cell %d,%d: %s", path, at.x, at.y, words);
        return;
    }
    console_print("%s: %u cells from %d,%d to %d,%d", path, region->positions->len, at.x, at.y,
                  at.x + at.width - 1, at.y + at.height - 1);
    size_t rest = region->positions->len;
    guint ways = region->tile_changes->len;
    guint shown = ways > TILE_CHANGES_SHOWN + 1 ? TILE_CHANGES_SHOWN : ways;
    for (guint i = 0; i < shown; i++) {
        const TileChange *change = &g_array_index(region->tile_changes, TileChange, i);
        g_autofree char *words = word_tile_change(change);
        console_print("%7zu  %s", change->count, words);
        rest -= change->count;
    }
    if (rest > 0)
        console_print("%7zu  in %u other ways", rest, ways - shown);
}

static void say_change(const Change *change)
{
    g_autofree char *path = word_path(change_subject(change));
    const char *verb = VERBS[change->kind];
    if (change->kind == CHANGE_CELLS) {
        say_cells(path, &change->region);
    } else if (change->kind == CHANGE_ADDED || change->kind == CHANGE_REMOVED) {
        const char *summary = change->after ? change->new_value : change->old_value;
        console_print("%s: %s%s%s", path, verb, *summary ? ": " : "", summary);
    } else if (change->kind == CHANGE_TRANSFERRED) {
        console_print("%s: %s: %s -> %s", path, verb, change->old_value, change->new_value);
    } else {
        g_autofree char *old = word_value(change->old_value);
        g_autofree char *new = word_value(change->new_value);
        console_print("%s: %s: %s -> %s", path, change->field ? change->field : verb, old, new);
    }
}

static void say_changes(const GArray *changes)
{
    for (guint i = 0; i < changes->len; i++)
        say_change(&g_array_index(changes, Change, i));
}

static void write_if_any(JsonWriter *json, const char *key, const char *value)
{
    if (value)
        json_string(json, key, value);
}

static void write_fact(JsonWriter *json, const char *key, const Fact *fact)
{
    g_autofree char *value = fact ? word_fact(fact) : NULL;
    write_if_any(json, key, value);
}

static void write_path(JsonWriter *json, const Item *item)
{
    if (item->parent)
        write_path(json, item->parent);
    json_open_object(json, NULL);
    json_string(json, "kind", item->kind);
    write_if_any(json, "name", item->name);
    write_if_any(json, "id", item->id);
    write_if_any(json, "class", word_class(item));
    json_close_object(json);
}

static void write_region(JsonWriter *json, const Region *region)
{
    json_number(json, "x", region->bounds.x);
    json_number(json, "y", region->bounds.y);
    json_number(json, "width", region->bounds.width);
    json_number(json, "height", region->bounds.height);
    json_number(json, "count", region->positions->len);
    json_open_array(json, "tiles");
    for (guint i = 0; i < region->tile_changes->len; i++) {
        const TileChange *change = &g_array_index(region->tile_changes, TileChange, i);
        json_open_object(json, NULL);
        write_fact(json, "old", change->before);
        write_fact(json, "new", change->after);
        json_number(json, "count", (double)change->count);
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_change(JsonWriter *json, const Change *change)
{
    const Item *subject = change_subject(change);
    json_open_object(json, NULL);
    json_string(json, "change", VERBS[change->kind]);
    json_open_array(json, "path");
    write_path(json, subject);
    json_close_array(json);
    json_string(json, "file", subject->place.file);
    json_number(json, "line", subject->place.line);
    if (change->kind == CHANGE_CELLS) {
        write_region(json, &change->region);
    } else if (change->kind == CHANGE_ADDED || change->kind == CHANGE_REMOVED) {
        json_open_object(json, "values");
        for (guint i = 0; i < subject->facts->len; i++)
            write_fact(json, item_fact(subject, i)->name, item_fact(subject, i));
        json_close_object(json);
    } else {
        write_if_any(json, "field", change->field);
        write_if_any(json, "old", change->old_value);
        write_if_any(json, "new", change->new_value);
    }
    json_close_object(json);
}

static void print_json(JsonWriter *json)
{
    g_autofree char *text = json_end(json);
    fputs(text, stdout);
}

static void say_json(const GArray *changes, const Version *before, const Version *after,
                     bool is_renamed)
{
    JsonWriter *json = json_begin(false);
    write_if_any(json, "old", before->content ? before->name : NULL);
    write_if_any(json, "new", after->content ? after->name : NULL);
    if (is_renamed)
        json_flag(json, "renamed", true);
    if (changes) {
        json_flag(json, "same", changes->len == 0);
        json_open_array(json, "changes");
        for (guint i = 0; i < changes->len; i++)
            write_change(json, &g_array_index(changes, Change, i));
        json_close_array(json);
    } else {
        g_assert(version_is_broken(before) || version_is_broken(after));
        const Fault *cause =
            faults_first_error((version_is_broken(after) ? after : before)->faults);
        json_string(json, "trouble", cause ? cause->line : "");
    }
    print_json(json);
}

static void say_faults(const Version *before, const Version *after)
{
    g_autoptr(Faults) faults = faults_create();
    faults_add_all(faults, before->faults);
    faults_add_all(faults, after->faults);
    fflush(stdout); /* so that they stand under their file's heading */
    console_say_faults(faults);
}

void report_alone(const GArray *changes, const Version *before, const Version *after, bool is_json)
{
    say_faults(before, after);
    if (changes && is_json)
        say_json(changes, before, after, false);
    else if (changes)
        say_changes(changes);
}

void report_file(const GArray *changes, const Version *before, const Version *after, bool is_json)
{
    bool is_renamed = strcmp(before->name, after->name) != 0;
    if (is_json) {
        say_faults(before, after);
        say_json(changes, before, after, is_renamed);
        return;
    }
    console_print("diff --diorama a/%s b/%s", before->name, after->name);
    if (is_renamed)
        console_print("renamed: %s -> %s", before->name, after->name);
    say_faults(before, after);
    if (!changes)
        console_print("not compared: the %s version cannot be made out",
                      version_is_broken(after) ? "new" : "old");
    else if (changes->len == 0)
        console_print("no change in meaning");
    else
        say_changes(changes);
}

void report_unmerged(const char *path, bool is_json)
{
    if (!is_json) {
        console_print("* Unmerged path %s", path);
        return;
    }
    JsonWriter *json = json_begin(false);
    json_string(json, "unmerged", path);
    print_json(json);
}
