/* The custom properties that an editor gives to a layer, an object or a tile. */
#pragma once

#include "base/fault.h"
#include "scene/name.h"

/* The members of a class or a list are named "outer.inner". */
typedef struct {
    Name name, type;
    const char *value;
    Place place;
    bool is_inherited; /* from its tile or its class */
} Property;

/* `properties` is a GArray of Property, or NULL. */
const Property *property_find(const GArray *properties, const char *name);
