#include "ui/held_fold.h"

#include "ui/hud.h"
#include "ui/minimap.h"

static void add_figure(Error *text, int cells, const char *before, const char *after) {
    if (cells > 0) {
        error_format(text, "%s · %s %d%s", text->text, before, cells, after);
    }
}

void held_fold_draw(Canvas *canvas, const Scene *scene, float bottom, const char *key) {
    if (!scene->follows_own || scene->followed == SNAKE_NONE ||
        !scene->poses[scene->followed].held.present) {
        return;
    }
    Topology to = scene->poses[scene->followed].held.to;
    const FoldValue *value = &scene->tearing.value;
    bool ready = scene->tearing.can_fire;
    Error text = {0};
    if (ready) {
        error_format(&text, "%s  fires: %s", key, surface_title(to));
        add_figure(&text, value->own_claim, "claims", "");
        add_figure(&text, value->rivals_claim, "gives a rival", "");
        add_figure(&text, value->rivals_cut, "cuts", " off rivals");
        add_figure(&text, value->own_cut, "cuts",
                   scene->match->options.teams ? " off your team" : " off you");
    } else {
        error_format(&text, "You hold: %s · ready in a moment", surface_title(to));
    }
    hud_draw_caption(
        canvas, bottom - 6,
        (TextStyle){canvas_is_small(canvas) ? 14 : 17,
                    ready ? colour_for_screen(surface_colour(to), 1) : faded(FAINT_INK, 0.8f),
                    .bold = true},
        text.text);
}
