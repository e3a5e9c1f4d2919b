/* The program at the other end of stdin and stdout, as the player's loop meets it. Its messages are
 * carried out in order between ticks, and a step holds back those after it until its ticks have
 * passed. Nothing here waits for that program. */
#pragma once

#include "player/run.h"

/* Borrows the run, whose level must exist and not be open yet. */
Driver *driver_create(Run *run);

/* Fails if the driver is why the run ended badly. */
bool driver_finish(Driver *driver, GError **error);
void driver_free(Driver *driver);

/* Makes the run's level an empty scene, for a driver that names no file. */
void driver_open_blank(Driver *driver);

/* Carries out what has come. Call it again at the deadline, after that many ticks, or when the
 * descriptor is readable. */
void driver_update(Driver *driver, int64_t now);
int64_t driver_deadline(const Driver *driver);
Tick driver_idle_ticks(const Driver *driver);
int driver_descriptor(const Driver *driver);

/* Whether ticks pass as the driver says, and not by the clock. */
bool driver_keeps_time(const Driver *driver);

/* Each tells of something that the run has done. */
void driver_note_resume(Driver *driver, bool is_reload);
void driver_note_frame(Driver *driver, int64_t now);
void driver_note_pointer(Driver *driver, Vec in_view);
void driver_note_fault(Driver *driver, const Fault *fault);
void driver_note_reports(Driver *driver, const GArray *reports);
