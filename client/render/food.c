#include "render/food.h"

#include "base/alloc.h"

#include <stddef.h>
#include <stdlib.h>

void food_init(Food *food, Gpu *gpu, const Quality *quality) {
    *food = (Food){.sphere = mesh_sphere(gpu, quality->sphere_sides)};
    gpu_expect_array_to_change(gpu);
    gpu_fill_buffer(gpu, GL_ARRAY_BUFFER, &food->instances, NULL, sizeof(FoodInstance));
    glGenVertexArrays(1, &food->flat_array);
    glBindVertexArray(food->flat_array);
    gpu_float_attribute(0, 2, sizeof(FoodInstance), offsetof(FoodInstance, centre), 1);
    gpu_float_attribute(2, 3, sizeof(FoodInstance), offsetof(FoodInstance, colour), 1);
}

void food_free(Food *food) {
    mesh_free(&food->sphere);
    glDeleteVertexArrays(1, &food->flat_array);
    glDeleteBuffers(1, &food->instances);
    free(food->keys);
}

FoodInstance food_instance(const Thing *item) {
    return (FoodInstance){
        .centre = item->point, .colour = item->colour, .size = item->size, .born = item->born};
}

void food_update(Food *food, Gpu *gpu, const Scene *scene, const Culling *culling) {
    const ThingList *list = &scene->things.all;
    if (list->count > food->capacity) {
        food->keys = alloc_reserve(food->keys, &food->capacity, list->count, sizeof(int));
        gpu_fill_buffer(gpu, GL_ARRAY_BUFFER, &food->instances, NULL,
                        food->capacity * sizeof(FoodInstance));
        food->count = 0;
    }
    int count = 0;
    for (int i = 0; i < list->count; i++) {
        const Thing *item = &list->items[i];
        if (item->kind != THING_ITEM || !culling_holds_point(culling, item->point, false)) {
            continue;
        }
        int key = 2 * (item->cell * ITEM_KINDS + item->which) + (item->active ? 1 : 0);
        if (count >= food->count || food->keys[count] != key) {
            food->keys[count] = key;
            FoodInstance instance = food_instance(item);
            gpu_write_buffer(gpu, food->instances, count * sizeof instance, &instance,
                             sizeof instance);
        }
        count++;
    }
    food->count = count;
}

void food_draw_range(const Food *food, GLuint buffer, int first, int count) {
    size_t base = first * sizeof(FoodInstance);
    glBindVertexArray(food->sphere.array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    gpu_float_attribute(3, 2, sizeof(FoodInstance), base + offsetof(FoodInstance, centre), 1);
    gpu_float_attribute(4, 1, sizeof(FoodInstance), base + offsetof(FoodInstance, born), 1);
    gpu_float_attribute(5, 3, sizeof(FoodInstance), base + offsetof(FoodInstance, colour), 1);
    gpu_float_attribute(6, 2, sizeof(FoodInstance), base + offsetof(FoodInstance, size), 1);
    mesh_draw(&food->sphere, count);
}

void food_draw_flat(const Food *food) {
    glBindVertexArray(food->flat_array);
    glVertexAttrib1f(1, 0.55f);
    glVertexAttrib1f(3, TOPOLOGY_SPHERE);
    gpu_draw(food->sphere.gpu, GL_TRIANGLE_STRIP, 4, food->count);
}
