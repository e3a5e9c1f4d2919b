/* Names each node and rule of a tree with its identity, as scene.h defines it. */
#pragma once

#include "scene/scene.h"

/* `scope` keeps this tree's identities apart from any other's. */
void identify_nodes(Scene *scene, Node *root, const char *scope);

/* For a scene that has just been loaded in place of `earlier`. Among nodes or rules that differ
 * only in their index, each takes the identity of the earlier one that it is most like: first by
 * all its content, then by its position or its trigger, and last by its place between those that
 * matched. */
void identities_match(Scene *fresh, const Scene *earlier);

/* Whether the ids below it are local to it, as in a copy of a template or a map of a world. */
bool identity_is_scope(const Node *node);

/* An identity without its index. `parent` and `instance` are the identities of the node's parent
 * and of the nearest scope above it. The caller frees both results. */
char *identity_stem_of_node(const Node *node, const char *parent, const char *instance);
char *identity_stem_of_rule(const Node *owner, const Rule *rule);
