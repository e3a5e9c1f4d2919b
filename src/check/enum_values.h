/* The values of an enum, as Tiled's or LDtk's project lists them. */
#pragma once

#include "document/document.h"

typedef struct {
    const char *name;
    const Element *first; /* the others are its siblings; NULL if there are none */
    const char *key;      /* the attribute that holds each value */
} EnumValues;

/* Warns unless the value is one of them. `owner` is, say, `the property "key"`. */
void enum_values_audit(Faults *faults, EnumValues values, const char *owner, const char *value,
                       Place place);
