#include "render/food.h"

#include "base/alloc.h"
#include "scene/palette.h"

#include <stddef.h>
#include <stdlib.h>

void food_init(Food *food, Gpu *gpu, const Map *map, const Quality *quality) {
    *food = (Food){.sphere = mesh_sphere(gpu, quality->sphere_sides),
                   .born = alloc_zeroed((size_t)map_cell_count(map), sizeof(float)),
                   .seen = alloc_zeroed((size_t)map_cell_count(map), sizeof(int)),
                   .updates = 1};
    gpu_fill_buffer(gpu, GL_ARRAY_BUFFER, &food->instances, NULL, sizeof(FoodInstance));
    glGenVertexArrays(1, &food->flat_array);
    glBindVertexArray(food->flat_array);
    gpu_float_attribute(0, 2, sizeof(FoodInstance), offsetof(FoodInstance, centre), 1);
}

void food_free(Food *food) {
    mesh_free(&food->sphere);
    glDeleteVertexArrays(1, &food->flat_array);
    glDeleteBuffers(1, &food->instances);
    free(food->cells);
    free(food->born);
    free(food->seen);
}

void food_update(Food *food, Gpu *gpu, const Scene *scene, const Culling *culling) {
    const World *world = &scene->match->world;
    if (world->food_count > food->capacity) {
        food->cells = alloc_reserve(food->cells, &food->capacity, world->food_count, sizeof(Cell));
        gpu_fill_buffer(gpu, GL_ARRAY_BUFFER, &food->instances, NULL,
                        food->capacity * sizeof(FoodInstance));
        food->count = 0;
    }
    food->updates++;
    int count = 0;
    for (int i = 0; i < world->food_count; i++) {
        Cell cell = world->food[i];
        if (food->seen[cell] != food->updates - 1) {
            food->born[cell] = (float)scene->clock;
        }
        food->seen[cell] = food->updates;
        vec2s centre = cell_centre(scene_map(scene), cell);
        if (!culling_holds_point(culling, centre, false)) {
            continue;
        }
        if (count >= food->count || food->cells[count] != cell) {
            food->cells[count] = cell;
            FoodInstance instance = {centre, food->born[cell]};
            gpu_write_buffer(gpu, food->instances, count * sizeof instance, &instance,
                             sizeof instance);
        }
        count++;
    }
    food->count = count;
}

void food_begin(Gpu *gpu) {
    gpu_use(gpu, PROGRAM_FOOD);
    gpu_set_vec3(gpu, "u_colour", food_colour());
}

void food_draw_range(const Food *food, GLuint buffer, int first, int count) {
    size_t base = first * sizeof(FoodInstance);
    glBindVertexArray(food->sphere.array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    gpu_float_attribute(3, 2, sizeof(FoodInstance), base + offsetof(FoodInstance, centre), 1);
    gpu_float_attribute(4, 1, sizeof(FoodInstance), base + offsetof(FoodInstance, born), 1);
    mesh_draw(&food->sphere, count);
}

void food_draw_flat(const Food *food) {
    glBindVertexArray(food->flat_array);
    glVertexAttrib1f(1, 0.6f);
    glVertexAttrib4fv(2, colour_for_screen(food_colour(), 1).raw);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, food->count);
}
