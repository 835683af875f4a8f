#include "document/block.h"

#include "base/alloc.h"
#include "document/paint.h"
#include "document/sides.h"

static Map floor_of(int width, int height) {
    return (Map){
        .width = width, .height = height, .tiles = alloc_zeroed((size_t)width * (size_t)height, 1)};
}

static PortalEnd shifted(PortalEnd end, Spot by) {
    return (PortalEnd){end.x + by.x, end.y + by.y, end.side};
}

static void add_sides(Map *to, const Map *from, Spot shift) {
    for (int i = 0; i < from->portal_count; i++) {
        Portal portal = from->portals[i];
        portal.ends[0] = shifted(portal.ends[0], shift);
        portal.ends[1] = shifted(portal.ends[1], shift);
        portal_add(to, SYMMETRY_NONE, portal);
    }
    for (int i = 0; i < from->fixture_count; i++) {
        Fixture fixture = from->fixtures[i];
        fixture.place = shifted(fixture.place, shift);
        fixture_add(to, SYMMETRY_NONE, fixture);
    }
}

Map block_copy(const Map *map, Area area) {
    Map block = floor_of(area.width, area.height);
    for (Cell cell = 0; cell < map_cell_count(&block); cell++) {
        Cell source =
            unrolled_cell(map, (Spot){area.x + map_x(&block, cell), area.y + map_y(&block, cell)});
        if (source != CELL_NONE) {
            block.tiles[cell] = map->tiles[source];
        }
    }
    add_sides(&block, map, (Spot){-area.x, -area.y});
    return block;
}

Map block_transformed(const Map *block, Transform transform) {
    Map result = transform.swaps ? floor_of(block->height, block->width)
                                 : floor_of(block->width, block->height);
    for (Cell cell = 0; cell < map_cell_count(block); cell++) {
        Spot spot =
            transform_spot(transform, block, (Spot){map_x(block, cell), map_y(block, cell)});
        result.tiles[map_cell(&result, spot.x, spot.y)] = block->tiles[cell];
    }
    for (int i = 0; i < block->portal_count; i++) {
        portal_add(&result, SYMMETRY_NONE, transform_portal(transform, block, block->portals[i]));
    }
    for (int i = 0; i < block->fixture_count; i++) {
        Fixture fixture = block->fixtures[i];
        fixture.place = transform_end(transform, block, fixture.place, fixture.width);
        fixture_add(&result, SYMMETRY_NONE, fixture);
    }
    return result;
}

Map map_resized(const Map *map, int width, int height, Spot corner) {
    // On a plane, what is cut off does not come round from the other side.
    Map resized = floor_of(width, height);
    block_paste(&resized, map, corner);
    Map result = *map;
    result.width = width;
    result.height = height;
    result.tiles = resized.tiles;
    result.portals = resized.portals;
    result.portal_count = resized.portal_count;
    result.fixture_count = resized.fixture_count;
    for (int i = 0; i < resized.fixture_count; i++) {
        result.fixtures[i] = resized.fixtures[i];
    }
    return result;
}

bool area_holds_end(Area area, PortalEnd end, int width) {
    bool runs_east = side_dx(end.side) == 0;
    return end.x >= area.x && end.y >= area.y &&
           end.x + (runs_east ? width : 1) <= area.x + area.width &&
           end.y + (runs_east ? 1 : width) <= area.y + area.height;
}

void block_clear(Map *map, Area area) {
    paint_area(&(Paint){.map = map, .tile = TILE_FLOOR}, area);
    int kept = 0;
    for (int i = 0; i < map->portal_count; i++) {
        Portal portal = map->portals[i];
        if (!area_holds_end(area, portal.ends[0], portal.width) ||
            !area_holds_end(area, portal.ends[1], portal.width)) {
            map->portals[kept++] = portal;
        }
    }
    map->portal_count = kept;
    kept = 0;
    for (int i = 0; i < map->fixture_count; i++) {
        if (!area_holds_end(area, map->fixtures[i].place, map->fixtures[i].width)) {
            map->fixtures[kept++] = map->fixtures[i];
        }
    }
    map->fixture_count = kept;
}

void block_paste(Map *map, const Map *block, Spot corner) {
    for (Cell cell = 0; cell < map_cell_count(block); cell++) {
        Cell target = unrolled_cell(
            map, (Spot){corner.x + map_x(block, cell), corner.y + map_y(block, cell)});
        if (target != CELL_NONE) {
            map->tiles[target] = block->tiles[cell];
        }
    }
    add_sides(map, block, corner);
}
