#include "viewer/inspector/inspector.h"

#include "viewer/inspector/object_links.h"
#include "viewer/inspector/viewport.h"
#include "viewer/inspector/world_levels.h"

enum { KEY_MOUSE_RIGHT = KEY_MOUSE_LEFT + 2 };

/* In points: how near the pointer must be to a line. */
static const double REACH = 3;

Inspector *inspector_create(void)
{
    Inspector *inspector = g_new0(Inspector, 1);
    inspector->choices = layer_choices_create();
    inspector->list = layer_list_create(inspector->choices);
    inspector->is_on[COMMAND_FLASH] = inspector->is_on[COMMAND_BORDERS] = true;
    return inspector;
}

void inspector_free(Inspector *inspector)
{
    flash_start(&inspector->flash, NULL);
    pin_clear(&inspector->pin);
    layer_list_free(inspector->list);
    layer_choices_free(inspector->choices);
    g_free(inspector);
}

void inspector_note_load(Inspector *inspector, const Scene *fresh, const Scene *before)
{
    if (!before && inspector->file != fresh->written->place.file) {
        layer_choices_reset(inspector->choices);
        layer_list_reset(inspector->list);
        inspector->tape = (Tape){0};
    }
    if (!before || fresh->hides_viewer)
        pin_clear(&inspector->pin);
    inspector->file = fresh->written->place.file;
    /* A walker and its walls come by a reload too, but not from a save. */
    bool is_save =
        before && before->walk_mode == fresh->walk_mode && !before->walls == !fresh->walls;
    if (before && !is_save)
        layer_choices_move(inspector->choices, before->written, fresh->written);
    layer_choices_follow(inspector->choices, fresh);
    /* An editor may save several files in a row, and the last need not change anything. */
    Edits *edits = is_save && inspector->is_on[COMMAND_FLASH] ? edits_between(before, fresh) : NULL;
    if (edits || !is_save)
        flash_start(&inspector->flash, edits);
}

static bool is_over_list(const Inspector *inspector)
{
    return inspector->is_on[COMMAND_LAYERS] &&
           layer_list_covers(inspector->list, inspector->pointer);
}

static bool measures_with(const Inspector *inspector, const Scene *scene, Key button)
{
    return button == KEY_MOUSE_LEFT ? inspector->is_on[COMMAND_MEASURE]
                                    : button == KEY_MOUSE_RIGHT && !scene->uses_key[button];
}

static Response press(Inspector *inspector, const Scene *scene, const View *view,
                      const InputEvent *event)
{
    if (is_over_list(inspector)) {
        layer_list_point(inspector->list, scene, event);
    } else if (measures_with(inspector, scene, event->key)) {
        inspector->tape.from = inspector->tape.to = measure_point(scene, view, event->pointer);
        inspector->measuring_button = event->key;
        /* The scene ignores the right button, so that can be passed on and logged. */
        if (event->key == KEY_MOUSE_RIGHT)
            return RESPONSE_REDRAW;
    } else {
        return RESPONSE_NONE;
    }
    inspector->owns_button[event->key] = true;
    return RESPONSE_TAKEN;
}

Response inspector_point(Inspector *inspector, const Scene *scene, const View *view,
                         const InputEvent *event)
{
    bool was_over_list = is_over_list(inspector);
    inspector->pointer = event->pointer;
    inspector->has_pointer = true;
    if (event->kind == INPUT_RELEASE && inspector->measuring_button == event->key) {
        inspector->measuring_button = KEY_NONE;
        if (!inspector->owns_button[event->key])
            return RESPONSE_REDRAW;
    }
    if (event->kind == INPUT_RELEASE && inspector->owns_button[event->key]) {
        inspector->owns_button[event->key] = false;
        return RESPONSE_TAKEN;
    }
    if (!scene)
        return RESPONSE_NONE;
    if (event->kind == INPUT_PRESS)
        return press(inspector, scene, view, event);
    if (event->kind == INPUT_WHEEL && is_over_list(inspector)) {
        layer_list_point(inspector->list, scene, event);
        return RESPONSE_TAKEN;
    }
    if (inspector->measuring_button)
        inspector->tape.to = measure_point(scene, view, event->pointer);
    return inspector->measuring_button || inspector->is_on[COMMAND_INSPECT] || was_over_list ||
                   is_over_list(inspector)
               ? RESPONSE_REDRAW
               : RESPONSE_NONE;
}

static bool has_object_links(const Inspector *inspector, const Scene *scene)
{
    View view = view_of_whole(scene);
    inspector_adjust_view(inspector, &view);
    g_autoptr(GArray) links = object_links_find(scene, &view);
    return links->len > 0;
}

/* A message for the tools whose effect may not show at once. */
static const char *hint_for(const Inspector *inspector, const Scene *scene, Command command)
{
    bool is_on = inspector->is_on[command];
    switch (command) {
    case COMMAND_INSPECT:
        return is_on ? "Point at something to inspect it" : NULL;
    case COMMAND_REFERENCES:
        return is_on && scene && !has_object_links(inspector, scene) ? "No object references"
                                                                     : NULL;
    case COMMAND_FLASH:
        return is_on ? "What a save changes will flash" : "What a save changes will not flash";
    case COMMAND_MEASURE:
        return is_on ? "Drag to measure" : NULL;
    default:
        return NULL;
    }
}

const char *inspector_command(Inspector *inspector, const Scene *scene, Command command)
{
    if (command >= COMMAND_INSPECT && command <= COMMAND_LAYERS) {
        inspector->is_on[command] = !inspector->is_on[command];
        if (command == COMMAND_MEASURE)
            inspector->tape.to = inspector->tape.from;
        return hint_for(inspector, scene, command);
    }
    if (command == COMMAND_LAYERS_RESET)
        layer_choices_reset(inspector->choices);
    else if (command > COMMAND_LAYERS && command < COMMAND_LAYERS_RESET && scene &&
             inspector->is_on[COMMAND_LAYERS])
        layer_list_command(inspector->list, scene, command);
    return NULL;
}

static Pick pointed_at(const Inspector *inspector, const InspectorContext *context)
{
    if (!inspector->has_pointer || inspector->measuring_button || is_over_list(inspector))
        return (Pick){0};
    return pick_at(context->scene, context->view, inspector->pointer, REACH * context->hud->scale);
}

Pick inspector_pick(const Inspector *inspector, const InspectorContext *context)
{
    Pick pinned = pin_pick(&inspector->pin, context->scene, context->view);
    return pinned.node || !inspector->is_on[COMMAND_INSPECT] ? pinned
                                                             : pointed_at(inspector, context);
}

bool inspector_toggle_pin(Inspector *inspector, const InspectorContext *context)
{
    if (pin_is_set(&inspector->pin)) {
        pin_clear(&inspector->pin);
        return true;
    }
    Pick pick = pointed_at(inspector, context);
    if (pick.node)
        inspector->pin = pin_of_pick(&pick);
    return pick.node != NULL;
}

void inspector_adjust_view(const Inspector *inspector, View *view)
{
    view->shows_shapes = inspector->is_on[COMMAND_SHAPES];
    view->shows_outside |= inspector->is_on[COMMAND_VIEWPORT];
    layer_choices_apply(inspector->choices, view);
}

void inspector_draw_marks(const Inspector *inspector, const InspectorContext *context)
{
    flash_draw(&inspector->flash, context);
    if (inspector->is_on[COMMAND_VIEWPORT])
        viewport_draw(context);
    else if (context->scene->walk_mode != WALK_OFF && context->is_detached)
        viewport_outline(context); /* dimming would hide the level that was asked for */
    else if (context->scene->walk_mode != WALK_OFF)
        viewport_dim_outside(context);
    if (inspector->is_on[COMMAND_BORDERS])
        world_levels_draw(context);
    if (inspector->is_on[COMMAND_SHAPES])
        names_draw(context);
    if (inspector->is_on[COMMAND_REFERENCES])
        object_links_draw(context);
    measure_draw(&inspector->tape, context);
}

/* So that a layer hidden in the viewer is not mistaken for a missing one. */
static void draw_reminder(Hud *hud, Box room)
{
    const TextBlock *label = hud_label(hud, "Layers differ from the file", LABEL_SMALL, INFINITY);
    Box tag = hud_keep_within(hud_tag_box(label, (Vec){0, 0}), room);
    hud_tag(hud, label, hud_avoid_walker(hud, tag, room), HUD_ACCENT);
}

void inspector_draw_panels(Inspector *inspector, const InspectorContext *context, Box room)
{
    Hud *hud = context->hud;
    room = hud_box_grown(room, -HUD_PADDING);
    if (!pin_pick(&inspector->pin, context->scene, context->view).node)
        pin_clear(&inspector->pin);
    Pick pick = inspector_pick(inspector, context);
    if (pick.node)
        card_outline(context, &pick);
    if (inspector->is_on[COMMAND_FRAME_TIME])
        frame_times_draw(&inspector->times, hud, room);
    if (inspector->is_on[COMMAND_LAYERS])
        layer_list_draw(inspector->list, context, room, inspector->pointer);
    else if (layer_choices_exist(inspector->choices))
        draw_reminder(hud, room);
    Vec pointer = vec_scale(inspector->pointer, 1 / hud->scale);
    if (pick.node)
        card_draw(context, &pick, pin_is_set(&inspector->pin) ? NULL : &pointer, room,
                  inspector->is_on[COMMAND_LAYERS] ? inspector->list->panel : (Box){0});
}
