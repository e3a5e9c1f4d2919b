#include "check/baseline.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/output.h"
#include "base/path.h"
#include "base/text.h"
#include "base/unicode.h"

struct Baseline {
    char *path;
    GRegex *volatile_parts;
    GHashTable *counts; /* how many times it has each line */
};

/* Line numbers and places in an LDtk project change with edits, and the folders of a path with the
 * place that the check is run from. */
static Baseline *baseline_create(const char *path)
{
    Baseline baseline = {
        g_strdup(path),
        g_regex_new(
            "(?<=\\bline) \\d+|(?<=\\w):\\d+(:\\d+)?\\b|[^ \"(]*/| \\(in level \"[^\"]*\"[^)]*\\)",
            0, 0, NULL),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return g_memdup2(&baseline, sizeof baseline);
}

void baseline_free(Baseline *baseline)
{
    g_free(baseline->path);
    g_regex_unref(baseline->volatile_parts);
    g_hash_table_unref(baseline->counts);
    g_free(baseline);
}

/* The caller frees it. */
static char *line_of(const Baseline *baseline, const Fault *fault, const char *file)
{
    g_autofree char *label = fault_label(fault);
    /* A rule's note says what the thing is instead, which may change while the fault stays. */
    g_autofree char *cause = fault->kind == FAULT_RULE
                                 ? g_strndup(fault->message, fault->cause_length)
                                 : g_strdup(fault->message);
    g_autofree char *printable = text_printable(cause);
    text_drop_suggestion(printable); /* which changes as other names come and go */
    g_autofree char *message =
        g_regex_replace_literal(baseline->volatile_parts, printable, -1, 0, "", 0, NULL);
    g_autofree char *line = g_strdup_printf("%s: [%s] %s", file, label, message);
    return g_strchomp(text_printable(line));
}

static guint count_of(const Baseline *baseline, const char *line)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(baseline->counts, line));
}

static void add_line(Baseline *baseline, const char *line)
{
    g_hash_table_insert(baseline->counts, g_strdup(line),
                        GUINT_TO_POINTER(count_of(baseline, line) + 1));
}

Baseline *baseline_create_empty(void)
{
    return baseline_create(NULL);
}

void baseline_add_as(Baseline *baseline, const Fault *fault, const char *file)
{
    g_autofree char *line = line_of(baseline, fault, file);
    add_line(baseline, line);
}

Baseline *baseline_read(const char *path, GError **error)
{
    g_autoptr(GBytes) content = file_read(path, READ_AS_IS, error);
    g_autofree char *text = content ? unicode_decode(content, error) : NULL;
    if (!text)
        return NULL;
    if (!g_str_has_prefix(text, BASELINE_HEADING)) {
        fail(error, "it does not begin with \"%s\"; make one with --write-baseline",
             BASELINE_HEADING);
        return NULL;
    }
    Baseline *baseline = baseline_create(path);
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    for (char **line = lines + 1; *line; line++)
        add_line(baseline, g_strchomp(*line));
    return baseline;
}

bool baseline_take(Baseline *baseline, const Fault *fault)
{
    g_autofree char *file = path_from(baseline->path, fault->place.file);
    return baseline_take_as(baseline, fault, file);
}

bool baseline_take_as(Baseline *baseline, const Fault *fault, const char *file)
{
    g_autofree char *line = line_of(baseline, fault, file);
    guint count =
        fault->kind == FAULT_LIMIT ? 0 : count_of(baseline, line); /* it may hide new ones */
    if (count > 0)
        g_hash_table_insert(baseline->counts, g_steal_pointer(&line), GUINT_TO_POINTER(count - 1));
    return count > 0;
}

bool baseline_write(const char *path, const GPtrArray *faults, GError **error)
{
    g_autoptr(Baseline) baseline = baseline_create(path);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < faults->len; i++) {
        const Fault *fault = faults->pdata[i];
        g_autofree char *file = path_from(path, fault->place.file);
        g_ptr_array_add(lines, line_of(baseline, fault, file));
    }
    g_ptr_array_sort(lines, text_compare);
    g_autoptr(GString) text = g_string_new(BASELINE_HEADING "\n");
    for (guint i = 0; i < lines->len; i++)
        g_string_append_printf(text, "%s\n", (char *)lines->pdata[i]);
    return output_save(path, OUTPUT_BASELINE, text->str, text->len, error);
}
