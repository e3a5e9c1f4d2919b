#include <string.h>

#include "base/path.h"
#include "load/tiled/reader.h"

/* A project is not named by the map, and may be someone else's, so its faults are only warnings. */
static const Element *read_project(Loader *loader, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(Faults) faults = faults_create();
    Loader lenient = *loader;
    lenient.faults = faults;
    const Element *root = loader_open_level(&lenient, path);
    const Fault *fault = faults_first_error(faults);
    if (fault)
        faults_warning(loader->faults, fault->kind, fault->place,
                       "%s; the project's classes are left out", fault->message);
    const char *extensions = root ? element_value(root, "extensionsPath") : NULL;
    g_autofree char *resolved =
        path_beside(path, extensions && *extensions ? extensions : "extensions");
    loader->extensions = g_intern_string(resolved);
    return root;
}

const Element *tiled_find_project(Loader *loader, const char *file)
{
    loader->extensions = NULL;
    g_autofree char *whole = g_canonicalize_filename(file, NULL);
    g_autoptr(GString) way = g_string_new(".");
    for (const char *slash = whole; (slash = strchr(slash, '/'));
         slash++, g_string_append(way, "/..")) {
        g_autofree char *folder = path_beside(file, way->str);
        g_autofree char *pattern = g_build_filename(folder, "*.tiled-project", NULL);
        const char *const *names = asset_cache_list(loader->assets, pattern);
        if (*names)
            return read_project(loader, folder, *names);
    }
    return NULL;
}

const Element *tiled_find_class(const TiledReader *reader, const char *name)
{
    for (const Element *class = name && reader->project ? reader->project->first_child : NULL;
         class; class = class->next)
        if (g_strcmp0(element_value(class, "name"), name) == 0 &&
            g_strcmp0(element_value(class, "type"), "class") == 0)
            return class;
    return NULL;
}
