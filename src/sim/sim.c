#include "sim/sim.h"

#include "sim/animations.h"
#include "sim/arrival.h"
#include "sim/automata.h"
#include "sim/behaviours.h"
#include "sim/camera.h"
#include "sim/displays.h"
#include "sim/mover.h"
#include "sim/pause.h"
#include "sim/routes.h"
#include "sim/rules.h"
#include "sim/tick_budget.h"
#include "sim/touches.h"

static void choose_music(Sim *sim)
{
    const GArray *all = sim->scene->music;
    Context context = context_of(sim, sim->scene->root);
    guint first = 0;
    while (first < all->len && !holds(&context, g_array_index(all, Playback, first).condition))
        first++;
    sim->music = first < all->len ? g_array_index(all, Playback, first) : (Playback){0};
}

static void randomise_automata(Sim *sim)
{
    for (guint i = 0; i < sim->self_updating->len; i++)
        if (((Node *)sim->self_updating->pdata[i])->kind == NODE_AUTOMATON)
            automaton_randomise(sim, sim->self_updating->pdata[i]);
}

/* The last part of a tick, and of sim_catch_up. It ends the budget that the caller began. */
static void finish_step(Sim *sim, FollowMoment moment)
{
    rules_on_state(sim);
    sim_tidy(sim);
    for (guint i = 0; i < sim->self_updating->len && !tick_budget_is_spent(sim); i++) {
        Node *node = sim->self_updating->pdata[i];
        sim->current_place = &node->place;
        if (node->visible_if)
            visibility_refresh(sim, node);
        if (node->kind == NODE_TEXT && (node->text.content || node->text.reveal))
            text_refresh(sim, node, moment == FOLLOW_AFTER_TICK);
        else if (node->kind == NODE_SPRITE && !world_is_paused_for(sim, node))
            animation_choose(sim, node);
    }
    choose_music(sim);
    if (!sim->pauser)
        camera_follow(sim, moment);
    pause_update(sim);
    sim->has_untaken_change |= sim->has_changed;
    tick_budget_end(sim);
}

static void catch_up(Sim *sim, const Arrival *arrival)
{
    sim->has_edits = false;
    tick_budget_begin(sim);
    sim_tidy(sim);
    randomise_automata(sim);
    if (arrival)
        arrival_apply(sim, arrival);
    finish_step(sim, sim->scene->play.age == 0 ? FOLLOW_AT_START : FOLLOW_AFTER_EDIT);
}

void sim_catch_up(Sim *sim)
{
    if (sim->has_edits)
        catch_up(sim, NULL);
}

Sim *sim_create_idle(Scene *scene, Controls *controls)
{
    Sim *sim = g_new0(Sim, 1);
    sim->scene = scene;
    sim->controls = controls;
    sim->nodes = g_ptr_array_new();
    sim->rule_owners = g_ptr_array_new();
    sim->tile_layers = g_ptr_array_new();
    sim->self_updating = g_ptr_array_new();
    sim->pausers = g_ptr_array_new();
    sim->levels = g_ptr_array_new();
    sim->texts = g_string_chunk_new(1024);
    sim->by_name = name_index_create();
    sim->layers_by_tile_name = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    sim->bodies = bodies_create();
    sim->obstacles = g_array_new(FALSE, FALSE, sizeof(Obstacle));
    sim->faults = faults_create();
    sim->sounds = g_array_new(FALSE, FALSE, sizeof(Playback));
    sim->reports = g_array_new(FALSE, FALSE, sizeof(Report));
    sim->most_weight = LIMIT_NODES_IN_PLAY + node_weight(scene->written);

    sim->needs_tidying = sim->has_stale_names = true;
    sim_tidy(sim);
    return sim;
}

Sim *sim_create_arriving(Scene *scene, Controls *controls, const Arrival *arrival)
{
    Sim *sim = sim_create_idle(scene, controls);
    catch_up(sim, arrival);
    return sim;
}

Sim *sim_create(Scene *scene, Controls *controls)
{
    return sim_create_arriving(scene, controls, NULL);
}

void sim_free(Sim *sim)
{
    if (!sim)
        return;
    g_ptr_array_unref(sim->nodes);
    g_ptr_array_unref(sim->rule_owners);
    g_ptr_array_unref(sim->tile_layers);
    g_ptr_array_unref(sim->self_updating);
    g_ptr_array_unref(sim->pausers);
    g_ptr_array_unref(sim->levels);
    g_string_chunk_free(sim->texts);
    routes_free(sim->routes);
    arrival_free(sim->departure.arrival);
    name_index_free(sim->by_name);
    g_clear_pointer(&sim->by_serial, g_hash_table_unref);
    g_hash_table_unref(sim->layers_by_tile_name);
    bodies_free(sim->bodies);
    g_array_unref(sim->obstacles);
    faults_free(sim->faults);
    g_array_unref(sim->sounds);
    g_array_unref(sim->reports);
    g_free(sim);
}

/* Walls and platforms move first, so that what they push or carry keeps up in the same tick. */
static void move_nodes(Sim *sim)
{
    guint count = sim->nodes->len;
    bool any_are_left = true;
    for (int can_be_blocked = 0; can_be_blocked < 2 && any_are_left; can_be_blocked++) {
        any_are_left = false;
        for (guint i = 0; i < count && !world_is_over(sim); i++) {
            Node *node = sim->nodes->pdata[i];
            sim->current_place = &node->place;
            if (!node->state.is_removed && mover_can_be_blocked(node) == can_be_blocked)
                behaviours_tick(sim, node);
            else
                any_are_left = true;
        }
    }
}

static void tick(Sim *sim)
{
    g_assert(!sim->has_edits); /* sim_catch_up has run */
    tick_budget_begin(sim);
    sim->has_changed = false;
    sim->ticks_run++;
    if (sim->pauser)
        pause_tick(sim);
    else
        sim->scene->play.age++;
    /* A tap is held for this tick, but not the next. */
    sim->needs_next_tick = sim->controls->has_events;
    bodies_begin_tick(sim->bodies);
    rules_on_input_and_time(sim);
    if (sim->has_changed)
        rules_on_state(sim);

    move_nodes(sim);
    for (guint i = 0; i < sim->self_updating->len; i++)
        if (((Node *)sim->self_updating->pdata[i])->kind == NODE_AUTOMATON)
            automaton_tick(sim, sim->self_updating->pdata[i]);
    rules_on_touches(sim);
    rules_while_true(sim);
    finish_step(sim, FOLLOW_AFTER_TICK);

    controls_end_tick(sim->controls);
    /* A tick that changed nothing would change nothing again. */
    sim->is_still = !sim->has_changed && !sim->needs_next_tick;
}

bool sim_is_still(const Sim *sim)
{
    return faults_count(sim->faults) > 0 || (sim->is_still && !sim->controls->has_events);
}

Tick sim_advance(Sim *sim, Tick ticks)
{
    for (Tick done = 0; done < ticks; done++) {
        sim_catch_up(sim);
        if (sim->departure.action)
            return done;
        if (sim_is_still(sim)) {
            controls_end_tick(sim->controls);
            sim->scene->play.age += sim->pauser ? 0 : ticks - done;
            break;
        }
        tick(sim);
    }
    return ticks;
}

bool sim_take_change(Sim *sim)
{
    bool has_changed = sim->has_untaken_change;
    sim->has_untaken_change = false;
    return has_changed;
}

Departure *sim_departure(Sim *sim)
{
    return sim->departure.action ? &sim->departure : NULL;
}

void sim_refuse_departure(Sim *sim)
{
    g_assert(sim->departure.action);
    world_halt(sim, sim->departure.rule,
               "this rule leaves the scene as soon as it starts, again and again without end");
    arrival_free(sim->departure.arrival);
    sim->departure = (Departure){0};
}

const Faults *sim_faults(const Sim *sim)
{
    return sim->faults;
}

GArray *sim_sounds(Sim *sim)
{
    return sim->sounds;
}

GArray *sim_reports(Sim *sim)
{
    return sim->reports;
}

const Playback *sim_music(const Sim *sim)
{
    return sim->music.sound ? &sim->music : NULL;
}
