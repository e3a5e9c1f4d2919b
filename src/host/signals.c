#include "host/signals.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <time.h>
#include <unistd.h>

#include "base/system.h"

/* One Ctrl-C can arrive twice, from the terminal and through a wrapper such as timeout, so a signal
 * within DUPLICATE_MS of the last is ignored. GRACE_S is the time allowed for taking a request. */
enum { GRACE_S = 2, DUPLICATE_MS = 250 };

static atomic_bool was_asked;
static atomic_int last_signal;
static atomic_int_least64_t last_time_ms;
static int descriptor = -1;

static void on_signal(int number)
{
    int saved = errno;
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    int64_t now_ms = (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
    if (!was_asked && (!last_signal || now_ms - last_time_ms > DUPLICATE_MS)) {
        last_signal = number;
        last_time_ms = now_ms;
        alarm(GRACE_S);
        was_asked = true;
        wakeup_set(descriptor);
    }
    errno = saved;
}

/* Ends the program. It prints nothing, since stderr may be a full pipe that would block. */
static void on_alarm(int number)
{
    int ending = last_signal ? last_signal : number;
    sigaction(ending, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    raise(ending);
}

void signals_catch(void)
{
    descriptor = wakeup_create();
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    struct sigaction hangup;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm}, NULL);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* as under nohup */
        sigaction(SIGHUP, &action, NULL);
}

bool signals_ask_to_stop(void)
{
    return was_asked;
}

void signals_take_request(void)
{
    was_asked = false;
    alarm(0);
}

int signals_descriptor(void)
{
    return descriptor;
}
