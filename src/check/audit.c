#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "check/audit.h"
#include "document/schema.h"
#include "load/locate.h"

void audit_named_file(const Audit *audit, const char *owner, const Attribute *path,
                      const char *base)
{
    g_autofree char *slashed = locate_plain_path(path->value);
    if (!*slashed || locate_is_built_in(slashed) ||
        g_regex_match_simple("^[a-zA-Z][-+.\\w]+:", slashed, G_REGEX_RAW, 0))
        return; /* a URL */
    Faults *faults = audit->faults;
    g_autofree char *name = text_quoted(path->value);
    g_autofree char *file = path_beside(base, slashed);
    if (strchr(path->value, '\\'))
        faults_warning(faults, FAULT_BACKSLASH_PATH, path->place,
                       "%s has backslashes, which work only on Windows", name);

    /* A level must not be able to learn whether a file outside --root exists. */
    bool is_missing =
        asset_cache_allows(audit->assets, file) && !g_file_test(file, G_FILE_TEST_EXISTS);
    g_autofree char *other_case = is_missing ? path_in_other_case(file) : NULL;
    if (other_case && asset_cache_allows(audit->assets, other_case))
        faults_warning(faults, FAULT_PATH_CASE, path->place,
                       "%s differs in letter case from the file %s", name, other_case);
    else if (is_missing)
        faults_warn_once(faults, FAULT_FILE_PROPERTY, path->place, "%s names %s, %s", owner, name,
                         path_is_absolute(slashed)
                             ? "an absolute path that does not exist on this machine"
                             : "which does not exist");
    else if (path_is_absolute(slashed))
        faults_warning(faults, FAULT_ABSOLUTE_PATH, path->place,
                       "%s is an absolute path, which works only on this machine", name);
}

/* Identifies a fault that both a reader and the schema find. They differ in message and may differ
 * in kind, so only the place counts, and whether an attribute is missing there. */
static char *key_of(const Fault *fault)
{
    return g_strdup_printf("%p %d %d %d", (const void *)fault->place.file, fault->place.line,
                           fault->place.column, fault->kind == FAULT_MISSING_ATTRIBUTE);
}

static void add_schema_warnings(const Audit *audit, Document *document, GHashTable *reported)
{
    if (!document->advice)
        document->advice = schema_advise(schema_of_tiled(), document);
    for (size_t i = 0; i < faults_count(document->advice); i++) {
        const Fault *fault = faults_get(document->advice, i);
        g_autofree char *key = key_of(fault);
        if (!g_hash_table_contains(reported, key))
            faults_warning(audit->faults, fault->kind, fault->place, "%s", fault->message);
    }
}

/* Other programs use <map> too, and a warning must not quote from their files. */
static bool is_of_tiled(const Element *root)
{
    return element_is(root, "tileset") || (element_is(root, "map") && root->attribute_count > 0) ||
           (element_is(root, "template") && element_child(root, "object"));
}

void audit_load(Load *load, AssetCache *assets, Surveys *surveys)
{
    g_assert(load->documents);
    const Audit *audit = &(Audit){assets, load->faults, load->documents, load->scene, surveys};
    g_autoptr(GHashTable) reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < faults_count(audit->faults); i++)
        g_hash_table_add(reported, key_of(faults_get(audit->faults, i)));

    const GPtrArray *documents = audit->documents;
    for (guint i = 0; i < documents->len; i++) {
        Document *document = documents->pdata[i];
        if (is_of_tiled(document->root)) {
            add_schema_warnings(audit, document, reported);
            audit_tiled(audit, document->root);
            audit_types(audit, document->root);
            audit_conflicts(audit, document->root);
        } else if (element_is(document->root, "ldtk")) {
            audit_ldtk(audit, document->root);
            audit_conflicts(audit, document->root);
        }
    }
    audit_far_objects(audit);
}
