/* The kinds of fault that a user can tell apart and silence. Their names are in users' scripts, so
 * they never change; diorama-check(1) explains each. */
#pragma once

#include <glib.h>

typedef enum {
    FAULT_SYNTAX,
    FAULT_MERGE_CONFLICT,
    FAULT_WRONG_FILE,
    FAULT_POSSIBLE_LEVEL,
    FAULT_UNKNOWN_ELEMENT,
    FAULT_UNKNOWN_ATTRIBUTE,
    FAULT_MISSING_ATTRIBUTE,
    FAULT_BAD_VALUE,
    FAULT_IGNORED_VALUE,
    FAULT_STRUCTURE,
    FAULT_FORMULA,
    FAULT_UNKNOWN_NAME,
    FAULT_REPEATED_NAME,
    FAULT_LAYER_DATA,
    FAULT_MISSING_TILE,
    FAULT_REPEATED_ID,
    FAULT_DANGLING_REFERENCE,
    FAULT_PROPERTY_VALUE,
    FAULT_UNDEFINED_TYPE,
    FAULT_MISSPELT_NAME,
    FAULT_FAR_OBJECT,
    FAULT_NEXT_ID,
    FAULT_TILESET_OVERLAP,
    FAULT_BROKEN_LINK,
    FAULT_UNREACHABLE,
    FAULT_TRAP,
    FAULT_LEAK,
    FAULT_MISSING_FILE,
    FAULT_UNREADABLE_FILE,
    FAULT_LFS_POINTER,
    FAULT_OUTSIDE_ROOT,
    FAULT_INCLUDE_CYCLE,
    FAULT_FILE_PROPERTY,
    FAULT_IMAGE_SIZE,
    FAULT_ABSOLUTE_PATH,
    FAULT_BACKSLASH_PATH,
    FAULT_PATH_CASE,
    FAULT_MISSING_FONT,
    FAULT_EDITOR_ART,
    FAULT_UNCHECKED_DOOR,
    FAULT_TEAM_SCHEMA,
    FAULT_RULE,
    FAULT_LIMIT,
    FAULT_KIND_COUNT,
} FaultKind;

/* In the order of the kinds, and NULL-ended. */
extern const char *const FAULT_KIND_NAMES[FAULT_KIND_COUNT + 1];

/* The kind for a file that could not be read. */
FaultKind fault_kind_of_error(const GError *error);
