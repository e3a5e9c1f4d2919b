/* Tiny Tiled levels, in both spellings. Their sheet, t.png, has the tiles r, g, b and y. */
#pragma once

#include "support/test.h"

#include "support/program.h"

#define GRID(orientation, columns, rows, width, height)                                            \
    "orientation='" #orientation "' width='" #columns "' height='" #rows "' tilewidth='" #width    \
    "' tileheight='" #height "' "
#define SQUARES(columns, rows) GRID(orthogonal, columns, rows, 2, 2)
#define SHEET_WITH(body)                                                                           \
    "<tileset firstgid='1' name='t' tilewidth='2' tileheight='2'><image source='t.png'/>" body     \
    "</tileset>"
#define SHEET SHEET_WITH("")
#define LAYER_WITH(attributes, cells)                                                              \
    "<layer " attributes "><data encoding='csv'>" cells "</data></layer>"
#define LAYER(cells) LAYER_WITH("", cells)

#define JSON_SQUARES(columns, rows)                                                                \
    "'orientation':'orthogonal','width':" #columns ",'height':" #rows                              \
    ",'tilewidth':2,'tileheight':2,"
#define JSON_SHEET "{'firstgid':1,'name':'t','tilewidth':2,'tileheight':2,'image':'t.png'}"

/* Both also write t.png beside the file. In the JSON, ' stands for ". */
void write_tmx(const char *path, const char *attributes, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void write_json(const char *path, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A map of one cell, which holds the tile of that letter. */
void write_cell(const char *path, char letter);

/* A project in which the class "door" has that colour. */
void write_project(const char *path, const char *colour);

/* Runs "diorama render", which must give that status and say something that matches `pattern`. */
void assert_render_says(const char *arguments, int status, const char *pattern);

void assert_size(const Image *image, int width, int height);
void assert_box(const Image *image, Pixel colour, Rect wanted);
void assert_pixel(const Image *image, int x, int y, Pixel wanted);

/* For a file of 2-pixel squares. */
void assert_file_shows(const char *path, const char *rows);
void assert_same_bytes(const char *path, const char *other);

/* All files below the folder, hidden ones too, sorted and with a space between. */
void assert_files(const char *folder, const char *names);
