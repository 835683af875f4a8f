#include "ui/wedge_outlines.h"

enum { CELLS_LONG = 9 };

static void draw_side(Canvas *canvas, const InsideFrame *inside_frame, const Pane *pane,
                      float angle) {
    vec2s ray = map_pose_direction(&pane->map_pose, angle);
    float start = -pane->entry.offset / fmaxf(dot2(ray, pane->entry.normal), 1e-3f);
    vec2s last = v2(0, 0);
    for (int i = 0; i <= CELLS_LONG; i++) {
        vec2s point = add2(pane->map_pose.origin, scale2(ray, start + (float)i));
        vec4s clip = glms_mat4_mulv(inside_frame->projection,
                                    inside_frame_locate(inside_frame, pane, point, 0.3f));
        if (clip.w <= 0) {
            return;
        }
        vec2s at = canvas_from_clip(canvas, clip);
        if (i > 0) {
            vec4s colour =
                faded(colour_for_screen(portal_colour(0), 1), 1 - (float)(i - 1) / CELLS_LONG);
            canvas_line(canvas, last, at, 3, colour);
        }
        last = at;
    }
}

void wedge_outlines_draw(Canvas *canvas, const InsideFrame *inside_frame) {
    const Unfolding *unfolding = &inside_frame->unfolding;
    for (const Pane *pane = unfolding->panes; pane < unfolding->panes + unfolding->pane_count;
         pane++) {
        if (pane->depth == 1 && !pane->beyond_seam) {
            draw_side(canvas, inside_frame, pane, pane->angles[0]);
            draw_side(canvas, inside_frame, pane, pane->angles[1]);
        }
    }
}
