/* What doors.c and arrivals.c share: the texts in levels that may name another level. */
#pragma once

#include "project/guess/doors.h"

/* One text of one object or map. */
typedef struct {
    const Scene *scene;
    const Node *node;
    const char *value;
} Mention;

/* How a text names a level. From FORM_PART on, it is by its first part, its second, and so on. */
typedef enum { FORM_NONE, FORM_WHOLE, FORM_FILE_IN_TEXT, FORM_PART } Form;

/* The mentions of one kind that name a level, read in one way. */
typedef struct {
    const char *key; /* the property; NULL if it is a name or a class */
    Form form;
    GArray *doors; /* of Mention */
} Convention;

/* In mentions.c. The text's words between LINK_SEPARATORS. */
char **split_into_parts(const char *text);

/* The part of the text that should name the level, or NULL. The caller frees it. */
char *mention_target(const Mention *mention, Form form, const Catalogue *catalogue);

/* The path of the level that it names, or NULL. Within an LDtk project, it also sets `*level`. */
const char *mention_resolve(const Mention *mention, const char *target, const Catalogue *catalogue,
                            const Node **level);

/* The formula for part `number` of the variable, which cuts it where the doors' texts need. The
 * caller frees it. */
char *spell_part(const Convention *convention, const char *variable, int number);

/* In arrivals.c. Appends the attributes of a <door> that say where it arrives, if anything does. */
void guess_arrival(const Convention *convention, const Surroundings *surroundings,
                   GString *attributes);
