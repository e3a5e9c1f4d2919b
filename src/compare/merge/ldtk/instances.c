/* LDtk gives every level an instance of each layer, and every level and entity an instance of each
 * of its fields, in the order of their definitions. What one side added has the instances of that
 * side's definitions, and the result may have others. */
#include "compare/merge/ldtk/ldtk.h"
#include "compare/merge/meaning.h"
#include "compare/merge/number_list.h"
#include "compare/merge/snippet.h"

enum { SEED_LIMIT = 9999999 };

#define BLANK_LAYER                                                                                \
    "{ \"__identifier\": %s, \"__type\": %s, \"__cWid\": %d, \"__cHei\": %d, \"__gridSize\": %d, " \
    "\"__opacity\": %s, \"__pxTotalOffsetX\": %d, \"__pxTotalOffsetY\": %d, "                      \
    "\"__tilesetDefUid\": %s, \"__tilesetRelPath\": %s, \"iid\": \"%s\", \"levelId\": %d, "        \
    "\"layerDefUid\": %d, \"pxOffsetX\": 0, \"pxOffsetY\": 0, \"visible\": true, "                 \
    "\"optionalRules\": [], \"intGridCsv\": [], \"autoLayerTiles\": [], \"seed\": %d, "            \
    "\"overrideTilesetUid\": null, \"gridTiles\": [], \"entityInstances\": [] }"

#define BLANK_FIELD                                                                                \
    "{ \"__identifier\": %s, \"__type\": %s, \"__value\": %s, \"__tile\": null, \"defUid\": %d, "  \
    "\"realEditorValues\": [] }"

/* Pieces from text have no kinds and no targets. This gives an instance both. */
static Piece *instance_of(Merger *merger, const char *noun, const Piece *definition,
                          const char *text)
{
    Piece *instance = snippet_of(merger, "", text);
    for (instance->kind = LDTK_KINDS; !is_a(instance, noun); instance->kind++)
        g_assert(instance->kind[1].noun);
    ldtk_definition_uid(instance)->target = definition->match;
    return instance;
}

/* LDtk draws the iid and the seed at random. Here they follow from the level and the layer's name,
 * so that the same merge always gives the same file. */
Piece *ldtk_blank_layer(Merger *merger, const Piece *level, const Piece *definition)
{
    uint64_t first = digest_mix(digest_of_text(ldtk_text(level, "iid", "")),
                                digest_of_text(ldtk_text(definition, "identifier", "")));
    uint64_t second = digest_mix(first, digest_of_text(ldtk_text(level, "identifier", "")));
    g_autofree char *iid =
        g_strdup_printf("%08x-%04x-4%03x-8%03x-%012" G_GINT64_MODIFIER "x", (unsigned)first,
                        (unsigned)(first >> 32 & 0xffff), (unsigned)(first >> 52),
                        (unsigned)(second >> 52), second & 0xffffffffffff);
    int cell_side = MAX(1, piece_integer(definition, "gridSize", 1));
    Size size = ldtk_level_size(level, cell_side);
    const Piece *tileset = ldtk_tileset_of(NULL, definition, SIDE_RESULT);
    g_autofree char *text = g_strdup_printf(
        BLANK_LAYER, ldtk_text(definition, "identifier", "null"),
        ldtk_text(definition, "type", "null"), size.width, size.height, cell_side,
        ldtk_text(definition, "displayOpacity", "1"), piece_integer(definition, "pxOffsetX", 0),
        piece_integer(definition, "pxOffsetY", 0), ldtk_text(tileset, "uid", "null"),
        ldtk_text(tileset, "relPath", "null"), iid, piece_integer(level, "uid", 0),
        piece_integer(definition, "uid", 0), (int)(second % SEED_LIMIT));
    return instance_of(merger, "layer", definition, text);
}

void ldtk_set_values(Merger *merger, Piece *blank_layer, TileGrid *values)
{
    Size size = ldtk_layer_size(blank_layer);
    g_autofree Cell *cells = grid_flatten(values, (Rect){0, 0, size.width, size.height});
    piece_set_raw(piece_child(blank_layer, "intGridCsv"),
                  number_list_write(merger->pool, "[0]", 0, cells, size));
    blank_layer->cells = values;
}

static const char *default_number(const Piece *definition, const Piece *stated)
{
    const Piece *number = stated;
    double value = number ? g_ascii_strtod(number->value, NULL) : 0;
    if (value < piece_number(definition, "min", -INFINITY))
        number = piece_child(definition, "min");
    else if (value > piece_number(definition, "max", INFINITY))
        number = piece_child(definition, "max");
    return number ? number->text : "0";
}

/* It is stated as "x,y,w,h". */
static const char *default_tile(Pool *pool, const Piece *definition, const Piece *stated)
{
    g_auto(GStrv) parts = g_strsplit(stated ? stated->value : "", ",", -1);
    if (g_strv_length(parts) != 4)
        return "null";
    return pool_printf(pool, "{ \"tilesetUid\": %s, \"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d }",
                       ldtk_text(definition, "tilesetUid", "null"), first_number_in(parts[0]),
                       first_number_in(parts[1]), first_number_in(parts[2]),
                       first_number_in(parts[3]));
}

const char *ldtk_default_value(Pool *pool, const Piece *definition)
{
    const Piece *stated = ldtk_parameter(piece_child(definition, "defaultOverride"));
    const char *type = piece_value(definition, "__type") ? piece_value(definition, "__type") : "";
    if (piece_says(definition, "isArray", "true"))
        return "[]";
    if (!stated && piece_says(definition, "canBeNull", "true"))
        return "null";
    if (words_have("Int Float", type))
        return default_number(definition, stated);
    if (words_have("Color", type))
        return pool_printf(pool, "\"#%06X\"",
                           stated ? (unsigned)first_number_in(stated->value) & 0xffffff : 0);
    if (words_have("Tile", type))
        return default_tile(pool, definition, stated);
    if (stated)
        return stated->text;
    return words_have("Bool", type)                ? "false"
           : words_have("String Multilines", type) ? "\"\""
                                                   : "null";
}

static Piece *blank_field(Merger *merger, const Piece *definition)
{
    g_autofree char *text = g_strdup_printf(
        BLANK_FIELD, ldtk_text(definition, "identifier", "null"),
        ldtk_text(definition, "__type", "null"), ldtk_default_value(merger->pool, definition),
        piece_integer(definition, "uid", 0));
    return instance_of(merger, "field", definition, text);
}

/* NULL if it would be past the limits of what a merge reads. */
static Piece *make_instance(Merger *merger, const Piece *owner, const Piece *definition)
{
    if (is_a(definition, "field definition"))
        return blank_field(merger, definition);
    Piece *layer = ldtk_blank_layer(merger, owner, definition);
    if (!ldtk_count_cells(merger, SIDE_RESULT, ldtk_layer_size(layer)))
        return NULL;
    if (piece_says(layer, "__type", "IntGrid"))
        ldtk_set_values(merger, layer, grid_create(merger->pool));
    return layer;
}

static uint64_t digest_of_members(const Piece *list)
{
    uint64_t digest = 0;
    FOR_EACH_PIECE(item, list)
        digest = digest_mix(digest, item->match ? item->match->serial : 0);
    return digest;
}

static guint find_instance(const Piece *list, const Piece *definition)
{
    guint index = 0;
    while (index < list->children->len &&
           ldtk_definition_of(list->children->pdata[index]) != definition->match)
        index++;
    return index;
}

/* Each place in the list keeps its white space. */
static void swap_items(Piece *list, guint first, guint second)
{
    Piece *a = list->children->pdata[first];
    Piece *b = list->children->pdata[second];
    const char *lead = a->lead;
    a->lead = b->lead;
    b->lead = lead;
    list->children->pdata[first] = b;
    list->children->pdata[second] = a;
}

static void follow_definitions(Merger *merger, const Piece *owner, const char *name,
                               const Piece *definitions)
{
    Piece *list = piece_child(owner, name);
    if (!list || list->type != PIECE_ARRAY || !definitions || !definitions->match)
        return;
    uint64_t members = digest_of_members(definitions);
    if (members == digest_of_members(definitions->match->pieces[SIDE_OURS]) &&
        members == digest_of_members(definitions->match->pieces[SIDE_THEIRS]))
        return;
    guint done = 0;
    FOR_EACH_PIECE(definition, definitions) {
        if (!definition->kind || !definition->match)
            continue;
        guint index = find_instance(list, definition);
        bool is_missing = index == list->children->len;
        Piece *blank = is_missing ? make_instance(merger, owner, definition) : NULL;
        if (blank)
            snippet_insert(merger, list, (int)done++, blank);
        else if (!is_missing && index >= done)
            swap_items(list, done++, index);
    }
}

void ldtk_add_missing_instances(Merger *merger)
{
    const Piece *project = piece_root(merger->merged);
    g_autoptr(GPtrArray) things = pieces_anywhere(project, NULL);
    FOR_EACH_IN(thing, things) {
        if (is_a(thing, "level")) {
            follow_definitions(merger, thing, "layerInstances",
                               piece_child(project, "defs.layers"));
            follow_definitions(merger, thing, "fieldInstances",
                               piece_child(project, "defs.levelFields"));
        } else if (is_a(thing, "entity")) {
            follow_definitions(
                merger, thing, "fieldInstances",
                piece_child(ldtk_version(ldtk_definition_of(thing), SIDE_RESULT), "fieldDefs"));
        }
    }
}

static bool is_blank(const Piece *instance)
{
    FOR_EACH_PIECE(item, piece_child(instance, "realEditorValues"))
        if (ldtk_parameter(item))
            return false;
    return !pieces_start(piece_children(piece_child(instance, "entityInstances"))) &&
           grid_digest(instance->cells) == 0;
}

static bool is_leftover(const Piece *instance)
{
    const Match *definition = ldtk_definition_of(instance);
    if (!definition || !definition->pieces[SIDE_BASE] ||
        (definition->pieces[SIDE_OURS] && definition->pieces[SIDE_THEIRS]) ||
        instance->parent->type != PIECE_ARRAY)
        return false;
    const Piece *level = enclosing(instance, "level");
    bool is_in_new_level = level && level->match && !level->match->pieces[SIDE_BASE];
    return (is_a(instance, "field") || (is_a(instance, "layer") && is_in_new_level)) &&
           is_blank(instance);
}

void ldtk_drop_leftover_instances(Merger *merger, Side side)
{
    g_autoptr(GPtrArray) things = pieces_anywhere(merger->files[side], NULL);
    FOR_EACH_IN(thing, things) {
        if (!is_leftover(thing))
            continue;
        Piece *list = thing->parent;
        if (list->children->len > 1 && list->children->pdata[0] == thing)
            ((Piece *)list->children->pdata[1])->lead = thing->lead;
        piece_remove(thing);
    }
}
