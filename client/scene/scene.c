#include "scene/scene.h"

#include "base/alloc.h"
#include "scene/palette.h"

#include <stdlib.h>

static void add_burst(Scene *scene, Cell cell, vec3s colour, float reach) {
    // In a crowd, what is far off would use up all the bursts.
    bool crowd = scene->match->world.snake_capacity > CROWD_SEATS;
    if (!scene->reduced_motion && (!crowd || surroundings_find(&scene->surroundings, cell))) {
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

// Adds the sparks and sounds of a tick. It runs before the scene has caught up with that tick.
static void add_effects(Scene *scene) {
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

enum { SEAM_FADE_TICKS = 7 };
static const float CRATE_CELLS_PER_SECOND = 10;
// The floor within this many cells of the head is drawn in front of all the rest.
static const float NEAR_CELLS = 8;
static const float NEAR_CELLS_FROM_AFAR = 2;
static const float FOLDED_BOARD_ZOOM = 0.7f;
static const float FOLDED_BOARD_AMOUNT = 0.3f;
// A quest moves over to the left, to be clear of the minimap.
static const float QUEST_ASIDE = -0.42f;
// A head that moves further than this in one picture has gone through a portal.
static const float LONGEST_STRIDE = 5;

Scene *scene_create(const Match *match) {
    Scene *scene = alloc_zeroed(1, sizeof *scene);
    scene->match = match;
    scene->folding = folding_start(&match->world);
    scene->poses = alloc_zeroed((size_t)match->world.snake_capacity, sizeof(SnakePose));
    scene->crates = alloc_zeroed((size_t)match->quest.board.crate_count, sizeof(CratePose));
    scene->shape = scene->folding.shape;
    scene->followed = SNAKE_NONE;
    scene->inside_camera = inside_camera_start(scene_map(scene));
    scene->camera = camera_at(chase_overview(&scene->folding, 0));
    scene->camera_seat = SNAKE_NONE;
    scene->near_cells = NEAR_CELLS_FROM_AFAR;
    for (int i = 0; i < MOST_BURSTS; i++) {
        scene->bursts[i].progress = 1;
    }
    things_init(&scene->things, scene_map(scene));
    land_paint_init(&scene->land, &match->world);

    scene_note_snapshot(scene);
    return scene;
}

void scene_destroy(Scene *scene) {
    if (scene) {
        things_free(&scene->things);
        land_paint_free(&scene->land);
        surroundings_free(&scene->surroundings);
        free(scene->crates);
        free(scene->poses);
        free(scene);
    }
}

// A big arena repeats colours, but nobody else looks like the snake that is followed.
static vec3s colour_of(const Scene *scene, int id) {
    const Player *players = scene->match->players;
    int colour = players[id].profile.colour;
    if (match_is_quest(scene->match)) {
        return snake_colour(id);
    }
    bool twin = !scene->match->options.teams && scene->followed != SNAKE_NONE &&
                id != scene->followed && players[scene->followed].profile.colour == colour;
    return scale3(player_colour(scene->match, id), twin ? 0.22f : 1);
}

static void begin_life(Scene *scene, int id) {
    const Match *match = scene->match;
    SnakePose *pose = &scene->poses[id];
    snake_pose_begin_life(pose, &match->world.snakes[id], colour_of(scene, id));
    if (match_is_quest(match)) {
        pose->up = match->quest.board.ups[id];
        pose->head_at = pose->first_unsettled + 0.5;
        pose->girth = 1;
    }
}

static void catch_up(Scene *scene, bool sliding) {
    const Match *match = scene->match;
    for (int i = 0; i < match->quest.board.crate_count; i++) {
        if (scene->crates[i].cell != match->quest.board.crates[i].cell) {
            scene->crates[i] = (CratePose){match->quest.board.crates[i].cell, sliding};
        }
    }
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
    land_paint_note_tick(&scene->land, world, scene->followed);
    add_effects(scene);
    catch_up(scene, !rewound);
}

void scene_note_snapshot(Scene *scene) {
    const World *world = &scene->match->world;
    catch_up(scene, false);
    land_paint_note_snapshot(&scene->land, world);
    // After a jump to another time there is no fold to watch.
    if (scene->folding.shape.to != (int)world->fold.to) {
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

static void update_poses(Scene *scene, const SceneMoment *moment) {
    const World *world = &scene->match->world;
    PoseMoment at = {world, scene->shape, moment->player_time, moment->confirmed_time,
                     moment->seconds * moment->pace};
    for (int id = 0; id < world->snake_capacity; id++) {
        if (scene->poses[id].alive) {
            scene->poses[id].colour = colour_of(scene, id);
            scene->poses[id].pattern = pattern_of(&scene->match->players[id].profile);
        }
        if (match_is_quest(scene->match) && scene->poses[id].alive) {
            snake_pose_crawl(&scene->poses[id], &at, id);
        } else if (id == moment->followed && moment->predicted && scene->poses[id].alive) {
            snake_pose_predict(&scene->poses[id], &at, moment->predicted, moment->predicted_next);
        } else {
            snake_pose_follow(&scene->poses[id], &at, id);
        }
    }
}

static void update_pieces(Scene *scene, float seconds) {
    const Board *board = &scene->match->quest.board;
    for (int i = 0; i < board->crate_count; i++) {
        scene->crates[i].slide =
            fmaxf(scene->crates[i].slide - CRATE_CELLS_PER_SECOND * seconds, 0);
    }
    scene->doors_open =
        glm_lerp(scene->doors_open, board_doors_are_open(board), ease_share(9, seconds));
}

// The followed snake, or the place where it died. NULL when there is nothing to follow.
static const SnakePose *followed_pose(const Scene *scene) {
    if (scene->followed == SNAKE_NONE || !scene->match->playing) {
        return NULL;
    }
    const SnakePose *pose = &scene->poses[scene->followed];
    return pose->unsettled_count > 0 ? pose : NULL;
}

static void update_links(Scene *scene, const SceneMoment *moment) {
    Fold fold = scene->match->world.fold;
    folding_advance(&scene->folding, fold, moment->player_time, moment->seconds * moment->pace);

    // The drawn head crosses a link nearly a tick after the rules have.
    double until_change = (double)(fold.started + FOLD_TICKS) + 1 - moment->player_time;
    scene->topology = until_change > 0 ? fold.from : fold.to;
    scene->unsettled_seams = (float)fmax(1 - fabs(until_change) / SEAM_FADE_TICKS, 0);
}

static float zoom_of(const Scene *scene, const SnakePose *pose) {
    if (scene->reduced_motion) {
        return 1;
    }
    // A fold is worth watching, and the way ahead swings about while it lasts.
    float folding =
        scene->view == VIEW_SURFACE ? 0.6f * sinf(GLM_PIf * sqrtf(scene->folding.progress)) : 0;
    return 1 + fmaxf(folding, pose && pose->alive ? 0.12f * pose->boost : 0.2f);
}

// A glide would leave the player blind while the snake is already moving.
static bool wants_cut(const Scene *scene, const SnakePose *pose) {
    const World *world = &scene->match->world;
    bool waits = match_is_quest(scene->match) || world->first_step > world->tick + TICKS_PER_SECOND;
    if (scene->followed != scene->camera_seat || pose->life != scene->camera_life) {
        return scene->reduced_motion || !waits;
    }
    Shape shape = scene->folding.shape;
    return scene->reduced_motion && !match_is_quest(scene->match) &&
           cells_between((int)scene->topology, shape_unit_point(shape, pose->head.point),
                         shape_unit_point(shape, scene->folding.head),
                         v2(shape.width, shape.height)) > LONGEST_STRIDE;
}

// On a small map the sheet that crosses the player's is only a few steps away.
static float near_cells_on(Shape shape) {
    bool crosses_itself = shape.to == TOPOLOGY_KLEIN || shape.to == TOPOLOGY_PROJECTIVE;
    return crosses_itself ? fminf(NEAR_CELLS, fminf(shape.width, shape.height) / 4.5f) : NEAR_CELLS;
}

static void update_camera(Scene *scene, const SnakePose *pose, const Framing *board,
                          const SceneMoment *moment) {
    Folding *folding = &scene->folding;
    bool cuts = pose && wants_cut(scene, pose);
    float seconds = cuts ? INFINITY : moment->seconds;
    bool close = pose && !moment->zoomed_out;
    scene->camera_seat = pose ? scene->followed : SNAKE_NONE;
    scene->camera_life = pose ? pose->life : 0;
    // A board has so few cells that magnifying some leaves the rest stretched past knowing.
    float amount = (1 - moment->less_magnified) * (board ? FOLDED_BOARD_AMOUNT : 1);
    // Once it is folded, a board cannot all be seen at once.
    bool framed = board && folding->shape.to == TOPOLOGY_PLANE;
    folding_follow(folding, framed ? board->centre : (pose ? pose->head.point : folding->head),
                   pose ? pose->head_segment.mirrored : folding->mirrored,
                   close && pose->alive ? amount : 0, seconds);
    CameraGoal goal = chase_overview(folding, scene->reduced_motion ? 0 : (float)scene->clock);
    if (pose) {
        Segment head = pose->head_segment;
        vec2s heading =
            piece_point(head.entered_by, head.left_by, snake_pose_head_along(pose)).direction;
        goal = chase_head(folding, scene->steady ? side_vector((int)pose->up) : heading,
                          board ? v2(0, 0) : heading, scene->steady,
                          zoom_of(scene, pose) * (1 + moment->further));
        goal.distance = framed ? board->distance : goal.distance * (board ? FOLDED_BOARD_ZOOM : 1);
        goal = close ? goal : chase_from_afar(folding, goal);
    }
    if (cuts) {
        scene->camera = camera_at(goal);
    } else {
        camera_ease(&scene->camera, goal, seconds);
    }
    scene->priority = glm_lerp(scene->priority, close ? 1 : 0, ease_share(4, seconds));
    scene->near_cells =
        glm_lerp(scene->near_cells, close ? near_cells_on(folding->shape) : NEAR_CELLS_FROM_AFAR,
                 ease_share(4, seconds));
}

// The shape follows the head, so what stands on it is placed after both.
static void update_shape(Scene *scene) {
    Shape shape = scene->folding.shape;
    scene->shape = scene->view == VIEW_SURFACE
                       ? shape
                       : shape_at_rest(TOPOLOGY_PLANE, shape.width, shape.height);
    for (int id = 0; id < scene->match->world.snake_capacity; id++) {
        snake_pose_stand(&scene->poses[id], scene->shape);
    }
}

void scene_update(Scene *scene, const SceneMoment *moment) {
    scene->clock += (double)moment->seconds;
    scene->followed = moment->followed;
    scene->follows_own = moment->own;
    scene->view = moment->view;
    scene->reduced_motion = moment->reduced_motion;
    scene->steady =
        (moment->steady || match_is_quest(scene->match)) && moment->view <= VIEW_UNFOLDED;
    const SnakePose *pose = followed_pose(scene);
    update_links(scene, moment);
    update_poses(scene, moment);
    update_pieces(scene, moment->seconds);
    tearing_update(&scene->tearing, scene, moment->predicted);
    land_paint_update(&scene->land, scene->match, scene->followed, moment->seconds * moment->pace);
    bool frames_board = pose && scene->steady && match_is_quest(scene->match);
    Framing framing =
        frames_board ? framing_of_board(scene_map(scene), pose, moment->aspect) : (Framing){0};
    const Framing *board = frames_board ? &framing : NULL;
    update_camera(scene, pose, board, moment);
    update_shape(scene);
    float zoom =
        board ? board->distance / UNFOLDED_DISTANCE : zoom_of(scene, pose) * (1 + moment->further);
    zoom = moment->zoomed_out ? fmaxf(2.2f, zoom) : zoom;
    inside_camera_update(&scene->inside_camera, scene_map(scene),
                         &(InsideCameraMoment){pose, moment->view, moment->lens, zoom,
                                               moment->seconds, scene->steady, board});
    if (pose) {
        surroundings_update(&scene->surroundings, scene->match->world.space, scene->topology, pose);
    }
    scene->aside = glm_lerp(scene->aside,
                            moment->aside || !scene->match->playing ? 1 : (board ? QUEST_ASIDE : 0),
                            ease_share(4, moment->seconds));

    for (Thing *burst = scene->bursts; burst < scene->bursts + MOST_BURSTS; burst++) {
        burst->progress = fminf(
            burst->progress + moment->seconds * moment->pace / (0.25f + 0.2f * burst->reach), 1);
    }
    things_update(&scene->things, scene, moment->seconds);
}

mat4s scene_view_projection(const Scene *scene, float aspect) {
    mat4s projection = camera_projection(&scene->camera, aspect, scene->folding.flip);
    projection.m20 -= 0.38f * scene->aside;
    return glms_mat4_mul(projection, camera_view(&scene->camera));
}

vec2s scene_offset_on_screen(const Scene *scene, const Bearing *bearing) {
    if (scene->steady || scene->followed == SNAKE_NONE) {
        return bearing->offset;
    }
    const MapPose *head = &scene->inside_camera.head;
    vec2s up = add2(head->origin, side_vector((int)scene->poses[scene->followed].up));
    return glms_vec2_rotate(bearing->offset,
                            scene->inside_camera.yaw - map_pose_angle_to(head, up));
}
