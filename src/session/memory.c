#include "session/memory.h"

#include "base/path.h"
#include "sim/edits.h"

/* An object of the present level that is remembered. */
typedef struct {
    char *key;
    uint64_t serial; /* 0 once its removal has been noted */
    GArray *noted;   /* its variables, as they are remembered or else written; may be NULL */
    bool is_kept;
} Watched;

struct Memory {
    const char *first_scene; /* interned */
    GHashTable *facts;       /* from a name to its Variable */
    GArray *watched;
    bool keeps_any;
};

static void fact_free(void *fact)
{
    variable_set(fact, (Value){0});
    g_free(fact);
}

static const Variable *note_fact(Memory *memory, const char *name, Value value)
{
    Variable *fact = g_hash_table_lookup(memory->facts, name);
    if (!fact) {
        fact = g_memdup2(&(Variable){name_intern(name), .is_kept = true}, sizeof(Variable));
        g_hash_table_insert(memory->facts, (void *)fact->name, fact);
    }
    variable_set(fact, value);
    return fact;
}

static void release_watched(void *data)
{
    Watched *watched = data;
    g_free(watched->key);
    g_clear_pointer(&watched->noted, g_array_unref);
}

Memory *memory_create(const char *first_scene, const GArray *kept)
{
    Memory *memory = g_new(Memory, 1);
    *memory = (Memory){g_intern_string(first_scene),
                       g_hash_table_new_full(g_str_hash, g_str_equal, NULL, fact_free),
                       g_array_new(FALSE, FALSE, sizeof(Watched))};
    g_array_set_clear_func(memory->watched, release_watched);
    for (guint i = 0; i < kept->len; i++)
        if (variable_is_of_object(&g_array_index(kept, Variable, i)))
            note_fact(memory, g_array_index(kept, Variable, i).name,
                      g_array_index(kept, Variable, i).value);
    return memory;
}

void memory_free(Memory *memory)
{
    if (!memory)
        return;
    g_hash_table_unref(memory->facts);
    g_array_unref(memory->watched);
    g_free(memory);
}

void memory_forget(Memory *memory)
{
    g_hash_table_remove_all(memory->facts);
    g_array_set_size(memory->watched, 0);
}

typedef struct {
    Memory *memory;
    const Scene *scene;
    bool restores;
    GHashTable *in_play; /* each written node's copy */
    const char *file;    /* the last that was met, and how keys spell it */
    char *spelling;
} Entering;

/* An object from before Tiled gave out ids is known by its position. */
static char *key_of(Entering *entering, const Node *object)
{
    if (entering->file != object->place.file) {
        entering->file = object->place.file;
        g_autofree char *path = path_from(entering->memory->first_scene, entering->file);
        g_autofree char *valid = g_utf8_make_valid(path, -1);
        const char *level =
            entering->file == entering->scene->map_path ? entering->scene->map_level : NULL;
        g_free(entering->spelling);
        entering->spelling = g_strjoin(":", valid, level, NULL);
    }
    if (object->editor_id)
        return g_strdup_printf("%s#%u", entering->spelling, object->editor_id);
    return g_strdup_printf("%s#%s@%d,%d", entering->spelling, object->id ? object->id : "",
                           floor_to_int(object->now.x), floor_to_int(object->now.y));
}

static void watch(Entering *entering, const Node *written, bool is_kept)
{
    Memory *memory = entering->memory;
    Node *node = g_hash_table_lookup(entering->in_play, written);
    Watched watched = {key_of(entering, written), node ? node->state.serial : G_MAXUINT64,
                       variables_copy(written->variables), is_kept};
    for (size_t i = 0; i < node_variable_count(written); i++) {
        g_autofree char *name =
            g_strconcat(watched.key, ".", node_variable(written, i)->name, NULL);
        const Variable *fact = g_hash_table_lookup(memory->facts, name);
        if (fact)
            variable_set(&g_array_index(watched.noted, Variable, i), fact->value);
        if (fact && node && entering->restores)
            variable_set(node_variable(node, i), fact->value);
    }
    if (node && entering->restores && g_hash_table_contains(memory->facts, watched.key)) {
        node->state.is_removed = true;
        watched.serial = 0;
    }
    memory->keeps_any |= is_kept;
    g_array_append_val(memory->watched, watched);
}

/* What the keys move travels with the player, and is not left in a map. */
static void watch_below(Entering *entering, const Node *node, Remembering inherited)
{
    /* In a kept map, remember="true" must not shorten how long an object is remembered. */
    bool is_weaker = node->remembering == REMEMBER_IN_RUN && inherited == REMEMBER_BETWEEN_RUNS;
    Remembering remembering =
        node->remembering == REMEMBER_AS_PARENT || is_weaker ? inherited : node->remembering;
    if (!node_is_object(node))
        for (size_t i = 0; i < node_child_count(node); i++)
            watch_below(entering, node_child(node, i), remembering);
    else if (remembering != REMEMBER_NEVER && !node_is_steered(node))
        watch(entering, node, remembering == REMEMBER_BETWEEN_RUNS);
}

static void note_copy(Node *node, void *in_play)
{
    g_hash_table_insert(in_play, (void *)node->state.origin, node);
}

void memory_enter(Memory *memory, Scene *scene, bool restores)
{
    g_array_set_size(memory->watched, 0);
    memory->keeps_any = false;
    if (!scene->map_path)
        return;
    g_autoptr(GHashTable) in_play = g_hash_table_new(NULL, NULL);
    node_visit(scene->root, note_copy, in_play);
    Entering entering = {memory, scene, restores, in_play};
    watch_below(&entering, scene->written, scene->changes_map ? REMEMBER_IN_RUN : REMEMBER_NEVER);
    g_free(entering.spelling);
    node_prune(scene->root);
}

static void note_change(Memory *memory, const Watched *watched, const Variable *variable,
                        GArray *to_keep)
{
    g_autofree char *name = g_strjoin(".", watched->key, variable ? variable->name : NULL, NULL);
    const Variable *fact = note_fact(memory, name, variable ? variable->value : (Value){1});
    if (watched->is_kept)
        g_array_append_vals(to_keep, fact, 1);
}

void memory_update(Memory *memory, Sim *sim, bool is_leaving, GArray *to_keep)
{
    for (guint i = 0; (is_leaving || memory->keeps_any) && i < memory->watched->len; i++) {
        Watched *watched = &g_array_index(memory->watched, Watched, i);
        if (watched->serial == 0 || (!is_leaving && !watched->is_kept))
            continue;
        const Node *node = sim_find(sim, watched->serial);
        if (!node) {
            watched->serial = 0;
            note_change(memory, watched, NULL, to_keep);
        }
        for (size_t each = 0; node && each < node_variable_count(node); each++) {
            Variable *noted = &g_array_index(watched->noted, Variable, each);
            if (values_are_identical(noted->value, node_variable(node, each)->value))
                continue;
            variable_set(noted, node_variable(node, each)->value);
            note_change(memory, watched, noted, to_keep);
        }
    }
}
