#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/limits.h"

static int64_t nanoseconds(struct timespec time)
{
    return (int64_t)((uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec);
}

static FileStamp stamp_of(const struct stat *status)
{
    return (FileStamp){status->st_dev, status->st_ino, status->st_size,
                       nanoseconds(status->st_mtim), nanoseconds(status->st_ctim)};
}

FileStamp file_stamp(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? stamp_of(&status) : (FileStamp){0};
}

bool file_stamp_equal(FileStamp a, FileStamp b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

char *file_follow_links(const char *path)
{
    enum { MOST_LINKS = 40 }; /* as in the kernel */
    g_autofree char *end = g_strdup(path);
    for (int links = 0; links <= MOST_LINKS; links++) {
        g_autofree char *target = g_file_read_link(end, NULL);
        if (!target)
            return g_steal_pointer(&end);
        g_autofree char *folder = g_path_get_dirname(end);
        g_free(end);
        end = g_build_filename(target[0] == '/' ? "/" : folder, target, NULL);
    }
    return NULL;
}

static bool is_same_file(FileStamp a, FileStamp b)
{
    return a.device == b.device && a.inode == b.inode;
}

/* Whether two missing files have the same names below the nearest folder that exists. */
static bool is_same_place(const char *a, const char *b)
{
    g_autofree char *a_name = g_path_get_basename(a);
    g_autofree char *b_name = g_path_get_basename(b);
    g_autofree char *a_folder = g_path_get_dirname(a);
    g_autofree char *b_folder = g_path_get_dirname(b);
    if (strcmp(a_name, b_name) != 0)
        return false;
    FileStamp first = file_stamp(a_folder);
    FileStamp second = file_stamp(b_folder);
    if (first.inode || second.inode)
        return is_same_file(first, second);
    return strcmp(a_folder, b_folder) == 0 || is_same_place(a_folder, b_folder);
}

bool file_is_same(const char *a, const char *b)
{
    FileStamp first = file_stamp(a);
    FileStamp second = file_stamp(b);
    if (first.inode || second.inode)
        return is_same_file(first, second);
    g_autofree char *a_end = file_follow_links(a);
    g_autofree char *b_end = file_follow_links(b);
    return a_end && b_end && is_same_place(a_end, b_end);
}

static bool fail_from_errno(GError **error)
{
    if (errno == ENOENT || errno == ENOTDIR)
        return fail_as(error, ERROR_MISSING, "there is no such file");
    return fail(error, "%s", g_strerror(errno));
}

static bool is_readable(const struct stat *status, size_t most, GError **error)
{
    if (S_ISDIR(status->st_mode))
        return fail(error, "it is a folder");
    if (!S_ISREG(status->st_mode))
        return fail(error, "it is a pipe or a device, not a file");
    if (MIN((size_t)status->st_size, most) > LIMIT_FILE_BYTES)
        return fail_past_limit(error, "it is past the limit of %d MB", LIMIT_FILE_BYTES >> 20);
    return true;
}

static GBytes *read_open_file(int descriptor, ReadMode mode, size_t most, GError **error)
{
    struct stat before = {0};
    fstat(descriptor, &before);
    if (!is_readable(&before, most, error))
        return NULL;

    size_t size = MIN((size_t)before.st_size, most);
    size_t done = 0;
    char *content = g_malloc(size + 1);
    ssize_t count = 0;
    while (done < size && (count = read(descriptor, content + done, size - done)) > 0)
        done += (size_t)count;
    g_autoptr(GBytes) bytes = g_bytes_new_take(content, done);

    struct stat after;
    if (count < 0 || fstat(descriptor, &after) != 0) {
        fail_from_errno(error);
        return NULL;
    }
    if (mode == READ_UNLESS_CHANGING && !file_stamp_equal(stamp_of(&before), stamp_of(&after))) {
        fail_as(error, ERROR_BUSY, "another program is writing it");
        return NULL;
    }
    return g_steal_pointer(&bytes);
}

static GBytes *read_path(const char *path, ReadMode mode, size_t most, GError **error)
{
    /* Merely opening some devices has effects, so look first. */
    struct stat status;
    if (stat(path, &status) == 0 && !is_readable(&status, most, error))
        return NULL;
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    if (descriptor < 0) {
        fail_from_errno(error);
        return NULL;
    }
    GBytes *bytes = read_open_file(descriptor, mode, most, error);
    close(descriptor);
    return bytes;
}

GBytes *file_read(const char *path, ReadMode mode, GError **error)
{
    return read_path(path, mode, SIZE_MAX, error);
}

GBytes *file_read_head(const char *path, size_t most, GError **error)
{
    return read_path(path, READ_AS_IS, most, error);
}

bool file_is_lfs_pointer(GBytes *content)
{
    static const char START[] = "version https://git-lfs.";
    return g_bytes_get_size(content) >= strlen(START) &&
           memcmp(g_bytes_get_data(content, NULL), START, strlen(START)) == 0;
}
