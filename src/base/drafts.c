#include "base/drafts.h"

#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/system.h"

#define PREFIX ".diorama-"

/* Containers can share a host name yet number their processes separately, so both count. */
static char *machine_name(void)
{
    g_autofree char *pid_namespace = system_process_namespace();
    g_autofree char *whole = g_strconcat(g_get_host_name(), pid_namespace, NULL);
    return g_strdup_printf("%08x", g_str_hash(whole));
}

static bool is_abandoned(const char *name, const char *path, const char *machine)
{
    g_auto(GStrv) parts = g_strsplit(name + strlen(PREFIX), "-", -1);
    int64_t process = 0;
    if (g_strv_length(parts) != 3 || strlen(parts[0]) != strlen(machine) ||
        !g_ascii_string_to_signed(parts[1], 10, 1, G_MAXINT, &process, NULL))
        return false;
    if (strcmp(parts[0], machine) == 0)
        return kill((pid_t)process, 0) != 0 && errno == ESRCH;
    return g_get_real_time() - file_stamp(path).modified_ns / 1000 > G_TIME_SPAN_DAY;
}

static bool is_first_use(const char *folder)
{
    static GMutex mutex;
    static GHashTable *used;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&mutex);
    if (!used)
        used = g_hash_table_new(NULL, NULL);
    return g_hash_table_add(used, (void *)g_intern_string(folder));
}

void drafts_remove_abandoned(const char *folder)
{
    if (!is_first_use(folder))
        return;
    g_autofree char *machine = machine_name();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path =
            g_str_has_prefix(name, PREFIX) ? g_build_filename(folder, name, NULL) : NULL;
        if (path && is_abandoned(name, path, machine))
            unlink(path);
    }
}

char *drafts_template(const char *folder)
{
    drafts_remove_abandoned(folder);
    g_autofree char *machine = machine_name();
    return g_strdup_printf("%s/" PREFIX "%s-%d-XXXXXX", folder, machine, (int)getpid());
}
