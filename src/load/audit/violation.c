#include "load/audit/violation.h"

#include "base/text.h"

/* What the schema wanted is to be had only from the end of libxml2's message. */
static const struct {
    const char *pattern, *words;
} PHRASES[] = {
    {"is not an element of the set {(.*)}\\.$", "should be one of \\1"},
    {"is not accepted by the pattern '(.*)'\\.$", "should match \\1"},
    {"less than the minimum value allowed \\('(.*)'\\)\\.$", "should be at least \\1"},
    {"greater than the maximum value allowed \\('(.*)'\\)\\.$", "should be at most \\1"},
    {"must be (less|greater) than '(.*)'\\.$", "should be \\1 than \\2"},
    {"allowed (m..imum )?length of '(.*)'\\.$", "should have a \\1length of \\2"},
    {"fixed value constraint '(.*)'\\.$", "should be \"\\1\""},
    {"not a valid value of the \\w+ type '(?:xs:)?(.*)'\\.$", "should be of the type \\1"},
    {"The attribute '([^']*)' is required but missing\\.$", "needs the attribute \"\\1\""},
    {"Missing child element.* Expected is (one of )?\\( (.*) \\)\\.$", "needs a child: \\1\\2"},
    {"not expected\\. Expected is (one of )?\\( (.*) \\)\\.$", "stands where \\1\\2 should be"},
    {"This element is not expected\\.$", "cannot stand here"},
    {"Character content .*(not allowed|is empty).*\\.$", "cannot hold text"},
    {"Element content is not allowed.*\\.$", "cannot stand here"},
    {"Duplicate key-sequence \\[(.*)\\] in .* '(.*)'\\.$", "repeats \\1, which \\2 keeps unique"},
    {"No match found for key-sequence \\[(.*)\\] of keyref '(.*)'\\.$",
     "holds a reference to \\1, for which \\2 finds no match"},
};

static char *predicate_of(const char *message)
{
    for (size_t i = 0; i < G_N_ELEMENTS(PHRASES); i++) {
        g_autoptr(GRegex) regex = g_regex_new(PHRASES[i].pattern, G_REGEX_RAW, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(regex, message, 0, &match))
            return g_strdelimit(g_match_info_expand_references(match, PHRASES[i].words, NULL), "'",
                                '"');
    }
    return g_strdup("is not allowed");
}

char *violation_in_words(const Element *element, const Attribute *attribute, const xmlError *error)
{
    g_autofree char *predicate = predicate_of(error->message);
    if (!attribute)
        return g_strdup_printf("<%s> %s", element->name, predicate);
    g_autofree char *value = text_quoted(attribute->value);
    return g_strdup_printf("%s=%s %s", attribute->name, value, predicate);
}
