#include "app/warm_up.h"

#define STEP_TIME (25 * MILLISECOND)

typedef struct {
    Program program;
    View view;
} Trial;

// A game waits for the first few. The rest of its first picture's are quick to compile, and it has
// time for them while it waits for its snake.
enum { AWAITED_TRIALS = 3 };
static const Trial TRIALS[] = {
    {PROGRAM_FLOOR, VIEW_SURFACE},        {PROGRAM_TUBE, VIEW_SURFACE},
    {PROGRAM_BLOCK, VIEW_SURFACE},        {PROGRAM_FOOD, VIEW_SURFACE},
    {PROGRAM_MODEL, VIEW_SURFACE},        {PROGRAM_SKY, VIEW_SURFACE},
    {PROGRAM_FLAT_TUBE, VIEW_SURFACE},    {PROGRAM_FLAT_SHADOW, VIEW_SURFACE},
    {PROGRAM_FLAT_SPOT, VIEW_SURFACE},    {PROGRAM_CONFETTI, VIEW_SURFACE},
    {PROGRAM_FOLD_INSET, VIEW_SURFACE},   {PROGRAM_FLAT_CELLS, VIEW_SURFACE},
    {PROGRAM_CANVAS_IMAGE, VIEW_SURFACE}, {PROGRAM_FLAT_LAND, VIEW_SURFACE},
    {PROGRAM_GROUND, VIEW_UNFOLDED},      {PROGRAM_WEDGE, VIEW_UNFOLDED},
    {PROGRAM_TUBE, VIEW_UNFOLDED},        {PROGRAM_BLOCK, VIEW_UNFOLDED},
    {PROGRAM_FOOD, VIEW_UNFOLDED},        {PROGRAM_MODEL, VIEW_UNFOLDED},
    {PROGRAM_CONFETTI, VIEW_UNFOLDED},    {PROGRAM_ROCK, VIEW_FIRST_PERSON},
    {PROGRAM_SCREEN, VIEW_FIRST_PERSON},
};

// Ghosts and confetti may not be there, so some of the heads stand in for them.
static void add_rare_things(Scene *scene) {
    ThingList *things = &scene->things.all;
    for (int i = 0; i < things->count; i++) {
        Thing *thing = &things->items[i];
        if (thing->kind == THING_SNAKE && thing->which % 3 > 0) {
            scene->poses[thing->which].ghost = scene->poses[thing->which].head;
            thing->kind = thing->which % 3 == 1 ? THING_GHOST : THING_BURST;
        }
    }
}

static void draw_trial(WarmUp *warm_up, Trial trial) {
    MatchView *match_view = &warm_up->match.match_view;
    match_view->view = (int)trial.view;
    // The minimap is drawn only for a new tick.
    backdrop_advance(&warm_up->match, 1.0f / TICKS_PER_SECOND);
    match_view_update(match_view,
                      &(SceneMoment){.followed = 0,
                                     .player_time = warm_up->match.time,
                                     .confirmed_time = warm_up->match.time,
                                     .zoomed_out = true,
                                     .seconds = 1},
                      &warm_up->picture);
    add_rare_things(match_view->scene);
    if (trial.program == PROGRAM_FOLD_INSET) {
        match_view->scene->folding.age = 0;
    }
    Gpu *gpu = &match_view->context->gpu;
    gpu->skips_missing = true;
    renderer_draw(match_view->renderer, match_view->scene, &warm_up->picture);
    gpu->skips_missing = false;
}

static void draw_image_of_no_size(Gpu *gpu, GLuint texture) {
    gpu_draw(gpu, GL_TRIANGLE_STRIP, 4, 1);
    glDeleteTextures(1, &texture);
}

// Mesa's software renderer compiles a shader again for each kind of texture, and one whose width or
// height is a power of two is another kind. A line of text may be either.
static void try_canvas_images(Context *context) {
    Gpu *gpu = &context->gpu;
    Target window = window_target(&context->window);
    target_bind(&window);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glBindVertexArray(gpu->empty_array);
    gpu_use(gpu, PROGRAM_CANVAS_IMAGE);
    gpu_set_vec3(gpu, "u_box", v3(0, 0, 0));
    for (int kind = 0; kind < 4; kind++) {
        draw_image_of_no_size(
            gpu, gpu_make_texture(gpu, UNIT_IMAGE, 3 + kind % 2, 3 + kind / 2, 4, NULL));
    }
    draw_image_of_no_size(gpu, gpu_make_picture_texture(4, 4));
}

static void run_trial(WarmUp *warm_up, Trial trial) {
    if (trial.program == PROGRAM_CANVAS_IMAGE) {
        try_canvas_images(warm_up->match.match_view.context);
        return;
    }
    Gpu *gpu = &warm_up->match.match_view.context->gpu;
    if (!warm_up->picture.framebuffer) {
        warm_up->picture = target_deep(48, 27, 1);
    }
    gpu_compile(gpu, trial.program, trial.view == VIEW_SURFACE ? ON_SURFACE : FROM_INSIDE);
    warm_up->match.has_short_head_start = true;
    backdrop_show(&warm_up->match, "shift",
                  warm_up->match.wants_land || trial.program == PROGRAM_FLAT_LAND);
    if (warm_up->match.match_view.scene) {
        draw_trial(warm_up, trial);
    }
}

bool warm_up_is_done(const WarmUp *warm_up) {
    return warm_up->trials_done == COUNT_OF(TRIALS);
}

void warm_up_step(WarmUp *warm_up) {
    Context *context = warm_up->match.match_view.context;
    Nanos end = clock_now() + STEP_TIME;
    while (!warm_up_is_done(warm_up) && clock_now() < end) {
        run_trial(warm_up, TRIALS[warm_up->trials_done++]);
        if (warm_up_is_done(warm_up)) {
            warm_up_free(warm_up);
        }
        if (context->is_warming_up && warm_up->trials_done >= AWAITED_TRIALS) {
            context->is_warming_up = false;
            return;
        }
    }
}

void warm_up_restart(WarmUp *warm_up) {
    warm_up_free(warm_up);
    warm_up->trials_done = 0;
}

void warm_up_free(WarmUp *warm_up) {
    backdrop_free(&warm_up->match);
    if (warm_up->picture.framebuffer) {
        target_free(&warm_up->picture);
    }
}
