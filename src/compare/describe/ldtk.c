/* LDtk's projects and levels. Each JSON object is an item, but tiles and IntGrid values are cells,
 * and what the editor keeps for itself is left out. What it works out from the rest, and a game may
 * read, is marked as derived. */
#include <string.h>

#include "base/text.h"
#include "compare/describe/describer.h"

#define LEFT_OUT                                                                                   \
    WORDS("__header__", "appBuildId", "jsonVersion", "nextUid", "minifyJson", "externalLevels",    \
          "cachedPixelData", "realEditorValues", "__neighbours", "__grid", "__worldX", "__worldY", \
          "toc", "collapsed", "invalidated", "intGrid", "identifier", "__identifier",              \
          "intGridCsv", "gridTiles", "autoLayerTiles")

typedef struct {
    Describer *describer;
    const Element *definitions; /* NULL if they cannot be found */
    int cell_side;              /* of the layer that is being described */
} LdtkDescriber;

static void fill(LdtkDescriber *ldtk, Item *item, const Element *element);

static const char *either(const Element *element, const char *name, const char *other)
{
    const char *value = element_value(element, name);
    return value ? value : element_value(element, other);
}

static bool is_free_text(const Element *element, const char *name)
{
    const char *type = element_value(element, "__type");
    if (strcmp(name, "__value") == 0)
        return !type || !g_str_has_prefix(type, "Array<");
    if (strcmp(name, "value") == 0)
        return element_is(element, "__value");
    return g_strv_contains(WORDS("data", "doc", "name"), name);
}

/* A reference to an entity also says where that entity is. */
static bool is_part_of_reference(const Element *element, const char *name)
{
    return g_strv_contains(WORDS("layerIid", "levelIid", "worldIid"), name) &&
           element_value(element, "entityIid");
}

static void add_attribute(Describer *describer, Item *item, const Element *element,
                          const Attribute *attribute)
{
    const char *name = attribute->name;
    /* Moving a level into a file of its own is no change. */
    if (g_strv_contains(LEFT_OUT, name) ||
        (element_is(element, "levels") && strcmp(name, "externalRelPath") == 0))
        return;
    const char *value =
        is_free_text(element, name) ? attribute->value : describe_numbers(item, attribute->value);
    if (!*value && !is_free_text(element, name)) /* an empty list */
        return;
    const char *comma = strchr(value, ',');
    if (strcmp(name, "relPath") == 0 || strcmp(name, "bgRelPath") == 0) {
        describe_content(describer, item, name, attribute);
    } else if (strcmp(name, "px") == 0 && comma) {
        g_autofree char *x = g_strndup(value, (size_t)(comma - value));
        item_add_fact(item, "x", x);
        item_add_fact(item, "y", comma + 1);
    } else if (strcmp(name, "__value") == 0) {
        item_add_fact(item, "value", value);
    } else {
        Fact *fact = item_add_fact(item, name, value);
        fact->is_derived = g_str_has_prefix(name, "__") || is_part_of_reference(element, name);
        /* These would only clutter the summary of an added item. */
        fact->is_default = fact->is_derived || g_str_has_suffix(name, "Uid") ||
                           g_str_has_prefix(name, "editor") || strcmp(name, "iid") == 0;
        /* Older versions of LDtk leave this out of a reference. */
        fact->is_optional = strcmp(name, "worldIid") == 0;
    }
}

static int number_in(const Element *element, const char *name)
{
    const char *text = element_value(element, name);
    double number = 0;
    return text && text_to_number(text, &number) ? floor_to_int(number) : 0;
}

/* Resizing a level at its left or top moves it in the world, against the shift of its content. */
static void add_area(Item *item, const Element *level)
{
    Area area = {{number_in(level, "pxWid"), number_in(level, "pxHei")}};
    item->area = g_memdup2(&area, sizeof area);
    describe_axis(item, "pxWid", AXIS_SIZE, 0);
    describe_axis(item, "pxHei", AXIS_SIZE, 0);
    describe_axis(item, "worldX", AXIS_X, -1);
    describe_axis(item, "worldY", AXIS_Y, -1);
}

/* A field to which the designer gave no value has its definition's default. */
static bool has_own_value(const Element *field)
{
    const Element *given = element_child(field, "realEditorValues");
    return given && given->first_child;
}

static Item *create_item(Item *parent, const Element *element)
{
    static const struct {
        const char *list, *kind;
        unsigned traits;
    } kinds[] = {
        {"worlds", "world", ITEM_ORDERED | ITEM_RENAMABLE},
        {"levels", "level", ITEM_ORDERED | ITEM_RENAMABLE | ITEM_BULKY | ITEM_SCOPE},
        {"layerInstances", "layer", ITEM_ORDERED | ITEM_RENAMABLE},
        {"entityInstances", "entity", ITEM_ORDERED | ITEM_ID_MATTERS | ITEM_PLACED},
        {"fieldInstances", "field", ITEM_DETAIL},
        {"defs", "definitions", ITEM_BULKY},
        {"layers", "layer", ITEM_ORDERED | ITEM_BULKY | ITEM_DEFINITION},
        {"entities", "entity", ITEM_BULKY | ITEM_DEFINITION},
        {"tilesets", "tileset", ITEM_BULKY | ITEM_DEFINITION | ITEM_COMMON},
        {"enums", "enum", ITEM_COMMON},
        {"externalEnums", "externalEnums", ITEM_ORDERED | ITEM_COMMON},
        {"fieldDefs", "field", ITEM_DEFINITION},
        {"levelFields", "levelFields", ITEM_ORDERED | ITEM_DEFINITION},
        {"autoRuleGroups", "autoRuleGroups", ITEM_ORDERED | ITEM_BULKY},
        {"rules", "rules", ITEM_ORDERED},
    };
    const char *kind = element->name;
    unsigned traits = ITEM_ORDERED | ITEM_DETAIL;
    if (g_str_has_prefix(kind, "__") && strcmp(kind, "__value") != 0)
        traits |= ITEM_DERIVED;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (element_is(element, kinds[i].list)) {
            kind = kinds[i].kind;
            traits = kinds[i].traits;
        }
    }
    Item *item = item_create(parent, kind, either(element, "identifier", "__identifier"), traits,
                             element->place);
    item->id = item_string(item, either(element, "iid", "uid"));
    item->definition = item_string(item, either(element, "defUid", "layerDefUid"));
    return item;
}

static Item *add_object(LdtkDescriber *ldtk, Item *parent, const Element *element)
{
    Describer *describer = ldtk->describer;
    Item *item = create_item(parent, element);
    const Attribute *file =
        element_is(element, "levels") ? element_attribute(element, "externalRelPath") : NULL;
    const Element *external = file ? describe_follow(describer, item, file, "ldtkl") : NULL;
    /* As in the loader, a level's position and background come from the project, even if the level
     * has a file of its own. */
    for (size_t i = 0; external && i < element->attribute_count; i++)
        if (g_str_has_prefix(element->attributes[i].name, "world") ||
            g_str_has_prefix(element->attributes[i].name, "bg"))
            add_attribute(describer, item, element, &element->attributes[i]);
    fill(ldtk, item, external ? external : element);
    if (element_is(element, "levels"))
        add_area(item, external ? external : element);
    if (element_is(element, "__value")) { /* which may be a point */
        describe_axis(item, "cx", AXIS_X, ldtk->cell_side);
        describe_axis(item, "cy", AXIS_Y, ldtk->cell_side);
    }
    if (element_is(element, "fieldInstances") && item->definition && !has_own_value(element))
        item->traits |= ITEM_DERIVED;
    return item;
}

static const Element *find_layer_definition(const LdtkDescriber *ldtk, const Item *layer)
{
    const Element *layers = ldtk->definitions ? element_child(ldtk->definitions, "layers") : NULL;
    if (layers && layer->definition)
        FOR_EACH_CHILD(definition, layers)
            if (g_strcmp0(element_value(definition, "uid"), layer->definition) == 0)
                return definition;
    return NULL;
}

/* A null in a field's array is an entry like any other, since it moves those after it. */
static void add_entries(LdtkDescriber *ldtk, Item *item, const Element *array)
{
    const Element *entry = array->first_child;
    for (uint32_t index = 0; index < array->length; index++) {
        if (entry && entry->index == index) {
            add_object(ldtk, item, entry);
            entry = entry->next;
        } else if (element_is(array, "__value") &&
                   loader_count_copied(ldtk->describer->loader, sizeof(Item))) {
            item_add_fact(
                item_create(item, array->name, NULL, ITEM_ORDERED | ITEM_DETAIL, array->place),
                "value", "null");
        }
    }
}

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(const Element *const *)a)->name, (*(const Element *const *)b)->name);
}

static void fill(LdtkDescriber *ldtk, Item *item, const Element *element)
{
    for (size_t i = 0; i < element->attribute_count; i++)
        add_attribute(ldtk->describer, item, element, &element->attributes[i]);
    if (element_is(element, "layerInstances")) {
        ldtk->cell_side = MAX(number_in(element, "__gridSize"), 1);
        describe_ldtk_cells(ldtk->describer, item, element, find_layer_definition(ldtk, item));
    }
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    FOR_EACH_CHILD(member, element)
        g_ptr_array_add(members, (void *)member);
    g_ptr_array_sort(members, compare_names); /* so that the order of the keys changes nothing */
    for (guint i = 0; i < members->len; i++) {
        const Element *member = members->pdata[i];
        if (g_strv_contains(LEFT_OUT, member->name))
            continue;
        if (member->is_array) {
            add_entries(ldtk, item, member);
            continue;
        }
        Item *child = add_object(ldtk, item, member);
        if (!element->is_array) /* the members of an object have no order */
            child->traits &= ~(unsigned)ITEM_ORDERED;
    }
}

/* LDtk keeps the levels of NAME.ldtk in the folder NAME. The project only supplies the names of
 * IntGrid values, so it is no fault if it cannot be read. */
static const Element *find_project_of_level(const Describer *describer)
{
    g_autofree char *path = g_strconcat(describer->folder, ".ldtk", NULL);
    g_autoptr(Faults) ignored = faults_create();
    Loader loader = *describer->loader;
    loader.faults = ignored;
    return asset_cache_allows(loader.assets, path) ? loader_open_level(&loader, path) : NULL;
}

void describe_ldtk(Describer *describer, Item *item, const Element *root)
{
    g_assert(root);
    bool is_level = element_is(root, "ldtkl");
    const Element *project = is_level ? find_project_of_level(describer) : root;
    LdtkDescriber ldtk = {describer, project ? element_child(project, "defs") : NULL, 1};
    item->name = item_string(item, element_value(root, "identifier"));
    fill(&ldtk, item, root);
    if (is_level)
        add_area(item, root);
}
