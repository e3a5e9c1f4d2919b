/* The values in LDtk's files that refer to definitions, levels and entities. */
#include <string.h>

#include "compare/merge/combine.h"
#include "compare/merge/grid.h"
#include "compare/merge/ldtk/ldtk.h"
#include "compare/merge/meaning.h"

static const struct {
    const char *noun, *names;
} REFERENCES[] = {
    {"tileset", "tilesetUid tilesetDefUid __tilesetDefUid overrideTilesetUid autoTilesetDefUid "
                "tilesetId iconTilesetUid"},
    {"layer definition", "layerDefUid autoSourceLayerDefUid autoTilesKilledByOtherLayerUid"},
    {"entity definition", "allowedRefsEntityUid"},
    {"field definition", "biomeFieldUid"},
    {"enum", "tagsSourceEnumUid"},
    {"level", "levelId levelUid"},
};

/* What the value refers to, or NULL. */
static const char *noun_of_target(const Piece *value)
{
    const Piece *parent = value->parent;
    if (strcmp(value->name, "defUid") == 0)
        return is_a(parent, "entity") ? "entity definition" : "field definition";
    if (strcmp(parent->name, "optionalRules") == 0)
        return "rule group";
    if (is_a(parent, "field definition") && strcmp(value->name, "type") == 0)
        return "enum";                                              /* as in F_Enum(49) */
    bool is_enum_parameter = strcmp(parent->name, "params") == 0 && /* as old files spell that */
                             piece_says(parent->parent, "id", "F_Enum");
    if (is_enum_parameter)
        return "enum";
    for (size_t i = 0; i < G_N_ELEMENTS(REFERENCES) && g_ascii_isdigit(*value->text); i++)
        if (words_have(REFERENCES[i].names, value->name))
            return REFERENCES[i].noun;
    return NULL;
}

static void resolve_uids_in(const IdTable *ids, Side side, const Piece *parent)
{
    FOR_EACH_PIECE(piece, parent) {
        bool is_users = strcmp(piece->name, "fields") == 0; /* the table of contents has those */
        const char *noun = piece->value ? noun_of_target(piece) : NULL;
        if (noun)
            id_table_resolve(ids, side, noun, piece);
        if (!is_encoded(piece) && !is_users)
            resolve_uids_in(ids, side, piece);
    }
}

void ldtk_resolve_uids(Merger *merger, const IdTable *ids, Side side)
{
    resolve_uids_in(ids, side, merger->files[side]);
}

Piece *ldtk_definition_uid(const Piece *instance)
{
    return piece_child(instance, is_a(instance, "layer") ? "layerDefUid" : "defUid");
}

Match *ldtk_definition_of(const Piece *instance)
{
    const Piece *uid = ldtk_definition_uid(instance);
    return uid ? uid->target : NULL;
}

const Piece *ldtk_tileset_of(const Piece *layer, const Piece *definition, Side side)
{
    const Piece *uids[] = {piece_child(layer, "overrideTilesetUid"),
                           piece_child(definition, "tilesetDefUid"),
                           piece_child(definition, "autoTilesetDefUid")};
    for (size_t i = 0; i < G_N_ELEMENTS(uids); i++)
        if (uids[i] && uids[i]->target)
            return ldtk_version(uids[i]->target, side);
    return NULL;
}

/* The child of that list in any version whose `key` has that value. */
static Match *find_item(const Match *owner, const char *list, const char *key, const char *value)
{
    FOR_EACH_SIDE(side)
        FOR_EACH_PIECE(item, owner ? piece_child(owner->pieces[side], list) : NULL)
            if (piece_says(item, key, value))
                return item->match;
    return NULL;
}

void ldtk_resolve_field_values(Merger *merger, const IdTable *ids, Side side)
{
    g_autoptr(GPtrArray) fields = pieces_anywhere(merger->files[side], "field");
    FOR_EACH_IN(field, fields) {
        const Match *definition = ldtk_definition_of(field);
        const Piece *type = definition ? piece_child(match_piece(definition), "type") : NULL;
        const char *type_name = piece_value(field, "__type");
        FOR_EACH_PIECE(item, piece_child(field, "realEditorValues")) {
            FOR_EACH_PIECE(value, piece_child(item, "params")) {
                if (value->value && type_name && strstr(type_name, "EntityRef"))
                    value->target = id_table_find(ids, side, "entity", value->value);
                else if (value->value && type)
                    value->target = find_item(type->target, "values", "id", value->value);
            }
        }
    }
}

static void add_value(G_GNUC_UNUSED int x, G_GNUC_UNUSED int y, const Cell *cells, void *values)
{
    g_hash_table_add(values, GUINT_TO_POINTER(cells[0]));
}

void ldtk_need_grid_values(Merger *merger)
{
    g_autoptr(GPtrArray) layers = pieces_anywhere(merger->files[SIDE_OURS]->match->merged, "layer");
    FOR_EACH_IN(layer, layers) {
        const Match *definition = ldtk_definition_of(layer);
        if (!definition || !piece_says(layer, "__type", "IntGrid"))
            continue;
        g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
        grid_visit((const TileGrid *[]){layer->cells}, 1, add_value, used);
        FOR_BOTH_SIDES(side)
            FOR_EACH_PIECE(value, piece_child(definition->pieces[side], "intGridValues"))
                if (g_hash_table_contains(used, GINT_TO_POINTER(piece_integer(value, "value", 0))))
                    combine_needs(merger, value->match);
    }
}
