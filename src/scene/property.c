#include "scene/property.h"

#include <string.h>

const Property *property_find(const GArray *properties, const char *name)
{
    for (guint i = 0; properties && i < properties->len; i++)
        if (strcmp(g_array_index(properties, Property, i).name, name) == 0)
            return &g_array_index(properties, Property, i);
    return NULL;
}
