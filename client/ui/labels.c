#include "ui/labels.h"

#include "scene/palette.h"

// Anything this near on foot is in sight, if it faces the camera as the player's own cell does.
static const float NEAR_CELLS = 13;
enum { LETTER_COUNT = 26 };

static void draw_over(Canvas *canvas, vec4s clip, float strength, TextStyle style,
                      const char *text) {
    if (strength > 0 && clip.w > 0) {
        style.colour = faded(style.colour, strength);
        canvas_text(canvas,
                    v2(canvas->width * (0.5f + 0.5f * clip.x / clip.w),
                       canvas->height * (0.5f - 0.5f * clip.y / clip.w) - 24),
                    style, "%s", text);
    }
}

static void draw_in_panes(Canvas *canvas, const Vista *vista, vec2s point, TextStyle style,
                          const char *text) {
    int sector = 0;
    for (const Pane *pane; (pane = vista_next_sighting(vista, point, 0, &sector));) {
        vec4s place = vista_locate(vista, pane, point, 0.6f);
        float nearness =
            (length3(glms_vec3(vista->eye)) + NEAR_CELLS / 2 - length3(glms_vec3(place))) / 2;
        draw_over(canvas, glms_mat4_mulv(vista->projection, place), glm_clamp_zo(nearness), style,
                  text);
    }
}

static void draw_label(Canvas *canvas, const Scene *scene, Stance stance, float height,
                       TextStyle style, const char *text) {
    const Map *map = scene_map(scene);
    Cell cell = map_cell(map, (int)fminf(stance.point.x, (float)map->width - 1),
                         (int)fminf(stance.point.y, (float)map->height - 1));
    vec3s base = frame_position(stance.frame);
    vec3s up = frame_up(stance.frame);
    vec3s towards_eye = unit3(sub3(camera_eye(&scene->camera), base));
    float facing = dot3(unit3(up), towards_eye);
    float below = -dot3(sub3(base, scene->cut_centre), scene->cut_up) / scene->cut_scale;
    float strength = scene->cut *
                     glm_clamp_zo((NEAR_CELLS - walk_map_distance(&scene->walk, cell)) / 2) *
                     glm_smoothstep(0.15f, 0.35f, fabsf(facing)) * glm_clamp_zo(4 - fabsf(below));
    vec4s clip = glms_mat4_mulv(scene_view_projection(scene, canvas->width / canvas->height),
                                glms_vec4(add3(base, scale3(up, copysignf(height, facing))), 1));
    draw_over(canvas, clip, strength, style, text);
}

void labels_draw(Canvas *canvas, const Scene *scene, const Vista *vista) {
    const Match *match = scene->match;
    const Map *map = scene_map(scene);
    for (int id = 0; id < match->world.snake_capacity; id++) {
        const SnakePose *pose = &scene->poses[id];
        TextStyle style = {13, faded(INK, 0.9f), ALIGN_CENTRE, true, 140};
        const char *name = match->players[id].profile.name;
        // At eye level a name would show through walls.
        if (pose->alive && id != scene->followed && scene->view == VIEW_SURFACE) {
            draw_label(canvas, scene, pose->head, 0.6f, style, name);
        } else if (pose->alive && id != scene->followed && scene->view == VIEW_UNFOLDED) {
            draw_in_panes(canvas, vista, pose->head.point, style, name);
        }
    }
    for (int i = 0; i < map->portal_count && scene->view == VIEW_SURFACE; i++) {
        const Portal *portal = &map->portals[i];
        for (const PortalEnd *end = portal->ends; end < portal->ends + 2; end++) {
            vec2s middle = glms_vec2_lerp(
                cell_centre(map, portal_end_cell(map, *end, 0)),
                cell_centre(map, portal_end_cell(map, *end, portal->width - 1)), 0.5f);
            char letter[24];
            snprintf(letter, sizeof letter, "%c%.0d%s", 'A' + i % LETTER_COUNT, i / LETTER_COUNT,
                     portal->mirror ? " ⇄" : "");
            draw_label(canvas, scene, stance_at(scene->folding.shape, middle, v2(0, 1)), 0.8f,
                       (TextStyle){20, colour_for_screen(portal_colour(i), 1), ALIGN_CENTRE, true},
                       letter);
        }
    }
}
