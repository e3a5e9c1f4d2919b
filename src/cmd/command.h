/* The commands, and what they share. Each takes the arguments from its own name on. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

#include "base/console.h"
#include "base/geometry.h"
#include "load/find_levels.h"

typedef enum { EXIT_FINE, EXIT_FAULT, EXIT_USAGE } ExitStatus;

ExitStatus command_play(char **arguments);
ExitStatus command_drive(char **arguments);
ExitStatus command_new(char **arguments);
ExitStatus command_init(char **arguments);
ExitStatus command_links(char **arguments);
ExitStatus command_files(char **arguments);
ExitStatus command_reach(char **arguments);
ExitStatus command_check(char **arguments);
ExitStatus command_diff(char **arguments);
ExitStatus command_merge(char **arguments);
ExitStatus command_render(char **arguments);

/* Values are taken as file names so that their bytes pass through whatever the locale. */
#define TEXT_OPTION(name, letter, text, help, placeholder)                                         \
    ((GOptionEntry){name, letter, 0, G_OPTION_ARG_FILENAME, text, help, placeholder})
#define FLAG_OPTION(name, flag, help)                                                              \
    ((GOptionEntry){name, 0, 0, G_OPTION_ARG_NONE, flag, help, NULL})

#define PLAY_OPERAND "FILE|DIR|GAME"
#define HELP_DESCRIPTION "Show this help"
#define COMPLETE_OPTION "--complete="

enum { MOST_THREADS = 1024 };

typedef struct {
    const char *name, *operands;
    const char *summary; /* starts with an example */
    const GOptionEntry *options;
    const char *bare_option; /* one that may go without its value, or NULL */
} Usage;

/* Frees the texts and lists that usage_parse stored through the options. */
void usage_release(Usage *usage);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Usage, usage_release)

/* Stores the options and returns the operands, which the caller frees. Returns NULL after printing
 * an error. For --help or a completion, it answers and exits. */
char **usage_parse(const Usage *usage, char **arguments);

/* The option that a word such as -j or --jobs names, or NULL. */
const GOptionEntry *usage_find_option(const Usage *usage, const char *word);

/* Prints what a shell may offer at Tab; see complete.c. */
void complete(const Usage *usage, const char *subject);

/* Each writes a line to stderr, with whatever the user typed made printable. */
ExitStatus usage_error(const Usage *usage, const char *format, ...) G_GNUC_PRINTF(2, 3);
ExitStatus command_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* find_levels for each operand. It prints each error, and goes on to the next operand. */
ExitStatus command_find_levels(char **operands, const LevelSearch *search);

/* Prints an error if stdout could not be written. */
ExitStatus command_flush(void);

/* Each leaves the result alone if `text` is NULL, and prints an error if it is invalid. */
bool option_choice(const Usage *usage, const char *option, const char *text,
                   const char *const *choices, int *index);
bool option_count(const Usage *usage, const char *option, const char *text, int64_t *count);
bool option_range(const Usage *usage, const char *option, const char *text, int64_t least,
                  int64_t most, int64_t *number);
bool option_size(const Usage *usage, const char *option, const char *text, Size *size);
