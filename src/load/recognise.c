#include "load/recognise.h"

#include <stdio.h>
#include <string.h>

#include "base/path.h"
#include "load/document.h"

enum { END_BYTES = 16384 };

/* Both ends of a regular file, less zeros, which makes the ASCII in UTF-16 plain to see. Tiled
 * sorts the keys of JSON, so those that tell what a file is come last. */
static void read_ends(const char *path, char text[2 * END_BYTES + 1])
{
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    size_t size = file ? fread(text, 1, END_BYTES, file) : 0;
    if (size == END_BYTES && fseek(file, -END_BYTES, SEEK_END) == 0)
        size += fread(text + size, 1, END_BYTES, file);
    if (file)
        fclose(file);
    size_t kept = 0;
    for (size_t i = 0; i < size; i++)
        if (text[i])
            text[kept++] = text[i];
    text[kept] = '\0';
}

#define XML "(?s)\\A[\\x80-\\xff]*+(?:\\s|<\\?.*?\\?>|<!--.*?-->|<!D[^>]*>|<{7}.*?\\n)*+"
#define JSON "(?s)\\A[\\x80-\\xff]*+\\s*+{"
#define HAS(member) "(?=.*?\"" member ")"

/* Other programs have scenes and maps too, so more than one word must bear the name out. */
static FileRole recognise_content(const char *path)
{
    static const struct {
        const char *pattern;
        FileRole role;
    } signs[] = {
        {XML "<scene\\s[^>]*\\b(width|height)\\s*=", FILE_LEVEL},
        {XML "<map\\s[^>]*\\b(tilewidth|orientation)\\s*=", FILE_LEVEL},
        {XML "<tileset\\s[^>]*\\btilewidth\\s*=", FILE_LEVEL_PART},
        {XML "<template>\\s*<(tileset|object)\\s", FILE_LEVEL_PART},
        {XML "<part[\\s>].*<(template|action|var|on|rect|text|sprite|group)\\s", FILE_LEVEL_PART},
        {JSON HAS("fileType\"\\s*:\\s*\"LDtk Project JSON\"") HAS("defs\""), FILE_LEVEL},
        {JSON HAS("layers\"\\s*:\\s*\\[") HAS("(tilewidth|tilelayer|nextobjectid)\""), FILE_LEVEL},
        {JSON HAS("type\"\\s*:\\s*\"world\"") HAS("(maps|patterns)\""), FILE_LEVEL},
        {JSON HAS("tilewidth\"\\s*:\\s*\\d") HAS("(image|tiles)\""), FILE_LEVEL_PART},
        {JSON HAS("type\"\\s*:\\s*\"template\"") HAS("object\""), FILE_LEVEL_PART},
    };
    char text[2 * END_BYTES + 1];
    read_ends(path, text);
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (g_regex_match_simple(signs[i].pattern, text, G_REGEX_RAW, 0))
            return signs[i].role;
    return FILE_OTHER;
}

FileRole recognise_file(const char *path)
{
    static const struct {
        const char *extension;
        FileRole role;
    } extensions[] = {
        {".tmx", FILE_LEVEL},
        {".tmj", FILE_LEVEL},
        {".world", FILE_LEVEL},
        {".ldtk", FILE_LEVEL},
        {".tx", FILE_LEVEL_PART},
        {".tj", FILE_LEVEL_PART},
        {".tsj", FILE_LEVEL_PART},
        {".ldtkl", FILE_OF_A_PROJECT},
        {".tiled-project", FILE_OF_A_PROJECT},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
        if (path_has_extension(path, extensions[i].extension))
            return extensions[i].role;
    /* .tsx is TypeScript's extension as well. */
    if (path_has_extension(path, ".xml") || path_has_extension(path, ".json") ||
        path_has_extension(path, ".tsx"))
        return recognise_content(path);
    return FILE_OTHER;
}

bool recognise_as_quotable(const char *path)
{
    static const char *const beginnings[] = {
        XML "<(scene|part|tileset|template)\\b",
        XML "<map\\s+(version|orientation|width|height|tilewidth)\\b",
        JSON HAS("(tilewidth|tileheight|tilecount|imagewidth|tilelayer|layerInstances)\""),
    };
    g_autofree char *real = path_real(path);
    if (recognise_file(real) != FILE_OTHER)
        return true;
    char text[2 * END_BYTES + 1];
    read_ends(real, text);
    for (size_t i = 0; i < G_N_ELEMENTS(beginnings); i++)
        if (g_regex_match_simple(beginnings[i], text, G_REGEX_RAW, 0))
            return true;
    return false;
}
