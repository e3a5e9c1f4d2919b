#include "base/system.h"

#include <fcntl.h>
#include <glib.h>
#include <sched.h>
#include <sys/eventfd.h>
#include <sys/stat.h>

#include "base/path.h"

int system_core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores)
                                                           : (int)g_get_num_processors();
}

char *system_program_path(void)
{
    return path_real("/proc/self/exe");
}

char *system_process_namespace(void)
{
    return g_file_read_link("/proc/self/ns/pid", NULL);
}

void system_grow_pipe(int descriptor, int bytes)
{
    fcntl(descriptor, F_SETPIPE_SZ, bytes);
}

int wakeup_create(void)
{
    return eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
}

void wakeup_set(int wakeup)
{
    eventfd_write(wakeup, 1);
}

bool wakeup_clear(int wakeup)
{
    return eventfd_read(wakeup, &(eventfd_t){0}) == 0;
}

/* An inode's number is soon used again, and a device's number may change at a reboot. */
char *system_file_identity(const char *path)
{
    struct statx status;
    if (statx(AT_FDCWD, path, 0, STATX_INO | STATX_BTIME, &status) != 0 ||
        !(status.stx_mask & STATX_BTIME))
        return NULL;
    return g_strdup_printf("%llu-%lld.%09u", status.stx_ino, status.stx_btime.tv_sec,
                           status.stx_btime.tv_nsec);
}
