/* Reading a whole file that another program may be saving at that moment. Only regular files are
 * read, so a pipe or a device never blocks. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Tells one saved state of a file from another. All zero for a missing file. */
typedef struct {
    uint64_t device, inode;
    int64_t size, modified_ns, changed_ns;
} FileStamp;

typedef enum {
    READ_AS_IS,
    READ_UNLESS_CHANGING, /* fails with ERROR_BUSY if the file changes while it is read */
} ReadMode;

FileStamp file_stamp(const char *path);
bool file_stamp_equal(FileStamp a, FileStamp b);

/* The name at the end of any chain of symbolic links, which need not exist. NULL for a loop. The
 * caller frees it. */
char *file_follow_links(const char *path);

/* Whether both paths lead to one file, or would once it exists. */
bool file_is_same(const char *a, const char *b);

/* The error's message gives the cause alone; the caller names the file. */
GBytes *file_read(const char *path, ReadMode mode, GError **error);

/* Like file_read, but reads no more than the first `most` bytes. */
GBytes *file_read_head(const char *path, size_t most, GError **error);

bool file_is_lfs_pointer(GBytes *content);
