#include "base/fault.h"

#include <string.h>

#include "base/limits.h"
#include "base/text.h"

typedef struct {
    Fault *first; /* NULL if the list was full */
    size_t count;
} Repeat;

struct Faults {
    GPtrArray *list;
    GHashTable *lines;   /* from each `line` to its Fault */
    GHashTable *repeats; /* from a file and a message to their Repeat; NULL until there is one */
    Subject subject;
    size_t counts[SEVERITY_ERROR + 1];
};

guint place_hash(const void *place)
{
    const Place *key = place;
    return g_direct_hash(key->file) + (guint)key->line * 40503U + (guint)key->column;
}

gboolean place_equal(const void *first, const void *second)
{
    const Place *a = first;
    const Place *b = second;
    return a->file == b->file && a->line == b->line && a->column == b->column;
}

static void fault_free(void *data)
{
    Fault *fault = data;
    g_free(fault->message);
    g_free(fault->line);
    g_array_unref(fault->subjects);
    g_free(fault);
}

Faults *faults_create(void)
{
    Faults *faults = g_new0(Faults, 1);
    faults->list = g_ptr_array_new_with_free_func(fault_free);
    faults->lines = g_hash_table_new(g_str_hash, g_str_equal);
    return faults;
}

void faults_free(Faults *faults)
{
    if (!faults)
        return;
    g_hash_table_unref(faults->lines);
    g_clear_pointer(&faults->repeats, g_hash_table_unref);
    g_ptr_array_unref(faults->list);
    g_free(faults);
}

static char *format_line(Place place, Severity severity, const char *message)
{
    g_autoptr(GString) line = g_string_new(place.file);
    if (place.line > 0)
        g_string_append_printf(line, ":%d:%d", place.line, place.column);
    g_string_append_printf(line, ": %s: %s", severity == SEVERITY_ERROR ? "error" : "warning",
                           message);
    return text_printable(line->str);
}

char *fault_label(const Fault *fault)
{
    return g_strjoin(":", FAULT_KIND_NAMES[fault->kind], fault->breach.rule, NULL);
}

char *fault_format_briefly(const Fault *fault)
{
    g_autofree char *name = g_path_get_basename(fault->place.file);
    return format_line((Place){name, fault->place.line, fault->place.column}, fault->severity,
                       fault->message);
}

/* Gives the fault as the list holds it, or NULL if the list is full. */
static Fault *add(Faults *faults, FaultKind kind, Place place, Severity severity,
                  const char *message)
{
    /* Each severity has its own limit, so that warnings never crowd out an error. */
    size_t *count = &faults->counts[severity];
    if (*count > LIMIT_FAULTS)
        return NULL;
    if (*count == LIMIT_FAULTS) {
        kind = FAULT_LIMIT;
        message = "too many faults; the rest are not listed";
    }
    char *line = format_line(place, severity, message);
    Fault *fault = g_hash_table_lookup(faults->lines, line);
    if (fault) {
        g_free(line);
        return fault;
    }
    fault = g_new(Fault, 1);
    *fault = (Fault){place,
                     severity,
                     g_strdup(message),
                     line,
                     kind,
                     g_array_new(FALSE, FALSE, sizeof(Subject)),
                     .cause_length = strlen(message)};
    g_ptr_array_add(faults->list, fault);
    g_hash_table_insert(faults->lines, line, fault);
    ++*count;
    return fault;
}

void faults_add(Faults *faults, Severity severity, FaultKind kind, Place place, const char *format,
                ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Fault *fault = add(faults, kind, place, severity, message);
    if (fault)
        g_array_append_val(fault->subjects, faults->subject);
}

void faults_add_all(Faults *faults, const Faults *more)
{
    for (size_t i = 0; i < faults_count(more); i++) {
        const Fault *fault = faults_get(more, i);
        Fault *copy = add(faults, fault->kind, fault->place, fault->severity, fault->message);
        if (copy && strcmp(copy->message, fault->message) == 0) {
            copy->cause_length = fault->cause_length;
            copy->breach = fault->breach;
        }
        for (guint each = 0; copy && each < fault->subjects->len; each++) {
            const Subject *own = &g_array_index(fault->subjects, Subject, each);
            g_array_append_vals(copy->subjects, own->kind == SUBJECT_LEVEL ? &faults->subject : own,
                                1);
        }
    }
}

static void set_note(Faults *faults, Fault *fault, const char *note)
{
    g_autofree char *old_message = fault->message;
    g_autofree char *old_line = fault->line;
    g_hash_table_remove(faults->lines, old_line);
    fault->message = g_strdup_printf("%.*s (%s)", (int)fault->cause_length, old_message, note);
    fault->line = format_line(fault->place, fault->severity, fault->message);
    g_hash_table_replace(faults->lines, fault->line, fault);
}

void faults_add_breach(Faults *faults, Severity severity, Place place, Breach breach,
                       const char *message, const char *note)
{
    Fault *fault = add(faults, FAULT_RULE, place, severity, message);
    if (!fault || fault->kind != FAULT_RULE)
        return;
    fault->breach = breach;
    if (note)
        set_note(faults, fault, note);
}

void faults_add_note(Faults *faults, const char *file, const char *note)
{
    for (size_t i = 0; i < faults_count(faults); i++) {
        Fault *fault = faults->list->pdata[i];
        if (fault->place.file == file && !fault->message[fault->cause_length])
            set_note(faults, fault, note);
    }
}

void faults_warn_once(Faults *faults, FaultKind kind, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!faults->repeats)
        faults->repeats = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *key = g_strconcat(place.file, "\n", message, NULL);
    Repeat *repeat = g_hash_table_lookup(faults->repeats, key);
    if (!repeat) {
        repeat = g_memdup2(&(Repeat){add(faults, kind, place, SEVERITY_WARNING, message), 1},
                           sizeof *repeat);
        g_hash_table_insert(faults->repeats, g_steal_pointer(&key), repeat);
    }
    if (!repeat->first || repeat->first->kind != kind)
        return;
    g_array_append_val(repeat->first->subjects, faults->subject);
    if (!place_equal(&place, &repeat->first->place)) {
        g_autofree char *note = g_strdup_printf("%zu times in this file", ++repeat->count);
        set_note(faults, repeat->first, note);
    }
}

Subject faults_set_subject(Faults *faults, Subject subject)
{
    Subject before = faults->subject;
    faults->subject = subject;
    return before;
}

size_t faults_count(const Faults *faults)
{
    return faults->list->len;
}

size_t faults_count_of(const Faults *faults, Severity severity)
{
    return faults->counts[severity];
}

const Fault *faults_get(const Faults *faults, size_t index)
{
    return faults->list->pdata[index];
}

bool faults_contain(const Faults *faults, const Fault *fault)
{
    return g_hash_table_contains(faults->lines, fault->line);
}

const Fault *faults_first_error(const Faults *faults)
{
    for (size_t i = 0; i < faults_count(faults); i++)
        if (faults_get(faults, i)->severity == SEVERITY_ERROR)
            return faults_get(faults, i);
    return NULL;
}
