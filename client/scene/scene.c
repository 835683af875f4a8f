#include "scene/scene.h"

#include "base/alloc.h"
#include "scene/palette.h"

#include <stdlib.h>

enum { SEAM_FADE_TICKS = 7 };
// The floor within this many cells of the head is drawn in front of all the rest.
static const float NEAR_CELLS = 8;
static const float NEAR_CELLS_FROM_AFAR = 2;
static const float FOLDED_BOARD_ZOOM = 0.7f;
static const float FOLDED_BOARD_AMOUNT = 0.3f;
// A head that moves further than this in one picture has gone through a portal.
static const float LONGEST_STRIDE = 5;

Scene *scene_create(const Match *match) {
    Scene *scene = alloc_zeroed(1, sizeof *scene);
    scene->match = match;
    scene->folding = folding_start(&match->world);
    scene->poses = alloc_zeroed((size_t)match->world.snake_capacity, sizeof(SnakePose));
    scene->faces = alloc_zeroed((size_t)match->world.snake_capacity, sizeof(Face));
    scene->shape = scene->folding.shape;
    scene->followed = SNAKE_NONE;
    scene->threat.seat = SNAKE_NONE;
    scene->inside_camera = inside_camera_start(scene_map(scene));
    scene->camera = camera_at(chase_overview(&scene->folding, 0));
    scene->camera_seat = SNAKE_NONE;
    scene->near_cells = NEAR_CELLS_FROM_AFAR;
    things_init(&scene->things, match);
    land_paint_init(&scene->land, &match->world);

    scene_note_snapshot(scene);
    return scene;
}

void scene_destroy(Scene *scene) {
    if (scene) {
        things_free(&scene->things);
        land_paint_free(&scene->land);
        surroundings_free(&scene->surroundings);
        free(scene->poses);
        free(scene->faces);
        free(scene);
    }
}

bool scene_snake_is_cobra(const Scene *scene, int id) {
    // On a board the head must keep to its cell, and from the snake's eyes it is not seen.
    return id == scene->followed && !match_rules(scene->match)->goes_by_moves &&
           scene->view != VIEW_FIRST_PERSON;
}

// A big arena repeats colours, but nobody else looks like the snake that is followed.
vec3s scene_snake_colour(const Scene *scene, int id) {
    const Player *players = scene->match->players;
    int colour = players[id].profile.colour;
    // On a board one player may steer several snakes, and has to tell them apart.
    if (match_rules(scene->match)->goes_by_moves) {
        return snake_colour(id);
    }
    bool looks_like_followed = !scene->match->options.teams && scene->followed != SNAKE_NONE &&
                               id != scene->followed &&
                               players[scene->followed].profile.colour == colour;
    return scale3(player_colour(scene->match, id), looks_like_followed ? 0.22f : 1);
}

static void update_poses(Scene *scene, const SceneMoment *moment) {
    const World *world = &scene->match->world;
    PoseMoment at = {
        .world = world,
        .shape = scene->shape,
        .player_time = moment->player_time,
        .confirmed_time = moment->confirmed_time,
        .seconds = moment->seconds * moment->pace,
    };
    bool goes_by_moves = match_rules(scene->match)->goes_by_moves;
    for (int id = 0; id < world->snake_capacity; id++) {
        SnakePose *pose = &scene->poses[id];
        if (pose->alive) {
            pose->colour = scene_snake_colour(scene, id);
            pose->pattern = pattern_of(&scene->match->players[id].profile);
        }
        if (pose->alive && goes_by_moves) {
            snake_pose_crawl(pose, &at, id);
        } else if (pose->alive && id == moment->followed && moment->predicted) {
            snake_pose_predict(pose, &at, moment->predicted, moment->predicted_next);
        } else {
            snake_pose_follow(pose, &at, id);
        }
        face_update(&scene->faces[id], pose, &at, id);
    }
}

// Returns the followed snake, even if it has died, or NULL when there is nothing to follow.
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
    bool goes_by_moves = match_rules(scene->match)->goes_by_moves;
    bool waits = goes_by_moves || world->first_step > world->tick + TICKS_PER_SECOND;
    if (scene->followed != scene->camera_seat || pose->life != scene->camera_life) {
        return scene->reduced_motion || !waits;
    }
    if (!scene->reduced_motion || goes_by_moves) {
        return false;
    }
    Shape shape = scene->folding.shape;
    return cells_between((int)scene->topology, shape_unit_point(shape, pose->head.point),
                         shape_unit_point(shape, scene->folding.head),
                         v2(shape.width, shape.height)) > LONGEST_STRIDE;
}

// On a small map the sheet that crosses the player's is only a few steps away.
static float near_cells_on(Shape shape) {
    if (!surface_crosses_itself((Topology)shape.surface)) {
        return NEAR_CELLS;
    }
    return fminf(NEAR_CELLS, fminf(shape.width, shape.height) / 4.5f);
}

// Once it is folded, a board cannot all be seen at once.
static bool is_framed(const Scene *scene, const Framing *board) {
    return board && scene->folding.to.surface == TOPOLOGY_PLANE;
}

static void move_focus(Scene *scene, const SnakePose *pose, const Framing *board,
                       const SceneMoment *moment, float seconds) {
    Folding *folding = &scene->folding;
    if (!pose) {
        folding_follow(folding, (FoldingMoment){.head = folding->head,
                                                .mirrored = folding->mirrored,
                                                .reduced_motion = scene->reduced_motion,
                                                .seconds = seconds});
        return;
    }
    float amount = pose->alive && !moment->zoomed_out ? 1 - moment->less_magnified : 0;
    if (board) {
        // A board has so few cells that magnifying some leaves the rest stretched past knowing.
        amount *= FOLDED_BOARD_AMOUNT;
    }
    vec2s focus = is_framed(scene, board) ? board->centre : pose->head.point;
    folding_follow(folding, (FoldingMoment){.head = focus,
                                            .mirrored = pose->head_segment.mirrored,
                                            .holds_floor = !board && !moment->zoomed_out,
                                            .reduced_motion = scene->reduced_motion,
                                            .amount = amount,
                                            .seconds = seconds});
}

static CameraGoal camera_goal(const Scene *scene, const SnakePose *pose, const Framing *board,
                              const SceneMoment *moment) {
    const Folding *folding = &scene->folding;
    if (!pose) {
        return chase_overview(folding, scene->reduced_motion ? 0 : (float)scene->clock);
    }
    Segment head = pose->head_segment;
    vec2s heading =
        piece_point(head.entered_by, head.left_by, snake_pose_head_along(pose)).direction;
    vec2s top = scene->steady ? side_vector((int)pose->up) : heading;
    CameraGoal goal = chase_head(folding, top, board ? v2(0, 0) : heading, scene->steady,
                                 zoom_of(scene, pose) * (1 + moment->further));
    if (is_framed(scene, board)) {
        goal.distance = board->distance;
    } else if (board) {
        goal.distance *= FOLDED_BOARD_ZOOM;
    }
    if (moment->zoomed_out) {
        return chase_from_afar(folding, goal);
    }
    return goal;
}

static void update_camera(Scene *scene, const SnakePose *pose, const Framing *board,
                          const SceneMoment *moment) {
    bool cuts = pose && wants_cut(scene, pose);
    float seconds = cuts ? INFINITY : moment->seconds;
    bool close = pose && !moment->zoomed_out;
    scene->camera_seat = pose ? scene->followed : SNAKE_NONE;
    scene->camera_life = pose ? pose->life : 0;

    move_focus(scene, pose, board, moment, seconds);
    CameraGoal goal = camera_goal(scene, pose, board, moment);
    if (cuts) {
        scene->camera = camera_at(goal);
    } else {
        camera_ease(&scene->camera, goal, seconds);
    }
    scene->priority = glm_lerp(scene->priority, close ? 1 : 0, ease_share(4, seconds));
    scene->near_cells = glm_lerp(scene->near_cells,
                                 close ? near_cells_on(scene->folding.shape) : NEAR_CELLS_FROM_AFAR,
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

static void update_inside_camera(Scene *scene, const SnakePose *pose, const Framing *board,
                                 const SceneMoment *moment) {
    float zoom =
        board ? board->distance / UNFOLDED_DISTANCE : zoom_of(scene, pose) * (1 + moment->further);
    if (moment->zoomed_out) {
        zoom = fmaxf(2.2f, zoom);
    }
    InsideCameraMoment at = {
        .pose = pose,
        .view = moment->view,
        .lens = moment->lens,
        .zoom = zoom,
        .seconds = moment->seconds,
        .steady = scene->steady,
        .board = board,
    };
    inside_camera_update(&scene->inside_camera, scene_map(scene), &at);
}

static vec2s room_inside(Margins margins) {
    const float least = 0.05f;
    return v2(fmaxf(1 - margins.left - margins.right, least),
              fmaxf(1 - margins.top - margins.bottom, least));
}

static void clear_margins(Scene *scene, const SceneMoment *moment) {
    Margins margins = moment->margins;
    vec2s room = room_inside(margins);
    float fit = fminf(room.x * moment->aspect, room.y) / fminf(moment->aspect, 1);
    // A board is fitted by the camera's distance instead.
    float shrinkage = scene->match->playing || moment->aside ? 0 : glm_clamp_zo(1 - fit);
    float share = scene->reduced_motion ? 1 : ease_share(4, moment->seconds);
    scene->shift = glms_vec2_lerp(
        scene->shift, v2(margins.left - margins.right, margins.bottom - margins.top), share);
    scene->shrinkage = glm_lerp(scene->shrinkage, shrinkage, share);
    // A board is in its place from the first picture.
    bool is_first = scene->clock <= (double)moment->seconds;
    share = scene->reduced_motion || is_first ? 1 : ease_share(14, moment->seconds);
    scene->stage = (Margins){.left = glm_lerp(scene->stage.left, margins.left, share),
                             .top = glm_lerp(scene->stage.top, margins.top, share),
                             .right = glm_lerp(scene->stage.right, margins.right, share),
                             .bottom = glm_lerp(scene->stage.bottom, margins.bottom, share)};
}

// In the views that have tubes, what a move would cut off is marked as it is before a fold in a
// round.
static void update_preview(Scene *scene, const SceneMoment *moment) {
    const MovePreview *preview = &scene->preview;
    move_preview_update(&scene->preview, scene->match, scene->followed, moment->pulls,
                        moment->seconds);
    for (int side = 0; preview->is_shown && side < SIDE_COUNT; side++) {
        const MovePlan *plan = &preview->plans[side];
        for (int id = 0; id < scene->match->quest.board.snake_count; id++) {
            if (plan->cells_cut[id] > 0) {
                SnakePose *pose = &scene->poses[id];
                pose->cut_at = fmax(pose->cut_at, plan_first_kept(plan, &scene->match->world, id));
                scene->tearing.glow = 1;
            }
        }
    }
}

static void update_slide_hint(Scene *scene, bool is_moving, const SceneMoment *moment) {
    const World *world = &scene->match->world;
    if (!is_moving || !world->snakes[scene->followed].alive) {
        slide_hint_update(&scene->slide_hint, NULL, moment->seconds);
        return;
    }
    Forecast unsteered;
    forecast_start(&unsteered, world, scene->followed);
    slide_hint_update(&scene->slide_hint,
                      moment->predicted_next ? moment->predicted_next : &unsteered,
                      moment->seconds);
}

void scene_set_view(Scene *scene, View view, Lens lens, bool steady) {
    scene->view = view;
    scene->is_flat_board =
        view == VIEW_UNFOLDED && lens == LENS_FLAT && map_is_a_flat_board(scene_map(scene));
    // A player who moves by the directions on their screen needs those to keep still.
    scene->steady = (steady || match_rules(scene->match)->goes_by_moves) && view <= VIEW_UNFOLDED;
}

void scene_update(Scene *scene, const SceneMoment *moment) {
    const ModeRules *rules = match_rules(scene->match);
    scene->clock += (double)moment->seconds;
    scene->followed = moment->followed;
    scene->follows_own = moment->own;
    scene->reduced_motion = moment->reduced_motion;
    scene_set_view(scene, moment->view, moment->lens, moment->steady);
    const SnakePose *pose = followed_pose(scene);
    update_links(scene, moment);
    update_poses(scene, moment);
    TearingMoment tearing = {
        .world = &scene->match->world,
        .followed = scene->followed,
        .predicted = moment->predicted,
        .pulses = !scene->reduced_motion,
        .clock = scene->clock,
    };
    tearing_update(&scene->tearing, scene->poses, &tearing);
    if (rules->goes_by_moves) {
        update_preview(scene, moment);
    }
    land_paint_update(&scene->land, scene->match, scene->followed, moment->seconds * moment->pace);
    Framing framing;
    const Framing *board = NULL;
    if (pose && scene->steady && rules->shows_whole_board) {
        framing =
            framing_of_board(scene_map(scene), pose, moment->aspect, room_inside(moment->margins));
        board = &framing;
    }
    update_camera(scene, pose, board, moment);
    update_shape(scene);
    update_inside_camera(scene, pose, board, moment);
    if (pose) {
        surroundings_update(&scene->surroundings, scene->match->world.space, scene->topology, pose);
    }
    // On a board no snake moves by itself, so none is a threat and none slides.
    bool is_moving = pose && pose->alive && !rules->goes_by_moves;
    update_slide_hint(scene, is_moving, moment);
    nearby_wall_update(&scene->nearby_wall, &scene->match->world,
                       is_moving && moment->points_out_walls ? &scene->surroundings : NULL,
                       moment->seconds);
    ThreatMoment threat = {
        .world = &scene->match->world,
        .warned = is_moving ? scene->followed : SNAKE_NONE,
        .surroundings = &scene->surroundings,
        .reduced_motion = scene->reduced_motion,
        .seconds = moment->seconds,
    };
    threat_update(&scene->threat, &threat);
    clear_margins(scene, moment);

    ThingsMoment things = {
        .match = scene->match,
        .poses = scene->poses,
        .slide_hint = scene->slide_hint,
        .followed = scene->followed,
        .clock = scene->clock,
        .seconds = moment->seconds,
        .pace = moment->pace,
    };
    things_update(&scene->things, &things);
}

mat4s scene_fit_projection(const Scene *scene, mat4s projection) {
    projection.m00 *= 1 - scene->shrinkage;
    projection.m11 *= 1 - scene->shrinkage;
    projection.m20 -= scene->shift.x;
    projection.m21 -= scene->shift.y;
    return projection;
}

mat4s scene_view_projection(const Scene *scene, float aspect) {
    mat4s projection = camera_projection(&scene->camera, aspect, scene->folding.flip);
    return glms_mat4_mul(scene_fit_projection(scene, projection), camera_view(&scene->camera));
}

Side scene_key_of_move(const Scene *scene, Move move) {
    if (scene->is_flat_board) {
        return move.side;
    }
    const Match *match = scene->match;
    int quarters = 0;
    while (board_side_on_screen(&match->quest.board, &match->world, move.snake, quarters) !=
           move.side) {
        quarters++;
    }
    // Through the snake's eyes, up is straight ahead.
    if (!scene->steady) {
        Forecast here;
        forecast_start(&here, &match->world, move.snake);
        quarters -= snake_pose_facing(&scene->poses[move.snake], &here);
    }
    return side_rotated(SIDE_NORTH, quarters);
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
