#include "load/loader.h"

#include <string.h>

#include "base/error.h"
#include "base/path.h"
#include "base/text.h"
#include "load/formats.h"
#include "load/locate.h"
#include "load/memo.h"
#include "load/recognise.h"

static void *decode_document(GBytes *content, const char *path, G_GNUC_UNUSED uint32_t variant,
                             G_GNUC_UNUSED GError **error)
{
    return format_parse(content, path);
}

static size_t count_elements(const void *value)
{
    const Document *document = value;
    return (size_t)(document->blocks->len + document->grafted_count);
}

static bool update_document(void *document, GBytes *before, GBytes *after)
{
    return format_update(document, before, after);
}

static const AssetKind DOCUMENT = {decode_document, (GDestroyNotify)document_free, count_elements,
                                   update_document};

static void *fetch_document(AssetCache *assets, const char *path,
                            G_GNUC_UNUSED ImageOptions options, GError **error)
{
    return asset_cache_get(assets, &DOCUMENT, path, 0, error);
}

static void *peek_document(AssetCache *assets, const char *path, G_GNUC_UNUSED ImageOptions options,
                           GError **error)
{
    return asset_cache_peek(assets, &DOCUMENT, path, 0, error);
}

static void *fetch_image(AssetCache *assets, const char *path, ImageOptions options, GError **error)
{
    return asset_cache_image(assets, path, options, error);
}

static void *fetch_font(AssetCache *assets, const char *path, G_GNUC_UNUSED ImageOptions options,
                        GError **error)
{
    return asset_cache_font(assets, path, error);
}

static void *fetch_sound(AssetCache *assets, const char *path, G_GNUC_UNUSED ImageOptions options,
                         GError **error)
{
    return asset_cache_sound(assets, path, error);
}

static void note_outcome(Loader *loader, const char *path, bool was_read, const GError *error)
{
    if (error_is(error, ERROR_BUSY)) {
        loader->load->overlapped_a_save = true;
    } else if (!error_is(error, ERROR_MISSING)) {
        const char *interned = g_intern_string(path);
        g_hash_table_add(was_read ? loader->load->read : loader->load->unreadable,
                         (void *)interned);
        memo_note_file(loader->memo, interned, was_read);
    }
}

static void note_reference(Loader *loader, const Attribute *reference, const char *path)
{
    if (!loader->load->references)
        return;
    FileReference noted = {{g_intern_string(reference->name), g_intern_string(reference->value),
                            reference->place, reference->spelling, g_intern_string(reference->key)},
                           g_intern_string(path)};
    g_array_append_val(loader->load->references, noted);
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

/* Whether it is broken and not a level. Its parse error is then withheld, because it would quote
 * from the file, and a level can name any file on the machine. */
static bool is_foreign(const Document *document, const char *path)
{
    return !document->root && !recognise_as_quotable(path);
}

bool loader_finds(Loader *loader, const char *path)
{
    g_autoptr(GError) error = NULL;
    fetch_document(loader->assets, path, IMAGE_PLAIN, &error);
    return !error_is(error, ERROR_MISSING) && !error_is(error, ERROR_OUTSIDE_ROOT);
}

const Element *loader_open_level(Loader *loader, const char *path)
{
    g_autoptr(GError) error = NULL;
    const Document *document = fetch_document(loader->assets, path, IMAGE_PLAIN, &error);
    if (document && g_file_test(path, G_FILE_TEST_IS_SYMLINK) && is_foreign(document, path))
        fail(&error, "it is a link to a file that is not a level");
    else if (document)
        return root_of(loader, document, path);
    note_outcome(loader, path, false, error);
    faults_error(loader->faults, fault_kind_of_error(error), (Place){g_intern_string(path), 0, 0},
                 "%s", error->message);
    return NULL;
}

static void report_unread(Loader *loader, const Attribute *reference, const char *noun,
                          const char *path, const GError *error)
{
    note_outcome(loader, path, false, error);
    g_autofree char *name = text_quoted(reference->value);
    bool is_missing = error_is(error, ERROR_MISSING);
    bool is_font = strcmp(noun, "font") == 0;
    loader->load->lacks_ldtk_level |= is_missing && strcmp(noun, "ldtkl") == 0;
    if (locate_is_built_in(reference->value))
        faults_warning(loader->faults, FAULT_EDITOR_ART, reference->place,
                       "the %s %s is built into Tiled; markers stand in for it", noun, name);
    else if (is_missing && locate_is_of_extension(reference->value))
        faults_warning(loader->faults, FAULT_EDITOR_ART, reference->place,
                       "the %s %s belongs to a Tiled extension that is not in the project; markers "
                       "stand in for it",
                       noun, name);
    else
        faults_add(loader->faults, is_font ? SEVERITY_WARNING : SEVERITY_ERROR,
                   is_font ? FAULT_MISSING_FONT : fault_kind_of_error(error), reference->place,
                   "cannot read the %s %s: %s", noun, name, error->message);
}

/* Reports a file that cannot be read. Unless `found_at` is NULL, it gets the interned path, and the
 * caller notes the reference if the file proves to be of the right kind. */
static void *follow(Loader *loader, const Attribute *reference, const char *noun,
                    const FileRequest *request, const char **found_at)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = NULL;
    void *found = locate_file(loader, reference, request, &path, &error);
    if (!found)
        report_unread(loader, reference, noun, path, error);
    else if (found_at)
        *found_at = g_intern_string(path);
    else
        note_reference(loader, reference, path);
    return found;
}

static const Element *open_document(Loader *loader, const Attribute *reference,
                                    const char *root_name, bool only_peeks)
{
    const char *path = NULL;
    g_auto(GStrv) allowed = g_strsplit(root_name, " or ", -1);
    FileRequest request = {only_peeks ? peek_document : fetch_document};
    const Document *document = follow(loader, reference, allowed[0], &request, &path);
    if (!document)
        return NULL;
    if (is_foreign(document, path)) {
        note_outcome(loader, path, false, NULL);
    } else if (!document->root ||
               g_strv_contains((const char *const *)allowed, document->root->name)) {
        note_reference(loader, reference, path);
        return only_peeks && document->root ? document->root : root_of(loader, document, path);
    }
    g_autofree char *name = text_quoted(reference->value);
    faults_error(
        loader->faults, FAULT_WRONG_FILE, reference->place, "%s is not a %s%s", name, allowed[0],
        document->root ? "" : ", or its syntax is broken; check that file by itself to see where");
    return NULL;
}

const Element *loader_document(Loader *loader, const Attribute *reference, const char *root_name)
{
    return open_document(loader, reference, root_name, false);
}

const Element *loader_peek_document(Loader *loader, const Attribute *reference,
                                    const char *root_name)
{
    return open_document(loader, reference, root_name, true);
}

void loader_reopen(Loader *loader, const Element *root)
{
    const char *path = root->place.file;
    const Document *document = fetch_document(loader->assets, path, IMAGE_PLAIN, NULL);
    if (document)
        root_of(loader, document, path);
    else /* only a limit can refuse it now, and this reports that */
        loader_count_copied(loader, 0);
}

void loader_depend_on(Loader *loader, const Element *element)
{
    peek_document(loader->assets, element->place.file, IMAGE_PLAIN, NULL);
}

static const Image *open_image(Loader *loader, const Attribute *reference, ImageOptions options,
                               bool is_for_tiled)
{
    FileRequest request = {fetch_image, options, is_for_tiled, loader->search.images};
    g_autoptr(GError) error = NULL;
    g_autofree char *path = NULL;
    Image *image = locate_file(loader, reference, &request, &path, &error);
    if (is_for_tiled && error_is(error, ERROR_NOT_AN_IMAGE) && recognise(path).role == FILE_LEVEL)
        return map_image_load(loader, reference, options);
    if (image)
        note_reference(loader, reference, path);
    if (!image) {
        report_unread(loader, reference, "image", path, error);
    } else if (g_hash_table_add(loader->held_images, image)) {
        note_outcome(loader, path, true, NULL);
        scene_own(loader->scene, image_ref(image), (GDestroyNotify)image_unref);
    }
    return image;
}

const Image *loader_image(Loader *loader, const Attribute *reference, ImageOptions options)
{
    return open_image(loader, reference, options, false);
}

const Image *loader_tiled_image(Loader *loader, const Attribute *reference, Colour colour_key)
{
    return open_image(loader, reference, (ImageOptions){colour_key}, true);
}

const Sound *loader_sound(Loader *loader, const Attribute *reference)
{
    Subject outer = faults_set_subject(loader->faults, (Subject){SUBJECT_UNSEEN});
    Sound *sound = follow(loader, reference, "sound", &(FileRequest){fetch_sound}, NULL);
    faults_set_subject(loader->faults, outer);
    loader->scene->has_sound |= sound != NULL;
    return sound ? scene_own(loader->scene, sound_ref(sound), (GDestroyNotify)sound_unref) : NULL;
}

static bool names_font_file(const Loader *loader, const Attribute *font)
{
    static const char *const extensions[] = {".ttf", ".otf", ".ttc", ".woff", ".woff2"};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
        if (path_has_extension(font->value, extensions[i]))
            return true;
    g_autofree char *second = locate_in_search_path(loader, font, loader->search.fonts);
    return font->place.file == loader->search.file &&
           (g_file_test(font->value, G_FILE_TEST_IS_REGULAR) ||
            (second && g_file_test(second, G_FILE_TEST_IS_REGULAR)));
}

Font *loader_font_family(Loader *loader, const Attribute *family)
{
    Font *font = font_from_family(family->value);
    if (font)
        return scene_own(loader->scene, font, (GDestroyNotify)font_unref);
    g_autofree char *name = text_quoted(family->value);
    faults_warn_once(loader->faults, FAULT_MISSING_FONT, family->place,
                     "the font %s is not installed; DejaVu Sans stands in", name);
    return NULL;
}

Font *loader_font(Loader *loader, const Attribute *file_or_family)
{
    if (!names_font_file(loader, file_or_family))
        return loader_font_family(loader, file_or_family);
    FileRequest request = {fetch_font, .folder = loader->search.fonts};
    Font *font = follow(loader, file_or_family, "font", &request, NULL);
    return font ? scene_own(loader->scene, font_ref(font), (GDestroyNotify)font_unref) : NULL;
}
