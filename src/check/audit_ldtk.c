#include <string.h>

#include "base/text.h"
#include "check/audit.h"

typedef struct {
    const Audit *audit;
    const Element *project;
    GHashTable *definitions; /* of fields, by their uid as it is written */
    GHashTable *entities;    /* from an iid to its Attribute */
    GPtrArray *references;   /* of Attribute */
} LdtkAudit;

static void note_entity(LdtkAudit *ldtk, const Attribute *iid)
{
    if (g_hash_table_insert(ldtk->entities, (void *)iid->value, (void *)iid))
        return;
    g_autofree char *quoted = text_quoted(iid->value);
    faults_warning(ldtk->audit->faults, FAULT_REPEATED_ID, iid->place,
                   "another entity already has the iid %s", quoted);
}

static void audit_value(LdtkAudit *ldtk, const Element *field, const Element *holder,
                        const char *name)
{
    const char *type = element_value_or(field, "__type", "");
    const char *identifier = element_value(field, "__identifier");
    const Attribute *path = element_attribute(holder, name);
    const Attribute *reference = element_attribute(holder, "entityIid");
    if (reference)
        g_ptr_array_add(ldtk->references, (void *)reference);
    if (!path || !identifier || !strstr(type, "FilePath"))
        return;
    g_autofree char *quoted = text_quoted(identifier);
    g_autofree char *owner = g_strconcat("the field ", quoted, NULL);
    audit_named_file(ldtk->audit, owner, path, ldtk->project->place.file);
}

static void audit_field(LdtkAudit *ldtk, const Element *field)
{
    const Element *definition =
        g_hash_table_lookup(ldtk->definitions, element_value_or(field, "defUid", ""));
    if (g_hash_table_size(ldtk->definitions) > 0 && element_attribute(field, "defUid"))
        audit_ldtk_field(ldtk->audit, ldtk->project, definition, field);
    const Element *value = element_child(field, "__value");
    audit_value(ldtk, field, value ? value : field, "__value");
    FOR_EACH_ITEM(item, field, "__value")
        audit_value(ldtk, field, item, "value");
}

static void audit_element(LdtkAudit *ldtk, const Element *element)
{
    static const char *const holders[] = {"worlds",          "levels",         "layerInstances",
                                          "entityInstances", "fieldInstances", NULL};
    const Attribute *iid = element_attribute(element, "iid");
    if (iid && element_is(element, "entityInstances"))
        note_entity(ldtk, iid);
    if (!element->is_array && element_is(element, "fieldInstances"))
        audit_field(ldtk, element);
    FOR_EACH_CHILD(child, element)
        if (g_strv_contains(holders, child->name))
            audit_element(ldtk, child);
}

static void list_definitions(GHashTable *definitions, const Element *owner, const char *list)
{
    FOR_EACH_ITEM(definition, owner, list)
        if (element_value(definition, "uid"))
            g_hash_table_insert(definitions, (void *)element_value(definition, "uid"),
                                (void *)definition);
}

void audit_ldtk(const Audit *audit, const Element *project)
{
    g_assert(project);
    g_autoptr(GHashTable) entities = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) references = g_ptr_array_new();
    g_autoptr(GHashTable) definitions = g_hash_table_new(g_str_hash, g_str_equal);
    list_definitions(definitions, element_child(project, "defs"), "levelFields");
    FOR_EACH_ITEM(entity, element_child(project, "defs"), "entities")
        list_definitions(definitions, entity, "fieldDefs");
    LdtkAudit ldtk = {audit, project, definitions, entities, references};

    /* A project's level files follow it in the list of documents, up to the next project. */
    const GPtrArray *documents = audit->documents;
    const Element *owner = NULL;
    for (guint i = 0; i < documents->len; i++) {
        const Element *root = ((const Document *)documents->pdata[i])->root;
        owner = element_is(root, "ldtk") ? root : owner;
        if (root == project || (owner == project && element_is(root, "ldtkl")))
            audit_element(&ldtk, root);
    }

    /* The entity may be in a level that could not be read. */
    if (faults_first_error(audit->faults))
        return;
    for (guint i = 0; i < references->len; i++) {
        const Attribute *reference = references->pdata[i];
        if (g_hash_table_contains(entities, reference->value))
            continue;
        g_autofree char *quoted = text_quoted(reference->value);
        faults_warn_once(audit->faults, FAULT_DANGLING_REFERENCE, reference->place,
                         "this field refers to the entity %s, which the project does not have",
                         quoted);
    }
}
