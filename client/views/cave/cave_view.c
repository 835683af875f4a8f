#include "cave/cave_view.h"

#include <stddef.h>
#include <string.h>

// Stiffness is per second squared. The rock is much stiffer than the pull back to the mount.
static const float ROCK_STIFFNESS = 170;
static const float MOUNT_STIFFNESS = 16;
static const float DAMPING = 17;
// In the middle of a column the field is level, and seems a long way from the surface.
static const float DEEPEST = 2.5f;
static const float LONGEST_STEP = 1.0f / 120;

Mount spring_apply(Spring *spring, const Rock *rock, const MapPose *viewer, Mount mount,
                   float seconds) {
    float clearance = mount.distance > 0 ? 1.4f : 0.3f;
    mat4s viewer_to_map = glms_mat4_transpose(map_pose_axes(viewer));
    mat4s to_map = glms_rotate_y(viewer_to_map, -mount.yaw);
    vec3s rest = add3(v3(viewer->origin.x, 0, viewer->origin.y),
                      glms_mat4_mulv3(viewer_to_map, mount_flat_eye(&mount), 0));
    int steps = (int)ceilf(seconds / LONGEST_STEP);
    for (int i = 0; i < steps; i++) {
        vec3s eye = add3(rest, glms_mat4_mulv3(to_map, spring->push, 0));
        vec3s gradient = rock_gradient(rock, eye);
        float squeeze = glm_clamp(
            clearance + rock_depth(rock, eye) / fmaxf(length3(gradient), 1e-3f), 0, DEEPEST);
        vec3s inward = glms_mat4_mulv3(glms_mat4_transpose(to_map), unit3(gradient), 0);
        vec3s force =
            add3(scale3(inward, ROCK_STIFFNESS * squeeze),
                 add3(scale3(spring->push, MOUNT_STIFFNESS), scale3(spring->velocity, DAMPING)));
        spring->velocity = sub3(spring->velocity, scale3(force, seconds / (float)steps));
        spring->push = add3(spring->push, scale3(spring->velocity, seconds / (float)steps));
    }
    mount.focus = add3(mount.focus, spring->push);
    // The camera stays over the floor, and keeps looking at the same point.
    vec3s eye = add3(spring->push,
                     v3(0, mount.distance * sinf(mount.pitch), mount.distance * cosf(mount.pitch)));
    if (mount.distance > 0) {
        eye = v3(eye.x, fmaxf(eye.y, 1.5f), fmaxf(eye.z, 1));
        mount.focus = sub3(mount.focus, v3(0, spring->push.y, spring->push.z));
        mount.pitch = atan2f(eye.y, eye.z);
        mount.distance = hypotf(eye.y, eye.z);
    }
    return mount;
}

void cave_view_init(CaveView *view, Gpu *gpu, const InsideMap *inside_map) {
    if (!inside_map->space->map.field[0]) {
        return;
    }
    view->cave = cave_create(inside_map);
    view->mesh = mesh_make(gpu, NULL, 0, NULL, 0);
    gpu_float_attribute(0, 3, sizeof(RockVertex), offsetof(RockVertex, position), 0);
    gpu_float_attribute(1, 3, sizeof(RockVertex), offsetof(RockVertex, normal), 0);
    glDisableVertexAttribArray(2);
}

void cave_view_free(CaveView *view) {
    cave_destroy(view->cave);
    mesh_free(&view->mesh);
}

Mount cave_view_push_camera(CaveView *view, const Scene *scene, Mount mount) {
    float seconds = fminf((float)(scene->clock - view->last_clock), 0.5f);
    view->last_clock = scene->clock;
    if (!view->cave) {
        return mount;
    }
    return spring_apply(&view->spring, cave_rock(view->cave), &scene->inside_camera.head, mount,
                        seconds);
}

void cave_view_update(CaveView *view, Gpu *gpu, const Scene *scene, float sight) {
    if (!view->cave) {
        return;
    }
    const CaveMesh *built = cave_update(view->cave, scene, sight);
    if (!built) {
        return;
    }
    const RockMesh *rock = &built->mesh;
    memcpy(view->chunks, built->chunks, sizeof view->chunks);
    glBindVertexArray(view->mesh.array);
    gpu_fill_buffer(gpu, GL_ARRAY_BUFFER, &view->mesh.vertices, rock->vertices,
                    rock->vertex_count * sizeof *rock->vertices);
    gpu_fill_buffer(gpu, GL_ELEMENT_ARRAY_BUFFER, &view->mesh.indices, rock->indices,
                    rock->index_count * sizeof *rock->indices);
}

void cave_view_draw(const CaveView *view, const PanePass *pass) {
    const Unfolding *unfolding = pass->unfolding;
    if (!view->cave) {
        return;
    }
    gpu_use(pass->gpu, PROGRAM_ROCK);
    gpu_set_float(pass->gpu, "u_clearing", pass->inside_frame->mount.distance > 0 ? 3.2f : -9);
    glBindVertexArray(view->mesh.array);
    for (const Sector *sector = unfolding->sectors;
         sector < unfolding->sectors + unfolding->sector_count; sector++) {
        pane_pass_enter_sector(pass, sector);
        for (int i = 0; i < MOST_CHUNKS; i++) {
            const Chunk *chunk = &view->chunks[i];
            if (chunk->index_count > 0 && sector_shows_chunk(unfolding, sector, i) &&
                inside_frame_shows(pass->inside_frame, &unfolding->panes[sector->pane],
                                   chunk_centre(i), 0.6f * CHUNK_CELLS)) {
                gpu_draw_indexed(pass->gpu, chunk->first_index, chunk->index_count, 1);
            }
        }
    }
}
