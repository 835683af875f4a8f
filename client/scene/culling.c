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
// How far off things are drawn on a large map: in distances of the camera, and at most in cells.
static const float SIGHT = 1.4f;
static const float LONGEST_SIGHT = 60;
// In cells: for what stands on the floor, or leans out of its district.
static const float MARGIN = 2.5f;
// Nothing on floor that faces away by this cosine is tall enough to be seen.
static const float OVER_THE_HORIZON = -0.4f;
static const float DEPTH_PER_STEP = 10;

void culling_init(Culling *culling, const Map *map) {
    int size =
        max_int(LEAST_DISTRICT_CELLS, max_int(map->width, map->height) / MOST_DISTRICTS_ACROSS);
    int columns = max_int(map->width / size, 1);
    int rows = max_int(map->height / size, 1);
    *culling = (Culling){columns,
                         rows,
                         v2((float)map->width / (float)columns, (float)map->height / (float)rows),
                         map_cell_count(map) > LARGE_MAP_CELLS,
                         alloc_zeroed((size_t)columns * rows, sizeof(District)),
                         alloc_zeroed((size_t)columns * rows, sizeof(DistrictInView))};
}

void culling_free(Culling *culling) {
    free(culling->districts);
    free(culling->order);
}

// Returns how squarely any part of it faces the eye: a cosine, for the side `outside`.
static float measure(Culling *culling, Shape shape, int index, vec3s eye, float outside) {
    float facing = -1;
    District *district = &culling->districts[index];
    div_t place = div(index, culling->columns);
    *district = (District){0};
    // The middle comes first. A large map's districts hardly bend, so their corners will do.
    for (int sample = 4; sample < 13; sample++) {
        if (culling->is_large && sample % 9 % 2) {
            continue;
        }
        div_t halves = div(sample % 9, 3);
        vec2s point = v2((float)place.rem + 0.5f * (float)halves.rem,
                         (float)place.quot + 0.5f * (float)halves.quot);
        mat4s frame = shape_frame(shape, glms_vec2_mul(point, culling->district_size));
        district->centre = sample == 4 ? frame_position(frame) : district->centre;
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
    return a->depth == b->depth ? a->index - b->index : (a->depth > b->depth ? 1 : -1);
}

static bool is_in_picture(const Culling *culling, vec3s centre, float radius) {
    bool inside = true;
    for (int plane = 0; plane < SIDE_PLANES; plane++) {
        inside &= glms_vec4_dot(culling->planes[plane], v4(centre, 1)) > -radius;
    }
    return inside;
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
    // A quest has wide gaps to see through.
    bool hides_far_side = shape_has_inside(scene->shape) && !map_is_a_band(scene_map(scene)) &&
                          !match_is_quest(scene->match);
    culling->order_count = 0;
    for (int i = 0; i < culling->columns * culling->rows; i++) {
        District *district = &culling->districts[i];
        float facing = on_surface ? measure(culling, scene->shape, i, eye, outside) : 1;
        district->near = !on_surface || !culling->is_large ||
                         length3(district->centre) < sight + district->radius;
        district->in_view =
            (!hides_far_side || facing > OVER_THE_HORIZON) &&
            (!on_surface || is_in_picture(culling, district->centre, district->radius));
        culling->order[culling->order_count] =
            (DistrictInView){i, depth_of(culling, scene, i, eye)};
        culling->order_count += district->in_view;
    }
    qsort(culling->order, (size_t)culling->order_count, sizeof(DistrictInView),
          compare_nearest_first);
}

int culling_district_at(const Culling *culling, vec2s point) {
    return clamp_int((int)(point.y / culling->district_size.y), 0, culling->rows - 1) *
               culling->columns +
           clamp_int((int)(point.x / culling->district_size.x), 0, culling->columns - 1);
}

bool culling_holds_point(const Culling *culling, vec2s point, bool in_view) {
    const District *district = &culling->districts[culling_district_at(culling, point)];
    if (!district->near || !in_view || !district->in_view || !culling->checks_points) {
        return district->near && (district->in_view || !in_view);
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
    bool held = id == scene->followed || culling_holds_point(culling, pose->head.point, in_view);
    for (int number = snake_oldest_number(snake); !held && number <= snake->head_number;
         number += SEGMENTS_BETWEEN_LOOKS) {
        held = culling_holds_point(
            culling, cell_centre(scene_map(scene), snake_segment(snake, number).cell), in_view);
    }
    return held;
}
