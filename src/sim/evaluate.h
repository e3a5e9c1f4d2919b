/* The value of a formula. It is always a finite number: what cannot be worked out, such as a
 * division by zero or a field of a node that is gone, is 0. */
#pragma once

#include "sim/world.h"

/* Nearer than this is equal, so that 0.1 + 0.2 = 0.3. */
#define EPSILON 1e-9

static inline bool is_true(double value)
{
    return fabs(value) > EPSILON;
}

double evaluate(const Context *context, const Formula *formula);

static inline double evaluate_or(const Context *context, const Formula *formula, double fallback)
{
    return !formula                          ? fallback
           : formula->kind == FORMULA_NUMBER ? formula->number
                                             : evaluate(context, formula);
}

static inline bool holds(const Context *context, const Formula *condition)
{
    return is_true(evaluate_or(context, condition, 1));
}

/* The variable of that name that is nearest the context's owner, or NULL. */
Variable *variable_in_scope(const Context *context, Name name);
