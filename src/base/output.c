#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"

struct Output {
    char *name;   /* as the user gave it */
    char *target; /* with links followed, so that a link stays a link */
    char *draft;  /* NULL when writing directly */
    int descriptor;
    int64_t size;
    int failure; /* the first errno */
};

static bool report(const Output *output, GError **error)
{
    return fail(error, "cannot write %s: %s", output->name, g_strerror(output->failure));
}

/* /dev/stdout may lead to a regular file, which others are writing too and must stay in place. */
static int standard_stream_at(const struct stat *status)
{
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        struct stat other;
        if (fstat(stream, &other) == 0 && other.st_dev == status->st_dev &&
            other.st_ino == status->st_ino)
            return stream;
    }
    return -1;
}

static int open_descriptor(Output *output)
{
    struct stat status;
    bool exists = stat(output->name, &status) == 0;
    if (exists && standard_stream_at(&status) >= 0)
        return dup(standard_stream_at(&status));
    if (exists && !S_ISREG(status.st_mode))
        return open(output->name, O_WRONLY | O_CLOEXEC);

    output->target = file_follow_links(output->name);
    if (!output->target) {
        errno = ELOOP;
        return -1;
    }
    g_autofree char *folder = g_path_get_dirname(output->target);
    output->draft = g_build_filename(folder, ".diorama-XXXXXX", NULL);
    mode_t permissions = exists ? status.st_mode & 0777 : 0666;
    int descriptor = g_mkstemp_full(output->draft, O_WRONLY | O_CLOEXEC, (int)permissions);
    if (descriptor < 0)
        g_clear_pointer(&output->draft, g_free);
    else if (exists)
        fchmod(descriptor, permissions); /* the umask is for new files only */
    return descriptor;
}

Output *output_open(const char *path, GError **error)
{
    Output *output = g_new0(Output, 1);
    output->name = g_strdup(path);
    output->descriptor = open_descriptor(output);
    if (output->descriptor >= 0)
        return output;
    output->failure = errno;
    report(output, error);
    output_free(output);
    return NULL;
}

bool output_write(Output *output, const void *data, size_t size)
{
    for (size_t done = 0; done < size && !output->failure;) {
        ssize_t count = write(output->descriptor, (const char *)data + done, size - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            output->failure = errno;
    }
    output->size += (int64_t)size;
    return !output->failure;
}

int64_t output_size(const Output *output)
{
    return output->size;
}

bool output_close(Output *output, GError **error)
{
    if (output->descriptor >= 0 && close(output->descriptor) != 0 && !output->failure)
        output->failure = errno;
    output->descriptor = -1;
    return !output->failure || report(output, error);
}

bool output_commit(Output *output, GError **error)
{
    if (output_close(output, NULL) && output->draft && rename(output->draft, output->target) != 0)
        output->failure = errno;
    if (output->failure)
        return report(output, error);
    g_clear_pointer(&output->draft, g_free);
    return true;
}

void output_free(Output *output)
{
    if (!output)
        return;
    if (output->descriptor >= 0)
        close(output->descriptor);
    if (output->draft)
        unlink(output->draft);
    g_free(output->draft);
    g_free(output->target);
    g_free(output->name);
    g_free(output);
}
