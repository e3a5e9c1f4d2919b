/* LDtk repeats some values beside the things that use them, under names that start with __. Where
 * one side changed the original and the other the user, the copy must be made again. */
#include <string.h>

#include "compare/merge/ldtk/ldtk.h"
#include "compare/merge/meaning.h"
#include "compare/merge/snippet.h"

static const struct {
    const char *noun, *copy, *original;
    const char *field_setting, *field_value; /* a field with this setting overrides the original */
} COPIES[] = {
    {"entity", "__identifier", "identifier"},
    {"entity", "__tags", "tags"},
    {"entity", "__tile", "tileRect", "editorDisplayMode", "EntityTile"},
    {"entity", "__smartColor", "color", "useForSmartColor", "true"},
    {"field", "__identifier", "identifier"},
    {"field", "__type", "__type"},
    {"layer", "__identifier", "identifier"},
    {"layer", "__opacity", "displayOpacity"},
};

static bool sides_differ(const Match *match, const char *name)
{
    return digest_of(piece_child(match->pieces[SIDE_OURS], name)) !=
           digest_of(piece_child(match->pieces[SIDE_THEIRS], name));
}

static bool has_field_with(const Piece *definition, const char *setting, const char *value)
{
    FOR_EACH_PIECE(field, setting ? piece_child(definition, "fieldDefs") : NULL)
        if (piece_says(field, setting, value))
            return true;
    return false;
}

static void copy_from_definition(Merger *merger, Piece *instance, const Match *definition)
{
    for (size_t i = 0; i < G_N_ELEMENTS(COPIES); i++) {
        const Piece *original = piece_child(definition->merged, COPIES[i].original);
        const Piece *old = piece_child(instance, COPIES[i].copy);
        if (!is_a(instance, COPIES[i].noun) || !original || !old ||
            !sides_differ(definition, COPIES[i].original) ||
            has_field_with(definition->merged, COPIES[i].field_setting, COPIES[i].field_value))
            continue;
        Piece *copy = snippet_replace(merger, instance, COPIES[i].copy, original);
        copy->name = old->name;
        copy->head = old->head;
    }
}

/* Only where the instance has that member, which depends on LDtk's version. */
static void set_text(const Piece *instance, const char *name, const char *text)
{
    Piece *value = piece_child(instance, name);
    if (value)
        piece_set_raw(value, text);
}

static void refresh_layer(Merger *merger, Piece *layer, const Match *definition)
{
    const Piece *tileset = ldtk_tileset_of(layer, definition->merged, SIDE_RESULT);
    if (sides_differ(definition, "tilesetDefUid") ||
        (tileset && sides_differ(tileset->match, "relPath"))) {
        set_text(layer, "__tilesetDefUid", ldtk_text(tileset, "uid", "null"));
        set_text(layer, "__tilesetRelPath", ldtk_text(tileset, "relPath", "null"));
    }
    static const char *const OFFSETS[][2] = {{"__pxTotalOffsetX", "pxOffsetX"},
                                             {"__pxTotalOffsetY", "pxOffsetY"}};
    for (size_t i = 0; i < G_N_ELEMENTS(OFFSETS); i++)
        if (sides_differ(definition, OFFSETS[i][1]))
            set_text(layer, OFFSETS[i][0],
                     pool_printf(merger->pool, "%d",
                                 piece_integer(layer, OFFSETS[i][1], 0) +
                                     piece_integer(definition->merged, OFFSETS[i][1], 0)));
}

static void refresh_default(Merger *merger, const Piece *field, const Match *definition)
{
    const char *ours = ldtk_default_value(merger->pool, definition->pieces[SIDE_OURS]);
    const char *theirs = ldtk_default_value(merger->pool, definition->pieces[SIDE_THEIRS]);
    bool is_set = pieces_start(piece_children(piece_child(field, "realEditorValues"))) != NULL;
    if (!is_set && strcmp(ours, theirs) != 0)
        set_text(field, "__value", ldtk_default_value(merger->pool, definition->merged));
}

static void follow_definition(Merger *merger, Piece *instance)
{
    const Match *definition = ldtk_definition_of(instance);
    if (!definition || !definition->merged || !definition->pieces[SIDE_OURS] ||
        !definition->pieces[SIDE_THEIRS])
        return;
    copy_from_definition(merger, instance, definition);
    if (is_a(instance, "layer"))
        refresh_layer(merger, instance, definition);
    if (is_a(instance, "field"))
        refresh_default(merger, instance, definition);
    if (is_a(instance, "entity") &&
        (sides_differ(definition, "pivotX") || sides_differ(definition, "pivotY")))
        set_text(instance, "__pivot",
                 pool_printf(merger->pool, "[%s,%s]", ldtk_text(definition->merged, "pivotX", "0"),
                             ldtk_text(definition->merged, "pivotY", "0")));
}

static bool has_same_place(const Piece *entity, const Piece *version)
{
    if (!version)
        return false;
    const Piece *pairs[][2] = {{entity, version},
                               {owner_of(entity), owner_of(version)},
                               {enclosing(entity, "level"), enclosing(version, "level")}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        FOR_EACH_PIECE(value, pairs[i][0])
            if (words_have("px __grid __gridSize __pivot __worldX __worldY worldX worldY",
                           value->name) &&
                g_strcmp0(value->value, piece_value(pairs[i][1], value->name)) != 0)
                return false;
    return true;
}

static void place_entity(Merger *merger, Piece *entity)
{
    const Piece *level = enclosing(entity, "level");
    GHashTable *resized = ((LdtkState *)merger->state)->resized;
    if (!g_hash_table_contains(resized, match_piece(level->match)) &&
        (has_same_place(entity, entity->match->pieces[SIDE_OURS]) ||
         has_same_place(entity, entity->match->pieces[SIDE_THEIRS])))
        return;
    Vec pixel = ldtk_pair(entity, "px");
    if (!isnan(piece_number(entity, "__worldX", NAN))) {
        piece_set_number(merger->pool, entity, "__worldX",
                         pixel.x + piece_number(level, "worldX", 0));
        piece_set_number(merger->pool, entity, "__worldY",
                         pixel.y + piece_number(level, "worldY", 0));
    }
    /* An entity that stands on a cell's edge is in the cell before that. */
    Vec pivot = ldtk_pair(entity, "__pivot");
    int side = MAX(1, piece_integer(owner_of(entity), "__gridSize", 1));
    Piece *cell = piece_child(entity, "__grid");
    if (cell)
        piece_set_raw(cell, pool_printf(merger->pool, "[%d,%d]",
                                        floor_to_int(pixel.x - (pivot.x == 1)) / side,
                                        floor_to_int(pixel.y - (pivot.y == 1)) / side));
}

/* A level without a background colour of its own has the project's. */
static void refresh_background(const Piece *level, const Piece *project)
{
    const char *shared = ldtk_text(project, "defaultLevelBgColor", NULL);
    const char *own = ldtk_text(level, "bgColor", "null");
    if (shared && sides_differ(project->match, "defaultLevelBgColor"))
        set_text(level, "__bgColor", strcmp(own, "null") == 0 ? shared : own);
}

/* A field that refers to an entity repeats which layer, level and world that is in. */
static void refresh_references(Merger *merger, const Piece *value)
{
    static const char *const HOLDERS[][2] = {
        {"layerIid", "layer"}, {"levelIid", "level"}, {"worldIid", "world"}};
    const char *iid = piece_value(value, "entityIid");
    const IdTable *ids = ((LdtkState *)merger->state)->ids;
    const Piece *entity =
        iid ? ldtk_version(id_table_find(ids, SIDE_OURS, "entity", iid), SIDE_RESULT) : NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(HOLDERS); i++) {
        const char *holder = ldtk_text(enclosing(entity, HOLDERS[i][1]), "iid", NULL);
        if (holder)
            set_text(value, HOLDERS[i][0], holder);
    }
    FOR_EACH_PIECE(item, value && value->type == PIECE_ARRAY ? value : NULL)
        refresh_references(merger, item);
}

void ldtk_refresh_derived(Merger *merger)
{
    g_autoptr(GPtrArray) things = pieces_anywhere(merger->merged, NULL);
    FOR_EACH_IN(thing, things) {
        follow_definition(merger, thing);
        if (is_a(thing, "field"))
            refresh_references(merger, piece_child(thing, "__value"));
        if (is_a(thing, "entity") && enclosing(thing, "level"))
            place_entity(merger, thing);
        if (is_a(thing, "level"))
            refresh_background(thing, piece_root(merger->merged));
        if (is_a(thing, "project") || is_a(thing, "world"))
            ldtk_refresh_neighbours(merger, thing);
    }
    ldtk_refresh_contents(merger, piece_root(merger->merged));
}
