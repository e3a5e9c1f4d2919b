/* What a scene says of the things in its maps: <tag>, <shape> and the "for" of templates. */
#include "load/scene/reader.h"

static void read_tag(SceneReader *reader, const Element *element)
{
    Name name = read_word(reader, element, "name", REFER_TO_NOTHING);
    if (name_is_reserved(name))
        value_reject(reader->faults, element_attribute(element, "name"),
                     "another name; rules use this one");
    else if (name)
        read_selector(reader, element, name);
}

/* "0 1" is the height of the ground at a tile's left and right sides, as fractions of its own. */
static GArray *corners_of_slope(const char *heights)
{
    char *rest = NULL;
    double left = g_ascii_strtod(heights, &rest);
    double right = g_ascii_strtod(rest, NULL);
    GArray *corners = g_array_new(FALSE, FALSE, sizeof(Vec));
    if (left > 0)
        g_array_append_vals(corners, &(Vec){0, 1 - left}, 1);
    if (right > 0)
        g_array_append_vals(corners, &(Vec){1, 1 - right}, 1);
    return g_array_append_vals(corners, (Vec[]){{1, 1}, {0, 1}}, 2);
}

static void read_shape(SceneReader *reader, const Element *element)
{
    const char *slope = element_value(element, "slope");
    const Attribute *points = element_attribute(element, "points");
    bool is_one_way = value_flag(reader->faults, element, "one-way", false);
    if (slope && points)
        faults_error(reader->faults, FAULT_STRUCTURE, element->place,
                     "<shape> takes \"slope\" or \"points\", but not both");
    Selector *selector =
        element_attribute(element, "of") ? read_selector(reader, element, NAME_SOLID) : NULL;
    if (!selector)
        return;
    selector->is_one_way = is_one_way;
    selector->is_in_fractions = slope != NULL;
    if (slope)
        selector->corners = corners_of_slope(slope);
    else if (points)
        selector->corners = g_array_copy((GArray *)loader_points(reader->loader, points));
}

static void read_binding_of(SceneReader *reader, const Element *template)
{
    TemplateBinding binding = {name_intern(element_value(template, "name")),
                               read_names(reader, template, "for", REFER_TO_THING)};
    if (binding.template && binding.names)
        g_array_append_val(reader->bindings, binding);
}

/* Each kind may use the names that the kinds before it give. */
void read_declarations(SceneReader *reader)
{
    static const struct {
        const char *name;
        void (*read)(SceneReader *reader, const Element *element);
    } kinds[] = {{"tag", read_tag}, {"shape", read_shape}, {"template", read_binding_of}};
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
        for (guint i = 0; i < reader->declarations->len; i++)
            if (element_is(reader->declarations->pdata[i], kinds[kind].name))
                kinds[kind].read(reader, reader->declarations->pdata[i]);
    reader->declared_selectors = reader->scene->selectors->len;
    reader->declared_lists = reader->name_lists->len;
}

/* Only the declarations' selectors are applied yet, since the others' names are not settled. */
void apply_declarations(SceneReader *reader, Node *map)
{
    if (name_lists_may_join(reader, reader->declared_lists)) {
        g_autoptr(Symbols) symbols = symbols_create();
        symbols_add_tree(symbols, reader->scene, map);
        name_lists_join(reader, symbols, reader->declared_lists);
    }
    GPtrArray declared = {reader->scene->selectors->pdata, reader->declared_selectors};
    if (loader_count_copied(reader->loader, node_weight(map) * declared.len * sizeof(Name)))
        selectors_apply(&declared, map);
}
