/* Feeds a tree of elements to libxml2's XSD validator. Validating the tree, and not during the
 * parse, lets us validate JSON too, tie each violation to its element, and skip an unknown child,
 * after which libxml2 would ignore the siblings. */
#pragma once

#include <libxml/xmlschemas.h>

#include "document/document.h"
#include "document/libxml.h"

typedef struct Validator Validator;

typedef enum { VALIDATING_START, VALIDATING_TEXT, VALIDATING_END } ValidationStep;

typedef struct {
    const Element *element;
    const Attribute *attribute; /* NULL if the element as a whole is at fault */
    ValidationStep step;        /* which tells apart errors that share a code */
    const xmlError *error;
} Violation;

typedef void (*ViolationHandler)(void *context, const Violation *violation);

Validator *validator_create(xmlSchema *schema, ViolationHandler handler, void *context);
void validator_free(Validator *validator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Validator, validator_free)

/* Validate an element's children between these two calls. JSON-only members are skipped. */
void validator_open(Validator *validator, const Element *element);
void validator_close(Validator *validator, const Element *element);

/* In violation.c: a message for a violation of a team's schema, which has no Vocabulary. The caller
 * frees it. */
char *violation_in_words(const Violation *violation);

/* In json_members.c: the members of Tiled's JSON that are not attributes in its XML, and so are not
 * in the schema. NULL-ended, and empty unless the element was converted from a JSON object. */
const char *const *tiled_json_members(const Element *element);
