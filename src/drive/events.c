/* The events that only a driver gets. */
#include "drive/parts.h"
#include "scene/draw_order.h"
#include "scene/hit_test.h"
#include "wire/state_dump.h"

void driver_tell_report(Driver *driver, const Report *report)
{
    Tick tick = session_tick(driver->options.session);
    static const char *const keys[] = {
        [REPORT_TILE] = "tile", [REPORT_EDGE] = "edge", [REPORT_EMIT] = "name"};
    JsonWriter *json = event_log_begin(tick, report->kind == REPORT_EMIT ? "emit" : "touch");
    if (report->name)
        json_string(json, keys[report->kind], report->name);
    if (report->kind == REPORT_EMIT)
        dump_value(json, "value", report->value);
    if (report->self.serial) {
        json_string(json, "node", report->self.name);
        json_number(json, "serial", (double)report->self.serial);
    }
    if (report->other.serial) {
        json_string(json, "with", report->other.name);
        json_number(json, "with_serial", (double)report->other.serial);
    }
    event_log_tell(driver->options.log, tick, json);
}

typedef struct {
    const Scene *scene;
    Vec pointer;
    GPtrArray *sprites;
} Hover;

static void note_if_under(Node *node, void *context)
{
    Hover *hover = context;
    if (node->kind == NODE_SPRITE && node->id &&
        node_is_under_pointer(hover->scene, node, hover->pointer))
        g_ptr_array_add(hover->sprites, node);
}

static int compare_depths(const void *first, const void *second, void *order)
{
    return node_is_drawn_over(order, *(Node *const *)first, *(Node *const *)second) ? 1 : -1;
}

void driver_tell_hover(Driver *driver, bool has_moved)
{
    const DriverOptions *options = &driver->options;
    const Scene *scene = session_scene(options->session);
    if (!driver->has_pointer || !scene)
        return;
    sim_tidy(session_sim(options->session));
    g_autoptr(GPtrArray) sprites = g_ptr_array_new();
    Vec pointer = options->to_viewport(options->context, driver->pointer, options->has_window);
    node_visit(scene->root, note_if_under, &(Hover){scene, pointer, sprites});
    g_autoptr(DrawOrder) order = sprites->len > 1 ? draw_order_create(scene, NULL) : NULL;
    g_ptr_array_sort_with_data(sprites, compare_depths, order);
    uint64_t hovered = 0;
    for (guint i = 0; i < sprites->len; i++)
        hovered = hovered * G_MAXUINT32 + ((const Node *)sprites->pdata[i])->state.serial;
    Tick tick = session_tick(options->session);
    for (guint i = 0; i < sprites->len && (has_moved || hovered != driver->hovered); i++) {
        JsonWriter *json = event_log_begin(tick, "hover");
        json_string(json, "sprite", ((const Node *)sprites->pdata[i])->id);
        json_number(json, "x", driver->pointer.x);
        json_number(json, "y", driver->pointer.y);
        event_log_tell(options->log, tick, json);
    }
    driver->hovered = hovered;
}
