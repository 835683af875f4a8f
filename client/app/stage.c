#include "app/stage.h"

void stage_free(Stage *stage) {
    renderer_destroy(stage->renderer);
    scene_destroy(stage->scene);
    *stage = (Stage){stage->canvas, stage->quality};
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

void stage_draw(Stage *stage, const SceneMoment *moment, int own, const Target *screen) {
    if (!stage->scene) {
        target_bind(screen);
        glClearColor(0.04f, 0.035f, 0.09f, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        canvas_begin(stage->canvas, screen->width, screen->height);
        return;
    }
    scene_update(stage->scene, moment);
    renderer_draw(stage->renderer, stage->scene, screen);
    canvas_begin(stage->canvas, screen->width, screen->height);
    hud_draw(&stage->hud, stage->canvas, stage->scene, own,
             stage->renderer->flat_maps.minimap.texture);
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
