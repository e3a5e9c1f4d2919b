#include "base/path.h"
#include "document/values.h"
#include "project/walk/level.h"

ReachRule level_reach_rule(const Level *level)
{
    const Element *element = NULL;
    for (guint i = 0; i < level->settings->len; i++)
        if (element_is(level->settings->pdata[i], "reach"))
            element = level->settings->pdata[i];
    Faults *faults = level->loader->faults;
    if (!element || !value_flag(faults, element, "required", true))
        return (ReachRule){0};
    const char *from = element_value(element, "from");
    g_autofree char *path = from ? path_beside(element->place.file, from) : NULL;
    return (ReachRule){element->place, g_intern_string(element_value(element, "goals")),
                       g_intern_string(path), value_flag(faults, element, "allow-traps", false),
                       value_flag(faults, element, "allow-leaks", false)};
}
