#include "scene/field.h"

#include <string.h>

#include "base/geometry.h"
#include "base/limits.h"

#define FIELD(name, type, member)                                                                  \
    {                                                                                              \
        name, type, offsetof(Fields, member), sizeof DEFAULT_FIELDS.member                         \
    }

const Fields DEFAULT_FIELDS = {
    .scale_x = 1,
    .scale_y = 1,
    .pivot_x = 0.5,
    .pivot_y = 0.5,
    .opacity = 1,
    .fill = {255, 255, 255, 255},
    .visible = true,
};

const Field FIELDS[] = {
    FIELD("x", FIELD_NUMBER, x),
    FIELD("y", FIELD_NUMBER, y),
    FIELD("width", FIELD_NUMBER, width),
    FIELD("height", FIELD_NUMBER, height),
    FIELD("visible", FIELD_FLAG, visible),
    FIELD("scale-x", FIELD_NUMBER, scale_x),
    FIELD("scale-y", FIELD_NUMBER, scale_y),
    FIELD("rotation", FIELD_NUMBER, rotation),
    FIELD("pivot-x", FIELD_NUMBER, pivot_x),
    FIELD("pivot-y", FIELD_NUMBER, pivot_y),
    FIELD("flip-x", FIELD_FLAG, flip_x),
    FIELD("flip-y", FIELD_FLAG, flip_y),
    FIELD("opacity", FIELD_NUMBER, opacity),
    FIELD("z", FIELD_NUMBER, z),
    FIELD("vx", FIELD_NUMBER, vx),
    FIELD("vy", FIELD_NUMBER, vy),
    FIELD("fill", FIELD_COLOUR, fill),
    FIELD("frozen", FIELD_FLAG, frozen),
    {0},
};

const Field *field_named(const char *name)
{
    for (const Field *field = FIELDS; field->name; field++)
        if (strcmp(field->name, name) == 0)
            return field;
    return NULL;
}

double field_get(const Fields *fields, const Field *field)
{
    const void *value = field_of(fields, field);
    return field->type == FIELD_FLAG ? *(const bool *)value : *(const double *)value;
}

void field_set(Fields *fields, const Field *field, double value)
{
    if (field->type == FIELD_FLAG) {
        *(bool *)field_in(fields, field) = value != 0;
        return;
    }
    double *number = field_in(fields, field);
    fields->has_own_z |= number == &fields->z;
    bool is_size = number == &fields->width || number == &fields->height ||
                   number == &fields->scale_x || number == &fields->scale_y;
    double least = is_size || number == &fields->opacity ? 0 : -LIMIT_COORDINATE;
    *number = lesser(greater(value, least), number == &fields->opacity ? 1 : LIMIT_COORDINATE);
}

bool field_equal(const Fields *a, const Fields *b, const Field *field)
{
    return memcmp(field_of(a, field), field_of(b, field), field->size) == 0;
}

void field_copy(Fields *to, const Fields *from, const Field *field)
{
    memcpy(field_in(to, field), field_of(from, field), field->size);
    if (field->offset == offsetof(Fields, z))
        to->has_own_z = from->has_own_z;
}

bool fields_equal(const Fields *a, const Fields *b)
{
    if (memcmp(a, b, offsetof(Fields, frozen) + sizeof a->frozen) == 0) /* as is usual */
        return true;
    for (const Field *field = FIELDS; field->name; field++)
        if (!field_equal(a, b, field))
            return false;
    return true;
}
