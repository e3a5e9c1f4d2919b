#include "sim/expansion.h"

#include "sim/tick_budget.h"

/* The assignment to the variable that an action makes, or NULL. */
static const Assignment *assignment_to(const Action *action, Name variable)
{
    bool assigns = action->kind == ACTION_SET || action->kind == ACTION_ADD;
    for (guint i = 0; assigns && i < action->assignments->len; i++) {
        const Assignment *each = &g_array_index(action->assignments, Assignment, i);
        if (each->target->kind == FORMULA_VARIABLE && each->target->name == variable)
            return each;
    }
    return NULL;
}

/* The formula that the rule has surely given to the variable before the action at `*index`, which
 * then becomes the index of that <set>. NULL if there is none. */
static const Formula *value_given(const Rule *rule, guint *index, Name variable)
{
    const Action *loop = rule_loop_round(rule, *index);
    guint set = *index;
    const Assignment *found = NULL;
    while (!found && set-- > 0 && rule_action(rule, set) != loop &&
           rule_action(rule, set)->kind != ACTION_WAIT)
        found = assignment_to(rule_action(rule, set), variable);
    if (!found || rule_action(rule, set)->kind != ACTION_SET || rule_action(rule, set)->condition)
        return NULL;
    for (guint start = 0; start < set; start++) {
        const Action *block = rule_action(rule, start);
        bool is_block = block->kind == ACTION_DO || block->kind == ACTION_ELSE;
        if (is_block && set <= start + block->block_length && *index > start + block->block_length)
            return NULL;
    }
    *index = set;
    return found->value;
}

static void *keep_part(Expansion *expansion, const void *part, size_t size)
{
    g_ptr_array_add(expansion->parts, g_memdup2(part, size));
    return expansion->parts->pdata[expansion->parts->len - 1];
}

const Formula *expand_variables(Expansion *expansion, const Formula *formula, guint index)
{
    if (formula && formula->kind == FORMULA_VARIABLE) {
        bool has_room =
            expansion->parts->len < LIMIT_FORMULA_PARTS && tick_budget_spend(expansion->sim, index);
        const Formula *given =
            has_room ? value_given(expansion->rule, &index, formula->name) : NULL;
        expansion->has_unknown |= !given;
        return given ? expand_variables(expansion, given, index) : formula;
    }
    if (!formula)
        return NULL;
    Formula *copy = keep_part(expansion, formula, sizeof *formula);
    for (int i = 0; i < MOST_OPERANDS; i++)
        copy->operands[i] = expand_variables(expansion, formula->operands[i], index);
    if (!formula->pieces)
        return copy;
    size_t count = 0;
    while (formula->pieces[count].value)
        count++;
    TextPiece *pieces = keep_part(expansion, formula->pieces, (count + 1) * sizeof(TextPiece));
    for (size_t i = 0; i < count; i++)
        pieces[i].value = expand_variables(expansion, pieces[i].value, index);
    copy->pieces = pieces;
    return copy;
}
