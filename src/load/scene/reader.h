/* What the parts of the scene reader share. The schema has been applied before any of this runs, so
 * an attribute is either valid or absent; what is checked here is what a schema cannot say. */
#pragma once

#include "document/values.h"
#include "load/loader.h"

typedef struct {
    Loader *loader;
    Faults *faults;
    Scene *scene;

    /* Elements by name, from every included file, so that they can be used before they appear. */
    GHashTable *actions, *templates;
    GPtrArray *open_files, *open_templates; /* those being read, to detect cycles */
    GHashTable *files_read;
    GArray *references;
    GHashTable *animations; /* by their frames, as bytes */
    const char *qualifier;
} SceneReader;

/* In scene_reader.c. A new node goes into `parent`, if that is not NULL. */
Node *read_node(SceneReader *reader, const Element *element, Node *parent);
void read_common(SceneReader *reader, const Element *element, Node *node);
void read_fields(SceneReader *reader, const Element *element, Fields *fields);

void read_sprite(SceneReader *reader, const Element *element, Node *node);
void read_text_node(SceneReader *reader, const Element *element, Node *node);
void read_automaton(SceneReader *reader, const Element *element, Node *node);
void read_layout(SceneReader *reader, const Element *element, Node *node);
void read_rule(SceneReader *reader, const Element *element, Node *node);
Playback read_music(SceneReader *reader, const Element *element);

/* In behaviours.c. The first passes over an element that is not a behaviour. */
void read_behaviour(SceneReader *reader, const Element *element, Node *node);
void finish_behaviours(SceneReader *reader, Node *node);
Tween read_tween(SceneReader *reader, const Element *element, const Node *owner);
Edges read_edges(SceneReader *reader, const Element *element, unsigned fallback);

/* In templates.c. */
const Node *template_named(SceneReader *reader, Name name, Place used_at);
void read_use(SceneReader *reader, const Element *element, Node *parent);
void replace_objects_with_templates(SceneReader *reader, Node *parent);

/* In formulas.c. Each gives NULL if the attribute is absent or wrong. `owner` decides which
 * variables are in scope. */
const Formula *read_formula(SceneReader *reader, const Element *element, const char *name,
                            const Node *owner);
const Formula *read_time(SceneReader *reader, const Element *element, const char *name,
                         const Node *owner);
const Formula *parse_formula(SceneReader *reader, const char *text, Place place, const Node *owner);
const Formula *constant_formula(SceneReader *reader, double number);

/* In bindings.c: names of keys and of actions, with commas between them. */
Binding read_binding(SceneReader *reader, const Element *element, const char *name,
                     const char *fallback);
Binding parse_binding(SceneReader *reader, const char *text, Place place);
void check_action(SceneReader *reader, const Element *action);

/* In references.c. A name may be used before it is declared, so uses are noted and checked last. */
typedef enum {
    REFER_TO_NODE,
    REFER_TO_COLLIDER, /* a node or a kind of tile that something collides with */
    REFER_TO_POINT,    /* a node or the pointer */
    REFER_TO_TEMPLATE,
    REFER_TO_VARIABLE,
    REFER_TO_ANIMATION,
    REFER_TO_NOTHING, /* not checked: a declaration, or a name in another file */
} NameUseKind;

typedef struct {
    NameUseKind kind;
    Name name;
    Place place;
    const Node *owner; /* a variable is looked for from here upwards... */
    Name holder;       /* ...or in the nodes of this name */
} NameUse;

void refer(SceneReader *reader, NameUse reference);
void check_references(SceneReader *reader);

/* For what a driver adds. Checks only templates and, if `knows_scope`, variables. */
void check_added_references(SceneReader *reader, bool knows_scope);

/* Each gives NULL if the attribute is absent. */
Name read_name(SceneReader *reader, const Element *element, const char *name, NameUseKind kind);
const Name *read_names(SceneReader *reader, const Element *element, const char *name,
                       NameUseKind kind);

/* What something runs into, which `self` and `other` cannot be. */
const Name *read_obstacles(SceneReader *reader, const Element *element, const char *name);

/* Appends the names of the node's own variables. */
void add_variable_names(GPtrArray *names, const Node *node);

/* A list of one, which lasts as long as the scene. */
const Name *one_name(SceneReader *reader, Name name);
