/* What the describers of the formats share. */
#pragma once

#include "compare/describe/references.h"
#include "load/loader.h"

typedef struct {
    Loader *loader;  /* an error among its faults spoils the description */
    Faults *lost;    /* why files could not be followed */
    char *folder;    /* of the outermost file, which paths are told from */
    GHashTable *met; /* the roots of the files described so far */
    References *references;
    int depth;
} Describer;

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* describe.c */

/* The root of the file that `reference` names, if it is one of `root_names`. Otherwise NULL, and
 * the item gets the path as a fact. */
const Element *describe_follow(Describer *describer, Item *item, const Attribute *reference,
                               const char *root_names);

/* Fills the item with a level that another includes, unless that was done for an earlier item. */
void describe_included(Describer *describer, Item *item, const Attribute *reference,
                       const char *root_names);

/* Where a path leads from the working folder. The caller frees it. */
char *describe_target(const Attribute *path);

/* A fact that is a path, and one that also stands for what the file holds. */
Fact *describe_path(Describer *describer, Item *item, const char *name, const Attribute *path);
void describe_content(Describer *describer, Item *item, const char *name, const Attribute *path);

/* One spelling for each number; other text stays as it is. It lasts as long as the item. */
const char *describe_number(Item *item, const char *text);

/* Marks a fact of that element as fractional numbers, which Tiled rounds when it writes XML. */
void describe_real(Fact *fact, const Element *element);

/* One spelling for a list of numbers, which JSON may space out as it likes. */
const char *describe_numbers(Item *item, const char *text);

/* Each fills the item with what that root element holds. */
void describe_tiled(Describer *describer, Item *item, const Element *root);
void describe_tiled_project(Describer *describer, Item *item, const Element *root);
void describe_world(Describer *describer, Item *item, const Element *root);
void describe_ldtk(Describer *describer, Item *item, const Element *root);
void describe_scene(Describer *describer, Item *item, const Element *root);

/* In tiled_project.c: gives a filled item the types that it uses from the project above `root`. */
void describe_tiled_types(Describer *describer, Item *item, const Element *root);

/* tiled_values.c */

/* The attributes of a Tiled element but for those `left_out`, and then the defaults of the rest.
 * `inherited`, unless NULL, is a template's object, which comes between the two. */
void describe_tiled_attributes(Item *item, const Element *element, const Element *inherited,
                               const char *const *left_out);
void describe_tiled_properties(Describer *describer, Item *item, const Element *element,
                               const Element *inherited);

/* The children of an element that need no knowledge of the map, but for those `left_out`. */
void describe_tiled_children(Describer *describer, Item *item, const Element *element,
                             const char *const *left_out);
