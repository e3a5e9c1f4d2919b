#include "reach/scene_search.h"

#include "base/limits.h"
#include "base/path.h"
#include "reach/facts.h"
#include "reach/goals.h"
#include "reach/run.h"
#include "reach/visit.h"

enum {
    RUN_TICKS = 80, /* a run goes on for longer while it finds new places */
    MOST_EXTRA_TICKS = 10 * TICKS_PER_SECOND,    /* in which to land, or to end a pause */
    PATIENCE_TICKS = 20 * 60 * TICKS_PER_SECOND, /* for which it goes on with nothing new */
    WIDEST_REGION = 6,                           /* in tiles */
    TILE_WITHOUT_MAP = 16,
};

/* The keys of a run that has touched a goal. */
typedef struct {
    Goal *goal;
    Visit *visit;
    GByteArray *keys;
} Candidate;

typedef struct {
    const LoadOptions *scene;
    AssetCache *assets;
    const ReachOptions *options;
    Faults *faults;
    GPtrArray *levels, *visits;
    Archive *archive;
    Facts *facts;
    GHashTable *candidates; /* by their goals */
    GHashTable *departures; /* a hash of each way out and fact that has been followed */
    Random random;
    int region_tiles; /* a moment is kept for each fact in each square of this size */
    int64_t ticks, ticks_at_progress;
} SceneSearch;

static uint64_t class_of_place(const Run *run, int tiles)
{
    Vec centre = box_centre(run->box);
    Size tile = run->level->tile;
    return hash_pair(hash_pair((uintptr_t)run->level, (uint64_t)tiles),
                     hash_pair((uint64_t)floor_to_int(centre.x / tile.width / tiles),
                               (uint64_t)floor_to_int(centre.y / tile.height / tiles)));
}

/* Returns whether any of its classes is new. */
static bool offer_moment(SceneSearch *search, const Run *run)
{
    const GArray *facts = facts_list(search->facts, run->sim, run->hero);
    uint64_t region = class_of_place(run, search->region_tiles);
    Moment *moment = NULL;
    bool is_new = false;
    for (guint i = 0; i <= facts->len; i++) {
        uint64_t class = i < facts->len ? hash_pair(region, g_array_index(facts, uint64_t, i))
                                        : class_of_place(run, 1);
        ClassState state = archive_visit(search->archive, class, run->keys->len);
        if (state == CLASS_HAS_MOMENT)
            continue;
        moment = moment ? moment : run_take_moment(run);
        archive_put(search->archive, class, moment);
        is_new |= state == CLASS_NEW;
    }
    moment_release(moment);
    if (is_new)
        search->ticks_at_progress = search->ticks;
    return is_new;
}

static Reach *level_of(SceneSearch *search, const Run *run)
{
    Sim *sim = run->sim;
    const Scene *scene = sim->scene;
    const char *path = g_intern_string(scene->map_path ? scene->map_path : scene->root->place.file);
    for (guint i = 0; i < search->levels->len; i++) {
        Reach *known = search->levels->pdata[i];
        if (known->level == scene->map_level && file_is_same(known->path, path))
            return known;
    }
    Size tile = sim->first_map ? sim->first_map->map->projection.cell : (Size){0};
    if (tile.width <= 0 || tile.height <= 0)
        tile = (Size){TILE_WITHOUT_MAP, TILE_WITHOUT_MAP};
    Reach *level =
        reach_create(path, scene->map_level, WALK_OFF, tile, world_area(&(Context){sim}, NULL));
    level->goals = goals_list(sim, run->hero, search->options->goals);
    if (sim->first_map)
        level->map_place = node_scene_transform(sim->first_map);
    g_ptr_array_add(search->levels, level);
    return level;
}

static void enter(SceneSearch *search, GByteArray *keys)
{
    Visit *visit = visit_create(search->scene, search->assets, keys, search->faults);
    if (!visit)
        return;
    g_ptr_array_add(search->visits, visit);
    Run run = {.visit = visit, .sim = session_sim(visit->session), .keys = keys};
    run_find_hero(&run);
    if (!run.hero || world_is_over(run.sim))
        return;
    Snapshot *untouched = snapshot_take(run.sim); /* listing goals may draw random numbers */
    run.level = level_of(search, &run);
    run.sim = snapshot_resume(untouched, &run.controls);
    snapshot_free(untouched);
    run_find_hero(&run);
    visit->arrival = run_take_moment(&run);
    offer_moment(search, &run);
    sim_free(run.sim);
}

/* A door is followed once more for each new fact that the hero takes through it. */
static void follow_departure(SceneSearch *search, const Run *run)
{
    const Destination *to = &sim_departure(run->sim)->to;
    uint64_t way = hash_pair(hash_pair((uintptr_t)run->level, (uintptr_t)to->scene),
                             hash_pair((uintptr_t)to->map.path, (uintptr_t)to->map.level));
    way = hash_pair(way, hash_pair((uint64_t)to->map.place.line, (uint64_t)to->map.place.column));
    const GArray *facts = facts_list(search->facts, run->sim, run->hero);
    bool is_new = false;
    for (guint i = 0; i <= facts->len; i++) {
        uint64_t class = i < facts->len ? hash_pair(way, g_array_index(facts, uint64_t, i)) : way;
        is_new |= g_hash_table_add(search->departures, g_memdup2(&class, sizeof class));
    }
    if (is_new)
        enter(search, run->keys);
}

static void candidate_free(void *candidate)
{
    g_byte_array_unref(((Candidate *)candidate)->keys);
    g_free(candidate);
}

static void note_place(SceneSearch *search, const Run *run)
{
    Reach *level = run->level;
    level->cells[grid_index(&level->grid, box_centre(run->box))] = CELL_REACHED;
    for (guint i = 0; i < level->goals->len; i++) {
        Goal *goal = reach_goal(level, i);
        goal_note_approach(goal, run->box);
        if (!run_reaches(run, goal) || g_hash_table_contains(search->candidates, goal))
            continue;
        Candidate candidate = {
            goal, run->visit,
            g_byte_array_append(g_byte_array_new(), run->keys->data, run->keys->len)};
        g_hash_table_insert(search->candidates, goal, g_memdup2(&candidate, sizeof candidate));
        search->ticks_at_progress = search->ticks;
    }
}

static int random_below(Random *random, size_t count)
{
    return (int)(random_bits(random) % count);
}

static Keys keys_toward(const Run *run, const Goal *goal)
{
    Vec target = box_centre(goal->box);
    Keys across = target.x < run->box.left ? HOLD_LEFT : target.x > run->box.right ? HOLD_RIGHT : 0;
    Keys upright = target.y < run->box.top ? HOLD_UP : target.y > run->box.bottom ? HOLD_DOWN : 0;
    return across | upright;
}

/* It mostly keeps to one way, as a player does, and sometimes waits. Return ends a dialogue. */
static Keys choose_keys(Random *random, const Run *run, Keys way)
{
    static const Keys others[] = {0, 0, HOLD_LEFT, HOLD_RIGHT};
    static const Keys upright[] = {0, 0, HOLD_UP, HOLD_DOWN};
    Keys keys = random_below(random, 2) ? way : others[random_below(random, G_N_ELEMENTS(others))];
    bool has_feet = node_find_feet(run->hero) != NULL;
    if (!has_feet || random_below(random, 2))
        keys |= upright[random_below(random, G_N_ELEMENTS(upright))];
    if (random_below(random, has_feet ? 2 : 8) == 0)
        keys |= HOLD_JUMP | (run_is_in_air(run) ? 0 : PRESS_JUMP);
    return random_below(random, run->sim->pauser ? 2 : 8) == 0 ? keys | HOLD_RETURN : keys;
}

/* With a goal, it heads for that at times. */
static void try_run(SceneSearch *search, const Moment *from, const Goal *goal)
{
    enum { LONGEST_HOLD = 40 };
    g_auto(Run) run;
    run_begin(&run, from);
    Keys way = random_below(&search->random, 2) ? HOLD_LEFT : HOLD_RIGHT;
    Keys keys = 0;
    int held_for = 0;
    bool steers = false;
    uint64_t last_place = class_of_place(&run, 1);
    for (int left = RUN_TICKS, extra = MOST_EXTRA_TICKS; left > 0;) {
        if (held_for-- == 0) {
            keys = choose_keys(&search->random, &run, way);
            held_for = run.sim->pauser ? 0 : random_below(&search->random, LONGEST_HOLD);
            steers = goal && random_below(&search->random, 3) == 0;
        }
        run_tick(&run, steers ? (keys & (Keys)~ALL_DIRECTIONS) | keys_toward(&run, goal) : keys);
        keys &= (Keys)~PRESS_JUMP;
        search->ticks++;
        note_place(search, &run);
        if (!run.hero || world_is_over(run.sim) || !run_is_in_level(&run))
            break;
        uint64_t place = class_of_place(&run, 1);
        bool is_busy = run_is_in_air(&run) || run.sim->pauser;
        left -= (left > 1 && !run.sim->pauser) || !is_busy || extra-- <= 0;
        if (is_busy || (place == last_place && left > 0))
            continue;
        last_place = place;
        if (offer_moment(search, &run))
            left = MAX(left, RUN_TICKS / 2);
    }
    faults_add_all(search->faults, sim_faults(run.sim));
    if (run.hero && run_is_leaving(&run))
        follow_departure(search, &run);
}

/* What a run starts near. A door that has been passed may still lead on with something new, such as
 * a key. */
typedef enum { AIM_NOTHING, AIM_OPEN_GOAL, AIM_DOOR } Aim;

/* One at random of those that fit the aim, or NULL. */
static const Goal *pick_goal(SceneSearch *search, Aim aim, const Reach **level)
{
    const Goal *picked = NULL;
    size_t count = 0;
    for (guint i = 0; aim != AIM_NOTHING && i < search->levels->len; i++) {
        const Reach *each = search->levels->pdata[i];
        for (guint j = 0; j < each->goals->len; j++) {
            const Goal *goal = reach_goal(each, j);
            bool fits = aim == AIM_DOOR ? goal->kind == GOAL_DOOR
                                        : !g_hash_table_contains(search->candidates, goal);
            if (fits && random_below(&search->random, ++count) == 0) {
                picked = goal;
                *level = each;
            }
        }
    }
    return picked;
}

/* Whenever it finds nothing new for long, it keeps the facts for smaller regions, which helps it to
 * carry a key through a narrow place. Returns false if it has met a limit. */
static bool explore(SceneSearch *search)
{
    static const Aim aims[] = {AIM_OPEN_GOAL, AIM_NOTHING, AIM_OPEN_GOAL, AIM_NOTHING, AIM_DOOR};
    size_t most = reach_most_states(search->options);
    for (size_t runs = 0;; runs++) {
        if (search->ticks - search->ticks_at_progress > PATIENCE_TICKS) {
            if (search->region_tiles == 1)
                return true;
            search->region_tiles /= 2;
            search->ticks_at_progress = search->ticks;
        }
        Aim aim = aims[runs % G_N_ELEMENTS(aims)];
        const Reach *level = NULL;
        const Goal *goal = pick_goal(search, aim, &level);
        if (!goal && aim == AIM_OPEN_GOAL)
            return true;
        if ((size_t)search->ticks > most || archive_weight(search->archive) > LIMIT_REACH_NODES ||
            search->visits->len > LIMIT_REACH_ARRIVALS)
            return false;
        Moment *from = archive_pick(search->archive, &search->random, level, goal);
        try_run(search, from, goal);
        moment_release(from);
    }
}

static void prove(const Candidate *candidate)
{
    g_auto(Run) run;
    run_begin(&run, candidate->visit->arrival);
    while (run.keys->len < candidate->keys->len && !world_is_over(run.sim)) {
        run_tick(&run, candidate->keys->data[run.keys->len]);
        for (guint i = 0; i < run.level->goals->len; i++) {
            Goal *goal = reach_goal(run.level, i);
            if (!goal->route && run_reaches(&run, goal))
                goal_set_route(goal, route_create(run.keys->data, run.keys->len),
                               box_centre(run.box));
        }
    }
}

/* The last goals first, since the route to one often passes those before it. */
static void prove_all(const SceneSearch *search, const Reach *level)
{
    for (guint i = level->goals->len; i-- > 0;) {
        const Candidate *candidate = g_hash_table_lookup(search->candidates, reach_goal(level, i));
        if (candidate && !candidate->goal->route)
            prove(candidate);
    }
}

void scene_search(const LoadOptions *scene, AssetCache *assets, const ReachOptions *options,
                  GPtrArray *levels, Faults *faults)
{
    SceneSearch search = {scene,
                          assets,
                          options,
                          faults,
                          g_ptr_array_new(),
                          g_ptr_array_new_with_free_func((GDestroyNotify)visit_free),
                          archive_create(),
                          facts_create(),
                          g_hash_table_new_full(NULL, NULL, NULL, candidate_free),
                          g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
                          .region_tiles = WIDEST_REGION};
    g_autoptr(GByteArray) no_keys = g_byte_array_new();
    enter(&search, no_keys);
    bool gave_up = search.levels->len > 0 && !explore(&search);
    archive_free(search.archive);
    for (guint i = 0; i < search.levels->len; i++) {
        Reach *level = search.levels->pdata[i];
        prove_all(&search, level);
        level->gave_up = gave_up;
    }
    g_ptr_array_extend_and_steal(levels, search.levels);
    g_ptr_array_unref(search.visits);
    facts_free(search.facts);
    g_hash_table_unref(search.candidates);
    g_hash_table_unref(search.departures);
}
