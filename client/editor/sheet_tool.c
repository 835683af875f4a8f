// What the tools and the pointer add to the sheet: the cursor, the way through an edge, the
// selection, a portal's handles and the lines of symmetry.
#include "editor/sheet.h"

#include "base/numbers.h"
#include "document/sides.h"
#include "editor/icons.h"
#include "ui/pieces.h"

enum { THREAD_DOTS = 36 };

// It has a white lining, so that it shows on walls and floor alike.
static void draw_frame(const SheetFrame *frame, vec2s from, vec2s to, vec4s colour, float wash) {
    vec2s size = scale2(v2(fabsf(to.x - from.x), fabsf(to.y - from.y)), frame->cell);
    Scrap scrap = {.middle = sheet_place(frame, glms_vec2_lerp(from, to, 0.5f)),
                   .size = glms_vec2_adds(size, 3),
                   .radius = 3,
                   .colour = faded(colour, wash),
                   .edge_width = 4,
                   .edge_colour = shown_named(COLOUR_WHITE)};
    canvas_scrap(frame->canvas, scrap);
    scrap.colour.w = 0;
    scrap.edge_width = 2.5f;
    scrap.edge_colour = colour;
    canvas_scrap(frame->canvas, scrap);
}

static void draw_cell_frame(const SheetFrame *frame, const Map *map, Cell cell, vec4s colour) {
    vec2s middle = cell_centre(map, cell);
    draw_frame(frame, glms_vec2_subs(middle, 0.5f), glms_vec2_adds(middle, 0.5f), colour, 0);
}

// `bow` is how far the thread's middle lies from the straight line, as a share of its length.
static void draw_thread(const SheetFrame *frame, vec2s from, vec2s to, float bow, vec4s colour) {
    vec2s way = sub2(to, from);
    vec2s aside = scale2(v2(-way.y, way.x), 4 * bow);
    int dots = clamp_int((int)(length2(way) * frame->cell / 11), 2, THREAD_DOTS);
    for (int i = 0; i <= dots; i++) {
        float share = (float)i / (float)dots;
        vec2s at = sheet_place(
            frame, add2(glms_vec2_lerp(from, to, share), scale2(aside, share * (1 - share))));
        canvas_disc(frame->canvas, at, 3.2f, shown_named(COLOUR_WHITE));
        canvas_disc(frame->canvas, at, 2, colour);
    }
}

static void draw_arrow_through(const SheetFrame *frame, vec2s point, Side way) {
    float size = glm_clamp(0.4f * frame->cell, 14, 26);
    piece_draw_key(frame->canvas, sheet_place(frame, point), size, side_vector((int)way), ACCENT);
}

// This shows where a snake would come out, if it left the cell by a seam or a portal.
static void draw_ways_through(const SheetFrame *frame, Editor *editor, Cell cell) {
    const Map *map = &editor->document.map;
    const Space *links = document_links(&editor->document);
    for (int side = 0; side < SIDE_COUNT; side++) {
        Link link = space_link(links, map->topology, cell, (Side)side);
        if (!space_crosses(links, map->topology, cell, (Side)side) ||
            (frame->is_folded && !link.portal)) {
            continue;
        }
        vec2s out = side_middle(map, cell, (Side)side);
        vec2s in = side_middle(map, link.cell, (Side)link.entry);
        draw_thread(frame, out, in, 0.08f, ACCENT);
        draw_cell_frame(frame, map, link.cell, ACCENT);
        draw_arrow_through(frame, out, (Side)side);
        draw_arrow_through(frame, in, side_opposite((Side)link.entry));
    }
}

static void draw_side(const SheetFrame *frame, PortalEnd end, vec4s colour) {
    vec2s from = end_point(end, 0);
    vec2s in = scale2(side_vector((int)end.side), -0.25f);
    draw_frame(frame, from, add2(end_point(end, 1), in), colour, 0.5f);
}

static void draw_cursor(const SheetFrame *frame, Editor *editor) {
    const Map *map = &editor->document.map;
    const Tools *tools = &editor->tools;
    vec2s point = editor->cursor.point;
    Spot spot = spot_at(point);
    Cell cell = unrolled_cell(map, spot);
    // From just beside the map, it points at the edge.
    if (tools->drag == DRAG_NONE && !spot_is_on_map(map, spot)) {
        Spot inside = {clamp_int(spot.x, 0, map->width - 1), clamp_int(spot.y, 0, map->height - 1)};
        cell = map_cell(map, inside.x, inside.y);
        if (glms_vec2_distance(cell_centre(map, cell), point) >
            0.5f + fmaxf(20 / frame->cell, 0.6f)) {
            return;
        }
    }
    if (tools->drag == DRAG_STROKE && spot_is_on_map(map, tools->pen.place)) {
        cell = map_cell(map, tools->pen.place.x, tools->pen.place.y);
    }
    if (cell == CELL_NONE) {
        return;
    }
    if (tool_works_on_sides(tools->tool)) {
        PortalEnd end = side_nearest(map, point);
        Link link = space_link(document_links(&editor->document), map->topology,
                               map_cell(map, end.x, end.y), end.side);
        if (!editor->context->controls.touch.is_in_use && !link.portal) {
            draw_side(frame, end, INK);
        }
        return;
    }
    // A finger that has gone points at nothing, and its frame would hide what it drew.
    if (!editor->context->controls.touch.is_in_use || tools->drag != DRAG_NONE) {
        draw_cell_frame(frame, map, cell, INK);
    }
    if (tools->drag == DRAG_NONE) {
        draw_ways_through(frame, editor, cell);
    }
}

// A selection across a seam has a part in each copy of the map that it reaches.
static void draw_selection(const SheetFrame *frame, const Map *map, Area area) {
    int y = area.y;
    while (y < area.y + area.height) {
        int next_y = min_int((int)floorf((float)y / (float)map->height + 1) * map->height,
                             area.y + area.height);
        int x = area.x;
        while (x < area.x + area.width) {
            int next_x = min_int((int)floorf((float)x / (float)map->width + 1) * map->width,
                                 area.x + area.width);
            Cell first = unrolled_cell(map, (Spot){x, y});
            if (first != CELL_NONE) {
                vec2s one = cell_centre(map, first);
                vec2s other = cell_centre(map, unrolled_cell(map, (Spot){next_x - 1, next_y - 1}));
                draw_frame(frame, glms_vec2_subs(glms_vec2_minv(one, other), 0.5f),
                           glms_vec2_adds(glms_vec2_maxv(one, other), 0.5f), ACCENT, 0.18f);
            }
            x = next_x;
        }
        y = next_y;
    }
}

static void draw_handle(const SheetFrame *frame, vec2s point, Icon icon, bool is_on) {
    vec2s at = sheet_place(frame, point);
    float radius = glm_clamp(0.24f * frame->cell, 10, 26);
    canvas_disc(frame->canvas, at, radius + 1.5f, INK);
    canvas_disc(frame->canvas, at, radius, is_on ? ACCENT : shown_named(COLOUR_WHITE));
    icon_draw(frame->canvas, at, 1.45f * radius, icon, is_on ? shown_named(COLOUR_WHITE) : INK);
}

static void draw_portal_tool(const SheetFrame *frame, const Map *map, const PortalTool *tool) {
    if (tool->selected == NO_PORTAL) {
        if (tool->has_first_end) {
            draw_side(frame, tool->first_end, ACCENT);
        }
        return;
    }
    const Portal *portal = &map->portals[tool->selected];
    float half = (float)portal->width / 2;
    draw_thread(frame, end_point(portal->ends[0], half), end_point(portal->ends[1], half), 0, INK);
    for (int end = 0; end < 2; end++) {
        draw_handle(frame, portal_width_handle(portal, end),
                    side_dx(portal->ends[end].side) ? ICON_TALLER : ICON_WIDER, false);
    }
    draw_handle(frame, portal_mirror_handle(portal), ICON_MIRROR, portal->mirror);
}

static void draw_symmetry(const SheetFrame *frame, const Map *map, Symmetry symmetry) {
    vec2s size = v2((float)map->width, (float)map->height);
    vec2s middle = scale2(size, 0.5f);
    if (symmetry == SYMMETRY_LEFT_RIGHT || symmetry == SYMMETRY_BOTH_WAYS) {
        draw_thread(frame, v2(middle.x, 0), v2(middle.x, size.y), 0, FAINT_INK);
    }
    if (symmetry == SYMMETRY_TOP_BOTTOM || symmetry == SYMMETRY_BOTH_WAYS) {
        draw_thread(frame, v2(0, middle.y), v2(size.x, middle.y), 0, FAINT_INK);
    }
    if (symmetry >= SYMMETRY_HALF_TURN) {
        icon_draw(frame->canvas, sheet_place(frame, middle), 28, ICON_TURN, FAINT_INK);
    }
}

void sheet_draw_tool(const SheetFrame *frame, Editor *editor) {
    const Map *map = &editor->document.map;
    const Tools *tools = &editor->tools;
    if (editor->solution) {
        return;
    }
    draw_symmetry(frame, map, tools->symmetry);
    draw_selection(frame, map, tools->selection.area);
    if (editor->cursor.is_shown) {
        draw_cursor(frame, editor);
    }
    draw_portal_tool(frame, map, &tools->portals);
}
