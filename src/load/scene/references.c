#include <string.h>

#include "base/limits.h"
#include "load/scene/reader.h"

/* Sets of the names that the scene declares. */
typedef struct {
    GHashTable *nodes, *tiles, *animations;
    GHashTable *variables; /* of nodes other than the root */
    GPtrArray *with_variables;
    bool has_unreadable_map;
} SymbolTable;

void refer(SceneReader *reader, NameUse reference)
{
    if (reference.kind != REFER_TO_NOTHING && reference.name)
        g_array_append_val(reader->references, reference);
}

Name read_name(SceneReader *reader, const Element *element, const char *name, NameUseKind kind)
{
    Name value = name_intern(element_value(element, name));
    refer(reader, (NameUse){kind, value, element_place_of(element, name)});
    return value;
}

const Name *read_names(SceneReader *reader, const Element *element, const char *name,
                       NameUseKind kind)
{
    const Attribute *attribute = element_attribute(element, name);
    if (!attribute)
        return NULL;
    g_auto(GStrv) words = g_strsplit_set(attribute->value, " \t\r\n", -1);
    Name *names = scene_own(reader->scene, g_new0(Name, g_strv_length(words) + 1), g_free);
    Name *next = names;
    for (char **word = words; *word; word++) {
        *next = name_intern(*word);
        refer(reader, (NameUse){kind, *next, attribute->place});
        next += *next != NULL;
    }
    return names;
}

const Name *read_obstacles(SceneReader *reader, const Element *element, const char *name)
{
    const Name *names = read_names(reader, element, name, REFER_TO_COLLIDER);
    if (names_contain(names, NAME_SELF) || names_contain(names, NAME_OTHER))
        value_reject(reader->faults, element_attribute(element, name),
                     "ids, templates or tags, not self or other");
    return names;
}

const Name *one_name(SceneReader *reader, Name name)
{
    return scene_copy(reader->scene, (Name[]){name, NULL}, 2 * sizeof(Name));
}

static void add_name(GHashTable *set, Name name)
{
    if (name)
        g_hash_table_add(set, (void *)name);
}

static void add_tile_class(G_GNUC_UNUSED void *id, void *tile, void *set)
{
    add_name(set, ((const Tile *)tile)->class_name);
}

static void collect_symbols(Node *node, void *context)
{
    SymbolTable *symbols = context;
    add_name(symbols->nodes, node->id);
    add_name(symbols->nodes, node->template);
    for (const Name *tag = node->tags; tag && *tag; tag++)
        add_name(symbols->nodes, *tag);
    for (guint i = 0; node->kind == NODE_MAP && i < node->map->tilesets->len; i++)
        g_hash_table_foreach(((Tileset *)node->map->tilesets->pdata[i])->tiles, add_tile_class,
                             symbols->tiles);
    const GArray *named = node->kind == NODE_SPRITE ? node->sprite.named : NULL;
    for (guint i = 0; named && i < named->len; i++)
        add_name(symbols->animations, g_array_index(named, NamedAnimation, i).name);
    if (node->variables)
        g_ptr_array_add(symbols->with_variables, node);
    for (size_t i = 0; (node->parent || node->template) && i < node_variable_count(node); i++)
        add_name(symbols->variables, node_variable(node, i)->name);
    symbols->has_unreadable_map |= node->kind == NODE_MARKER;
}

static void add_keys(GPtrArray *names, GHashTable *set)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, set);
    for (void *name; g_hash_table_iter_next(&each, &name, NULL);)
        g_ptr_array_add(names, name);
}

void add_variable_names(GPtrArray *names, const Node *node)
{
    for (size_t i = 0; i < node_variable_count(node); i++)
        g_ptr_array_add(names, (void *)node_variable(node, i)->name);
}

static bool is_self_or_other(Name name)
{
    return name == NAME_SELF || name == NAME_OTHER;
}

static void list_variables(const SceneReader *reader, const SymbolTable *symbols,
                           const NameUse *reference, GPtrArray *names)
{
    if (!reference->holder) {
        for (const Node *node = reference->owner; node; node = node->parent)
            add_variable_names(names, node);
        add_variable_names(names, reader->scene->written);
        return;
    }
    bool could_be_any = is_self_or_other(reference->holder);
    for (guint i = 0; i < symbols->with_variables->len; i++) {
        const Node *node = symbols->with_variables->pdata[i];
        if (node != reader->scene->written &&
            (could_be_any || node_answers_to(node, reference->holder)))
            add_variable_names(names, node);
    }
    for (const Field *field = FIELDS; field->name; field++)
        g_ptr_array_add(names, (void *)field->name);
    for (const char *const *measure = MEASURE_NAMES; *measure; measure++)
        g_ptr_array_add(names, (void *)*measure);
}

static bool is_built_in(const NameUse *reference)
{
    return is_self_or_other(reference->name) ||
           (reference->name == NAME_SOLID && reference->kind == REFER_TO_COLLIDER) ||
           (reference->name == NAME_POINTER && reference->kind == REFER_TO_POINT);
}

/* Lists what the reference could have named, and returns the noun for a message. Returns NULL,
 * which saves making the list, if the reference is known to need no error. */
static const char *list_choices(const SceneReader *reader, const SymbolTable *symbols,
                                const NameUse *reference, GPtrArray *names)
{
    switch (reference->kind) {
    case REFER_TO_TEMPLATE:
        if (g_hash_table_contains(reader->templates, reference->name) ||
            scene_template(reader->scene, reference->name))
            return NULL;
        add_keys(names, reader->scene->templates_by_name);
        add_keys(names, reader->templates);
        return "template";
    case REFER_TO_ANIMATION:
        add_keys(names, symbols->animations);
        return "animation";
    case REFER_TO_VARIABLE:
        if (reference->holder &&
            (field_named(reference->name) || g_strv_contains(MEASURE_NAMES, reference->name) ||
             (is_self_or_other(reference->holder) &&
              g_hash_table_contains(symbols->variables, reference->name))))
            return NULL;
        list_variables(reader, symbols, reference, names);
        if (!reference->holder)
            return "variable";
        /* A holder that does not exist has an error of its own. */
        if (!is_self_or_other(reference->holder) &&
            !g_hash_table_contains(symbols->nodes, reference->holder))
            return NULL;
        return "variable or field";
    default:
        /* A map that could not be read may well have held the name. */
        if (is_built_in(reference) || symbols->has_unreadable_map ||
            g_hash_table_contains(symbols->nodes, reference->name))
            return NULL;
        add_keys(names, symbols->nodes);
        if (reference->kind == REFER_TO_COLLIDER)
            add_keys(names, symbols->tiles);
        return "node, template or tag";
    }
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const Name *)a, *(const Name *)b);
}

static void check_reference(SceneReader *reader, const SymbolTable *symbols,
                            const NameUse *reference)
{
    if (faults_count_of(reader->faults, SEVERITY_ERROR) > LIMIT_FAULTS) /* each hint takes time */
        return;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const char *noun = list_choices(reader, symbols, reference, names);
    if (!noun || g_ptr_array_find(names, reference->name, NULL))
        return;
    g_ptr_array_sort(names, compare_names);
    g_autofree char *before_minus = g_strndup(reference->name, strcspn(reference->name, "-"));
    bool is_subtraction = reference->kind == REFER_TO_VARIABLE &&
                          g_ptr_array_find_with_equal_func(names, before_minus, g_str_equal, NULL);
    g_autofree char *hint =
        reference->kind == REFER_TO_VARIABLE && !reference->holder && field_named(reference->name)
            ? g_strdup_printf("; did you mean \"self.%s\"?", reference->name)
            : suggest_from(reference->name, names);
    faults_error(reader->faults, FAULT_UNKNOWN_NAME, reference->place, "%s has no %s \"%s\"%s",
                 reference->holder ? reference->holder : "the scene", noun, reference->name,
                 is_subtraction ? "; to subtract, put spaces round the minus" : hint);
}

void check_references(SceneReader *reader)
{
    Scene *scene = reader->scene;
    g_autoptr(GHashTable) nodes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) tiles = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) animations = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) with_variables = g_ptr_array_new();
    g_autoptr(GHashTable) variables = g_hash_table_new(NULL, NULL);
    SymbolTable symbols = {nodes, tiles, animations, variables, with_variables};
    scene_visit_written(scene, collect_symbols, &symbols);

    for (guint i = 0; i < reader->references->len; i++) {
        const NameUse *reference = &g_array_index(reader->references, NameUse, i);
        check_reference(reader, &symbols, reference);
        if (reference->kind == REFER_TO_COLLIDER)
            scene_add_collider(scene, reference->name);
    }
}

void check_added_references(SceneReader *reader, bool knows_scope)
{
    for (guint i = 0; i < reader->references->len; i++) {
        const NameUse *reference = &g_array_index(reader->references, NameUse, i);
        if (reference->kind == REFER_TO_COLLIDER)
            scene_add_collider(reader->scene, reference->name);
        else if (reference->kind == REFER_TO_TEMPLATE ||
                 (reference->kind == REFER_TO_VARIABLE && !reference->holder && knows_scope))
            check_reference(reader, &(SymbolTable){0}, reference);
    }
}
