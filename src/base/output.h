/* A file that appears whole or not at all: it is written beside its place, then renamed. A device
 * or a pipe, such as /dev/stdout, is written directly. Missing folders are made. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    OUTPUT_PNG,
    OUTPUT_GIF,
    OUTPUT_APNG,
    OUTPUT_LOG,
    OUTPUT_STATE,
    OUTPUT_GALLERY,
    OUTPUT_ATLAS,
    OUTPUT_REVIEW,
    OUTPUT_BASELINE,
    OUTPUT_LEVEL,      /* which replaces nothing, not even a level */
    OUTPUT_OVER_INPUT, /* the new version of the very file that was read */
} OutputType;

#define ATLAS_HEADING "/* Part of an atlas that Diorama wrote. */"
#define BASELINE_HEADING "# Faults that diorama check knows of, version 1"

/* Fails on a file that is read-only, or whose content is of another type, whatever its name. An
 * empty file, a device and a pipe have nothing to lose. Opening an output makes this check. */
bool output_may_replace(const char *path, OutputType type, GError **error);

/* The descriptor of stdout or stderr, if the path leads to the same file as that; otherwise -1. */
int output_standard_stream(const char *path);

typedef struct Output Output;

Output *output_open(const char *path, OutputType type, GError **error);

/* Writes straight to the path, without a draft, so that what was written survives a crash. */
Output *output_open_in_place(const char *path, OutputType type, GError **error);

/* Appends to the array, which it borrows, and touches no file. */
Output *output_into_memory(GByteArray *bytes);

/* Whether committing it will replace an existing file. */
bool output_replaces(const Output *output);

/* The file that has its bytes until it is committed; NULL if it is written directly. */
const char *output_draft(const Output *output);

/* A failure is kept for output_commit to report. Returns whether all is well so far. */
bool output_write(Output *output, const void *data, size_t size);
int64_t output_size(const Output *output);

/* Changes bytes that were written before, which fails on a pipe. */
void output_rewrite(Output *output, int64_t offset, const void *data, size_t size);

/* Closing frees the descriptor of an output that will be committed later. Committing closes it if
 * need be, and renames it into place. */
bool output_close(Output *output, GError **error);
bool output_commit(Output *output, GError **error);

/* The same under another name in the same folder, which the caller knows to be free. */
bool output_commit_as(Output *output, const char *path, GError **error);

/* Opens, writes and commits, for content that is all in memory. */
bool output_save(const char *path, OutputType type, const void *data, size_t size, GError **error);

/* Without a commit, leaves whatever was at the path before. */
void output_free(Output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Output, output_free)
