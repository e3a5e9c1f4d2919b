#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "load/scene/reader.h"
#include "load/settings.h"

typedef struct {
    SceneReader *reader;
    const Symbols *symbols;
    GHashTable *variables; /* the names of those of nodes other than the root */
    GPtrArray *with_variables;
    bool has_unreadable_map;
} Checker;

void refer(SceneReader *reader, NameUse reference)
{
    if (reference.kind != REFER_TO_NOTHING && reference.name)
        g_array_append_val(reader->references, reference);
}

void refer_to_member(SceneReader *reader, Name holder, Name member, Place place, const Node *owner)
{
    refer(reader, (NameUse){REFER_TO_MEMBER, member, place, owner, holder,
                            holder == NAME_OTHER ? reader->other_names : reader->self_names});
}

static void note_node(Node *node, void *context)
{
    Checker *checker = context;
    if (node->variables)
        g_ptr_array_add(checker->with_variables, node);
    for (size_t i = 0; (node->parent || node->template) && i < node_variable_count(node); i++)
        g_hash_table_add(checker->variables, (void *)node_variable(node, i)->name);
    checker->has_unreadable_map |= node->kind == NODE_MARKER;
}

void add_variable_names(GPtrArray *names, const Node *node)
{
    for (size_t i = 0; i < node_variable_count(node); i++)
        g_ptr_array_add(names, (void *)node_variable(node, i)->name);
}

/* Whether what is written at that place is meant for other levels too. */
static bool is_shared(const SceneReader *reader, Place place)
{
    return place.file != reader->file || reader->scene->changes_map ||
           map_is_chosen(&reader->loader->map);
}

/* The names of the other levels were noted earlier, and may be out of date. So one counts only if
 * this load has not read its file again, or if that file holds more levels than this one. */
static bool is_known(const SceneReader *reader, const Symbols *symbols, SymbolKind kind, Name name,
                     Place place)
{
    if (symbols_find(symbols, kind, name))
        return true;
    const char *file =
        is_shared(reader, place) ? symbols_find(reader->loader->elsewhere, kind, name) : NULL;
    return file && (!g_hash_table_contains(reader->loader->load->read, file) ||
                    (reader->scene->map_level && file == reader->scene->map_path));
}

static bool is_self_or_other(Name name)
{
    return name == NAME_SELF || name == NAME_OTHER;
}

/* Whether some level has a name that fits the pattern. */
static bool is_known_like(const SceneReader *reader, const Symbols *symbols, SymbolKind kind,
                          const char *pattern, Place place)
{
    if (!strchr(pattern, '*'))
        return is_known(reader, symbols, kind, pattern, place);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    symbols_list(symbols, kind, names);
    symbols_list(reader->loader->elsewhere, kind, names);
    for (guint i = 0; i < names->len; i++)
        if (text_matches(pattern, names->pdata[i]) &&
            is_known(reader, symbols, kind, names->pdata[i], place))
            return true;
    return g_str_equal(pattern, "*");
}

/* A <tag> declares its name, and the parts of a list are checked by themselves. */
static bool names_a_node(const SceneReader *reader, const Symbols *symbols, Name name, Place place)
{
    if (is_self_or_other(name) || is_known(reader, symbols, SYMBOL_NODE, name, place) ||
        is_known(reader, symbols, SYMBOL_FLAG, name, place))
        return true;
    const Selector *selector = selectors_find(reader->scene->selectors, name);
    if (!selector || selector->kind == SELECT_BY_NAMES)
        return selector != NULL;

    /* A project's other levels are read without its settings, so only the parts of a name are
     * known. */
    bool is_setting = reader->scene->level != NULL;
    if (selector->kind == SELECT_BY_PATTERN)
        return is_setting && (is_known_like(reader, symbols, SYMBOL_NODE, name, place) ||
                              is_known_like(reader, symbols, SYMBOL_TILE, name, place));
    if (selector->kind == SELECT_BY_TILE)
        return is_known_like(reader, symbols, SYMBOL_TILESET, selector->subject, place);
    /* A number or a bool cannot be misspelt, so nothing need have that very value. */
    double number = 0;
    return is_known_like(reader, symbols, SYMBOL_PROPERTY, selector->subject, place) &&
           (is_setting || text_to_number(selector->value, &number) ||
            g_strv_contains((const char *[]){"true", "false", "*", "", NULL}, selector->value));
}

bool names_a_thing(const SceneReader *reader, const Symbols *symbols, Name name, Place place)
{
    return name == NAME_SOLID || name == NAME_POINTER ||
           names_a_node(reader, symbols, name, place) ||
           is_known(reader, symbols, SYMBOL_TILE, name, place);
}

static void list_variables(const Checker *checker, const NameUse *reference, GPtrArray *names)
{
    const Node *root = checker->reader->scene->written;
    if (!reference->holder) {
        for (const Node *node = reference->owner; node; node = node->parent)
            add_variable_names(names, node);
        add_variable_names(names, root);
        return;
    }
    bool could_be_any = is_self_or_other(reference->holder);
    for (guint i = 0; i < checker->with_variables->len; i++) {
        const Node *node = checker->with_variables->pdata[i];
        if (node != root && (could_be_any || node_answers_to(node, reference->holder)))
            add_variable_names(names, node);
    }
}

static bool has_variable(const Checker *checker, const NameUse *reference)
{
    if (reference->holder && is_self_or_other(reference->holder))
        return g_hash_table_contains(checker->variables, reference->name);
    /* A holder that this level lacks has an error of its own, or is another level's. */
    if (reference->holder && !symbols_find(checker->symbols, SYMBOL_NODE, reference->holder))
        return true;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    list_variables(checker, reference, names);
    return g_ptr_array_find(names, reference->name, NULL);
}

static void list_symbols(const Checker *checker, SymbolKind kind, GPtrArray *names)
{
    symbols_list(checker->symbols, kind, names);
    symbols_list(checker->reader->loader->elsewhere, kind, names);
}

/* Whether it names a list, or is a pattern that some property's name fits. */
static bool matches_a_property(const Checker *checker, const NameUse *reference)
{
    g_autofree char *key = g_strndup(reference->name, strcspn(reference->name, "="));
    g_autofree char *items = g_strconcat(key, ".*", NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    list_symbols(checker, SYMBOL_PROPERTY, names);
    for (guint i = 0; i < names->len; i++)
        if ((text_matches(key, names->pdata[i]) || text_matches(items, names->pdata[i])) &&
            is_known(checker->reader, checker->symbols, SYMBOL_PROPERTY, names->pdata[i],
                     reference->place))
            return true;
    return false;
}

static bool is_resolved(const Checker *checker, const NameUse *reference)
{
    const SceneReader *reader = checker->reader;
    const Symbols *symbols = checker->symbols;
    Name name = reference->name;
    Place place = reference->place;
    switch (reference->kind) {
    case REFER_TO_TEMPLATE:
        return g_hash_table_contains(reader->templates, name) ||
               scene_template(reader->scene, name) ||
               is_known(reader, symbols, SYMBOL_TEMPLATE, name, place);
    case REFER_TO_ANIMATION:
        return is_known(reader, symbols, SYMBOL_ANIMATION, name, place);
    case REFER_TO_VARIABLE:
        return has_variable(checker, reference);
    case REFER_TO_MEMBER:
        return g_strv_contains(QUERY_NAMES, name) || has_variable(checker, reference) ||
               checker->has_unreadable_map ||
               is_known(reader, symbols, SYMBOL_PROPERTY, name, place) ||
               matches_a_property(checker, reference);
    case REFER_TO_THING:
    case REFER_TO_COLLIDER: /* a map that could not be read may well have held the name */
        return checker->has_unreadable_map ||
               (name != NAME_POINTER && names_a_thing(reader, symbols, name, place));
    default:
        return checker->has_unreadable_map || names_a_node(reader, symbols, name, place) ||
               (name == NAME_POINTER && reference->kind == REFER_TO_POINT);
    }
}

static void list_key(void *key, G_GNUC_UNUSED void *value, void *names)
{
    g_ptr_array_add(names, key);
}

static void list_members(const Checker *checker, const NameUse *reference, GPtrArray *names)
{
    for (const Field *field = FIELDS; field->name; field++)
        g_ptr_array_add(names, (void *)field->name);
    if (reference->kind == REFER_TO_VARIABLE)
        return;
    for (const char *const *measure = MEASURE_NAMES; *measure; measure++)
        g_ptr_array_add(names, (void *)*measure);
    for (const char *const *query = QUERY_NAMES; *query; query++)
        g_ptr_array_add(names, (void *)*query);
    guint first = names->len;
    list_symbols(checker, SYMBOL_PROPERTY, names);
    for (guint i = first, end = names->len; i < end; i++) { /* "loot.0" is an item of "loot" */
        g_autofree char *list = g_strndup(names->pdata[i], strcspn(names->pdata[i], "."));
        if (g_str_has_suffix(names->pdata[i], ".0"))
            g_ptr_array_add(names, (void *)name_intern(list));
    }
}

/* Lists what the reference could have named, and returns the noun for a message. `*word` is the
 * part of the name that is wrong. */
static const char *list_choices(const Checker *checker, const NameUse *reference, Name *word,
                                GPtrArray *names)
{
    const SceneReader *reader = checker->reader;
    switch (reference->kind) {
    case REFER_TO_TEMPLATE:
        g_hash_table_foreach(reader->scene->templates_by_name, list_key, names);
        g_hash_table_foreach(reader->templates, list_key, names);
        return "template";
    case REFER_TO_ANIMATION:
        list_symbols(checker, SYMBOL_ANIMATION, names);
        return "animation";
    case REFER_TO_VARIABLE:
    case REFER_TO_MEMBER:
        list_variables(checker, reference, names);
        if (!reference->holder)
            return "variable";
        list_members(checker, reference, names);
        return reference->kind == REFER_TO_MEMBER ? "variable, field or property"
                                                  : "variable or field";
    default:
        break;
    }
    const Selector *selector = selectors_find(reader->scene->selectors, reference->name);
    if (selector && selector->kind != SELECT_BY_PATTERN) {
        SymbolKind kind = selector->kind == SELECT_BY_TILE ? SYMBOL_TILESET : SYMBOL_PROPERTY;
        if (is_known(reader, checker->symbols, kind, selector->subject, reference->place))
            return "object, layer or tile with";
        *word = selector->subject;
        list_symbols(checker, kind, names);
        return kind == SYMBOL_TILESET ? "tileset or IntGrid layer" : "property";
    }
    list_symbols(checker, SYMBOL_NODE, names);
    list_symbols(checker, SYMBOL_FLAG, names);
    if (reference->kind == REFER_TO_COLLIDER || reference->kind == REFER_TO_THING)
        list_symbols(checker, SYMBOL_TILE, names);
    return "node, template or tag";
}

/* The caller frees it. */
static char *hint_for(const Checker *checker, const NameUse *reference, Name word, GPtrArray *names)
{
    bool is_value = reference->kind == REFER_TO_VARIABLE || reference->kind == REFER_TO_MEMBER;
    g_autofree char *before_minus = g_strndup(word, strcspn(word, "-"));
    /* Another level may have this very word, but that is no use as a hint. */
    while (g_ptr_array_remove(names, (void *)word))
        continue;
    if (is_value && g_ptr_array_find_with_equal_func(names, before_minus, g_str_equal, NULL))
        return g_strdup("; to subtract, put spaces round the minus");
    bool is_property = is_value && symbols_find(checker->symbols, SYMBOL_PROPERTY, word);
    if (is_value && !reference->holder &&
        (field_named(word) || is_property || matches_a_property(checker, reference)))
        return g_strdup_printf("; did you mean \"self.%s\"?", word);
    if (is_property)
        return g_strdup("; a property can be changed only if a template has a <var> of its name");
    g_ptr_array_sort(names, text_compare);
    return suggest_from(word, names);
}

static void check_reference(const Checker *checker, const NameUse *reference)
{
    SceneReader *reader = checker->reader;
    /* Each hint takes time. */
    if (faults_count_of(reader->faults, SEVERITY_ERROR) > LIMIT_FAULTS ||
        is_resolved(checker, reference))
        return;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    Name word = reference->name;
    const char *noun = list_choices(checker, reference, &word, names);
    g_autofree char *hint = hint_for(checker, reference, word, names);
    bool is_setting = reader->scene->level && settings_is_file(reference->place.file);
    const char *holder = is_setting          ? "the project"
                         : reference->holder ? reference->holder
                                             : "the scene";
    if (is_setting && reference->kind != REFER_TO_VARIABLE)
        noun = reference->kind == REFER_TO_MEMBER ? "property"
               : g_str_has_prefix(noun, "node")   ? "layer, object or tile"
                                                  : noun;
    faults_error(reader->faults, FAULT_UNKNOWN_NAME, reference->place, "%s has no %s \"%s\"%s",
                 holder, noun, word, hint);
    if (reference->kind != REFER_TO_VARIABLE && is_shared(reader, reference->place))
        reader->loader->load->lacking_file = reference->place.file;
}

/* Those from `first` on. */
static void apply_selectors(SceneReader *reader, guint first)
{
    Scene *scene = reader->scene;
    GPtrArray selectors = {first ? scene->selectors->pdata + first : scene->selectors->pdata,
                           scene->selectors->len - first};
    if (!loader_count_copied(reader->loader,
                             (size_t)reader->loader->node_count * selectors.len * sizeof(Name)))
        return;
    selectors_apply(&selectors, scene->written);
    for (guint i = 0; i < scene->templates->len; i++)
        selectors_apply(&selectors, scene->templates->pdata[i]);
}

static void join_spaced_names(SceneReader *reader)
{
    if (!name_lists_may_join(reader, reader->name_lists->len))
        return;
    g_autoptr(Symbols) symbols = symbols_create();
    symbols_add_scene(symbols, reader->scene);
    name_lists_join(reader, symbols, reader->name_lists->len);
}

static void check_against(SceneReader *reader, const Symbols *symbols)
{
    Scene *scene = reader->scene;
    name_lists_refer(reader, symbols);

    g_autoptr(GHashTable) variables = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) with_variables = g_ptr_array_new();
    Checker checker = {reader, symbols, variables, with_variables};
    scene_visit_written(scene, note_node, &checker);
    for (guint i = 0; i < reader->references->len; i++) {
        const NameUse *reference = &g_array_index(reader->references, NameUse, i);
        check_reference(&checker, reference);
        if (reference->kind == REFER_TO_COLLIDER)
            scene_add_collider(scene, reference->name);
    }
}

void check_references(SceneReader *reader)
{
    Load *load = reader->loader->load;
    join_spaced_names(reader);
    apply_selectors(reader, 0);
    symbols_free(load->symbols);
    load->symbols = symbols_create();
    symbols_add_scene(load->symbols, reader->scene);
    check_against(reader, load->symbols);
}

void check_references_to_level(SceneReader *reader)
{
    g_assert(reader->scene->level);
    const Symbols *symbols = reader->loader->load->symbols;
    if (!symbols) {
        check_references(reader);
        return;
    }
    name_lists_join(reader, symbols, reader->name_lists->len);
    if (reader->scene->selectors->len > reader->earlier_selectors)
        apply_selectors(reader, reader->earlier_selectors);
    check_against(reader, symbols);
}

static void apply_to_added(G_GNUC_UNUSED void *identity, void *node, void *selectors)
{
    selectors_apply(selectors, node);
}

void check_added_references(SceneReader *reader, Node *holder, bool knows_scope)
{
    Scene *scene = reader->scene;
    join_spaced_names(reader);
    name_lists_refer(reader, NULL);
    if (holder != scene->written)
        selectors_apply(scene->selectors, holder);
    if (scene->selectors->len > reader->earlier_selectors ||
        g_hash_table_size(reader->templates) > 0) {
        apply_selectors(reader, 0);
        g_hash_table_foreach(scene->added, apply_to_added, scene->selectors);
        selectors_apply(scene->selectors, scene->root);
    }
    for (guint i = 0; i < reader->references->len; i++) {
        const NameUse *reference = &g_array_index(reader->references, NameUse, i);
        if (reference->kind == REFER_TO_COLLIDER)
            scene_add_collider(scene, reference->name);
        else if (reference->kind == REFER_TO_TEMPLATE ||
                 (reference->kind == REFER_TO_VARIABLE && !reference->holder && knows_scope))
            check_reference(&(Checker){reader}, reference);
    }
}
