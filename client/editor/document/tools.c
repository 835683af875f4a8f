#include "document/tools.h"

#include "base/numbers.h"
#include "document/sides.h"

#include <stdlib.h>

// A side can be pointed at from just beside the map.
static const float MARGIN = 0.6f;

Tools tools_for(Document *document) {
    return (Tools){.document = document, .tile = TILE_WALL, .portals.selected = NO_PORTAL};
}

void tools_free(Tools *tools) {
    selection_drop(&tools->selection);
    map_free(&tools->clipboard);
}

void tools_let_go(Tools *tools) {
    tools_cancel(tools);
    selection_drop(&tools->selection);
    tools->portals = (PortalTool){.selected = NO_PORTAL};
}

void tools_choose(Tools *tools, Tool tool) {
    tools_let_go(tools);
    tools->tool = tool;
}

void tools_choose_tile(Tools *tools, Tile tile) {
    tools_choose(tools, tools->tool <= TOOL_FILL ? tools->tool : TOOL_BRUSH);
    tools->tile = tile;
}

static Paint paint_of(const Tools *tools) {
    return (Paint){.map = &tools->document->map,
                   .links = document_links(tools->document),
                   .tile = tools->erases ? TILE_FLOOR : tools->tile,
                   .symmetry = tools->symmetry};
}

static Cell first_cell(const Tools *tools) {
    return unrolled_cell(&tools->document->map, spot_at(tools->from));
}

// Pressing a piece with the same piece takes hold of it. A tap then removes it.
static Drag press_brush(Tools *tools) {
    Paint paint = paint_of(tools);
    bool is_piece = paint.tile != TILE_FLOOR && !tile_is_solid(paint.tile);
    if (is_piece && paint.map->tiles[first_cell(tools)] == paint.tile) {
        return DRAG_PIECE;
    }
    tools->pen = pen_put_down(&paint, spot_at(tools->from));
    return DRAG_STROKE;
}

static Drag press_select(Tools *tools) {
    Selection *selection = &tools->selection;
    Spot held;
    tools->area_at_start = selection->area;
    if (!selection_exists(selection) ||
        !selection_find(selection, &tools->document->map, first_cell(tools), &held)) {
        selection_drop(selection);
        return DRAG_SELECTING;
    }
    return DRAG_SELECTION;
}

static Drag press_on_cell(Tools *tools) {
    Tool tool = tools->erases && tools->tool > TOOL_FILL ? TOOL_BRUSH : tools->tool;
    if (tool != TOOL_SELECT) {
        tools_let_go(tools);
    }
    Paint paint = paint_of(tools);
    switch (tool) {
    case TOOL_BRUSH:
        return press_brush(tools);
    case TOOL_LINE:
        return DRAG_LINE;
    case TOOL_RECTANGLE:
        return DRAG_RECTANGLE;
    case TOOL_FILL:
        paint_fill(&paint, first_cell(tools));
        return DRAG_FILL;
    case TOOL_PICK:
        return DRAG_PICK;
    case TOOL_SELECT:
        return press_select(tools);
    default:
        return DRAG_NONE;
    }
}

static bool is_near_map(const Map *map, vec2s point) {
    return point.x > -MARGIN && point.y > -MARGIN && point.x < (float)map->width + MARGIN &&
           point.y < (float)map->height + MARGIN;
}

static bool is_for_fixtures(Tool tool) {
    return tool == TOOL_SCREEN || tool == TOOL_ARCH;
}

bool tools_press(Tools *tools, ToolPress press) {
    tools_cancel(tools);
    const Map *map = &tools->document->map;
    tools->from = press.point;
    tools->erases = press.erases;
    tools->has_left_first_cell = false;
    if (tools->tool == TOOL_PORTAL && !press.erases && is_near_map(map, press.point)) {
        portal_tool_press(&tools->portals, map, press.point, press.reach);
        tools->drag = DRAG_PORTAL;
    } else if (is_for_fixtures(tools->tool) && !press.erases && is_near_map(map, press.point)) {
        tools->drag = DRAG_FIXTURE;
    } else if (spot_is_on_map(map, spot_at(press.point))) {
        tools->drag = press_on_cell(tools);
    }
    tools_drag(tools, press.point);
    return tools->drag != DRAG_NONE;
}

// A tap on a screen or an arch removes it, and anything else draws one.
static void drag_fixture(Tools *tools, vec2s point) {
    Map *map = &tools->document->map;
    FixtureKind kind = tools->tool == TOOL_ARCH ? FIXTURE_ARCH : FIXTURE_SCREEN;
    for (int i = 0; i < map->fixture_count && !tools->has_left_first_cell; i++) {
        const Fixture *fixture = &map->fixtures[i];
        if (fixture->kind == kind && end_distance(fixture->place, fixture->width, point) < 0.4f) {
            fixture_remove(map, tools->symmetry, i);
            return;
        }
    }
    PortalEnd end = side_nearest(map, tools->from);
    bool runs_east = side_dx(end.side) == 0;
    int *first = runs_east ? &end.x : &end.y;
    int last = runs_east ? clamp_int(spot_at(point).x, 0, map->width - 1)
                         : clamp_int(spot_at(point).y, 0, map->height - 1);
    last = clamp_int(last, *first - MAP_WIDEST_FIXTURE + 1, *first + MAP_WIDEST_FIXTURE - 1);
    int width = abs(last - *first) + 1;
    *first = min_int(*first, last);
    fixture_add(map, tools->symmetry, (Fixture){.kind = kind, .place = end, .width = width});
}

static void drag_piece(Tools *tools, Spot to) {
    Paint paint = paint_of(tools);
    Cell cell = unrolled_cell(paint.map, to);
    Paint floor = paint;
    floor.tile = TILE_FLOOR;
    paint_cell(&floor, first_cell(tools));
    paint_cell(&paint, cell);
}

// These drags show only their latest shape, so each starts again from the committed map.
static void drag_shape(Tools *tools, vec2s point) {
    document_cancel(tools->document);
    Spot from = spot_at(tools->from);
    Spot to = spot_at(point);
    Paint paint = paint_of(tools);
    if (tools->drag == DRAG_LINE) {
        Pen pen = pen_put_down(&paint, from);
        pen_move(&pen, &paint, to);
    } else if (tools->drag == DRAG_RECTANGLE) {
        paint_area(&paint, area_between(paint.map, from, to));
    } else if (tools->drag == DRAG_PIECE) {
        drag_piece(tools, to);
    } else {
        drag_fixture(tools, point);
    }
}

static Spot kept_on_plane(const Map *map, Spot spot) {
    if (map->topology != TOPOLOGY_PLANE) {
        return spot;
    }
    return (Spot){clamp_int(spot.x, 0, map->width - 1), clamp_int(spot.y, 0, map->height - 1)};
}

// The selection follows the pointer, even where it lies across a seam that turns it over.
static void drag_selection(Tools *tools, vec2s point) {
    Map *map = &tools->document->map;
    Area start = tools->area_at_start;
    vec2s middle =
        v2((float)start.x + (float)start.width / 2, (float)start.y + (float)start.height / 2);
    vec2s held = unrolled_nearest(map, tools->from, middle);
    vec2s axes = sub2(unrolled_nearest(map, add2(tools->from, v2(0.01f, 0.01f)), held), held);
    Spot from = spot_at(tools->from);
    Spot to = spot_at(point);
    selection_move(&tools->selection, map,
                   (Spot){start.x + (axes.x < 0 ? from.x - to.x : to.x - from.x),
                          start.y + (axes.y < 0 ? from.y - to.y : to.y - from.y)});
}

void tools_drag(Tools *tools, vec2s point) {
    if (tools->drag == DRAG_NONE || tools->drag == DRAG_FILL || tools->drag == DRAG_PICK) {
        return;
    }
    Map *map = &tools->document->map;
    Spot from = spot_at(tools->from);
    Spot to = spot_at(point);
    if (to.x != from.x || to.y != from.y) {
        tools->has_left_first_cell = true;
    }
    if (tools->drag == DRAG_STROKE) {
        Paint paint = paint_of(tools);
        pen_move(&tools->pen, &paint, to);
    } else if (tools->drag == DRAG_SELECTING) {
        tools->selection.area = area_between(map, from, kept_on_plane(map, to));
    } else if (tools->drag == DRAG_SELECTION) {
        if (tools->has_left_first_cell) {
            drag_selection(tools, point);
        }
    } else if (tools->drag == DRAG_PORTAL) {
        portal_tool_drag(&tools->portals, tools->document, tools->symmetry, point);
    } else {
        drag_shape(tools, point);
    }
}

bool tools_restart_stroke(Tools *tools, vec2s point) {
    if (tools->drag != DRAG_STROKE) {
        return false;
    }
    Paint paint = paint_of(tools);
    tools->pen = pen_put_down(&paint, spot_at(point));
    return true;
}

void tools_release(Tools *tools) {
    Drag drag = tools->drag;
    if (drag == DRAG_NONE) {
        return;
    }
    tools->drag = DRAG_NONE;
    if (drag == DRAG_PICK) {
        tools_choose_tile(tools, tools->document->map.tiles[first_cell(tools)]);
    } else if (drag == DRAG_PIECE && !tools->has_left_first_cell) {
        Paint paint = paint_of(tools);
        paint.tile = TILE_FLOOR;
        paint_cell(&paint, first_cell(tools));
    } else if (drag == DRAG_PORTAL) {
        portal_tool_release(&tools->portals, &tools->document->map, tools->symmetry);
    }
    document_commit(tools->document);
}

void tools_cancel(Tools *tools) {
    if (tools->drag == DRAG_NONE) {
        return;
    }
    if (tools->drag == DRAG_SELECTION) {
        tools->selection.area = tools->area_at_start;
    } else if (tools->drag == DRAG_SELECTING) {
        selection_drop(&tools->selection);
    } else if (tools->drag == DRAG_PORTAL) {
        tools->portals = (PortalTool){.selected = NO_PORTAL};
    }
    tools->drag = DRAG_NONE;
    document_cancel(tools->document);
}

static void edit_area(Tools *tools, Edit edit) {
    Selection *selection = &tools->selection;
    Map *map = &tools->document->map;
    if (edit == EDIT_COPY || edit == EDIT_CUT) {
        map_free(&tools->clipboard);
        tools->clipboard = selection_copy(selection, map);
    }
    if (edit == EDIT_DUPLICATE) {
        selection_duplicate(selection, map);
    } else if (edit == EDIT_TURN) {
        selection_transform(selection, map, QUARTER_TURN);
    } else if (edit == EDIT_MIRROR) {
        selection_transform(selection, map, MIRROR_IMAGE);
    } else if (edit == EDIT_DELETE || edit == EDIT_CUT) {
        selection_delete(selection, map);
    }
}

static void edit_portal(Tools *tools, Edit edit) {
    Map *map = &tools->document->map;
    Portal portal = map->portals[tools->portals.selected];
    if (edit == EDIT_DELETE) {
        portal_remove(map, tools->symmetry, tools->portals.selected);
        tools->portals.selected = NO_PORTAL;
        return;
    }
    if (edit == EDIT_MIRROR) {
        portal.mirror = !portal.mirror;
    } else if (edit == EDIT_WIDEN) {
        portal.width++;
    } else if (edit == EDIT_NARROW) {
        portal.width--;
    } else {
        return;
    }
    portal_tool_change(&tools->portals, map, tools->symmetry, portal);
}

void tools_edit(Tools *tools, Edit edit) {
    Document *document = tools->document;
    tools_cancel(tools);
    if (edit == EDIT_UNDO) {
        tools_let_go(tools);
        document_undo(document);
    } else if (edit == EDIT_REDO) {
        tools_let_go(tools);
        document_redo(document);
    } else if (edit == EDIT_SELECT_ALL) {
        tools_choose(tools, TOOL_SELECT);
        tools->selection.area = (Area){0, 0, document->map.width, document->map.height};
    } else if (selection_exists(&tools->selection)) {
        edit_area(tools, edit);
    } else if (tools->portals.selected != NO_PORTAL) {
        edit_portal(tools, edit);
    }
    document_commit(document);
}

void tools_paste(Tools *tools, Spot corner) {
    if (tools->clipboard.tiles) {
        tools_choose(tools, TOOL_SELECT);
        selection_paste(&tools->selection, &tools->document->map, &tools->clipboard, corner);
        document_commit(tools->document);
    }
}
