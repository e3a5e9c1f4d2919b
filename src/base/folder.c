#include "base/folder.h"

#include "base/text.h"

#include <glib.h>
#include <string.h>

char **folder_list(const char *folder, const char *ending)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    GPtrArray *names = g_ptr_array_new();
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        size_t length = strlen(name);
        if (name[0] != '.' && length >= strlen(ending) &&
            g_ascii_strcasecmp(name + length - strlen(ending), ending) == 0)
            g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, text_compare);
    g_ptr_array_add(names, NULL);
    return (char **)g_ptr_array_free(names, FALSE);
}
