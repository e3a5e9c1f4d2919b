#include "reach/traps.h"

/* For each state, the states at the other ends of its edges. */
typedef struct {
    guint *starts, *ends;
} Adjacency;

static Adjacency adjacency_of(const Search *search, bool is_backwards)
{
    const Edge *edges = (const Edge *)search->edges->data;
    Adjacency next = {g_new0(guint, search->steps->len + 1), g_new(guint, search->edges->len + 1)};
    for (guint i = 0; i < search->edges->len; i++)
        next.starts[is_backwards ? edges[i].to : edges[i].from]++;
    for (guint i = 0; i < search->steps->len; i++)
        next.starts[i + 1] += next.starts[i];
    for (guint i = 0; i < search->edges->len; i++)
        next.ends[--next.starts[is_backwards ? edges[i].to : edges[i].from]] =
            is_backwards ? edges[i].from : edges[i].to;
    return next;
}

static void adjacency_release(Adjacency *adjacency)
{
    g_free(adjacency->starts);
    g_free(adjacency->ends);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Adjacency, adjacency_release)

/* Gives `first`, and all that it leads to through states of its present colour, a new colour.
 * Lists them in `members`, and returns whether they lead to no state of any other colour. */
static bool recolour(const Adjacency *next, guint *colours, guint first, guint colour,
                     GArray *members)
{
    guint old = colours[first];
    bool is_closed = true;
    colours[first] = colour;
    g_array_append_val(g_array_set_size(members, 0), first);
    for (guint i = 0; i < members->len; i++) {
        guint state = g_array_index(members, guint, i);
        for (guint edge = next->starts[state]; edge < next->starts[state + 1]; edge++) {
            guint other = next->ends[edge];
            if (colours[other] == old) {
                colours[other] = colour;
                g_array_append_val(members, other);
            }
            is_closed &= colours[other] == colour;
        }
    }
    return is_closed;
}

static void add_trap(const Search *search, const GArray *members, guint all_grounded)
{
    Reach *reach = search->reach;
    guint grounded = 0;
    Box ground = {0};
    for (guint i = 0; i < members->len; i++) {
        const MovementState *state = &search_step(search, g_array_index(members, guint, i))->state;
        Box box = search_box(search, state->position);
        if (state->is_grounded)
            ground = grounded++ == 0 ? box : box_union(ground, box);
    }
    if (grounded == 0 || 2 * grounded > all_grounded)
        return;
    g_array_append_val(reach->traps, ground);
    for (guint i = 0; i < members->len; i++) {
        Vec position = search_step(search, g_array_index(members, guint, i))->state.position;
        reach->cells[grid_index(&reach->grid, search_shape(search, position).centre)] |= CELL_TRAP;
    }
}

/* First, all states that lead to a way out are coloured as safe. Then each state that has no colour
 * yet becomes a root, and gives a new colour to all that lead to it. If a root leads only to states
 * of its own colour, all of those lead back to it and nowhere else, so they are a trap. */
void traps_find(const Search *search)
{
    enum { SAFE = 1 };
    Reach *reach = search->reach;
    g_array_set_size(reach->traps, 0);
    for (size_t i = 0; i < grid_count(&reach->grid); i++)
        reach->cells[i] &= (uint8_t)~CELL_TRAP;
    if (reach->gave_up)
        return;
    guint count = search->steps->len;
    g_auto(Adjacency) backwards = adjacency_of(search, true);
    g_autofree guint *colours = g_new0(guint, count);
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) roots = g_array_new(FALSE, FALSE, sizeof(guint));
    guint grounded = 0;
    for (guint i = 0; i < count; i++) {
        const Step *step = search_step(search, i);
        bool is_first_rest = step->state.is_grounded && grounded++ == 0;
        if (!colours[i] && (step->has_way_out || is_first_rest))
            recolour(&backwards, colours, i, SAFE, members);
    }
    guint colour = SAFE;
    for (guint i = count; i-- > 0;) {
        if (colours[i])
            continue;
        recolour(&backwards, colours, i, ++colour, members);
        g_array_append_val(roots, i);
    }
    if (roots->len == 0)
        return;
    g_auto(Adjacency) forwards = adjacency_of(search, false);
    for (guint i = roots->len; i-- > 0;)
        if (recolour(&forwards, colours, g_array_index(roots, guint, i), ++colour, members))
            add_trap(search, members, grounded);
}
