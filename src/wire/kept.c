#include "wire/kept.h"

#include "base/error.h"
#include "base/path.h"
#include "base/text.h"

static const char HEADER[] = "diorama";
static const char VARIABLES[] = "variables";

char *kept_path(const char *scene_path)
{
    g_autofree char *real = path_real(scene_path);
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, real, -1);
    g_autofree char *name = g_path_get_basename(real);
    g_autofree char *file = g_strdup_printf("%.100s-%.16s.ini", name, checksum);
    const char *folder = g_getenv("XDG_STATE_HOME");
    if (folder && g_path_is_absolute(folder))
        return g_build_filename(folder, "diorama", file, NULL);
    return g_build_filename(g_get_home_dir(), ".local", "state", "diorama", file, NULL);
}

bool kept_read(const char *path, GArray *kept, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (!g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, error))
        return false;
    if (g_key_file_get_integer(file, HEADER, "version", NULL) != KEPT_VERSION)
        return fail(error, "its version is not %d", KEPT_VERSION);
    g_auto(GStrv) names = g_key_file_get_keys(file, VARIABLES, NULL, NULL);
    for (char **name = names; name && *name; name++) {
        g_autofree char *text = g_key_file_get_value(file, VARIABLES, *name, NULL);
        Variable variable = {name_intern(*name), 0, true};
        if (!text_to_number(text, &variable.value))
            return fail(error, "%s is not a number", *name);
        g_array_append_val(kept, variable);
    }
    return true;
}

bool kept_write(const char *path, const GArray *kept, GError **error)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_integer(file, HEADER, "version", KEPT_VERSION);
    for (guint i = 0; i < kept->len; i++)
        g_key_file_set_double(file, VARIABLES, g_array_index(kept, Variable, i).name,
                              g_array_index(kept, Variable, i).value);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    return g_key_file_save_to_file(file, path, error);
}

bool kept_collect(GArray *kept, const Scene *scene)
{
    bool has_news = false;
    for (size_t i = 0; i < node_variable_count(scene->root); i++) {
        const Variable *variable = node_variable(scene->root, i);
        guint at = 0;
        while (at < kept->len && g_array_index(kept, Variable, at).name != variable->name)
            at++;
        double known = at < kept->len ? g_array_index(kept, Variable, at).value
                                      : node_variable(scene->written, i)->value;
        if (!variable->is_kept || variable->value == known)
            continue;
        g_array_set_size(kept, MAX(kept->len, at + 1));
        g_array_index(kept, Variable, at) = *variable;
        has_news = true;
    }
    return has_news;
}
