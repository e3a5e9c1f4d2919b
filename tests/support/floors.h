/* p.ldtk: two levels of 6 by 1 cells in the same place, Ground at depth 0 and Upper at depth 1.
 *
 *     Upper    c . . # . s     c is a coin, # a wall and p the player's start.
 *     Ground   # p . c . s     s is a staircase, which may lead to the one above it. */
#pragma once

#include "support/scripts.h"
#include "support/test.h"

#define STAIRS                                                                                     \
    "{'__identifier':'to','__type':'EntityRef','__value':{'entityIid':'top','levelIid':'u'}}"

static inline void append_entity(GString *text, const char *name, const char *iid, int column,
                                 const char *fields)
{
    g_string_append_printf(
        text,
        "{'__identifier':'%s','defUid':3,'iid':'%s','px':[%d,0],'width':16,'height':16,"
        "'__pivot':[0,0],'fieldInstances':[%s]}%s",
        name, iid, 16 * column, fields, g_str_equal(name, "Stairs") ? "" : ",");
}

static inline void open_level(GString *text, const char *name, const char *iid, int depth,
                              const char *walls)
{
    g_string_append_printf(
        text,
        "{'identifier':'%s','iid':'%s','pxWid':96,'pxHei':16,'worldX':0,'worldY':0,"
        "'worldDepth':%d,'layerInstances':[{'__identifier':'Collision','__type':'IntGrid',"
        "'layerDefUid':1,'__gridSize':16,'__cWid':6,'__cHei':1,'intGridCsv':[%s]},"
        "{'__identifier':'Things','__type':'Entities','layerDefUid':2,'__gridSize':16,"
        "'entityInstances':[",
        name, iid, depth, walls);
}

/* `stairs` are the fields of the lower staircase. The others are each level's IntGrid. */
static inline void write_floors_with(const char *stairs, const char *ground, const char *upper)
{
    g_autoptr(GString) text = g_string_new(
        "{'defs':{'layers':[{'uid':1,'identifier':'Collision','__type':'IntGrid','gridSize':16,"
        "'intGridValues':[{'value':1,'identifier':'wall','color':'#000000'}]},"
        "{'uid':2,'identifier':'Things','__type':'Entities'}],'tilesets':[],"
        "'entities':[{'uid':3,'identifier':'Thing','color':'#ffffff'}]},"
        "'worldLayout':'Free','defaultGridSize':16,'levels':[");
    open_level(text, "Ground", "g", 0, ground);
    append_entity(text, "Player", "start", 1, "");
    append_entity(text, "Coin", "low", 3, "");
    append_entity(text, "Stairs", "bottom", 5, stairs);
    g_string_append(text, "]}]},");
    open_level(text, "Upper", "u", 1, upper);
    append_entity(text, "Coin", "high", 0, "");
    append_entity(text, "Stairs", "top", 5, "");
    g_string_append(text, "]}]}]}");
    write_text("p.ldtk", "%s", g_strdelimit(text->str, "'", '"'));
}

static inline void write_floors(const char *stairs)
{
    write_floors_with(stairs, "1,0,0,0,0,0", "0,0,0,1,0,0");
}
