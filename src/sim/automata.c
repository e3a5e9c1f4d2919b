#include "sim/automata.h"

#include "scene/parallax.h"
#include "sim/evaluate.h"

void automaton_randomise(Sim *sim, Node *node)
{
    Cells *cells = node->cells;
    double density = node->automaton->density;
    for (int y = 0; !cells->was_randomised && density > 0 && y < cells->size.height; y++)
        for (int x = 0; x < cells->size.width; x++)
            if (random_fraction(&sim->scene->play.random) < density)
                cells_set(cells, x, y, true);
    cells->was_randomised = true;
}

static bool find_cell(const Sim *sim, const Node *node, Vec pointer, int *x, int *y)
{
    Size size = node->cells->size;
    Transform place = node_view_transform(sim->scene, node, &TRANSFORM_IDENTITY,
                                          parallax_of_viewport(sim->scene));
    Transform spread =
        transform_onto(0, 0, node->now.width / size.width, node->now.height / size.height);
    Transform to_viewport = transform_compose(&place, &spread);
    Transform to_cells;
    if (!node_is_shown(node) || !transform_invert(&to_viewport, &to_cells))
        return false;
    Vec at = transform_point(&to_cells, pointer);
    *x = floor_to_int(at.x + SHAPE_SKIN);
    *y = floor_to_int(at.y + SHAPE_SKIN);
    return *x >= 0 && *y >= 0 && *x < size.width && *y < size.height;
}

/* The pointer can cross many cells in one tick, so the whole line is drawn. */
static void draw_stroke(const Sim *sim, Node *node, Vec from, Vec to)
{
    enum { SAMPLES_PER_PIXEL = 2, MOST_SAMPLES = 1 << 14 };
    Vec way = vec_subtract(to, from);
    int samples = 1 + floor_to_int(lesser(vec_length(way) * SAMPLES_PER_PIXEL, MOST_SAMPLES));
    for (int i = 0; i < samples; i++) {
        int x = 0;
        int y = 0;
        if (find_cell(sim, node, vec_subtract(to, vec_scale(way, (double)i / samples)), &x, &y))
            cells_set(node->cells, x, y, node->cells->stroke_is_alive);
    }
}

/* A press toggles a cell, and a drag makes the cells that it passes the same. */
static void draw_with_pointer(Sim *sim, Node *node)
{
    const Controls *controls = sim->controls;
    Cells *cells = node->cells;
    Vec from = controls->earlier_pointer;
    for (int i = 0; i < controls->press_count; i++) {
        if (!binding_has(node->automaton->toggle, controls->presses[i].key))
            continue;
        int x = 0;
        int y = 0;
        from = controls->presses[i].pointer;
        cells->is_being_drawn_on = find_cell(sim, node, from, &x, &y);
        cells->stroke_is_alive = cells->is_being_drawn_on && !cells_get(cells, x, y);
        if (cells->is_being_drawn_on)
            cells_set(cells, x, y, cells->stroke_is_alive);
    }
    cells->is_being_drawn_on &= controls_held(controls, node->automaton->toggle) &&
                                !controls_released(controls, node->automaton->toggle);
    if (cells->is_being_drawn_on)
        draw_stroke(sim, node, from, controls->pointer);
}

void automaton_tick(Sim *sim, Node *node)
{
    uint64_t before = node->cells->serial;
    Context context = context_of(sim, node);
    automaton_randomise(sim, node);
    if (!world_holds_still(sim, node) &&
        world_timer(sim, &node->cells->elapsed, evaluate_or(&context, node->automaton->every, 0)))
        cells_advance(node->cells, node->automaton);
    if (!world_is_paused_for(sim, node))
        draw_with_pointer(sim, node);
    sim->has_changed |= node->cells->serial != before;
}
