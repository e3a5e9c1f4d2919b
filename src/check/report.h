/* Prints the faults on stdout. Text from a level is escaped, so it can never act as a command. */
#pragma once

#include "check/findings.h"

/* As a compiler would: with the source line, and in colour on a terminal. */
void report_as_text(const Findings *findings);

void report_as_json(const Findings *findings);

/* Workflow commands, which GitHub Actions turns into notes on the lines of a pull request. */
void report_for_github(const Findings *findings);

/* The counts, on stderr. */
void report_summary(const Findings *findings);
