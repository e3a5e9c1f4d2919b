#include "project/links.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "load/scene/reader.h"
#include "load/settings.h"
#include "project/guess/words.h"
#include "sim/evaluate.h"
#include "sim/tick_budget.h"

/* The longest name of a level that ends at `end` and starts at a word before `word`, such as
 * "Dark Cave.tmx"; or NULL. The caller frees it. */
static char *name_of_several_words(const Catalogue *catalogue, const char *text, const char *word,
                                   const char *end)
{
    char *longest = NULL;
    bool has_folder = strcspn(word, "/\\" LINK_SEPARATORS) < (size_t)(end - word);
    for (const char *start = word; start > text && end - start < NAME_MAX;) {
        bool starts_word = start == word || strchr(LINK_SEPARATORS, start[-1]);
        if (has_folder &&
            starts_word) /* whatever stood before a folder would pass for a part of it */
            break;
        start--;
        has_folder |= *start == '/' || *start == '\\';
        if (start > text && !strchr(LINK_SEPARATORS, start[-1]))
            continue;
        g_autofree char *name = g_strndup(start, (size_t)(end - start));
        if (catalogue_ending_of(catalogue, name) && catalogue_has_stem(catalogue, name)) {
            g_free(longest);
            longest = g_steal_pointer(&name);
        }
    }
    return longest;
}

char *links_file_in_text(const Catalogue *catalogue, const char *text, const char **rest)
{
    if (!strchr(text, '.'))
        return NULL;
    for (const char *at = text; *(at += strspn(at, LINK_SEPARATORS)); at = *rest) {
        const char *end = *rest = at + strcspn(at, LINK_SEPARATORS);
        while (end > at && strchr(".!?", end[-1])) /* it may end a sentence */
            end--;
        g_autofree char *word = g_strndup(at, (size_t)(end - at));
        bool is_file = catalogue_ending_of(catalogue, word) != NULL;

        /* In "cave (2).tmx", the ending is a word by itself. */
        char *longer =
            is_file || *word == '.' ? name_of_several_words(catalogue, text, at, end) : NULL;
        if (longer || is_file)
            return longer ? longer : g_steal_pointer(&word);
    }
    return NULL;
}

/* The variables that a door's formulas can read, in the order in which they are added. */
enum { VARIABLE_VALUE, VARIABLE_REST };

/* A <door>, as it has been read. */
typedef struct {
    const Element *element;
    const Name *of;
    const char *key; /* a pattern of properties, or NULL */
    const Formula *condition, *to, *at, *x, *y;
} DoorRule;

typedef struct {
    const Catalogue *catalogue;
    GArray *rules, *links;
    Context context; /* its owner holds the variables `value` and `rest` */
} DoorFinder;

static DoorRule read_door(SceneReader *reader, const Element *element, const Node *scope)
{
    DoorRule rule = {element, read_names(reader, element, "of", REFER_TO_THING),
                     element_value_or(element, "property", element_value(element, "text"))};
    rule.condition = read_condition(reader, element, scope);
    rule.to = read_text_formula(reader, element, "to", scope);
    rule.at = read_text_formula(reader, element, "at", scope);
    rule.x = read_text_formula(reader, element, "x", scope);
    rule.y = read_text_formula(reader, element, "y", scope);
    if (!rule.key && (!rule.to || !rule.of))
        faults_error(reader->faults, FAULT_MISSING_ATTRIBUTE, element->place,
                     "<door> needs \"property\" or \"text\", or else \"of\" and \"to\"");
    if (!rule.x != !rule.y)
        faults_error(reader->faults, FAULT_MISSING_ATTRIBUTE, element->place,
                     "<door> needs both \"x\" and \"y\", or neither");
    if (rule.key && !strchr(rule.key, '*'))
        refer(reader, (NameUse){REFER_TO_MEMBER, name_intern(rule.key), element->place,
                                .holder = NAME_SELF});
    return rule;
}

static const char *text_or_null(const Context *context, const Formula *formula)
{
    const char *text = evaluate_text(context, formula);
    return text && *text ? g_intern_string(text) : NULL;
}

static Entrance entrance_of(const Context *context, const DoorRule *rule)
{
    Entrance entrance = {text_or_null(context, rule->at)};
    const char *x = text_or_null(context, rule->x);
    const char *y = text_or_null(context, rule->y);
    Vec point;
    if (entrance.at || !x || !y || !text_to_number(x, &point.x) || !text_to_number(y, &point.y))
        return entrance;
    if (g_strcmp0(element_value(rule->element, "unit"), "pixels") == 0)
        return (Entrance){NULL, true, point};
    g_autofree char *cell = g_strconcat(x, ",", y, NULL);
    return (Entrance){g_intern_string(cell)};
}

/* The name of the LDtk level that the node is or lies in, or NULL. */
static Name level_of(const Node *node)
{
    while (node && node->kind != NODE_MAP)
        node = node->parent;
    return node && node->map->neighbours ? node->id : NULL;
}

/* A map's property such as "exitLeft" is a door all along that edge. Returns false for any other.
 */
static bool find_edge(const char *key, Box *map)
{
    if (words_include(key, "left, west"))
        map->right = map->left + 1;
    else if (words_include(key, "right, east"))
        map->left = map->right - 1;
    else if (words_include(key, "up, top, north"))
        map->bottom = map->top + 1;
    else if (words_include(key, "down, bottom, south"))
        map->top = map->bottom - 1;
    else
        return false;
    return true;
}

static Link link_of(const Node *node, const Property *property)
{
    bool is_of_map = node->kind == NODE_MAP && property;
    Link link = {is_of_map ? property->place : node->place, level_of(node),
                 .box = node_scene_bounds(node)};
    link.has_box = !is_of_map || find_edge(property->name, &link.box);
    return link;
}

/* Returns whether the property, or with NULL the object itself, is a door by this rule. */
static bool try_rule(DoorFinder *finder, const DoorRule *rule, const Property *property)
{
    const Context *context = &finder->context;
    const char *value = property ? property->value : "";
    const char *rest = "";
    bool searches_text = !element_attribute(rule->element, "property") && rule->key;
    g_autofree char *file =
        searches_text ? links_file_in_text(finder->catalogue, value, &rest) : NULL;
    if (searches_text && !file)
        return false;
    variable_set(node_variable(context->owner, VARIABLE_VALUE), text_value(value));
    variable_set(node_variable(context->owner, VARIABLE_REST),
                 text_value(rest + strspn(rest, LINK_SEPARATORS)));
    Link link = link_of(context->self, property);
    link.target = rule->to ? text_or_null(context, rule->to) : g_intern_string(file ? file : value);
    if (!link.target || !*link.target || !holds(context, rule->condition))
        return false;
    link.entrance = entrance_of(context, rule);
    link.named_by = g_intern_string(element_value(rule->element, "named-by"));
    link.is_stated = rule->element->place.file != g_intern_static_string(GUESSED_FILE);
    link.is_taken_by_touch = g_strcmp0(element_value(rule->element, "take"), "touch") == 0;
    g_array_append_val(finder->links, link);
    return true;
}

static bool is_for(const DoorRule *rule, const Node *node)
{
    if (g_strcmp0(element_value(rule->element, "in"), "map") == 0)
        return node->kind == NODE_MAP;
    return node_is_object(node) && (!rule->of || node_collides_as(node, rule->of));
}

static void find_doors(Node *node, void *context)
{
    DoorFinder *finder = context;
    const DoorRule *rules = (const DoorRule *)finder->rules->data;
    const DoorRule *end = rules + finder->rules->len;
    finder->context.self = node;
    tick_budget_begin(finder->context.sim);
    guint before = finder->links->len;
    for (guint i = 0; node->properties && i < node->properties->len; i++) {
        const Property *property = &g_array_index(node->properties, Property, i);
        for (const DoorRule *rule = rules; rule < end; rule++)
            if (rule->key && text_matches(rule->key, property->name) && is_for(rule, node) &&
                try_rule(finder, rule, property))
                break;
    }
    for (const DoorRule *rule = rules; rule < end && finder->links->len == before; rule++)
        if (!rule->key && rule->of && is_for(rule, node))
            try_rule(finder, rule, NULL);
    tick_budget_end(finder->context.sim);
}

void links_read(Loader *loader, const Catalogue *catalogue, const GPtrArray *settings,
                GArray *links)
{
    Scene *scene = loader->scene;
    g_autoptr(GArray) rules = g_array_new(FALSE, FALSE, sizeof(DoorRule));
    g_auto(SceneReader) reader = reader_start(loader, scene->map_path);
    Node *scope =
        scene_own(scene, node_create(NODE_GROUP, scene->written->place), (GDestroyNotify)node_free);
    node_add_variable(scope, (Variable){name_intern("value")});
    node_add_variable(scope, (Variable){name_intern("rest")});
    for (guint i = 0; i < settings->len; i++)
        if (element_is(settings->pdata[i], "door") &&
            !((const Element *)settings->pdata[i])->has_lost_attribute)
            g_array_append_vals(rules, (DoorRule[]){read_door(&reader, settings->pdata[i], scope)},
                                1);
    if (rules->len == 0)
        return;
    check_references_to_level(&reader);

    scene_start(scene);
    Controls controls = {0};
    g_autoptr(Sim) sim = sim_create_idle(scene, &controls);
    node_visit(scene->root, find_doors, &(DoorFinder){catalogue, rules, links, {sim, scope}});
}

static void add_references(const Node *node, const char *file, GArray *links)
{
    for (guint i = 1; node->properties && i < node->properties->len; i++) {
        const Property *level = &g_array_index(node->properties, Property, i);
        const Property *reference = level - 1; /* see load/ldtk/fields.c */
        if (!level_of(node) || strcmp(reference->type, "object") != 0 ||
            !g_str_has_suffix(level->name, ".level") || strcmp(level->value, level_of(node)) == 0)
            continue;
        Link link = link_of(node, reference);
        link.target = link.to_level = g_intern_string(level->value);
        link.to = file;
        link.entrance.at = g_intern_string(reference->value);
        link.is_reference = true;
        g_array_append_val(links, link);
    }
}

static void add_neighbours(const Node *level, const char *file, GArray *links)
{
    const GArray *neighbours = level->map->neighbours;
    Transform place = node_scene_transform(level);
    for (guint i = 0; neighbours && i < neighbours->len; i++) {
        const Neighbour *other = &g_array_index(neighbours, Neighbour, i);
        Link link = {other->place,
                     level->id,
                     other->level,
                     file,
                     other->level,
                     .is_edge = true,
                     .is_taken_by_touch = true,
                     .has_box = true,
                     .box = transform_box(&place, other->box)};
        link.entrance.point = (Vec){link.box.left, link.box.top};
        g_array_append_val(links, link);
    }
}

static void add_of_ldtk(const Node *node, const char *file, GArray *links)
{
    add_references(node, file, links);
    if (node->kind == NODE_MAP)
        add_neighbours(node, file, links);
    for (size_t i = 0; i < node_child_count(node); i++)
        add_of_ldtk(node_child(node, i), file, links);
}

void links_read_of_ldtk(const Scene *scene, GArray *links)
{
    add_of_ldtk(scene->level, scene->map_path, links);
}

char *level_key(const char *path, const char *level)
{
    g_autofree char *real = path_real(path);
    return level_key_of_real(real, level);
}

char *level_key_of_real(const char *real, const char *level)
{
    return g_strjoin("\n", real, level, NULL);
}

const char *links_name_of_level(const Node *level, const char *named_by)
{
    if (!named_by)
        return level->id;
    const Property *property = property_find(level->properties, named_by);
    return property ? property->value : NULL;
}

static bool level_is_called(const Node *level, const char *text, const char *named_by)
{
    if (named_by)
        return g_strcmp0(links_name_of_level(level, named_by), text) == 0;
    return (level->id && g_ascii_strcasecmp(level->id, text) == 0) ||
           level_is_called(level, text, "iid");
}

static const Node *level_below(const Node *node, const char *text, const char *named_by)
{
    if (node->kind == NODE_MAP && node->map->neighbours)
        return level_is_called(node, text, named_by) ? node : NULL;
    if (node->kind == NODE_LAYER || node_is_level_of_world(node))
        return NULL;
    const Node *found = NULL;
    for (size_t i = 0; !found && i < node_child_count(node); i++)
        found = level_below(node_child(node, i), text, named_by);
    return found;
}

const Node *links_level_named(const Scene *scene, const char *text, const char *named_by)
{
    return scene ? level_below(scene->level, text, named_by) : NULL;
}

char *link_destination_name(const Link *link)
{
    return link->to_level ? g_strdup(link->to_level) : g_filename_display_basename(link->to);
}

void link_resolve(Link *link, const Catalogue *catalogue, const Scene *whole)
{
    if (link->to)
        return;
    const Node *level = link->level ? links_level_named(whole, link->target, link->named_by) : NULL;
    link->to = level ? whole->map_path
                     : catalogue_find(catalogue, link->place.file, link->target, link->named_by);
    link->to_level = level ? g_intern_string(level->id) : NULL;
}
