#include "ui/way_ahead.h"

enum { CORNERS = 4 };
static const vec2s CORNER_OFFSETS[CORNERS] = {
    {{-0.5f, -0.5f}}, {{0.5f, -0.5f}}, {{0.5f, 0.5f}}, {{-0.5f, 0.5f}}};
static const float HEAD_HEIGHT = 0.5f;

// What is partly behind the camera is not in the picture.
static void add_cell(WayAhead *way, const Canvas *canvas, const vec4s corners[CORNERS]) {
    vec2s least = v2(INFINITY, INFINITY);
    vec2s most = v2(-INFINITY, -INFINITY);
    for (int i = 0; i < CORNERS; i++) {
        if (corners[i].w <= 0) {
            return;
        }
        least = glms_vec2_minv(least, canvas_from_clip(canvas, corners[i]));
        most = glms_vec2_maxv(most, canvas_from_clip(canvas, corners[i]));
    }
    way->boxes[way->count++] = (Box){least.x, least.y, most.x - least.x, most.y - least.y};
}

static void add_frame(WayAhead *way, const Canvas *canvas, mat4s to_clip, mat4s frame,
                      float height) {
    vec4s corners[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        vec3s corner = apply_matrix(frame, v3(CORNER_OFFSETS[i].x, height, CORNER_OFFSETS[i].y), 1);
        corners[i] = glms_mat4_mulv(to_clip, v4(corner, 1));
    }
    add_cell(way, canvas, corners);
}

static void find_on_surface(WayAhead *way, const Canvas *canvas, const Scene *scene) {
    const SnakePose *pose = &scene->poses[scene->followed];
    const Map *map = scene_map(scene);
    mat4s to_clip = scene_view_projection(scene, canvas->width / canvas->height);
    mat4s head = pose->head.frame;
    float side = dot3(frame_up(head), sub3(camera_eye(&scene->camera), frame_position(head)));
    add_frame(way, canvas, to_clip, head, copysignf(HEAD_HEIGHT, side));
    Segment segment = pose->head_segment;
    for (int i = 0; i <= WAY_AHEAD_CELLS; i++) {
        add_frame(way, canvas, to_clip, shape_frame(scene->shape, cell_centre(map, segment.cell)),
                  0);
        Link link = space_gluing(map, scene->topology, segment.cell, segment.left_by);
        if (link.cell == CELL_NONE) {
            break;
        }
        segment = segment_through(link, false);
    }
}

// The unfolded view shows what lies ahead in one straight line, whatever links it goes through.
static void find_unfolded(WayAhead *way, const Canvas *canvas, const Scene *scene,
                          const InsideFrame *inside_frame) {
    const MapPose *head = &scene->inside_camera.head;
    for (int step = 0; step <= WAY_AHEAD_CELLS; step++) {
        vec2s centre = add2(head->origin, scale2(head->forward, (float)step));
        vec4s corners[CORNERS];
        for (int i = 0; i < CORNERS; i++) {
            corners[i] =
                glms_mat4_mulv(inside_frame->projection,
                               inside_frame_locate(inside_frame, inside_frame->unfolding.panes,
                                                   add2(centre, CORNER_OFFSETS[i]), 0));
        }
        add_cell(way, canvas, corners);
    }
}

WayAhead way_ahead_find(const Canvas *canvas, const Scene *scene, const InsideFrame *inside_frame) {
    WayAhead way = {0};
    if (scene->followed == SNAKE_NONE || !scene->poses[scene->followed].alive) {
        return way;
    }
    if (scene->view == VIEW_SURFACE) {
        find_on_surface(&way, canvas, scene);
    } else if (scene->view == VIEW_UNFOLDED) {
        find_unfolded(&way, canvas, scene, inside_frame);
    }
    return way;
}

static float gap_between(Box first, Box second) {
    vec2s apart = sub2(box_middle(first), box_middle(second));
    return fmaxf(fabsf(apart.x) - (first.width + second.width) / 2,
                 fabsf(apart.y) - (first.height + second.height) / 2);
}

float gap_to_nearest(Box box, const Box *others, int count) {
    float least = INFINITY;
    for (int i = 0; i < count; i++) {
        if (others[i].width > 0 && others[i].height > 0) {
            least = fminf(least, gap_between(box, others[i]));
        }
    }
    return least;
}
