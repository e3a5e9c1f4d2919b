/* The rules for touches. Play remembers the contacts of the last tick, and a rule fires only for a
 * contact that is new. */
#pragma once

#include "sim/world.h"

/* A contact, and one rule that looks for it. */
typedef struct {
    Context context;
    size_t rule; /* its index in the context's owner */
    Contact contact;
    double time;
    Report report;
    bool is_on_its_side; /* the one that its rule asks for, if any */
    guint order;         /* in which contacts were found, the same for each rule of one contact */
} Touch;

/* Fires the rules for each contact that has begun in this tick, in the order of their times. */
void rules_on_touches(Sim *sim);

/* Each counts a contact as begun already, so that no rule fires for it. */
void touches_assume(Sim *sim, const Node *a, const Node *b);
void touches_assume_contact(Sim *sim, Contact contact);

/* A new GArray with a Touch for each rule of each contact that the node has now, new or not. Those
 * of one contact are next to each other. */
GArray *touches_of_node(Sim *sim, const Node *node);

/* When in the tick the body first overlaps one of a GArray of Obstacle, or INFINITY. */
double touches_time_of_reaching(const Body *body, const GArray *obstacles);
