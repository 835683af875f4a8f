#include "scene/culling.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <stdlib.h>

enum {
    LARGE_MAP_CELLS = 160 * 160,
    LEAST_DISTRICT_CELLS = 8,
    MOST_DISTRICTS_ACROSS = 32,
    SIDE_PLANES = 4,
    SEGMENTS_BETWEEN_LOOKS = 3
};
// On a large map things are drawn this far off: in distances of the camera, and at most in cells.
static const float SIGHT = 1.4f;
static const float LONGEST_SIGHT = 60;
// This many cells allow for what stands on the floor, or leans out of its district.
static const float MARGIN = 2.5f;
// Nothing on floor that faces away by this cosine is tall enough to be seen.
static const float OVER_THE_HORIZON = -0.4f;
static const float DEPTH_PER_STEP = 10;

void culling_init(Culling *culling, const Map *map) {
    int size =
        max_int(LEAST_DISTRICT_CELLS, max_int(map->width, map->height) / MOST_DISTRICTS_ACROSS);
    int columns = max_int(map->width / size, 1);
    int rows = max_int(map->height / size, 1);
    *culling = (Culling){
        .columns = columns,
        .rows = rows,
        .district_size = v2((float)map->width / (float)columns, (float)map->height / (float)rows),
        .is_large = map_cell_count(map) > LARGE_MAP_CELLS,
        .districts = alloc_zeroed((size_t)columns * rows, sizeof(District)),
        .order = alloc_zeroed((size_t)columns * rows, sizeof(DistrictInView)),
    };
}

void culling_free(Culling *culling) {
    free(culling->districts);
    free(culling->order);
}

// Finds the district's ball. Returns the cosine of how squarely any part of its side `outside`
// faces the eye.
static float measure(Culling *culling, Shape shape, int index, vec3s eye, float outside) {
    float facing = -1;
    District *district = &culling->districts[index];
    div_t place = div(index, culling->columns);
    *district = (District){0};
    // A large map's districts hardly bend, so their middles and corners will do.
    static const vec2s SAMPLES[] = {{{0.5f, 0.5f}}, {{0, 0}},    {{1, 0}},    {{0, 1}},   {{1, 1}},
                                    {{0.5f, 0}},    {{0, 0.5f}}, {{1, 0.5f}}, {{0.5f, 1}}};
    int sample_count = culling->is_large ? 5 : COUNT_OF(SAMPLES);
    for (int sample = 0; sample < sample_count; sample++) {
        vec2s point = add2(v2((float)place.rem, (float)place.quot), SAMPLES[sample]);
        mat4s frame = shape_frame(shape, glms_vec2_mul(point, culling->district_size));
        if (sample == 0) {
            district->centre = frame_position(frame);
        }
        district->radius =
            fmaxf(district->radius, distance3(district->centre, frame_position(frame)) +
                                        MARGIN * length3(frame_up(frame)));
        facing = fmaxf(facing, outside * dot3(unit3(frame_up(frame)),
                                              unit3(sub3(eye, frame_position(frame)))));
    }
    return facing;
}

// What is far on foot is drawn behind the rest, however near the eye it is.
static float depth_of(const Culling *culling, const Scene *scene, int index, vec3s eye) {
    div_t place = div(index, culling->columns);
    vec2s middle =
        times2(v2((float)place.rem + 0.5f, (float)place.quot + 0.5f), culling->district_size);
    float on_foot = fminf(shape_distance(scene->shape, middle), 2 * scene->near_cells);
    return distance3(culling->districts[index].centre, eye) +
           DEPTH_PER_STEP * scene->priority * on_foot;
}

static int compare_nearest_first(const void *first, const void *second) {
    const DistrictInView *a = first;
    const DistrictInView *b = second;
    if (a->depth == b->depth) {
        return a->index - b->index;
    }
    return a->depth > b->depth ? 1 : -1;
}

static bool is_in_picture(const Culling *culling, vec3s centre, float radius) {
    for (int plane = 0; plane < SIDE_PLANES; plane++) {
        if (glms_vec4_dot(culling->planes[plane], v4(centre, 1)) <= -radius) {
            return false;
        }
    }
    return true;
}

void culling_update(Culling *culling, const Scene *scene, float aspect) {
    bool on_surface = scene->view == VIEW_SURFACE;
    culling->checks_points = culling->is_large && on_surface;
    culling->shape = scene->shape;
    glms_frustum_planes(scene_view_projection(scene, aspect), culling->planes);
    vec3s eye = camera_eye(&scene->camera);
    float sight =
        fminf(SIGHT * scene->camera.now.distance * fmaxf(aspect / 1.8f, fmaxf(1 / aspect, 1)),
              LONGEST_SIGHT);

    float outside = shape_outside(scene->shape);
    bool hides_far_side = shape_has_inside(scene->shape) && !map_is_a_band(scene_map(scene));
    culling->order_count = 0;
    for (int i = 0; i < culling->columns * culling->rows; i++) {
        District *district = &culling->districts[i];
        if (on_surface) {
            float facing = measure(culling, scene->shape, i, eye, outside);
            district->near =
                !culling->is_large || length3(district->centre) < sight + district->radius;
            district->in_view = (!hides_far_side || facing > OVER_THE_HORIZON) &&
                                is_in_picture(culling, district->centre, district->radius);
        } else {
            district->near = true;
            district->in_view = true;
        }
        if (district->in_view) {
            culling->order[culling->order_count++] =
                (DistrictInView){.index = i, .depth = depth_of(culling, scene, i, eye)};
        }
    }
    qsort(culling->order, (size_t)culling->order_count, sizeof(DistrictInView),
          compare_nearest_first);
}

int culling_district_at(const Culling *culling, vec2s point) {
    int column = clamp_int((int)(point.x / culling->district_size.x), 0, culling->columns - 1);
    int row = clamp_int((int)(point.y / culling->district_size.y), 0, culling->rows - 1);
    return row * culling->columns + column;
}

bool culling_holds_point(const Culling *culling, vec2s point, bool in_view) {
    const District *district = &culling->districts[culling_district_at(culling, point)];
    if (!district->near || (in_view && !district->in_view)) {
        return false;
    }
    if (!in_view || !culling->checks_points) {
        return true;
    }
    mat4s frame = shape_frame(culling->shape, point);
    return is_in_picture(culling, frame_position(frame),
                         (MARGIN + SEGMENTS_BETWEEN_LOOKS) * length3(frame_up(frame)));
}

bool culling_holds_snake(const Culling *culling, const Scene *scene, int id, bool in_view) {
    const SnakePose *pose = &scene->poses[id];
    const Snake *snake = &scene->match->world.snakes[id];
    if (!snake_pose_is_visible(pose)) {
        return false;
    }
    if (id == scene->followed || culling_holds_point(culling, pose->head.point, in_view)) {
        return true;
    }
    for (int number = snake_oldest_number(snake); number <= snake->head_number;
         number += SEGMENTS_BETWEEN_LOOKS) {
        vec2s point = cell_centre(scene_map(scene), snake_segment(snake, number).cell);
        if (culling_holds_point(culling, point, in_view)) {
            return true;
        }
    }
    return false;
}
