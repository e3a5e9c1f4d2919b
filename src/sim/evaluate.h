/* The value of a formula. A number is always finite: what cannot be worked out, such as a division
 * by zero or a field of a node that is gone, is 0. A property that is absent is an empty text.
 *
 * A text lasts until the variable that it came from changes, or else to the end of the tick. */
#pragma once

#include "sim/world.h"

Value evaluate_value(const Context *context, const Formula *formula);

/* These three take NULL. Play goes on after a fault, so even a required attribute may have no
 * formula. */
static inline double evaluate_or(const Context *context, const Formula *formula, double fallback)
{
    return !formula                          ? fallback
           : formula->kind == FORMULA_NUMBER ? formula->constant.number
                                             : evaluate_value(context, formula).number;
}

static inline double evaluate(const Context *context, const Formula *formula)
{
    return evaluate_or(context, formula, 0);
}

static inline bool holds(const Context *context, const Formula *condition)
{
    return !condition || is_true(evaluate_value(context, condition));
}

/* A copy that lasts to the end of the tick. A number is spelt out, and no formula gives NULL. */
const char *evaluate_text(const Context *context, const Formula *formula);

/* The variable of that name that is nearest the context's owner, or NULL. */
Variable *variable_in_scope(const Context *context, Name name);

/* In texts.c. The first two copy a text so that it lasts to the end of the tick. */
Value text_keep(Sim *sim, Value value);
const char *text_spell(Sim *sim, Value value);
Value text_join(const Context *context, const TextPiece *pieces);

/* Part `number`, counted from 1, or an empty text. NULL `separators` are commas and white space. */
Value text_part(Sim *sim, const char *text, double number, const char *separators);

/* The property of that name. Failing that, the values of all that the name stands for, with commas
 * between: the items of a list, or those that match "key*" or "key*=value*". */
Value properties_read(Sim *sim, const GArray *properties, const char *name);

/* In members.c: a FORMULA_FIELD, a FORMULA_MEASURE or a FORMULA_MEMBER. */
Value member_read(const Context *context, const Formula *formula);

/* Does nothing if the query cannot be set, or the value makes no sense for it. */
void member_write(Sim *sim, Node *node, Query query, Value value);
