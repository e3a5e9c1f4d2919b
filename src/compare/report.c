#include "compare/report.h"

#include <stdio.h>
#include <string.h>

#include "base/console.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "compare/entries.h"

/* The colours that git uses by default. */
#define PLAIN ""
#define BOLD "\033[1m"
#define RED "\033[31m"
#define GREEN "\033[32m"
#define CYAN "\033[36m"
#define RESET "\033[m"

static void append(GString *out, const ReportStyle *style, const char *colour, const char *text)
{
    g_autofree char *safe = text_printable(text);
    bool is_coloured = style->has_colour && *colour;
    g_string_append_printf(out, "%s%s%s", is_coloured ? colour : "", safe,
                           is_coloured ? RESET : "");
}

static G_GNUC_PRINTF(4, 5) void append_line(GString *out, const ReportStyle *style,
                                            const char *colour, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    append(out, style, colour, line);
    g_string_append_c(out, '\n');
}

static void append_phrase(GString *out, const ReportStyle *style, const Phrase *phrase)
{
    append(out, style, PLAIN, phrase->lead);
    if (phrase->old)
        append(out, style, RED, phrase->old);
    if (phrase->old && phrase->new)
        append(out, style, PLAIN, " -> ");
    if (phrase->new)
        append(out, style, GREEN, phrase->new);
    append_line(out, style, PLAIN, "%s", phrase->tail ? phrase->tail : "");
}

static void append_changes(GString *out, const GArray *changes, const ReportStyle *style)
{
    g_autoptr(GArray) entries =
        entries_create((const Change *)changes->data, changes->len, style->lists_all);
    if (entries->len > 1) { /* a single entry is its own summary */
        g_autofree char *summary = changes_summarise(changes);
        append_line(out, style, BOLD, "summary: %s", summary);
    }
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        append(out, style, CYAN, entry->subject);
        g_string_append(out, ": ");
        append_phrase(out, style, &entry->phrase);
        for (guint j = 0; j < entry->details->len; j++)
            append_phrase(out, style, &g_array_index(entry->details, Phrase, j));
    }
}

static Report begin_report(const Version *before, const Version *after)
{
    Report report = {g_string_new(NULL), g_string_new(NULL), faults_create()};
    faults_add_all(report.faults, before->faults);
    faults_add_all(report.faults, after->faults);
    return report;
}

static void append_json(GString *out, const GArray *changes, const Version *before,
                        const Version *after, bool is_renamed, const ReportStyle *style)
{
    g_autofree char *json = report_json(changes, before, after, is_renamed, style->lists_cells);
    g_string_append(out, json);
}

Report report_alone(const GArray *changes, const Version *before, const Version *after,
                    const ReportStyle *style)
{
    Report report = begin_report(before, after);
    if (changes && style->is_json)
        append_json(report.body, changes, before, after, false, style);
    else if (changes)
        append_changes(report.body, changes, style);
    return report;
}

Report report_file(const GArray *changes, const Version *before, const Version *after,
                   const ReportStyle *style)
{
    Report report = begin_report(before, after);
    bool is_renamed = strcmp(before->name, after->name) != 0;
    if (style->is_json) {
        append_json(report.body, changes, before, after, is_renamed, style);
        return report;
    }
    append_line(report.heading, style, BOLD, "diff --diorama a/%s b/%s", before->name, after->name);
    if (is_renamed)
        append_line(report.heading, style, BOLD, "renamed: %s -> %s", before->name, after->name);
    if (!changes)
        append_line(report.body, style, PLAIN, "not compared: the %s version cannot be parsed",
                    version_is_broken(after) ? "new" : "old");
    else if (changes->len == 0)
        append_line(report.body, style, PLAIN, "no change in meaning");
    else
        append_changes(report.body, changes, style);
    return report;
}

void report_release(Report *report)
{
    g_string_free(report->heading, TRUE);
    g_string_free(report->body, TRUE);
    faults_free(report->faults);
}

void report_print(Report report)
{
    fputs(report.heading->str, stdout);
    if (faults_count(report.faults) > 0)
        fflush(stdout); /* so that they stand under their file's heading */
    console_say_faults(report.faults);
    fputs(report.body->str, stdout);
    report_release(&report);
}

void report_print_summary(const char *summary, const ReportStyle *style)
{
    g_autoptr(GString) line = g_string_new(NULL);
    append_line(line, style, BOLD, "summary: %s", summary);
    if (!style->is_json)
        fputs(line->str, stdout);
}

void report_print_unmerged(const char *path, const ReportStyle *style)
{
    if (!style->is_json) {
        console_print("* Unmerged path %s", path);
        return;
    }
    JsonWriter *json = json_begin(false);
    json_string(json, "unmerged", path);
    json_print(json);
}
