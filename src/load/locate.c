#include "load/locate.h"

#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"

#define EXTENSION_PREFIX "ext:"

/* In the order in which Tiled tries them. */
static const char *const IMAGE_ENDINGS[] = {".bmp", ".gif", ".jpeg", ".jpg",  ".png",
                                            ".svg", ".tga", ".tif",  ".tiff", ".webp"};

bool locate_is_built_in(const char *written)
{
    return g_str_has_prefix(written, ":/") || g_str_has_prefix(written, "qrc:/");
}

bool locate_is_of_extension(const char *written)
{
    return g_str_has_prefix(written, EXTENSION_PREFIX);
}

char *locate_plain_path(const char *written)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(written), "\\", '/');
    if (g_ascii_strncasecmp(slashed, "file:", strlen("file:")) != 0)
        return g_steal_pointer(&slashed);
    const char *path = slashed + strlen("file:");
    if (g_str_has_prefix(path, "//localhost/"))
        path += strlen("//localhost");
    else if (g_str_has_prefix(path, "//") && path_is_absolute(path + 2))
        path += 2;
    if (path[0] == '/' && path[1] != '/' && path_is_absolute(path + 1)) /* as in /C:/art */
        path++;
    char *unescaped = g_uri_unescape_string(path, NULL);
    return unescaped ? unescaped : g_strdup(path);
}

char *locate_in_search_path(const Loader *loader, const Attribute *reference, const char *folder)
{
    bool applies = folder && reference->place.file == loader->search.file &&
                   !path_is_absolute(reference->value);
    return applies ? g_build_filename(folder, reference->value, NULL) : NULL;
}

typedef struct {
    Loader *loader;
    const FileRequest *request;
    char *path;
    void *found;
    GError *error;
} Search;

static bool is_missing(const Search *search)
{
    return error_is(search->error, ERROR_MISSING);
}

/* Fetches `other`, and frees it. Returns false, keeping the earlier path and error, if that file is
 * missing too. */
static bool try_instead(Search *search, char *other)
{
    g_autofree char *path = other;
    g_autoptr(GError) error = NULL;
    search->found =
        search->request->fetch(search->loader->assets, path, search->request->options, &error);
    if (search->path && error_is(error, ERROR_MISSING))
        return false;
    g_free(search->path);
    search->path = g_steal_pointer(&path);
    g_clear_error(&search->error);
    search->error = g_steal_pointer(&error);
    return true;
}

bool locate_has_image_ending(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(IMAGE_ENDINGS); i++)
        if (path_has_extension(path, IMAGE_ENDINGS[i]))
            return true;
    return false;
}

static void try_endings(Search *search)
{
    if (locate_has_image_ending(search->path))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(IMAGE_ENDINGS) && is_missing(search); i++)
        try_instead(search, g_strconcat(search->path, IMAGE_ENDINGS[i], NULL));
}

static void try_other_places(Search *search, const Attribute *reference)
{
    Faults *faults = search->loader->faults;
    g_autofree char *second =
        locate_in_search_path(search->loader, reference, search->request->folder);
    if (second && !try_instead(search, g_strdup(second)))
        g_prefix_error(&search->error, "as given and as %s, ", second);
    /* Further faults would not be listed, so skip the slow search. */
    if (faults_count_of(faults, SEVERITY_ERROR) > LIMIT_FAULTS)
        return;
    if (is_missing(search) && search->request->tries_endings)
        try_endings(search);
    char *other_case = is_missing(search) ? path_in_other_case(search->path) : NULL;
    if (!other_case || !try_instead(search, other_case) ||
        error_is(search->error, ERROR_OUTSIDE_ROOT))
        return;
    g_autofree char *name = text_quoted(reference->value);
    faults_warning(faults, FAULT_PATH_CASE, reference->place,
                   "%s differs in letter case from the file %s", name, search->path);
}

static void warn_of_path(Loader *loader, FaultKind kind, const Attribute *reference,
                         const char *what)
{
    g_autofree char *name = text_quoted(reference->value);
    faults_warning(loader->faults, kind, reference->place, "%s %s", name, what);
}

void *locate_file(Loader *loader, const Attribute *reference, const FileRequest *request,
                  char **path, GError **error)
{
    g_autofree char *plain = locate_plain_path(reference->value);
    bool is_of_extension = locate_is_of_extension(plain);
    if (locate_is_built_in(plain) || (is_of_extension && !loader->extensions)) {
        *path = g_steal_pointer(&plain);
        fail_as(error, ERROR_MISSING, "there is no such file");
        return NULL;
    }
    if (strchr(reference->value, '\\'))
        warn_of_path(loader, FAULT_BACKSLASH_PATH, reference,
                     "has backslashes, which work only on Windows");

    Search search = {loader, request};
    try_instead(&search, is_of_extension ? g_build_filename(loader->extensions,
                                                            plain + strlen(EXTENSION_PREFIX), NULL)
                                         : path_beside(reference->place.file, plain));
    if (is_missing(&search))
        try_other_places(&search, reference);
    if (path_is_absolute(plain) && is_missing(&search))
        g_prefix_error(&search.error, "its path is absolute, and on this machine ");
    if (path_is_absolute(plain) && search.found && loader->load->documents)
        warn_of_path(loader, FAULT_ABSOLUTE_PATH, reference,
                     "is an absolute path, which works only on this machine");
    *path = search.path;
    g_assert(search.found || search.error); /* callers quote the error */
    if (search.error)
        g_propagate_error(error, search.error);
    return search.found;
}

/* A level must not be able to learn whether a file outside the root exists. */
static bool is_there(const AssetCache *assets, const char *path)
{
    return asset_cache_allows(assets, path) && g_file_test(path, G_FILE_TEST_EXISTS);
}

const char *locate_chosen_map(const AssetCache *assets, const MapChoice *choice)
{
    bool takes_second = choice->second_path && !is_there(assets, choice->path) &&
                        is_there(assets, choice->second_path);
    return takes_second ? choice->second_path : choice->path;
}
