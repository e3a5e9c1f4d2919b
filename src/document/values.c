#include "document/values.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"

void value_reject(Faults *faults, const Attribute *attribute, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *right = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *wrong = attribute_in_words(attribute);
    faults_error(faults, FAULT_BAD_VALUE, attribute->place, "%s should be %s", wrong, right);
}

const Attribute *value_required(Faults *faults, const Element *element, const char *name)
{
    const Attribute *attribute = element_attribute(element, name);
    if (attribute)
        return attribute;
    g_autofree char *lack = element_lack_in_words(element, name);
    faults_error(faults, FAULT_MISSING_ATTRIBUTE, element->place, "%s", lack);
    return NULL;
}

double value_number(Faults *faults, const Element *element, const char *name, double fallback)
{
    const Attribute *attribute = element_attribute(element, name);
    double number = fallback;
    if (!attribute)
        return fallback;
    if (!text_to_number(attribute->value, &number))
        value_reject(faults, attribute, "a number%s",
                     attribute->spelling != SPELT_AS_JSON_LIST && strchr(attribute->value, ',')
                         ? ", written with a point and no comma"
                         : "");
    else if (fabs(number) > LIMIT_COORDINATE)
        value_reject(faults, attribute, "within the limit of %d from zero", LIMIT_COORDINATE);
    else
        return number;
    return fallback;
}

int64_t value_integer(Faults *faults, const Element *element, const char *name, int64_t fallback,
                      int64_t least, int64_t most)
{
    const Attribute *attribute = element_attribute(element, name);
    double number = 0;
    if (!attribute)
        return fallback;
    if (text_to_number(attribute->value, &number) && number == floor(number) &&
        number >= (double)least && number <= (double)most)
        return (int64_t)number;
    value_reject(faults, attribute, "a whole number from %" PRId64 " to %" PRId64, least, most);
    return fallback;
}

double value_fraction(Faults *faults, const Element *element, const char *name, double fallback)
{
    return lesser(greater(value_number(faults, element, name, fallback), 0), 1);
}

bool value_flag(Faults *faults, const Element *element, const char *name, bool fallback)
{
    const Attribute *attribute = element_attribute(element, name);
    if (!attribute)
        return fallback;
    g_autofree char *word = g_strstrip(g_strdup(attribute->value));
    if (strcmp(word, "1") == 0 || strcmp(word, "true") == 0)
        return true;
    if (strcmp(word, "0") == 0 || strcmp(word, "false") == 0)
        return false;
    value_reject(faults, attribute,
                 attribute->spelling == SPELT_AS_XML ? "0 or 1" : "true or false");
    return fallback;
}

int value_choice(Faults *faults, const Element *element, const char *name,
                 const char *const *choices)
{
    const Attribute *attribute = element_attribute(element, name);
    if (!attribute)
        return 0;
    for (int i = 0; choices[i]; i++)
        if (strcmp(attribute->value, choices[i]) == 0)
            return i;
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    g_autofree char *hint = text_suggestion(attribute->value, choices);
    value_reject(faults, attribute, "one of %s%s", list, hint);
    return 0;
}

double value_duration(Faults *faults, const Element *element, const char *name, double fallback)
{
    const Attribute *attribute = element_attribute(element, name);
    if (!attribute)
        return fallback;
    char *unit = NULL;
    double amount = g_ascii_strtod(attribute->value, &unit);
    double milliseconds = strcmp(unit, "ms") == 0  ? amount
                          : strcmp(unit, "s") == 0 ? amount * 1000
                                                   : -1;
    if (milliseconds >= 0 && milliseconds <= LIMIT_COORDINATE)
        return milliseconds;
    value_reject(faults, attribute, "a time such as 100ms or 2s, of at most %ds",
                 LIMIT_COORDINATE / 1000);
    return fallback;
}
