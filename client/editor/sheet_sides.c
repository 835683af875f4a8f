// What lies along the sides of cells: seams, portals, screens and arches.
#include "editor/sheet.h"

#include "document/sides.h"
#include "scene/seams.h"
#include "ui/pieces.h"

// A map with more portals than this gets only a line for each end.
enum { MOST_DETAILED_PORTALS = 100 };

static void draw_bar(const SheetFrame *frame, vec2s from, vec2s to, float width, vec4s colour) {
    vec2s way = sub2(to, from);
    canvas_scrap(frame->canvas,
                 (Scrap){.middle = sheet_place(frame, glms_vec2_lerp(from, to, 0.5f)),
                         .size = v2(length2(way) * frame->cell, width),
                         .angle = atan2f(way.y, way.x),
                         .colour = colour});
}

// What mirrors a snake is barred, as it is in the game.
static void draw_joint(const SheetFrame *frame, vec2s from, vec2s to, float width, vec4s colour,
                       bool mirrors) {
    draw_bar(frame, from, to, width, colour);
    float length = glms_vec2_distance(from, to) * frame->cell;
    int bars = mirrors ? (int)fminf(length / (2.2f * width), 40) : 0;
    for (int i = 0; i < bars; i++) {
        vec2s at = glms_vec2_lerp(from, to, ((float)i + 0.5f) / (float)bars);
        canvas_square(frame->canvas, sheet_place(frame, at), 0.75f * width, 0,
                      shown_named(COLOUR_WHITE));
    }
}

// Halves that are joined have the same colour and number of arrows, which point the same way once
// they are glued.
static void draw_seam(const SheetFrame *frame, const Editor *editor, Side side, int half) {
    const Map *map = &editor->document.map;
    PortalEnd edge = {side == SIDE_EAST ? map->width - 1 : 0,
                      side == SIDE_SOUTH ? map->height - 1 : 0, side};
    float length = (float)(side_dx(side) ? map->height : map->width) / 2;
    vec2s from = end_point(edge, length * (float)half);
    vec2s to = end_point(edge, length * (float)(half + 1));
    Topology topology = editor_topology(editor);
    Seam seam = seam_on(map, topology, side, half);
    float width = glm_clamp(0.12f * frame->cell, 5, 14);
    if (!seam.open) {
        draw_bar(frame, from, to, 0.6f * width,
                 map->edges == EDGES_DEADLY ? shown_named(COLOUR_DANGER) : INK);
        return;
    }
    // The halves overlap a little, or their soft ends would leave a line between them.
    draw_joint(frame, glms_vec2_lerp(from, to, -0.004f), to, width, shown(seam.colour),
               seam.mirrored);
    vec2s at = add2(sheet_place(frame, glms_vec2_lerp(from, to, 0.5f)),
                    scale2(side_vector((int)side), width / 2 + 8));
    int arrows = topology == TOPOLOGY_SPHERE ? (int)side + 1 : (int)side % 2 + 1;
    for (int i = 0; i < arrows; i++) {
        float ahead = 9 * ((float)i - (float)arrows / 2 + 1);
        canvas_triangle(frame->canvas, add2(at, scale2(seam.arrow, ahead)), seam.arrow, 9, 11,
                        shown(seam.colour));
    }
}

// Its mouth opens into the cells that lead to it, and it has a fence behind.
static void draw_portal_end(const SheetFrame *frame, const Map *map, int index, int which) {
    const Portal *portal = &map->portals[index];
    PortalEnd end = portal->ends[which];
    vec4s colour = shown(portal_colour(index));
    vec2s from = end_point(end, 0);
    vec2s to = end_point(end, (float)portal->width);
    float width = glm_clamp(0.14f * frame->cell, 3, 14);
    vec2s in = scale2(side_vector((int)end.side), -width / frame->cell);
    if (map->portal_count > MOST_DETAILED_PORTALS) {
        draw_bar(frame, add2(from, in), add2(to, in), width, colour);
        return;
    }
    draw_bar(frame, from, to, 0.5f * width, INK);
    draw_bar(frame, add2(from, scale2(in, 1.5f)), add2(to, scale2(in, 1.5f)), 2.5f * width,
             faded(colour, 0.35f));
    draw_joint(frame, add2(from, scale2(in, 0.7f)), add2(to, scale2(in, 0.7f)), width, colour,
               portal->mirror);
    float size = glm_clamp(0.36f * frame->cell, 13, 44);
    vec2s at = sub2(sheet_place(frame, glms_vec2_lerp(from, to, 0.5f)),
                    scale2(side_vector((int)end.side), width + 0.35f * size));
    canvas_scrap(frame->canvas, (Scrap){.middle = at,
                                        .size = v2(size, size),
                                        .radius = size / 2,
                                        .colour = shown_named(COLOUR_PAPER),
                                        .edge_width = 0.1f * size,
                                        .edge_colour = colour});
    canvas_sign(frame->canvas, at, 0.6f * size, INK, text_of("%d", index + 1).text);
}

// A screen is a solid line, and an arch is a thin one between two posts.
static void draw_fixture(const SheetFrame *frame, const Fixture *fixture) {
    vec2s from = end_point(fixture->place, 0);
    vec2s to = end_point(fixture->place, (float)fixture->width);
    float width = glm_clamp(0.12f * frame->cell, 3, 12);
    vec4s colour = shown_named(COLOUR_DOOR);
    if (fixture->kind == FIXTURE_SCREEN) {
        draw_bar(frame, from, to, width, colour);
        return;
    }
    draw_bar(frame, from, to, 0.3f * width, colour);
    canvas_disc(frame->canvas, sheet_place(frame, from), width, colour);
    canvas_disc(frame->canvas, sheet_place(frame, to), width, colour);
}

void sheet_draw_sides(const SheetFrame *frame, const Editor *editor) {
    const Map *map = &editor->document.map;
    for (int half = 0; half < 2 * SIDE_COUNT; half++) {
        draw_seam(frame, editor, (Side)(half / 2), half % 2);
    }
    for (int i = 0; i < map->fixture_count; i++) {
        draw_fixture(frame, &map->fixtures[i]);
    }
    for (int i = 0; i < 2 * map->portal_count; i++) {
        draw_portal_end(frame, map, i / 2, i % 2);
    }
}
