/* Copies of templates, in place of a map's objects and painted tiles. */
#include <string.h>

#include "base/text.h"
#include "load/scene/reader.h"
#include "scene/depth.h"
#include "scene/tile_traits.h"

static bool parse_setting(const char *text, double *number)
{
    *number = strcmp(text, "true") == 0;
    return *number != 0 || strcmp(text, "false") == 0 || text_to_number(text, number);
}

static void apply_property(SceneReader *reader, Node *node, const Node *template,
                           const Property *property)
{
    Variable *variable = node_find_variable(node, property->name);
    const Field *field = field_named(property->name);
    bool is_colour = field && field->type == FIELD_COLOUR;
    double number = 0;
    if (!variable && !field) {
        if (!property->is_inherited)
            g_array_append_vals(reader->stray_properties, &(StrayProperty){template, property}, 1);
    } else if (variable && variable->value.text) {
        variable_set(variable, text_value(property->value));
    } else if (is_colour ? !colour_parse_tiled(property->value, field_in(&node->now, field))
                         : !parse_setting(property->value, &number)) {
        g_autofree char *value = text_quoted(property->value);
        faults_error(reader->faults, FAULT_BAD_VALUE, property->place,
                     "the property \"%s\" is %s, but should be %s", property->name, value,
                     is_colour ? "a colour" : "a number or a bool");
    } else if (variable) {
        variable_set(variable, (Value){number});
    } else if (!is_colour) {
        field_set(&node->now, field, number);
    }
}

/* Properties may be meant for the user's own engine. So one is suspect only if the scene never
 * names it, and it is a slip away from something that the template has. */
void warn_of_stray_properties(SceneReader *reader)
{
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    g_hash_table_add(used, (void *)NAME_SOLID);
    for (guint i = 0; i < reader->references->len; i++)
        g_hash_table_add(used, (void *)g_array_index(reader->references, NameUse, i).name);
    for (guint i = 0; i < reader->scene->selectors->len; i++)
        g_hash_table_add(used,
                         (void *)((const Selector *)reader->scene->selectors->pdata[i])->subject);
    for (guint i = 0; i < reader->stray_properties->len; i++) {
        StrayProperty stray = g_array_index(reader->stray_properties, StrayProperty, i);
        Name name = stray.property->name;
        g_autofree char *hint =
            g_hash_table_contains(used, name) ? NULL : suggest_setting(stray.template, name, true);
        if (hint && *hint)
            faults_warning(reader->faults, FAULT_UNKNOWN_NAME, stray.property->place,
                           "the template \"%s\" has no variable or field \"%s\"%s",
                           stray.template->template, name, hint);
    }
}

/* An object with a size gives the instance its box; a point or a path gives it its centre. */
static void take_place_of(Node *node, const Node *object)
{
    Fields *now = &node->now;
    const Fields *given = &object->now;
    bool can_stretch =
        node->kind == NODE_RECT || node->kind == NODE_ELLIPSE || node->kind == NODE_SPRITE;
    if (given->width > 0 && given->height > 0) {
        if (can_stretch) {
            now->width = given->width / (now->scale_x > 0 ? now->scale_x : 1);
            now->height = given->height / (now->scale_y > 0 ? now->scale_y : 1);
        }
        now->x = given->x;
        now->y = given->y;
    } else {
        node_centre_on(node, (Vec){given->x, given->y});
    }
    if (given->rotation != 0) {
        now->rotation = given->rotation;
        now->pivot_x = given->pivot_x;
        now->pivot_y = given->pivot_y;
    }
    if (object->kind == NODE_TILE_OBJECT) {
        now->flip_x ^= (object->tile_object.flips & CELL_FLIP_X) != 0;
        now->flip_y ^= (object->tile_object.flips & CELL_FLIP_Y) != 0;
    }
    now->visible &= given->visible;
}

static Node *replacement_for(SceneReader *reader, const Node *object, const Node *template)
{
    Node *node = loader_copy_node(reader->loader, template, object->place);
    if (!node)
        return NULL;
    node->id = object->id ? object->id : node->id;
    node->class_name = object->class_name;
    node->editor_id = object->editor_id;
    node->qualifier = object->qualifier;
    node->points = object->points;
    node->path = object->path;
    node->properties = object->properties;
    node->placed_as = object->kind == NODE_TILE_OBJECT ? object->tile_object.tile : NULL;
    node->is_one_way = object->is_one_way;
    node->tags = loader_join_names(reader->loader, node->tags, object->tags);
    if (object->aliases)
        node->tags =
            loader_join_names(reader->loader, node->tags, (const Name *)object->aliases->data);
    take_place_of(node, object);
    return node;
}

/* For an <object>: the map's own object stays, and gains what the template has. */
static void add_template_to(SceneReader *reader, Node *object, const Node *template)
{
    loader_count_copied(reader->loader, node_weight(template) * sizeof(Node));
    object->template = template->template;
    object->behaviours = template->behaviours;
    object->behaviour_kinds = template->behaviour_kinds;
    object->does_more_than_drift = template->does_more_than_drift;
    object->rules = template->rules;
    object->hit_area = template->hit_area;
    object->visible_if = template->visible_if;
    object->facing = template->facing;
    object->remembering = template->remembering;
    object->variables = variables_copy(template->variables);
    object->tags = loader_join_names(reader->loader, template->tags, object->tags);
    for (const Field *field = FIELDS; field->name; field++)
        if (!field_equal(&template->now, &DEFAULT_FIELDS, field))
            field_copy(&object->now, &template->now, field);
}

/* Puts the template's copy at that index of the layer, and gives it the object's properties. */
static void bind(SceneReader *reader, Node *layer, size_t index, const Node *template)
{
    Node *object = node_child(layer, index);
    Node *node = template->takes_object ? object : replacement_for(reader, object, template);
    if (!node)
        return;
    if (node == object) {
        add_template_to(reader, object, template);
    } else {
        node->parent = layer;
        layer->children->pdata[index] = node;
        node_free(object);
    }
    for (guint i = 0; node->properties && i < node->properties->len; i++)
        apply_property(reader, node, template, &g_array_index(node->properties, Property, i));
    node_follow_feet(node);
}

static const TemplateBinding *binding_at(const SceneReader *reader, guint index)
{
    return &g_array_index(reader->bindings, TemplateBinding, index);
}

static const Node *template_for_object(SceneReader *reader, const Node *object)
{
    for (guint i = 0; i < reader->bindings->len; i++)
        if (node_collides_as(object, binding_at(reader, i)->names))
            return template_named(reader, binding_at(reader, i)->template, object->place);
    const Node *of_class = template_named(reader, object->class_name, object->place);
    if (of_class || g_hash_table_contains(reader->spawn_points, object->id))
        return of_class;
    return template_named(reader, object->id, object->place);
}

/* For each tile of the layer's map, its template or NULL. NULL if none has one. */
static GPtrArray *templates_for_tiles(SceneReader *reader, const Node *layer)
{
    GPtrArray *templates = NULL;
    guint count = layer->tile_layer.map->tiles->len;
    for (guint i = reader->bindings->len; i-- > 0;) { /* backwards, so that the first wins */
        const TemplateBinding *binding = binding_at(reader, i);
        bool takes_all = node_answers_to_any(layer, binding->names);
        for (guint index = 1; index < count; index++) {
            if (!takes_all && !layer_tile_answers_to(layer, index, binding->names))
                continue;
            if (!templates)
                g_ptr_array_set_size(templates = g_ptr_array_new(), (int)count);
            templates->pdata[index] =
                (void *)template_named(reader, binding->template, layer->place);
        }
    }
    return templates;
}

/* The object that an editor would have made of the tile in that cell. NULL past a limit. */
static Node *object_for_cell(SceneReader *reader, const Node *layer, int x, int y)
{
    Cell cell = tile_grid_get(layer->tile_layer.grid, x, y);
    const Tile *tile = map_tile(layer->tile_layer.map, cell);
    Box box = tile_box(tile, projection_cell_box(&layer->tile_layer.map->projection, x, y));
    Node object = {NODE_TILE_OBJECT,
                   .now = DEFAULT_FIELDS,
                   .parallax = {1, 1},
                   .tile_object = {tile, cell & CELL_FLAGS},
                   .class_name = tile->class_name,
                   .properties = tile->properties,
                   .qualifier = layer->qualifier};
    object.now.x = box.left;
    object.now.y = box.top;
    object.now.width = box.right - box.left;
    object.now.height = box.bottom - box.top;
    object.now.opacity = layer->tile_layer.holds_values && !layer->now.visible ? 0 : 1;
    object.tags =
        loader_join_names(reader->loader, tile->is_solid ? (Name[]){NAME_SOLID, NULL} : NULL,
                          (Name[]){tile->class_name, NULL});
    g_autoptr(GArray) given = g_array_new(TRUE, FALSE, sizeof(Name));
    for (const TileName *each = layer_tile_traits(layer, cell & ~CELL_FLAGS).names; each;
         each = each->next)
        g_array_prepend_val(given, each->name);
    if (given->len > 0)
        object.tags = loader_join_names(reader->loader, object.tags, (const Name *)given->data);

    /* It is known by its layer and its cell, in a reload and when it is remembered. */
    const Node *named = layer->tile_layer.is_stacked ? layer->parent : layer;
    g_autofree char *key = g_strdup_printf(
        "%s %s %d %d", layer->tile_layer.is_stacked && named->parent->id ? named->parent->id : "",
        named->id ? named->id : "", x, y);
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_MD5, key, -1);
    checksum[8] = '\0';
    object.editor_id = (uint32_t)g_ascii_strtoull(checksum, NULL, 16) | 1U << 31;
    return loader_copy_node(reader->loader, &object, layer->place);
}

/* An empty layer of objects that lies and scrolls as the tile layer does. NULL past a limit. */
static Node *layer_like(SceneReader *reader, const Node *tiles)
{
    Node layer = {NODE_LAYER, .now = tiles->now, .parallax = tiles->parallax,
                  .layer.holds_objects = true, .qualifier = tiles->qualifier};
    layer.now.visible |= tiles->tile_layer.holds_values; /* which are hidden only for their art */
    return loader_copy_node(reader->loader, &layer, tiles->place);
}

static int compare_chunks(const void *first, const void *second)
{
    const Rect *a = first;
    const Rect *b = second;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->x > b->x) - (a->x < b->x);
}

static void bind_chunk(SceneReader *reader, Node *tiles, Rect chunk, const GPtrArray *templates,
                       Node *objects)
{
    for (int y = chunk.y; y < chunk.y + chunk.height; y++) {
        for (int x = chunk.x; x < chunk.x + chunk.width; x++) {
            const Node *template =
                templates->pdata[tile_grid_get(tiles->tile_layer.grid, x, y) & ~CELL_FLAGS];
            Node *object = template ? object_for_cell(reader, tiles, x, y) : NULL;
            if (template && !object)
                return;
            if (!object)
                continue;
            tile_grid_set_row(tiles->tile_layer.grid, x, y, &(Cell){0}, 1);
            node_add_child(objects, object);
            bind(reader, objects, node_child_count(objects) - 1, template);
        }
    }
}

/* Takes the tiles that templates are for out of the layer. Returns a layer of their copies, or
 * NULL. */
static Node *bind_tiles(SceneReader *reader, Node *tiles)
{
    g_autoptr(GPtrArray) templates = templates_for_tiles(reader, tiles);
    Node *objects = templates ? layer_like(reader, tiles) : NULL;
    if (!objects)
        return NULL;
    tiles->tile_layer.grid = /* the original may serve the next load too */
        scene_own(reader->loader->scene, tile_grid_copy(tiles->tile_layer.grid),
                  (GDestroyNotify)tile_grid_free);
    g_autoptr(GArray) chunks = tile_grid_chunks(tiles->tile_layer.grid);
    g_array_sort(chunks, compare_chunks);
    for (guint i = 0; i < chunks->len; i++)
        bind_chunk(reader, tiles, g_array_index(chunks, Rect, i), templates, objects);
    if (node_child_count(objects) == 0)
        g_clear_pointer(&objects, node_free);
    return objects;
}

void replace_objects_with_templates(SceneReader *reader, Node *parent)
{
    g_autoptr(GPtrArray) new_layers = g_ptr_array_new(); /* those that go after all the children */
    for (size_t i = 0; i < node_child_count(parent); i++) {
        Node *child = node_child(parent, i);
        const Node *template = node_is_object(child) ? template_for_object(reader, child) : NULL;
        if (template)
            bind(reader, parent, i, template);
        else
            replace_objects_with_templates(reader, child);
        Node *objects =
            !template && child->kind == NODE_TILE_LAYER ? bind_tiles(reader, child) : NULL;
        if (!objects)
            continue;
        objects->parent = parent;
        if (child->tile_layer.is_stacked) /* over all the grids that make up the layer */
            g_ptr_array_add(new_layers, objects);
        else
            g_ptr_array_insert(parent->children, (int)++i, objects);
    }
    if (new_layers->len > 0)
        g_ptr_array_extend(parent->children, new_layers, NULL, NULL);
}
