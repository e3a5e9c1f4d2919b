#include "drive/additions.h"

#include "document/schema.h"
#include "load/scene/scene_reader.h"
#include "scene/identity.h"

struct Additions {
    Loader loader;        /* of which each reading takes a copy */
    GPtrArray *all;       /* in the order in which they came */
    GHashTable *patterns; /* some of them, by their drafts */
    uint64_t last_number;
};

/* An addition, and the scope of its identities, which is the same in every load. */
typedef struct {
    Addition addition;
    uint64_t number;
    bool is_pattern;
} Entry;

/* How much a scene has declared. */
typedef struct {
    size_t variables, rules;
    guint templates, music, selectors;
    Sort sort;
} Declarations;

static Declarations count_declarations(const Scene *scene)
{
    return (Declarations){node_variable_count(scene->written),
                          node_rule_count(scene->written),
                          scene->templates->len,
                          scene->music->len,
                          scene->selectors->len,
                          scene->sort};
}

static bool has_declared(const Scene *scene, Declarations before)
{
    Declarations now = count_declarations(scene);
    return now.variables > before.variables || now.rules > before.rules ||
           now.templates > before.templates || now.music > before.music ||
           now.selectors > before.selectors || now.sort.nodes != before.sort.nodes;
}

static void take_back(Scene *scene, Declarations before)
{
    Node *written = scene->written;
    if (written->variables)
        g_array_set_size(written->variables, (guint)before.variables);
    if (before.rules > 0)
        g_ptr_array_set_size(written->rules, (int)before.rules);
    else
        written->rules = NULL;
    for (guint i = before.templates; i < scene->templates->len; i++)
        g_hash_table_remove(scene->templates_by_name,
                            ((Node *)scene->templates->pdata[i])->template);
    g_ptr_array_set_size(scene->templates, (int)before.templates);
    g_array_set_size(scene->music, before.music);
    g_ptr_array_set_size(scene->selectors, (int)before.selectors);
    scene->sort = before.sort;
}

static void entry_free(void *data)
{
    Entry *entry = data;
    node_free(entry->addition.holder);
    store_free(entry->addition.store);
    g_string_free(entry->addition.draft, TRUE);
    g_free(entry);
}

Draft *addition_draft(const char *kind)
{
    Draft *draft = draft_create();
    draft_number(draft, "width", 1); /* which only the schema wants */
    draft_number(draft, "height", 1);
    if (kind)
        draft_open(draft, kind);
    return draft;
}

static void additions_free(void *data)
{
    Additions *additions = data;
    g_ptr_array_set_free_func(additions->all, entry_free);
    g_ptr_array_unref(additions->all);
    g_hash_table_unref(additions->patterns);
    g_free(additions);
}

Additions *additions_create(Load *load, AssetCache *assets, const LoadOptions *options)
{
    Additions additions = {{assets, load, .scene = load->scene, .draw_map = options->draw_map,
                            .search = options->search},
                           g_ptr_array_new(),
                           g_hash_table_new((GHashFunc)g_string_hash, (GEqualFunc)g_string_equal)};
    return scene_own(load->scene, g_memdup2(&additions, sizeof additions), additions_free);
}

size_t additions_count(const Additions *additions)
{
    return additions->all->len;
}

static void identify(Scene *scene, const Entry *entry, Declarations before)
{
    g_autofree char *scope = g_strdup_printf("+%" G_GUINT64_FORMAT, entry->number);
    Node *holder = entry->addition.holder;
    identify_nodes(scene, holder, scope);
    for (size_t i = 0; i < node_child_count(holder); i++)
        g_hash_table_insert(scene->added, (void *)node_child(holder, i)->identity,
                            node_child(holder, i));
    for (guint i = before.templates; i < scene->templates->len; i++) {
        Node *template = scene->templates->pdata[i];
        identify_nodes(scene, template, template->template);
    }
    for (size_t i = before.rules; i < node_rule_count(scene->written); i++) {
        g_autofree char *identity = g_strdup_printf("%s!%zu", scope, i - before.rules);
        ((Rule *)scene->written->rules->pdata[i])->identity = scene_string(scene, identity);
    }
}

/* A file that cannot be read shows as a marker, and may yet appear. */
static bool spoils(const Faults *faults)
{
    for (size_t i = 0; i < faults_count(faults); i++) {
        const Fault *fault = faults_get(faults, i);
        if (fault->severity == SEVERITY_ERROR && fault->place.file == message_file() &&
            fault->kind != FAULT_MISSING_FILE && fault->kind != FAULT_UNREADABLE_FILE &&
            fault->kind != FAULT_LFS_POINTER)
            return true;
    }
    return false;
}

static Entry *entry_create(const Draft *draft, Place place, uint64_t number, bool is_pattern)
{
    Entry entry = {{g_string_new_len(draft->str, (gssize)draft->len), place,
                    node_create(NODE_GROUP, place), store_create()},
                   number,
                   is_pattern};
    return g_memdup2(&entry, sizeof entry);
}

/* Takes the entry. `parent` is NULL if it was accepted once already, and so is taken as it is. */
static const Entry *read_entry(Additions *additions, Entry *entry, Node *parent, Faults *faults)
{
    Addition *addition = &entry->addition;
    Scene *scene = additions->loader.scene;
    g_autoptr(Document) document = draft_document(addition->draft, addition->place);
    if (parent)
        schema_apply(schema_of_scenes(), document);
    faults_add_all(faults, document->faults);

    Store *scenes_own = scene->store;
    scene->store = addition->store;
    Declarations before = count_declarations(scene);
    g_autoptr(GHashTable) held_images = g_hash_table_new(NULL, NULL);
    Loader loader = additions->loader;
    loader.faults = faults;
    loader.held_images = held_images;
    addition->holder->parent = parent;
    if (faults_count(document->faults) == 0)
        scene_read_addition(&loader, document->root, addition->holder);
    addition->holder->parent = NULL;

    bool is_refused = parent && spoils(faults);
    addition->is_lasting = has_declared(scene, before) || element_child(document->root, "action");
    if (is_refused)
        take_back(scene, before);
    else
        identify(scene, entry, before);
    scene->store = scenes_own;
    if (is_refused) {
        entry_free(entry);
        return NULL;
    }
    if (addition->is_lasting)
        scene_take_declarations(scene, before.rules);
    g_ptr_array_add(additions->all, entry);
    if (entry->is_pattern)
        g_hash_table_insert(additions->patterns, addition->draft, entry);
    return entry;
}

const Addition *addition_read(Additions *additions, Message *message, const Draft *draft,
                              Node *parent)
{
    if (message_has_failed(message))
        return NULL;
    Entry *fresh = entry_create(draft, message->place, ++additions->last_number, false);
    const Entry *entry = read_entry(additions, fresh, parent, message->faults);
    return entry ? &entry->addition : NULL;
}

const Node *addition_pattern(Additions *additions, Message *message, const Draft *draft)
{
    const Entry *entry = g_hash_table_lookup(additions->patterns, draft);
    if (!entry) {
        g_autoptr(Faults) faults = faults_create();
        Entry *fresh = entry_create(draft, message->place, ++additions->last_number, true);
        entry = read_entry(additions, fresh, additions->loader.scene->root, faults);
        faults_add_all(message->faults, faults);
    }
    return entry ? node_child(entry->addition.holder, 0) : NULL;
}

static void note_use(Node *node, void *used)
{
    if (node->state.was_spawned)
        g_hash_table_add(used, node->state.origin->parent);
    if (node->kind == NODE_SPRITE && node->sprite.look)
        g_hash_table_add(used, node->sprite.look->parent);
}

static bool has_rule_in(const Node *node, GHashTable *rules)
{
    bool has = false;
    for (size_t i = 0; !has && i < node_rule_count(node); i++)
        has = g_hash_table_contains(rules, node_rule(node, i));
    for (size_t i = 0; !has && i < node_child_count(node); i++)
        has = has_rule_in(node_child(node, i), rules);
    return has;
}

static void drop(Additions *additions, Entry *entry)
{
    const Node *holder = entry->addition.holder;
    for (size_t child = 0; child < node_child_count(holder); child++)
        g_hash_table_remove(additions->loader.scene->added, node_child(holder, child)->identity);
    if (entry->is_pattern)
        g_hash_table_remove(additions->patterns, entry->addition.draft);
    entry_free(entry);
}

void additions_drop_last(Additions *additions)
{
    GPtrArray *all = additions->all;
    if (!((const Entry *)all->pdata[all->len - 1])->addition.is_lasting)
        drop(additions, g_ptr_array_steal_index(all, all->len - 1));
}

void additions_sweep(Additions *additions)
{
    if (additions->all->len == 0)
        return;
    Scene *scene = additions->loader.scene;
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL); /* holders, and rules that wait */
    node_visit(scene->root, note_use, used);
    for (guint i = 0; i < scene->play.waiting->len; i++)
        g_hash_table_add(used, (void *)g_array_index(scene->play.waiting, Waiting, i).rule);

    GPtrArray *all = additions->all;
    int kept = 0;
    for (guint i = 0; i < all->len; i++) {
        Entry *entry = all->pdata[i];
        const Node *holder = entry->addition.holder;
        if (entry->addition.is_lasting || g_hash_table_contains(used, holder) ||
            has_rule_in(holder, used)) {
            all->pdata[kept++] = entry;
            continue;
        }
        drop(additions, entry);
    }
    g_ptr_array_set_size(all, kept);
}

void additions_carry(Additions *fresh, const Additions *before)
{
    fresh->last_number = before->last_number;
    for (guint i = 0; i < before->all->len; i++) {
        const Entry *old = before->all->pdata[i];
        read_entry(
            fresh,
            entry_create(old->addition.draft, old->addition.place, old->number, old->is_pattern),
            NULL, fresh->loader.load->faults);
    }
}
