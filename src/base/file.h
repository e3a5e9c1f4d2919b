/* Reading a whole file that another program may be saving at that moment. Only regular files are
 * read, so a pipe or a device never blocks. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* How long a program may hold a file open without writing before its save counts as done. */
enum { FILE_WRITER_PATIENCE_US = 2 * G_USEC_PER_SEC };

/* Tells one saved state of a file from another. All zero for a missing file. */
typedef struct {
    uint64_t device, inode;
    int64_t size, modified_ns, changed_ns;
} FileStamp;

typedef enum {
    READ_AS_IS,
    READ_SETTLED, /* fails with ERROR_BUSY rather than return half a save */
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
