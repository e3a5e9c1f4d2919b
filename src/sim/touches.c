#include "sim/touches.h"

#include <stdlib.h>

#include "sim/obstacles.h"
#include "sim/rules.h"
#include "sim/tick_budget.h"

/* In a Contact, this bit marks an edge or a kind of tile instead of a node's serial number. */
static const uint64_t NOT_A_NODE = (uint64_t)1 << 63;

typedef struct {
    Sim *sim;
    GArray *touches, *contacts;
    bool lists_all; /* and not only the touches whose rules are to fire */
} TouchSearch;

static int compare_contacts(const void *first, const void *second)
{
    const Contact *a = first;
    const Contact *b = second;
    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    return (a->second > b->second) - (a->second < b->second);
}

static Contact contact_of(uint64_t a, uint64_t b)
{
    return (Contact){MIN(a, b), MAX(a, b)};
}

void touches_assume_contact(Sim *sim, Contact contact)
{
    GArray *all = sim->scene->play.contacts;
    guint index = all->len;
    while (index > 0 && compare_contacts(&g_array_index(all, Contact, index - 1), &contact) > 0)
        index--;
    tick_budget_spend(sim, all->len - index);
    g_array_insert_val(all, index, contact);
}

void touches_assume(Sim *sim, const Node *a, const Node *b)
{
    if (bodies_of(sim->bodies, a) && bodies_of(sim->bodies, b))
        touches_assume_contact(sim, contact_of(a->state.serial, b->state.serial));
}

/* When in the tick the body first overlaps the other, or INFINITY. */
static double time_of_meeting(const Body *body, const Body *other)
{
    Shape shape = {body->start, body->shape.half, body->shape.radius};
    Shape obstacle = {other->start, other->shape.half, other->shape.radius, other->shape.slant};
    if (shape_overlaps(&shape, &obstacle))
        return 0;
    double from = 0;
    for (int i = 0; i <= body->bend_count; i++) {
        Bend to = i < body->bend_count ? body->bends[i] : (Bend){body->shape.centre, 1};
        Vec others_end = body_centre_at(other, to.time);
        Vec motion = vec_subtract(vec_subtract(to.centre, shape.centre),
                                  vec_subtract(others_end, obstacle.centre));
        Hit hit;
        if (shape_sweep(&shape, motion, &obstacle, &hit))
            return from + (to.time - from) * hit.time;
        if (to.struck && to.struck == other->node)
            return to.time;
        shape.centre = to.centre;
        obstacle.centre = others_end;
        from = to.time;
    }
    return INFINITY;
}

double touches_time_of_reaching(const Body *body, const GArray *obstacles)
{
    double time = INFINITY;
    for (guint i = 0; i < obstacles->len; i++) {
        Shape shape = g_array_index(obstacles, Obstacle, i).shape;
        time = lesser(time, time_of_meeting(body, &(Body){.shape = shape, .start = shape.centre}));
    }
    return time;
}

static Vicinity path_of(const Body *body)
{
    return (Vicinity){body->swept, body->shape.centre};
}

/* The same whichever of the two is asked, unless both are an editor's shapes. */
static double time_of_contact(const Body *a, const Body *b, GArray *scratch)
{
    g_array_set_size(scratch, 0);
    if (obstacles_of_contours(b->node, path_of(a), scratch))
        return touches_time_of_reaching(a, scratch);
    if (obstacles_of_contours(a->node, path_of(b), scratch))
        return touches_time_of_reaching(b, scratch);
    if (a->bend_count == 0 && b->bend_count == 0)
        return a < b ? time_of_meeting(a, b) : time_of_meeting(b, a);
    return lesser(a->bend_count ? time_of_meeting(a, b) : INFINITY,
                  b->bend_count ? time_of_meeting(b, a) : INFINITY);
}

/* The side of `shape` that meets the obstacle. Boxes that meet at a corner do so above or below. */
static Direction side_toward(const Shape *shape, const Shape *obstacle)
{
    const double graze = 0.01;
    Shape lowered = *shape;
    lowered.half.y = greater(shape->half.y - graze, 0);
    Vec normal;
    shape_depth(&lowered, obstacle, &normal);
    if (fabs(normal.y) >= 0.5) /* so that any slope that feet can stand on is below */
        return normal.y < 0 ? DOWN : UP;
    return normal.x < 0 ? RIGHT : LEFT;
}

static Shape shape_at(const Body *body, double time)
{
    Shape shape = body->shape;
    shape.centre = body_centre_at(body, time);
    return shape;
}

/* INFINITY if the body does not meet the obstacle. */
static double meet_obstacle(const Body *body, const Obstacle *obstacle, Direction *side)
{
    double time =
        time_of_meeting(body, &(Body){.shape = obstacle->shape, .start = obstacle->shape.centre});
    Shape shape = shape_at(body, isinf(time) ? 0 : time);
    *side = side_toward(&shape, &obstacle->shape);
    return time;
}

static Direction side_of_contact(const Body *body, const Body *other, double time, GArray *scratch)
{
    Shape shape = shape_at(body, time);
    Shape obstacle = shape_at(other, time);
    Direction side = side_toward(&shape, &obstacle);
    obstacles_of_contours(other->node, path_of(body), g_array_set_size(scratch, 0));
    double earliest = INFINITY;
    for (guint i = 0; i < scratch->len; i++) {
        Direction each = side;
        double met = meet_obstacle(body, &g_array_index(scratch, Obstacle, i), &each);
        side = met < earliest ? each : side;
        earliest = lesser(earliest, met);
    }
    return side;
}

/* Drops the obstacles that the body meets on other sides, or at a seam between two tiles. */
static void keep_on_sides(const Body *body, unsigned sides, GArray *obstacles)
{
    for (guint i = obstacles->len; i-- > 0;) {
        const Obstacle *obstacle = &g_array_index(obstacles, Obstacle, i);
        Direction side = LEFT;
        meet_obstacle(body, obstacle, &side);
        if (!(sides >> side & 1) || obstacle->covered_sides >> direction_opposite(side) & 1)
            g_array_remove_index_fast(obstacles, i);
    }
}

static void record_contact(TouchSearch *search, Touch touch, uint64_t other)
{
    if (isinf(touch.time) || !tick_budget_spend(search->sim, STEPS_OF_A_CONTACT))
        return;
    touch.contact = contact_of(touch.context.self->state.serial, other);
    g_array_append_val(search->contacts, touch.contact);
    const GArray *before = search->sim->scene->play.contacts;
    bool is_new = before->len == 0 || !bsearch(&touch.contact, before->data, before->len,
                                               sizeof(Contact), compare_contacts);
    if (search->lists_all ||
        (is_new && touch.is_on_its_side && !world_holds_still(search->sim, touch.context.owner)))
        g_array_append_val(search->touches, touch);
}

/* All the obstacles in the scratch array count as one thing, so a row of tiles is one contact. Each
 * choice of sides has a contact of its own, so that a wall is met while the floor is touched. */
static void record_scenery_contact(TouchSearch *search, Touch touch, const Body *body,
                                   uint64_t which)
{
    unsigned sides = node_rule(touch.context.owner, touch.rule)->sides;
    if (sides)
        keep_on_sides(body, sides, search->sim->obstacles);
    touch.time = touches_time_of_reaching(body, search->sim->obstacles);
    touch.order = G_MAXUINT;
    record_contact(search, touch, NOT_A_NODE | (uint64_t)sides << 59 | which);
}

static void search_subject(TouchSearch *search, Touch touch, const Rule *rule)
{
    Sim *sim = search->sim;
    const Node *self = touch.context.self;
    for (size_t i = 0; self->kind == NODE_LAYER && i < node_child_count(self); i++) {
        touch.context.self = node_child(self, i);
        if (!node_answers_to_any(touch.context.self, rule->subjects))
            search_subject(search, touch, rule);
    }
    const Body *body = bodies_of(sim->bodies, self);
    if (!body)
        return;
    for (const Name *name = rule->with; name && *name && sim->tile_layers->len > 0; name++) {
        obstacles_of_tiles(sim, (Name[]){*name, NULL}, path_of(body),
                           g_array_set_size(sim->obstacles, 0));
        touch.report = (Report){REPORT_TILE, *name};
        record_scenery_contact(search, touch, body, (uintptr_t)*name);
    }
    for (Direction side = 0; rule->edges.sides >> side; side++) {
        obstacles_of_edges(world_area(&touch.context, rule->edges.inside),
                           rule->edges.sides & 1U << side, body->swept,
                           g_array_set_size(sim->obstacles, 0));
        touch.report = (Report){REPORT_EDGE, (Name[]){"left", "right", "top", "bottom"}[side]};
        record_scenery_contact(search, touch, body,
                               (uint64_t)(side + 1) << 56 | (uintptr_t)rule->edges.inside);
    }

    const GPtrArray *near = rule->with ? world_near(sim, body->swept) : NULL;
    for (guint i = 0; near && i < near->len; i++) {
        const Body *other = near->pdata[i];
        if (!node_collides_as(other->node, rule->with) || nodes_are_nested(self, other->node))
            continue;
        /* Where either of the two could be the rule's subject, the first is. */
        if (other < body && node_collides_as(other->node, rule->subjects) &&
            node_collides_as(self, rule->with))
            continue;
        touch.context.other = other->node;
        touch.report = (Report){REPORT_TOUCH};
        touch.time = time_of_contact(body, other, sim->obstacles);
        touch.is_on_its_side =
            !rule->sides ||
            (!isinf(touch.time) &&
             rule->sides >> side_of_contact(body, other, touch.time, sim->obstacles) & 1);
        touch.order = MAX(self->state.slot, other->node->state.slot);
        record_contact(search, touch, other->node->state.serial);
    }
}

static int compare_touches(const void *first, const void *second)
{
    const Touch *a = first;
    const Touch *b = second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return a->context.other ? compare_contacts(&a->contact, &b->contact) : 0;
}

/* A node that one contact removes has no later ones. But every rule for that same contact fires, so
 * a bullet's rule and its target's both run. */
static void fire_in_order(GArray *touches)
{
    g_array_sort(touches, compare_touches);
    bool is_live = false;
    for (guint i = 0; i < touches->len; i++) {
        const Touch *touch = &g_array_index(touches, Touch, i);
        const Context *context = &touch->context;
        bool is_new = i == 0 || compare_contacts(&touch->contact, &touch[-1].contact) != 0;
        if (is_new)
            is_live = !context->self->state.is_removed &&
                      !(context->other && context->other->state.is_removed);
        if (is_live && (is_new || context->self != touch[-1].context.self))
            world_report(context, touch->report);
        if (is_live)
            rule_fire(context, touch->rule);
    }
}

static void search_all(TouchSearch *search)
{
    Sim *sim = search->sim;
    for (guint i = 0; i < sim->rule_owners->len; i++) {
        Node *owner = sim->rule_owners->pdata[i];
        for (size_t index = 0; index < node_rule_count(owner) && !owner->state.is_removed;
             index++) {
            const Rule *rule = node_rule(owner, index);
            if (rule->trigger != TRIGGER_TOUCH)
                continue;
            sim->current_place = &rule->place;
            Touch touch = {context_of(sim, owner), index, .is_on_its_side = true};
            g_autoptr(GPtrArray) subjects = world_select(&touch.context, rule->subjects);
            for (guint subject = 0; subject < subjects->len; subject++) {
                touch.context.self = subjects->pdata[subject];
                search_subject(search, touch, rule);
            }
        }
    }
    g_array_sort(search->contacts, compare_contacts);
}

static int compare_contacts_of_touches(const void *first, const void *second)
{
    return compare_contacts(&((const Touch *)first)->contact, &((const Touch *)second)->contact);
}

GArray *touches_of_node(Sim *sim, const Node *node)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Touch));
    g_autoptr(GArray) contacts = g_array_new(FALSE, FALSE, sizeof(Contact));
    search_all(&(TouchSearch){sim, all, contacts, .lists_all = true});
    GArray *own = g_array_new(FALSE, FALSE, sizeof(Touch));
    for (guint i = 0; i < all->len; i++) {
        const Touch *touch = &g_array_index(all, Touch, i);
        if (touch->context.self == node || touch->context.other == node)
            g_array_append_vals(own, touch, 1);
    }
    g_array_sort(own, compare_contacts_of_touches);
    return own;
}

/* A paused node does not press against its wall, but the contact has not ended. */
static void keep_paused_contacts(Sim *sim, GArray *contacts)
{
    const GArray *before = sim->scene->play.contacts;
    guint found = contacts->len;
    for (guint i = 0; i < before->len; i++) {
        Contact contact = g_array_index(before, Contact, i);
        if (world_is_paused_for(sim, world_by_serial(sim, contact.first)) &&
            world_is_paused_for(sim, world_by_serial(sim, contact.second)) &&
            !(found > 0 &&
              bsearch(&contact, contacts->data, found, sizeof(Contact), compare_contacts)))
            g_array_append_val(contacts, contact);
    }
    g_array_sort(contacts, compare_contacts);
}

void rules_on_touches(Sim *sim)
{
    g_autoptr(GArray) touches = g_array_new(FALSE, FALSE, sizeof(Touch));
    g_autoptr(GArray) contacts = g_array_new(FALSE, FALSE, sizeof(Contact));
    search_all(&(TouchSearch){sim, touches, contacts});
    if (tick_budget_is_spent(sim))
        return;
    if (sim->pauser)
        keep_paused_contacts(sim, contacts);
    GArray *remembered = sim->scene->play.contacts;
    sim->needs_next_tick |= touches->len > 0 || remembered->len != contacts->len;
    g_array_append_vals(g_array_set_size(remembered, 0), contacts->data, contacts->len);
    fire_in_order(touches);
}
