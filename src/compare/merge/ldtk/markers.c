/* Shows a project's conflicts in LDtk: an IntGrid layer on top, painted at each. Its description
 * lists them. Deleting that one layer removes every trace. A level file cannot have a layer of its
 * own, so a project with such files is not marked. */
#include "base/conflict_marker.h"
#include "base/json_writer.h"
#include "compare/merge/grid.h"
#include "compare/merge/ldtk/ldtk.h"
#include "compare/merge/meaning.h"
#include "compare/merge/snippet.h"

enum { MOST_MARKER_CELLS = 1 << 22, SMALLEST_CELL = 4 };

static const char DEFINITION[] =
    "{\n\t\"__type\": \"IntGrid\", \"identifier\": \"" CONFLICT_MARKER_LAYER
    "\", \"type\": \"IntGrid\",\n"
    "\t\"uid\": 0, \"doc\": null, \"uiColor\": \"#FF00FF\", \"gridSize\": 0,\n"
    "\t\"guideGridWid\": 0, \"guideGridHei\": 0, \"displayOpacity\": 0.5, \"inactiveOpacity\": 1,\n"
    "\t\"hideInList\": false, \"hideFieldsWhenInactive\": false, \"canSelectWhenInactive\": "
    "false,\n"
    "\t\"renderInWorldView\": true, \"pxOffsetX\": 0, \"pxOffsetY\": 0,\n"
    "\t\"parallaxFactorX\": 0, \"parallaxFactorY\": 0, \"parallaxScaling\": true,\n"
    "\t\"requiredTags\": [], \"excludedTags\": [], \"autoTilesKilledByOtherLayerUid\": null,\n"
    "\t\"uiFilterTags\": [], \"useAsyncRender\": false,\n"
    "\t\"intGridValues\": [{ \"value\": 1, \"identifier\": \"conflict\", \"color\": \"#FF00FF\", "
    "\"tile\": null, \"groupUid\": 0 }],\n"
    "\t\"intGridValuesGroups\": [], \"autoRuleGroups\": [], \"autoSourceLayerDefUid\": null,\n"
    "\t\"tilesetDefUid\": null, \"tilePivotX\": 0, \"tilePivotY\": 0, \"biomeFieldUid\": null\n}";

/* In the level's pixels. A conflict that has no place of its own is shown at the first cell. */
static Box box_of(const Dispute *dispute)
{
    const Piece *piece =
        dispute->match->merged ? dispute->match->merged : match_piece(dispute->match);
    const Piece *entity = enclosing(piece, "entity");
    double side = piece_number(enclosing(piece, "layer"), "__gridSize", 1);
    if (!entity) {
        Box box = box_of_rect(rect_is_empty(dispute->cells) ? (Rect){0, 0, 1, 1} : dispute->cells);
        return (Box){box.left * side, box.top * side, box.right * side, box.bottom * side};
    }
    Vec size = {piece_number(entity, "width", side), piece_number(entity, "height", side)};
    Vec pivot = ldtk_pair(entity, "__pivot");
    Vec corner = vec_subtract(ldtk_pair(entity, "px"), (Vec){size.x * pivot.x, size.y * pivot.y});
    return (Box){corner.x, corner.y, corner.x + size.x, corner.y + size.y};
}

static void mark_level(Merger *merger, const Piece *level, const Piece *definition, int side)
{
    Size size = ldtk_level_size(level, side);
    TileGrid *marks = grid_create(merger->pool);
    for (guint i = 0; i < merger->disputes->len; i++) {
        const Dispute *dispute = &g_array_index(merger->disputes, Dispute, i);
        const Piece *own_level = enclosing(match_piece(dispute->match), "level");
        if (!own_level || own_level->match != level->match)
            continue;
        Box box = box_of(dispute);
        Rect area = rect_intersect(rect_around((Box){box.left / side, box.top / side,
                                                     box.right / side, box.bottom / side}),
                                   (Rect){0, 0, size.width, size.height});
        for (int y = area.y; y < area.y + area.height; y++)
            for (int x = area.x; x < area.x + area.width; x++)
                grid_set(marks, x, y, 1);
    }
    Piece *layer = ldtk_blank_layer(merger, level, definition);
    ldtk_set_values(merger, layer, marks);
    snippet_insert(merger, piece_child(level, "layerInstances"), 0, layer);
}

static const Piece *description(Merger *merger)
{
    g_autoptr(GString) words = g_string_new(NULL);
    for (guint i = 0; i < merger->disputes->len; i++) {
        const Conflict *conflict = g_array_index(merger->disputes, Dispute, i).conflict;
        g_string_append_printf(words, "%s%s: base %s; ours %s; theirs %s", i ? "\n" : "",
                               conflict->subject, conflict->values[SIDE_BASE],
                               conflict->values[SIDE_OURS], conflict->values[SIDE_THEIRS]);
    }
    JsonWriter *json = json_begin(true);
    json_string(json, "doc", words->str);
    g_autofree char *text = json_end(json);
    return piece_child(snippet_of(merger, "", text), "doc");
}

static bool is_array(const Piece *piece)
{
    return piece && piece->type == PIECE_ARRAY;
}

bool ldtk_mark(Merger *merger)
{
    Piece *project = piece_root(merger->merged);
    Piece *definitions = piece_child(project, "defs.layers");
    g_autoptr(GPtrArray) levels = pieces_in_scope(project, "level");
    int side = MAX(SMALLEST_CELL, piece_integer(project, "defaultGridSize", 0));
    FOR_EACH_PIECE(definition, definitions)
        if (piece_says(definition, "identifier", CONFLICT_MARKER_LAYER))
            return false; /* an earlier merge's is still there */
    FOR_EACH_IN(level, levels) {
        Size size = ldtk_level_size(level, side);
        if (!is_array(piece_child(level, "layerInstances")) ||
            (int64_t)size.width * size.height > MOST_MARKER_CELLS)
            return false;
    }
    if (!is_array(definitions))
        return false;
    int uid = numbering_take_ids(merger, "nextUid", 1);
    Piece *definition = snippet_of(merger, "\t\t", DEFINITION);
    piece_set_number(merger->pool, definition, "uid", uid);
    piece_set_number(merger->pool, definition, "gridSize", side);
    snippet_replace(merger, definition, "doc", description(merger));
    snippet_insert(merger, definitions, 0, definition);
    FOR_EACH_IN(level, levels)
        mark_level(merger, level, definition, side);
    return true;
}
