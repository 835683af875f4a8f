#include "document/sides.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "mapfile/map_compare.h"

#include <string.h>

static bool runs_east(PortalEnd end) {
    return side_dx(end.side) == 0;
}

PortalEnd side_nearest(const Map *map, vec2s point) {
    Spot spot = spot_at(point);
    PortalEnd end = {clamp_int(spot.x, 0, map->width - 1), clamp_int(spot.y, 0, map->height - 1)};
    Cell cell = map_cell(map, end.x, end.y);
    vec2s out = sub2(point, cell_centre(map, cell));
    if (fabsf(out.x) > fabsf(out.y)) {
        end.side = out.x > 0 ? SIDE_EAST : SIDE_WEST;
    } else {
        end.side = out.y > 0 ? SIDE_SOUTH : SIDE_NORTH;
    }
    Spot beside = {end.x + side_dx(end.side), end.y + side_dy(end.side)};
    if (tile_is_solid(map->tiles[cell]) && spot_is_on_map(map, beside) &&
        !tile_is_solid(map->tiles[map_cell(map, beside.x, beside.y)])) {
        return (PortalEnd){beside.x, beside.y, side_opposite(end.side)};
    }
    return end;
}

vec2s end_point(PortalEnd end, float along) {
    vec2s corner =
        v2((float)(end.x + (end.side == SIDE_EAST)), (float)(end.y + (end.side == SIDE_SOUTH)));
    return add2(corner, runs_east(end) ? v2(along, 0) : v2(0, along));
}

float end_distance(PortalEnd end, int width, vec2s point) {
    vec2s offset = sub2(point, end_point(end, 0));
    float along = glm_clamp(runs_east(end) ? offset.x : offset.y, 0.2f, (float)width - 0.2f);
    return glms_vec2_distance(point, end_point(end, along));
}

PortalEnd end_kept_on_map(const Map *map, PortalEnd end, int width) {
    if (runs_east(end)) {
        end.x = max_int(min_int(end.x, map->width - width), 0);
    } else {
        end.y = max_int(min_int(end.y, map->height - width), 0);
    }
    return end;
}

static Area area_of(PortalEnd end, int width) {
    return (Area){end.x, end.y, runs_east(end) ? width : 1, runs_east(end) ? 1 : width};
}

static bool is_on_map(const Map *map, PortalEnd end, int width) {
    Area area = area_of(end, width);
    return width >= 1 && area.x >= 0 && area.y >= 0 && area.x + area.width <= map->width &&
           area.y + area.height <= map->height;
}

static bool share_a_side(PortalEnd first, int first_width, PortalEnd second, int second_width) {
    Area one = area_of(first, first_width);
    Area other = area_of(second, second_width);
    return first.side == second.side && one.x < other.x + other.width &&
           other.x < one.x + one.width && one.y < other.y + other.height &&
           other.y < one.y + one.height;
}

static bool portal_fits(const Map *map, Portal portal) {
    if (map->portal_count == MAP_MOST_PORTALS ||
        share_a_side(portal.ends[0], portal.width, portal.ends[1], portal.width)) {
        return false;
    }
    for (const PortalEnd *end = portal.ends; end < portal.ends + 2; end++) {
        if (!is_on_map(map, *end, portal.width)) {
            return false;
        }
        for (int i = 0; i < 2 * map->portal_count; i++) {
            const Portal *other = &map->portals[i / 2];
            if (share_a_side(*end, portal.width, other->ends[i % 2], other->width)) {
                return false;
            }
        }
    }
    return true;
}

bool portal_add(Map *map, Symmetry symmetry, Portal portal) {
    if (!portal_fits(map, portal)) {
        return false;
    }
    Transforms images = symmetry_transforms(symmetry, map);
    for (int i = 0; i < images.count; i++) {
        Portal image = transform_portal(images.items[i], map, portal);
        if (portal_fits(map, image)) {
            map->portals = alloc_resize(map->portals, (size_t)map->portal_count + 1, sizeof image);
            map->portals[map->portal_count++] = image;
        }
    }
    return true;
}

static bool is_image_of(const Map *map, Symmetry symmetry, Portal portal, const Portal *other) {
    Transforms images = symmetry_transforms(symmetry, map);
    for (int i = 0; i < images.count; i++) {
        Portal image = transform_portal(images.items[i], map, portal);
        Portal reversed = {{image.ends[1], image.ends[0]}, image.width, image.mirror};
        if (portals_are_equal(&image, other) || portals_are_equal(&reversed, other)) {
            return true;
        }
    }
    return false;
}

void portal_remove(Map *map, Symmetry symmetry, int index) {
    Portal removed = map->portals[index];
    int kept = 0;
    for (int i = 0; i < map->portal_count; i++) {
        if (!is_image_of(map, symmetry, removed, &map->portals[i])) {
            map->portals[kept++] = map->portals[i];
        }
    }
    map->portal_count = kept;
}

int portal_replace(Map *map, Symmetry symmetry, int index, Portal portal) {
    Map changed = map_copy(map);
    portal_remove(&changed, symmetry, index);
    int added = changed.portal_count;
    if (!portal_add(&changed, symmetry, portal)) {
        map_free(&changed);
        return -1;
    }
    index = min_int(index, added);
    memmove(changed.portals + index + 1, changed.portals + index,
            (size_t)(added - index) * sizeof portal);
    changed.portals[index] = portal;
    map_free(map);
    *map = changed;
    return index;
}

static bool fixture_fits(const Map *map, Fixture fixture) {
    if (map->fixture_count == MAP_MOST_FIXTURES || fixture.width > MAP_WIDEST_FIXTURE ||
        !is_on_map(map, fixture.place, fixture.width)) {
        return false;
    }
    for (int i = 0; i < map->fixture_count; i++) {
        const Fixture *other = &map->fixtures[i];
        if (other->kind == fixture.kind &&
            share_a_side(fixture.place, fixture.width, other->place, other->width)) {
            return false;
        }
    }
    return true;
}

static Fixture image_of(Transform transform, const Map *map, Fixture fixture) {
    fixture.place = transform_end(transform, map, fixture.place, fixture.width);
    return fixture;
}

bool fixture_add(Map *map, Symmetry symmetry, Fixture fixture) {
    if (!fixture_fits(map, fixture)) {
        return false;
    }
    Transforms images = symmetry_transforms(symmetry, map);
    for (int i = 0; i < images.count; i++) {
        Fixture image = image_of(images.items[i], map, fixture);
        if (fixture_fits(map, image)) {
            map->fixtures[map->fixture_count++] = image;
        }
    }
    return true;
}

void fixture_remove(Map *map, Symmetry symmetry, int index) {
    Fixture removed = map->fixtures[index];
    Transforms images = symmetry_transforms(symmetry, map);
    for (const Transform *each = images.items; each < images.items + images.count; each++) {
        Fixture image = image_of(*each, map, removed);
        int kept = 0;
        for (int i = 0; i < map->fixture_count; i++) {
            if (!fixtures_are_equal(&image, &map->fixtures[i])) {
                map->fixtures[kept++] = map->fixtures[i];
            }
        }
        map->fixture_count = kept;
    }
}
