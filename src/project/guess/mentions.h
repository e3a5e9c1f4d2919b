/* What doors.c and arrivals.c share: the texts in levels that may name another level. */
#pragma once

#include "project/guess/doors.h"

/* One text of one object or map. */
typedef struct {
    const Scene *scene;
    const Node *node;
    const char *value;
} Mention;

/* How a text names a level. */
typedef enum {
    FORM_NONE,
    FORM_WHOLE,
    FORM_FILE_IN_TEXT,
    FORM_FIRST_WORD,
    FORM_SECOND_WORD,
    FORM_THIRD_WORD,
    FORM_FIRST_PHRASE, /* all before the first punctuation, as in "Dark Cave:back" */
} Form;

/* The mentions of one kind that name a level, read in one way. */
typedef struct {
    const char *key; /* the property; NULL if it is a name or a class */
    Form form;
    Name named_by; /* see catalogue.h */
    GArray *doors; /* of Mention */
} Convention;

/* In mentions.c. The text's words or, in FORM_FIRST_PHRASE, its phrases. */
char **split_into_parts(const char *text, Form form);

/* Which of those parts names the level, counted from 1; or 0 if the form has no such part. */
guint form_part(Form form);

/* The part of the text that should name the level, or NULL. The caller frees it. */
char *mention_target(const Mention *mention, Form form, const Catalogue *catalogue);

/* The path of the level that it names, or NULL. Within an LDtk project, it also sets `*level`. */
const char *mention_resolve(const Mention *mention, const char *target, Name named_by,
                            const Catalogue *catalogue, const Node **level);

/* The formula for part `number` of the variable, which cuts it where the doors' texts need. The
 * caller frees it. */
char *spell_part(const Convention *convention, const char *variable, int number);

/* In arrivals.c. Appends the attributes of a <door> that say where it arrives, if anything does. */
void guess_arrival(const Convention *convention, const Surroundings *surroundings,
                   GString *attributes);
