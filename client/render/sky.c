#include "render/sky.h"

// shaders/sky.glsl has the same numbers.
enum { PART_DUSK, PART_STARS, PART_CLOUDS };
enum { DUSK_BANDS = 8, STARS = 70, CLOUDS = 12 };

void sky_draw(Gpu *gpu, float aspect, int cloud_strips) {
    gpu_use(gpu, PROGRAM_SKY);
    gpu_set_float(gpu, "u_aspect", aspect);
    glBindVertexArray(gpu->empty_array);
    gpu_set_int(gpu, "u_part", PART_DUSK);
    gpu_draw(gpu, GL_TRIANGLE_STRIP, 2 * (DUSK_BANDS + 1), 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    gpu_set_int(gpu, "u_part", PART_STARS);
    gpu_draw(gpu, GL_TRIANGLE_STRIP, 4, STARS);
    gpu_set_int(gpu, "u_part", PART_CLOUDS);
    gpu_set_float(gpu, "u_cloud_strips", (float)cloud_strips);
    gpu_draw(gpu, GL_TRIANGLE_STRIP, 2 * (cloud_strips + 1), CLOUDS);
}
