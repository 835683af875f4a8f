#include "inside/wall_screens.h"

#include <stddef.h>

enum { PICTURE_WIDTH = 256, PICTURE_HEIGHT = 144, STRIPS = 6 };
static const float BOTTOM = 0.35f;
static const float TALLEST = 2.7f;

void wall_screens_init(WallScreens *screens, Gpu *gpu, const Map *map) {
    *screens = (WallScreens){.last_taken = -1};
    for (int i = 0; i < map->fixture_count; i++) {
        if (map->fixtures[i].kind == FIXTURE_SCREEN) {
            screens->first = &map->fixtures[i];
            break;
        }
    }
    if (screens->first) {
        screens->camera_picture = target_deep(PICTURE_WIDTH, PICTURE_HEIGHT, 1);
        screens->shown = target_flat(gpu, UNIT_IMAGE, PICTURE_WIDTH, PICTURE_HEIGHT);
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
}

void wall_screens_free(WallScreens *screens) {
    target_free(&screens->camera_picture);
    target_free(&screens->shown);
}

static bool sector_shows_screen(const Unfolding *unfolding, const Sector *sector,
                                const Fixture *screen) {
    for (int offset = 0; offset < screen->width; offset++) {
        if (sector_shows_cell(unfolding, sector,
                              portal_end_cell(unfolding->map, screen->place, offset))) {
            return true;
        }
    }
    return false;
}

static bool draw_screen(const PanePass *pass, const Fixture *screen) {
    const Unfolding *unfolding = pass->unfolding;
    const Map *map = unfolding->map;
    MapPose facing = map_pose_facing(v2(0, 0), side_vector((int)screen->place.side), false);
    vec2s middle = glms_vec2_lerp(
        cell_centre(map, portal_end_cell(map, screen->place, 0)),
        cell_centre(map, portal_end_cell(map, screen->place, screen->width - 1)), 0.5f);
    middle = add2(middle, scale2(facing.forward, 0.46f));
    float half = fminf((float)screen->width, TALLEST * PICTURE_WIDTH / PICTURE_HEIGHT) / 2;
    vec2s left = sub2(middle, scale2(facing.right, half));
    vec2s right = add2(middle, scale2(facing.right, half));
    gpu_set_vec4(pass->gpu, "u_ends", (vec4s){{left.x, left.y, right.x, right.y}});
    gpu_set_vec3(pass->gpu, "u_extent",
                 v3(BOTTOM, BOTTOM + 2 * half * PICTURE_HEIGHT / PICTURE_WIDTH, STRIPS));
    bool drawn = false;
    for (const Sector *sector = unfolding->sectors;
         sector < unfolding->sectors + unfolding->sector_count; sector++) {
        if (sector_shows_screen(unfolding, sector, screen) &&
            inside_frame_shows(pass->inside_frame, &unfolding->panes[sector->pane], middle, half)) {
            pane_pass_enter_sector(pass, sector);
            gpu_draw(pass->gpu, GL_TRIANGLE_STRIP, 2 * STRIPS + 2, 1);
            drawn = true;
        }
    }
    return drawn;
}

bool wall_screens_draw(const WallScreens *screens, const PanePass *pass) {
    if (!screens->first) {
        return false;
    }
    const Map *map = pass->unfolding->map;
    bool drawn = false;
    gpu_use(pass->gpu, PROGRAM_SCREEN);
    gpu_bind_texture(UNIT_IMAGE, screens->shown.texture);
    glBindVertexArray(pass->gpu->empty_array);
    for (const Fixture *screen = map->fixtures; screen < map->fixtures + map->fixture_count;
         screen++) {
        if (screen->kind != FIXTURE_SCREEN) {
            continue;
        }
        if (draw_screen(pass, screen)) {
            drawn = true;
        }
    }
    return drawn;
}
