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

/* In touches.c: those for each contact that has begun in this tick, in the order of their times. */
void rules_on_touches(Sim *sim);

/* Counts two nodes as touching already. */
void touches_assume(Sim *sim, const Node *a, const Node *b);

/* Counts the node as touching already all that it overlaps. */
void touches_assume_all(Sim *sim, const Node *node);

/* In travel.c. The first ends play with a <restart> or a <go>, and the second begins it after one.
 */
void departure_begin(const Context *context, const Action *action, Place rule);
void arrival_apply(Sim *sim, const Arrival *arrival);

/* In actions.c: runs a rule's actions from after that many of its waits, up to the next. */
void actions_run(const Context *context, const Rule *rule, unsigned waits_passed);

/* In placement.c. False if there is nowhere to put it. */
bool placement_apply(const Context *context, Node *node, const Placement *placement);

/* When in the tick the body first overlaps one of a GArray of Obstacle, or INFINITY. */
double touches_time_of_reaching(const Body *body, const GArray *obstacles);
