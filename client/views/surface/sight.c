#include "surface/sight.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <stdlib.h>

enum { NEAR_STEPS = 4, CLEAR_STEPS = 6, MOST_NEAR_CELLS = 2 * CLEAR_STEPS * (CLEAR_STEPS + 1) + 1 };
// A cell counts as seen if it is this many pixels across, in a picture of 720 rows.
static const float LEAST_PIXELS = 6;

typedef struct {
    const Scene *scene;
    const Target *target;
    const uint8_t *pixels;
    mat4s to_clip;
} Picture;

static vec2s pixel_of(const Picture *picture, vec3s position) {
    vec4s clip = glms_mat4_mulv(picture->to_clip, v4(position, 1));
    if (clip.w <= 0) {
        return v2(-1, -1);
    }
    return v2((0.5f + 0.5f * clip.x / clip.w) * (float)picture->target->width,
              (0.5f + 0.5f * clip.y / clip.w) * (float)picture->target->height);
}

static Cell cell_shown(const Picture *picture, vec2s at) {
    const Target *target = picture->target;
    if (!(at.x >= 0 && at.y >= 0 && at.x < (float)target->width && at.y < (float)target->height)) {
        return CELL_NONE;
    }
    const uint8_t *pixel =
        picture->pixels + 4 * ((size_t)at.y * (size_t)target->width + (size_t)at.x);
    return (pixel[0] | pixel[1] << 8 | pixel[2] << 16) - 1;
}

static bool is_seen(const Picture *picture, Cell cell) {
    const Scene *scene = picture->scene;
    mat4s frame = shape_frame(scene->shape, cell_centre(scene_map(scene), cell));
    vec3s centre = frame_position(frame);
    vec2s middle = pixel_of(picture, centre);
    vec2s east = sub2(pixel_of(picture, add3(centre, glms_vec3(frame.col[0]))), middle);
    vec2s south = sub2(pixel_of(picture, add3(centre, glms_vec3(frame.col[2]))), middle);
    float narrowest = fabsf(glms_vec2_cross(east, south)) / fmaxf(length2(east), length2(south));
    // This is about the top of a wall or a snake, on the camera's side.
    float height = copysignf(0.4f, dot3(frame_up(frame), sub3(camera_eye(&scene->camera), centre)));
    return narrowest * 720 >= LEAST_PIXELS * (float)picture->target->height &&
           (cell_shown(picture, middle) == cell ||
            cell_shown(picture, pixel_of(picture, add3(centre, scale3(frame_up(frame), height)))) ==
                cell);
}

static int count_ahead(const Picture *picture, Segment head) {
    const Space *space = picture->scene->match->world.space;
    for (int count = 0; count < MOST_CELLS_AHEAD; count++) {
        Link link = space_link(space, picture->scene->topology, head.cell, head.left_by);
        if (link.portal || link.cell == CELL_NONE || space->map.tiles[link.cell] == TILE_GAP) {
            break;
        }
        if (!is_seen(picture, link.cell)) {
            return count;
        }
        if (space_blocks(space, link)) {
            break;
        }
        head = segment_through(link, false);
    }
    return MOST_CELLS_AHEAD;
}

static bool is_listed(const Cell *cells, int count, Cell cell) {
    for (int i = 0; i < count; i++) {
        if (cells[i] == cell) {
            return true;
        }
    }
    return false;
}

// Lists the cells within `steps` of the head, over seams and through walls. Returns how many.
static int list_cells_within(const Scene *scene, Cell head, int steps,
                             Cell cells[MOST_NEAR_CELLS]) {
    cells[0] = head;
    int count = 1;
    int first = 0;
    for (int step = 0; step < steps; step++) {
        int end = count;
        for (int i = first; i < end; i++) {
            for (int side = 0; side < SIDE_COUNT; side++) {
                Cell cell = space_gluing(scene_map(scene), scene->topology, cells[i], side).cell;
                if (cell != CELL_NONE && !is_listed(cells, count, cell)) {
                    cells[count++] = cell;
                }
            }
        }
        first = end;
    }
    return count;
}

static float share_within(const Picture *picture, Cell head, int steps) {
    const Map *map = scene_map(picture->scene);
    Cell cells[MOST_NEAR_CELLS];
    int count = list_cells_within(picture->scene, head, steps, cells);
    int floors = 0;
    int seen = 0;
    for (int i = 0; i < count; i++) {
        if (map->tiles[cells[i]] == TILE_GAP) {
            continue;
        }
        floors++;
        if (is_seen(picture, cells[i])) {
            seen++;
        }
    }
    return (float)seen / (float)max_int(floors, 1);
}

Sight sight_measure(const Scene *scene, const Target *picture, const uint8_t *numbers) {
    Picture shown = {
        .scene = scene,
        .target = picture,
        .pixels = numbers,
        .to_clip = scene_view_projection(scene, (float)picture->width / (float)picture->height)};
    Segment head = scene->poses[scene->followed].head_segment;
    return (Sight){.cells_ahead = count_ahead(&shown, head),
                   .share_near = share_within(&shown, head.cell, NEAR_STEPS),
                   .share_around = share_within(&shown, head.cell, CLEAR_STEPS)};
}

void sight_count(SightCounts *counts, const Scene *scene, Sight sight) {
    if (scene->folding.progress < 1) {
        counts->ahead_in_folds[sight.cells_ahead]++;
    } else {
        counts->ahead[sight.cells_ahead]++;
        counts->near[(int)(sight.share_near * SHARE_STEPS)]++;
        counts->around[(int)(sight.share_around * SHARE_STEPS)]++;
    }
}

int sight_fifth_percentile(const int *counts, int size) {
    int64_t total = 0;
    for (int i = 0; i < size; i++) {
        total += counts[i];
    }
    int64_t below = 0;
    for (int i = 0; i < size; i++) {
        below += counts[i];
        if (below * 20 > total) {
            return i;
        }
    }
    return -1;
}
