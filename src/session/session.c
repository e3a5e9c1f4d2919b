#include "session/session.h"

#include "base/limits.h"
#include "session/looks.h"
#include "session/memory.h"
#include "session/merge.h"
#include "sim/edits.h"

struct Session {
    LoadOptions source;
    char *path, *name;
    Document *document;
    bool wants_level;
    Cause wanted_for; /* CAUSE_RELOAD whenever `load` is of the source */

    Load *load;
    Faults *faults;
    Sim *sim;
    Controls controls;
    uint64_t seed;
    Tick tick;
    GArray *kept;
    GArray *carried; /* the variables that a departure takes along, or NULL */
    bool forgets;    /* the next start is of a new game */

    Surveys *surveys;
    Game *game;
    Looks *looks;
    Memory *memory; /* NULL until the game's first level has started */

    /* How the present level was entered, which a restart repeats. Each may be NULL. */
    GArray *entry_variables;
    Arrival *arrival;

    int departures; /* in a row, with nothing in between */
    bool has_told_halt;

    GArray *events;
    guint events_taken;
};

Session *session_create(const LoadOptions *options, uint64_t seed)
{
    Session session = {*options,
                       .faults = faults_create(),
                       .seed = seed,
                       .kept = variables_create(),
                       .surveys = surveys_create(),
                       .events = g_array_new(FALSE, FALSE, sizeof(SessionEvent))};
    return g_memdup2(&session, sizeof session);
}

static void forget_entry(Session *session)
{
    g_clear_pointer(&session->entry_variables, g_array_unref);
    g_clear_pointer(&session->arrival, arrival_free);
}

void session_free(Session *session)
{
    sim_free(session->sim);
    load_free(session->load);
    faults_free(session->faults);
    document_free(session->document);
    g_clear_pointer(&session->carried, g_array_unref);
    g_array_unref(session->kept);
    forget_entry(session);
    memory_free(session->memory);
    looks_free(session->looks);
    game_free(session->game);
    surveys_free(session->surveys);
    g_array_unref(session->events);
    g_free(session->path);
    g_free(session->name);
    g_free(session);
}

static void tell(Session *session, SessionEvent event)
{
    g_array_append_val(session->events, event);
}

static void want_level(Session *session, Cause cause)
{
    g_assert(!session->wants_level);
    session->wants_level = true;
    session->wanted_for = cause;
    tell(session, (SessionEvent){EVENT_LEVEL_WANTED, .cause = cause});
}

static void want_file(Session *session, Cause cause, const char *path, const char *name)
{
    g_clear_pointer(&session->document, document_free);
    g_free(session->path);
    g_free(session->name);
    session->source.path = session->path = g_strdup(path);
    session->source.level = session->name = g_strdup(name);
    session->source.root = NULL;
    want_level(session, cause);
}

void session_open(Session *session, const char *path, const char *name)
{
    g_array_set_size(session->kept, 0);
    g_clear_pointer(&session->memory, memory_free);
    looks_free(session->looks);
    session->looks = looks_create();
    game_free(session->game);
    session->game = game_create(path, session->surveys);
    forget_entry(session);
    session->source.map = (MapChoice){0};
    want_file(session, CAUSE_OPEN, path, name);
}

void session_open_document(Session *session, Document *scene)
{
    session_open(session, scene->root->place.file, NULL);
    session->document = scene;
    session->source.root = scene->root;
}

void session_open_door(Session *session, Link door)
{
    const Scene *left = session_scene(session);
    door.entrance.from = left->map_path;
    door.entrance.from_level = door.level;
    session_open(session, door.to, link_level_to_open(&door, left->map_level));
    session->source.map.entrance = door.entrance;
}

void session_reload(Session *session)
{
    g_assert(session->load);
    want_level(session, CAUSE_RELOAD);
}

static void start(Session *session, Cause cause)
{
    Scene *scene = session->load->scene;
    bool is_afresh = cause != CAUSE_RELOAD;
    if (is_afresh)
        scene_set_variables(scene, session->entry_variables);
    if (!session->forgets)
        scene_set_variables(scene, session->kept);
    scene_set_variables(scene, session->carried);
    g_clear_pointer(&session->carried, g_array_unref);
    session->forgets = false;

    if (!session->memory)
        session->memory = memory_create(session->path, session->kept);
    memory_enter(session->memory, scene, is_afresh);
    sim_free(session->sim);
    session->sim =
        sim_create_arriving(scene, &session->controls, is_afresh ? session->arrival : NULL);
    session->has_told_halt = false;
    tell(session, (SessionEvent){EVENT_STARTED, .cause = cause});
}

static gboolean is_in(void *path, G_GNUC_UNUSED void *same, void *set)
{
    return g_hash_table_contains(set, path);
}

/* Any fault but a file that has become unreadable is accepted, and shows as a marker. */
bool session_accepts(const Session *session, const Load *fresh)
{
    const Load *base = session_reload_base(session);
    return fresh->scene && !(base && g_hash_table_find(fresh->unreadable, is_in, base->read));
}

bool session_swap(Session *session, Load **load)
{
    g_assert(session->events_taken == session->events->len);
    Load *fresh = *load;
    Load *base = session_reload_base(session);
    Cause cause = session->wanted_for;
    session->wants_level = false;
    faults_free(session->faults);
    session->faults = g_steal_pointer(&fresh->faults);
    if (!session_accepts(session, fresh)) {
        if (!base) {
            g_clear_pointer(&session->sim, sim_free);
            g_clear_pointer(&session->load, load_free);
            g_clear_pointer(&session->carried, g_array_unref);
            session->wanted_for = CAUSE_OPEN;
        }
        return false;
    }
    looks_apply(session->looks, fresh->scene);
    if (base) {
        sim_tidy(session->sim); /* or the merge would bring back what has just been removed */
        merge_play(fresh->scene, base->scene);
    } else {
        fresh->scene->play.random =
            cause == CAUSE_GO ? session->load->scene->play.random : (Random){session->seed};
    }
    *load = session->load;
    session->load = fresh;
    session->wanted_for = CAUSE_RELOAD;
    start(session, cause);
    return true;
}

void session_input(Session *session, InputEvent input)
{
    const Scene *scene = session_scene(session);
    input.in_world = scene ? scene_from_view(scene, input.in_scene) : input.in_scene;
    controls_apply(&session->controls, &input);
    tell(session, (SessionEvent){EVENT_INPUT, .input = input});
}

void session_restart(Session *session)
{
    if (!session->sim || session->wants_level)
        return;
    scene_start(session->load->scene);
    start(session, CAUSE_RESTART);
}

Tick session_advance(Session *session, Tick most)
{
    if (session->wants_level || session->events_taken < session->events->len)
        return 0;
    Sim *sim = session->sim;
    Tick passed = sim ? sim_advance(sim, sim_is_still(sim) ? most : MIN(most, 1)) : most;
    session->tick += passed;
    return passed;
}

void session_catch_up(Session *session)
{
    if (session->sim && !session->wants_level)
        sim_catch_up(session->sim);
}

static void tell_of_kept(Session *session)
{
    const Scene *scene = session->load->scene;
    for (size_t i = 0; i < node_variable_count(scene->root); i++) {
        const Variable *variable = node_variable(scene->root, i);
        if (!variable->is_kept)
            continue;
        const Variable *known = variables_find(session->kept, variable->name);
        if (values_are_identical(variable->value,
                                 (known ? known : node_variable(scene->written, i))->value))
            continue;
        variables_put(session->kept, *variable);
        tell(session, (SessionEvent){EVENT_KEPT_CHANGED, .kept = *variable});
    }
}

static void tell_of_memory(Session *session, bool is_leaving)
{
    g_autoptr(GArray) facts = g_array_new(FALSE, FALSE, sizeof(Variable));
    memory_update(session->memory, session->sim, is_leaving, facts);
    for (guint i = 0; i < facts->len; i++)
        tell(session,
             (SessionEvent){EVENT_KEPT_CHANGED, .kept = g_array_index(facts, Variable, i)});
}

static void tell_of_effects(Session *session)
{
    GArray *sounds = sim_sounds(session->sim);
    GArray *reports = sim_reports(session->sim);
    for (guint i = 0; i < sounds->len; i++)
        tell(session, (SessionEvent){EVENT_SOUND, .sound = g_array_index(sounds, Playback, i)});
    for (guint i = 0; i < reports->len; i++)
        tell(session, (SessionEvent){EVENT_REPORT, .report = g_array_index(reports, Report, i)});
    g_array_set_size(sounds, 0);
    g_array_set_size(reports, 0);
    tell_of_kept(session);
    tell_of_memory(session, false);
    if (!session->has_told_halt && faults_count(sim_faults(session->sim)) > 0) {
        session->has_told_halt = true;
        tell(session, (SessionEvent){EVENT_HALTED});
    }
}

static void begin_new_game(Session *session)
{
    session->forgets = true;
    memory_forget(session->memory);
    for (guint i = session->carried->len; i-- > 0;) /* those in "carry" are not marked as kept */
        if (g_array_index(session->carried, Variable, i).is_kept)
            g_array_remove_index(session->carried, i);
    forget_entry(session);
    tell(session, (SessionEvent){EVENT_OBJECTS_FORGOTTEN});
}

/* Within one scene, every variable comes along. */
static void go(Session *session, Departure *departure)
{
    Destination to = departure->to;
    forget_entry(session);
    if (!session->forgets) {
        tell_of_memory(session, true);
        session->entry_variables =
            to.scene ? NULL : variables_copy(session->load->scene->root->variables);
    }
    session->arrival = g_steal_pointer(&departure->arrival);
    session->source.map = to.map;
    if (to.scene)
        want_file(session, CAUSE_GO, to.scene, NULL);
    else
        want_level(session, CAUSE_GO);
}

/* A scene may leave again as soon as it starts. */
static void depart(Session *session, Departure *departure)
{
    if (session->departures++ >= LIMIT_RULE_ROUNDS) {
        sim_refuse_departure(session->sim);
        tell_of_effects(session);
        return;
    }
    Scene *scene = session->load->scene;
    const Action *action = departure->action;
    session->carried = scene_carry_variables(scene, action->leave.carry);
    if (action->leave.forgets)
        begin_new_game(session);
    if (action->kind == ACTION_GO) {
        go(session, departure);
    } else if (action->leave.forgets && map_is_chosen(&session->source.map)) {
        session->source.map = (MapChoice){0};
        want_level(session, CAUSE_GO);
    } else {
        scene_start(scene);
        start(session, CAUSE_RULE_RESTART);
    }
}

/* A departure waits until all earlier events have been taken, since they point into the scene. */
bool session_take_event(Session *session, SessionEvent *event)
{
    GArray *events = session->events;
    if (session->events_taken == events->len) {
        session->events_taken = g_array_set_size(events, 0)->len;
        if (session->wants_level)
            return false;
        if (session->sim)
            tell_of_effects(session);
        if (session->sim && events->len == 0 && sim_departure(session->sim))
            depart(session, sim_departure(session->sim));
    }
    if (events->len == 0) {
        session->departures = 0;
        return false;
    }
    *event = g_array_index(events, SessionEvent, session->events_taken++);
    return true;
}

bool session_wants_level(const Session *session)
{
    return session->wants_level;
}

const LoadOptions *session_source(const Session *session)
{
    return &session->source;
}

Game *session_game(const Session *session)
{
    return session->game;
}

Surveys *session_surveys(const Session *session)
{
    return session->surveys;
}

Load *session_reload_base(const Session *session)
{
    return session->wanted_for == CAUSE_RELOAD ? session->load : NULL;
}

Tick session_tick(const Session *session)
{
    return session->tick;
}

const Controls *session_controls(const Session *session)
{
    return &session->controls;
}

Load *session_load(const Session *session)
{
    return session->load;
}

Scene *session_scene(const Session *session)
{
    return session->load ? session->load->scene : NULL;
}

Sim *session_sim(const Session *session)
{
    return session->sim;
}

const Faults *session_faults(const Session *session)
{
    return session->faults;
}

GArray *session_kept(const Session *session)
{
    return session->kept;
}
