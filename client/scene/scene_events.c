// What the scene makes of each tick and snapshot: new lives, confetti and sounds.
#include "scene/scene.h"

#include "base/numbers.h"

enum { CELEBRATION_TICKS = 3 * TICKS_PER_SECOND };

static void add_burst(Scene *scene, Cell cell, vec3s colour, float reach) {
    // In a crowd, what is far off would use up all the bursts.
    bool crowd = scene->match->world.snake_capacity > CROWD_SEATS;
    if (scene->reduced_motion || (crowd && !surroundings_find(&scene->surroundings, cell))) {
        return;
    }
    things_add_burst(&scene->things, cell_centre(scene_map(scene), cell), colour, reach);
}

// Shreds this many cells of a snake, from segment `first` on.
static void add_bursts_along(Scene *scene, int seat, int first, int cells) {
    enum { BURSTS = 6 };
    const Snake *snake = &scene->match->world.snakes[seat];
    for (int i = cells - 1; i >= 0; i -= 1 + cells / BURSTS) {
        add_burst(scene, snake_segment(snake, first + i).cell, scene->poses[seat].colour, 1.6f);
    }
}

static void add_cue(Scene *scene, Sound sound, float loudness, float pan) {
    if (scene->cue_count < MOST_CUES) {
        scene->cues[scene->cue_count++] = (Cue){.sound = sound, .loudness = loudness, .pan = pan};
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
    face_note_step(&scene->faces[step->snake], &scene->match->world, step);
    if (step->snake == scene->followed && step_was_a_near_miss(&scene->match->world, step)) {
        add_cue_at(scene, SOUND_NEAR_MISS, step->snake, cell);
    }
    if (step->death != DEATH_NONE) {
        add_burst(scene, cell, pose->colour, 3);
        add_bursts_along(scene, step->snake, snake_tail_number(snake), snake->cell_count);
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
    const Snake *snake = &scene->match->world.snakes[cut->snake];
    SnakePose *pose = &scene->poses[cut->snake];
    // What is lost vanishes at once, and is not drawn in like a tail.
    pose->length = fminf(pose->length, (float)snake_length(snake));
    add_bursts_along(scene, cut->snake, cut->first_number, cut->cells);
    bool by_followed =
        scene->match->world.fold_maker == scene->followed && scene->followed != SNAKE_NONE;
    add_cue_at(scene, SOUND_CUT, by_followed ? scene->followed : cut->snake,
               snake_head(snake).cell);
}

static void note_captures(Scene *scene) {
    const World *world = &scene->match->world;
    if (!world->land) {
        return;
    }
    for (int i = 0; i < world->land->capture_count; i++) {
        const Capture *capture = &world->land->captures[i];
        if (capture->cells > 0 || capture->snake == scene->followed) {
            int cue = scene->cue_count;
            add_cue_at(scene, capture->cells ? SOUND_CAPTURE : SOUND_EMPTY_LOOP, capture->snake,
                       snake_head(&world->snakes[capture->snake]).cell);
            if (cue < scene->cue_count) {
                scene->cues[cue].cells = capture->cells;
            }
        }
    }
}

static bool has_pushed_a_crate(const Scene *scene) {
    const Board *board = &scene->match->quest.board;
    for (int i = 0; i < board->crate_count; i++) {
        if (board->crates[i].cell != scene->things.crates[i].cell) {
            return true;
        }
    }
    return false;
}

// A tick can hold several moves, so a meal or a cut is known by the snake's length.
static void note_quest_length(Scene *scene, int id) {
    const World *world = &scene->match->world;
    const Snake *snake = &world->snakes[id];
    Cell head = snake_head(snake).cell;
    if (snake_length(snake) > scene->lengths[id]) {
        ItemKind kind = board_food_kind(scene_map(scene)->tiles[head]);
        add_burst(scene, head, item_colour(kind), 1.3f);
        add_cue_at(scene, kind == ITEM_FOOD ? SOUND_EAT : SOUND_FRUIT, id, head);
        snake_pose_note_meal(&scene->poses[id], snake->head_number);
        if (world->food_count == 0 && scene->match->playing) {
            add_cue(scene, SOUND_CHIME, 1, 0);
        }
    } else if (snake_length(snake) < scene->lengths[id]) {
        add_burst(scene, snake_segment(snake, snake_tail_number(snake) - 1).cell,
                  scene->poses[id].colour, 1.6f);
        add_cue(scene, SOUND_CUT, 1, 0);
    }
}

// A refusal is shown until the board changes. One that a move followed in the same tick is past.
static void note_refusal(Scene *scene) {
    const Match *match = scene->match;
    const Quest *quest = &match->quest;
    if (quest->moves.count != scene->moves || quest->rewinds != scene->rewinds) {
        scene->preview.refusal_seconds = 0;
        scene->has_tried_fold = false;
    }
    if (quest->refusals == scene->refusals) {
        return;
    }
    scene->has_tried_fold = false;
    add_cue(scene, SOUND_REFUSAL, 1, 0);
    MovePlan plan;
    board_plan(&quest->board, &match->world, quest->refused.move, &plan);
    if (plan.refusal == quest->refused.refusal && plan.head.cell == quest->refused.head.cell) {
        scene->preview.refused = plan;
        scene->preview.refusal_seconds = REFUSAL_SECONDS;
    }
}

static void note_quest_moves(Scene *scene) {
    const Quest *quest = &scene->match->quest;
    note_refusal(scene);
    if (quest->rewinds != scene->rewinds) {
        add_cue(scene, SOUND_REWIND, 1, 0);
        return;
    }
    if (quest->moves.count == scene->moves) {
        return;
    }
    for (int id = 0; id < quest->board.snake_count; id++) {
        note_quest_length(scene, id);
    }
    int id = quest->moves.items[quest->moves.count - 1].snake;
    Cell cell = snake_head(&scene->match->world.snakes[id]).cell;
    bool pushed = has_pushed_a_crate(scene);
    add_cue_at(scene, pushed ? SOUND_PUSH : SOUND_STEP, id, cell);
    note_crossing(scene, id);
    if (quest->checkpoints_reached != scene->checkpoints_reached || quest->board.won) {
        add_burst(scene, cell,
                  quest->board.won ? named_colour(COLOUR_GOAL) : named_colour(COLOUR_CHECKPOINT),
                  3);
    }
    if (quest->checkpoints_reached != scene->checkpoints_reached ||
        (pushed && board_doors_are_open(&quest->board) && scene->things.doors_open < 0.5f)) {
        add_cue(scene, SOUND_CHIME, 1, 0);
    }
}

// For a few seconds after a round, the winner's colour falls all over the world.
static void celebrate(Scene *scene) {
    const Match *match = scene->match;
    Tick since = match->world.tick - scene->played_until;
    int ranked[WORLD_MOST_SNAKES];
    if (scene->played_until == 0 || since > CELEBRATION_TICKS || since % 2 == 0 ||
        scene->reduced_motion || match_standings(match, ranked) == 0) {
        return;
    }
    const Map *map = scene_map(scene);
    Cell cell = (Cell)(mix64((uint64_t)match->world.tick) % (uint64_t)map_cell_count(map));
    things_add_burst(&scene->things, cell_centre(map, cell), player_colour(match, ranked[0]), 6);
}

// Adds the confetti and sounds of a tick. It runs before the scene has caught up with that tick.
static void add_effects(Scene *scene) {
    const Match *match = scene->match;
    const World *world = &match->world;
    const ModeRules *rules = match_rules(match);
    if (rules->goes_by_moves) {
        note_quest_moves(scene);
    }
    for (const Step *step = world->steps; step < world->steps + world->step_count; step++) {
        note_step(scene, step);
    }
    for (int i = 0; i < world->cut_count; i++) {
        note_cut(scene, &world->cuts[i]);
    }
    note_captures(scene);
    if (match->playing) {
        scene->played_until = world->tick;
    } else if (rules->has_rounds) {
        celebrate(scene);
    }
    if (world->fold.to != scene->fold_to) {
        add_cue(scene, SOUND_FOLD, 1, 0);
    }
    bool starts_at_once = rules->has_rounds && !rules->one_life;
    Tick until_start = world->first_step - world->tick;
    if (until_start >= 0 && until_start % TICKS_PER_SECOND == 0 && until_start < COUNTDOWN_TICKS) {
        add_cue(scene, until_start ? SOUND_COUNT : SOUND_GO, 1, 0);
    } else if (match->playing != scene->playing && (!match->playing || starts_at_once)) {
        add_cue(scene, match->playing ? SOUND_GO : sound_of_ending(match, scene->followed), 1, 0);
    }
}

static void begin_life(Scene *scene, int id) {
    const Match *match = scene->match;
    SnakePose *pose = &scene->poses[id];
    snake_pose_begin_life(pose, &match->world.snakes[id], scene_snake_colour(scene, id));
    scene->faces[id] = (Face){0};
    if (match_rules(match)->goes_by_moves) {
        pose->up = match->quest.board.ups[id];
        pose->head_at = pose->first_unsettled + 0.5;
        pose->girth = 1;
    }
}

static void catch_up(Scene *scene, bool sliding) {
    const Match *match = scene->match;
    things_note_crates(&scene->things, &match->quest.board, sliding);
    for (int id = 0; id < match->quest.board.snake_count; id++) {
        scene->lengths[id] = snake_length(&match->world.snakes[id]);
    }
    scene->refusals = match->quest.refusals;
    scene->rewinds = match->quest.rewinds;
    scene->checkpoints_reached = match->quest.checkpoints_reached;
    scene->moves = match->quest.moves.count;
    scene->fold_to = match->world.fold.to;
    scene->playing = match->playing;
}

void scene_note_tick(Scene *scene) {
    const World *world = &scene->match->world;
    bool rewound = scene->rewinds != scene->match->quest.rewinds;
    for (int id = 0; id < world->snake_capacity; id++) {
        const Snake *snake = &world->snakes[id];
        SnakePose *pose = &scene->poses[id];
        // A seat can lose one snake and start another between two ticks.
        bool replaced = snake->head_number < pose->first_unsettled || rewound;
        if (snake->alive && (!pose->alive || replaced)) {
            begin_life(scene, id);
        } else if (replaced) {
            pose->girth = 0;
        }
        pose->alive = snake->alive;
    }
    // The rules clear the land as a round ends, but the painted world is its prize.
    if (scene->match->playing) {
        land_paint_note_tick(&scene->land, world, scene->followed);
    }
    add_effects(scene);
    catch_up(scene, !rewound);
}

void scene_note_snapshot(Scene *scene) {
    const World *world = &scene->match->world;
    catch_up(scene, false);
    scene->has_tried_fold = false;
    scene->preview.refusal_seconds = 0;
    land_paint_note_snapshot(&scene->land, world);
    // After a jump to another time there is no fold to watch.
    if (scene->folding.to.surface != (int)world->fold.to) {
        scene->folding = folding_start(world);
        scene->camera_seat = SNAKE_NONE;
    }
    for (int id = 0; id < world->snake_capacity; id++) {
        if (world->snakes[id].alive) {
            begin_life(scene, id);
            scene->poses[id].girth = 1;
        } else {
            scene->poses[id] = (SnakePose){.life = scene->poses[id].life};
        }
    }
}
