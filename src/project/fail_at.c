#include "project/fail_at.h"

#include <string.h>

#include "base/error.h"
#include "base/path.h"

bool fail_at(GError **error, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *file = path_from_folder(".", place.file);
    const char *shown = strlen(file) < strlen(place.file) ? file : place.file;
    return place.line ? fail(error, "%s:%d:%d: %s", shown, place.line, place.column, cause)
                      : fail(error, "%s: %s", shown, cause);
}
