/* Named values, and lists of them. A variable in a list owns its text. One that is passed by value
 * only borrows it. */
#pragma once

#include <string.h>

#include "scene/value.h"

typedef struct {
    Name name;
    Value value;
    bool is_kept; /* between runs */
} Variable;

/* Whether it is a fact about a map's object; see session/memory.h. No other name has a # in it. */
static inline bool variable_is_of_object(const Variable *variable)
{
    return strchr(variable->name, '#') != NULL;
}

/* Takes a copy of the text, which may be the variable's own. */
void variable_set(Variable *variable, Value value);

/* A list is a GArray of Variable. The copy of NULL is NULL. */
GArray *variables_create(void);
GArray *variables_copy(const GArray *variables);

/* NULL if there is none, or no list. */
Variable *variables_find(const GArray *variables, Name name);

/* The first appends without looking. The second replaces a variable of that name, if there is one.
 */
void variables_add(GArray *variables, Variable variable);
void variables_put(GArray *variables, Variable variable);
