/* A list of changes for a program. */
#include "base/json_writer.h"
#include "compare/entries.h"
#include "compare/report.h"
#include "compare/wording.h"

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

static void write_tiles(JsonWriter *json, const Fact *before, const Fact *after)
{
    write_fact(json, "old", before);
    write_if_any(json, "old_name", before ? before->label : NULL);
    write_fact(json, "new", after);
    write_if_any(json, "new_name", after ? after->label : NULL);
}

/* `tileset` is the map's item for the root, if that is a shared tileset. */
static void write_path(JsonWriter *json, const Item *item, const Item *tileset)
{
    g_assert(item);
    if (item->traits & ITEM_SHARED) {
        write_path(json, tileset, NULL);
        return;
    }
    if (item->parent)
        write_path(json, item->parent, tileset);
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
    json_number(json, "count", region->cells->len);
    json_open_array(json, "tiles");
    for (guint i = 0; i < region->tile_changes->len; i++) {
        const TileChange *change = &g_array_index(region->tile_changes, TileChange, i);
        json_open_object(json, NULL);
        write_tiles(json, change->before, change->after);
        json_number(json, "count", (double)change->count);
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_cells(JsonWriter *json, const Change *change)
{
    json_open_array(json, "cells");
    for (guint i = 0; i < change->region.cells->len; i++) {
        ChangedCell cell = g_array_index(change->region.cells, ChangedCell, i);
        json_open_object(json, NULL);
        json_number(json, "x", cell.x);
        json_number(json, "y", cell.y);
        write_tiles(json, tile_of(change->before, cell.before), tile_of(change->after, cell.after));
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_resize(JsonWriter *json, const Change *change)
{
    write_if_any(json, "old", change->old_value);
    write_if_any(json, "new", change->new_value);
    json_string(json, "unit", change->alignment.after->area->is_in_cells ? "cells" : "pixels");
    json_number(json, "x", change->shift.x);
    json_number(json, "y", change->shift.y);
    json_number(json, "cut", (double)change->cut_count);
    if (change->alignment.leaves_objects)
        json_flag(json, "leaves_objects", true);
}

static void write_change(JsonWriter *json, const Change *change, bool lists_cells)
{
    const Item *subject = change_subject(change);
    json_open_object(json, NULL);
    json_string(json, "change", change_verb(change->kind));
    json_open_array(json, "path");
    write_path(json, subject, change->tileset);
    json_close_array(json);
    json_string(json, "file", subject->place.file);
    json_number(json, "line", subject->place.line);
    if (change->kind == CHANGE_CELLS) {
        write_region(json, &change->region);
        if (lists_cells)
            write_cells(json, change);
    } else if (change->kind == CHANGE_RESIZED || change->kind == CHANGE_SHIFTED) {
        write_resize(json, change);
    } else if (change->kind == CHANGE_ELSEWHERE) {
        write_if_any(json, "see", change->new_value);
    } else if (change->kind == CHANGE_ADDED || change->kind == CHANGE_REMOVED) {
        json_open_object(json, "values");
        for (guint i = 0; i < subject->facts.len; i++)
            write_fact(json, item_fact(subject, i)->name, item_fact(subject, i));
        json_close_object(json);
    } else {
        write_if_any(json, "field", change->field);
        write_if_any(json, "old", change->old_value);
        write_if_any(json, "new", change->new_value);
    }
    json_close_object(json);
}

char *report_json(const GArray *changes, const Version *before, const Version *after,
                  bool is_renamed, bool lists_cells)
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
            write_change(json, &g_array_index(changes, Change, i), lists_cells);
        json_close_array(json);
    } else {
        g_assert(version_is_broken(before) || version_is_broken(after));
        const Fault *cause =
            faults_first_error((version_is_broken(after) ? after : before)->faults);
        json_string(json, "trouble", cause ? cause->line : "");
    }
    return json_end(json);
}
