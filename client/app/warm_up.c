#include "app/warm_up.h"

#define STEP_TIME (25 * MILLISECOND)

// Ghosts, confetti and a warning may not be there, so some of the heads stand in for them.
static void add_rare_things(Scene *scene) {
    ThingList *things = &scene->things.all;
    for (Thing *thing = things->items; thing < things->items + things->count; thing++) {
        if (thing->kind == THING_SNAKE && thing->which % 3 > 0) {
            scene->poses[thing->which].ghost = scene->poses[thing->which].head;
            scene->poses[thing->which].warning = 1;
            thing->kind = thing->which % 3 == 1 ? THING_GHOST : THING_BURST;
        }
    }
}

static void draw_view(WarmUp *warm_up, View view) {
    MatchView *match_view = &warm_up->match.match_view;
    match_view->view = (int)view;
    match_view_update(match_view,
                      &(SceneMoment){.followed = 0,
                                     .player_time = warm_up->match.time,
                                     .confirmed_time = warm_up->match.time,
                                     .zoomed_out = true,
                                     .seconds = 1},
                      &warm_up->picture);
    add_rare_things(match_view->scene);
    renderer_draw(match_view->renderer, match_view->scene, &warm_up->picture);
}

void warm_up_step(WarmUp *warm_up) {
    Context *context = warm_up->match.match_view.context;
    Gpu *gpu = &context->gpu;
    if (!warm_up->picture.framebuffer) {
        warm_up->picture = target_flat(gpu, UNIT_IMAGE, 48, 27);
        backdrop_show(&warm_up->match, "shift", true);
    }
    Nanos end = clock_now() + STEP_TIME;
    while (!gpu->world_is_ready && clock_now() < end) {
        Error error;
        if (!gpu_prepare_next(gpu, &error)) {
            context_note_rejected_shader(context, &error);
        }
        if (warm_up->match.match_view.scene) {
            draw_view(warm_up, gpu->placing == ON_SURFACE ? VIEW_SURFACE : VIEW_UNFOLDED);
        }
    }
    if (!gpu->world_is_ready) {
        return;
    }
    if (warm_up->match.match_view.scene) {
        draw_view(warm_up, VIEW_FIRST_PERSON);
        draw_view(warm_up, VIEW_RETRO);
    }
    warm_up_free(warm_up);
}

void warm_up_free(WarmUp *warm_up) {
    backdrop_free(&warm_up->match);
    if (warm_up->picture.framebuffer) {
        target_free(&warm_up->picture);
    }
}
