#include "app/stage.h"

void stage_free(Stage *stage) {
    renderer_destroy(stage->renderer);
    scene_destroy(stage->scene);
    *stage = (Stage){stage->canvas, stage->quality, stage->view, stage->lens};
}

void stage_follow(Stage *stage, const Replica *replica) {
    if (!replica->has_match || replica->map_generation != stage->map_generation ||
        replica->match.world.snake_capacity != stage->seats) {
        stage_free(stage);
    }
    if (!replica->has_match || replica->generation == stage->generation) {
        return;
    }
    if (stage->scene) {
        scene_note_snapshot(stage->scene);
        stage->hud = (Hud){0};
    } else {
        stage->scene = scene_create(&replica->match);
        stage->renderer = renderer_create(stage->canvas->gpu, stage->scene, stage->quality);
    }
    stage->generation = replica->generation;
    stage->map_generation = replica->map_generation;
    stage->seats = replica->match.world.snake_capacity;
}

void stage_note_tick(Stage *stage, const Replica *replica) {
    stage_follow(stage, replica);
    scene_note_tick(stage->scene);
    hud_note_tick(&stage->hud, stage->scene);
}

static View view_of(const Stage *stage) {
    return stage->view == VIEW_OF_MAP ? scene_map(stage->scene)->view : (View)stage->view;
}

static void next_lens(Stage *stage) {
    if (scene_map(stage->scene)->room_size) {
        hud_announce(&stage->hud, stage->scene, INK, "This arena has a curvature of its own");
        return;
    }
    stage->lens = (Lens)((stage->lens + 1) % LENS_COUNT);
    stage->view = view_of(stage) == VIEW_FIRST_PERSON ? VIEW_FIRST_PERSON : VIEW_UNFOLDED;
    hud_announce(&stage->hud, stage->scene, INK, "Lens: %s", LENS_NAMES[stage->lens]);
}

bool stage_handle_event(Stage *stage, const SDL_Event *event) {
    if (!stage->scene || event->type != SDL_KEYDOWN || event->key.repeat) {
        return false;
    }
    SDL_Scancode key = event->key.keysym.scancode;
    if (key == SDL_SCANCODE_V) {
        stage->view = (int)(view_of(stage) + 1) % VIEW_COUNT;
        hud_announce(&stage->hud, stage->scene, INK, "View: %s", VIEW_NAMES[stage->view]);
    } else if (key == SDL_SCANCODE_L) {
        next_lens(stage);
    }
    return key == SDL_SCANCODE_V || key == SDL_SCANCODE_L;
}

void stage_draw(Stage *stage, SceneMoment *moment, int own, const Target *screen) {
    if (!stage->scene) {
        target_bind(screen);
        glClearColor(0.04f, 0.035f, 0.09f, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        canvas_begin(stage->canvas, screen->width, screen->height);
        return;
    }
    moment->view = view_of(stage);
    moment->lens = stage->lens;
    scene_update(stage->scene, moment);
    renderer_draw(stage->renderer, stage->scene, screen);
    canvas_begin(stage->canvas, screen->width, screen->height);
    hud_draw(&stage->hud, stage->canvas, stage->scene, own,
             stage->renderer->props.flat_maps.minimap.texture, &stage->renderer->inside.vista);
}

int stage_next_snake(const Match *match, int seat, int direction) {
    int seats = match->world.snake_capacity;
    if (seat == SNAKE_NONE || seat >= seats || !match->players[seat].present) {
        int ids[WORLD_MOST_SNAKES];
        return match_standings(match, ids) > 0 ? ids[0] : SNAKE_NONE;
    }
    do {
        seat = (seat + direction + seats) % seats;
    } while (!match->players[seat].present);
    return seat;
}
