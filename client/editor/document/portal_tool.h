// The tool that makes a portal by a drag from one side to another, or by a tap on each. A selected
// portal has handles: its ends move it, one beside each end widens it, and one between mirrors it.
#pragma once

#include "document/document.h"
#include "document/symmetry.h"

enum { NO_PORTAL = -1 };

typedef enum { GRIP_NEW, GRIP_END, GRIP_WIDTH, GRIP_MIRROR } PortalGrip;

// This starts as {NO_PORTAL}.
typedef struct {
    int selected;
    // A new portal has one end so far.
    bool has_first_end;
    PortalEnd first_end;

    // The rest is for the drag that is under way.
    PortalGrip grip;
    int gripped_portal;
    int gripped_end;
    vec2s from;
    bool has_moved;
} PortalTool;

vec2s portal_width_handle(const Portal *portal, int end);
vec2s portal_mirror_handle(const Portal *portal);

void portal_tool_press(PortalTool *tool, const Map *map, vec2s point, float reach);
void portal_tool_drag(PortalTool *tool, Document *document, Symmetry symmetry, vec2s point);
void portal_tool_release(PortalTool *tool, Map *map, Symmetry symmetry);
// This puts the portal in place of the selected one, if it fits.
void portal_tool_change(PortalTool *tool, Map *map, Symmetry symmetry, Portal portal);
