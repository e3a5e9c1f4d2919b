/* The project's definitions, and the kinds of value that all its parts use. */
#include "base/limits.h"
#include "load/ldtk/reader.h"

static const char *const LISTS[LDTK_DEFINITION_KINDS] = {
    [LDTK_TILESET] = "tilesets", [LDTK_LAYER] = "layers", [LDTK_ENTITY] = "entities"};

typedef struct {
    const Image *image;
    Faults *faults;
} Sheet;

static void sheet_free(void *sheet)
{
    faults_free(((Sheet *)sheet)->faults);
    g_free(sheet);
}

/* -1 after an error. */
static int read_uid(Faults *faults, const Element *object, const char *name)
{
    value_required(faults, object, name);
    return (int)value_integer(faults, object, name, -1, 0, G_MAXINT);
}

static void list_levels(GHashTable *levels, const Element *world)
{
    FOR_EACH_ITEM(entry, world, "levels")
        g_hash_table_insert(
            levels, (void *)element_value_or(entry, "iid", element_value_or(entry, "uid", "")),
            (void *)entry);
}

static void add_art(LdtkReader *reader)
{
    reader->sheets = g_hash_table_new_full(NULL, NULL, NULL, sheet_free);
    reader->entity_art =
        scene_own(reader->loader->scene, tileset_create(), (GDestroyNotify)tileset_unref);
    reader->entity_art->name = g_strdup("entities");
}

LdtkReader ldtk_reader_branch(const LdtkReader *project)
{
    LdtkReader reader = *project;
    reader.faults = reader.loader->faults;
    for (int kind = 0; kind < LDTK_DEFINITION_KINDS; kind++)
        g_hash_table_ref(reader.definitions[kind]);
    g_hash_table_ref(reader.levels);
    add_art(&reader);
    return reader;
}

LdtkReader ldtk_reader_open(Loader *loader, const Element *project)
{
    LdtkReader reader = {loader, loader->faults, project};
    add_art(&reader);
    for (int kind = 0; kind < LDTK_DEFINITION_KINDS; kind++) {
        reader.definitions[kind] = g_hash_table_new(NULL, NULL);
        FOR_EACH_ITEM(definition, element_child(project, "defs"), LISTS[kind])
            g_hash_table_insert(reader.definitions[kind],
                                GINT_TO_POINTER(read_uid(reader.faults, definition, "uid")),
                                (void *)definition);
    }
    reader.levels = g_hash_table_new(g_str_hash, g_str_equal);
    list_levels(reader.levels, project);
    FOR_EACH_ITEM(world, project, "worlds")
        list_levels(reader.levels, world);
    return reader;
}

void ldtk_reader_close(LdtkReader *reader)
{
    for (int kind = 0; kind < LDTK_DEFINITION_KINDS; kind++)
        g_hash_table_unref(reader->definitions[kind]);
    g_hash_table_unref(reader->sheets);
    g_hash_table_unref(reader->levels);
}

const Element *ldtk_definition(LdtkReader *reader, LdtkDefinitionKind kind, const Element *user,
                               const char *name)
{
    int uid = read_uid(reader->faults, user, name);
    if (uid < 0)
        return NULL;
    const Element *found = g_hash_table_lookup(reader->definitions[kind], GINT_TO_POINTER(uid));
    if (!found)
        value_reject(reader->faults, element_attribute(user, name),
                     "the uid of one of the project's %s", LISTS[kind]);
    return found;
}

const Element *ldtk_tileset_of_tile(LdtkReader *reader, const Element *tile)
{
    const Attribute *given = element_attribute(tile, "tilesetUid");
    int uid = (int)value_integer(reader->faults, tile, "tilesetUid", -1, 0, G_MAXINT);
    if (uid < 0)
        return NULL;
    const Element *found =
        g_hash_table_lookup(reader->definitions[LDTK_TILESET], GINT_TO_POINTER(uid));
    if (!found)
        faults_warning(reader->faults, FAULT_DANGLING_REFERENCE, given->place,
                       "this tile is of the tileset %d, which the project does not have", uid);
    return found;
}

bool ldtk_has_sheet(const Element *tileset)
{
    return element_value(tileset, "relPath") && !element_value(tileset, "embedAtlas");
}

/* The image is read once, but its faults are added again for each layer that they spoil. */
const Image *ldtk_sheet(LdtkReader *reader, const Element *tileset)
{
    Sheet *sheet = g_hash_table_lookup(reader->sheets, tileset);
    if (!sheet) {
        sheet = g_new(Sheet, 1);
        Loader sheet_loader = *reader->loader;
        sheet_loader.faults = sheet->faults = faults_create();
        sheet->image =
            loader_image(&sheet_loader, element_attribute(tileset, "relPath"), IMAGE_FOR_LDTK);
        /* LDtk counts a part of a column too, so any other width may matter. */
        image_size_check(&sheet_loader, &(Tileset){.sheet = sheet->image, .tile_size = {1, 1}},
                         tileset, (ImageAttributes){"relPath", "pxWid"});
        g_hash_table_insert(reader->sheets, (void *)tileset, sheet);
    }
    faults_add_all(reader->faults, sheet->faults);
    return sheet->image;
}

Map *ldtk_create_map(LdtkReader *reader, Size size, Size cell)
{
    g_assert(cell.width > 0 && cell.height > 0);
    Map *map = scene_own(reader->loader->scene, map_create(), (GDestroyNotify)map_free);
    map->projection.cell = cell;
    map->bounds = (Box){0, 0, size.width, size.height};
    map->cells = rect_around(
        (Box){0, 0, (double)size.width / cell.width, (double)size.height / cell.height});
    map->projection.rows = map->cells.height;
    return map;
}

Size ldtk_default_cell(LdtkReader *reader)
{
    int side = (int)value_integer(reader->faults, reader->project, "defaultGridSize", 16, 1,
                                  LDTK_LARGEST_SIZE);
    return (Size){side, side};
}

int ldtk_size(LdtkReader *reader, const Element *object, const char *name)
{
    value_required(reader->faults, object, name);
    return (int)value_integer(reader->faults, object, name, 0, 1, LDTK_LARGEST_SIZE);
}

static bool parse_numbers(const char *text, double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = g_ascii_strtod(text, &end);
        if (end == text || !(fabs(numbers[i]) <= LIMIT_COORDINATE))
            return false;
        while (g_ascii_isspace(*end))
            end++;
        if (*end != (i + 1 < count ? ',' : '\0'))
            return false;
        text = end + 1;
    }
    return true;
}

bool ldtk_numbers(LdtkReader *reader, const Element *object, const char *name, double *numbers,
                  size_t count)
{
    const Attribute *list = element_attribute(object, name);
    if (list && parse_numbers(list->value, numbers, count))
        return true;
    const Element *other = element_child(object, name);
    if (list)
        value_reject(reader->faults, list, "%zu numbers, each within %d of zero", count,
                     LIMIT_COORDINATE);
    else
        faults_error(reader->faults, FAULT_BAD_VALUE, (other ? other : object)->place,
                     "\"%s\" should be a list of %zu numbers", name, count);
    return false;
}

Colour ldtk_colour(LdtkReader *reader, const Element *object, const char *name, Colour fallback)
{
    const Attribute *attribute = element_attribute(object, name);
    if (attribute && !colour_parse_css(attribute->value, &fallback))
        value_reject(reader->faults, attribute, "a colour: #rrggbb");
    return fallback;
}
