/* Goes through the classes and properties of a Tiled file. The project's types judge the names that
 * they know, and the rest are compared with the names that are common. */
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "check/audit.h"
#include "check/misspelling.h"
#include "check/typed_property.h"

typedef struct {
    NameScope scope;
    Name name;
    Place place;
    const Element *list; /* the <properties> that holds it; NULL for a class */
} NameUse;

typedef struct {
    const Audit *audit;
    const Element *project; /* NULL unless there is one that defines types */
    GHashTable *classes;    /* of nodes, by their place; NULL until it is needed */
    GArray *uses;           /* of the names that the project has nothing to say of */
} TypeAudit;

/* A shared tileset may lie outside its project's folder, so the first project is the fallback. */
static const Element *project_of(const Audit *audit, const char *file)
{
    const Element *chosen = NULL;
    size_t shortest_way = SIZE_MAX;
    for (guint i = 0; i < audit->documents->len; i++) {
        const Element *root = ((const Document *)audit->documents->pdata[i])->root;
        if (!root->is_from_json || !element_is(root, "project"))
            continue;
        g_autofree char *way = path_from(root->place.file, file);
        size_t length = g_str_has_prefix(way, "../") ? SIZE_MAX : strlen(way);
        if (!chosen || length < shortest_way) {
            chosen = root;
            shortest_way = length;
        }
    }
    return chosen && chosen->first_child ? chosen : NULL;
}

static void note_class(Node *node, void *classes)
{
    if (node->class_name)
        g_hash_table_insert(classes, &node->place, (void *)node->class_name);
}

/* An object may have the class of its template or its tile, which the loader has worked out. */
static Name inherited_class(TypeAudit *types, const Element *element)
{
    if (!types->audit->scene ||
        (!element_attribute(element, "template") && !element_attribute(element, "gid")))
        return NULL;
    if (!types->classes) {
        types->classes = g_hash_table_new(place_hash, place_equal);
        node_visit(types->audit->scene->written, note_class, types->classes);
    }
    return g_hash_table_lookup(types->classes, &element->place);
}

static const Attribute *own_class(const Element *element)
{
    const Attribute *class = element_attribute(element, "class");
    if ((!class || !*class->value) &&
        (element_is(element, "object") || element_is(element, "tile")))
        class = element_attribute(element, "type");
    return class && *class->value ? class : NULL;
}

static void note_property(TypeAudit *types, Name class_name, const Element *list,
                          const Element *property)
{
    const Attribute *name = element_attribute(property, "name");
    if (name && *name->value)
        g_array_append_vals(
            types->uses,
            &(NameUse){{true, class_name}, name_intern(name->value), name->place, list}, 1);
}

static void audit_owner(TypeAudit *types, const Element *owner)
{
    Faults *faults = types->audit->faults;
    const Attribute *class = own_class(owner);
    Name own = class ? name_intern(class->value) : NULL;
    if (class && !(types->project && typed_audit_class(faults, types->project, class)))
        g_array_append_vals(types->uses, &(NameUse){{false}, own, class->place}, 1);
    FOR_EACH_CHILD(child, owner) {
        if (!element_is(child, "properties")) {
            if (!element_is(child, "data"))
                audit_owner(types, child);
            continue;
        }
        Name name = own ? own : inherited_class(types, owner);
        FOR_EACH_CHILD(property, child)
            if (!types->project ||
                !typed_audit_property(faults, types->project, name, child, property))
                note_property(types, name, child, property);
    }
}

/* That of the first map's project. NULL for a tileset or a template that is checked by itself. */
static const NameTally *sample_tally(const Audit *audit)
{
    const char *map = audit->scene ? audit->scene->map_path : NULL;
    return map ? survey_tally(surveys_get(audit->surveys, map, audit->assets)) : NULL;
}

static void audit_rare_names(const Audit *audit, const GArray *uses)
{
    g_autoptr(NameTally) own = name_tally_create();
    for (guint i = 0; i < uses->len; i++) {
        const NameUse *use = &g_array_index(uses, NameUse, i);
        name_tally_add(own, use->scope, use->name);
    }
    const NameTally *sample = NULL;
    for (guint i = 0; i < uses->len; i++) {
        const NameUse *use = &g_array_index(uses, NameUse, i);
        if (!misspelling_is_rare(name_tally_count(own, use->scope, use->name)))
            continue;
        sample = sample ? sample : sample_tally(audit);
        Name meant = misspelling_of_common(use->name, use->scope, own, sample);
        if (!meant || typed_find(use->list, meant))
            continue;
        g_autofree char *quoted = text_quoted(use->name);
        g_autofree char *quoted_meant = text_quoted(meant);
        faults_warn_once(audit->faults, FAULT_MISSPELT_NAME, use->place,
                         "the %s %s is rare in this project; did you mean %s?",
                         use->list ? "property" : "class", quoted, quoted_meant);
    }
}

void audit_types(const Audit *audit, const Element *root)
{
    g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(NameUse));
    TypeAudit types = {audit, project_of(audit, root->place.file), NULL, uses};
    audit_owner(&types, root);
    g_clear_pointer(&types.classes, g_hash_table_unref);
    if (uses->len > 0)
        audit_rare_names(audit, uses);
}
