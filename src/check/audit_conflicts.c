/* The marks that `diorama merge` leaves at its conflicts. They are errors until they are deleted.
 */
#include "base/conflict_marker.h"
#include "base/text.h"
#include "check/audit.h"

static void audit_objects(const Audit *audit, const Element *parent)
{
    FOR_EACH_CHILD(child, parent) {
        const char *class = element_value_or(child, "type", element_value(child, "class"));
        if (element_is(child, "object") && g_strcmp0(class, CONFLICT_MARKER_CLASS) == 0) {
            g_autofree char *subject =
                text_printable(element_value_or(child, "name", "this place"));
            faults_error(audit->faults, FAULT_MERGE_CONFLICT, child->place,
                         "a merge left a conflict at %s; mend it, then delete this marker",
                         subject);
        } else if (element_is(child, "objectgroup") && !child->first_child &&
                   g_strcmp0(element_value(child, "name"), CONFLICT_MARKER_GROUP) == 0) {
            faults_error(audit->faults, FAULT_MERGE_CONFLICT, child->place,
                         "the layer that marked a merge's conflicts is empty now; delete it");
        } else if (element_is(child, "objectgroup") || element_is(child, "group")) {
            audit_objects(audit, child);
        }
    }
}

void audit_conflicts(const Audit *audit, const Element *root)
{
    audit_objects(audit, root);
    FOR_EACH_ITEM(layer, element_child(root, "defs"), "layers")
        if (g_strcmp0(element_value(layer, "identifier"), CONFLICT_MARKER_LAYER) == 0)
            faults_error(audit->faults, FAULT_MERGE_CONFLICT, layer->place,
                         "a merge left conflicts, which the layer " CONFLICT_MARKER_LAYER
                         " shows; mend them, then delete that layer");
}
