#include "base/output.h"
#include "base/unicode.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"

enum { HEAD_BYTES = 4096 };

/* A file of the type starts with `start`, after any byte order mark and white space, and has both
 * `markers` in its first HEAD_BYTES. */
static const struct {
    const char *noun, *start, *markers[2];
} TYPES[] = {
    [OUTPUT_PNG] = {"a PNG", "\x89PNG", {"", ""}},
    [OUTPUT_GIF] = {"a GIF", "GIF8", {"", ""}},
    [OUTPUT_APNG] = {"an animated PNG", "\x89PNG", {"acTL", ""}},
    [OUTPUT_LOG] = {"an event log", "{", {"\"tick\"", "\"action\""}},
    [OUTPUT_STATE] = {"a state that Diorama wrote", "{", {"\"tick\"", "\"vars\""}},
    [OUTPUT_GALLERY] = {"a gallery that Diorama wrote",
                        "<!DOCTYPE html>",
                        {"<title>Levels</title>", "<input id=\"faulty\""}},
    [OUTPUT_REVIEW] = {"a review that Diorama wrote",
                       "<!DOCTYPE html>",
                       {"content=\"diorama diff\"", ""}},
    [OUTPUT_ATLAS] = {"part of an atlas that Diorama wrote", ATLAS_HEADING, {"", ""}},
    [OUTPUT_BASELINE] = {"a baseline", BASELINE_HEADING, {"", ""}},
};

static bool is_of_type(GBytes *head, OutputType type)
{
    size_t size = 0;
    const char *bytes = g_bytes_get_data(head, &size);
    g_autofree char *text = g_strndup(bytes, size);
    size_t start = unicode_blank_start(head);
    if (type == OUTPUT_LOG) /* only its first line, which is one event */
        size = start + strcspn(text + start, "\n");
    const char *const *markers = TYPES[type].markers;
    return g_str_has_prefix(text + start, TYPES[type].start) &&
           memmem(bytes, size, markers[0], strlen(markers[0])) &&
           memmem(bytes, size, markers[1], strlen(markers[1]));
}

int output_standard_stream(const char *path)
{
    struct stat status;
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO && stat(path, &status) == 0;
         stream++) {
        struct stat other;
        if (fstat(stream, &other) == 0 && other.st_dev == status.st_dev &&
            other.st_ino == status.st_ino)
            return stream;
    }
    return -1;
}

bool output_may_replace(const char *path, OutputType type, GError **error)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || output_standard_stream(path) >= 0)
        return true;
    /* The mode counts too, because root may write to any file. */
    if (!(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) ||
        (access(path, W_OK) != 0 && errno == EACCES))
        return fail(error, "will not write over %s, which is read-only", path);
    if (status.st_size == 0 || type == OUTPUT_OVER_INPUT)
        return true;
    if (type == OUTPUT_LEVEL)
        return fail(error, "will not write over %s, which is not the file given as OURS", path);
    g_autoptr(GBytes) head = file_read_head(path, HEAD_BYTES, NULL);
    if (!head)
        return fail(error, "will not write over %s, which cannot be read", path);
    return g_bytes_get_size(head) == 0 || is_of_type(head, type) ||
           fail(error, "will not write over %s, which is not %s", path, TYPES[type].noun);
}
