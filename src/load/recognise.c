#include "load/recognise.h"

#include <stdio.h>
#include <string.h>

#include "base/path.h"
#include "load/document.h"

enum { OPENING_BYTES = 16384 };

/* The first bytes of a regular file, less zeros, which makes the ASCII in UTF-16 plain to see. */
static void read_opening(const char *path, char opening[OPENING_BYTES + 1])
{
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    size_t size = file ? fread(opening, 1, OPENING_BYTES, file) : 0;
    if (file)
        fclose(file);
    size_t kept = 0;
    for (size_t i = 0; i < size; i++)
        if (opening[i])
            opening[kept++] = opening[i];
    opening[kept] = '\0';
}

/* Other programs have <scene> and <map> files too, so an attribute must bear the name out. */
static FileRole recognise_content(const char *path)
{
    static const char PROLOGUE[] =
        "(?s)\\A[\\x80-\\xff]*+(?:\\s|<\\?.*?\\?>|<!--.*?-->|<!D[^>]*>)*+";
    static const struct {
        const char *pattern;
        FileRole role;
    } signs[] = {
        {"<scene\\s[^>]*\\b(width|height)\\s*=", FILE_LEVEL},
        {"<part[\\s>].*<(template|action|var|on)\\s", FILE_LEVEL_PART},
        {"<map\\s[^>]*\\b(tilewidth|orientation)\\s*=", FILE_LEVEL},
        {"<tileset\\s[^>]*\\btilewidth\\s*=", FILE_LEVEL_PART},
    };
    char opening[OPENING_BYTES + 1];
    read_opening(path, opening);
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        g_autofree char *pattern = g_strconcat(PROLOGUE, signs[i].pattern, NULL);
        if (g_regex_match_simple(pattern, opening, G_REGEX_RAW, 0))
            return signs[i].role;
    }
    return FILE_OTHER;
}

FileRole recognise_file(const char *path)
{
    if (path_has_extension(path, ".tmx"))
        return FILE_LEVEL;
    if (path_has_extension(path, ".tx"))
        return FILE_LEVEL_PART;
    /* .tsx is TypeScript's extension as well. */
    if (path_has_extension(path, ".xml") || path_has_extension(path, ".tsx"))
        return recognise_content(path);
    return FILE_OTHER;
}
