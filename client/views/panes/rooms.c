#include "panes/rooms.h"

Curving rooms_curving(const Map *map) {
    float cosine = GLM_SQRT2f * cosf(GLM_PIf / (float)map->rooms_at_corner);
    float inradius = cosine < 1 ? acosf(cosine) : acoshf(cosine);
    float per_cell = 2 * inradius / (float)map->room_size;
    return (Curving){.curvature = copysignf(per_cell * per_cell, 1 - cosine),
                     .room_scale = sqrtf(fabsf(1 - cosine * cosine)) / cosine / inradius};
}

mat4s curved_translation(vec4s point, float curvature) {
    mat4s isometry = glms_mat4_identity();
    for (int i = 0; i < 3; i++) {
        float bend = -curvature * point.raw[i];
        isometry.col[i] = glms_vec4_add(isometry.col[i],
                                        v4(scale3(glms_vec3(point), bend / (1 + point.w)), bend));
    }
    isometry.col[3] = point;
    return isometry;
}

static CellBox room_of(const Map *map, Cell cell) {
    int size = map->room_size;
    int left = map_x(map, cell) / size * size;
    int top = map_y(map, cell) / size * size;
    return (CellBox){left, top, left + size, top + size};
}

static vec2s middle_of(CellBox room) {
    return v2((float)(room.left + room.right) / 2, (float)(room.top + room.bottom) / 2);
}

static void add_room(Unfolding *unfolding, Cell cell, MapPose map_pose, mat4s to_viewer) {
    const Map *map = unfolding->map;
    CellBox room = room_of(map, cell);
    map_pose.origin = middle_of(room);
    // Here the island only chooses the colour.
    int island = 1 + (room.top * map->width / map->room_size + room.left) / map->room_size;
    unfolding->sectors[unfolding->sector_count++] =
        (Sector){.pane = unfolding->pane_count,
                 .edges = {{.offset = 1}, {.offset = 1}, {.offset = 1}, {.offset = 1}},
                 .box = room};
    unfolding->panes[unfolding->pane_count++] =
        (Pane){.map_pose = map_pose, .to_viewer = to_viewer, .island = island, .box = room};
}

// Lines of cells bend where they cross into the next room, but its side is straight. So it is the
// viewer's right, which lies along that side as they cross, that fixes their facing.
static mat4s own_room_to_viewer(const Sightlines *from, vec2s middle, Curving curving) {
    vec2s offset = sub2(from->map_pose.origin, middle);
    vec2s beside = add2(offset, scale2(from->map_pose.right, 0.25f));
    vec4s head = curved_point(v3(offset.x, 0, offset.y), curving.curvature, curving.room_scale);
    vec3s right = unit3(seen_from(
        head, curved_point(v3(beside.x, 0, beside.y), curving.curvature, curving.room_scale),
        curving.curvature));
    bool mirrored = map_pose_is_mirrored(&from->map_pose);
    MapPose facing =
        map_pose_facing(middle, scale2(v2(right.z, -right.x), mirrored ? -1 : 1), mirrored);
    return glms_mat4_mul(
        map_pose_axes(&facing),
        curved_translation(v4(scale3(glms_vec3(head), -1), head.w), curving.curvature));
}

static bool is_new(const Unfolding *unfolding, vec4s middle) {
    for (const Pane *pane = unfolding->panes; pane < unfolding->panes + unfolding->pane_count;
         pane++) {
        if (glms_vec4_distance(pane->to_viewer.col[3], middle) < 1) {
            return false;
        }
    }
    return unfolding->pane_count < MOST_PANES;
}

// Adds the rooms beside this one, unless they are known, or their middles have a w of `most_w` or
// more.
static void add_neighbours(Unfolding *unfolding, const Space *space, const Pane *pane,
                           float curvature, float most_w) {
    const Map *map = &space->map;
    float size = (float)map->room_size;
    for (int side = 0; side < SIDE_COUNT; side++) {
        Cell cell = map_cell(map, side == SIDE_EAST ? pane->box.right - 1 : pane->box.left,
                             side == SIDE_SOUTH ? pane->box.bottom - 1 : pane->box.top);
        Link link = space_link(space, TOPOLOGY_PLANE, cell, side);
        MapPose turn =
            map_pose_through(map_pose_facing(v2(0, 0), v2(0, -1), false), map, cell, side, link);
        vec3s across = v3(size * (float)side_dx(side), 0, size * (float)side_dy(side));
        mat4s step = glms_mat4_mul(curved_translation(port(across, curvature), curvature),
                                   map_pose_axes(&turn));
        mat4s to_viewer = glms_mat4_mul(pane->to_viewer, step);
        if (to_viewer.m33 < most_w && is_new(unfolding, to_viewer.col[3])) {
            add_room(unfolding, link.cell, map_pose_through(pane->map_pose, map, cell, side, link),
                     to_viewer);
        }
    }
}

void rooms_unfold(Unfolding *unfolding, const InsideMap *inside_map, const Sightlines *from) {
    const Map *map = &inside_map->space->map;
    Curving curving = rooms_curving(map);
    float size = (float)map->room_size;
    // On a sphere w is never above 1, so every room is in sight.
    float most_w = coshf((from->sight + 0.6f * size) * sqrtf(fabsf(curving.curvature)));
    unfolding->map = map;
    unfolding->sight = from->sight;
    unfolding->pane_count = 0;
    unfolding->sector_count = 0;
    add_room(unfolding, from->cell, from->map_pose,
             own_room_to_viewer(from, middle_of(room_of(map, from->cell)), curving));
    for (int i = 0; i < unfolding->pane_count; i++) {
        add_neighbours(unfolding, inside_map->space, &unfolding->panes[i], curving.curvature,
                       most_w);
    }
}
