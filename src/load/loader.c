#include "load/loader.h"

#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "load/driver/message.h"
#include "load/formats.h"
#include "load/recognise.h"

typedef struct {
    const char *noun;
    Severity severity;
    void *(*fetch)(AssetCache *assets, const char *path, Colour colour_key, GError **error);
    Colour colour_key;
} Request;

static void *decode_document(GBytes *content, const char *path, G_GNUC_UNUSED uint32_t variant,
                             G_GNUC_UNUSED GError **error)
{
    return format_parse(content, path);
}

static size_t count_elements(const void *document)
{
    return ((const Document *)document)->blocks->len;
}

static void *fetch_document(AssetCache *assets, const char *path, G_GNUC_UNUSED Colour colour_key,
                            GError **error)
{
    static const AssetKind kind = {decode_document, (GDestroyNotify)document_free, count_elements};
    return asset_cache_get(assets, &kind, path, 0, error);
}

static void *fetch_image(AssetCache *assets, const char *path, Colour colour_key, GError **error)
{
    return asset_cache_image(assets, path, colour_key, error);
}

static void *fetch_font(AssetCache *assets, const char *path, G_GNUC_UNUSED Colour colour_key,
                        GError **error)
{
    return asset_cache_font(assets, path, error);
}

static void *fetch_sound(AssetCache *assets, const char *path, G_GNUC_UNUSED Colour colour_key,
                         GError **error)
{
    return asset_cache_sound(assets, path, error);
}

static void note_outcome(Loader *loader, const char *path, bool was_read, const GError *error)
{
    if (error_is(error, ERROR_BUSY))
        loader->load->is_unsettled = true;
    else if (!error_is(error, ERROR_MISSING))
        g_hash_table_add(was_read ? loader->load->read : loader->load->unreadable,
                         (void *)g_intern_string(path));
}

static const Element *root_of(Loader *loader, const Document *document, const char *path)
{
    faults_add_all(loader->faults, document->faults);
    Load *load = loader->load;
    if (load->documents && document->root &&
        !g_hash_table_contains(load->read, g_intern_string(path)))
        g_ptr_array_add(load->documents, (void *)document);
    note_outcome(loader, path, document->root != NULL, NULL);
    return document->root;
}

/* A parser's complaint quotes the file, which may be any file that a level cares to name. */
static bool is_foreign(const Document *document, const char *path)
{
    return !document->root && !recognise_as_quotable(path);
}

const Element *loader_open_level(Loader *loader, const char *path)
{
    g_autoptr(GError) error = NULL;
    const Document *document = fetch_document(loader->assets, path, COLOUR_CLEAR, &error);
    if (document && g_file_test(path, G_FILE_TEST_IS_SYMLINK) && is_foreign(document, path))
        fail(&error, "it is a link to a file that is not a level");
    else if (document)
        return root_of(loader, document, path);
    note_outcome(loader, path, false, error);
    faults_error(loader->faults, fault_kind_of_error(error), (Place){g_intern_string(path), 0, 0},
                 "%s", error->message);
    return NULL;
}

/* Where a driver's image or font may be, if it is not where it says. NULL for any other file. */
static char *second_place(const Attribute *reference, const Request *request)
{
    bool is_font = request->fetch == fetch_font;
    if (reference->place.file != message_file() || path_is_absolute(reference->value) ||
        (!is_font && request->fetch != fetch_image))
        return NULL;
    const char *folder = g_getenv(is_font ? "FONTS_DIR" : "IMAGES_DIR");
    return g_build_filename(folder ? folder : is_font ? "fonts" : "images", reference->value, NULL);
}

/* Levels made on Windows or macOS name their files more loosely than Linux does. */
static void *fetch_loosely(Loader *loader, const Attribute *reference, const Request *request,
                           char **path, GError **error)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(reference->value), "\\", '/');
    g_autofree char *name = text_quoted(reference->value);
    if (strcmp(slashed, reference->value) != 0)
        faults_warning(loader->faults, FAULT_BACKSLASH_PATH, reference->place,
                       "%s has backslashes, which work only on Windows", name);
    *path = path_beside(reference->place.file, slashed);
    void *found = request->fetch(loader->assets, *path, request->colour_key, error);
    g_autofree char *second =
        error_is(*error, ERROR_MISSING) ? second_place(reference, request) : NULL;
    if (second) {
        g_clear_error(error);
        found = request->fetch(loader->assets, second, request->colour_key, error);
    }
    if (second && error_is(*error, ERROR_MISSING)) {
        g_prefix_error(error, "as given and as %s, ", second);
    } else if (second) {
        g_free(*path);
        *path = g_steal_pointer(&second);
    }
    if (found && loader->load->documents && path_is_absolute(slashed))
        faults_warning(loader->faults, FAULT_ABSOLUTE_PATH, reference->place,
                       "%s is an absolute path, which works only on this machine", name);
    if (!error_is(*error, ERROR_MISSING) || /* or no more would be told, and the search is slow */
        faults_count_of(loader->faults, SEVERITY_ERROR) > LIMIT_FAULTS)
        return found;

    char *respelt = path_in_other_case(*path);
    if (!respelt) {
        if (path_is_absolute(slashed))
            g_prefix_error(error, "its path is absolute, and on this machine ");
        return NULL;
    }
    faults_warning(loader->faults, FAULT_PATH_CASE, reference->place,
                   "%s differs in letter case from the file %s", name, respelt);
    g_clear_error(error);
    g_free(*path);
    *path = respelt;
    return request->fetch(loader->assets, *path, request->colour_key, error);
}

static void *follow(Loader *loader, const Attribute *reference, const Request *request,
                    const char **found_at)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = NULL;
    void *found = fetch_loosely(loader, reference, request, &path, &error);
    *found_at = found ? g_intern_string(path) : NULL;
    if (found)
        return found;
    note_outcome(loader, path, false, error);
    g_autofree char *name = text_quoted(reference->value);
    (request->severity == SEVERITY_ERROR ? faults_error : faults_warning)(
        loader->faults,
        request->fetch == fetch_font ? FAULT_MISSING_FONT : fault_kind_of_error(error),
        reference->place, "cannot read the %s %s: %s", request->noun, name, error->message);
    return NULL;
}

const Element *loader_document(Loader *loader, const Attribute *reference, const char *root_name)
{
    const char *path = NULL;
    g_auto(GStrv) allowed = g_strsplit(root_name, " or ", -1);
    Request request = {allowed[0], SEVERITY_ERROR, fetch_document, COLOUR_CLEAR};
    const Document *document = follow(loader, reference, &request, &path);
    if (!document)
        return NULL;
    if (is_foreign(document, path))
        note_outcome(loader, path, false, NULL);
    else if (!document->root || g_strv_contains((const char *const *)allowed, document->root->name))
        return root_of(loader, document, path);
    g_autofree char *name = text_quoted(reference->value);
    faults_error(loader->faults, FAULT_WRONG_FILE, reference->place, "%s is not a %s", name,
                 allowed[0]);
    return NULL;
}

const Image *loader_image(Loader *loader, const Attribute *reference, Colour colour_key)
{
    const char *path = NULL;
    Request request = {"image", SEVERITY_ERROR, fetch_image, colour_key};
    Image *image = follow(loader, reference, &request, &path);
    if (image && g_hash_table_add(loader->held_images, image)) {
        note_outcome(loader, path, true, NULL);
        scene_own(loader->scene, image_ref(image), (GDestroyNotify)image_unref);
    }
    return image;
}

const Sound *loader_sound(Loader *loader, const Attribute *reference)
{
    const char *path = NULL;
    Request request = {"sound", SEVERITY_ERROR, fetch_sound, COLOUR_CLEAR};
    Sound *sound = follow(loader, reference, &request, &path);
    loader->scene->has_sound |= sound != NULL;
    return sound ? scene_own(loader->scene, sound_ref(sound), (GDestroyNotify)sound_unref) : NULL;
}

Font *loader_font_file(Loader *loader, const Attribute *reference)
{
    const char *path = NULL;
    Request request = {"font", SEVERITY_WARNING, fetch_font, COLOUR_CLEAR};
    Font *font = follow(loader, reference, &request, &path);
    return font ? scene_own(loader->scene, font_ref(font), (GDestroyNotify)font_unref) : NULL;
}

bool loader_names_font_file(const Attribute *font)
{
    static const char *const extensions[] = {".ttf", ".otf", ".ttc", ".woff", ".woff2"};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
        if (path_has_extension(font->value, extensions[i]))
            return true;
    g_autofree char *second = second_place(font, &(Request){.fetch = fetch_font});
    return font->place.file == message_file() &&
           (g_file_test(font->value, G_FILE_TEST_IS_REGULAR) ||
            (second && g_file_test(second, G_FILE_TEST_IS_REGULAR)));
}

Font *loader_font_family(Loader *loader, const Attribute *family)
{
    Font *font = font_from_family(family->value);
    if (font)
        return scene_own(loader->scene, font, (GDestroyNotify)font_unref);
    g_autofree char *name = text_quoted(family->value);
    faults_warning(loader->faults, FAULT_MISSING_FONT, family->place,
                   "the font %s is not installed; DejaVu Sans stands in", name);
    return NULL;
}
