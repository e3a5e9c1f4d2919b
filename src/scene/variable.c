#include "scene/variable.h"

static void release_text(void *variable)
{
    g_free((char *)((Variable *)variable)->value.text);
}

void variable_set(Variable *variable, Value value)
{
    value.text = g_strdup(value.text);
    release_text(variable);
    variable->value = value;
}

GArray *variables_create(void)
{
    GArray *variables = g_array_new(FALSE, FALSE, sizeof(Variable));
    g_array_set_clear_func(variables, release_text);
    return variables;
}

GArray *variables_copy(const GArray *variables)
{
    GArray *copy = variables ? variables_create() : NULL;
    for (guint i = 0; variables && i < variables->len; i++)
        variables_add(copy, g_array_index(variables, Variable, i));
    return copy;
}

Variable *variables_find(const GArray *variables, Name name)
{
    for (guint i = 0; variables && i < variables->len; i++)
        if (g_array_index(variables, Variable, i).name == name)
            return &g_array_index(variables, Variable, i);
    return NULL;
}

void variables_add(GArray *variables, Variable variable)
{
    variable.value.text = g_strdup(variable.value.text);
    g_array_append_val(variables, variable);
}

void variables_put(GArray *variables, Variable variable)
{
    Variable *known = variables_find(variables, variable.name);
    if (!known) {
        variables_add(variables, variable);
        return;
    }
    known->is_kept = variable.is_kept;
    variable_set(known, variable.value);
}
