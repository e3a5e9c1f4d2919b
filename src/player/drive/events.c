/* The events that only a driver gets. */
#include "player/drive/parts.h"

void driver_note_fault(Driver *driver, const Fault *fault)
{
    Run *run = driver->run;
    JsonWriter *json =
        event_log_begin(run->tick, fault->severity == SEVERITY_ERROR ? "error" : "warning");
    json_string(json, "file", fault->place.file);
    json_number(json, "line", fault->place.line);
    json_string(json, "message", fault->message);
    event_log_tell(run->log, run->tick, json);
}

static void tell_report(Run *run, const Report *report)
{
    static const char *const keys[] = {
        [REPORT_TILE] = "tile", [REPORT_EDGE] = "edge", [REPORT_EMIT] = "name"};
    JsonWriter *json = event_log_begin(run->tick, report->kind == REPORT_EMIT ? "emit" : "touch");
    if (report->name)
        json_string(json, keys[report->kind], report->name);
    if (report->kind == REPORT_EMIT)
        json_number(json, "value", report->value);
    if (report->self.serial) {
        json_string(json, "node", report->self.name);
        json_number(json, "serial", (double)report->self.serial);
    }
    if (report->other.serial) {
        json_string(json, "with", report->other.name);
        json_number(json, "with_serial", (double)report->other.serial);
    }
    event_log_tell(run->log, run->tick, json);
}

void driver_note_reports(Driver *driver, const GArray *reports)
{
    for (guint i = 0; i < reports->len; i++)
        tell_report(driver->run, &g_array_index(reports, Report, i));
}

typedef struct {
    Vec pointer;
    GPtrArray *sprites;
} Hover;

static void note_if_under(void *context, const Node *node, const Pen *pen)
{
    Hover *hover = context;
    Transform to_node;
    if (node->kind != NODE_SPRITE || !node->id || node->is_removed ||
        !transform_invert(&pen->transform, &to_node))
        return;
    Vec at = transform_point(&to_node, vec_add(hover->pointer, (Vec){0.5, 0.5}));
    if (at.x >= 0 && at.y >= 0 && at.x < node->now.width && at.y < node->now.height)
        g_ptr_array_add(hover->sprites, (void *)node);
}

void driver_tell_hover(Driver *driver, bool has_moved)
{
    Run *run = driver->run;
    const Scene *scene = live_level_scene(run->level);
    if (!driver->has_pointer || !scene)
        return;
    g_autoptr(GPtrArray) sprites = g_ptr_array_new();
    Camera camera = run->window ? run->viewer->camera : run_plain_camera(run);
    View view = camera_view(&camera, scene);
    view_visit(scene, &view, note_if_under, &(Hover){driver->pointer, sprites});
    uint64_t hovered = 0;
    for (guint i = 0; i < sprites->len; i++)
        hovered = hovered * G_MAXUINT32 + ((const Node *)sprites->pdata[i])->serial;
    for (guint i = 0; i < sprites->len && (has_moved || hovered != driver->hovered); i++) {
        JsonWriter *json = event_log_begin(run->tick, "hover");
        json_string(json, "sprite", ((const Node *)sprites->pdata[i])->id);
        json_number(json, "x", driver->pointer.x);
        json_number(json, "y", driver->pointer.y);
        event_log_tell(run->log, run->tick, json);
    }
    driver->hovered = hovered;
}

void driver_note_pointer(Driver *driver, Vec in_view)
{
    driver->has_pointer = true;
    driver->pointer = in_view;
    driver_tell_hover(driver, true);
}
