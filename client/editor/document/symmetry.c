#include "document/symmetry.h"

#include "base/numbers.h"

Spot transform_spot(Transform transform, const Map *map, Spot spot) {
    Spot size = {map->width, map->height};
    if (transform.swaps) {
        spot = (Spot){spot.y, spot.x};
        size = (Spot){size.y, size.x};
    }
    return (Spot){transform.flips_x ? size.x - 1 - spot.x : spot.x,
                  transform.flips_y ? size.y - 1 - spot.y : spot.y};
}

PortalEnd transform_end(Transform transform, const Map *map, PortalEnd end, int width) {
    bool runs_east = side_dx(end.side) == 0;
    Spot first = transform_spot(transform, map, (Spot){end.x, end.y});
    Spot last = transform_spot(
        transform, map,
        (Spot){end.x + (runs_east ? width - 1 : 0), end.y + (runs_east ? 0 : width - 1)});
    Spot beyond = transform_spot(transform, map,
                                 (Spot){end.x + side_dx(end.side), end.y + side_dy(end.side)});
    Side side = SIDE_NORTH;
    while (first.x + side_dx(side) != beyond.x || first.y + side_dy(side) != beyond.y) {
        side = side_rotated(side, 1);
    }
    return (PortalEnd){min_int(first.x, last.x), min_int(first.y, last.y), side};
}

Portal transform_portal(Transform transform, const Map *map, Portal portal) {
    for (int i = 0; i < 2; i++) {
        portal.ends[i] = transform_end(transform, map, portal.ends[i], portal.width);
    }
    return portal;
}

Transforms symmetry_transforms(Symmetry symmetry, const Map *map) {
    const Transform same = {0};
    const Transform upside_down = {.flips_y = true};
    const Transform half_turn = {.flips_x = true, .flips_y = true};
    switch (symmetry) {
    case SYMMETRY_LEFT_RIGHT:
        return (Transforms){{same, MIRROR_IMAGE}, 2};
    case SYMMETRY_TOP_BOTTOM:
        return (Transforms){{same, upside_down}, 2};
    case SYMMETRY_BOTH_WAYS:
        return (Transforms){{same, MIRROR_IMAGE, upside_down, half_turn}, 4};
    case SYMMETRY_HALF_TURN:
        return (Transforms){{same, half_turn}, 2};
    case SYMMETRY_QUARTER_TURNS:
        return (Transforms){{same, half_turn, QUARTER_TURN, {.swaps = true, .flips_y = true}},
                            map->width == map->height ? 4 : 2};
    default:
        return (Transforms){{same}, 1};
    }
}
