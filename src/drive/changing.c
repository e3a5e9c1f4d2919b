/* The commands that a game sends in every frame. They take plain values, and cost only what they
 * change. */
#include <string.h>

#include "drive/parts.h"

static const char *const ART_KEYS[] = {
    "src", "frame-width", "frame-height", "frames", "frame-time", "loop", NULL};

void call_variables(Call *call, const Node *node, bool sets)
{
    Message *message = call->message;
    yajl_val values = message_value(message, "vars");
    static const char wrong[] = "\"vars\" should be an object of numbers and texts";
    if (values && !YAJL_IS_OBJECT(values))
        message_fail(message, wrong);
    for (size_t i = 0; YAJL_IS_OBJECT(values) && i < values->u.object.len; i++) {
        const char *name = values->u.object.keys[i];
        yajl_val value = values->u.object.values[i];
        Variable *variable = node_find_variable(node, name_find(name));
        Value given =
            YAJL_IS_STRING(value) ? text_value(value->u.string) : (Value){YAJL_IS_TRUE(value)};
        if (given.text &&
            (strlen(given.text) > LIMIT_TEXT_BYTES || !g_utf8_validate(given.text, -1, NULL)))
            message_fail(message, "a text should be UTF-8, within the limit of %d bytes",
                         LIMIT_TEXT_BYTES);
        else if (!given.text && !YAJL_IS_TRUE(value) && !YAJL_IS_FALSE(value) &&
                 !json_to_number(value, &given.number))
            message_fail(message, wrong);
        if (variable && sets)
            variable_set(variable, given);
        if (variable)
            continue;
        g_autofree Name *names = g_new0(Name, node_variable_count(node) + 1);
        for (size_t each = 0; each < node_variable_count(node); each++)
            names[each] = node_variable(node, each)->name;
        message_fail_unknown(message, "variable", name, names);
        return;
    }
}

static void fail_on_key(Message *message, const char *key)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (const Field *field = FIELDS; field->name; field++)
        g_ptr_array_add(keys, (void *)field->name);
    for (const char *const *art = ART_KEYS; *art; art++)
        g_ptr_array_add(keys, (void *)*art);
    for (const char *const *other = (const char *[]){"node", "vars", "text", "scale", NULL}; *other;
         other++)
        g_ptr_array_add(keys, (void *)*other);
    g_ptr_array_add(keys, NULL);
    message_fail_unknown(message, "key", key, (const char *const *)keys->pdata);
}

/* Reads the field's value into `fields`, and adds it to those that are `given`. */
static void read_field(Message *message, const char *key, const Field *field, Fields *fields,
                       GPtrArray *given)
{
    yajl_val value = message_value(message, key);
    if (field->type == FIELD_NUMBER)
        field_set(fields, field,
                  message_number(message, key, 0, -LIMIT_COORDINATE, LIMIT_COORDINATE));
    else if (field->type == FIELD_FLAG && (YAJL_IS_TRUE(value) || YAJL_IS_FALSE(value)))
        field_set(fields, field, YAJL_IS_TRUE(value));
    else if (field->type == FIELD_FLAG)
        message_fail(message, "\"%s\" should be true or false", key);
    else if (!YAJL_IS_STRING(value) || !colour_parse_css(value->u.string, field_in(fields, field)))
        message_fail(message, "\"%s\" should be a colour: #rgb, #rrggbb or #rrggbbaa", key);
    g_ptr_array_add(given, (void *)field);
}

static void read_fields(Message *message, Fields *fields, GPtrArray *given)
{
    for (size_t i = 0; i < message->command->u.object.len && !message_has_failed(message); i++) {
        const char *key = message->command->u.object.keys[i];
        if (!message_value(message, key))
            continue;
        if (field_named(key)) {
            read_field(message, key, field_named(key), fields, given);
        } else if (strcmp(key, "scale") == 0) {
            read_field(message, key, field_named("scale-x"), fields, given);
            read_field(message, key, field_named("scale-y"), fields, given);
        } else if (g_strv_contains(ART_KEYS, key)) {
            message_needs(message, "src");
        } else if (!g_strv_contains((const char *[]){"op", "request", "node", "vars", "text", NULL},
                                    key)) {
            fail_on_key(message, key);
        }
    }
}

static const Node *read_look(Call *call)
{
    Message *message = call->message;
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (size_t i = 0; i < message->command->u.object.len; i++)
        if (!g_strv_contains(ART_KEYS, message->command->u.object.keys[i]))
            g_ptr_array_add(others, (void *)message->command->u.object.keys[i]);
    g_ptr_array_add(others, NULL);
    g_autoptr(Draft) draft = addition_draft("sprite");
    draft_members(draft, message, message->command, (const char *const *)others->pdata);
    return message_has_failed(message) ? NULL
                                       : addition_pattern(call->driver->additions, message, draft);
}

static void check_kind(Message *message, const Node *node, const char *key, NodeKind kind)
{
    if (message_value(message, key) && node->kind != kind)
        message_fail(message, "\"%s\" is for a %s, not a %s", key, node_kind_name(kind),
                     node_kind_name(node->kind));
}

static void set_scene_variables(Call *call)
{
    if (message_allows(call->message, "vars") && message_needs(call->message, "vars"))
        call_variables(call, call->scene->root, false);
    if (message_has_failed(call->message))
        return;
    call_variables(call, call->scene->root, true);
    sim_note_scene_change(call->sim, false);
}

void op_set(Call *call)
{
    Message *message = call->message;
    Fields fields = DEFAULT_FIELDS;
    g_autoptr(GPtrArray) given = g_ptr_array_new();
    read_fields(message, &fields, given);
    const char *text = message_text(message, "text");
    bool has_art = message_value(message, "src") != NULL;
    if (!message_value(message, "node") && given->len == 0 && !text && !has_art) {
        set_scene_variables(call);
        return;
    }
    if (text && strlen(text) > LIMIT_TEXT_BYTES)
        message_fail(message, "the text is past the limit of %d bytes", LIMIT_TEXT_BYTES);
    g_autoptr(GPtrArray) nodes = message_needs(message, "node") ? call_select(call, "node") : NULL;
    for (guint i = 0; nodes && i < nodes->len && !message_has_failed(message); i++) {
        check_kind(message, nodes->pdata[i], "text", NODE_TEXT);
        check_kind(message, nodes->pdata[i], "src", NODE_SPRITE);
        call_variables(call, nodes->pdata[i], false);
    }
    if (!nodes || message_has_failed(message))
        return;
    const Node *look = has_art ? read_look(call) : NULL;
    for (guint i = 0; i < nodes->len && (look || !has_art); i++) {
        Node *node = nodes->pdata[i];
        Vec was_at = {node->now.x, node->now.y};
        for (guint each = 0; each < given->len; each++)
            field_copy(&node->now, &fields, given->pdata[each]);
        if (text)
            node_set_text(node, text);
        if (look && look != node->sprite.look) {
            node_set_look(node, look);
            node->sprite.start = call->scene->play.age;
        }
        call_variables(call, node, true);
        sim_note_change(call->sim, node, was_at);
    }
}

void op_remove(Call *call)
{
    g_autoptr(GPtrArray) nodes = call_select(call, "node");
    for (guint i = 0; nodes && i < nodes->len; i++)
        sim_remove(call->sim, nodes->pdata[i]);
}

/* A list of numbers, or Base64 of little-endian 32-bit floats, which is much faster to write. */
static GArray *read_coordinates(Message *message)
{
    yajl_val to = message_value(message, "to");
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));
    size_t size = 0;
    g_autofree guint32 *words =
        YAJL_IS_STRING(to) ? (void *)g_base64_decode(to->u.string, &size) : NULL;
    bool is_valid = YAJL_IS_ARRAY(to) || (YAJL_IS_STRING(to) && size % 4 == 0 &&
                                          strlen(to->u.string) == (size + 2) / 3 * 4);
    size_t count = YAJL_IS_ARRAY(to) ? to->u.array.len : size / 4;
    g_array_set_size(numbers, (guint)count);
    for (size_t i = 0; is_valid && i < count; i++) {
        double *number = &g_array_index(numbers, double, i);
        if (words) {
            union {
                guint32 bits;
                float value;
            } word = {GUINT32_FROM_LE(words[i])};
            *number = word.value;
        } else {
            json_to_number(to->u.array.values[i], number);
        }
        is_valid = fabs(*number) <= LIMIT_COORDINATE;
    }
    if (is_valid)
        return g_steal_pointer(&numbers);
    message_fail(message,
                 "\"to\" should be numbers of at most %d: a list, or Base64 of 32-bit floats",
                 LIMIT_COORDINATE);
    return NULL;
}

void op_move(Call *call)
{
    g_autoptr(GPtrArray) nodes = call_select_with_gaps(call, "node");
    g_autoptr(GArray) to = nodes ? read_coordinates(call->message) : NULL;
    if (!to || nodes->len == 0)
        return;
    if (to->len != 2 * nodes->len) {
        message_fail(call->message,
                     "\"to\" has %u numbers, but should have an x and a y for each of %u nodes",
                     to->len, nodes->len);
        return;
    }
    for (size_t i = 0; i < nodes->len; i++) {
        Node *node = nodes->pdata[i];
        if (!node)
            continue;
        Vec was_at = {node->now.x, node->now.y};
        node->now.x = g_array_index(to, double, 2 * i);
        node->now.y = g_array_index(to, double, 2 * i + 1);
        sim_note_change(call->sim, node, was_at);
    }
}

void op_camera(Call *call)
{
    Message *message = call->message;
    Play *play = &call->scene->play;
    Vec at = {message_number(message, "x", play->camera.x, -LIMIT_COORDINATE, LIMIT_COORDINATE),
              message_number(message, "y", play->camera.y, -LIMIT_COORDINATE, LIMIT_COORDINATE)};
    double zoom = message_number(message, "zoom", play->zoom, 0.01, 100);
    if (sim_has_camera(call->sim))
        message_fail(message,
                     "the view follows a node that has a <camera>; move that node instead");
    if (message_has_failed(message))
        return;
    play->camera = at;
    play->zoom = zoom;
    sim_note_scene_change(call->sim, false);
}
