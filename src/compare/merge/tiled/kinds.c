/* The things in Tiled's files, and the signs by which each is known again in another version. */
#include <string.h>

#include "compare/describe/describe.h"
#include "compare/merge/grid.h"
#include "compare/merge/meaning.h"
#include "compare/merge/tiled/tiled.h"

enum { OLD = CLUE_WITH_BASE, NEW = CLUE_BOTH_NEW };

/* Old files have no ids, and people repeat, renumber and reuse them, so content comes early. Only
 * like objects that have merely moved go by their ids first, since one may have taken the place of
 * another. Two new objects with one id are different objects unless more than that says otherwise.
 */
static const Clue OBJECT_CLUES[] = {
    {OLD | CLUE_SAME_ID | CLUE_SAME_CONTENT},
    {OLD | CLUE_IDS_KEPT | CLUE_SAME_ID | CLUE_LAST_PAIR,
     {"name", "type", "gid", "width", "height", "properties"}},
    {OLD | NEW | CLUE_SAME_CONTENT | CLUE_SAME_OWNER},
    {OLD | CLUE_SAME_ID, {"name", "x", "y"}},
    {OLD | CLUE_RENUMBERED | CLUE_SAME_OWNER | CLUE_LAST_PAIR, {"name", "type", "gid", "x", "y"}},
    {OLD | CLUE_RENUMBERED | CLUE_NAMED | CLUE_ONLY_PAIR, {"name"}},
    {OLD | CLUE_IDS_KEPT | CLUE_SAME_ID | CLUE_NAMED, {"name"}},
    {OLD | CLUE_IDS_KEPT | CLUE_SAME_ID, {"name", "type", "gid", "template"}},
    {OLD | CLUE_SAME_ID, {"x", "y", "width", "height"}},
    {OLD | CLUE_LACKS_ID | CLUE_SAME_CONTENT | CLUE_LAST_PAIR},
    {OLD | CLUE_LACKS_ID | CLUE_SAME_OWNER | CLUE_LAST_PAIR, {"name", "type", "x", "y"}},
    {OLD | CLUE_LACKS_ID | CLUE_NAMED | CLUE_ONLY_PAIR, {"name"}},
    {OLD | CLUE_SAME_ID | CLUE_DOUBTFUL},
    {OLD | CLUE_LACKS_ID | CLUE_SAME_OWNER | CLUE_DOUBTFUL, {"x", "y"}},
    {OLD | CLUE_LACKS_ID | CLUE_SAME_OWNER | CLUE_DOUBTFUL, {"name", "type"}},
    {NEW | CLUE_SAME_OWNER | CLUE_DOUBTFUL, {"name", "type", "x", "y"}},
    {NEW | CLUE_SAME_ID | CLUE_NAMED | CLUE_ONLY_PAIR | CLUE_DOUBTFUL, {"name", "properties"}},
    {0},
};

static const Clue LAYER_CLUES[] = {
    {OLD | CLUE_SAME_ID, {"name"}},
    {OLD | NEW | CLUE_SAME_CONTENT | CLUE_SAME_OWNER},
    {OLD | CLUE_SAME_CONTENT},
    {OLD | CLUE_SAME_ID | CLUE_SIMILAR},
    {OLD | CLUE_SIMILAR, {"name"}},
    {OLD | CLUE_SAME_OWNER, {"name"}},
    {OLD | CLUE_LACKS_ID, {"name"}},
    {OLD | CLUE_SAME_ID},
    {OLD | CLUE_SIMILAR},
    {NEW | CLUE_NAMED | CLUE_SAME_OWNER | CLUE_LAST_PAIR, {"name"}},
    {0},
};

/* A tileset that moves to a file of its own, or to another folder, is known by the tiles in use. */
static const Clue TILESET_CLUES[] = {
    {OLD | NEW | CLUE_SAME_CONTENT},
    {OLD | NEW | CLUE_NAMED, {"source"}},
    {OLD | NEW | CLUE_NAMED, {"name", "image"}},
    {OLD | CLUE_NAMED | CLUE_LAST_PAIR, {"name"}},
    {OLD | CLUE_SAME_SHORT_NAME | CLUE_SIMILAR},
    {OLD | CLUE_SIMILAR},
    {0},
};

#define BY(name) ((const Clue[]){{OLD | NEW | CLUE_SAME_CONTENT, {name}}, {OLD | NEW, {name}}, {0}})

static const Clue BY_CONTENT[] = {{OLD | NEW | CLUE_SAME_CONTENT}, {0}};
static const Clue BY_TAG[] = {{OLD | NEW}, {0}};
static const Clue BY_ORDER[] = {{OLD | NEW | CLUE_SAME_CONTENT}, {OLD | CLUE_DOUBTFUL}, {0}};

static const ValueGroup PLACEMENT[] = {{"position", "x y"}, {"size", "width height"}, {0}};
static const ValueGroup MAP_GROUPS[] = {{"size", "width height"},
                                        {"tile size", "tilewidth tileheight"},
                                        {"parallax origin", "parallaxoriginx parallaxoriginy"},
                                        {0}};
static const ValueGroup LAYER_GROUPS[] = {
    {"offset", "offsetx offsety"}, {"image", "image imagewidth imageheight"}, {0}};
static const ValueGroup ART_GROUPS[] = {{"image", "image imagewidth imageheight"},
                                        {"tile size", "tilewidth tileheight"},
                                        {"part of the image", "x y width height"},
                                        {0}};
static const ValueGroup IMAGE_GROUPS[] = {{"file", "source width height"}, {0}};
static const ValueGroup PROPERTY_GROUPS[] = {{"value", "type propertytype value #text"}, {0}};

/* The share of their layers and objects that they have in common, or else of their cells. */
static double layer_similarity(G_GNUC_UNUSED Merger *merger, const Piece *a, const Piece *b)
{
    if (a->cells || b->cells)
        return grid_similarity(a->cells, b->cells);
    g_autoptr(GHashTable) digests = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GPtrArray) first = pieces_in_scope(a, NULL);
    g_autoptr(GPtrArray) second = pieces_in_scope(b, NULL);
    FOR_EACH_IN(piece, first)
        g_hash_table_add(digests, &piece->digest);
    double shared = 0;
    FOR_EACH_IN(piece, second)
        shared += g_hash_table_contains(digests, &piece->digest);
    return shared / MAX(1, MAX(first->len, second->len));
}

#define SAVED_BY "version tiledversion"

const Kind TILED_KINDS[] = {
    {"comment", "#comment", .clues = BY_CONTENT},
    {"map", "map", .traits = KIND_SCOPE, .groups = MAP_GROUPS,
     .derived = SAVED_BY " nextlayerid nextobjectid compressionlevel"},
    {"template", "template", .derived = SAVED_BY},
    {"world", "world"},
    {"list", "properties tiles terraintypes terrains wangsets", .traits = KIND_WRAPPER,
     .clues = BY_TAG},
    {"property", "property properties[]", .traits = KIND_SORTED, .label = "name",
     .clues = BY("name"), .groups = PROPERTY_GROUPS},
    {"item", "item", .traits = KIND_ORDERED, .clues = BY_ORDER},

    {"collision", "objectgroup", "tile", .clues = BY_TAG, .derived = "id"},
    {"the object", "object", "template", .label = "name", .clues = BY_TAG, .groups = PLACEMENT},
    {"layer", "layer objectgroup imagelayer group layers[]", .traits = KIND_ORDERED | KIND_MOVABLE,
     .label = "name", .id = "id", .counter = "nextlayerid", .clues = LAYER_CLUES,
     .groups = LAYER_GROUPS, .derived = "id width height",
     .encoded = "data chunks encoding compression startx starty", .similarity = layer_similarity},
    {"object", "object objects[]", .traits = KIND_ORDERED | KIND_APPENDED | KIND_MOVABLE,
     .label = "name type", .id = "id", .counter = "nextobjectid", .clues = OBJECT_CLUES,
     .groups = PLACEMENT, .derived = "id"},

    {"tileset", "tileset tilesets[]", .traits = KIND_ORDERED | KIND_APPENDED,
     .label = "name source", .short_name = tiled_tileset_name, .clues = TILESET_CLUES,
     .groups = ART_GROUPS, .derived = SAVED_BY " firstgid tilecount columns",
     .similarity = tiled_tileset_similarity},
    {"image", "image", .clues = BY_TAG, .groups = IMAGE_GROUPS},
    {"tile offset", "tileoffset", .traits = KIND_WHOLE, .clues = BY_TAG},
    {"tile", "tile tiles[]", .traits = KIND_SCOPE | KIND_SORTED, .label = "id", .clues = BY("id"),
     .groups = ART_GROUPS},
    {"animation", "animation", .traits = KIND_WHOLE, .clues = BY_TAG},
    {"frame", "frame animation[]", .traits = KIND_ORDERED, .clues = BY_ORDER},
    {"terrain set", "wangset wangsets[]", .label = "name", .clues = BY("name")},
    {"terrain", "wangcolor wangcornercolor wangedgecolor terrain colors[] terrains[]",
     .traits = KIND_ORDERED, .label = "name", .clues = BY_ORDER},
    {"terrain of tile", "wangtile wangtiles[]", .traits = KIND_SORTED, .label = "tileid",
     .clues = BY("tileid")},

    {"map of the world", "maps[]", .label = "fileName", .clues = BY("fileName"),
     .groups = PLACEMENT},
    {"pattern", "patterns[]", .label = "regexp", .clues = BY("regexp")},
    {0},
};

/* The tag that it has in XML. */
static const char *tag_of(const Piece *piece)
{
    if (piece_is_json(piece) && is_a(piece, "layer")) {
        const char *type = piece_value(piece, "type");
        return type && strcmp(type, "tilelayer") != 0 ? type : "layer";
    }
    return *piece->name || !piece->kind ? piece->name : piece->kind->noun;
}

static bool is_default(const Piece *value, const char *meaning)
{
    const char *defaults = describe_tiled_defaults(tag_of(value->parent));
    char as_written[64];
    char with_flag[64];
    g_snprintf(as_written, sizeof as_written, "%s=%s", value->name, meaning);
    g_snprintf(with_flag, sizeof with_flag, "%s=%s", value->name, describe_tiled_flag(meaning));
    return words_have(defaults, as_written) || words_have(defaults, with_flag);
}

const char *tiled_meaning(Pool *pool, Piece *value)
{
    const Piece *owner = value->parent;
    bool is_object = is_a(owner, "object") || is_a(owner, "the object");
    if ((is_object || is_a(owner, "tile")) && strcmp(value->name, "class") == 0 &&
        !piece_child(owner, "type"))
        value->name = "type"; /* as every version but 1.9 calls it */
    if (is_a(owner, "property"))
        return strcmp(value->name, "type") == 0 && strcmp(value->value, "string") == 0
                   ? NULL
                   : value->value;
    bool is_text = piece_is_json(value) ? *value->text == '"'
                                        : value->type == PIECE_TEXT ||
                                              words_have("name type class source", value->name);
    const char *meaning = is_text ? value->value : meaning_of_numbers(pool, value->value);
    if (is_object && piece_child(owner, "template")) /* what it leaves out is the template's */
        return meaning;
    bool is_blank = !*meaning && words_have("name type class", value->name);
    return is_blank || is_default(value, meaning) ? NULL : meaning;
}

bool tiled_is_made_up_name(const char *name)
{
    static const char *const STARTS[] = {"Tile Layer ", "Object Layer ", "Image Layer ",
                                         "Group Layer ", "Group "};
    for (size_t i = 0; i < G_N_ELEMENTS(STARTS); i++)
        if (g_str_has_prefix(name, STARTS[i]) && g_ascii_isdigit(name[strlen(STARTS[i])]))
            return true;
    return false;
}
