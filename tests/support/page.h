/* Follows a page of the manual as a reader would, block by block, in the working folder. The words
 * after a block's opening fence say what it is, and a block that is none of these is a fault:
 *
 *     sh              commands, each of which must succeed; a cd lasts to the end of the page
 *     sh status=N     commands that must end with that status
 *     text            all that the commands before it printed
 *     ANY file=PATH   a file to save
 *     xml add=PATH    lines to put before that file's </scene>
 *
 * A scene must pass "check --strict" and play after each block. Any block may also have given=NAME,
 * a function in reader.sh that first does what the page takes for granted or leaves to an editor.
 */
#pragma once

#include "support/scripts.h"

/* Gives the first fault, with its line, or NULL. The caller frees it. */
char *page_find_fault(const char *path);

/* `page` is below the project's root. Fails the test at a fault. */
void page_follow(const char *page);

/* Runs more commands where the page left off; they must succeed. Gives all that they printed, less
 * the last newline. The caller frees it. */
char *page_then(const char *commands);
