/* A project's table of contents lists the entities of some definitions, with some of their fields.
 * It is made again from the merged levels. */
#include <string.h>

#include "compare/merge/ldtk/json_layout.h"
#include "compare/merge/ldtk/ldtk.h"
#include "compare/merge/meaning.h"

/* Between the levels of a linear layout, which the file gives no positions. */
enum { LEVEL_SPACING = 48 };

typedef struct {
    const Piece *project, *definition;
    bool has_iids, has_data; /* the list before LDtk 1.5, and the list since */
    GString *iids, *data;
} Table;

static void start_item(GString *list)
{
    g_string_append(list, list->len ? ", " : "");
}

static void append_value(GString *out, const Piece *value)
{
    Piece bare = *value;
    bare.lead = bare.head = "";
    piece_print(&bare, out);
}

static int compare_uids(const void *first, const void *second)
{
    return piece_integer(*(Piece *const *)first, "defUid", 0) -
           piece_integer(*(Piece *const *)second, "defUid", 0);
}

static char *fields_of(const Piece *entity)
{
    g_autoptr(GPtrArray) fields = pieces_in_scope(entity, "field");
    g_ptr_array_sort(fields, compare_uids);
    GString *members = g_string_new(NULL);
    FOR_EACH_IN(field, fields) {
        const Piece *definition = ldtk_version(ldtk_definition_of(field), SIDE_RESULT);
        const char *name = ldtk_text(definition, "identifier", "");
        if (!piece_says(definition, "exportToToc", "true") || !piece_child(field, "__value") ||
            *name != '"')
            continue;
        start_item(members);
        g_string_append_printf(members, "%s: ", name);
        append_value(members, piece_child(field, "__value"));
    }
    return g_string_free(members, FALSE);
}

static void add_entity(const Table *table, const Piece *entity, Vec corner)
{
    const Piece *world = enclosing(entity, "world");
    g_autofree char *iids = g_strdup_printf(
        "{ \"worldIid\": %s, \"levelIid\": %s, \"layerIid\": %s, \"entityIid\": %s }",
        world
            ? ldtk_text(world, "iid", "null")
            : ldtk_text(table->project, "dummyWorldIid", ldtk_text(table->project, "iid", "null")),
        ldtk_text(enclosing(entity, "level"), "iid", "null"),
        ldtk_text(owner_of(entity), "iid", "null"), ldtk_text(entity, "iid", "null"));
    if (table->has_iids) {
        start_item(table->iids);
        g_string_append(table->iids, iids);
    }
    Vec place = vec_add(corner, ldtk_pair(entity, "px"));
    g_autofree char *fields = fields_of(entity);
    start_item(table->data);
    g_string_append_printf(table->data,
                           "{ \"iids\": %s, \"worldX\": %d, \"worldY\": %d, \"widPx\": %d, "
                           "\"heiPx\": %d, \"fields\": {%s} }",
                           iids, floor_to_int(place.x), floor_to_int(place.y),
                           piece_integer(entity, "width", 0), piece_integer(entity, "height", 0),
                           fields);
}

static void add_world(const Table *table, const Piece *world)
{
    bool is_row = piece_says(world, "worldLayout", "LinearHorizontal");
    bool is_column = piece_says(world, "worldLayout", "LinearVertical");
    Vec corner = {0, 0};
    FOR_EACH_PIECE(level, piece_child(world, "levels")) {
        if (!is_row && !is_column)
            corner = (Vec){piece_number(level, "worldX", 0), piece_number(level, "worldY", 0)};
        g_autoptr(GPtrArray) entities = pieces_in_scope(level, "entity");
        FOR_EACH_IN(entity, entities)
            if (ldtk_definition_of(entity) == table->definition->match)
                add_entity(table, entity, corner);
        corner.x += is_row ? piece_number(level, "pxWid", 0) + LEVEL_SPACING : 0;
        corner.y += is_column ? piece_number(level, "pxHei", 0) + LEVEL_SPACING : 0;
    }
}

static void append_table(GString *out, Table table)
{
    g_autoptr(GString) iids = table.iids = g_string_new(NULL);
    g_autoptr(GString) data = table.data = g_string_new(NULL);
    add_world(&table, table.project);
    FOR_EACH_PIECE(world, piece_child(table.project, "worlds"))
        add_world(&table, world);
    start_item(out);
    g_string_append_printf(out, "{ \"identifier\": %s, \"instances\": [%s]",
                           ldtk_text(table.definition, "identifier", "null"), iids->str);
    if (table.has_data)
        g_string_append_printf(out, ", \"instancesData\": [%s]", data->str);
    g_string_append(out, " }");
}

void ldtk_refresh_contents(Merger *merger, const Piece *project)
{
    Piece *list = piece_child(project, "toc");
    if (!list || piece_says(project, "externalLevels", "true"))
        return;
    bool has_data = ldtk_is_at_least(project, "1.5");
    bool has_iids = !has_data;
    FOR_EACH_PIECE(flag, piece_child(project, "flags"))
        has_iids |= g_strcmp0(flag->value, "ExportOldTableOfContentData") == 0;
    g_autoptr(GString) tables = g_string_new(NULL);
    FOR_EACH_PIECE(definition, piece_child(project, "defs.entities"))
        if (piece_says(definition, "exportToToc", "true"))
            append_table(tables, (Table){project, definition, has_iids, has_data});
    const char *text = pool_printf(merger->pool, "[%s]", tables->str);
    g_autoptr(GString) old = g_string_new(NULL);
    append_value(old, list);
    g_autofree char *old_content = json_in_ldtk_layout(old->str, true);
    g_autofree char *new_content = json_in_ldtk_layout(text, true);
    if (strcmp(old_content, new_content) != 0)
        piece_set_raw(list, text);
}
