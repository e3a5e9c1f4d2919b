/* Runs the program on hostile levels, under a cap on its memory and on its processor time. */
#pragma once

#include "support/map_fixtures.h"

#define SCENE(body) "<scene version='1' width='64' height='64'>" body "</scene>"

/* For a level that is refused from what it declares, and for one that must first reach a limit. */
enum { LITTLE_MEGABYTES = 256, MUCH_MEGABYTES = 3072 };

/* `diorama ARGUMENTS` must give that status, and print `words` among whatever else. */
void assert_capped(int megabytes, const char *arguments, int status, const char *words);

/* Both `check` and `render` must refuse the file with those words. */
void assert_refused(int megabytes, const char *file, const char *words);

/* `count` copies of `piece`, with each # as the copy's number. It lasts until the program ends. */
const char *repeated(int count, const char *piece);

/* An Aseprite file with nothing in it, which is a few bytes at any size. */
GBytes *blank_image(int width, int height);
void write_blank_image(const char *path, int width, int height);
