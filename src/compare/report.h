/* A list of changes on stdout, for a person or for a program, and the faults met on stderr. */
#pragma once

#include "compare/changes.h"

typedef struct {
    bool is_json;
    bool lists_all;   /* in text: each change has its own line */
    bool lists_cells; /* in JSON */
    bool has_colour;
} ReportStyle;

/* What is to be printed about one file. It does not depend on the versions, which may be freed. */
typedef struct {
    GString *heading, *body;
    Faults *faults;
} Report;

/* The first is for a file by itself. The second is for one of several, and adds a heading. In both,
 * `changes` is NULL if a version is broken. */
Report report_alone(const GArray *changes, const Version *before, const Version *after,
                    const ReportStyle *style);
Report report_file(const GArray *changes, const Version *before, const Version *after,
                   const ReportStyle *style);

void report_release(Report *report);

/* Prints it and releases it. */
void report_print(Report report);

/* Prints the line with which the report on two folders opens. */
void report_print_summary(const char *summary, const ReportStyle *style);

void report_print_unmerged(const char *path, const ReportStyle *style);

/* In report_json.c. One line, for the caller to free. */
char *report_json(const GArray *changes, const Version *before, const Version *after,
                  bool is_renamed, bool lists_cells);
