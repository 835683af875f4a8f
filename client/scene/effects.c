#include "scene/effects.h"

#include "scene/palette.h"

static void add_burst(Scene *scene, Cell cell, vec3s colour, float reach) {
    // In a crowd, what is far off would use up all the bursts.
    bool crowd = scene->match->world.snake_capacity > CROWD_SEATS;
    if (!scene->calm && (!crowd || surroundings_find(&scene->surroundings, cell))) {
        scene->bursts[scene->next_burst] =
            (Thing){THING_BURST, 0, CELL_NONE, cell_centre(scene_map(scene), cell), reach, colour};
        scene->next_burst = (scene->next_burst + 1) % MOST_BURSTS;
    }
}

static void add_cue(Scene *scene, Sound sound, float loudness, float pan) {
    if (scene->cue_count < MOST_CUES) {
        scene->cues[scene->cue_count++] = (Cue){sound, loudness, pan};
    }
}

static void add_cue_at(Scene *scene, Sound sound, int snake, Cell cell) {
    const Bearing *bearing = surroundings_find(&scene->surroundings, cell);
    if (snake == scene->followed) {
        add_cue(scene, sound, 1, 0);
    } else if (bearing) {
        float nearness = 1 - (float)bearing->steps / (SURROUNDINGS_STEPS + 1);
        vec2s offset = scene_offset_on_screen(scene, bearing);
        add_cue(scene, sound, 0.6f * nearness * nearness, offset.x / (length2(offset) + 2));
    }
}

// In a curved arena every doorway is a portal, and none is an event.
static void note_crossing(Scene *scene, int id) {
    const World *world = &scene->match->world;
    Segment head = snake_head(&world->snakes[id]);
    Link back = world_link_on(world, world->tick, head.cell, head.entered_by);
    if (back.portal && !scene_map(scene)->room_size) {
        add_burst(scene, head.cell, portal_colour(0), 1.6f);
        add_cue_at(scene, SOUND_PORTAL, id, head.cell);
    }
}

static void note_step(Scene *scene, const Step *step) {
    const Snake *snake = &scene->match->world.snakes[step->snake];
    SnakePose *pose = &scene->poses[step->snake];
    Cell cell = snake_head(snake).cell;
    if (step->death != DEATH_NONE) {
        add_burst(scene, cell, pose->colour, 3.5f);
        add_cue_at(scene, SOUND_DEATH, step->snake, cell);
        return;
    }
    if (step->ate) {
        add_burst(scene, cell, item_colour(step->eaten), 1.3f);
        add_cue_at(scene, step->eaten == ITEM_FOOD ? SOUND_EAT : SOUND_FRUIT, step->snake, cell);
        snake_pose_note_meal(pose, snake->head_number);
    }
    if (step->took_fold) {
        add_burst(scene, cell, surface_colour(snake->held.to), 2.2f);
        add_cue_at(scene, SOUND_PICK_UP, step->snake, cell);
    }
    if (!tick_is_ordinary_step(scene->match->world.tick)) {
        add_burst(scene, snake_segment(snake, snake_tail_number(snake)).cell, pose->colour, 0.7f);
        add_cue_at(scene, SOUND_BOOST, step->snake, cell);
    }
    note_crossing(scene, step->snake);
}

static void note_cut(Scene *scene, const Cut *cut) {
    enum { BURSTS = 5 };
    const Snake *snake = &scene->match->world.snakes[cut->snake];
    SnakePose *pose = &scene->poses[cut->snake];
    // What is lost vanishes at once, and is not drawn in like a tail.
    pose->length = fminf(pose->length, (float)snake_length(snake));
    for (int i = cut->cells - 1; i >= 0; i -= 1 + cut->cells / BURSTS) {
        add_burst(scene, snake_segment(snake, cut->first_number + i).cell, pose->colour, 2);
    }
    bool by_followed =
        scene->match->world.fold_maker == scene->followed && scene->followed != SNAKE_NONE;
    add_cue_at(scene, SOUND_CUT, by_followed ? scene->followed : cut->snake,
               snake_head(snake).cell);
}

static void note_captures(Scene *scene) {
    const World *world = &scene->match->world;
    for (int i = 0; world->land && i < world->land->capture_count; i++) {
        const Capture *capture = &world->land->captures[i];
        if (capture->cells > 0 || capture->snake == scene->followed) {
            add_cue_at(scene, capture->cells ? SOUND_CAPTURE : SOUND_EMPTY_LOOP, capture->snake,
                       snake_head(&world->snakes[capture->snake]).cell);
        }
    }
}

static void note_quest_moves(Scene *scene) {
    const Quest *quest = &scene->match->quest;
    if (quest->moves.count == scene->moves || quest->rewinds != scene->rewinds) {
        return;
    }
    int id = quest->moves.items[quest->moves.count - 1].snake;
    Cell cell = snake_head(&scene->match->world.snakes[id]).cell;
    bool pushed = false;
    for (int i = 0; i < quest->board.crate_count; i++) {
        pushed |= quest->board.crates[i].cell != scene->crates[i].cell;
    }
    add_cue_at(scene, pushed ? SOUND_PUSH : SOUND_STEP, id, cell);
    note_crossing(scene, id);
    if (quest->checkpoints_reached != scene->checkpoints_reached || quest->board.won) {
        add_burst(scene, cell, quest->board.won ? goal_colour() : checkpoint_colour(), 3);
    }
    if (quest->checkpoints_reached != scene->checkpoints_reached ||
        (pushed && board_doors_are_open(&quest->board) && scene->doors_open < 0.5f)) {
        add_cue(scene, SOUND_CHIME, 1, 0);
    }
}

void effects_note_tick(Scene *scene) {
    const Match *match = scene->match;
    const World *world = &match->world;
    if (match_is_quest(match)) {
        note_quest_moves(scene);
    }
    for (const Step *step = world->steps; step < world->steps + world->step_count; step++) {
        note_step(scene, step);
    }
    for (int i = 0; i < world->cut_count; i++) {
        note_cut(scene, &world->cuts[i]);
    }
    note_captures(scene);
    if (world->fold.to != scene->fold_to) {
        add_cue(scene, SOUND_FOLD, 1, 0);
    }
    bool starts_at_once = !match_is_quest(match) && !match_rules(match)->one_life;
    Tick until_start = world->first_step - world->tick;
    if (until_start >= 0 && until_start % TICKS_PER_SECOND == 0 && until_start < COUNTDOWN_TICKS) {
        add_cue(scene, until_start ? SOUND_COUNT : SOUND_GO, 1, 0);
    } else if (match->playing != scene->playing && (!match->playing || starts_at_once)) {
        add_cue(scene, match->playing ? SOUND_GO : SOUND_FANFARE, 1, 0);
    }
}
