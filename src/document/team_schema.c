#include "document/team_schema.h"

#include <libxml/parserInternals.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "document/validator.h"
#include "document/xml.h"

static const char *const ROOTS[] = {"scene", "part", "map", "tileset", "template"};

struct TeamSchema {
    xmlSchema *compiled;
    bool declares[G_N_ELEMENTS(ROOTS)];
};

/* A global, because libxml2 passes no context pointer to an entity loader. */
static char *first_error;

static void keep_first_error(char *message)
{
    if (first_error)
        g_free(message);
    else
        first_error = message;
}

/* Our own parser goes first, because libxml2 would expand the entities of a schema. */
static xmlParserInput *open_safely(const char *address, G_GNUC_UNUSED const char *id,
                                   xmlParserCtxt *parser)
{
    if (strstr(address, "://")) {
        keep_first_error(g_strdup_printf("%s is not a path, and nothing is fetched", address));
        return NULL;
    }
    g_autofree char *unescaped =
        g_file_test(address, G_FILE_TEST_EXISTS) ? NULL : g_uri_unescape_string(address, NULL);
    const char *name = unescaped ? unescaped : address;
    g_autofree char *path = g_canonicalize_filename(name, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) content = file_read(path, READ_AS_IS, &error);
    if (!content) {
        keep_first_error(g_strdup_printf("%s: %s", name, error->message));
        return NULL;
    }
    g_autoptr(Document) document = xml_parse(content, name);
    if (document->root)
        return xmlNewInputFromFile(parser, path);
    keep_first_error(g_strdup(faults_first_error(document->faults)->line));
    return NULL;
}

static void on_schema_error(G_GNUC_UNUSED void *context, LibxmlError *error)
{
    if (error->level >= XML_ERR_ERROR)
        keep_first_error(g_strdup_printf("line %d: %.*s", error->line,
                                         (int)strcspn(error->message, "\n"), error->message));
}

static xmlSchema *compile(const char *path, GError **error)
{
    libxml_start();
    xmlExternalEntityLoader usual = xmlGetExternalEntityLoader();
    xmlSetExternalEntityLoader(open_safely);
    xmlSchemaParserCtxt *parser = xmlSchemaNewParserCtxt(path);
    xmlSchemaSetParserStructuredErrors(parser, on_schema_error, NULL);
    xmlSchema *compiled = xmlSchemaParse(parser);
    xmlSchemaFreeParserCtxt(parser);
    xmlSetExternalEntityLoader(usual);

    g_autofree char *message = g_steal_pointer(&first_error);
    if (compiled && !message)
        return compiled;
    xmlSchemaFree(compiled);
    fail(error, "%s", message ? message : "it is not an XSD");
    return NULL;
}

static void note_undeclared(void *is_declared, const Violation *violation)
{
    *(bool *)is_declared &= violation->error->code != XML_SCHEMAV_CVC_ELT_1;
}

static bool declares(xmlSchema *compiled, const char *name)
{
    bool is_declared = true;
    const Element root = {name, .text = ""};
    g_autoptr(Validator) validator = validator_create(compiled, note_undeclared, &is_declared);
    validator_open(validator, &root);
    validator_close(validator, &root);
    return is_declared;
}

TeamSchema *team_schema_read(const char *path, GError **error)
{
    TeamSchema schema = {compile(path, error)};
    if (!schema.compiled)
        return NULL;
    bool declares_any = false;
    for (size_t i = 0; i < G_N_ELEMENTS(ROOTS); i++) {
        schema.declares[i] = declares(schema.compiled, ROOTS[i]);
        declares_any |= schema.declares[i];
    }
    if (declares_any)
        return g_memdup2(&schema, sizeof schema);
    xmlSchemaFree(schema.compiled);
    fail(error, "it declares no scene, part, map, tileset or template outside a namespace");
    return NULL;
}

void team_schema_free(TeamSchema *schema)
{
    xmlSchemaFree(schema->compiled);
    g_free(schema);
}

static void on_violation(void *faults, const Violation *violation)
{
    g_autofree char *message = violation_in_words(violation);
    faults_error(faults, FAULT_TEAM_SCHEMA,
                 violation->attribute ? violation->attribute->place : violation->element->place,
                 "%s", message);
}

static void validate_element(Validator *validator, const Element *element)
{
    validator_open(validator, element);
    FOR_EACH_CHILD(child, element)
        validate_element(validator, child);
    validator_close(validator, element);
}

void team_schema_apply(const TeamSchema *schema, const Element *root, Faults *faults)
{
    for (size_t i = 0; i < G_N_ELEMENTS(ROOTS); i++) {
        if (!schema->declares[i] || !element_is(root, ROOTS[i]))
            continue;
        g_autoptr(Validator) validator = validator_create(schema->compiled, on_violation, faults);
        validate_element(validator, root);
    }
}
