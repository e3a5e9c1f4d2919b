/* What the command was asked for, and how it ends. */
#pragma once

#include "cmd/command.h"

/* As diff(1) has them. */
#define EXIT_DIFFERENT EXIT_FAULT
#define EXIT_TROUBLE EXIT_USAGE

typedef struct {
    char *picture, *format, *root;
    gboolean is_for_git;
    bool is_json;
} Options;
