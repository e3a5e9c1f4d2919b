/* The attributes and elements that an XSD allows, read from the XSD itself, so that a message can
 * say what would have been right. It understands only named types, groups and extensions, which is
 * how our schemas are written. */
#pragma once

#include "document/document.h"

/* One attribute or child element. `type` names its type. */
typedef struct {
    const char *name, *type;
    bool is_required;
} Declaration;

typedef struct {
    GArray *attributes, *children; /* of Declaration */
} ElementType;

typedef struct {
    const Element *xsd; /* borrowed */
    GArray *roots;      /* of Declaration: the possible root elements */
    GHashTable *types;  /* from a name to its ElementType */
} Vocabulary;

Vocabulary vocabulary_create(const Element *xsd);

/* NULL if it is not there. */
const Declaration *declarations_find(const GArray *declarations, const char *name);

/* The caller frees both results. See text_suggestion. */
char *declarations_suggest(const GArray *declarations, const char *name);

/* What a value of a simple type should be, as in "a number from 0 to 1", with a suggestion if the
 * type lists its values and one is near `value`. */
char *vocabulary_describe(const Vocabulary *vocabulary, const char *type, const char *value);
