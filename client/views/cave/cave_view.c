#include "cave/cave_view.h"

#include <stddef.h>
#include <string.h>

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
    return view->cave ? spring_apply(&view->spring, cave_rock(view->cave),
                                     &scene->inside_camera.head, mount, seconds)
                      : mount;
}

void cave_view_update(CaveView *view, Gpu *gpu, const Scene *scene, float sight) {
    const CaveMesh *built = view->cave ? cave_update(view->cave, scene, sight) : NULL;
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
                inside_frame_frames(pass->inside_frame, &unfolding->panes[sector->pane],
                                    chunk_centre(i), 0.6f * CHUNK_CELLS)) {
                glDrawElements(GL_TRIANGLES, chunk->index_count, GL_UNSIGNED_INT,
                               gpu_offset(chunk->first_index * sizeof(GLuint)));
            }
        }
    }
}
