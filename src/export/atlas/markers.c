#include "export/atlas/markers.h"

#include <string.h>

#include "base/text.h"
#include "export/framing.h"
#include "export/html.h"
#include "load/recognise.h"
#include "load/shown.h"

typedef struct {
    AtlasLevel *level;
    const RenderSettings *settings;
    Sources *sources;
    const Scene *scene;
    const View *view;
    const Node *top;
    GHashTable *by_place;     /* the node that each place in a file belongs to */
    GHashTable *files;        /* the interned paths of the nodes' files */
    GHashTable *hidden_texts; /* of the hidden nodes; see add_texts */
} Marking;

static Box in_picture(const Marking *marking, const Node *node, Box own)
{
    Transform place = view_place(marking->view, marking->scene, node);
    return transform_box(&place, own);
}

static Box box_of_node(const Marking *marking, const Node *node)
{
    return in_picture(marking, node, node_own_bounds(node));
}

/* Whether it is a thing at one spot, and not a layer or a map. */
static bool is_thing(const Node *node)
{
    return node->parent && node->kind != NODE_MAP && node->kind != NODE_LAYER &&
           node->kind != NODE_TILE_LAYER && node->kind != NODE_IMAGE_LAYER;
}

/* The objects and doors of a world are those of its parts. */
static bool is_world(const AtlasLevel *level)
{
    return level->parts->len > 0;
}

static void add_object(Marking *marking, const Node *node)
{
    if (!is_thing(node) || !node_is_shown(node))
        return;
    Name class_name = node->class_name;
    if (!class_name && node->kind == NODE_TILE_OBJECT)
        class_name = node->tile_object.tile->class_name;
    if (!node->id && !class_name)
        return;
    AtlasObject object = {node->id, class_name, box_of_node(marking, node)};
    g_array_append_val(marking->level->objects, object);
}

static void note_place(Marking *marking, const Place *place, Node *node)
{
    if (!g_hash_table_contains(marking->by_place, place)) /* a part has the place of its whole */
        g_hash_table_insert(marking->by_place, (void *)place, node);
}

/* Adds the node's name, class and values to the set, as a message quotes them. */
static void add_texts(GHashTable *texts, const Node *node)
{
    if (node->id)
        g_hash_table_add(texts, text_quoted(node->id));
    if (node->class_name)
        g_hash_table_add(texts, text_quoted(node->class_name));
    for (guint i = 0; node->properties && i < node->properties->len; i++)
        g_hash_table_add(texts, text_quoted(g_array_index(node->properties, Property, i).value));
}

static void note_node(Node *node, void *context)
{
    Marking *marking = context;
    if (!is_world(marking->level))
        add_object(marking, node);
    note_place(marking, &node->place, node);
    g_hash_table_add(marking->files, (void *)node->place.file);
    if (!node_is_shown(node))
        add_texts(marking->hidden_texts, node);
    for (guint i = 0; node->properties && i < node->properties->len; i++)
        if (!g_array_index(node->properties, Property, i).is_inherited)
            note_place(marking, &g_array_index(node->properties, Property, i).place, node);
    const GArray *neighbours = node->kind == NODE_MAP ? node->map->neighbours : NULL;
    for (guint i = 0; neighbours && i < neighbours->len; i++)
        note_place(marking, &g_array_index(neighbours, Neighbour, i).place, node);
}

static const Node *map_around(const Node *node)
{
    while (node && node->kind != NODE_MAP)
        node = node->parent;
    return node;
}

/* Link.box is that of the whole file, in which a level that --level has picked may lie elsewhere. A
 * neighbour's box is the whole of the other level, and its door is the edge that the two share. */
static AtlasDoor door_of(const Marking *marking, const Link *link, const Node *node)
{
    if (node && is_thing(node))
        return (AtlasDoor){link, true, box_of_node(marking, node),
                           node_is_shown(node) ? node->id : NULL, !node_is_shown(node)};
    Box box = link->is_edge && node ? box_intersect(link->box, node_scene_bounds(node)) : link->box;
    return (AtlasDoor){link,
                       link->has_box && !marking->settings->level && box.right >= box.left &&
                           box.bottom >= box.top,
                       transform_box(&marking->view->transform, box),
                       .is_hidden = !node_is_shown(node)};
}

static void add_doors(const Marking *marking, const GArray *links)
{
    bool has_whole_file = !marking->level->is_part && !marking->settings->level;
    for (guint i = 0; links && i < links->len; i++) {
        const Link *link = &g_array_index(links, Link, i);
        const Node *node = g_hash_table_lookup(marking->by_place, &link->place);
        if (node ? !framing_leaves_out(node, &marking->settings->filter) : has_whole_file)
            g_array_append_vals(marking->level->doors, (AtlasDoor[]){door_of(marking, link, node)},
                                1);
    }
}

static bool find_arrival(const Marking *marking, const Node *map, const Entrance *entrance,
                         Box *box)
{
    const Node *object = entrance->at ? node_find_object(map, entrance->at) : NULL;
    Vec point = entrance->point;
    if (object)
        *box = box_of_node(marking, object);
    else if (entrance->at && cell_is_called(map, entrance->at, box))
        *box = transform_box(&marking->view->transform, *box);
    else if (entrance->has_point)
        *box = in_picture(marking, map, (Box){point.x, point.y, point.x, point.y});
    else
        return false;
    return true;
}

static void add_arrivals(const Marking *marking, const GPtrArray *links)
{
    g_autoptr(GPtrArray) maps = node_list_maps((Node *)marking->top);
    for (guint i = 0; links && maps->len > 0 && i < links->len; i++) {
        const Link *link = links->pdata[i];
        Box box;
        if (find_arrival(marking, maps->pdata[0], &link->entrance, &box))
            g_hash_table_insert(marking->level->arrivals, (void *)link,
                                g_memdup2(&box, sizeof box));
    }
}

/* NULL if the fault is not in any of these nodes. */
static const Node *node_of_fault(const Marking *marking, const Fault *fault)
{
    const Node *node = g_hash_table_lookup(marking->by_place, &fault->place);
    for (guint i = 0; !node && fault->subjects && i < fault->subjects->len; i++) {
        const Subject *subject = &g_array_index(fault->subjects, Subject, i);
        if (subject->kind == SUBJECT_NODE)
            node = g_hash_table_lookup(marking->by_place, &subject->place);
    }
    if (!node && g_hash_table_contains(marking->files, fault->place.file))
        node = sources_find_around(marking->sources, fault->place, marking->by_place);
    return node;
}

/* Only the place and the kind of the fault, and then `reason`. */
static char *text_without_message(const Fault *fault, const char *reason)
{
    g_autofree char *file = g_path_get_basename(fault->place.file);
    g_autofree char *kind = fault_label(fault);
    g_autofree char *text = g_strdup_printf("%s:%d: %s %s; diorama check says more", file,
                                            fault->place.line, kind, reason);
    return text_printable(text);
}

static char *text_with_message(const Fault *fault)
{
    g_autofree char *line = fault_format_briefly(fault);
    text_drop_suggestion(line); /* which may name a hidden object, even of another level */
    return html_public_text(line);
}

/* Its message is left out if there is a reason for that. */
static AtlasFault fault_without_box(const Fault *fault, const char *reason)
{
    return (AtlasFault){reason ? text_without_message(fault, reason) : text_with_message(fault),
                        fault->severity, fault->kind == FAULT_UNREACHABLE};
}

/* A text does not count as hidden if the fault's own node has it too. That node may be NULL. */
static bool quotes_hidden_text(const Marking *marking, const char *message, const Node *node)
{
    g_autoptr(GHashTable) own = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (node)
        add_texts(own, node);
    for (const char *start = strchr(message, '"'); start; start = strchr(start + 1, '"')) {
        for (const char *end = start; (end = strchr(end + 1, '"'));) {
            g_autofree char *quote = g_strndup(start, (size_t)(end + 1 - start));
            if (g_hash_table_contains(marking->hidden_texts, quote) &&
                !g_hash_table_contains(own, quote))
                return true;
        }
    }
    return false;
}

/* NULL if the fault's message may be published. */
static const char *why_withheld(const Marking *marking, const Fault *fault, const Node *node)
{
    if (node && !node_is_shown(node))
        return is_thing(node) ? "in a hidden object" : "in a hidden layer";
    /* A lost goal, for one, may name the gate that is in its way. */
    return quotes_hidden_text(marking, fault->message, node) ? "that involves something hidden"
                                                             : NULL;
}

/* A part of a world has only its own faults. A scene does not have those of its other maps. */
static bool is_of_another_level(const Marking *marking, const Fault *fault)
{
    const char *file = fault->place.file;
    if (marking->level->is_part)
        return file != marking->top->map->file;
    return !marking->scene->level && !g_hash_table_contains(marking->files, file) &&
           recognise(file).role == FILE_LEVEL;
}

static void add_fault(const Marking *marking, const Fault *fault)
{
    const Node *node = node_of_fault(marking, fault);
    if (node ? framing_leaves_out(node, &marking->settings->filter)
             : is_of_another_level(marking, fault))
        return;
    AtlasFault marked = fault_without_box(fault, why_withheld(marking, fault, node));
    const Node *map = map_around(node);
    if (map && fault->breach.has_cell) {
        marked.has_box = true;
        marked.box = in_picture(
            marking, map,
            projection_cell_box(&map->map->projection, fault->breach.column, fault->breach.row));
    } else if (node && is_thing(node)) {
        marked.has_box = true;
        marked.box = box_of_node(marking, node);
    }
    g_array_append_val(marking->level->faults, marked);
}

void markers_add(AtlasLevel *level, const Inspection *inspection, Sources *sources,
                 const Scene *scene, const View *view, const Node *top)
{
    g_autoptr(GHashTable) by_place = g_hash_table_new(place_hash, place_equal);
    g_autoptr(GHashTable) files = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) hidden_texts =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Marking marking = {
        level,       inspection_settings(inspection), sources, scene, view, top, by_place, files,
        hidden_texts};
    node_visit((Node *)top, note_node, &marking);
    if (!is_world(level))
        add_doors(&marking, inspection_links_from(inspection, level->task));
    for (guint i = 0; i < level->keys->len; i++)
        add_arrivals(&marking, inspection_links_to(inspection, level->keys->pdata[i]));
    g_autoptr(GPtrArray) faults = inspection_list_faults(inspection, level->task);
    for (guint i = 0; i < faults->len; i++)
        add_fault(&marking, faults->pdata[i]);
}

/* Puts an ellipsis in place of all from the first quotation mark to the last. */
static char *without_quotations(const char *text)
{
    const char *first = strchr(text, '"');
    return first ? g_strdup_printf("%.*s\"...%s", (int)(first - text), text, strrchr(text, '"'))
                 : g_strdup(text);
}

/* If a level did not load, or was played, it is not known which of its errors lie in hidden things.
 * Then only those that spoil the whole level keep their messages, and without what they quote. */
void markers_explain_failure(AtlasLevel *level, const RenderSettings *settings)
{
    const Faults *faults = level->task->faults;
    bool may_be_hidden = !level->task->has_only_shown_errors;
    for (size_t i = 0; i < faults_count(faults); i++)
        may_be_hidden |= fault_spoils_level(faults_get(faults, i));
    may_be_hidden &= !settings->filter.ignores_visibility;
    g_array_set_size(level->faults, 0);
    for (size_t i = 0; i < faults_count(faults); i++) {
        const Fault *fault = faults_get(faults, i);
        if (fault->severity != SEVERITY_ERROR)
            continue;
        bool is_withheld = may_be_hidden && !fault_spoils_level(fault);
        AtlasFault marked =
            fault_without_box(fault, is_withheld ? "in something that may be hidden" : NULL);
        if (may_be_hidden && !is_withheld) {
            g_autofree char *whole = marked.text;
            marked.text = without_quotations(whole);
        }
        g_array_append_val(level->faults, marked);
    }
}
