/* The commands that choose the level, make time pass and give input. */
#include "document/schema.h"
#include "drive/parts.h"
#include "wire/input_line.h"

static Document *read_given_scene(Message *message)
{
    yajl_val scene = message_value(message, "scene");
    if (!YAJL_IS_OBJECT(scene)) {
        message_fail(message, "\"scene\" should be an object");
        return NULL;
    }
    g_autoptr(Draft) draft = draft_create();
    if (!json_member(scene, "title", yajl_t_string))
        draft_attribute(draft, "title", "Diorama");
    draft_members(draft, message, scene, (const char *[]){NULL});
    Document *document = draft_document(draft, message->place);
    schema_apply(schema_of_scenes(), document);
    faults_add_all(message->faults, document->faults);
    return document;
}

/* The level is tried before the present one is let go. Its files stay in the cache for the real
 * load, which also reports its lesser faults. */
static bool can_load(Call *call, const char *file, const char *level, const Document *given)
{
    LoadOptions options = {file, given ? given->root : NULL, level,
                           .search = session_source(call->driver->options.session)->search};
    g_autoptr(Load) trial = load_level(call->driver->options.assets, &options);
    WindowSettings *window = &call->driver->window;
    if (trial->scene && scene_has_viewport(trial->scene)) { /* a scene brings its own */
        window->commanded =
            (WindowConfig){.icon = window->commanded.icon, .fps = window->commanded.fps};
        window->has_background = false;
    }
    return trial->scene || trial->overlapped_a_save ||
           message_fail(call->message, "cannot load the level: %s",
                        faults_first_error(trial->faults)->line);
}

void op_load(Call *call)
{
    Driver *driver = call->driver;
    Message *message = call->message;
    const char *file = message_text(message, "file");
    const char *level = message_text(message, "level");
    bool is_given = message_value(message, "scene") != NULL;
    if (!message_has_failed(message) && (is_given ? file || level : !file))
        message_fail(message,
                     "load needs either \"file\", with or without \"level\", or \"scene\"");
    g_autoptr(Document) given = is_given ? read_given_scene(message) : NULL;
    if (message_has_failed(message) || !can_load(call, file, level, given))
        return;

    if (call->scene) /* it lasts until the swap, and its title may be the state's */
        call->scene->title = scene_string(call->scene, call->scene->title);
    g_clear_pointer(&driver->state.message, message_free);
    if (given)
        session_open_document(driver->options.session, g_steal_pointer(&given));
    else
        session_open(driver->options.session, file, level);
    call->has_opened_level = true;
}

void op_restart(Call *call)
{
    session_restart(call->driver->options.session);
}

void op_quit(Call *call)
{
    call->driver->status.has_quit = true;
}

void op_input(Call *call)
{
    Message *message = call->message;
    InputEvent input;
    if (!input_line_read(message->command, message->place, message->faults, &input))
        return;
    const DriverOptions *options = &call->driver->options;
    input.in_scene = options->to_viewport(options->context, input.pointer, false);
    if (input.kind == INPUT_QUIT)
        op_quit(call);
    else
        session_input(options->session, input);
}

/* Presses those that are listed, and lets go of those that an earlier step listed. */
static void hold_keys(Call *call, yajl_val keys)
{
    Driver *driver = call->driver;
    Message *message = call->message;
    const Controls *controls = session_controls(driver->options.session);
    g_autoptr(GArray) presses = g_array_new(FALSE, FALSE, sizeof(InputEvent));
    bool is_listed[KEY_COUNT] = {0};
    for (size_t i = 0; i < (YAJL_IS_ARRAY(keys) ? keys->u.array.len : 1); i++) {
        const char *name = YAJL_IS_ARRAY(keys) ? YAJL_GET_STRING(keys->u.array.values[i]) : NULL;
        InputEvent press;
        if (!name)
            message_fail(message, "\"keys\" should be a list of names, such as [\"Right\"]");
        if (!name || !input_of_key(INPUT_PRESS, name, message->place, message->faults, &press))
            return;
        if (!is_listed[press.key] && !controls->held[press.key])
            g_array_append_val(presses, press);
        is_listed[press.key] = true;
    }
    for (int key = 0; key < KEY_COUNT; key++) {
        InputEvent release;
        if (driver->holds[key] && !is_listed[key] &&
            input_of_key(INPUT_RELEASE, key_name((Key)key), message->place, message->faults,
                         &release))
            g_array_prepend_val(presses, release);
        driver->holds[key] = is_listed[key];
    }
    for (guint i = 0; i < presses->len; i++) {
        InputEvent *input = &g_array_index(presses, InputEvent, i);
        input->pointer = driver->pointer;
        input->in_scene = controls->pointer;
        session_input(driver->options.session, *input);
    }
}

void op_step(Call *call)
{
    Driver *driver = call->driver;
    Tick ticks = message_integer(call->message, "ticks", 1, 0, G_MAXINT);
    yajl_val keys = message_value(call->message, "keys");
    if (keys && !message_has_failed(call->message))
        hold_keys(call, keys);
    if (message_has_failed(call->message))
        return;
    driver->status.stage = DRIVER_STEPPING;
    driver->status.step_end = session_tick(driver->options.session) + ticks;
}
