#include "wire/json_values.h"

yajl_val json_member(yajl_val object, const char *name, yajl_type type)
{
    return yajl_tree_get(object, (const char *[]){name, NULL}, type);
}

bool json_to_number(yajl_val value, double *number)
{
    *number = YAJL_IS_NUMBER(value) ? value->u.number.d : NAN;
    return isfinite(*number);
}

bool json_to_point(yajl_val object, const char *x, const char *y, Vec *point)
{
    Vec read;
    if (!json_to_number(json_member(object, x, yajl_t_any), &read.x) ||
        !json_to_number(json_member(object, y, yajl_t_any), &read.y))
        return false;
    *point = read;
    return true;
}
