#include "document/portal_tool.h"

#include "base/numbers.h"
#include "document/sides.h"

// A press that wanders less than this many cells is a tap.
static const float TAP_SLACK = 0.4f;
static const float HANDLE_GAP = 0.3f;

vec2s portal_width_handle(const Portal *portal, int end) {
    return end_point(portal->ends[end], (float)portal->width + HANDLE_GAP);
}

vec2s portal_mirror_handle(const Portal *portal) {
    float half = (float)portal->width / 2;
    return glms_vec2_lerp(end_point(portal->ends[0], half), end_point(portal->ends[1], half), 0.5f);
}

typedef struct {
    PortalTool *tool;
    float distance;
} Nearest;

static void consider(Nearest *nearest, float distance, PortalGrip grip, int portal, int end) {
    if (distance < nearest->distance) {
        nearest->distance = distance;
        nearest->tool->grip = grip;
        nearest->tool->gripped_portal = portal;
        nearest->tool->gripped_end = end;
    }
}

void portal_tool_press(PortalTool *tool, const Map *map, vec2s point, float reach) {
    tool->from = point;
    tool->has_moved = false;
    tool->grip = GRIP_NEW;
    tool->gripped_portal = NO_PORTAL;
    Nearest nearest = {tool, reach};
    for (int i = 0; i < 2 * map->portal_count; i++) {
        const Portal *portal = &map->portals[i / 2];
        consider(&nearest, end_distance(portal->ends[i % 2], portal->width, point), GRIP_END, i / 2,
                 i % 2);
        if (i / 2 == tool->selected) {
            consider(&nearest, glms_vec2_distance(portal_width_handle(portal, i % 2), point),
                     GRIP_WIDTH, i / 2, i % 2);
            consider(&nearest, glms_vec2_distance(portal_mirror_handle(portal), point), GRIP_MIRROR,
                     i / 2, 0);
        }
    }
    tool->selected = tool->gripped_portal;
    if (tool->grip != GRIP_NEW) {
        tool->has_first_end = false;
    } else if (tool->has_first_end) {
        // This is the second of two taps.
        tool->has_moved = true;
    } else {
        tool->has_first_end = true;
        tool->first_end = side_nearest(map, point);
    }
}

void portal_tool_change(PortalTool *tool, Map *map, Symmetry symmetry, Portal portal) {
    for (int i = 0; i < 2; i++) {
        portal.ends[i] = end_kept_on_map(map, portal.ends[i], portal.width);
    }
    int index = portal_replace(map, symmetry, tool->selected, portal);
    if (index >= 0) {
        tool->selected = index;
    }
}

void portal_tool_drag(PortalTool *tool, Document *document, Symmetry symmetry, vec2s point) {
    if (glms_vec2_distance(point, tool->from) > TAP_SLACK) {
        tool->has_moved = true;
    }
    if (!tool->has_moved || tool->grip == GRIP_MIRROR) {
        return;
    }
    document_cancel(document);
    Map *map = &document->map;
    tool->selected = tool->gripped_portal;
    if (tool->grip == GRIP_NEW) {
        int index = map->portal_count;
        Portal portal = {.ends = {tool->first_end, side_nearest(map, point)}, .width = 1};
        tool->selected = portal_add(map, symmetry, portal) ? index : NO_PORTAL;
        return;
    }
    Portal portal = map->portals[tool->selected];
    PortalEnd *end = &portal.ends[tool->gripped_end];
    if (tool->grip == GRIP_END) {
        *end = side_nearest(map, point);
    } else {
        vec2s offset = sub2(point, end_point(*end, HANDLE_GAP));
        portal.width = max_int((int)lrintf(side_dx(end->side) ? offset.y : offset.x), 1);
    }
    portal_tool_change(tool, map, symmetry, portal);
}

void portal_tool_release(PortalTool *tool, Map *map, Symmetry symmetry) {
    if (tool->has_moved) {
        tool->has_first_end = false;
    } else if (tool->grip == GRIP_MIRROR) {
        Portal portal = map->portals[tool->selected];
        portal.mirror = !portal.mirror;
        portal_tool_change(tool, map, symmetry, portal);
    }
}
