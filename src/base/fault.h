/* What is wrong with a level, and where. Loaders add to a list and carry on, so that one run finds
 * every fault. The list holds each fault once, in the order found, and at most LIMIT_FAULTS. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "base/fault_kind.h"

typedef struct {
    const char *file; /* interned, so never freed */
    int line, column; /* from 1; 0 for the file as a whole */
} Place;

typedef enum {
    SEVERITY_WARNING, /* it can be shown, but something looks wrong */
    SEVERITY_ERROR,   /* it cannot be shown as written */
} Severity;

typedef struct {
    Place place;
    Severity severity;
    char *message;
    char *line; /* "file:line:column: error: message", safe for a terminal */
    FaultKind kind;
} Fault;

/* Its `line` without the folders of its file. The caller frees it. */
char *fault_format_briefly(const Fault *fault);

typedef struct Faults Faults;

Faults *faults_create(void);
void faults_free(Faults *faults);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Faults, faults_free)

void faults_error(Faults *faults, FaultKind kind, Place place, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void faults_warning(Faults *faults, FaultKind kind, Place place, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void faults_add_all(Faults *faults, const Faults *more);

size_t faults_count(const Faults *faults);
size_t faults_count_of(const Faults *faults, Severity severity);
const Fault *faults_get(const Faults *faults, size_t index);
bool faults_contain(const Faults *faults, const Fault *fault);

/* NULL if there is none. */
const Fault *faults_first_error(const Faults *faults);
