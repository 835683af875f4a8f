#include "ui/ahead_cover.h"

#include <string.h>

static int pixel_at(float units, float most_units, float scale) {
    return (int)lrintf(glm_clamp(units, 0, most_units) * scale);
}

static void read_box(const Canvas *canvas, Box box, Bytes *pixels) {
    float scale = canvas->pixels_per_unit;
    int left = pixel_at(box.x, canvas->width, scale);
    int bottom = pixel_at(canvas->height - box.y - box.height, canvas->height, scale);
    int width = pixel_at(box.x + box.width, canvas->width, scale) - left;
    int height = pixel_at(canvas->height - box.y, canvas->height, scale) - bottom;
    if (width <= 0 || height <= 0) {
        return;
    }
    glReadPixels(left, bottom, width, height, GL_RGBA, GL_UNSIGNED_BYTE,
                 bytes_extend(pixels, 4 * (size_t)width * (size_t)height));
}

static Bytes read_way(const Canvas *canvas, const WayAhead *way) {
    Bytes pixels = {0};
    for (int i = 0; i < way->count; i++) {
        read_box(canvas, way->boxes[i], &pixels);
    }
    return pixels;
}

void ahead_cover_begin(AheadCover *cover, const Canvas *canvas, const Scene *scene) {
    cover->way = scene->view == VIEW_SURFACE ? way_ahead_find(canvas, scene, NULL) : (WayAhead){0};
    cover->pixels = read_way(canvas, &cover->way);
}

void ahead_cover_end(AheadCover *cover, const Canvas *canvas) {
    if (cover->way.count == 0) {
        return;
    }
    Bytes after = read_way(canvas, &cover->way);
    cover->frames++;
    if (after.size > 0 && memcmp(after.data, cover->pixels.data, after.size) != 0) {
        cover->covered_frames++;
    }
    bytes_free(&after);
    bytes_free(&cover->pixels);
    cover->way.count = 0;
}
