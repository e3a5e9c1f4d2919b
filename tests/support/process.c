#include "support/process.h"

#include <signal.h>
#include <sys/wait.h>

void process_freeze(const Play *play)
{
    kill(play->child->pid, SIGSTOP);
    siginfo_t change;
    assert_int_equal(waitid(P_PID, (id_t)play->child->pid, &change, WSTOPPED | WEXITED | WNOWAIT),
                     0);
}

/* The text of `file` in each entry of one of the process's folders, joined. */
static char *read_each(const Play *play, const char *folder, const char *file)
{
    g_autofree char *top = g_strdup_printf("/proc/%d/%s", play->child->pid, folder);
    g_autoptr(GDir) entries = g_dir_open(top, 0, NULL);
    assert_non_null(entries);
    GString *all = g_string_new(NULL);
    for (const char *name; (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(top, name, file, NULL);
        g_autofree char *text = NULL;
        if (g_file_get_contents(path, &text, NULL, NULL))
            g_string_append(all, text);
    }
    return g_string_free(all, FALSE);
}

static int64_t sum_after(const char *text, const char *label)
{
    assert_contains(text, label);
    int64_t sum = 0;
    for (const char *at = text; (at = strstr(at, label)); at++)
        sum += g_ascii_strtoll(at + strlen(label), NULL, 10);
    return sum;
}

int64_t process_switches(const Play *play)
{
    g_autofree char *text = read_each(play, "task", "status");
    return sum_after(text, "voluntary_ctxt_switches:");
}

int64_t process_kilobytes(const Play *play)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/status", play->child->pid);
    g_autofree char *text = read_text(path);
    return sum_after(text, "RssAnon:");
}

int process_descriptors(const Play *play)
{
    g_autofree char *text = read_each(play, "fdinfo", NULL);
    return count_text(text, "pos:\t");
}

int process_watches(const Play *play)
{
    g_autofree char *text = read_each(play, "fdinfo", NULL);
    return count_text(text, "inotify wd:");
}
