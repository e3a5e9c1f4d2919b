/* Turns libxml2's errors against a team's schema into plain messages. */
#include <string.h>

#include "document/validator.h"

/* `string` says whether the schema's own value is in the error's `str2` or its `str3`. */
static const struct {
    int code, string;
    const char *before, *after;
} FACETS[] = {
    {XML_SCHEMAV_CVC_ENUMERATION_VALID, 2, "should be one of ", ""},
    {XML_SCHEMAV_CVC_PATTERN_VALID, 2, "should match ", ""},
    {XML_SCHEMAV_CVC_MININCLUSIVE_VALID, 2, "should be at least ", ""},
    {XML_SCHEMAV_CVC_MAXINCLUSIVE_VALID, 2, "should be at most ", ""},
    {XML_SCHEMAV_CVC_MINEXCLUSIVE_VALID, 2, "should be greater than ", ""},
    {XML_SCHEMAV_CVC_MAXEXCLUSIVE_VALID, 2, "should be less than ", ""},
    {XML_SCHEMAV_CVC_LENGTH_VALID, 3, "should have a length of ", ""},
    {XML_SCHEMAV_CVC_MINLENGTH_VALID, 3, "should have a minimum length of ", ""},
    {XML_SCHEMAV_CVC_MAXLENGTH_VALID, 3, "should have a maximum length of ", ""},
    {XML_SCHEMAV_CVC_AU, 2, "should be \"", "\""},
};

/* What stands between the last such pair of marks, or NULL. The caller frees it. */
static char *last_between(const char *text, const char *opening, const char *closing)
{
    const char *end = text ? g_strrstr(text, closing) : NULL;
    const char *start = end ? g_strrstr_len(text, end - text, opening) : NULL;
    return start ? g_strndup(start + strlen(opening), (size_t)(end - start) - strlen(opening))
                 : NULL;
}

static char *predicate_of_key(const xmlError *error)
{
    g_autofree char *repeated = last_between(error->str1, "[", "]");
    g_autofree char *unique = last_between(error->str2, "'", "'");
    g_autofree char *referred = last_between(error->str2, "[", "]");
    if (repeated && unique)
        return g_strdup_printf("repeats %s, which %s keeps unique", repeated, unique);
    if (referred && error->str3)
        return g_strdup_printf("holds a reference to %s, for which %s finds no match", referred,
                               error->str3);
    return g_strdup("lacks a key that the schema requires");
}

/* The children that would have been right are only in the message, as "( a, b )". */
static char *predicate_of_content(const xmlError *error, bool is_closing)
{
    g_autofree char *wanted = last_between(error->message, "( ", " )");
    const char *choice = wanted && strchr(wanted, ',') ? "one of " : "";
    if (!wanted)
        return g_strdup(is_closing ? "needs another child" : "cannot stand here");
    return is_closing ? g_strdup_printf("needs a child: %s%s", choice, wanted)
                      : g_strdup_printf("stands where %s%s should be", choice, wanted);
}

static char *predicate_of(const Violation *violation)
{
    const xmlError *error = violation->error;
    for (size_t i = 0; i < G_N_ELEMENTS(FACETS); i++) {
        const char *wanted = FACETS[i].string == 2 ? error->str2 : error->str3;
        if (error->code == FACETS[i].code && wanted)
            return g_strconcat(FACETS[i].before, wanted, FACETS[i].after, NULL);
    }
    g_autofree char *type = last_between(error->message, "'xs:", "'");
    switch (error->code) {
    case XML_SCHEMAV_CVC_DATATYPE_VALID_1_2_1:
    case XML_SCHEMAV_CVC_DATATYPE_VALID_1_2_2:
    case XML_SCHEMAV_CVC_DATATYPE_VALID_1_2_3:
        return type ? g_strconcat("should be of the type ", type, NULL)
                    : g_strdup("is not of the type that the schema gives it");
    case XML_SCHEMAV_ELEMENT_CONTENT:
        return predicate_of_content(error, violation->step == VALIDATING_END);
    case XML_SCHEMAV_CVC_COMPLEX_TYPE_2_1:
    case XML_SCHEMAV_CVC_COMPLEX_TYPE_2_2:
    case XML_SCHEMAV_CVC_COMPLEX_TYPE_2_3:
    case XML_SCHEMAV_CVC_TYPE_3_1_2:
        return g_strdup(violation->step == VALIDATING_TEXT ? "cannot hold text"
                                                           : "cannot stand here");
    case XML_SCHEMAV_CVC_IDC:
        return predicate_of_key(error);
    default:
        return g_strdup("is not allowed");
    }
}

char *violation_in_words(const Violation *violation)
{
    const xmlError *error = violation->error;
    if (error->code == XML_SCHEMAV_CVC_COMPLEX_TYPE_4 && error->str1)
        return element_lack_in_words(violation->element, error->str1);
    g_autofree char *predicate = g_strdelimit(predicate_of(violation), "'", '"');
    g_autofree char *subject = violation->attribute ? attribute_in_words(violation->attribute)
                                                    : element_in_words(violation->element);
    return g_strdup_printf("%s %s", subject, predicate);
}
