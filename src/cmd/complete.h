/* What a shell may offer at Tab. The scripts in data/ ask "diorama [COMMAND] --complete=SUBJECT",
 * so they hold no list of their own. SUBJECT is - for the options, an option for its values (with
 * its = if that was typed), or else empty for the operands. The answer's first line is "files",
 * "folders" or "words"; each further one is a word, and may go on with a tab and what it means. */
#pragma once

#include "cmd/command.h"

#define COMPLETE_OPTION "--complete="

/* Values follow from their placeholders in --help, such as DIR or auto|gpu|cpu. */
void complete(const Usage *usage, const char *subject);
