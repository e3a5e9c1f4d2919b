#include <string.h>

#include "base/limits.h"
#include "load/scene/reader.h"

static const double DEFAULT_FRAME_TIME = 100;

typedef struct {
    const Image *image;
    Size frame;
    int columns, count;
} Sheet;

/* An <animation> takes from its <sprite> whatever it does not say itself. */
typedef struct {
    const Element *own, *sprite;
} AnimationSource;

static const Element *element_with(AnimationSource source, const char *attribute)
{
    return element_attribute(source.own, attribute) ? source.own : source.sprite;
}

static double number(Loader *loader, AnimationSource source, const char *attribute, double fallback)
{
    return value_number(loader->faults, element_with(source, attribute), attribute, fallback);
}

static bool cut_sheet(Loader *loader, AnimationSource source, Sheet *sheet)
{
    Canvas whole = sheet->image->canvas;
    sheet->frame.width = (int)number(loader, source, "frame-width", whole.width);
    sheet->frame.height = (int)number(loader, source, "frame-height", whole.height);
    g_assert(sheet->frame.width > 0 && sheet->frame.height > 0); /* the schema ensures it */
    sheet->columns = whole.width / sheet->frame.width;
    sheet->count = sheet->columns * (whole.height / sheet->frame.height);
    const char *too_large = sheet->columns ? "frame-height" : "frame-width";
    if (sheet->count == 0)
        faults_error(loader->faults, FAULT_BAD_VALUE,
                     element_place_of(element_with(source, too_large), too_large),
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
        faults_error(loader->faults, FAULT_LIMIT, element->place,
                     "the sprite is past the limit of %d frames", LIMIT_SPRITE_FRAMES);
}

static const Image *read_image(Loader *loader, const Attribute *source)
{
    Subject outer = faults_set_subject(loader->faults, (Subject){SUBJECT_SPRITE_ART});
    const Image *image = loader_image(loader, source, IMAGE_PLAIN);
    faults_set_subject(loader->faults, outer);
    return image;
}

static void read_images(Loader *loader, const Element *element, Animation *animation, double time)
{
    FOR_EACH_CHILD(frame, element) {
        const Attribute *source =
            element_is(frame, "frame") ? element_attribute(frame, "src") : NULL;
        if (!source)
            continue;
        const Image *image = read_image(loader, source);
        animation_add(animation, image ? image_art(image, image_rect(image)) : (Art){0},
                      value_duration(loader->faults, frame, "time", time));
    }
}

/* A side that is left out follows the art, and keeps its proportions if the other is given. */
static void choose_size(const Element *element, Vec natural, Fields *fields)
{
    bool has_width = element_attribute(element, "width") != NULL;
    bool has_height = element_attribute(element, "height") != NULL;
    if (!has_width)
        fields->width = has_height ? fields->height * natural.x / natural.y : natural.x;
    if (!has_height)
        fields->height = has_width ? fields->width * natural.y / natural.x : natural.y;
}

static Animation *read_animation(Loader *loader, AnimationSource source)
{
    const Element *element = source.own;
    Animation *animation = animation_create();
    animation->loops = value_flag(loader->faults, element_with(source, "loop"), "loop", true);
    double time = value_duration(loader->faults, element_with(source, "frame-time"), "frame-time",
                                 DEFAULT_FRAME_TIME);
    bool has_list = element_child(element, "frame") != NULL;
    const Attribute *file =
        element_attribute(has_list ? element : element_with(source, "src"), "src");
    if ((file != NULL) == has_list)
        faults_error(loader->faults, FAULT_MISSING_ATTRIBUTE, element->place,
                     "<%s> needs either the attribute \"src\" or <frame> elements", element->name);

    Sheet sheet = {.image = file ? read_image(loader, file) : NULL};
    if (sheet.image && cut_sheet(loader, source, &sheet))
        read_sheet(loader, element, &sheet, animation, time);
    if (!file)
        read_images(loader, element, animation, time);
    if (animation->frames->len == 0)
        animation_add(animation, (Art){0}, time);
    return animation;
}

static const Animation *keep(SceneReader *reader, Animation *animation)
{
    return scene_own(reader->scene, animation, (GDestroyNotify)animation_free);
}

/* Sprites with equal frames share one Animation, which draws faster. Named animations are never
 * shared, because play compares them by address. */
static const Animation *keep_shared(SceneReader *reader, Animation *animation)
{
    GString *key = g_string_new(animation->loops ? "loop" : "once");
    for (size_t i = 0; i < animation->frames->len; i++) {
        const AnimationFrame *frame = animation_frame(animation, i);
        g_string_append_len(key, (const char *)&frame->art.image, sizeof(const Image *));
        g_string_append_len(key, (const char *)&frame->art.region, sizeof frame->art.region);
        g_string_append_len(key, (const char *)&frame->end, sizeof frame->end);
    }
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(key);
    if (g_hash_table_contains(reader->animations, bytes))
        animation_free(animation);
    else
        g_hash_table_insert(reader->animations, g_bytes_ref(bytes),
                            (void *)keep(reader, animation));
    return g_hash_table_lookup(reader->animations, bytes);
}

/* The first of its named animations that has no condition shows to begin with. */
static void read_named_animations(SceneReader *reader, const Element *element, Node *node)
{
    GArray *named = scene_array(reader->scene, sizeof(NamedAnimation));
    node->sprite.named = named;
    FOR_EACH_CHILD(child, element) {
        if (!element_is(child, "animation"))
            continue;
        NamedAnimation entry = {
            name_intern(element_value(child, "name")),
            keep(reader, read_animation(reader->loader, (AnimationSource){child, element})),
            read_condition(reader, child, node)};
        if (entry.name && node_find_animation(node, entry.name))
            value_reject(reader->faults, element_attribute(child, "name"),
                         "a name that no other of its animations has");
        g_array_append_val(named, entry);
    }
    node->sprite.name = node_default_animation(node)->name;
    node->sprite.animation = node_default_animation(node)->animation;
}

/* For a sprite whose "frame" picks one: each frame becomes an animation, named by its number. */
static void split_into_stills(SceneReader *reader, Node *node)
{
    const Animation *all = node->sprite.animation;
    GArray *named = scene_array(reader->scene, sizeof(NamedAnimation));
    for (size_t i = 0; i < all->frames->len; i++) {
        Animation *still = animation_create();
        still->loops = true;
        animation_add(still, animation_frame(all, i)->art, DEFAULT_FRAME_TIME);
        g_autofree char *number = g_strdup_printf("%zu", i);
        g_array_append_vals(named, &(NamedAnimation){name_intern(number), keep(reader, still)}, 1);
        if (!loader_count_copied(reader->loader, sizeof(Node)))
            break;
    }
    node->sprite.named = named;
    node->sprite.name = node_default_animation(node)->name;
    node->sprite.animation = node_default_animation(node)->animation;
}

void read_sprite(SceneReader *reader, const Element *element, Node *node)
{
    AnimationSource source = {element, element};
    if (element_child(element, "animation"))
        read_named_animations(reader, element, node);
    else
        node->sprite.animation = keep_shared(reader, read_animation(reader->loader, source));
    if (node->sprite.named && element_attribute(element, "frame"))
        faults_error(reader->faults, FAULT_STRUCTURE, element_place_of(element, "frame"),
                     "a <sprite> takes \"frame\" or <animation> elements, but not both");
    else
        node->sprite.frame = read_formula(reader, element, "frame", node);
    if (node->sprite.frame)
        split_into_stills(reader, node);

    Art first = animation_frame(node->sprite.animation, 0)->art;
    Vec marker = {number(reader->loader, source, "frame-width", MARKER_SIDE),
                  number(reader->loader, source, "frame-height", MARKER_SIDE)};
    choose_size(element, first.image ? (Vec){first.region.width, first.region.height} : marker,
                &node->now);
}
