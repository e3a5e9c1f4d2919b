/* What Diorama makes of levels that have no settings. A guess is an element of diorama.xml that
 * nobody wrote: `diorama init` writes them to the file, and the walker reads them as if they were
 * there. */
#pragma once

#include "load/loader.h"

typedef struct {
    const char *kind;               /* the element's name */
    char *attributes;               /* as XML, but for "of" */
    GPtrArray *included, *excluded; /* the names for "of", interned and in quotes where need be */
    char *why;                      /* in words, such as: layer "Walls"; or NULL */
} Guess;

/* A list is a GPtrArray of Guess. Adding gives the guess of that kind, attributes and first name,
 * which is made if the list lacks it. `name` and `why` may be NULL. */
GPtrArray *guesses_create(void);
Guess *guesses_add(GPtrArray *guesses, const char *kind, const char *attributes, Name name,
                   const char *why);

/* The same, but NULL if the list lacks it. */
Guess *guesses_find(const GPtrArray *guesses, const char *kind, const char *attributes, Name name);

/* Whether an element of the kind `stated` in diorama.xml keeps that kind from being guessed. */
bool guess_is_overruled(const char *kind, const char *stated);

/* The name that it was made with, or NULL. */
Name guess_first_name(const Guess *guess);

/* Whether the text is UTF-8 without control characters, or others that XML forbids. */
bool guess_can_write(const char *text);

/* Appends it as an element; and appends one attribute, with a space before it. */
void guess_write(const Guess *guess, GString *xml);
void guess_append_attribute(GString *xml, const char *name, const char *value);

/* The list as a document, whose root has an element for each. */
Document *guesses_to_document(const GPtrArray *guesses);

/* A name, or a property with a value, as a list of names would have it. NULL if it cannot be
 * written. */
Name guess_spell_name(const char *name);
Name guess_spell_property(const Property *property);

/* Appends the name to a GPtrArray unless it is NULL or there already. */
void guess_list_name(GPtrArray *names, Name name);

/* How sure it is that something is a wall, from the surest to the least sure. */
typedef enum {
    EVIDENCE_COLLISION_LAYER, /* or a value of an IntGrid, or what the user named */
    EVIDENCE_MARK,            /* a property, a class or collision shapes */
    EVIDENCE_WALL_LAYER,      /* a layer named like a wall, which may be only art */
    EVIDENCE_LAST_RESORT,
    EVIDENCE_NONE,
} Evidence;

/* What one level suggests about its game. */
typedef struct {
    double side_view; /* above 0 if it seems to be seen from the side, and below if from above */
    Evidence best[2]; /* for walls, if it is seen from above and if from the side */
    int on_mask, off_mask; /* how many objects lie on, and off, a layer that is called walkable */
} Clues;

/* What is decided for all the levels of a game. */
typedef struct {
    WalkMode mode;
    Evidence best[2];
    bool mask_is_floor; /* a layer called walkable marks where one can walk, and not where one
                           cannot */
} Verdict;

Clues guess_clues(Node *level);

/* `clues` is a GArray of those of a game's levels, and is not empty. */
Verdict guess_verdict(const GArray *clues);

/* Adds guesses at the level's start, walls, platforms, ladders, hazards, pits and pickups. `solid`
 * is the user's list of walls, or NULL; a name in it that nothing has gets a warning in `faults`.
 */
void guess_roles(Node *level, const Verdict *verdict, const char *solid, GPtrArray *guesses,
                 Faults *faults);

/* All the guesses for one level, and what else is needed to tell whether those for other levels
 * would suit it too. */
typedef struct {
    GPtrArray *guesses;
    GHashTable
        *kinds; /* for each Name in it, the kind of element that all such things go in, or "" */
    bool has_open_bottom; /* walls do not fill its bottom row */
} LevelGuesses;

LevelGuesses level_guesses_create(Node *level, const Verdict *verdict);
void level_guesses_release(LevelGuesses *own);

/* Whether the level has a guess of the same kind and first name. */
bool level_guesses_include(const LevelGuesses *own, const Guess *guess);

/* Whether a guess for another level would give something in this one a role that it lacks. */
bool level_guesses_contradict(const LevelGuesses *own, const Guess *guess);
