#include "base/path.h"

#include <glib.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

bool path_is_absolute(const char *path)
{
    return path[0] == '/' || (g_ascii_isalpha(path[0]) && path[1] == ':' && path[2] == '/');
}

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

/* Appends the names in the first `length` bytes of `route`, each with a slash after it. */
static void follow_names(GString *path, const char *route, size_t length)
{
    for (const char *name = route; name < route + length; name += strcspn(name, "/") + 1) {
        size_t size = strcspn(name, "/");
        bool is_up = size == 2 && name[0] == '.' && name[1] == '.';
        bool is_above_root = is_up && g_str_equal(path->str, "/"); /* it is its own parent */
        if (size == 0 || (size == 1 && *name == '.') || is_above_root)
            continue;
        size_t last = path->len > 0 ? path->len - 1 : 0;
        while (last > 0 && path->str[last - 1] != '/')
            last--;
        if (is_up && path->len > 0 && !g_str_equal(path->str + last, "../"))
            g_string_truncate(path, last);
        else
            g_string_append_c(g_string_append_len(path, name, (gssize)size), '/');
    }
}

char *path_beside(const char *file, const char *reference)
{
    bool is_absolute = path_is_absolute(reference);
    GString *path = g_string_sized_new(strlen(file) + strlen(reference) + 1);
    if (*(is_absolute ? reference : file) == '/')
        g_string_append_c(path, '/');
    if (!is_absolute && strchr(file, '/'))
        follow_names(path, file, (size_t)(strrchr(file, '/') - file));
    follow_names(path, reference, strlen(reference));
    if (path->len == 0)
        g_string_append_c(path, '.');
    else if (path->len > 1)
        g_string_truncate(path, path->len - 1);
    return g_string_free(path, FALSE);
}

char *path_from_folder(const char *folder, const char *path)
{
    g_autofree char *above = g_canonicalize_filename(folder, NULL);
    g_autofree char *target = g_canonicalize_filename(path, NULL);
    GString *way = g_string_new(NULL);
    for (; !path_below(above, target); *strrchr(above, '/') = '\0')
        g_string_append(way, "../");
    return g_string_free(g_string_append(way, path_below(above, target)), FALSE);
}

char *path_from(const char *file, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(file);
    return path_from_folder(folder, path);
}

char *path_fold_name(const char *name)
{
    g_autofree char *composed = g_utf8_validate(name, -1, NULL)
                                    ? g_utf8_normalize(name, -1, G_NORMALIZE_DEFAULT_COMPOSE)
                                    : NULL;
    return composed ? g_utf8_casefold(composed, -1) : g_strdup(name);
}

static char *name_in_other_case(const char *folder, const char *name)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autofree char *wanted = path_fold_name(name);
    g_autofree char *found = NULL;
    for (const char *entry; listing && (entry = g_dir_read_name(listing));) {
        g_autofree char *folded = path_fold_name(entry);
        if (strcmp(folded, wanted) != 0)
            continue;
        if (found)
            return NULL;
        found = g_strdup(entry);
    }
    return g_steal_pointer(&found);
}

char *path_in_other_case(const char *path)
{
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    g_autoptr(GString) found = g_string_new(path[0] == '/' ? "/" : "");
    for (char **name = names + (path[0] == '/'); *name; name++) {
        g_autofree char *as_written = g_strconcat(found->str, *name, NULL);
        g_autofree char *spelling = g_file_test(as_written, G_FILE_TEST_EXISTS)
                                        ? g_strdup(*name)
                                        : name_in_other_case(found->len ? found->str : ".", *name);
        if (!spelling)
            return NULL;
        g_string_append_printf(found, "%s%s", spelling, name[1] ? "/" : "");
    }
    return g_strdup(found->str);
}

char *path_real(const char *path)
{
    char *real = realpath(path, NULL); /* GLib uses malloc too, so g_free can free it */
    if (real)
        return real;
    g_autofree char *folder = g_path_get_dirname(path);
    if (strcmp(folder, path) == 0)
        return g_strdup(path);
    g_autofree char *real_folder = path_real(folder);
    g_autofree char *name = g_path_get_basename(path);
    return g_canonicalize_filename(name, g_path_is_absolute(real_folder) ? real_folder : NULL);
}

const char *path_below(const char *folder, const char *path)
{
    size_t length = strlen(folder);
    while (length > 0 && folder[length - 1] == '/')
        length--;
    if (strncmp(path, folder, length) != 0 || (path[length] && path[length] != '/'))
        return NULL;
    return path + length + strspn(path + length, "/");
}

bool path_leads_into(const char *real_folder, const char *path)
{
    if (strlen(path) >= PATH_MAX)
        return false;
    /* The kernel can open a file whose real path is too long for realpath to give. */
    g_autofree char *real = realpath(path, NULL);
    if (!real && !g_file_test(path, G_FILE_TEST_EXISTS))
        real = path_real(path);
    return real && path_below(real_folder, real);
}
