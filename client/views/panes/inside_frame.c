#include "panes/inside_frame.h"

static const float SIGHT = 36;
static const float CAVE_SIGHT = 27;
// This sight is in radii of curvature. Further off, rooms are too many and too small.
static const float HYPERBOLIC_SIGHT = 2.5f;
static const float NEAREST = 0.1f;
static const Mount FIRST_PERSON = {.focus = {{0, 1.25f, 0}},
                                   .pitch = 0.17f,
                                   .spread = 0.66f,
                                   .wall_height = 3.2f,
                                   .lamp_height = 6};
enum { SCREEN_CAMERA_CELLS = 6 };

static Curving curving_of(const Scene *scene) {
    const Map *map = scene_map(scene);
    return map->room_size ? rooms_curving(map)
                          : (Curving){.curvature = scene->inside_camera.curvature};
}

// The distance whose sine, in this space, is `sine`.
static float arc_of(float sine, float curvature) {
    float root = sqrtf(fabsf(curvature));
    if (root == 0) {
        return sine;
    }
    return (curvature > 0 ? asinf(root * sine) : asinhf(root * sine)) / root;
}

// Going further off does not show more of a curved plane, so there the camera widens instead.
static Mount mount_above(const Scene *scene) {
    const InsideCamera *inside_camera = &scene->inside_camera;
    float curvature = curving_of(scene).curvature;
    bool cave = scene_map(scene)->field[0];
    float flat = (cave ? 14 : UNFOLDED_DISTANCE) * inside_camera->zoom;
    float sine = flat / sqrtf(1 + 1.1f * flat * flat * fabsf(curvature));
    float bent = 1 - sine / flat;
    return (Mount){.shift = add2(inside_camera->lag, inside_camera->correction),
                   .yaw = inside_camera->yaw,
                   .focus = v3(0, 0, (-4 + 2 * bent) * (1 - inside_camera->steadiness)),
                   .pitch =
                       glm_rad((cave ? 38 : 52) + fmaxf(30 * bent, 14 * inside_camera->steadiness)),
                   .distance = arc_of(sine, curvature),
                   .spread = fminf((cave ? 0.54f : 0.46f) * (1 + 0.8f * (flat / sine - 1)), 1.5f),
                   .wall_height = 0.75f,
                   .lamp_height = 9};
}

Mount mount_of_scene(const Scene *scene) {
    if (scene->view == VIEW_UNFOLDED) {
        return mount_above(scene);
    }
    Mount mount = FIRST_PERSON;
    // A puzzle has to be seen to be solved. Where there are portals, tall walls hide their wedges.
    if (match_rules(scene->match)->shows_whole_board && scene_map(scene)->portal_count == 0) {
        mount.focus = v3(0, 3.2f, 2.2f);
        mount.pitch = 0.55f;
        mount.wall_height = 0.9f;
    }
    mount.shift = scene->inside_camera.correction;
    mount.yaw = scene->inside_camera.yaw;
    mount.spread *= 1 + 0.3f * (scene->inside_camera.zoom - 1);
    return mount;
}

static mat4s moved(mat4s place, vec3s offset, float curvature) {
    return glms_mat4_mul(place, curved_translation(port(offset, curvature), curvature));
}

static mat4s place_camera(const Mount *mount, float curvature) {
    mat4s place = moved(glms_mat4_identity(), v3(mount->shift.x, 0, -mount->shift.y), curvature);
    place = moved(glms_rotate_y(place, -mount->yaw), mount->focus, curvature);
    return moved(glms_rotate_x(place, -mount->pitch), v3(0, 0, mount->distance), curvature);
}

vec3s mount_flat_eye(const Mount *mount) {
    return frame_position(place_camera(mount, 0));
}

// This is the usual matrix, with cotangents of the near and far distances for their reciprocals. A
// cotangent keeps falling past a quarter turn, so one pass reaches nearly to the antipode.
static mat4s project_curved(float spread, float aspect, float curvature) {
    float far = curvature > 0 ? -40 * sqrtf(curvature) : 0;
    float near = 1 / NEAREST;
    // A tall window widens the view, rather than losing the sides.
    spread /= fminf(aspect, 1);
    return (mat4s){.m00 = 1 / (spread * aspect),
                   .m11 = 1 / spread,
                   .m22 = (near + far) / (far - near),
                   .m23 = -1,
                   .m32 = 2 / (far - near)};
}

static float sight_on(const Map *map, Curving curving) {
    if (map->room_size) {
        return (curving.curvature < 0 ? HYPERBOLIC_SIGHT : 2 * GLM_PIf) /
               sqrtf(fabsf(curving.curvature));
    }
    // A small map would repeat more often than there are panes.
    return fminf(map->field[0] ? CAVE_SIGHT : SIGHT, 2.2f * sqrtf((float)map_cell_count(map)) + 3);
}

// Returns how far to each side of its facing the camera can see, as an angle.
static float half_angle_of(const Mount *mount, mat4s projection) {
    if (mount->distance > 0 || mount->focus.z > 0) {
        return GLM_PIf;
    }
    // A camera over the head sees only forwards. The bottom corners are its widest rays.
    float corner =
        atan2f(1 / projection.m00, cosf(mount->pitch) - sinf(mount->pitch) / projection.m11);
    return fminf(0.25f + corner, GLM_PIf);
}

static void build(InsideFrame *inside_frame, const InsideMap *inside_map, const Scene *scene,
                  Sightlines from, float aspect) {
    const Map *map = scene_map(scene);
    const Mount *mount = &inside_frame->mount;
    float curvature = inside_frame->curving.curvature;
    mat4s camera = place_camera(mount, curvature);
    inside_frame->view = glms_mat4_inv(camera);
    inside_frame->projection = project_curved(mount->spread, aspect, curvature);
    inside_frame->eye = camera.col[3];
    inside_frame->lamp =
        place_camera(&(Mount){.yaw = mount->yaw, .focus = v3(-2, mount->lamp_height, -1)},
                     curvature)
            .col[3];
    float half_angle = half_angle_of(mount, inside_frame->projection);
    from.topology = scene->topology;
    from.sight = sight_on(map, inside_frame->curving);
    from.angles[0] = mount->yaw - half_angle;
    from.angles[1] = mount->yaw + half_angle;
    if (map->room_size) {
        rooms_unfold(&inside_frame->unfolding, inside_map, &from);
    } else {
        unfolding_build(&inside_frame->unfolding, inside_map, &from);
    }
    inside_frame->haze =
        from.sight * glm_lerp(0.45f, 1, glm_smoothstep(0, 1, scene->inside_camera.opening));
    inside_frame->seam_haze = inside_frame->haze * fmaxf(1 - scene->unsettled_seams, 0.01f);
}

void inside_frame_of_scene(InsideFrame *inside_frame, const InsideMap *inside_map,
                           const Scene *scene, Mount mount, float aspect) {
    inside_frame->curving = curving_of(scene);
    inside_frame->mount = mount;
    build(inside_frame, inside_map, scene,
          (Sightlines){.cell = scene->inside_camera.cell, .map_pose = scene->inside_camera.head},
          aspect);
    if (mount.distance > 0) {
        inside_frame->projection = scene_fit_projection(scene, inside_frame->projection);
    }
}

void inside_frame_of_screen(InsideFrame *inside_frame, const InsideMap *inside_map,
                            const Scene *scene, const Fixture *screen, float aspect) {
    const Space *space = inside_map->space;
    Side side = screen->place.side;
    Cell cell = portal_end_cell(&space->map, screen->place, screen->width / 2);
    for (int i = 0; i < SCREEN_CAMERA_CELLS; i++) {
        Link link = space_link(space, TOPOLOGY_PLANE, cell, side_opposite(side));
        if (space_blocks(space, link) || link.portal) {
            break;
        }
        cell = link.cell;
    }
    inside_frame->curving = space->map.room_size ? rooms_curving(&space->map) : (Curving){0};
    inside_frame->mount = FIRST_PERSON;
    inside_frame->mount.focus.y = 2.3f;
    inside_frame->mount.spread = 0.45f;
    inside_frame->mount.yaw = 0.12f * (float)sin(0.5 * scene->clock);
    build(inside_frame, inside_map, scene,
          (Sightlines){.cell = cell,
                       .map_pose = map_pose_facing(cell_centre(&space->map, cell),
                                                   side_vector((int)side), false)},
          aspect);
}

vec4s inside_frame_locate(const InsideFrame *inside_frame, const Pane *pane, vec2s point,
                          float height) {
    vec2s offset = sub2(point, pane->map_pose.origin);
    vec4s place = curved_point(v3(offset.x, height, offset.y), inside_frame->curving.curvature,
                               inside_frame->curving.room_scale);
    return glms_mat4_mulv(inside_frame->view, glms_mat4_mulv(pane->to_viewer, place));
}

bool inside_frame_shows(const InsideFrame *inside_frame, const Pane *pane, vec2s point,
                        float radius) {
    vec4s place = inside_frame_locate(inside_frame, pane, point, 0);
    // Most of a hyperbolic disc is its rim, where the haze has all but hidden everything.
    if (inside_frame->curving.room_scale > 0 &&
        place.w > coshf(0.85f * HYPERBOLIC_SIGHT) * inside_frame->eye.w) {
        return false;
    }
    vec4s clip = glms_mat4_mulv(inside_frame->projection, place);
    // Curving stretches things sideways, by about as much as w grows.
    float reach = radius * (1 + 0.5f * fmaxf(fabsf(place.w), 1));
    return fabsf(clip.x) < clip.w + reach * (1 + inside_frame->projection.m00) &&
           fabsf(clip.y) < clip.w + reach * (1 + inside_frame->projection.m11);
}

const Pane *inside_frame_next_image(const InsideFrame *inside_frame, vec2s point, float radius,
                                    int *sector) {
    const Unfolding *unfolding = &inside_frame->unfolding;
    while (*sector < unfolding->sector_count) {
        const Sector *candidate = &unfolding->sectors[*sector];
        int index = candidate->pane;
        ++*sector;
        // The viewer's own head is on the tip of every wedge, give or take its inset.
        if (!sector_touches(unfolding, candidate, point, 0.003f)) {
            continue;
        }
        while (*sector < unfolding->sector_count && unfolding->sectors[*sector].pane == index) {
            ++*sector;
        }
        if (inside_frame_shows(inside_frame, &unfolding->panes[index], point, radius)) {
            return &unfolding->panes[index];
        }
    }
    return NULL;
}
