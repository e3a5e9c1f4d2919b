#include "viewer/viewer.h"

#include <string.h>

#include "base/text.h"
#include "export/reach_picture.h"
#include "viewer/collision_overlay.h"
#include "viewer/inspector/describe.h"
#include "viewer/walk_words.h"

enum { NOTICE_US = 4 * G_USEC_PER_SEC, FRAME_US = G_USEC_PER_SEC / TICKS_PER_SECOND };

/* How long the short message that follows a key press is shown. */
enum { HINT_US = 3 * G_USEC_PER_SEC / 2 };

/* Limits one step of panning, so that the view does not leap after a slow frame. */
enum { LONGEST_PAN_US = 100000 };

/* In points. A press pans one step at once, and goes on smoothly if it outlasts that step. */
static const double PAN_STEP = 32;
static const double PAN_PER_US = 800.0 / G_USEC_PER_SEC;

/* In points: how far panels keep from the walker. */
static const double WALKER_MARGIN = 24;

Viewer *viewer_create(KeyLayout layout)
{
    Viewer *viewer = g_new0(Viewer, 1);
    viewer->density = 1;
    viewer->layout = layout;
    viewer->hud = hud_create();
    viewer->inspector = inspector_create();
    viewer->sidebar = sidebar_create();
    return viewer;
}

void viewer_free(Viewer *viewer)
{
    sidebar_free(viewer->sidebar);
    inspector_free(viewer->inspector);
    hud_free(viewer->hud);
    g_free(viewer->notice);
    g_free(viewer);
}

static View view_of(const Viewer *viewer, const Scene *scene)
{
    View view = camera_view(&viewer->camera, scene);
    view.shows_outside |= scene && scene->walk_mode != WALK_OFF; /* the inspector dims it */
    inspector_adjust_view(viewer->inspector, &view);
    return view;
}

void viewer_lay_out(Viewer *viewer, const Scene *scene, Size window)
{
    bool is_allowed = !scene || !scene->hides_viewer;
    if (!is_allowed)
        sidebar_dismiss(viewer->sidebar);
    viewer->sidebar_width =
        is_allowed && sidebar_is_shown(viewer->sidebar)
            ? MIN(ceil_to_int(SIDEBAR_WIDTH * viewer->density), window.width / 2)
            : 0;
    camera_update(&viewer->camera, scene,
                  (Size){window.width - viewer->sidebar_width, window.height});
}

/* Where in the window the pinned thing is. False if it has gone. */
static bool find_pinned(const Viewer *viewer, const Scene *scene, Box *box)
{
    View view = view_of(viewer, scene);
    Pick pick = pin_pick(&viewer->inspector->pin, scene, &view);
    *box = transform_unit_bounds(&pick.hit.place);
    return pick.node != NULL;
}

/* Pins the object's card, and shows the object in the middle: whole, and no smaller than its art.
 */
static void go_to_object(Viewer *viewer, const Scene *scene, const Pin *object)
{
    enum { MOST_STEPS = 32 };
    Camera *camera = &viewer->camera;
    pin_clear(&viewer->inspector->pin);
    viewer->inspector->pin = pin_copy(object);
    Box box;
    if (!find_pinned(viewer, scene, &box))
        return;
    camera_centre_on(camera, scene, box_centre(box));
    Vec middle = {camera->size.width / 2.0, camera->size.height / 2.0};
    double fitting = camera->zoom * lesser(camera->size.width / greater(box.right - box.left, 1),
                                           camera->size.height / greater(box.bottom - box.top, 1));
    for (int i = 0; i < MOST_STEPS && camera->zoom < viewer->density; i++)
        camera_zoom(camera, 1, middle);
    for (int i = 0; i < MOST_STEPS && camera->zoom > fitting; i++)
        camera_zoom(camera, -1, middle);
    /* A layer with parallax moves by only a part of each pan. */
    for (int i = 0; i < MOST_STEPS && find_pinned(viewer, scene, &box) &&
                    vec_length(vec_subtract(box_centre(box), middle)) > 1;
         i++)
        camera_centre_on(camera, scene, box_centre(box));
}

SidebarResponse viewer_offer_to_sidebar(Viewer *viewer, const Scene *scene, const InputEvent *event,
                                        bool repeats)
{
    Sidebar *sidebar = viewer->sidebar;
    bool was_pointed_at = sidebar->is_pointed_at;
    SidebarResponse response =
        repeats ? sidebar_repeat(sidebar, scene, event) : sidebar_input(sidebar, scene, event);
    if (response.is_taken && input_has_pointer(event))
        viewer->inspector->has_pointer = false;
    if (response.object && scene)
        go_to_object(viewer, scene, response.object);
    viewer->needs_drawing |= response.is_taken || was_pointed_at ||
                             (event->kind == INPUT_PRESS && sidebar_is_shown(sidebar));
    return response;
}

bool viewer_intercept(Viewer *viewer, const Scene *scene, const InputEvent *event)
{
    if (!input_has_pointer(event))
        return false;
    View view = view_of(viewer, scene);
    Response response = inspector_point(viewer->inspector, scene, &view, event);
    viewer->needs_drawing |= response != RESPONSE_NONE;
    return response == RESPONSE_TAKEN;
}

void viewer_point(Viewer *viewer, const InputEvent *event)
{
    Vec moved = vec_subtract(event->pointer, viewer->pointer);
    viewer->pointer = event->pointer;
    bool is_dragging = memchr(viewer->is_held, true, sizeof viewer->is_held) != NULL;
    if (event->kind == INPUT_PRESS || event->kind == INPUT_RELEASE) {
        viewer->is_held[event->key] =
            event->kind == INPUT_PRESS && event->key != viewer->inspector->measuring_button;
    } else if (event->kind == INPUT_MOTION && is_dragging) {
        camera_pan(&viewer->camera, moved);
        viewer->needs_drawing = true;
    } else if (event->kind == INPUT_WHEEL && event->wheel.y != 0) {
        camera_zoom(&viewer->camera, (int)event->wheel.y, event->pointer);
        viewer->needs_drawing = true;
    }
}

static void pan(Viewer *viewer, Direction direction, double points)
{
    camera_pan(&viewer->camera, vec_scale(direction_vector(direction), -points * viewer->density));
    viewer->needs_drawing = true;
}

static bool is_pan(Command command)
{
    G_STATIC_ASSERT(COMMAND_PAN_DOWN - COMMAND_PAN_LEFT == DOWN); /* in the order of Direction */
    return command >= COMMAND_PAN_LEFT && command <= COMMAND_PAN_DOWN;
}

/* Returns a hint, or NULL. */
static const char *toggle_pin(Viewer *viewer, const Scene *scene)
{
    View view = view_of(viewer, scene);
    InspectorContext context = {viewer->hud, scene, &view};
    return scene && inspector_toggle_pin(viewer->inspector, &context)
               ? NULL
               : "Point at something to pin its card";
}

void viewer_command(Viewer *viewer, const Scene *scene, Command command, int64_t now)
{
    Size size = viewer->camera.size;
    if (is_pan(command)) {
        Direction direction = (Direction)(command - COMMAND_PAN_LEFT);
        pan(viewer, direction, PAN_STEP);
        viewer->pan_since[direction] = now + (int64_t)(PAN_STEP / PAN_PER_US);
    } else if (command == COMMAND_ZOOM_IN || command == COMMAND_ZOOM_OUT) {
        camera_zoom(&viewer->camera, command == COMMAND_ZOOM_IN ? 1 : -1,
                    (Vec){size.width / 2.0, size.height / 2.0});
    } else if (command == COMMAND_FIT) {
        camera_fit(&viewer->camera, scene);
    }
    sidebar_command(viewer->sidebar, scene, command);
    const char *hint = command == COMMAND_PIN
                           ? toggle_pin(viewer, scene)
                           : inspector_command(viewer->inspector, scene, command);
    if (command == COMMAND_FIT && viewer->camera.is_detached)
        hint = "The whole level. Fit again to follow the walker";
    if (hint) {
        viewer_notify(viewer, hint, now);
        viewer->notice_ends = now + HINT_US;
    }
    viewer->shows_grid ^= command == COMMAND_GRID;
    viewer->shows_collision ^= command == COMMAND_COLLISION;
    viewer->lists_keys ^= command == COMMAND_HELP;
    viewer->needs_drawing |= command != COMMAND_NONE;
}

void viewer_release(Viewer *viewer, Command command)
{
    if (is_pan(command))
        viewer->pan_since[command - COMMAND_PAN_LEFT] = 0;
}

bool viewer_close_panel(Viewer *viewer)
{
    if (viewer->lists_keys)
        viewer->lists_keys = false;
    else if (viewer->sidebar->is_searching)
        sidebar_dismiss(viewer->sidebar);
    else if (pin_is_set(&viewer->inspector->pin))
        pin_clear(&viewer->inspector->pin);
    else if (!sidebar_clear_filter(viewer->sidebar))
        return false;
    viewer->needs_drawing = true;
    return true;
}

char *viewer_card_text(const Viewer *viewer, const Scene *scene)
{
    if (!scene)
        return NULL;
    View view = view_of(viewer, scene);
    Pick pick = inspector_pick(viewer->inspector, &(InspectorContext){viewer->hud, scene, &view});
    if (!pick.node)
        return NULL;
    g_autoptr(Description) description = describe_pick(&pick);
    return description_as_text(description);
}

void viewer_notify(Viewer *viewer, const char *words, int64_t now)
{
    g_free(viewer->notice);
    viewer->notice = text_printable(words);
    viewer->notice_ends = now + NOTICE_US;
    viewer->needs_drawing = true;
}

int64_t viewer_update(Viewer *viewer, int64_t now)
{
    if (viewer->notice && now >= viewer->notice_ends) {
        g_clear_pointer(&viewer->notice, g_free);
        viewer->needs_drawing = true;
    }
    int64_t deadline = viewer->notice ? viewer->notice_ends : TIME_NEVER;
    viewer->needs_drawing |= flash_update(&viewer->inspector->flash, now);
    if (viewer->inspector->flash.edits)
        deadline = MIN(deadline, now + FRAME_US);
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        int64_t *since = &viewer->pan_since[direction];
        if (*since && now > *since) {
            pan(viewer, direction, (double)MIN(now - *since, LONGEST_PAN_US) * PAN_PER_US);
            *since = now;
        }
        if (*since)
            deadline = MIN(deadline, now + FRAME_US);
    }
    return deadline;
}

const Link *viewer_door_pointed_at(const Viewer *viewer, const Scene *scene)
{
    const Inspector *inspector = viewer->inspector;
    if (!scene || !inspector->is_on[COMMAND_INSPECT] || !inspector->has_pointer)
        return NULL;
    return door_at_point(
        scene, scene_from_view(scene, camera_to_scene(&viewer->camera, inspector->pointer)));
}

const Goal *viewer_goal_pointed_at(const Viewer *viewer, const Scene *scene)
{
    const Reach *reach = viewer->reach;
    if (!scene || !reach)
        return NULL;
    Vec at = scene_from_view(scene, camera_to_scene(&viewer->camera, viewer->pointer));
    Box near = box_widened((Box){at.x, at.y, at.x, at.y},
                           (Vec){reach->tile.width / 4.0, reach->tile.height / 4.0});
    for (guint i = 0; i < reach->goals->len; i++)
        if (boxes_meet(reach_goal(reach, i)->box, near))
            return reach_goal(reach, i);
    return NULL;
}

/* NULL if no door is pointed at or stood at. The caller frees it. */
static char *describe_door(const Viewer *viewer, const Scene *scene)
{
    const Link *pointed = viewer_door_pointed_at(viewer, scene);
    const Link *door = pointed || !scene ? pointed : door_at_walker(scene);
    return door ? door_describe(door, pointed ? "Click" : "Press Return") : NULL;
}

/* NULL if there is nothing to say. The caller frees it. */
static char *describe_walk(const Viewer *viewer, const Scene *scene)
{
    static const char *const modes[] = {[WALK_OFF] = "",
                                        [WALK_TOP_DOWN] = "Top-down walk (M for platform). ",
                                        [WALK_PLATFORM] = "Platform walk (M for top-down). "};
    if (!scene || !scene->walls || (scene->walk_mode == WALK_OFF && !viewer->shows_collision))
        return NULL;
    g_autofree char *start = walker_describe_start(scene);
    const Variable *pickups =
        scene->walker ? node_find_variable(scene->root, name_intern("pickups")) : NULL;
    g_autofree char *collected = pickups && pickups->value.number > 0
                                     ? g_strdup_printf("Collected: %.0f\n", pickups->value.number)
                                     : g_strdup("");
    g_autofree char *jump = jump_trail_measure(&viewer->trail, scene->tile);
    return g_strconcat(collected, jump ? jump : "", jump ? "\n" : "", modes[scene->walk_mode],
                       scene->walls, start ? " " : NULL, start, NULL);
}

/* Returns a notice of what was left out, or NULL. */
static const char *draw_scene(const Viewer *viewer, Stage *stage, const Scene *scene, Sim *sim,
                              const View *view)
{
    const char *notice = NULL;
    view_draw(stage, scene, view);
    Transform to_view = view_through_camera(view, scene);
    if (viewer->reach)
        reach_draw(viewer->reach, stage, &to_view);
    if (viewer->shows_grid && !grid_draw(stage, scene, view))
        notice = "Zoom in to see the grid";
    if (sim && viewer->shows_collision && !collision_overlay_draw(stage, sim, scene, &to_view))
        notice = "Zoom in to see what collides";
    if (scene->walk_mode == WALK_PLATFORM)
        jump_trail_draw(&viewer->trail, stage, &to_view);
    return notice;
}

static void locate_walker(const InspectorContext *context)
{
    const Node *walker = scene_find_in_play(context->scene, context->scene->walker);
    if (!walker)
        return;
    Transform place = context_in_points(context, view_place(context->view, context->scene, walker));
    context->hud->has_walker = true;
    context->hud->walker =
        hud_box_grown(transform_box(&place, node_own_bounds(walker)), WALKER_MARGIN);
}

void viewer_draw(Viewer *viewer, Stage *stage, const Scene *scene, Sim *sim, OverlayContent content)
{
    View view = view_of(viewer, scene);
    View whole = view; /* the frame is as large as the window, sidebar and all */
    whole.size.width += viewer->sidebar_width;
    if (scene)
        content.notice = draw_scene(viewer, stage, scene, sim, &whole);
    else
        stage_begin(stage, whole.size, whole.surround);
    g_autofree char *walk = describe_walk(viewer, scene);
    content.has_scene = scene != NULL;
    content.status = content.status ? content.status : walk;
    g_autofree char *door = describe_door(viewer, scene);
    content.notice = viewer->notice && !viewer_door_pointed_at(viewer, scene) ? viewer->notice
                     : door                                                   ? door
                                                                              : content.notice;

    hud_begin(viewer->hud, stage, viewer->density);
    Vec window = viewer->hud->room;
    double edge = viewer->hud->room.x = view.size.width / viewer->hud->scale;
    InspectorContext context = {viewer->hud, scene, &view, viewer->camera.is_detached};
    if (scene) {
        locate_walker(&context);
        inspector_draw_marks(viewer->inspector, &context);
    }
    Box rest = overlay_draw_messages(viewer->hud, &content);
    if (scene)
        inspector_draw_panels(viewer->inspector, &context, rest);
    if (viewer->sidebar_width > 0)
        sidebar_draw(viewer->sidebar, viewer->hud, (Box){edge, 0, window.x, window.y});
    if (viewer->lists_keys)
        overlay_draw_keys(viewer->hud, scene, viewer->layout);
    viewer->needs_drawing = false;
}
