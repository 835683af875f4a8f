#include "panes/unfolding.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <stdlib.h>

// Past this many openings in one wedge, the rest are not looked through.
enum {
    MOST_CANDIDATES = 96,
    MOST_ANGLES = 2 * MOST_CANDIDATES + 8,
    MOST_CORNERS = 4 + SECTOR_EDGES
};
static const HalfPlane EVERYWHERE = {.offset = 1};
// A sector must be narrower than a half turn to be convex.
static const float WIDEST_SECTOR = 3.14f;
static const float NARROWEST_SECTOR = 1e-5f;

static float depth_in(HalfPlane edge, vec2s offset) {
    return dot2(edge.normal, offset) + edge.offset;
}

bool sector_touches(const Unfolding *unfolding, const Sector *sector, vec2s point, float reach) {
    CellBox box = sector->box;
    if (point.x + reach < (float)box.left || point.x - reach > (float)box.right ||
        point.y + reach < (float)box.top || point.y - reach > (float)box.bottom) {
        return false;
    }
    vec2s offset = sub2(point, unfolding->panes[sector->pane].map_pose.origin);
    for (const HalfPlane *edge = sector->edges; edge < sector->edges + SECTOR_EDGES; edge++) {
        if (depth_in(*edge, offset) < -reach * (fabsf(edge->normal.x) + fabsf(edge->normal.y))) {
            return false;
        }
    }
    return unfolding->map->room_size || length2(offset) < unfolding->sight + reach;
}

// The viewer's side of the opening's line.
static HalfPlane before(const Pane *pane, const Opening *opening) {
    vec2s out = side_vector((int)opening->side);
    return (HalfPlane){.normal = scale2(out, -1),
                       .offset = dot2(out, sub2(opening->ends[0], pane->map_pose.origin))};
}

// Cuts a segment down to its part in the half-plane. Returns whether any is left.
static bool cut_segment(vec2s ends[2], HalfPlane edge) {
    float depths[] = {depth_in(edge, ends[0]), depth_in(edge, ends[1])};
    if ((depths[0] < 0) != (depths[1] < 0)) {
        ends[depths[0] < 0 ? 0 : 1] =
            glms_vec2_lerp(ends[0], ends[1], depths[0] / (depths[0] - depths[1]));
    }
    return depths[0] >= 0 || depths[1] >= 0;
}

static CellBox box_of_sector(const Pane *pane, const Sector *sector, CellBox island, float sight) {
    vec2s origin = pane->map_pose.origin;
    vec2s low =
        glms_vec2_maxv(sub2(v2((float)island.left, (float)island.top), origin), v2(-sight, -sight));
    vec2s high = glms_vec2_minv(sub2(v2((float)island.right, (float)island.bottom), origin),
                                v2(sight, sight));
    vec2s corners[2 * MOST_CORNERS] = {low, v2(high.x, low.y), high, v2(low.x, high.y)};
    int count = low.x < high.x && low.y < high.y ? 4 : 0;
    for (const HalfPlane *edge = sector->edges; edge < sector->edges + SECTOR_EDGES; edge++) {
        vec2s kept[2 * MOST_CORNERS];
        int kept_count = 0;
        for (int i = 0; i < count && kept_count < MOST_CORNERS; i++) {
            vec2s ends[] = {corners[i], corners[(i + 1) % count]};
            bool leaves = depth_in(*edge, ends[1]) < 0;
            if (cut_segment(ends, *edge)) {
                kept[kept_count++] = ends[0];
                if (leaves) {
                    kept[kept_count++] = ends[1];
                }
            }
        }
        count = kept_count;
        for (int i = 0; i < count; i++) {
            corners[i] = kept[i];
        }
    }
    CellBox box = {0};
    for (int i = 0; i < count; i++) {
        int x = clamp_int((int)(origin.x + corners[i].x), island.left, island.right - 1);
        int y = clamp_int((int)(origin.y + corners[i].y), island.top, island.bottom - 1);
        box = box_union(box, (CellBox){x, y, x + 1, y + 1});
    }
    return box;
}

// The work on one pane.
typedef struct {
    Unfolding *unfolding;
    const InsideMap *inside_map;
    int index;
    Pane *pane;
    const Opening *candidates[MOST_CANDIDATES];
    int candidate_count;
    // Between two of these, in order, one opening is the nearest all the way.
    float angles[MOST_ANGLES];
    int angle_count;
} Sweep;

static void add_angle(Sweep *sweep, float angle) {
    const float *limits = sweep->pane->angles;
    float middle = (limits[0] + limits[1]) / 2;
    sweep->angles[sweep->angle_count++] =
        glm_clamp(middle + remainderf(angle - middle, TAU), limits[0], limits[1]);
}

static HalfPlane wedge_edge(const Pane *pane, float angle, bool first) {
    return (HalfPlane){
        .normal = map_pose_direction(&pane->map_pose, angle + (first ? GLM_PI_2f : -GLM_PI_2f))};
}

// Returns whether any of the segment lies in the pane's wedge, beyond its entry.
static bool reaches_into_wedge(const Pane *pane, vec2s from, vec2s to) {
    const HalfPlane edges[] = {
        {.normal = pane->entry.normal, .offset = pane->entry.offset - 0.01f},
        wedge_edge(pane, pane->angles[0], true),
        wedge_edge(pane, pane->angles[1], false),
    };
    vec2s ends[] = {from, to};
    for (int i = 0; i < COUNT_OF(edges); i++) {
        if (!cut_segment(ends, edges[i])) {
            return false;
        }
    }
    return true;
}

static void consider(Sweep *sweep, const Opening *opening) {
    const Pane *pane = sweep->pane;
    vec2s origin = pane->map_pose.origin;
    vec2s ends[] = {sub2(opening->ends[0], origin), sub2(opening->ends[1], origin)};
    vec2s nearest = glms_vec2_minv(glms_vec2_maxv(v2(0, 0), ends[0]), ends[1]);
    if (before(pane, opening).offset <= 0 || length2(nearest) > sweep->unfolding->sight) {
        return;
    }
    if (pane->depth == 0 || reaches_into_wedge(pane, ends[0], ends[1])) {
        sweep->candidates[sweep->candidate_count++] = opening;
        add_angle(sweep, map_pose_angle_to(&pane->map_pose, opening->ends[0]));
        add_angle(sweep, map_pose_angle_to(&pane->map_pose, opening->ends[1]));
    }
}

// Returns NULL if the ray meets none.
static const Opening *nearest_opening(const Sweep *sweep, float angle) {
    const Pane *pane = sweep->pane;
    vec2s ray = map_pose_direction(&pane->map_pose, angle);
    const Opening *nearest = NULL;
    float least = INFINITY;
    for (int i = 0; i < sweep->candidate_count; i++) {
        const Opening *opening = sweep->candidates[i];
        HalfPlane line = before(pane, opening);
        float speed = -dot2(line.normal, ray);
        float distance = speed > 0 ? line.offset / speed : INFINITY;
        if (distance >= least || depth_in(pane->entry, scale2(ray, distance)) < 0) {
            continue;
        }
        int axis = side_dx(opening->side) ? 1 : 0;
        float along = pane->map_pose.origin.raw[axis] + distance * ray.raw[axis];
        if (along >= opening->ends[0].raw[axis] && along <= opening->ends[1].raw[axis]) {
            least = distance;
            nearest = opening;
        }
    }
    return nearest;
}

static void add_child(Sweep *sweep, const Opening *opening, float from, float to) {
    Unfolding *unfolding = sweep->unfolding;
    const Pane *parent = sweep->pane;
    if (unfolding->pane_count == MOST_PANES || parent->depth == DEEPEST_PANE) {
        return;
    }
    MapPose map_pose = map_pose_through(parent->map_pose, unfolding->map, opening->cell,
                                        opening->side, opening->link);
    unfolding->panes[unfolding->pane_count++] = (Pane){
        .map_pose = map_pose,
        .to_viewer = map_pose_axes(&map_pose),
        .island = sweep->inside_map->island_of_cell[opening->link.cell],
        .beyond_seam = parent->beyond_seam || !opening->link.portal,
        .parent = sweep->index,
        .depth = parent->depth + 1,
        .angles = {from, to},
        .entry = {.normal = side_vector((int)side_opposite(opening->link.entry)),
                  .offset = -before(parent, opening).offset},
    };
}

static void add_wedge(Sweep *sweep, const Opening *exit, float from, float to) {
    Unfolding *unfolding = sweep->unfolding;
    Pane *pane = sweep->pane;
    int parts = 1 + (int)((to - from) / WIDEST_SECTOR);
    float width = (to - from) / (float)parts;
    for (int i = 0; i < parts && unfolding->sector_count < MOST_SECTORS; i++) {
        float start = from + (float)i * width;
        Sector sector = {.pane = sweep->index,
                         .edges = {wedge_edge(pane, start, true),
                                   wedge_edge(pane, start + width, false), pane->entry,
                                   exit ? before(pane, exit) : EVERYWHERE}};
        sector.box = box_of_sector(pane, &sector, sweep->inside_map->islands[pane->island],
                                   unfolding->sight);
        if (!box_is_empty(sector.box)) {
            unfolding->sectors[unfolding->sector_count++] = sector;
            pane->box = box_union(pane->box, sector.box);
        }
    }
    if (exit) {
        add_child(sweep, exit, from, to);
    }
}

static int compare_angles(const void *first, const void *second) {
    float difference = *(const float *)first - *(const float *)second;
    return (difference > 0) - (difference < 0);
}

static void sweep_pane(Sweep *sweep, const Openings *openings) {
    const Pane *pane = sweep->pane;
    for (int i = 0; i < openings->count && sweep->candidate_count < MOST_CANDIDATES; i++) {
        if (openings->items[i].island == pane->island) {
            consider(sweep, &openings->items[i]);
        }
    }
    sweep->angles[sweep->angle_count++] = pane->angles[1];
    qsort(sweep->angles, (size_t)sweep->angle_count, sizeof(float), compare_angles);
    float start = pane->angles[0];
    float end = start;
    const Opening *exit = NULL;
    for (const float *angle = sweep->angles; angle < sweep->angles + sweep->angle_count; angle++) {
        if (*angle - end < NARROWEST_SECTOR) {
            continue;
        }
        const Opening *next = nearest_opening(sweep, (end + *angle) / 2);
        if (next != exit && end > start) {
            add_wedge(sweep, exit, start, end);
            start = end;
        }
        exit = next;
        end = *angle;
    }
    if (end > start) {
        add_wedge(sweep, exit, start, end);
    }
}

void unfolding_build(Unfolding *unfolding, const InsideMap *inside_map, const Sightlines *from) {
    unfolding->map = &inside_map->space->map;
    unfolding->sight = from->sight;
    unfolding->panes[0] = (Pane){
        .map_pose = from->map_pose,
        .to_viewer = map_pose_axes(&from->map_pose),
        .island = inside_map->island_of_cell[from->cell],
        .angles = {from->angles[0], from->angles[1]},
        .entry = EVERYWHERE,
    };
    unfolding->pane_count = 1;
    unfolding->sector_count = 0;
    for (int index = 0; index < unfolding->pane_count; index++) {
        Sweep sweep = {.unfolding = unfolding,
                       .inside_map = inside_map,
                       .index = index,
                       .pane = &unfolding->panes[index]};
        sweep_pane(&sweep, &inside_map->openings[from->topology]);
    }
}
