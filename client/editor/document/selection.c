#include "document/selection.h"

#include "base/alloc.h"
#include "document/sides.h"

#include <stdlib.h>

void selection_drop(Selection *selection) {
    map_free(&selection->block);
    map_free(&selection->underneath);
    free(selection->halves);
    *selection = (Selection){0};
}

bool selection_find(const Selection *selection, const Map *map, Cell cell, Spot *spot) {
    Area area = selection->area;
    vec2s middle =
        v2((float)area.x + (float)area.width / 2, (float)area.y + (float)area.height / 2);
    *spot = spot_at(unrolled_nearest(map, cell_centre(map, cell), middle));
    return spot->x >= area.x && spot->y >= area.y && spot->x < area.x + area.width &&
           spot->y < area.y + area.height;
}

static void lift_halves(Selection *selection) {
    Map *map = &selection->underneath;
    Area area = selection->area;
    selection->halves = alloc_zeroed((size_t)map->portal_count, sizeof *selection->halves);
    int kept = 0;
    for (int i = 0; i < map->portal_count; i++) {
        Portal portal = map->portals[i];
        int which = area_holds_end(area, portal.ends[0], portal.width) ? 0 : 1;
        PortalEnd end = portal.ends[which];
        if (area_holds_end(area, end, portal.width)) {
            selection->halves[selection->half_count++] =
                (PartlySelectedPortal){.as_found = portal,
                                       .which = which,
                                       .end = {end.x - area.x, end.y - area.y, end.side}};
        } else {
            map->portals[kept++] = portal;
        }
    }
    map->portal_count = kept;
}

// An end that does not fit in its new place stays in its old one.
static void put_down_halves(const Selection *selection, Map *map) {
    for (int i = 0; i < selection->half_count; i++) {
        const PartlySelectedPortal *half = &selection->halves[i];
        Portal portal = half->as_found;
        portal.ends[half->which] = (PortalEnd){half->end.x + selection->area.x,
                                               half->end.y + selection->area.y, half->end.side};
        portal.mirror = portal.mirror != half->is_mirrored;
        if (!portal_add(map, SYMMETRY_NONE, portal)) {
            portal_add(map, SYMMETRY_NONE, half->as_found);
        }
    }
}

static void lift(Selection *selection, const Map *map) {
    if (!selection->block.tiles) {
        selection->block = block_copy(map, selection->area);
        selection->underneath = map_copy(map);
        block_clear(&selection->underneath, selection->area);
        lift_halves(selection);
    }
}

// The par is the document's business.
static void show_underneath(const Selection *selection, Map *map) {
    int par = map->par;
    map_free(map);
    *map = map_copy(&selection->underneath);
    map->par = par;
}

void selection_move(Selection *selection, Map *map, Spot corner) {
    lift(selection, map);
    selection->area = (Area){corner.x, corner.y, selection->block.width, selection->block.height};
    show_underneath(selection, map);
    block_paste(map, &selection->block, corner);
    put_down_halves(selection, map);
}

void selection_transform(Selection *selection, Map *map, Transform transform) {
    lift(selection, map);
    for (int i = 0; i < selection->half_count; i++) {
        PartlySelectedPortal *half = &selection->halves[i];
        half->end = transform_end(transform, &selection->block, half->end, half->as_found.width);
        half->is_mirrored ^= transform.swaps ^ transform.flips_x ^ transform.flips_y;
    }
    Map changed = block_transformed(&selection->block, transform);
    map_free(&selection->block);
    selection->block = changed;
    // It stays about its middle, and four turns bring it back to where it was.
    Area area = selection->area;
    selection_move(selection, map,
                   (Spot){area.x + (area.width - changed.width) / 2,
                          area.y + (area.height - changed.height) / 2});
}

Map selection_copy(const Selection *selection, const Map *map) {
    return selection->block.tiles ? map_copy(&selection->block) : block_copy(map, selection->area);
}

void selection_paste(Selection *selection, Map *map, const Map *block, Spot corner) {
    selection_drop(selection);
    selection->block = map_copy(block);
    selection->underneath = map_copy(map);
    selection_move(selection, map, corner);
}

void selection_duplicate(Selection *selection, Map *map) {
    Area area = selection->area;
    Spot corner = {area.x + 1, area.y + 1};
    if (area.x + 2 * area.width <= map->width) {
        corner = (Spot){area.x + area.width, area.y};
    } else if (area.y + 2 * area.height <= map->height) {
        corner = (Spot){area.x, area.y + area.height};
    }
    Map block = selection_copy(selection, map);
    selection_paste(selection, map, &block, corner);
    map_free(&block);
}

void selection_delete(Selection *selection, Map *map) {
    lift(selection, map);
    show_underneath(selection, map);
    selection_drop(selection);
}
