/* What the fuzz targets share. Each target is linked with libFuzzer by fuzz.sh, and with replay.c
 * in the ordinary build. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "load/load.h"

/* NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Writes the files of a bundle (see support/seeds.h) into an empty folder, and gives the path of
 * the last. An input without marks is one file. The project's art is at ../assets. */
const char *bundle_unpack(const uint8_t *data, size_t size);

/* The folder that the last bundle was written into. */
const char *bundle_folder(void);

/* A cache that reads nothing but the bundle and the art. */
AssetCache *bundle_cache(void);

/* Plays a few ticks with keys held, and paints small views from near and far. */
void exercise_scene(Scene *scene);

/* The same for a Tiled or LDtk level, which it loads with the walker on. */
void exercise_with_walker(AssetCache *assets, const char *path);
