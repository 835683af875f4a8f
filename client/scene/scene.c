#include "scene/scene.h"

#include "base/alloc.h"
#include "scene/effects.h"
#include "scene/palette.h"

#include <stdlib.h>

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
    effects_note_tick(scene);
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
    if (scene->calm) {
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
        return scene->calm || !waits;
    }
    Shape shape = scene->folding.shape;
    return scene->calm && !match_is_quest(scene->match) &&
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
    CameraGoal goal = chase_overview(folding, scene->calm ? 0 : (float)scene->clock);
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
    scene->calm = moment->calm;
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
