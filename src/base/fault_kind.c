#include "base/fault_kind.h"

#include "base/error.h"

const char *const FAULT_KIND_NAMES[FAULT_KIND_COUNT + 1] = {
    [FAULT_SYNTAX] = "syntax",
    [FAULT_MERGE_CONFLICT] = "merge-conflict",
    [FAULT_WRONG_FILE] = "wrong-file",
    [FAULT_POSSIBLE_LEVEL] = "possible-level",
    [FAULT_UNKNOWN_ELEMENT] = "unknown-element",
    [FAULT_UNKNOWN_ATTRIBUTE] = "unknown-attribute",
    [FAULT_MISSING_ATTRIBUTE] = "missing-attribute",
    [FAULT_BAD_VALUE] = "bad-value",
    [FAULT_IGNORED_VALUE] = "ignored-value",
    [FAULT_STRUCTURE] = "structure",
    [FAULT_FORMULA] = "formula",
    [FAULT_UNKNOWN_NAME] = "unknown-name",
    [FAULT_REPEATED_NAME] = "repeated-name",
    [FAULT_LAYER_DATA] = "layer-data",
    [FAULT_MISSING_TILE] = "missing-tile",
    [FAULT_REPEATED_ID] = "repeated-id",
    [FAULT_DANGLING_REFERENCE] = "dangling-reference",
    [FAULT_PROPERTY_VALUE] = "property-value",
    [FAULT_UNDEFINED_TYPE] = "undefined-type",
    [FAULT_MISSPELT_NAME] = "misspelt-name",
    [FAULT_FAR_OBJECT] = "far-object",
    [FAULT_NEXT_ID] = "next-id",
    [FAULT_TILESET_OVERLAP] = "tileset-overlap",
    [FAULT_BROKEN_LINK] = "broken-link",
    [FAULT_ARRIVAL_IN_WALL] = "arrival-in-wall",
    [FAULT_MISSING_WALLS] = "missing-walls",
    [FAULT_UNREACHABLE] = "unreachable",
    [FAULT_TRAP] = "trap",
    [FAULT_LEAK] = "leak",
    [FAULT_MISSING_FILE] = "missing-file",
    [FAULT_UNREADABLE_FILE] = "unreadable-file",
    [FAULT_LFS_POINTER] = "lfs-pointer",
    [FAULT_OUTSIDE_ROOT] = "outside-root",
    [FAULT_INCLUDE_CYCLE] = "include-cycle",
    [FAULT_FILE_PROPERTY] = "file-property",
    [FAULT_IMAGE_SIZE] = "image-size",
    [FAULT_ABSOLUTE_PATH] = "absolute-path",
    [FAULT_BACKSLASH_PATH] = "backslash-path",
    [FAULT_PATH_CASE] = "path-case",
    [FAULT_MISSING_FONT] = "missing-font",
    [FAULT_EDITOR_ART] = "editor-art",
    [FAULT_UNCHECKED_DOOR] = "unchecked-door",
    [FAULT_TEAM_SCHEMA] = "team-schema",
    [FAULT_RULE] = "rule",
    [FAULT_LIMIT] = "limit",
};

FaultKind fault_kind_of_error(const GError *error)
{
    return error_is(error, ERROR_MISSING)        ? FAULT_MISSING_FILE
           : error_is(error, ERROR_LFS_POINTER)  ? FAULT_LFS_POINTER
           : error_is(error, ERROR_OUTSIDE_ROOT) ? FAULT_OUTSIDE_ROOT
           : error_is(error, ERROR_LIMIT)        ? FAULT_LIMIT
                                                 : FAULT_UNREADABLE_FILE;
}
