/* Reads the rules, and goes through the objects, layers and maps that they are about. */
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "check/rules/rule.h"
#include "load/locate.h"
#include "load/recognise.h"
#include "load/scene/reader.h"
#include "load/settings.h"

static const char *const EACH_NAMES[] = {"object", "layer", "map", "tile", "cell", NULL};
static const char *const FACT_NAMES[FACT_COUNT] = {
    "column", "row", "columns", "rows", "tile-width", "tile-height", "edge", "inside", "on-grid"};

/* Names that a rule allows or forbids need not be in any level. */
static const Name *read_names_of_rule(SceneReader *reader, const Element *element, const char *name,
                                      bool must_exist)
{
    guint first = reader->name_lists->len;
    const Name *names =
        read_names(reader, element, name, must_exist ? REFER_TO_THING : REFER_TO_NOTHING);
    for (guint i = first; !must_exist && i < reader->name_lists->len; i++)
        g_array_index(reader->name_lists, NameList, i).use.kind = REFER_TO_NOTHING;
    return names;
}

static void read_count(const char *text, TeamRule *rule)
{
    char *rest = NULL;
    rule->has_count = true;
    rule->least = (guint)g_ascii_strtoull(text, &rest, 10);
    rule->most = *rest == '+' ? G_MAXUINT
                 : *rest      ? (guint)g_ascii_strtoull(rest + 1, NULL, 10)
                              : rule->least;
}

/* What is wrong with the way that its attributes go together, or NULL. */
static const char *misuse_of(const TeamRule *rule)
{
    const Element *element = rule->element;
    bool tests_value = element_attribute(element, "one-of") ||
                       element_attribute(element, "file-in") || rule->is_unique;
    bool has_test =
        element_attribute(element, "must") || rule->be || rule->has_count || tests_value;
    if (tests_value != (element_attribute(element, "value") != NULL))
        return "\"value\" goes with \"one-of\", \"file-in\" or \"unique\"";
    const char *value = element_value_or(element, "value", "");
    if (g_str_has_prefix(value, "self.") && !strchr(value, '{'))
        return "\"value\" is a text, so a formula in it needs braces, as in \"{self.key}\"";
    if (rule->has_count && rule->least > rule->most)
        return "its count must go from the lesser number to the greater";
    if (element_attribute(element, "reached-from"))
        return rule->each == EACH_MAP ? NULL : "\"reached-from\" is only for each=\"map\"";
    return has_test ? NULL : "it needs something to test: count, be, must, value or reached-from";
}

/* Without the folder, every thing would be blamed. */
static void check_folder(const SceneReader *reader, const Attribute *folder)
{
    g_autofree char *path = folder ? path_beside(folder->place.file, folder->value) : NULL;
    if (path && asset_cache_allows(reader->loader->assets, path) &&
        !g_file_test(path, G_FILE_TEST_IS_DIR))
        faults_error(reader->faults, FAULT_MISSING_FILE, folder->place, "there is no folder %s",
                     path);
}

/* Returns whether it can be tested. */
static bool read_team_rule(SceneReader *reader, const Element *element, const Node *scope,
                           TeamRule *rule)
{
    if (element->has_lost_attribute) /* what is left would be another rule than was meant */
        return false;
    size_t errors = faults_count_of(reader->faults, SEVERITY_ERROR);
    bool is_of_doors =
        element_attribute(element, "reached-from") && !element_attribute(element, "each");
    *rule = (TeamRule){
        element,
        is_of_doors ? EACH_MAP : (Each)value_choice(reader->faults, element, "each", EACH_NAMES)};
    if (element_value(element, "count"))
        read_count(element_value(element, "count"), rule);
    rule->of = read_names_of_rule(reader, element, "of", !rule->has_count);
    rule->be = read_names_of_rule(reader, element, "be", false);
    rule->condition = read_condition(reader, element, scope);
    rule->must = read_formula(reader, element, "must", scope);
    rule->value = read_text_formula(reader, element, "value", scope);
    rule->message = read_text_formula(reader, element, "message", scope);
    rule->is_unique = value_flag(reader->faults, element, "unique", false);
    rule->severity = g_strcmp0(element_value(element, "severity"), "warning") == 0
                         ? SEVERITY_WARNING
                         : SEVERITY_ERROR;
    check_folder(reader, element_attribute(element, "file-in"));
    if (misuse_of(rule))
        faults_error(reader->faults, FAULT_STRUCTURE, element->place,
                     "this <rule> cannot be tested: %s", misuse_of(rule));
    return faults_count_of(reader->faults, SEVERITY_ERROR) == errors &&
           element_value(element, "name");
}

static bool is_layer(const Node *node)
{
    return node->kind == NODE_LAYER || node->kind == NODE_IMAGE_LAYER ||
           (is_own_tile_layer(node) && !node->tile_layer.is_stacked);
}

/* A layer or a map answers for itself alone, even to a list with "but not". */
static bool answers_to(const Trial *trial, const Node *node, const Name *names)
{
    if (node_is_object(node))
        return object_answers_to(node, names);
    const Selector *list = selectors_find(trial->loader->scene->selectors, *names);
    return list && list->excluded ? node_answers_to_any(node, list->included) &&
                                        !node_answers_to_any(node, list->excluded)
                                  : node_answers_to_any(node, names);
}

/* Such as: object "Gate" (id 12). The caller frees it. */
static char *node_in_words(const Trial *trial, const Node *node)
{
    Name name = node->id ? node->id : node->class_name;
    g_autofree char *quoted = text_quoted(name ? name : "");
    GString *words = g_string_new(name ? NULL : "this ");
    g_string_append(words, node->kind == NODE_MAP && node->map->neighbours
                               ? "level"
                               : EACH_NAMES[trial->rule->each]);
    if (name)
        g_string_append_printf(words, " %s", quoted);
    if (node_is_object(node) && node->editor_id && !trial->map->map->neighbours)
        g_string_append_printf(words, " (id %u)", node->editor_id);
    return g_string_free(words, FALSE);
}

static void report_node(const Trial *trial, const Node *node, const char *cause, bool lacks_name)
{
    g_autofree char *words = node_in_words(trial, node);
    g_autofree char *subject = node == trial->map
                                   ? g_strdup(words)
                                   : trial_locate(trial, words, node_is_object(node) ? node : NULL);
    Breach breach = {.layer = is_layer(node) ? node->id : NULL,
                     .object = node_is_object(node) ? node->editor_id : 0};
    trial_report(trial, node->place, breach, subject, cause, lacks_name);
}

static bool is_whole(double number)
{
    return fabs(number - round(number)) < 1e-6;
}

/* LDtk snaps an entity so that its pivot lies at the same fractions of a cell. */
static bool is_on_grid(const Map *map, const Node *object, Box box)
{
    Size cell = map->projection.cell;
    if (is_whole(box.left / cell.width) && is_whole(box.bottom / cell.height))
        return true;
    const Fields *now = &object->now;
    return map->neighbours &&
           is_whole((box.left + now->pivot_x * now->width) / cell.width - now->pivot_x) &&
           is_whole((box.top + now->pivot_y * now->height) / cell.height - now->pivot_y);
}

static void set_facts_of_object(const Trial *trial, const Node *object)
{
    const Map *map = trial->map->map;
    Size cell = map->projection.cell;
    Box box = trial_box_in_map(trial, object);

    /* An LDtk level need not end with a whole cell. */
    Box whole = map->neighbours ? map->bounds : projection_bounds(&map->projection, map->cells);
    trial_set_cell(trial, floor_to_int(box_centre(box).x / cell.width),
                   floor_to_int(box_centre(box).y / cell.height));
    const Node *scope = trial->context.owner;
    node_variable(scope, FACT_INSIDE)->value.number =
        box.left >= whole.left && box.top >= whole.top && box.right <= whole.right &&
        box.bottom <= whole.bottom;
    node_variable(scope, FACT_ON_GRID)->value.number = is_on_grid(map, object, box);
}

static void test_node(Node *node, void *context)
{
    Trial *trial = context;
    const TeamRule *rule = trial->rule;
    bool is_of_kind = rule->each == EACH_OBJECT  ? node_is_object(node)
                      : rule->each == EACH_LAYER ? is_layer(node)
                                                 : node == trial->map;
    if (!is_of_kind || (rule->of && !answers_to(trial, node, rule->of)))
        return;
    trial->context.self = node;
    if (rule->each == EACH_OBJECT && (rule_has_formulas(rule) || rule->message))
        set_facts_of_object(trial, node);
    if (!trial_applies(trial))
        return;
    bool lacks_name = rule->be && !answers_to(trial, node, rule->be);
    g_autofree char *cause = trial_judge(trial, lacks_name);
    if (cause)
        report_node(trial, node, cause, lacks_name);
    if (rule->has_count && ++trial->count > rule->most) {
        g_autofree char *excess =
            rule->most == 0 ? g_strdup("is not allowed")
                            : g_strdup_printf("is one too many; a level may have %u", rule->most);
        report_node(trial, node, excess, false);
    }
}

static void list_names(Node *node, void *names)
{
    if (node->id)
        g_ptr_array_add(names, (void *)node->id);
    if (node->class_name)
        g_ptr_array_add(names, (void *)node->class_name);
}

/* A map that has none of something often has it under another spelling. The caller frees it. */
static char *hint_at_spelling(const Trial *trial)
{
    const Name *of = trial->rule->of;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    node_visit(trial->map, list_names, names);
    return trial->count > 0 || !of || !*of || of[1] || g_ptr_array_find(names, *of, NULL)
               ? g_strdup("")
               : suggest_from(*of, names);
}

/* Too many objects or layers are each reported at their own lines. */
static void test_count(Trial *trial)
{
    const TeamRule *rule = trial->rule;
    if (!rule->has_count ||
        (trial->count >= rule->least && (trial->count <= rule->most || rule->each < EACH_TILE)))
        return;
    g_autofree char *names = text_quoted(element_value_or(rule->element, "of", ""));
    g_autofree char *hint = hint_at_spelling(trial);
    g_autofree char *cause = g_strdup_printf("has %u %s%s%s%s, but should have %s%s", trial->count,
                                             EACH_NAMES[rule->each], trial->count == 1 ? "" : "s",
                                             rule->of ? " of " : "", rule->of ? names : "",
                                             element_value(rule->element, "count"), hint);
    g_autofree char *name = text_quoted(trial->map->id ? trial->map->id : "");
    g_autofree char *subject =
        trial->map->map->neighbours ? g_strconcat("level ", name, NULL) : g_strdup("this map");
    trial->context.self = trial->map;
    trial_report(trial, trial->map->place, (Breach){0}, subject, cause, false);
}

static void add_connection(Trial *trial, GArray *connections)
{
    const TeamRule *rule = trial->rule;
    trial->context.self = trial->map;
    if ((rule->of && !answers_to(trial, trial->map, rule->of)) || !trial_applies(trial))
        return;
    const Attribute *start = element_attribute(rule->element, "reached-from");
    g_autofree char *plain = locate_plain_path(start->value);
    g_autofree char *first = path_beside(start->place.file, plain);
    if (!loader_finds(trial->loader, first) || recognise(first).role != FILE_LEVEL ||
        path_has_extension(first, ".world")) {
        faults_error(trial->loader->faults, FAULT_MISSING_FILE, start->place,
                     "there is no map or LDtk project %s", *first ? first : ".");
        return;
    }
    Connection connection = {trial->map->place,
                             trial->loader->scene->map_path,
                             trial->map->map->neighbours ? trial->map->id : NULL,
                             g_intern_string(first),
                             g_intern_string(element_value(rule->element, "level")),
                             g_intern_string(element_value(rule->element, "name")),
                             g_intern_string(evaluate_text(&trial->context, rule->message)),
                             rule->severity,
                             start->place};
    g_array_append_val(connections, connection);
}

static void test_map(Trial *trial, GArray *connections)
{
    const Map *map = trial->map->map;
    const double facts[FACT_COUNT] = {[FACT_COLUMNS] = map->cells.width,
                                      [FACT_ROWS] = map->cells.height,
                                      [FACT_TILE_WIDTH] = map->projection.cell.width,
                                      [FACT_TILE_HEIGHT] = map->projection.cell.height,
                                      [FACT_INSIDE] = true,
                                      [FACT_ON_GRID] = true};
    for (Fact fact = 0; fact < FACT_COUNT; fact++)
        node_variable(trial->context.owner, fact)->value.number = facts[fact];
    g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    trial->values = values;
    if (trial->rule->each >= EACH_TILE)
        trial_of_cells(trial);
    else
        node_visit(trial->map, test_node, trial);
    test_count(trial);
    if (connections && element_attribute(trial->rule->element, "reached-from"))
        add_connection(trial, connections);
}

/* A rule with a misspelt name would blame everything. */
static bool has_fault(const Element *element, const Faults *faults)
{
    for (size_t i = 0; i < faults_count(faults); i++)
        for (size_t j = 0; j < element->attribute_count; j++)
            if (place_equal(&faults_get(faults, i)->place, &element->attributes[j].place))
                return true;
    return false;
}

/* Each map of an LDtk project is tested with the others taken out, so that count() and touching()
 * see only its own things. */
static void test_maps(Loader *loader, const GArray *rules, Node *scope, GArray *connections)
{
    Scene *scene = loader->scene;
    scene_start(scene);
    g_autoptr(GPtrArray) maps = node_list_maps(scene_find_in_play(scene, scene->level));
    for (guint i = 0; i < maps->len; i++)
        g_ptr_array_remove(((Node *)maps->pdata[i])->parent->children, maps->pdata[i]);
    for (guint i = 0; i < maps->len; i++) {
        Node *map = maps->pdata[i];
        g_ptr_array_add(map->parent->children, map);
        Controls controls = {0};
        g_autoptr(Sim) sim = sim_create_idle(scene, &controls);
        for (guint j = 0; j < rules->len; j++)
            test_map(&(Trial){&g_array_index(rules, TeamRule, j), loader, map, {sim, scope}},
                     connections);
        faults_add_all(loader->load->faults, sim_faults(sim));
        g_ptr_array_remove(map->parent->children, map);
    }
    for (guint i = 0; i < maps->len; i++)
        g_ptr_array_add(((Node *)maps->pdata[i])->parent->children, maps->pdata[i]);
}

void rules_check(Loader *loader, void *connections)
{
    Scene *scene = loader->scene;
    if (!settings_have(loader->settings, "rule") ||
        path_has_extension(scene->map_path, ".world")) /* whose maps are checked by themselves */
        return;
    Node *scope =
        scene_own(scene, node_create(NODE_GROUP, scene->written->place), (GDestroyNotify)node_free);
    for (Fact fact = 0; fact < FACT_COUNT; fact++)
        node_add_variable(scope, (Variable){name_intern(FACT_NAMES[fact])});
    g_autoptr(GArray) rules = g_array_new(FALSE, FALSE, sizeof(TeamRule));
    g_auto(SceneReader) reader = reader_start(loader, scene->map_path);
    for (guint i = 0; i < loader->settings->len; i++) {
        TeamRule rule;
        if (element_is(loader->settings->pdata[i], "rule") &&
            read_team_rule(&reader, loader->settings->pdata[i], scope, &rule))
            g_array_append_val(rules, rule);
    }
    check_references_to_level(&reader);
    for (guint i = rules->len; i-- > 0;)
        if (has_fault(g_array_index(rules, TeamRule, i).element, loader->faults))
            g_array_remove_index(rules, i);

    if (connections) /* of an earlier try at this level */
        g_array_set_size(connections, 0);
    test_maps(loader, rules, scope, connections);
}
