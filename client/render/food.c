#include "render/food.h"

#include "base/alloc.h"
#include "scene/palette.h"

#include <stddef.h>
#include <stdlib.h>

typedef struct {
    int fruit;
    int leaf;
} FruitRows;

// The upper rows of the grid are a sphere for the fruit, and the lower ones another for its leaf.
// The row between them joins two poles, so it has no area.
static MeshVertex fruit_vertex(vec2s share, const void *context) {
    const FruitRows *rows = context;
    int row = (int)lroundf(share.y * (float)(rows->fruit + 1 + rows->leaf));
    bool is_leaf = row > rows->fruit;
    if (is_leaf) {
        share.y = (float)(row - rows->fruit - 1) / (float)rows->leaf;
    } else {
        share.y = (float)row / (float)rows->fruit;
    }
    MeshVertex vertex = mesh_sphere_vertex(share, NULL);
    vertex.texture = v2(is_leaf ? 1 : 0, 0);
    return vertex;
}

void food_init(Food *food, Gpu *gpu, const Quality *quality) {
    int sides = quality->sphere_sides;
    FruitRows rows = {.fruit = sides * 2 / 3, .leaf = sides / 4 + 1};
    *food = (Food){.fruit = mesh_grid(gpu, sides, rows.fruit + 1 + rows.leaf, fruit_vertex, &rows)};
    gpu_expect_array_to_change(gpu);
    gpu_fill_buffer(gpu, GL_ARRAY_BUFFER, &food->instances, NULL, sizeof(FoodInstance));
    glGenVertexArrays(1, &food->flat_array);
    glBindVertexArray(food->flat_array);
    gpu_float_attribute(0, 2, sizeof(FoodInstance), offsetof(FoodInstance, centre), 1);
    gpu_float_attribute(2, 3, sizeof(FoodInstance), offsetof(FoodInstance, colour), 1);
}

void food_free(Food *food) {
    mesh_free(&food->fruit);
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
    gpu_set_vec3(food->fruit.gpu, "u_leaf", named_colour(COLOUR_LEAF));
    glBindVertexArray(food->fruit.array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    gpu_float_attribute(3, 2, sizeof(FoodInstance), base + offsetof(FoodInstance, centre), 1);
    gpu_float_attribute(4, 1, sizeof(FoodInstance), base + offsetof(FoodInstance, born), 1);
    gpu_float_attribute(5, 3, sizeof(FoodInstance), base + offsetof(FoodInstance, colour), 1);
    gpu_float_attribute(6, 2, sizeof(FoodInstance), base + offsetof(FoodInstance, size), 1);
    mesh_draw(&food->fruit, count);
}

void food_draw_flat(const Food *food) {
    glBindVertexArray(food->flat_array);
    glVertexAttrib1f(1, 0.85f);
    glVertexAttrib1f(3, TOPOLOGY_SPHERE);
    gpu_draw(food->fruit.gpu, GL_TRIANGLE_STRIP, 4, food->count);
}
