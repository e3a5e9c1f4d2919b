#include <string.h>

#include "base/limits.h"
#include "load/scene/scene_reader.h"
#include "load/values.h"

static const double DEFAULT_FRAME_TIME = 100;

typedef struct {
    const Image *image;
    Size frame;
    int columns, count;
} Sheet;

static bool cut_sheet(Loader *loader, const Element *element, Sheet *sheet)
{
    Canvas whole = sheet->image->canvas;
    sheet->frame.width = (int)value_number(loader->faults, element, "frame-width", whole.width);
    sheet->frame.height = (int)value_number(loader->faults, element, "frame-height", whole.height);
    sheet->columns = whole.width / sheet->frame.width;
    sheet->count = sheet->columns * (whole.height / sheet->frame.height);
    if (sheet->count == 0)
        faults_error(loader->faults,
                     element_place_of(element, sheet->columns ? "frame-height" : "frame-width"),
                     "a frame of %dx%d does not fit in the image, which is %dx%d",
                     sheet->frame.width, sheet->frame.height, whole.width, whole.height);
    return sheet->count > 0;
}

static bool add_sheet_frames(Animation *animation, const Sheet *sheet, int first, int last,
                             double time)
{
    for (int index = first; animation->frames->len < LIMIT_SPRITE_FRAMES;
         index += first < last ? 1 : -1) {
        Size frame = sheet->frame;
        Rect region = {index % sheet->columns * frame.width, index / sheet->columns * frame.height,
                       frame.width, frame.height};
        animation_add(animation, image_art(sheet->image, region), time);
        if (index == last)
            return true;
    }
    return false;
}

/* `frames` lists numbers and ranges: "0-3 2 1". */
static void read_sheet(Loader *loader, const Element *element, const Sheet *sheet,
                       Animation *animation, double time)
{
    const Attribute *list = element_attribute(element, "frames");
    bool fits = list || add_sheet_frames(animation, sheet, 0, sheet->count - 1, time);
    for (char *at = list ? (char *)list->value : ""; fits && *(at += strspn(at, " \t\r\n"));) {
        guint64 first = g_ascii_strtoull(at, &at, 10);
        guint64 last = *at == '-' ? g_ascii_strtoull(at + 1, &at, 10) : first;
        if (MAX(first, last) >= (guint64)sheet->count) {
            value_reject(loader->faults, list, "within the sheet's frames, 0 to %d",
                         sheet->count - 1);
            return;
        }
        fits = add_sheet_frames(animation, sheet, (int)first, (int)last, time);
    }
    if (!fits)
        faults_error(loader->faults, element->place, "the sprite is past the limit of %d frames",
                     LIMIT_SPRITE_FRAMES);
}

static void read_images(Loader *loader, const Element *element, Animation *animation, double time)
{
    FOR_EACH_CHILD(frame, element) {
        const Attribute *source =
            element_is(frame, "frame") ? element_attribute(frame, "src") : NULL;
        if (!source)
            continue;
        const Image *image = loader_image(loader, source, COLOUR_CLEAR);
        animation_add(animation, image ? image_art(image, image_rect(image)) : (Art){0},
                      value_duration(loader->faults, frame, "time", time));
    }
}

/* A side that is left out follows the art, and keeps its proportions if the other is given. */
static void settle_size(const Element *element, Vec natural, Fields *fields)
{
    bool has_width = element_attribute(element, "width") != NULL;
    bool has_height = element_attribute(element, "height") != NULL;
    if (!has_width)
        fields->width = has_height ? fields->height * natural.x / natural.y : natural.x;
    if (!has_height)
        fields->height = has_width ? fields->width * natural.y / natural.x : natural.y;
}

void scene_read_sprite(Loader *loader, const Element *element, Node *node)
{
    Animation *animation =
        scene_own(loader->scene, animation_create(), (GDestroyNotify)animation_free);
    double time = value_duration(loader->faults, element, "frame-time", DEFAULT_FRAME_TIME);
    const Attribute *source = element_attribute(element, "src");
    if ((source != NULL) == (element_child(element, "frame") != NULL))
        faults_error(loader->faults, element->place,
                     "<sprite> needs either the attribute \"src\" or <frame> elements");

    Sheet sheet = {.image = source ? loader_image(loader, source, COLOUR_CLEAR) : NULL};
    if (sheet.image && cut_sheet(loader, element, &sheet))
        read_sheet(loader, element, &sheet, animation, time);
    if (!source)
        read_images(loader, element, animation, time);
    if (animation->frames->len == 0)
        animation_add(animation, (Art){0}, time);
    node->sprite = animation;

    Art first = animation_frame(animation, 0)->art;
    Vec marker = {value_number(loader->faults, element, "frame-width", MARKER_SIDE),
                  value_number(loader->faults, element, "frame-height", MARKER_SIDE)};
    settle_size(element, first.image ? (Vec){first.region.width, first.region.height} : marker,
                &node->written);
}
