// What the results of a round say, on every screen.
#include "render_support/hud_screens.h"
#include "render_support/offscreen_gl.h"
#include "rules/land.h"
#include "ui/hud.h"

enum { PLAYERS = 12, OWN = PLAYERS - 1 };

typedef struct {
    OffscreenGl gl;
    Canvas canvas;
    Bytes shown;
    Space *space;
    Match match;
    Scene *scene;
    Hud hud;
} Round;

static void apply(Round *round, Event event) {
    assert_true(match_apply_event(&round->match, &event));
    shares_note_tick(&round->hud.shares, &round->match);
}

// The players finish in the order of their seats. Only the first and the last have land.
static Round *play_round(void) {
    Round *round = alloc_zeroed(1, sizeof *round);
    open_offscreen_gl(&round->gl);
    assert_true(canvas_init(&round->canvas, &round->gl.gpu, &(Error){0}));
    round->canvas.transcript = &round->shown;
    round->space = open_space(TOPOLOGY_PLANE, 20, 20, "");
    match_init(&round->match, round->space, PLAYERS);
    match_set_mode(&round->match, MODE_TERRITORY, (MatchOptions){0});
    round->scene = scene_create(&round->match);
    apply(round, (Event){EVENT_ROUND_START, 0, .ticks = 100});
    for (int seat = 0; seat < PLAYERS; seat++) {
        Event join = {.type = EVENT_JOIN, .snake = seat, .join = {{"Player A"}}};
        apply(round, join);
        round->match.players[seat].profile.name[7] = (char)('A' + seat);
        round->match.players[seat].tally.score = 100 - seat;
    }
    for (Cell cell = 0; cell < 110; cell++) {
        land_give(&round->match.world, cell, cell < 100 ? 0 : OWN);
    }
    shares_note_tick(&round->hud.shares, &round->match);
    apply(round, (Event){EVENT_ROUND_END, 0, .ticks = 7 * TICKS_PER_SECOND - 1});
    return round;
}

static void finish(Round *round) {
    scene_destroy(round->scene);
    match_free(&round->match);
    space_destroy(round->space);
    bytes_free(&round->shown);
    canvas_free(&round->canvas);
    close_offscreen_gl(&round->gl);
    free(round);
}

static void draw(Round *round, const HudScreen *screen, const RoomDescription *room) {
    TouchLayout buttons = {.small = {{"Menu"}, {"View"}, {"Chat"}}};
    HudOptions options = {.own = OWN,
                          .room = room,
                          .touch = screen->is_touched ? &buttons : NULL,
                          .picture_key = "P"};
    round->shown.size = 0;
    fit_canvas_to(&round->canvas, screen);
    canvas_begin(&round->canvas, screen->width, screen->height);
    hud_update(&round->hud, &round->canvas, round->scene, &options, 0.1f);
    hud_draw(&round->hud, &round->canvas, round->scene, NULL, &options);
}

static bool shows(const Round *round, const char *text) {
    return memmem(round->shown.data, round->shown.size, text, strlen(text)) != NULL;
}

TEST(every_screen_has_the_final_shares_and_room_for_the_world_even_when_the_winner_leaves) {
    Round *round = play_round();
    for (const HudScreen *screen = HUD_SCREENS; screen < HUD_SCREENS + HUD_SCREEN_COUNT; screen++) {
        draw(round, screen, NULL);
        assert_true(shows(round, "Player A wins\nNext round in 7\n"));
        assert_true(shows(round, "Player A\n100\n25%\n"));
        assert_true(shows(round, "12\nPlayer L\n89\n2.5%\n"));
        assert_true(round->hud.picture_button.height * round->canvas.pixels_per_unit > 43.9f);
        Box stage = round->hud.layout.stage;
        assert_false(boxes_overlap(stage, round->hud.layout.places[PLACE_PANEL]));
        assert_true(fminf(stage.width, stage.height) >= 270);
        if (screen == HUD_SCREENS) {
            apply(round, (Event){.type = EVENT_LEAVE, .snake = 0});
        }
    }
    finish(round);
}

TEST(the_deciding_round_says_that_the_match_is_over) {
    Round *round = play_round();
    RoomDescription *room = alloc_zeroed(1, sizeof *room);
    room->has_lobby = true;
    room->state = LOBBY_FINISHED;
    room->tally[room->tally_count++] = (RoomTallyLine){.profile = {"Player A"}, .wins = 3};
    for (const HudScreen *screen = HUD_SCREENS; screen < HUD_SCREENS + HUD_SCREEN_COUNT; screen++) {
        draw(round, screen, room);
        assert_true(shows(round, "The match is over\n"));
        assert_true(shows(round, "Player A wins the match\n"));
        assert_true(shows(round, "Player A\n100\n25%\n3\n"));
        assert_false(shows(round, "Next round"));
    }
    free(room);
    finish(round);
}

RUN_TESTS(cmocka_unit_test(
              every_screen_has_the_final_shares_and_room_for_the_world_even_when_the_winner_leaves),
          cmocka_unit_test(the_deciding_round_says_that_the_match_is_over))
