/* The values of a node that play can change. One table describes them, and loading, merging and
 * the state dump all work from it: a new field is a member here, a row in field.c and an attribute
 * in scene.xsd. */
#pragma once

#include <stddef.h>

#include "base/colour.h"

typedef struct {
    double x, y, width, height;
    double scale_x, scale_y, rotation;
    double pivot_x, pivot_y; /* the centre of rotation, as fractions of the size */
    double opacity, z;
    double vx, vy; /* pixels a second */
    Colour fill;   /* a shape's or text's colour; on anything else, a tint */
    bool visible, flip_x, flip_y;
    bool has_own_z; /* z was given, and so does not follow its feet */
    bool frozen;    /* its behaviours and rules do not run, nor do its children's */
} Fields;

typedef enum { FIELD_NUMBER, FIELD_FLAG, FIELD_COLOUR } FieldType;

typedef struct {
    const char *name;
    FieldType type;
    size_t offset, size;
} Field;

/* Ends with a NULL name. */
extern const Field FIELDS[];
extern const Fields DEFAULT_FIELDS;

/* NULL if there is none. */
const Field *field_named(const char *name);

/* For a number or a flag. Setting keeps the value within what the field can mean. */
double field_get(const Fields *fields, const Field *field);
void field_set(Fields *fields, const Field *field, double value);

bool field_equal(const Fields *a, const Fields *b, const Field *field);
void field_copy(Fields *to, const Fields *from, const Field *field);
bool fields_equal(const Fields *a, const Fields *b);

static inline void *field_in(Fields *fields, const Field *field)
{
    return (char *)fields + field->offset;
}

static inline const void *field_of(const Fields *fields, const Field *field)
{
    return (const char *)fields + field->offset;
}
