/* The things in LDtk's files, and the signs by which each is known again in another version. */
#include "compare/merge/ldtk/ldtk.h"
#include "compare/merge/meaning.h"

enum { OLD = CLUE_WITH_BASE, NEW = CLUE_BOTH_NEW };

#define BY(name) ((const Clue[]){{OLD | NEW, {name}}, {0}})
#define WHOLE_IF_NEW(name) ((const Clue[]){{OLD, {name}}, {NEW | CLUE_DOUBTFUL, {name}}, {0}})

/* Two new definitions with one uid are different things. With one identifier, they cannot be. */
static const Clue DEFINITION_CLUES[] = {
    {OLD | CLUE_SAME_ID},
    {NEW | CLUE_SAME_OWNER | CLUE_DOUBTFUL, {"identifier"}},
    {0},
};

static const Clue RULE_CLUES[] = {
    {OLD | CLUE_SAME_ID},
    {NEW | CLUE_SAME_OWNER | CLUE_SAME_CONTENT},
    {0},
};

/* Files from before LDtk 1.0 have no iids. */
static const Clue LEVEL_CLUES[] = {
    {OLD | NEW | CLUE_NAMED, {"iid"}},
    {OLD | CLUE_SAME_ID, {"identifier"}},
    {OLD | CLUE_SAME_ID | CLUE_DOUBTFUL},
    {0},
};

static const Clue ENTITY_CLUES[] = {
    {OLD | NEW | CLUE_SAME_ID},
    {OLD | NEW | CLUE_LACKS_ID | CLUE_SAME_OWNER | CLUE_SAME_CONTENT},
    {OLD | CLUE_LACKS_ID | CLUE_SAME_OWNER | CLUE_LAST_PAIR, {"defUid", "px"}},
    {OLD | CLUE_LACKS_ID | CLUE_SAME_OWNER | CLUE_DOUBTFUL, {"defUid"}},
    {0},
};

static const ValueGroup LEVEL_GROUPS[] = {
    {"position", "worldX worldY"}, {"size", "pxWid pxHei"}, {0}};
static const ValueGroup ENTITY_GROUPS[] = {{"position", "px"}, {"size", "width height"}, {0}};
static const ValueGroup LAYER_GROUPS[] = {{"offset", "pxOffsetX pxOffsetY"}, {0}};
static const ValueGroup TILESET_GROUPS[] = {
    {"image", "relPath pxWid pxHei"}, {"grid", "tileGridSize spacing padding"}, {0}};

#define NUMBERED .id = "uid", .counter = "nextUid"
#define DEFINITION NUMBERED, .label = "identifier", .clues = DEFINITION_CLUES

const Kind LDTK_KINDS[] = {
    {"project", "ldtk", .traits = KIND_SCOPE, .derived = "jsonVersion appBuildId nextUid toc"},
    {"definitions", "defs", .traits = KIND_WRAPPER},
    {"layer definition", "layers[]", DEFINITION, .traits = KIND_ORDERED, .derived = "uid"},
    {"entity definition", "entities[]", DEFINITION, .traits = KIND_ORDERED, .derived = "uid",
     .groups = ENTITY_GROUPS},
    {"field definition", "fieldDefs[] levelFields[]", DEFINITION, .traits = KIND_ORDERED,
     .derived = "uid"},
    {"tileset", "tilesets[]", DEFINITION, .traits = KIND_ORDERED, .derived = "uid cachedPixelData",
     .groups = TILESET_GROUPS},
    {"enum", "enums[] externalEnums[]", DEFINITION, .traits = KIND_ORDERED,
     .derived = "uid externalFileChecksum"},
    {"rule group", "autoRuleGroups[]", NUMBERED, .traits = KIND_ORDERED, .label = "name",
     .clues = RULE_CLUES, .derived = "uid"},
    {"rule", "rules[]", NUMBERED, .traits = KIND_ORDERED | KIND_MOVABLE | KIND_WHOLE,
     .clues = RULE_CLUES, .derived = "uid invalidated"},
    {"IntGrid value", "intGridValues[]", .traits = KIND_ORDERED, .label = "identifier value",
     .clues = WHOLE_IF_NEW("value")},
    {"IntGrid group", "intGridValuesGroups[]", .traits = KIND_ORDERED, .label = "identifier uid",
     .clues = WHOLE_IF_NEW("uid")},
    {"enum value", "values[]", .traits = KIND_ORDERED, .label = "id", .clues = BY("id")},
    {"enum tag", "enumTags[]", .label = "enumValueId", .clues = BY("enumValueId")},
    {"data of tile", "customData[]", .traits = KIND_SORTED, .label = "tileId",
     .clues = BY("tileId")},
    {"rectangle", "tileRect uiTileRect tile icon", .traits = KIND_WHOLE},
    {"default", "defaultOverride", .traits = KIND_WHOLE},

    {"world", "worlds[]", .traits = KIND_ORDERED, .label = "identifier", .clues = BY("iid")},
    {"level", "ldtkl levels[]", NUMBERED, .traits = KIND_ORDERED | KIND_MOVABLE | KIND_SCOPE,
     .label = "identifier", .clues = LEVEL_CLUES, .groups = LEVEL_GROUPS, .derived = "uid"},
    {"layer", "layerInstances[]", .traits = KIND_ORDERED, .label = "__identifier",
     .clues = BY("layerDefUid"), .groups = LAYER_GROUPS, .derived = "iid",
     .encoded = "intGrid intGridCsv gridTiles autoLayerTiles"},
    {"entity", "entityInstances[]", .traits = KIND_ORDERED | KIND_MOVABLE, .label = "__identifier",
     .id = "iid", .clues = ENTITY_CLUES, .groups = ENTITY_GROUPS, .derived = "iid", .place = "px"},
    {"field", "fieldInstances[]", .traits = KIND_WHOLE, .label = "__identifier",
     .clues = BY("defUid"), .content = "realEditorValues", .in_words = ldtk_field_in_words},

    {"neighbour", "__neighbours[]",
     .clues = (const Clue[]){{OLD | NEW, {"levelIid", "levelUid"}}, {0}}},
    {"table of contents", "toc[]", .clues = BY("identifier")},
    {"entry", "instancesData[]", .clues = BY("iids.entityIid")},
    {"entry", "instances[]", .clues = BY("entityIid")},
    {0},
};

/* A null in a list holds a place. Elsewhere it is as good as nothing. */
const char *ldtk_meaning(Pool *pool, Piece *value)
{
    if (*value->text == '"')
        return value->value;
    bool is_nothing = g_str_equal(value->text, "null") && value->parent->type != PIECE_ARRAY;
    return is_nothing ? NULL : meaning_of_numbers(pool, value->value);
}
