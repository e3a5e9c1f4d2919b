#include "check/report.h"

#include <stdio.h>
#include <string.h>

#include "base/console.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "check/excerpt.h"

typedef struct {
    const char *strong, *faint, *severities[SEVERITY_ERROR + 1], *plain;
} Palette;

static const char *const SEVERITIES[] = {
    [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error"};

static Palette choose_palette(void)
{
    if (!console_wants_colour())
        return (Palette){"", "", {"", ""}, ""};
    return (Palette){"\033[1m", "\033[2m", {"\033[1;35m", "\033[1;31m"}, "\033[0m"};
}

static void print_headline(const Fault *fault, const Palette *palette)
{
    g_autofree char *file = text_printable(fault->place.file);
    g_autofree char *message = text_printable(fault->message);
    g_autofree char *label = fault_label(fault);
    printf("%s%s", palette->strong, file);
    if (fault->place.line > 0)
        printf(":%d:%d", fault->place.line, fault->place.column);
    printf(": %s%s:%s %s %s[%s]%s\n", palette->severities[fault->severity],
           SEVERITIES[fault->severity], palette->plain, message, palette->faint, label,
           palette->plain);
}

void report_as_text(const Findings *findings)
{
    Palette palette = choose_palette();
    Quoter quoter = {0};
    for (guint i = 0; i < findings->faults->len; i++) {
        const Fault *fault = findings->faults->pdata[i];
        print_headline(fault, &palette);
        Excerpt excerpt = quoter_excerpt(&quoter, fault->place);
        if (!excerpt.text)
            continue;
        g_autofree char *number = g_strdup_printf(" %4d", fault->place.line);
        g_autofree char *tail = g_strnfill((size_t)excerpt.span - 1, '~');
        printf("%s | %s\n%*s | %*s%s^%s%s\n", number, excerpt.text, (int)strlen(number), "",
               excerpt.indent, "", palette.severities[fault->severity], tail, palette.plain);
        g_free(excerpt.text);
    }
    g_free(quoter.text);
}

static void add_breach(JsonWriter *json, const Breach *breach)
{
    if (breach->rule)
        json_string(json, "rule", breach->rule);
    if (breach->layer)
        json_string(json, "layer", breach->layer);
    if (breach->object)
        json_number(json, "object", breach->object);
    if (!breach->has_cell)
        return;
    json_open_array(json, "cell");
    json_number(json, NULL, breach->column);
    json_number(json, NULL, breach->row);
    json_close_array(json);
}

void report_as_json(const Findings *findings)
{
    JsonWriter *json = json_begin(true);
    json_number(json, "files", (double)findings->files);
    json_number(json, "errors", (double)findings->errors);
    json_number(json, "warnings", (double)findings->warnings);
    json_number(json, "ignored", (double)findings->ignored);
    json_number(json, "known", (double)findings->known);
    json_open_array(json, "faults");
    for (guint i = 0; i < findings->faults->len; i++) {
        const Fault *fault = findings->faults->pdata[i];
        json_open_object(json, NULL);
        json_string(json, "file", fault->place.file);
        json_number(json, "line", fault->place.line);
        json_number(json, "column", fault->place.column);
        json_string(json, "severity", SEVERITIES[fault->severity]);
        json_string(json, "kind", FAULT_KIND_NAMES[fault->kind]);
        json_string(json, "message", fault->message);
        add_breach(json, &fault->breach);
        json_close_object(json);
    }
    json_close_array(json);
    json_print(json);
}

static void print_escaped(const char *text, const char *reserved)
{
    g_autofree char *safe = text_printable(text);
    for (const char *at = safe; *at; at++) {
        if (strchr(reserved, *at))
            printf("%%%02X", (unsigned)*at);
        else
            putchar(*at);
    }
}

void report_for_github(const Findings *findings)
{
    for (guint i = 0; i < findings->faults->len; i++) {
        const Fault *fault = findings->faults->pdata[i];
        const char *file = fault->place.file;
        printf("::%s file=", SEVERITIES[fault->severity]);
        print_escaped(g_str_has_prefix(file, "./") ? file + 2 : file, "%:,");
        if (fault->place.line > 0)
            printf(",line=%d,col=%d", fault->place.line, fault->place.column);
        g_autofree char *label = fault_label(fault);
        fputs(",title=", stdout);
        print_escaped(label, "%:,");
        fputs("::", stdout);
        print_escaped(fault->message, "%");
        putchar('\n');
    }
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

void report_summary(const Findings *findings)
{
    fprintf(stderr, "%zu file%s checked: %zu error%s, %zu warning%s", findings->files,
            plural(findings->files), findings->errors, plural(findings->errors), findings->warnings,
            plural(findings->warnings));
    if (findings->ignored > 0)
        fprintf(stderr, ", %zu ignored", findings->ignored);
    if (findings->known > 0)
        fprintf(stderr, ", %zu in the baseline", findings->known);
    fputc('\n', stderr);
}
