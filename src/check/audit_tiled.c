#include <math.h>

#include "base/text.h"
#include "check/audit.h"

/* The ids of one sort of thing in a file. One merge repeats many, so they make one message. */
typedef struct {
    GHashTable *givers; /* from an id to the first Attribute that gives it */
    uint32_t greatest;
    const Attribute *first_repeat;
    size_t repeats;
} Ids;

typedef struct {
    const Audit *audit;
    Ids *objects, *first_ids;
    GPtrArray *references; /* properties of type object; NULL outside a map, or in a tileset */
} TiledAudit;

/* 0 if it is no id at all, which the schema reports. */
static uint32_t id_in(const Attribute *attribute)
{
    double id = 0;
    return attribute && text_to_number(attribute->value, &id) && id > 0 && id <= G_MAXUINT32
               ? (uint32_t)id
               : 0;
}

static void note_id(Ids *ids, const Attribute *attribute)
{
    uint32_t id = id_in(attribute);
    ids->greatest = MAX(ids->greatest, id);
    if (!g_hash_table_contains(ids->givers, GUINT_TO_POINTER(id)))
        g_hash_table_insert(ids->givers, GUINT_TO_POINTER(id), (void *)attribute);
    else if (ids->repeats++ == 0)
        ids->first_repeat = attribute;
}

/* Reports the repeats, and frees the table. */
static void finish_ids(const Audit *audit, Ids *ids, const char *noun)
{
    g_autoptr(GHashTable) givers = g_steal_pointer(&ids->givers);
    const Attribute *repeat = ids->first_repeat;
    if (!repeat)
        return;
    const Attribute *first = g_hash_table_lookup(givers, GUINT_TO_POINTER(id_in(repeat)));
    g_autofree char *count =
        ids->repeats > 1 ? g_strdup_printf(" (%zu %ss repeat one)", ids->repeats, noun) : NULL;
    faults_warning(audit->faults, FAULT_REPEATED_ID, repeat->place,
                   "the %s on line %d already has the %s %u%s", noun, first->place.line,
                   repeat->name, id_in(repeat), count ? count : "");
}

static void audit_next_id(const Audit *audit, const Element *map, uint32_t greatest)
{
    const Attribute *next = element_attribute(map, "nextobjectid");
    if (id_in(next) && id_in(next) <= greatest)
        faults_warning(audit->faults, FAULT_NEXT_ID, next->place,
                       "nextobjectid is %u, but an object has the id %u, so Tiled will give out "
                       "ids that are in use; make it %" G_GUINT64_FORMAT,
                       id_in(next), greatest, (guint64)greatest + 1);
}

static void audit_tile_ids(const Audit *audit, const Element *tileset)
{
    Ids ids = {g_hash_table_new(NULL, NULL)};
    FOR_EACH_CHILD(tile, tileset) {
        /* Old JSON lists a tile's properties separately, as a second <tile> with the same id. */
        bool is_second_half = tileset->json && !tile->json;
        if (element_is(tile, "tile") && element_attribute(tile, "id") && !is_second_half)
            note_id(&ids, element_attribute(tile, "id"));
    }
    finish_ids(audit, &ids, "tile");
}

/* Before Tiled 1.5, corners and edges had colours of their own, and TMX packed an id into hex. */
static bool is_wang_id(const char *text, int colours)
{
    enum { PARTS = 8 };
    guint64 number = 0;
    if (g_str_has_prefix(text, "0x")) {
        bool is_valid = g_ascii_string_to_unsigned(text + 2, 16, 0, G_MAXUINT32, &number, NULL);
        for (; number; number /= 16)
            is_valid &= number % 16 <= (guint64)colours;
        return is_valid;
    }
    g_auto(GStrv) parts = g_strsplit(text, ",", PARTS + 1);
    bool is_valid = g_strv_length(parts) == PARTS;
    for (char **part = parts; is_valid && *part; part++)
        is_valid =
            g_ascii_string_to_unsigned(g_strstrip(*part), 10, 0, (guint64)colours, NULL, NULL);
    return is_valid;
}

static void audit_wang_set(const Audit *audit, const Element *set)
{
    int colours = 0;
    FOR_EACH_CHILD(child, set)
        colours += g_str_has_suffix(child->name, "color");
    FOR_EACH_CHILD(tile, set) {
        const Attribute *id = element_attribute(tile, "wangid");
        if (!id || is_wang_id(id->value, colours))
            continue;
        g_autofree char *quoted = attribute_in_words(id);
        faults_warning(audit->faults, FAULT_BAD_VALUE, id->place,
                       "%s should be eight of the set's colours, each from 0 to %d", quoted,
                       colours);
    }
}

char *audit_describe_property(const Element *property)
{
    const char *name = element_value(property, "name");
    g_autofree char *quoted = name ? text_quoted(name) : NULL;
    return name ? g_strconcat("the property ", quoted, NULL) : g_strdup("this item");
}

const char *audit_wanted_instead(const char *type, const char *value)
{
    static const char *const flags[] = {"true", "false", "1", "0", NULL};
    double number = 0;
    if (g_str_equal(type, "int") || g_str_equal(type, "object"))
        return text_to_number(value, &number) && number == floor(number) ? NULL : "a whole number";
    if (g_str_equal(type, "float"))
        return text_to_number(value, &number) ? NULL : "a number";
    if (g_str_equal(type, "bool"))
        return g_strv_contains(flags, value) ? NULL : "true or false";
    return NULL;
}

static void audit_property(TiledAudit *tiled, const Element *property)
{
    const char *type = element_value(property, "type");
    const Attribute *value = element_attribute(property, "value");
    if (!type || !value || !*value->value)
        return;
    const char *wanted = audit_wanted_instead(type, value->value);
    if (wanted) {
        g_autofree char *owner = audit_describe_property(property);
        g_autofree char *quoted = text_quoted(value->value);
        faults_warning(tiled->audit->faults, FAULT_BAD_VALUE, value->place,
                       "%s is %s, but should be %s", owner, quoted, wanted);
    } else if (g_str_equal(type, "file")) {
        g_autofree char *owner = audit_describe_property(property);
        audit_named_file(tiled->audit, owner, value, value->place.file);
    } else if (g_str_equal(type, "object") && tiled->references && id_in(value)) {
        g_ptr_array_add(tiled->references, (void *)property);
    }
}

static void audit_element(TiledAudit *tiled, const Element *element)
{
    if (element_is(element, "data"))
        return;
    if (element_is(element, "property") || element_is(element, "item"))
        audit_property(tiled, element);
    if (element_is(element, "wangset"))
        audit_wang_set(tiled->audit, element);

    const Attribute *id = tiled->references ? element_attribute(element, "id") : NULL;
    if (id_in(id) && element_is(element, "object"))
        note_id(tiled->objects, id);

    /* The objects of a tileset are collision shapes, whose ids start again in each tile. */
    TiledAudit inner = *tiled;
    if (element_is(element, "tileset")) {
        const Attribute *first_id = element_attribute(element, "firstgid");
        if (id_in(first_id))
            note_id(tiled->first_ids, first_id);
        audit_tile_ids(tiled->audit, element);
        inner.references = NULL;
    }
    FOR_EACH_CHILD(child, element)
        audit_element(&inner, child);
}

void audit_tiled(const Audit *audit, const Element *root)
{
    Ids objects = {g_hash_table_new(NULL, NULL)};
    Ids first_ids = {g_hash_table_new(NULL, NULL)};
    g_autoptr(GPtrArray) references = g_ptr_array_new();
    TiledAudit tiled = {audit, &objects, &first_ids, element_is(root, "map") ? references : NULL};
    audit_element(&tiled, root);

    for (guint i = 0; i < references->len; i++) {
        const Attribute *value = element_attribute(references->pdata[i], "value");
        if (g_hash_table_contains(objects.givers, GUINT_TO_POINTER(id_in(value))))
            continue;
        g_autofree char *owner = audit_describe_property(references->pdata[i]);
        faults_warning(audit->faults, FAULT_DANGLING_REFERENCE, value->place,
                       "%s refers to object %u, which the map does not have", owner, id_in(value));
    }
    finish_ids(audit, &objects, "object");
    finish_ids(audit, &first_ids, "tileset");
    if (element_is(root, "map")) {
        audit_next_id(audit, root, objects.greatest);
        audit_tile_ranges(audit, root);
    }
}
