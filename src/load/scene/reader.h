/* What the parts of the scene reader share. The schema has been applied before any of this runs, so
 * an attribute is either valid or absent; what is checked here is what a schema cannot say. */
#pragma once

#include "document/values.h"
#include "load/loader.h"
#include "scene/selector.h"

/* A template, and the things in maps that its "for" names. */
typedef struct {
    Name template;
    const Name *names;
} TemplateBinding;

/* An object's property that is no variable or field of its template. */
typedef struct {
    const Node *template;
    const Property *property;
} StrayProperty;

typedef struct {
    Loader *loader;
    Faults *faults;
    Scene *scene;
    const char *file; /* the one that is being loaded, and not one that it includes */

    /* Elements by name, from every included file, so that they can be used before they appear. */
    GHashTable *actions, *templates;
    GPtrArray *declarations; /* the elements that say what things in maps are; see declarations.c */
    GHashTable *spawn_points; /* the templates that are spawned at something of their own name */

    GPtrArray *open_files, *open_templates; /* those being read, to detect cycles */
    GHashTable *includers;                  /* for each included file's root, its first <include> */
    GHashTable *animations;                 /* by their frames, as bytes */
    const char *qualifier;
    GPtrArray *enclosing; /* the elements round this one, from which a text takes its style */
    const Name *self_names, *other_names; /* in the rule being read; each may be NULL */

    GArray *references, *name_lists;          /* to be checked last; see references.c and names.c */
    GArray *bindings;                         /* of TemplateBinding */
    guint earlier_selectors;                  /* how many the scene had before this reading */
    guint declared_selectors, declared_lists; /* how many of each the declarations made */
    GArray *stray_properties;                 /* of StrayProperty */
    bool has_read_map;
} SceneReader;

/* A reader for what `file` says of the loader's scene. */
SceneReader reader_start(Loader *loader, const char *file);
void reader_release(SceneReader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SceneReader, reader_release)

/* In scene_reader.c. A new node goes into `parent`, if that is not NULL. */
Node *read_node(SceneReader *reader, const Element *element, Node *parent);
void read_common(SceneReader *reader, const Element *element, Node *node);
void read_fields(SceneReader *reader, const Element *element, Fields *fields);

/* The starting value of a <var>. It borrows the element's text. */
Value read_starting_value(SceneReader *reader, const Element *element);

void read_sprite(SceneReader *reader, const Element *element, Node *node);
void read_text_node(SceneReader *reader, const Element *element, Node *node);
void read_automaton(SceneReader *reader, const Element *element, Node *node);
void read_layout(SceneReader *reader, const Element *element, Node *node);
void read_rule(SceneReader *reader, const Element *element, Node *node);

/* In actions.c. The first fills the rule's list from the children of `parent`. */
void read_actions(SceneReader *reader, const Element *parent, const Node *owner, Rule *rule);
Playback read_music(SceneReader *reader, const Element *element);

/* In declarations.c. The first reads <tag>, <shape> and the templates' "for", before any map is
 * read. The second gives the things in a map the names that those declare. */
void read_declarations(SceneReader *reader);
void apply_declarations(SceneReader *reader, Node *map);

/* In maps.c. */
void read_map(SceneReader *reader, const Element *element, Node *node);
void read_sort(SceneReader *reader, const Element *element);

/* In behaviours.c. The first passes over an element that is not a behaviour. */
void read_behaviour(SceneReader *reader, const Element *element, Node *node);
void finish_behaviours(SceneReader *reader, Node *node);
Tween read_tween(SceneReader *reader, const Element *element, const Node *owner);
Edges read_edges(SceneReader *reader, const Element *element, unsigned fallback);

/* A bit for each Direction in a list such as "left top". */
unsigned parse_sides(const char *list);

/* In templates.c. */
const Node *template_named(SceneReader *reader, Name name, Place used_at);
void read_use(SceneReader *reader, const Element *element, Node *parent);

/* A hint at the node's variable or field that is nearest the name. The caller frees it. */
char *suggest_setting(const Node *node, const char *name, bool takes_fields);

/* In objects.c. */
void replace_objects_with_templates(SceneReader *reader, Node *parent);

/* In property_warnings.c. Call both last, when all uses of names are known. The first is for a
 * property that nearly names a template's variable, and the second for one that a formula nearly
 * reads. */
void warn_of_stray_properties(SceneReader *reader);
void warn_of_misspelt_properties(SceneReader *reader);

/* In formulas.c. Each gives NULL if the attribute is absent or wrong. `owner` decides which
 * variables are in scope. */
const Formula *read_formula(SceneReader *reader, const Element *element, const char *name,
                            const Node *owner);
const Formula *read_time(SceneReader *reader, const Element *element, const char *name,
                         const Node *owner);
const Formula *parse_formula(SceneReader *reader, const char *text, Place place, const Node *owner);
const Formula *constant_formula(SceneReader *reader, double number);

/* The "if" of an element, or NULL. One that cannot be read never holds, rather than always. */
const Formula *read_condition(SceneReader *reader, const Element *element, const Node *owner);

/* In text.c: a text with formulas in braces. Without any, it is a FORMULA_TEXT. */
const Formula *read_text_formula(SceneReader *reader, const Element *element, const char *name,
                                 const Node *owner);

/* In bindings.c: names of keys and of actions, with commas between them. */
Binding read_binding(SceneReader *reader, const Element *element, const char *name,
                     const char *fallback);
Binding parse_binding(SceneReader *reader, const char *text, Place place);
void check_input_action(SceneReader *reader, const Element *action);

/* In references.c. A name may be used before it is declared, so uses are noted and checked last. */
typedef enum {
    REFER_TO_NODE,
    REFER_TO_THING,    /* a node or a kind of tile */
    REFER_TO_COLLIDER, /* the same, if something collides with it */
    REFER_TO_POINT,    /* a node or the pointer */
    REFER_TO_TEMPLATE,
    REFER_TO_VARIABLE,
    REFER_TO_MEMBER, /* a variable or a property of the holder */
    REFER_TO_ANIMATION,
    REFER_TO_NOTHING, /* not checked: a declaration, or a name in another file */
} NameUseKind;

typedef struct {
    NameUseKind kind;
    Name name;
    Place place;
    const Node *owner;        /* a plain variable is looked for from here upwards */
    Name holder;              /* the name before the dot, or NULL */
    const Name *holder_names; /* what that stands for if it is self or other; NULL for the owner */
} NameUse;

void refer(SceneReader *reader, NameUse reference);

/* The same for what a formula of `owner` reads after the dot, as in other.says. */
void refer_to_member(SceneReader *reader, Name holder, Name member, Place place, const Node *owner);

/* Both also give the scene's things their aliases. The second is for what a driver adds to
 * `holder`, and checks only templates and, if `knows_scope`, variables. */
void check_references(SceneReader *reader);
void check_added_references(SceneReader *reader, Node *holder, bool knows_scope);

/* Like the first, for settings that add nothing to a level. What an earlier reader has named and
 * listed is not gone through again. */
void check_references_to_level(SceneReader *reader);

/* Whether a name that is used at `place` stands for a node or a tile. */
bool names_a_thing(const SceneReader *reader, const Symbols *symbols, Name name, Place place);

/* Appends the names of the node's own variables. */
void add_variable_names(GPtrArray *names, const Node *node);

/* In names.c. Each of these gives NULL if the attribute is absent. The first two are for plain
 * words that the scene itself declares, such as ids and templates. */
Name read_word(SceneReader *reader, const Element *element, const char *name, NameUseKind kind);
const Name *read_words(SceneReader *reader, const Element *element, const char *name,
                       NameUseKind kind);

/* These take all that diorama-scene(5) lists under NAMES. The first makes one name of several. */
Name read_name(SceneReader *reader, const Element *element, const char *name, NameUseKind kind);
const Name *read_names(SceneReader *reader, const Element *element, const char *name,
                       NameUseKind kind);
Name parse_name(SceneReader *reader, const char *text, Place place, NameUseKind kind);

/* What something runs into, which `self` and `other` cannot be. */
const Name *read_obstacles(SceneReader *reader, const Element *element, const char *name);

/* The nodes in "node", each of which must have the variable. */
const Name *read_holders(SceneReader *reader, const Element *element, Name variable);

/* A new selector of the scene's, which gives `name` to what "of" names. NULL after an error. */
Selector *read_selector(SceneReader *reader, const Element *element, Name name);

/* A list of one, which lasts as long as the scene. */
const Name *one_name(SceneReader *reader, Name name);

/* In spaced_names.c. A list whose words may be single names, or parts of a name with spaces. */
typedef struct {
    Name *names;
    bool *follows_space; /* for each: only space parts it from the one before, with no quotes */
    NameUse use;         /* of each name in it */
    Name variable;       /* which each must have, unless NULL */
} NameList;

/* Whether any of the first `count` lists has words that together are the name of anything at all.
 */
bool name_lists_may_join(const SceneReader *reader, guint count);

/* Joins the words of the first `count` lists where they spell a name in `symbols`. */
void name_lists_join(SceneReader *reader, const Symbols *symbols, guint count);

/* Notes a reference for each name in each list. `symbols` may be NULL. */
void name_lists_refer(SceneReader *reader, const Symbols *symbols);
