/* What is wrong with a level, and where. Loaders add to a list and carry on, so that one run finds
 * every fault. The list holds each fault once, in the order found, and at most LIMIT_FAULTS. */
#pragma once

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

/* For hash tables whose keys point to a Place. */
guint place_hash(const void *place);
gboolean place_equal(const void *first, const void *second);

/* Whether both are in one file, and the first comes earlier. */
static inline bool place_precedes(Place first, Place second)
{
    return first.file == second.file &&
           (first.line != second.line ? first.line < second.line : first.column < second.column);
}

/* The text at `from` has moved to `to`. Moves a place with it, if that is in or after the text. */
static inline void place_move(Place *place, Place from, Place to)
{
    if (place->file != from.file || place_precedes(*place, from))
        return;
    if (place->line == from.line)
        place->column += to.column - from.column;
    place->line += to.line - from.line;
}

/* What a fault spoils, so that a picture need not fail for something that it does not show. */
typedef enum {
    SUBJECT_LEVEL, /* as a whole */
    SUBJECT_NODE,  /* this and the next two are identified by their place */
    SUBJECT_TILESET,
    SUBJECT_TILE,
    SUBJECT_SPRITE_ART,
    SUBJECT_COLLISION,
    SUBJECT_UNSEEN, /* such as a sound */
} SubjectKind;

typedef struct {
    SubjectKind kind;
    Place place;
} Subject;

/* Which of a team's rules is broken, and by what, so that an editor can select that. */
typedef struct {
    const char *rule, *layer; /* interned, or NULL */
    unsigned object;          /* its id in Tiled, or 0 */
    bool has_cell;
    int column, row;
} Breach;

typedef struct {
    Place place;
    Severity severity;
    char *message;
    char *line; /* "file:line:column: error: message", safe for a terminal */
    FaultKind kind;
    GArray *subjects; /* one for each time that it was found */
    Breach breach;
    size_t cause_length; /* of the message without the note in brackets that may end it */
} Fault;

/* Its kind or, for a team's rule, rule:NAME. The caller frees it. */
char *fault_label(const Fault *fault);

/* Its `line` without the folders of its file. The caller frees it. */
char *fault_format_briefly(const Fault *fault);

typedef struct Faults Faults;

Faults *faults_create(void);
void faults_free(Faults *faults);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Faults, faults_free)

void faults_add(Faults *faults, Severity severity, FaultKind kind, Place place, const char *format,
                ...) G_GNUC_PRINTF(5, 6);
#define faults_error(faults, ...) faults_add(faults, SEVERITY_ERROR, __VA_ARGS__)
#define faults_warning(faults, ...) faults_add(faults, SEVERITY_WARNING, __VA_ARGS__)

/* Unless `note` is NULL, the message ends with it in brackets. */
void faults_add_breach(Faults *faults, Severity severity, Place place, Breach breach,
                       const char *message, const char *note);

/* For a cause that may show in many places of a file. Only the first warning with these words is
 * listed, and it ends with a count. */
void faults_warn_once(Faults *faults, FaultKind kind, Place place, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* A fault whose subject is the level as a whole takes this list's present subject. */
void faults_add_all(Faults *faults, const Faults *more);

/* Ends the message of each fault in `file`, an interned path, with the note in brackets. */
void faults_add_note(Faults *faults, const char *file, const char *note);

/* Sets the subject of the faults that follow, and returns the one before. */
Subject faults_set_subject(Faults *faults, Subject subject);

size_t faults_count(const Faults *faults);
size_t faults_count_of(const Faults *faults, Severity severity);
const Fault *faults_get(const Faults *faults, size_t index);
bool faults_contain(const Faults *faults, const Fault *fault);

/* NULL if there is none. */
const Fault *faults_first_error(const Faults *faults);
