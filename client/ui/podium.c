#include "ui/podium.h"

#include "ui/portrait.h"

static const float STEP_WIDTH = 128;
static const float JUMP_HEIGHT = 10;

static void draw_step(Canvas *canvas, Box column, const PodiumStep *step, float jump) {
    bool is_first = step->place == 1;
    Box block = cut_bottom(&column, 76 - 16 * (float)step->place, 0);
    canvas_box(canvas, block, 2, is_first ? ACCENT : WELL);
    canvas_label(canvas, block,
                 (TextStyle){.size = is_first ? 30 : 18,
                             .colour = is_first ? PANEL : INK,
                             .align = ALIGN_CENTRE,
                             .bold = true},
                 "%d", step->place);
    if (is_first) {
        cut_bottom(&column, JUMP_HEIGHT * jump, 0);
    }
    portrait_draw(canvas, box_centred(cut_bottom(&column, 30, 2), 105, 30), step->colour,
                  step->pattern);
    canvas_label(canvas, cut_bottom(&column, 20, 0),
                 (TextStyle){.size = 14, .colour = INK, .align = ALIGN_CENTRE, .bold = is_first},
                 "%s", step->name);
}

void podium_draw(Canvas *canvas, Box space, const Podium *podium) {
    static const int FROM_LEFT[PODIUM_STEPS] = {1, 0, 2};
    space = box_centred(space, (float)podium->count * STEP_WIDTH, PODIUM_HEIGHT);
    int left = podium->count;
    for (int i = 0; i < PODIUM_STEPS; i++) {
        if (FROM_LEFT[i] < podium->count) {
            draw_step(canvas, cut_column(&space, left--, 4), &podium->steps[FROM_LEFT[i]],
                      podium->jump);
        }
    }
}
