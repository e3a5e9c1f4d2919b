/* Feeds a tree of elements to libxml2's XSD validator. The tree is replayed, instead of validated
 * during the parse, so that JSON can be validated too, each violation belongs to a known element,
 * and a wrong child can be left out, where it would silence the validator about its siblings. */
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

/* An element's children go between the two. Members that only JSON has are passed over. */
void validator_open(Validator *validator, const Element *element);
void validator_close(Validator *validator, const Element *element);

/* In violation.c: a message for a violation of a team's schema, which has no Vocabulary. The caller
 * frees it. */
char *violation_in_words(const Violation *violation);

/* In json_members.c: the members of Tiled's JSON that are not attributes in its XML, and so are not
 * in the schema. NULL-ended, and empty unless the element was converted from a JSON object. */
const char *const *tiled_json_members(const Element *element);
