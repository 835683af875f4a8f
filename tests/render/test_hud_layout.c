// The HUD's parts keep clear of each other, and of the way ahead.
#include "arenas/arena_play.h"
#include "render_support/hud_screens.h"
#include "render_support/offscreen_gl.h"
#include "support/simulation.h"
#include "ui/hud.h"
#include "ui/way_ahead.h"

enum { CHOICES = 9 };

// Each bit of `choices` asks for one more part.
static HudNeeds needs_of(const HudScreen *screen, HudPhase phase, int choices,
                         const Caption *caption) {
    bool in_round = phase == HUD_IN_ROUND;
    HudNeeds needs = {.phase = phase,
                      .caption = caption,
                      .has_score = true,
                      .has_shares = in_round,
                      .standings_height = in_round ? 115 : 0,
                      .previews = phase == HUD_IN_QUEST ? 3 : 0,
                      .panel_height = choices & 1 && phase != HUD_IN_QUEST ? 500.0f : 0,
                      .status_lines = choices & 2 ? 2 : 0,
                      .fold = choices & 4 ? 1.0f : 0,
                      .has_count = choices & 8,
                      .has_join_button = choices & 16 && !screen->is_touched,
                      .has_replay_bar = choices & 32,
                      .has_chat = choices & 64,
                      .is_typing = choices & 128};
    if (screen->is_touched) {
        needs.touch = choices & 256 ? &QUEST_BUTTONS : &ROUND_BUTTONS;
    }
    return needs;
}

static void check_places(const Canvas *canvas, const HudScreen *screen, const HudNeeds *needs,
                         const HudLayout *layout) {
    for (int i = 0; i < PLACE_COUNT; i++) {
        Box box = layout->places[i];
        assert_true(box.x >= 0 && box.x + box.width <= canvas->width);
        assert_true(box.y >= 0 && box.y + box.height <= canvas->height);
        for (int j = 0; j < i; j++) {
            if (boxes_overlap(box, layout->places[j])) {
                fail_msg("places %d and %d overlap on %s", j, i, screen->name);
            }
        }
        if (needs->phase == HUD_IN_QUEST && boxes_overlap(box, layout->stage)) {
            fail_msg("place %d is on the board on %s", i, screen->name);
        }
    }
    assert_false(place_is_empty(layout->places[PLACE_CAPTION]));
}

TEST(no_two_places_overlap_on_any_screen) {
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    Canvas canvas;
    assert_true(canvas_init(&canvas, &gl.gpu, &(Error){0}));
    Caption caption = caption_of(CAPTION_RULE, "%s", TERRITORY_RULES.summary);
    for (const HudScreen *screen = HUD_SCREENS; screen < HUD_SCREENS + HUD_SCREEN_COUNT; screen++) {
        fit_canvas_to(&canvas, screen);
        for (int phase = HUD_IN_ROUND; phase <= HUD_BETWEEN_ROUNDS; phase++) {
            for (int choices = 0; choices < 1 << CHOICES; choices++) {
                HudNeeds needs = needs_of(screen, (HudPhase)phase, choices, &caption);
                HudLayout layout = hud_layout(&canvas, &needs);
                check_places(&canvas, screen, &needs, &layout);
            }
        }
    }
    canvas_free(&canvas);
    close_offscreen_gl(&gl);
}

TEST(the_minimap_grows_for_a_fold) {
    for (const HudScreen *screen = HUD_SCREENS; screen < HUD_SCREENS + HUD_SCREEN_COUNT; screen++) {
        Canvas canvas = {0};
        fit_canvas_to(&canvas, screen);
        HudNeeds needs = needs_of(screen, HUD_IN_ROUND, 0, &(Caption){0});
        float resting = hud_layout(&canvas, &needs).places[PLACE_MINIMAP].width;
        needs.fold = 1;
        assert_true(resting >= 100);
        assert_near(hud_layout(&canvas, &needs).places[PLACE_MINIMAP].width / resting, 1.2, 0.05);
    }
}

enum { TICKS = 30 * TICKS_PER_SECOND };

static bool way_meets_a_part(const Canvas *canvas, const Scene *scene, const Hud *hud) {
    WayAhead way = way_ahead_find(canvas, scene, NULL);
    for (int i = 0; i < way.count; i++) {
        if (gap_to_nearest(way.boxes[i], hud->layout.places, PLACE_CHAT) < 0) {
            return true;
        }
    }
    return false;
}

// Follows a bot on all the screens at once, and counts the ticks on which its way is under a part.
static void count_meetings(Canvas *canvas, const char *map, int meetings[HUD_SCREEN_COUNT]) {
    RoomSettings settings = {.mode = MODE_TERRITORY, .bots = 2, .seats = 2, .round_seconds = 600};
    Arena *arena = lone_arena(stock_space(map), settings, 12);
    BotAi ai = {.random = {12}};
    Scene *scene = scene_create(&arena->referee.match);
    Hud hud = {0};
    event_feed_start(&hud.feed, scene);
    event_feed_explain_rules(&hud.feed, scene);
    for (int tick = 0; tick < TICKS; tick++) {
        arena_tick(arena, &ai, NULL);
        scene_note_tick(scene);
        shares_note_tick(&hud.shares, scene->match);
        event_feed_note_tick(&hud.feed, scene);
        double time = (double)scene->match->world.tick;
        float seconds = 1.0f / TICKS_PER_SECOND;
        scene_update(scene, &(SceneMoment){.player_time = time,
                                           .confirmed_time = time,
                                           .seconds = seconds,
                                           .pace = 1,
                                           .own = true});
        for (int i = 0; i < HUD_SCREEN_COUNT; i++) {
            fit_canvas_to(canvas, &HUD_SCREENS[i]);
            HudOptions options = {.touch = HUD_SCREENS[i].is_touched ? &ROUND_BUTTONS : NULL};
            hud_update(&hud, canvas, scene, &options, i == 0 ? seconds : 0);
            if (way_meets_a_part(canvas, scene, &hud)) {
                meetings[i]++;
            }
        }
    }
    scene_destroy(scene);
    bot_ai_free(&ai);
    arena_destroy(arena);
}

TEST(a_part_seldom_has_to_fade_for_the_way_ahead) {
    static const char *const MAPS[] = {"plane", "sphere", "torus", "klein", "projective"};
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    Canvas canvas;
    assert_true(canvas_init(&canvas, &gl.gpu, &(Error){0}));
    int meetings[HUD_SCREEN_COUNT] = {0};
    for (int i = 0; i < COUNT_OF(MAPS); i++) {
        count_meetings(&canvas, MAPS[i], meetings);
    }
    for (int i = 0; i < HUD_SCREEN_COUNT; i++) {
        assert_at_most(meetings[i], 0.02 * COUNT_OF(MAPS) * TICKS);
    }
    canvas_free(&canvas);
    close_offscreen_gl(&gl);
}

RUN_TESTS(cmocka_unit_test(no_two_places_overlap_on_any_screen),
          cmocka_unit_test(the_minimap_grows_for_a_fold),
          cmocka_unit_test(a_part_seldom_has_to_fade_for_the_way_ahead))
