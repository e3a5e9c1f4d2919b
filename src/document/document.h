/* A level file as a tree of elements, each of which knows its place. Readers work from this tree
 * and never from a parser, so what an element means is written once however it was spelled. */
#pragma once

#include <stdint.h>

#include "base/fault.h"

/* How a value is written in its file, so that a message can quote it the same way. */
typedef enum {
    SPELT_AS_XML,
    SPELT_AS_JSON_STRING,
    SPELT_AS_JSON_WORD,
    SPELT_AS_JSON_LIST
} Spelling;

typedef struct {
    const char *name, *value;
    Place place;
    Spelling spelling;
    const char *key; /* its name in the JSON, if the conversion to TMX changed that */
} Attribute;

typedef struct Element Element;

struct Element {
    const char *name;
    Place place;
    Attribute *attributes;
    size_t attribute_count;
    const char *text; /* all the text directly inside it; never NULL */
    size_t text_length;
    Element *first_child, *next;
    bool is_from_json, is_array;
    bool has_lost_attribute; /* the schema has reported one, and taken it out */
    uint32_t index, length;  /* its position in a JSON array, and an array's own; nulls count */
    const Element *json;     /* the JSON object that it was converted from, if any */
    uint64_t checksum;       /* of its text, if it has a JsonSpan; otherwise 0 */
};

/* The bytes of a JSON object near the root, from its { to just after its }. */
typedef struct {
    Element *element;
    size_t start, end;
    Place opening;
    int depth; /* how many objects and arrays it is in */
} JsonSpan;

typedef struct {
    Element *root;          /* NULL if the file's structure cannot be read */
    Element *readable_part; /* of such a file, the tree as far as it was read; or NULL */
    bool is_cut_short;
    Faults *faults; /* those that the file has by itself */
    Faults *advice; /* warnings from Tiled's schema; NULL until an audit asks for them */
    GStringChunk *strings;
    GPtrArray *blocks;
    GArray *spans;           /* of JsonSpan, in no fixed order; NULL for XML */
    GPtrArray *grafts;       /* the Documents that json_update has parsed into it, or NULL */
    ptrdiff_t grafted_count; /* by how many elements they have changed the tree */
} Document;

/* NOLINTBEGIN(bugprone-macro-parentheses): they declare `child` and `item` */
#define FOR_EACH_CHILD(child, parent)                                                              \
    for (const Element *child = (parent)->first_child; child; child = child->next)

/* The children of the child called `name`, such as a JSON array. It or `object` may be absent. */
#define FOR_EACH_ITEM(item, object, name)                                                          \
    for (const Element *item = element_first_item(object, name); item; item = item->next)
/* NOLINTEND(bugprone-macro-parentheses) */

Document *document_create(void);
void document_free(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

/* An element with room for that many attributes. The document frees it. */
Element *document_add_element(Document *document, const char *name, Place place,
                              size_t attribute_count);

bool element_is(const Element *element, const char *name);

/* Each gives NULL if there is none. */
const Attribute *element_attribute(const Element *element, const char *name);
const char *element_value(const Element *element, const char *name);
const Element *element_child(const Element *element, const char *name);
const Element *element_first_item(const Element *object, const char *name);

/* The attribute's value, or else `fallback`. */
const char *element_value_or(const Element *element, const char *name, const char *fallback);

/* The attribute's place, or else the element's. */
Place element_place_of(const Element *element, const char *name);

bool element_has_text(const Element *element);

/* Whether it has an attribute or a child with one of the names, and whether the attribute `name`
 * has one of the values. Each list ends with NULL. Both are false if `element` is NULL. */
bool element_has_any(const Element *element, const char *const *names);
bool element_has_value(const Element *element, const char *name, const char *const *values);

/* For a message: <layer> and width="x", or for JSON, this layer and "width": "x". The caller frees
 * both. */
char *element_in_words(const Element *element);
char *attribute_in_words(const Attribute *attribute);

/* A message that the element needs that attribute. The caller frees it. */
char *element_lack_in_words(const Element *element, const char *name);

/* A hash of the element's name, attributes and children. Places and text do not count. */
uint32_t element_digest(const Element *element);
uint32_t element_own_digest(const Element *element); /* without its children */

/* text_suggestion for names in an array, which is left as it was. The caller frees it. */
char *suggest_from(const char *word, GPtrArray *names);
