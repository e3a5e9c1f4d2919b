/* When rules fire. Within a step, they fire in document order. */
#pragma once

#include "sim/evaluate.h"

/* Fires rule `index` of the context's owner, if it is not cooling down and its condition holds. */
void rule_fire(const Context *context, size_t index);

/* Fires the rules for keys, clicks and timers, and resumes those whose <wait> is over. */
void rules_on_input_and_time(Sim *sim);

/* Fires the `while` rules whose formulas hold. */
void rules_while_true(Sim *sim);

/* Fires the `start`, `when` and `change` rules, repeatedly until none is due. */
void rules_on_state(Sim *sim);

/* In actions.c: runs a rule's actions from after that many of its waits, up to the next. */
void actions_run(const Context *context, const Rule *rule, unsigned waits_passed);

/* In placement.c. False if there is nowhere to put it. */
bool placement_apply(const Context *context, Node *node, const Placement *placement);
