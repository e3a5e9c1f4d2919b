#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/drafts.h"
#include "base/error.h"
#include "base/file.h"

struct Output {
    char *name;   /* as the user gave it */
    char *target; /* with links followed, so that a link stays a link */
    char *draft;  /* NULL when writing directly */
    bool replaces;
    int descriptor;
    GByteArray *memory; /* instead of a descriptor, unless it is NULL */
    int64_t size;
    int failure; /* the first errno */
};

static bool report(const Output *output, GError **error)
{
    return fail(error, "cannot write %s: %s", output->name, g_strerror(output->failure));
}

static bool open_draft(Output *output, const char *folder, GError **error)
{
    struct stat status;
    output->replaces = stat(output->target, &status) == 0;
    output->draft = drafts_template(folder);
    mode_t permissions = output->replaces ? status.st_mode & 0777 : 0666;
    output->descriptor = g_mkstemp_full(output->draft, O_WRONLY | O_CLOEXEC, (int)permissions);
    if (output->descriptor >= 0) {
        if (output->replaces)
            fchmod(output->descriptor, permissions); /* the umask is for new files only */
        return true;
    }
    const char *cause = g_strerror(errno);
    g_clear_pointer(&output->draft, g_free);
    return fail(error, "cannot write %s: cannot make a file in the folder %s: %s", output->name,
                folder, cause);
}

static bool take_descriptor(Output *output, int descriptor, GError **error)
{
    output->descriptor = descriptor;
    output->failure = descriptor < 0 ? errno : 0;
    return descriptor >= 0 || report(output, error);
}

static bool open_descriptor(Output *output, bool is_in_place, GError **error)
{
    /* /dev/stdout may lead to a regular file that others write too, so it is never replaced. */
    int stream = output_standard_stream(output->name);
    if (stream >= 0)
        return take_descriptor(output, dup(stream), error);
    struct stat status;
    if (stat(output->name, &status) == 0 && !S_ISREG(status.st_mode))
        return take_descriptor(output, open(output->name, O_WRONLY | O_CLOEXEC), error);

    output->target = file_follow_links(output->name);
    if (!output->target)
        return fail(error, "cannot write %s: %s", output->name, g_strerror(ELOOP));
    g_autofree char *folder = g_path_get_dirname(output->target);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fail(error, "cannot write %s: cannot make the folder %s: %s", output->name, folder,
                    g_strerror(errno));
    if (is_in_place)
        return take_descriptor(
            output, open(output->target, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666), error);
    return open_draft(output, folder, error);
}

static Output *create(const char *path, OutputType type, bool is_in_place, GError **error)
{
    g_autoptr(Output) output = g_new0(Output, 1);
    output->name = g_strdup(path);
    output->descriptor = -1;
    return output_may_replace(path, type, error) && open_descriptor(output, is_in_place, error)
               ? g_steal_pointer(&output)
               : NULL;
}

Output *output_open(const char *path, OutputType type, GError **error)
{
    return create(path, type, false, error);
}

Output *output_open_in_place(const char *path, OutputType type, GError **error)
{
    return create(path, type, true, error);
}

Output *output_into_memory(GByteArray *bytes)
{
    Output *output = g_new(Output, 1);
    *output = (Output){.descriptor = -1, .memory = bytes};
    return output;
}

bool output_replaces(const Output *output)
{
    return output->replaces;
}

const char *output_draft(const Output *output)
{
    return output->draft;
}

bool output_write(Output *output, const void *data, size_t size)
{
    if (output->memory)
        g_byte_array_append(output->memory, data, (guint)size);
    for (size_t done = 0; done < size && !output->memory && !output->failure;) {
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

void output_rewrite(Output *output, int64_t offset, const void *data, size_t size)
{
    g_assert(!output->memory && offset + (int64_t)size <= output->size);
    if (output->failure)
        return;
    ssize_t count = pwrite(output->descriptor, data, size, offset);
    if (count != (ssize_t)size)
        output->failure = count < 0 ? errno : EIO;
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

bool output_commit_as(Output *output, const char *path, GError **error)
{
    g_free(output->name);
    g_free(output->target);
    output->name = g_strdup(path);
    output->target = g_strdup(path);
    return output_commit(output, error);
}

bool output_save(const char *path, OutputType type, const void *data, size_t size, GError **error)
{
    g_autoptr(Output) output = output_open(path, type, error);
    if (!output)
        return false;
    output_write(output, data, size);
    return output_commit(output, error);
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
