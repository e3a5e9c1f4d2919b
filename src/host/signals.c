#include "host/signals.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <sys/eventfd.h>

static atomic_bool was_asked;
static int descriptor = -1;

static void on_signal(__attribute__((unused)) int number)
{
    int saved = errno;
    was_asked = true;
    eventfd_write(descriptor, 1);
    errno = saved;
}

void signals_catch(void)
{
    descriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    struct sigaction hangup;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* as under nohup */
        sigaction(SIGHUP, &action, NULL);
}

bool signals_ask_to_stop(void)
{
    return was_asked;
}

int signals_descriptor(void)
{
    return descriptor;
}
