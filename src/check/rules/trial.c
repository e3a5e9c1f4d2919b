/* A rule's tests of one thing, and what is said if it fails them. */
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "check/rules/rule.h"
#include "load/locate.h"
#include "sim/tick_budget.h"

void trial_set_cell(const Trial *trial, int column, int row)
{
    const Node *scope = trial->context.owner;
    Rect cells = trial->map->map->cells;
    node_variable(scope, FACT_COLUMN)->value.number = column;
    node_variable(scope, FACT_ROW)->value.number = row;
    node_variable(scope, FACT_EDGE)->value.number = column == cells.x || row == cells.y ||
                                                    column == cells.x + cells.width - 1 ||
                                                    row == cells.y + cells.height - 1;
}

/* Each thing has a budget of its own, as if it had a tick to itself. */
static bool holds_within_budget(const Trial *trial, const Formula *formula)
{
    if (!formula)
        return true;
    tick_budget_begin(trial->context.sim);
    bool is_true = holds(&trial->context, formula);
    tick_budget_end(trial->context.sim);
    return is_true;
}

/* The caller frees it. */
static char *text_within_budget(const Trial *trial, const Formula *formula)
{
    tick_budget_begin(trial->context.sim);
    char *text = g_strdup(evaluate_text(&trial->context, formula));
    tick_budget_end(trial->context.sim);
    return text;
}

bool trial_applies(const Trial *trial)
{
    return holds_within_budget(trial, trial->rule->condition);
}

Box trial_box_in_map(const Trial *trial, const Node *object)
{
    Vec corner = node_scene_transform(trial->map).origin;
    Box box = node_scene_bounds(object);
    return (Box){box.left - corner.x, box.top - corner.y, box.right - corner.x,
                 box.bottom - corner.y};
}

bool rule_has_formulas(const TeamRule *rule)
{
    return rule->condition || rule->must || rule->value;
}

/* These two give what is wrong with a value, or NULL. The caller frees it. */
static char *unless_listed(const char *value, const char *list)
{
    g_auto(GStrv) choices = g_strsplit(list, ",", -1);
    for (char **choice = choices; *choice; choice++) {
        /* As a property, "true" is the 1 that a formula gives for it. */
        Value listed = property_value(&(Property){.type = "string", .value = g_strstrip(*choice)});
        if (strcmp(*choice, value) == 0 || (*value && values_are_equal(listed, text_value(value))))
            return NULL;
    }
    g_autofree char *hint = text_suggestion(value, (const char *const *)choices);
    g_autofree char *quoted = text_quoted(list);
    return g_strdup_printf("is not one of %s%s", quoted, hint);
}

static char *unless_file(const Trial *trial, const char *value, const Attribute *folder)
{
    g_autofree char *plain = locate_plain_path(value);
    g_autofree char *way = g_build_filename(folder->value, plain, NULL);
    g_autofree char *by_name = path_beside(folder->place.file, way);
    g_autofree char *place = path_beside(folder->place.file, folder->value);
    g_autofree char *real_folder = path_real(*place ? place : ".");

    /* Tiled writes a property of the type file as a path from the map. */
    g_autofree char *by_path = path_beside(trial->map->place.file, plain);
    const char *const paths[] = {by_name, by_path};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        if (*value && asset_cache_allows(trial->loader->assets, paths[i]) &&
            path_leads_into(real_folder, paths[i]) && g_file_test(paths[i], G_FILE_TEST_IS_REGULAR))
            return NULL;
    return g_strdup_printf("names no file in %s", folder->value);
}

static char *judge_text(Trial *trial, const char *value)
{
    const Element *element = trial->rule->element;
    g_autofree char *cause = element_value(element, "one-of")
                                 ? unless_listed(value, element_value(element, "one-of"))
                                 : NULL;
    if (!cause && element_attribute(element, "file-in"))
        cause = unless_file(trial, value, element_attribute(element, "file-in"));
    if (!cause && trial->rule->is_unique && !g_hash_table_add(trial->values, g_strdup(value)))
        cause = g_strdup("another has too");
    if (!cause)
        return NULL;
    g_autofree char *quoted = text_quoted(value);
    return g_strdup_printf("has the value %s, which %s", quoted, cause);
}

/* If the rule's value is just a property, as in "{self.loot}", its name and a dot; or else NULL.
 * The names of a list's items begin so. The caller frees it. */
static char *prefix_of_items(const TeamRule *rule)
{
    const char *written = element_value(rule->element, "value");
    if (!g_str_has_prefix(written, "{self.") || !g_str_has_suffix(written, "}"))
        return NULL;
    return g_strdelimit(g_strdup(written + strlen("{self.")), "}", '.');
}

/* Each item of a list is a value by itself. */
static char *judge_value(Trial *trial)
{
    const GArray *properties = trial->context.self->properties;
    g_autofree char *prefix = prefix_of_items(trial->rule);
    bool is_list = false;
    for (guint i = 0; prefix && properties && i < properties->len; i++) {
        const Property *item = &g_array_index(properties, Property, i);
        if (!g_str_has_prefix(item->name, prefix) ||
            !g_ascii_string_to_unsigned(item->name + strlen(prefix), 10, 0, G_MAXUINT, NULL, NULL))
            continue;
        is_list = true;
        char *cause = judge_text(trial, item->value);
        if (cause)
            return cause;
    }
    g_autofree char *value = is_list ? NULL : text_within_budget(trial, trial->rule->value);
    return value ? judge_text(trial, value) : NULL;
}

/* The words, and then one of the rule's attributes in quotes. The caller frees it. */
static char *cause_quoting(const TeamRule *rule, const char *words, const char *attribute)
{
    g_autofree char *line = text_on_one_line(element_value(rule->element, attribute));
    g_autofree char *quoted = text_quoted(line);
    return g_strjoin(" ", words, quoted, NULL);
}

char *trial_judge(Trial *trial, bool lacks_name)
{
    const TeamRule *rule = trial->rule;
    if (lacks_name)
        return cause_quoting(rule, "should be", "be");
    if (!holds_within_budget(trial, rule->must))
        return cause_quoting(rule, "fails the test", "must");
    return rule->value ? judge_value(trial) : NULL;
}

char *trial_locate(const Trial *trial, const char *words, const Node *object)
{
    const Map *map = trial->map->map;
    if (!map->neighbours)
        return g_strdup(words);
    g_autofree char *level = text_quoted(trial->map->id ? trial->map->id : "");
    if (!object)
        return g_strdup_printf("%s (in level %s)", words, level);
    Vec middle = box_centre(trial_box_in_map(trial, object));
    return g_strdup_printf("%s (in level %s, at %d, %d)", words, level,
                           floor_to_int(middle.x / map->projection.cell.width),
                           floor_to_int(middle.y / map->projection.cell.height));
}

/* Such as: its class is "Dorr". NULL for a cell, which holds many things. The caller frees it. */
static char *describe_self(const Trial *trial)
{
    const Node *self = trial->context.self;
    if (trial->rule->each == EACH_CELL)
        return NULL;
    GString *words = g_string_new(NULL);
    if (trial->rule->each == EACH_TILE) {
        const Tile *tile = self->tile_object.tile;
        bool is_value = self->parent->tile_layer.holds_values;
        const char *source = is_value ? self->parent->parent->id : tile->tileset->name;
        g_string_printf(words, "it is %s:%u, and ", source ? source : "", tile->id);
    }
    g_autofree char *class = self->class_name ? text_quoted(self->class_name) : NULL;
    if (class)
        g_string_append_printf(words, "its class is %s", class);
    else
        g_string_append(words, "it has no class");
    return g_string_free(words, FALSE);
}

void trial_report(const Trial *trial, Place place, Breach breach, const char *subject,
                  const char *cause, bool lacks_name)
{
    const TeamRule *rule = trial->rule;
    g_autofree char *own = rule->message ? text_within_budget(trial, rule->message) : NULL;
    g_autofree char *message =
        own ? g_strconcat(subject, ": ", own, NULL) : g_strconcat(subject, " ", cause, NULL);
    breach.rule = g_intern_string(element_value(rule->element, "name"));
    g_autofree char *note = lacks_name ? describe_self(trial) : NULL;
    faults_add_breach(trial->loader->load->faults, rule->severity, place, breach, message, note);
}
