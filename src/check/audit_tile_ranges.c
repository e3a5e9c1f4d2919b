/* Each tileset of a map takes the ids from its `firstgid` up. Where two ranges overlap, Tiled takes
 * the later tileset, but a game's own loader may take the earlier. */
#include <math.h>

#include "base/text.h"
#include "check/audit.h"

typedef struct {
    const Attribute *first_id;
    double start;
    const Tileset *tileset;
    const Element *element;
} Range;

static const Map *map_of(const Audit *audit, const Element *root)
{
    const Node *level = audit->scene ? audit->scene->level : NULL;
    return level && place_equal(&level->place, &root->place) ? level->map : NULL;
}

static GHashTable *tilesets_by_place(const Map *map)
{
    GHashTable *tilesets = g_hash_table_new(place_hash, place_equal);
    for (guint i = 0; i < map->listings->len; i++) {
        TilesetListing *listing = &g_array_index(map->listings, TilesetListing, i);
        g_hash_table_insert(tilesets, &listing->place, (void *)listing->tileset);
    }
    return tilesets;
}

static int compare_starts(const void *first, const void *second)
{
    const Range *a = first;
    const Range *b = second;
    return (a->start > b->start) - (a->start < b->start);
}

/* How many ids the tileset needed when the map was saved, given that it got `room`. A sheet that
 * has gained rows since is no fault: no cell means the new tiles, and Tiled renumbers at the next
 * save. */
static double ids_needed(const Range *range, double room)
{
    double declared = 0;
    if (text_to_number(element_value_or(range->element, "tilecount", ""), &declared))
        return declared;
    const Tileset *tileset = range->tileset;
    int columns = tileset->sheet ? tileset_count_along(tileset, tileset->sheet->canvas.width,
                                                       tileset->tile_size.width)
                                 : 0;
    return columns > 0 && fmod(room, columns) != 0 ? tileset_sheet_count(tileset) : room;
}

void audit_tile_ranges(const Audit *audit, const Element *root)
{
    const Map *map = map_of(audit, root);
    if (!map)
        return;
    g_autoptr(GHashTable) tilesets = tilesets_by_place(map);
    g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(Range));
    FOR_EACH_CHILD(element, root) {
        Range range = {element_attribute(element, "firstgid"), .element = element};
        range.tileset = range.first_id ? g_hash_table_lookup(tilesets, &element->place) : NULL;
        if (range.tileset && text_to_number(range.first_id->value, &range.start))
            g_array_append_val(ranges, range);
    }
    g_array_sort(ranges, compare_starts);
    for (guint i = 1; i < ranges->len; i++) {
        const Range *before = &g_array_index(ranges, Range, i - 1);
        const Range *range = before + 1;
        double end = before->start + ids_needed(before, range->start - before->start);
        if (range->start == before->start || range->start >= end)
            continue;
        g_autofree char *name = text_quoted(before->tileset->name);
        faults_warning(audit->faults, FAULT_TILESET_OVERLAP, range->first_id->place,
                       "the firstgid %.0f overlaps the tileset %s, which has the ids %.0f to %.0f",
                       range->start, name, before->start, end - 1);
    }
}
