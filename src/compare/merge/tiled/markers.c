/* Shows a map's conflicts in Tiled: an object layer on top, with an object at each. */
#include "base/conflict_marker.h"
#include "base/json_writer.h"
#include "compare/merge/disputes.h"
#include "compare/merge/meaning.h"
#include "compare/merge/numbering.h"
#include "compare/merge/snippet.h"
#include "compare/merge/tiled/tiled.h"

#define MARKER_COLOUR "#ff00ff"

/* A conflict that has no place of its own is shown at the first cell. */
static Box box_of(const Piece *map, const Dispute *dispute)
{
    const Piece *piece =
        dispute->match->merged ? dispute->match->merged : match_piece(dispute->match);
    const Piece *object = enclosing(piece, "tile") ? NULL : enclosing(piece, "object");
    Box box = tiled_box_of_cells(map, rect_is_empty(dispute->cells) ? (Rect){0, 0, 1, 1}
                                                                    : dispute->cells);
    if (object)
        box = tiled_box_of_object(object, (Vec){box.right - box.left, box.bottom - box.top});
    for (const Piece *layer = enclosing(piece, "layer"); layer;
         layer = enclosing(layer->parent, "layer")) {
        Vec offset = {piece_number(layer, "offsetx", 0), piece_number(layer, "offsety", 0)};
        box = (Box){box.left + offset.x, box.top + offset.y, box.right + offset.x,
                    box.bottom + offset.y};
    }
    return box;
}

static void append_xml_property(GString *text, const char *name, const char *value)
{
    g_autofree char *escaped = g_markup_escape_text(value, -1);
    g_string_append_printf(text, "\n   <property name=\"%s\" value=\"%s\"/>", name, escaped);
}

static void append_xml(GString *text, const Conflict *conflict, int id, Rect rect)
{
    g_autofree char *subject = g_markup_escape_text(conflict->subject, -1);
    g_string_append_printf(text,
                           "\n <object id=\"%d\" name=\"%s\" type=\"" CONFLICT_MARKER_CLASS
                           "\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\">\n  <properties>",
                           id, subject, rect.x, rect.y, rect.width, rect.height);
    if (conflict->advice)
        append_xml_property(text, "advice", conflict->advice);
    FOR_EACH_SIDE(side)
        append_xml_property(text, side_in_words(side), conflict->values[side]);
    g_string_append(text, "\n  </properties>\n </object>");
}

static void append_json_property(JsonWriter *json, const char *name, const char *value)
{
    json_open_object(json, NULL);
    json_string(json, "name", name);
    json_string(json, "type", "string");
    json_string(json, "value", value);
    json_close_object(json);
}

static void append_json(JsonWriter *json, const Conflict *conflict, int id, Rect rect)
{
    json_open_object(json, NULL);
    json_number(json, "height", rect.height);
    json_number(json, "id", id);
    json_string(json, "name", conflict->subject);
    json_open_array(json, "properties");
    if (conflict->advice)
        append_json_property(json, "advice", conflict->advice);
    FOR_EACH_SIDE(side)
        append_json_property(json, side_in_words(side), conflict->values[side]);
    json_close_array(json);
    json_number(json, "rotation", 0);
    json_string(json, "type", CONFLICT_MARKER_CLASS);
    json_flag(json, "visible", true);
    json_number(json, "width", rect.width);
    json_number(json, "x", rect.x);
    json_number(json, "y", rect.y);
    json_close_object(json);
}

static char *json_layer(Merger *merger, const Piece *map, int layer_id, int first_id)
{
    JsonWriter *json = json_begin(true);
    json_string(json, "color", MARKER_COLOUR);
    json_string(json, "draworder", "topdown");
    json_number(json, "id", layer_id);
    json_string(json, "name", CONFLICT_MARKER_GROUP);
    json_open_array(json, "objects");
    for (guint i = 0; i < merger->disputes->len; i++) {
        const Dispute *dispute = &g_array_index(merger->disputes, Dispute, i);
        append_json(json, dispute->conflict, first_id + (int)i, rect_around(box_of(map, dispute)));
    }
    json_close_array(json);
    json_number(json, "opacity", 1);
    json_string(json, "type", "objectgroup");
    json_flag(json, "visible", true);
    json_number(json, "x", 0);
    json_number(json, "y", 0);
    return json_end(json);
}

static char *xml_layer(Merger *merger, const Piece *map, int layer_id, int first_id)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    "<objectgroup color=\"" MARKER_COLOUR
                    "\" id=\"%d\" name=\"" CONFLICT_MARKER_GROUP "\">",
                    layer_id);
    for (guint i = 0; i < merger->disputes->len; i++) {
        const Dispute *dispute = &g_array_index(merger->disputes, Dispute, i);
        append_xml(text, dispute->conflict, first_id + (int)i, rect_around(box_of(map, dispute)));
    }
    return g_string_free(g_string_append(text, "\n</objectgroup>"), FALSE);
}

bool tiled_mark(Merger *merger)
{
    Piece *map = piece_root(merger->merged);
    Piece *layers = piece_is_json(map) ? piece_child(map, "layers") : map;
    if (!is_a(map, "map") || !layers || (layers != map && layers->type != PIECE_ARRAY))
        return false;
    int layer_id = numbering_take_ids(merger, "nextlayerid", 1);
    int first_id = numbering_take_ids(merger, "nextobjectid", (int)merger->disputes->len);
    g_autofree char *text =
        (piece_is_json(map) ? json_layer : xml_layer)(merger, map, layer_id, first_id);
    snippet_insert(merger, layers, -1,
                   snippet_of(merger, piece_is_json(map) ? "        " : " ", text));
    return true;
}
