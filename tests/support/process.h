/* What /proc says of a running program. */
#pragma once

#include "support/play.h"

/* Sends SIGSTOP, and waits until it has taken effect. */
void process_freeze(const Play *play);

/* How often any of its threads has been switched out. */
int64_t process_switches(const Play *play);

/* What it holds of its own, without libraries and shared memory. */
int64_t process_kilobytes(const Play *play);

int process_descriptors(const Play *play);
int process_watches(const Play *play);
