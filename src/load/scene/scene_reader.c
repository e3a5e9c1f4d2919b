#include "load/scene/scene_reader.h"

#include "base/limits.h"
#include "load/formats.h"
#include "load/scene/reader.h"

static void read_contents(SceneReader *reader, const Element *element, Node *node);

static bool is_plain_flag(const char *text)
{
    g_autofree char *word = g_strstrip(g_strdup(text));
    return g_strv_contains((const char *[]){"true", "false", "1", "0", NULL}, word);
}

void read_fields(SceneReader *reader, const Element *element, Fields *fields)
{
    for (size_t i = 0; i < element->attribute_count; i++) {
        const char *name = element->attributes[i].name;
        const Field *field = field_named(name);
        if (field && field->type == FIELD_COLOUR)
            colour_parse_css(element_value(element, name), field_in(fields, field));
        else if (field &&
                 (field->type != FIELD_FLAG || is_plain_flag(element->attributes[i].value)))
            field_set(fields, field,
                      field->type == FIELD_FLAG ? value_flag(reader->faults, element, name, false)
                                                : value_number(reader->faults, element, name, 0));
    }
    double scale = value_number(reader->faults, element, "scale", 1);
    fields->scale_x *= scale;
    fields->scale_y *= scale;
}

void read_common(SceneReader *reader, const Element *element, Node *node)
{
    Name id = read_word(reader, element, "id", REFER_TO_NOTHING);
    if (name_is_reserved(id))
        value_reject(reader->faults, element_attribute(element, "id"),
                     "another name; rules use this one");
    else if (id)
        node->id = id;
    node->tags = loader_join_names(reader->loader, node->tags,
                                   read_words(reader, element, "tags", REFER_TO_NOTHING));
    node->is_fixed = value_flag(reader->faults, element, "fixed", node->is_fixed);
    if (element_attribute(element, "remember"))
        node->remembering = value_flag(reader->faults, element, "remember", true) ? REMEMBER_IN_RUN
                                                                                  : REMEMBER_NEVER;
    node->qualifier = reader->qualifier;
    read_fields(reader, element, &node->now);
    const char *visible = element_value(element, "visible");
    if (visible)
        node->visible_if =
            is_plain_flag(visible) ? NULL : read_formula(reader, element, "visible", node);
    if (element_attribute(element, "facing"))
        node->facing = direction_vector(
            (Direction)value_choice(reader->faults, element, "facing", DIRECTION_NAMES));
}

static void read_include(SceneReader *reader, const Element *element, Node *node)
{
    const Attribute *source = element_attribute(element, "src");
    const Element *root = source ? loader_document(reader->loader, source, INCLUDED_ROOTS) : NULL;
    if (!root)
        return;
    for (guint i = 0; i < reader->open_files->len; i++) {
        if (file_is_same(reader->open_files->pdata[i], root->place.file)) {
            faults_error(reader->faults, FAULT_INCLUDE_CYCLE, source->place, "%s includes itself",
                         root->place.file);
            return;
        }
    }
    if (reader->open_files->len > LIMIT_INCLUDE_DEPTH) {
        faults_error(reader->faults, FAULT_LIMIT, source->place,
                     "includes are nested deeper than the limit of %d", LIMIT_INCLUDE_DEPTH);
        return;
    }
    const char *outer = reader->qualifier;
    reader->qualifier = scene_string(reader->scene, source->value);
    g_ptr_array_add(reader->open_files, (void *)root->place.file);
    read_contents(reader, root, node);
    g_ptr_array_set_size(reader->open_files, (int)reader->open_files->len - 1);
    reader->qualifier = outer;
}

static void read_object(G_GNUC_UNUSED SceneReader *reader, G_GNUC_UNUSED const Element *element,
                        Node *node)
{
    node->takes_object = true;
}

static const struct NodeReader {
    const char *name;
    NodeKind kind;
    void (*read)(SceneReader *reader, const Element *element, Node *node);
} NODE_READERS[] = {
    {"group", NODE_GROUP, NULL},           {"rect", NODE_RECT, NULL},
    {"ellipse", NODE_ELLIPSE, NULL},       {"sprite", NODE_SPRITE, read_sprite},
    {"text", NODE_TEXT, read_text_node},   {"automaton", NODE_AUTOMATON, read_automaton},
    {"map", NODE_MAP, read_map},           {"layout", NODE_GROUP, read_layout},
    {"include", NODE_GROUP, read_include}, {"object", NODE_GROUP, read_object},
};

static const struct NodeReader *reader_of(const Element *element)
{
    for (size_t i = 0; i < G_N_ELEMENTS(NODE_READERS); i++)
        if (element_is(element, NODE_READERS[i].name))
            return &NODE_READERS[i];
    return NULL;
}

Node *read_node(SceneReader *reader, const Element *element, Node *parent)
{
    const struct NodeReader *kind = reader_of(element);
    g_assert(kind); /* the schema allows only nodes in a <template> */
    Node *node = loader_add_node(reader->loader, parent, kind->kind, element);
    if (!node)
        return NULL;
    read_common(reader, element, node);
    if (kind->read)
        kind->read(reader, element, node);
    read_contents(reader, element, node);
    finish_behaviours(reader, node);
    return node;
}

Value read_starting_value(SceneReader *reader, const Element *element)
{
    const char *text = element_value(element, "text");
    if (text && element_attribute(element, "value"))
        faults_error(reader->faults, FAULT_STRUCTURE, element->place,
                     "<var> takes \"value\" or \"text\", but not both");
    if (text)
        return text_value(text);
    return (Value){is_plain_flag(element_value_or(element, "value", ""))
                       ? value_flag(reader->faults, element, "value", false)
                       : value_number(reader->faults, element, "value", 0)};
}

/* A variable at the top of any file belongs to the scene. Files share one by each declaring it. */
static void read_variable(SceneReader *reader, const Element *holder, const Element *declaration,
                          Node *node)
{
    bool is_global = element_is(holder, "scene") || element_is(holder, "part");
    const Attribute *name = element_attribute(declaration, "name");
    if (!name)
        return;
    Variable variable = {name_intern(name->value), read_starting_value(reader, declaration),
                         value_flag(reader->faults, declaration, "keep", false)};
    if (variable.is_kept && !is_global)
        faults_warning(reader->faults, FAULT_STRUCTURE, element_place_of(declaration, "keep"),
                       "only the scene's variables can be kept; move this one to the top level, or "
                       "put keep=\"true\" on the <map> to save those of its objects");
    node = is_global ? reader->scene->written : node;
    if (node_variable_count(node) >= LIMIT_VARIABLES) {
        faults_error(reader->faults, FAULT_LIMIT, holder->place,
                     "there are more than the limit of %d variables here", LIMIT_VARIABLES);
    } else if (!node_find_variable(node, variable.name)) {
        if (!is_global &&
            (field_named(variable.name) || g_strv_contains(MEASURE_NAMES, variable.name)))
            value_reject(reader->faults, name, "another name; every node has a field of this one");
        else
            node_add_variable(node, variable);
    } else {
        for (const Element *earlier = holder->first_child; earlier != declaration;
             earlier = earlier->next)
            if (element_is(earlier, "var") &&
                name_intern(element_value(earlier, "name")) == variable.name)
                faults_error(reader->faults, FAULT_REPEATED_NAME, name->place,
                             "the variable \"%s\" is already declared on line %d", variable.name,
                             earlier->place.line);
    }
}

static void read_hit_area(SceneReader *reader, const Element *element, Node *node)
{
    static const char *const shapes[] = {"box", "circle", NULL};
    Fields box = {.width = node->now.width, .height = node->now.height};
    read_fields(reader, element, &box);
    HitArea area = {value_choice(reader->faults, element, "shape", shapes) == 1,
                    element->attribute_count > (element_attribute(element, "shape") != NULL),
                    {box.x, box.y, box.x + box.width, box.y + box.height}};
    node->hit_area = scene_copy(reader->scene, &area, sizeof area);
}

static void read_contents(SceneReader *reader, const Element *element, Node *node)
{
    g_ptr_array_add(reader->enclosing, (void *)element);
    FOR_EACH_CHILD(child, element) {
        if (reader_of(child)) {
            read_node(reader, child, node);
        } else if (element_is(child, "use")) {
            read_use(reader, child, node);
        } else if (element_is(child, "on")) {
            read_rule(reader, child, node);
        } else if (element_is(child, "var")) {
            read_variable(reader, element, child, node);
        } else if (element_is(child, "body")) {
            read_hit_area(reader, child, node);
        } else if (element_is(child, "template")) {
            template_named(reader, name_intern(element_value(child, "name")), child->place);
        } else if (element_is(child, "action")) {
            check_input_action(reader, child);
        } else if (element_is(child, "sort")) {
            read_sort(reader, child);
        } else if (element_is(child, "music")) {
            Playback music = read_music(reader, child);
            g_array_append_val(reader->scene->music, music);
        } else {
            read_behaviour(reader, child, node);
        }
    }
    g_ptr_array_remove_index(reader->enclosing, reader->enclosing->len - 1);
}

static void declare(SceneReader *reader, GHashTable *table, const Element *element)
{
    Name name = name_intern(element_value(element, "name"));
    const Element *earlier = g_hash_table_lookup(table, name);
    if (earlier)
        faults_error(reader->faults, FAULT_REPEATED_NAME, element_place_of(element, "name"),
                     "the %s \"%s\" is already declared at %s:%d", element->name, name,
                     earlier->place.file, earlier->place.line);
    else if (name)
        g_hash_table_insert(table, (void *)name, (void *)element);
}

static void note_spawn_point(SceneReader *reader, const Element *spawn)
{
    Name template = name_intern(element_value(spawn, "template"));
    if (template && (g_strcmp0(element_value(spawn, "at"), template) == 0 ||
                     g_strcmp0(element_value(spawn, "within"), template) == 0))
        g_hash_table_add(reader->spawn_points, (void *)template);
}

static void gather_declarations(SceneReader *reader, const Element *element, int depth)
{
    FOR_EACH_CHILD(child, element) {
        if (element_is(child, "action"))
            declare(reader, reader->actions, child);
        else if (element_is(child, "template"))
            declare(reader, reader->templates, child);
        if (element_is(child, "template") || element_is(child, "tag") || element_is(child, "shape"))
            g_ptr_array_add(reader->declarations, (void *)child);
        if (element_is(child, "spawn"))
            note_spawn_point(reader, child);
        if (element_is(child, "go") && !element_attribute(child, "to"))
            reader->scene->changes_map = true;
        const Attribute *source =
            element_is(child, "include") ? element_attribute(child, "src") : NULL;
        const Element *root = source && depth < LIMIT_INCLUDE_DEPTH
                                  ? loader_document(reader->loader, source, INCLUDED_ROOTS)
                                  : NULL;
        if (root && root->place.file != reader->file &&
            !g_hash_table_contains(reader->includers, root)) {
            g_hash_table_insert(reader->includers, (void *)root, (void *)child);
            gather_declarations(reader, root, depth + 1);
        }
        gather_declarations(reader, child, depth);
    }
}

static void keep_action(void *name, void *element, void *context)
{
    Scene *scene = context;
    g_hash_table_insert(scene->actions, name, (void *)name_intern(element_value(element, "keys")));
}

static void release_name_list(void *list)
{
    g_free(((NameList *)list)->follows_space);
}

SceneReader reader_start(Loader *loader, const char *file)
{
    SceneReader reader = {
        loader,
        loader->faults,
        loader->scene,
        file,
        .actions = g_hash_table_new(NULL, NULL),
        .templates = g_hash_table_new(NULL, NULL),
        .declarations = g_ptr_array_new(),
        .spawn_points = g_hash_table_new(NULL, NULL),
        .open_files = g_ptr_array_new(),
        .open_templates = g_ptr_array_new(),
        .enclosing = g_ptr_array_new(),
        .includers = g_hash_table_new(NULL, NULL),
        .animations =
            g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
        .references = g_array_new(FALSE, FALSE, sizeof(NameUse)),
        .name_lists = g_array_new(FALSE, FALSE, sizeof(NameList)),
        .bindings = g_array_new(FALSE, FALSE, sizeof(TemplateBinding)),
        .earlier_selectors = loader->scene->selectors->len,
        .stray_properties = g_array_new(FALSE, FALSE, sizeof(StrayProperty)),
    };
    g_array_set_clear_func(reader.name_lists, release_name_list);
    g_ptr_array_add(reader.open_files, (void *)file);
    return reader;
}

void reader_release(SceneReader *reader)
{
    g_hash_table_unref(reader->actions);
    g_hash_table_unref(reader->templates);
    g_ptr_array_unref(reader->declarations);
    g_hash_table_unref(reader->spawn_points);
    g_ptr_array_unref(reader->open_files);
    g_ptr_array_unref(reader->open_templates);
    g_ptr_array_unref(reader->enclosing);
    g_hash_table_unref(reader->includers);
    g_hash_table_unref(reader->animations);
    g_array_unref(reader->references);
    g_array_unref(reader->name_lists);
    g_array_unref(reader->bindings);
    g_array_unref(reader->stray_properties);
}

static void note_includer(void *root, void *include, void *context)
{
    const SceneReader *reader = context;
    Place place = ((const Element *)include)->place;
    g_autofree char *note = place.file == reader->file
                                ? g_strdup_printf("included by %s:%d", place.file, place.line)
                                : g_strdup_printf("included by %s, through %s:%d", reader->file,
                                                  place.file, place.line);
    faults_add_note(reader->faults, ((const Element *)root)->place.file, note);
}

static void read_into(Loader *loader, const Element *root, Node *node, bool is_addition)
{
    g_auto(SceneReader) reader = reader_start(loader, root->place.file);
    size_t errors = faults_count_of(loader->faults, SEVERITY_ERROR);
    gather_declarations(&reader, root, 0);
    read_declarations(&reader);
    read_contents(&reader, root, node);
    /* The walker's templates come after their level has been read. */
    if (loader->scene->level && reader.bindings->len > 0)
        replace_objects_with_templates(&reader, loader->scene->level);
    if (is_addition)
        check_added_references(&reader, node, node->parent || node == loader->scene->written);
    else
        check_references(&reader);
    warn_of_stray_properties(&reader);
    /* A name that is wrong in the scene has its error already. */
    bool is_valid = faults_count_of(loader->faults, SEVERITY_ERROR) == errors;
    if (is_valid && !is_addition)
        warn_of_misspelt_properties(&reader);
    g_hash_table_foreach(reader.includers, note_includer, &reader);
    if (map_is_chosen(&loader->map) && !reader.has_read_map && !loader->scene->level)
        faults_error(loader->faults, FAULT_STRUCTURE, loader->map.place,
                     "%s has no <map> for this map to replace", reader.file);
    if (faults_count_of(loader->faults, SEVERITY_ERROR) == errors || !is_addition)
        g_hash_table_foreach(reader.actions, keep_action, loader->scene);
}

const Formula *scene_read_formula(Loader *loader, const char *text, Place place)
{
    g_auto(SceneReader) reader = reader_start(loader, loader->scene->written->place.file);
    const Formula *formula = parse_formula(&reader, text, place, NULL);
    check_references(&reader);
    selectors_apply(loader->scene->selectors, loader->scene->root);
    return formula;
}

void scene_read_contents(Loader *loader, const Element *root)
{
    read_into(loader, root, loader->scene->written, false);
}

void scene_read_addition(Loader *loader, const Element *root, Node *holder)
{
    const Element *element = root->first_child;
    Name name = name_intern(element_value(element, "name"));
    bool is_repeated =
        element_is(element, "template")
            ? scene_template(loader->scene, name) != NULL
            : element_is(element, "var") && node_find_variable(loader->scene->written, name);
    if (is_repeated && holder->parent) /* no parent: it is being reread after a save */
        faults_error(loader->faults, FAULT_REPEATED_NAME, element->place,
                     "the %s \"%s\" is already declared", element->name, name);
    read_into(loader, root, element_is(element, "on") ? loader->scene->written : holder, true);
}

bool scene_read(Loader *loader, const Element *root)
{
    Scene *scene = loader->scene;
    const char *title = element_value(root, "title");
    if (title)
        scene->title = scene_string(scene, title);
    scene->viewport.x = value_number(loader->faults, root, "width", 0);
    scene->viewport.y = value_number(loader->faults, root, "height", 0);
    scene->game = scene_string(scene, element_value(root, "game"));
    scene->hides_viewer = !value_flag(loader->faults, root, "viewer", true);
    scene->background = COLOUR_BLACK;
    colour_parse_css(element_value_or(root, "background", ""), &scene->background);
    scene_read_contents(loader, root);
    return scene->viewport.x > 0 && scene->viewport.y > 0;
}
