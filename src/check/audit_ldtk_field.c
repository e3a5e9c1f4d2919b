/* Holds the value of an LDtk field to its definition. LDtk's editor keeps to most of that itself,
 * but scripts and merges do not, and a definition may be changed after its values were set. */
#include <string.h>

#include "base/text.h"
#include "check/audit.h"
#include "check/enum_values.h"

typedef struct {
    Faults *faults;
    const Element *definition;
    const char *owner; /* as in `the field "life"` */
    const char *type;  /* of one value, even if the field is an array */
    EnumValues values; /* its name is NULL unless the type is an enum */
} FieldAudit;

static const Element *find_enum(const Element *project, const char *name)
{
    static const char *const lists[] = {"enums", "externalEnums"};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        FOR_EACH_ITEM(type, element_child(project, "defs"), lists[i])
            if (g_strcmp0(element_value(type, "identifier"), name) == 0)
                return type;
    return NULL;
}

/* `least` and `most` are the definition's names for the limits, and `verb` leads up to the number.
 */
static void audit_range(const FieldAudit *field, const char *least, const char *most,
                        const char *verb, double number, Place place)
{
    const char *const keys[] = {least, most};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        double limit = 0;
        if (text_to_number(element_value_or(field->definition, keys[i], ""), &limit) &&
            (i ? number > limit : number < limit))
            faults_warn_once(field->faults, FAULT_PROPERTY_VALUE, place,
                             "%s %s %.15g, but its definition asks for at %s %.15g", field->owner,
                             verb, number, i ? "most" : "least", limit);
    }
}

/* What the value should be, for a message. NULL if it is of the field's type. */
static const char *wanted_instead(const FieldAudit *field, const Attribute *value)
{
    static const char *const plain[][2] = {{"Int", "int"}, {"Float", "float"}, {"Bool", "bool"}};
    static const char *const texts[] = {"String", "Multilines", "FilePath", "Color", NULL};
    bool is_text = value->spelling == SPELT_AS_JSON_STRING;
    for (size_t i = 0; i < G_N_ELEMENTS(plain); i++)
        if (g_str_equal(field->type, plain[i][0])) /* "5" in quotes is no number to a game */
            return audit_wanted_instead(plain[i][1], is_text ? "" : value->value);
    return !is_text && g_strv_contains(texts, field->type) ? "a text" : NULL;
}

static void audit_plain_value(const FieldAudit *field, const Attribute *value)
{
    const char *wanted = wanted_instead(field, value);
    double number = 0;
    if (wanted) {
        g_autofree char *shown = value->spelling == SPELT_AS_JSON_STRING
                                     ? text_quoted(value->value)
                                     : text_printable(value->value);
        faults_warn_once(field->faults, FAULT_PROPERTY_VALUE, value->place,
                         "%s is %s, but should be %s", field->owner, shown, wanted);
    } else if (field->values.name) {
        enum_values_audit(field->faults, field->values, field->owner, value->value, value->place);
    } else if (value->spelling != SPELT_AS_JSON_STRING && text_to_number(value->value, &number)) {
        audit_range(field, "min", "max", "is", number, value->place);
    }
}

/* An array of numbers is one attribute; see json.h. Returns its length. */
static size_t audit_numbers(const FieldAudit *field, const Attribute *list)
{
    g_auto(GStrv) items = g_strsplit(list->value, ",", -1);
    size_t length = 0;
    for (char **item = items; *item; item++) {
        length += *g_strstrip(*item) != '\0';
        if (**item && !g_str_equal(*item, "null"))
            audit_plain_value(field,
                              &(Attribute){list->name, *item, list->place, SPELT_AS_JSON_WORD});
    }
    return length;
}

static void audit_values(const FieldAudit *field, const Element *instance, bool wants_array)
{
    const Attribute *plain = element_attribute(instance, "__value");
    const Element *compound = element_child(instance, "__value");
    Place place = compound ? compound->place : element_place_of(instance, "__value");
    bool is_array = plain ? plain->spelling == SPELT_AS_JSON_LIST : compound && compound->is_array;
    if (!plain && !compound) {
        if (!wants_array && g_strcmp0(element_value(field->definition, "canBeNull"), "false") == 0)
            faults_warn_once(field->faults, FAULT_PROPERTY_VALUE, place,
                             "%s has no value, but its definition asks for one", field->owner);
    } else if (is_array != wants_array) {
        faults_warn_once(field->faults, FAULT_PROPERTY_VALUE, place, "%s should %sbe an array",
                         field->owner, wants_array ? "" : "not ");
    } else if (is_array) {
        size_t length = plain ? audit_numbers(field, plain) : compound->length;
        FOR_EACH_ITEM(item, instance, "__value")
            if (element_attribute(item, "value"))
                audit_plain_value(field, element_attribute(item, "value"));
        audit_range(field, "arrayMinLength", "arrayMaxLength", "has a length of", (double)length,
                    place);
    } else if (plain) {
        audit_plain_value(field, plain);
    }
}

void audit_ldtk_field(const Audit *audit, const Element *project, const Element *definition,
                      const Element *field)
{
    g_autofree char *name = text_quoted(element_value_or(field, "__identifier", ""));
    g_autofree char *owner = g_strconcat("the field ", name, NULL);
    if (!definition) {
        faults_warn_once(audit->faults, FAULT_UNDEFINED_TYPE, element_place_of(field, "defUid"),
                         "the project has no definition of %s", owner);
        return;
    }
    const char *whole_type = element_value_or(definition, "__type", "");
    bool is_array = g_str_has_prefix(whole_type, "Array<");
    const char *start = whole_type + (is_array ? strlen("Array<") : 0);
    g_autofree char *type = g_strndup(start, strcspn(start, ">"));

    const char *dot = strstr(type, "Enum.");
    const char *enum_name = dot ? dot + strlen("Enum.") : NULL;
    const Element *values = enum_name ? find_enum(project, enum_name) : NULL;
    if (enum_name && !values) {
        g_autofree char *quoted = text_quoted(enum_name);
        faults_warning(audit->faults, FAULT_UNDEFINED_TYPE, element_place_of(definition, "__type"),
                       "the project defines no enum %s", quoted);
        return;
    }
    audit_values(&(FieldAudit){audit->faults,
                               definition,
                               owner,
                               type,
                               {enum_name, element_first_item(values, "values"), "id"}},
                 field, is_array);
}
