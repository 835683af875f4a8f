// Where a point of the map lies in space. Like surface.h, this text is both C and GLSL.
//
// In a fold the old surface uncurls into a flat sheet under the player, and that curls into the
// new one. The old links hold until the fold ends, so floor that the player can still reach over
// a seam stays where it was, and leaves the rest of the sheet.

// How a surface is magnified, and then turned, scaled and moved. scene/magnifier.h chooses it.
RECORD(Placement) {
    mat4s transform;
    // The focus runs from -1 to 1 across the map.
    vec2s focus;
    float strength;
};

RECORD(Shape) {
    // A surface is numbered as its topology is.
    int surface;
    // With 1 it is drawn as a true cylinder or Möbius strip. That cannot be magnified, so it is
    // only for looking at.
    int is_band;
    Placement placement;
    float width;
    float height;
    // The curl runs from 0 for a flat sheet to 1. At 1 the surface is closed, and the fields after
    // it are not used.
    float curl;
    // This is the focus, but it may lie a little past the map's edge.
    vec2s origin;
    // On the flat sheet, these are the x and z in space of a step on the map.
    vec2s flat_east;
    vec2s flat_south;
    // Floor within `held_cells` of the origin is joined by the seams of the topology `links`.
    int links;
    float held_cells;
};

SHARED vec2s shape_unit_point(Shape shape, vec2s point) {
    return v2(2.0f * point.x / shape.width - 1.0f, 2.0f * point.y / shape.height - 1.0f);
}

// Where a point is on the sheet.
RECORD(SheetPoint) {
    // The offset is from the origin, and the flips are those of any seam on the way there.
    vec2s offset;
    vec2s flips;
    float curl;
    // This is how many cells the point is from the focus, on foot.
    float distance;
    // This passes 1 where held floor parts from the rest, so that nothing is drawn stretched.
    float hidden;
};

SHARED float cells_in(vec2s offset, vec2s size) {
    vec2s way = times2(offset, size);
    return 0.5f * sqrtf(dot2(way, way));
}

SHARED Slide slide_from_origin(Shape shape, vec2s offset) {
    Slide slide;
    slide.point = add2(shape.origin, offset);
    slide.east = v2(1.0f, 0.0f);
    slide.south = v2(0.0f, 1.0f);
    return slide_onto_map(shape.surface, slide);
}

SHARED SheetPoint sheet_point_in_fold(Shape shape, vec2s p) {
    const float zip_lead = 0.3f;
    vec2s size = v2(shape.width, shape.height);
    SheetPoint at;
    at.offset = sub2(p, shape.origin);
    at.flips = v2(1.0f, 1.0f);
    float nearest = fminf(cells_in(at.offset, size), shape.held_cells);
    float second = 1e6f;
    for (int which = 1; which < 4; which++) {
        // Every point has the same three images to choose from, so none changes its choice unseen.
        vec2s flips = copy_flips(shape.links, near_copy(shape.links, p, which));
        vec2s copy = near_copy(shape.links, scale2(times2(flips, shape.origin), -1.0f), which);
        vec2s way = sub2(p, image_in_copy(shape.links, shape.origin, copy));
        float cells = shape.links == 0 ? 1e6f : cells_in(way, size);
        second = fminf(second, fmaxf(cells, nearest));
        if (cells < nearest) {
            nearest = cells;
            at.flips = flips;
            at.offset = times2(at.flips, way);
        }
    }
    float on_sheet = cells_in(at.offset, size);
    float on_surface = cells_between(shape.surface, slide_from_origin(shape, at.offset).point,
                                     shape.placement.focus, size);
    // What is near closes first and opens last, so the join runs along a seam as a zip's does.
    float lag = zip_lead * fminf(on_surface / cells_in(v2(1.0f, 1.0f), size), 1.0f);
    at.curl = fminf(shape.curl * (1.0f + zip_lead - lag), 1.0f);
    at.distance = glm_lerp(on_sheet, on_surface, at.curl);
    at.hidden =
        fmaxf(1.6f - 0.27f * (second - nearest), 0.0f) * glm_smoothstep(1.5f, 4.5f, on_sheet);
    // Until its own surface has opened, held floor has not parted from anything.
    if (shape.surface == shape.links) {
        at.hidden *= 1.0f - glm_smoothstep(0.9f, 1.0f, at.curl);
    }
    return at;
}

SHARED SheetPoint sheet_point(Shape shape, vec2s point) {
    vec2s p = shape_unit_point(shape, point);
    if (shape.curl < 1.0f) {
        return sheet_point_in_fold(shape, p);
    }
    SheetPoint at;
    at.offset = sub2(p, shape.origin);
    at.flips = v2(1.0f, 1.0f);
    at.curl = 1.0f;
    at.distance =
        cells_between(shape.surface, p, shape.placement.focus, v2(shape.width, shape.height));
    at.hidden = 0.0f;
    return at;
}

// The way in space of this many cells east and south, on the flat sheet.
SHARED vec3s flat_way(Shape shape, float east, float south) {
    vec2s way = add2(scale2(shape.flat_east, east), scale2(shape.flat_south, south));
    return v3(way.x, 0.0f, way.y);
}

// A sheet that is partly curled takes the part of the surface that is nearest to the origin, and
// makes up the rest of its size by lying flat.
SHARED Patch sheet_patch(Shape shape, SheetPoint at) {
    Slide slide = slide_from_origin(shape, scale2(at.offset, at.curl));
    vec2s size = v2(shape.width, shape.height);
    Patch part;
    if (shape.is_band == 1) {
        part = band_patch(shape.surface, slide.point, size);
    } else {
        part = magnified_patch(shape.surface, slide.point, size, shape.placement.focus,
                               shape.placement.strength);
    }
    mat4s transform = shape.placement.transform;
    float rest = 1.0f - at.curl;
    vec3s position = add3(apply_matrix(transform, part.position, 1.0f),
                          flat_way(shape, 0.5f * rest * shape.width * at.offset.x,
                                   0.5f * rest * shape.height * at.offset.y));
    vec3s east = add3(apply_matrix(transform, scale3(part.east, at.curl * slide.east.x), 0.0f),
                      flat_way(shape, rest, 0.0f));
    vec3s south = add3(apply_matrix(transform, scale3(part.south, at.curl * slide.south.y), 0.0f),
                       flat_way(shape, 0.0f, rest));
    return patch_of(position, scale3(east, at.flips.x), scale3(south, at.flips.y), 1.0f);
}

// The matrix that takes (map x, height, map y), measured from the point in cells, into space. Its
// columns are the east tangent, the normal, the south tangent and the position. The normal is as
// long as the cell is wide, so heights follow the local size, though not so far that they loom.
SHARED mat4s sheet_frame(Shape shape, SheetPoint at) {
    const float tallest = 1.5f;
    Patch part = sheet_patch(shape, at);
    vec3s east = part.east;
    vec3s south = part.south;
    vec3s normal = cross3(south, east);
    // In a fold the two tangents can line up, or cancel.
    if (dot3(normal, normal) < 1e-20f) {
        east = v3(1e-4f, 0.0f, 0.0f);
        south = v3(0.0f, 0.0f, 1e-4f);
        normal = cross3(south, east);
    }
    float shrink = fminf(sqrtf(2.0f / (dot3(east, east) + dot3(south, south))),
                         tallest / sqrtf(dot3(normal, normal)));
    return frame_of(east, scale3(normal, shrink), south, part.position);
}

SHARED mat4s shape_frame(Shape shape, vec2s point) {
    return sheet_frame(shape, sheet_point(shape, point));
}

// How far the point is from the focus, on foot.
SHARED float shape_distance(Shape shape, vec2s point) {
    return sheet_point(shape, point).distance;
}
