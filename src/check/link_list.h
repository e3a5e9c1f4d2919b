/* The links of many levels, for `diorama links`. Levels are read on every core, but the order is
 * that of the paths. */
#pragma once

#include "scene/link.h"

typedef struct {
    GArray *links;       /* of Link */
    GPtrArray *problems; /* for each, why it is broken or else NULL */
    Faults *faults;      /* those that may have kept links out of the list */
} LinkList;

/* `operands` are as the user gave them, and `paths` the levels that they stand for. `root` may be
 * NULL. */
LinkList link_list_gather(char **operands, const GPtrArray *paths, const char *root);
void link_list_release(LinkList *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LinkList, link_list_release)

/* In link_report.c. Each prints on stdout; the last is a graph in the language of Graphviz. */
void link_list_print_text(const LinkList *list);
void link_list_print_json(const LinkList *list);
void link_list_print_dot(const LinkList *list);
