/* The benchmarks of docs/speed.md. Each makes its own levels in the working folder, and prints its
 * figures as ratios to a peer that it measures in the same run. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <stdio.h>

#include "load/load.h"

enum { DEMO_TILES = 608 }; /* in tiles.png */

void bench_batch(void);
void bench_atlas(void);
void bench_check(void);
void bench_diff(void);
void bench_rules(void);
void bench_png(void);
void bench_huge_picture(void);
void bench_reload(void);
void bench_folder(void);
void bench_frame_cost(void);
void bench_collision(void);
void bench_chase(void);
void bench_automaton(void);
void bench_growth(void);
void bench_sprites(void);
void bench_driven(void);
void bench_reach(void);
void bench_gpu(void);
void bench_kinds(void);
void bench_objects(void);
void bench_worlds(void);

gboolean has_display(void);

double seconds_now(void);

/* Sorts them. */
double median(double *values, size_t count);

/* Runs a shell command, which must succeed, and returns how long it took. */
double time_command(const char *format, ...) G_GNUC_PRINTF(1, 2);

Load *load_or_fail(const char *path);

/* Reads the player's log up to a line that has the word in it. */
void await_line(FILE *log, const char *word);

void write_file(const char *path, const GString *text);

/* The batch's hundred maps, in the folder "maps". */
void write_maps(void);

/* A square map of the demo's tiles: patches of ground under sparser layers. */
void write_map(const char *path, int side, int layers, uint64_t seed);

/* The text of such a map of any shape, without its end tag. */
GString *map_begin(int width, int height, int layers, uint64_t seed);
