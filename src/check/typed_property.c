#include "check/typed_property.h"

#include <math.h>

#include "base/spelling.h"
#include "base/text.h"
#include "check/audit.h"
#include "check/enum_values.h"

const Element *typed_find(const Element *holder, const char *name)
{
    for (const Element *child = holder && name ? holder->first_child : NULL; child;
         child = child->next)
        if (g_strcmp0(element_value(child, "name"), name) == 0)
            return child;
    return NULL;
}

static bool is_enum(const Element *type)
{
    return g_strcmp0(element_value(type, "type"), "enum") == 0;
}

/* Of the definitions in `holder`, the name that was meant; or NULL. One that `beside` also has is
 * passed over, since nobody sets a property twice. */
static const char *name_meant(const Element *holder, const char *name, const Element *beside)
{
    FOR_EACH_CHILD(definition, holder) {
        const char *defined = element_value_or(definition, "name", "");
        if (!is_enum(definition) && misspelling_of(name, defined) && !typed_find(beside, defined))
            return defined;
    }
    return NULL;
}

bool typed_audit_class(Faults *faults, const Element *project, const Attribute *name)
{
    if (typed_find(project, name->value))
        return true;
    const char *meant = name_meant(project, name->value, NULL);
    if (!meant)
        return false;
    g_autofree char *quoted = text_quoted(name->value);
    g_autofree char *quoted_meant = text_quoted(meant);
    faults_warn_once(faults, FAULT_MISSPELT_NAME, name->place,
                     "the project defines no class %s; did you mean %s?", quoted, quoted_meant);
    return true;
}

/* NULL for a member of a class's value in JSON, which is written without its type. */
static const char *stated_type(const Element *property)
{
    return element_value_or(property, "type", property->is_from_json ? NULL : "string");
}

static void audit_enum_value(Faults *faults, const Element *type, const Element *property)
{
    const char *value = element_value_or(property, "value", property->text);
    const char *storage = stated_type(property);
    storage = storage ? storage : element_value_or(type, "storageType", "string");
    bool are_flags = g_strcmp0(element_value(type, "valuesAsFlags"), "true") == 0;
    EnumValues values = {element_value(type, "name"), element_first_item(type->json, "values"),
                         "value"};
    g_autofree char *owner = audit_describe_property(property);
    Place place = element_place_of(property, "value");
    double number = 0;
    if (!g_str_equal(storage, "int")) {
        g_auto(GStrv) names = g_strsplit(value, ",", are_flags ? -1 : 1);
        for (char **name = names; *name; name++)
            if (**name)
                enum_values_audit(faults, values, owner, *name, place);
    } else if (text_to_number(value, &number)) {
        int count = 0;
        for (const Element *item = values.first; item; item = item->next)
            count++;
        double most = (are_flags ? ldexp(1, count) : count) - 1;
        bool may_be_negative = are_flags && count >= 32; /* the last flag is the sign bit */
        g_autofree char *name = text_quoted(values.name);
        if (number > most || (number < 0 && !may_be_negative))
            faults_warn_once(faults, FAULT_PROPERTY_VALUE, place,
                             "%s is %.0f, but the enum %s goes from 0 to %.0f", owner, number, name,
                             most);
    }
}

static void warn_of_undefined_type(Faults *faults, const Element *project, const Attribute *type)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH_CHILD(defined, project)
        g_ptr_array_add(names, (void *)element_value_or(defined, "name", ""));
    g_autofree char *quoted = text_quoted(type->value);
    g_autofree char *hint = suggest_from(type->value, names);
    faults_warn_once(faults, FAULT_UNDEFINED_TYPE, type->place, "the project defines no type %s%s",
                     quoted, hint);
}

/* Its own type goes first, since that is what Tiled reads it as. */
static void audit_value(Faults *faults, const Element *project, const Element *property,
                        const Element *member)
{
    const Attribute *own = element_attribute(property, "propertytype");
    own = own && *own->value ? own : NULL;
    const char *name = own ? own->value : member ? element_value(member, "propertytype") : NULL;
    const Element *type = typed_find(project, name);
    if (own && !type)
        warn_of_undefined_type(faults, project, own);
    if (type && is_enum(type))
        audit_enum_value(faults, type, property);
    FOR_EACH_CHILD(child, property) {
        if (element_is(child, "item"))
            audit_value(faults, project, child, NULL);
        else if (element_is(child, "properties"))
            FOR_EACH_CHILD(inner, child)
                typed_audit_property(faults, project, name, child, inner);
    }
}

static bool has_type_of(const Element *property, const Element *member)
{
    const char *custom = element_value_or(property, "propertytype", "");
    const char *wanted_custom = element_value_or(member, "propertytype", "");
    if (*custom && *wanted_custom)
        return g_str_equal(custom, wanted_custom);
    const char *type = stated_type(property);
    const char *wanted = element_value_or(member, "type", "string");
    bool are_numbers = type && (g_str_equal(type, "int") || g_str_equal(type, "float")) &&
                       (g_str_equal(wanted, "int") || g_str_equal(wanted, "float"));
    if (!type || (are_numbers && !g_str_equal(type, wanted)))
        return !audit_wanted_instead(wanted, element_value_or(property, "value", ""));
    return g_str_equal(type, wanted);
}

/* The caller frees it. */
static char *type_in_words(const Element *property)
{
    const char *custom = element_value_or(property, "propertytype", "");
    return text_printable(*custom ? custom : element_value_or(property, "type", "string"));
}

static void warn_of_wrong_type(Faults *faults, const char *class_name, const Element *property,
                               const Element *member)
{
    g_autofree char *owner = audit_describe_property(property);
    g_autofree char *value = text_quoted(element_value_or(property, "value", ""));
    g_autofree char *class = text_quoted(class_name);
    g_autofree char *type = stated_type(property) ? type_in_words(property) : g_strdup("value");
    g_autofree char *wanted = type_in_words(member);
    faults_warn_once(faults, FAULT_PROPERTY_VALUE, element_place_of(property, "value"),
                     "%s is the %s %s, but the class %s gives it the type %s", owner, type, value,
                     class, wanted);
}

bool typed_audit_property(Faults *faults, const Element *project, const char *class_name,
                          const Element *list, const Element *property)
{
    const Element *class = typed_find(project, class_name);
    const Element *members = class ? element_child(class, "properties") : NULL;
    const char *name = element_value_or(property, "name", "");
    const Element *member = typed_find(members, name);
    if (member && !has_type_of(property, member))
        warn_of_wrong_type(faults, class_name, property, member);
    else
        audit_value(faults, project, property, member);

    const char *meant = members && !member ? name_meant(members, name, list) : NULL;
    if (meant) {
        g_autofree char *quoted_class = text_quoted(class_name);
        g_autofree char *quoted = text_quoted(name);
        g_autofree char *quoted_meant = text_quoted(meant);
        faults_warn_once(faults, FAULT_MISSPELT_NAME, element_place_of(property, "name"),
                         "the class %s has no member %s; did you mean %s?", quoted_class, quoted,
                         quoted_meant);
    }
    return member || meant;
}
