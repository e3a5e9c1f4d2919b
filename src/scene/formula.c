#include "scene/formula.h"

const char *const MEASURE_NAMES[] = {"left",       "top",        "right",   "bottom",
                                     "center-x",   "center-y",   "heading", "grounded",
                                     "population", "generation", NULL};

G_STATIC_ASSERT(G_N_ELEMENTS(MEASURE_NAMES) == MEASURE_GENERATION + 2);

Variable *variables_find(const GArray *variables, Name name)
{
    for (guint i = 0; variables && i < variables->len; i++)
        if (g_array_index(variables, Variable, i).name == name)
            return &g_array_index(variables, Variable, i);
    return NULL;
}

void variables_put(GArray *variables, Variable variable)
{
    Variable *known = variables_find(variables, variable.name);
    if (known)
        *known = variable;
    else
        g_array_append_val(variables, variable);
}
