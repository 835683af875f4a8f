// Steering a quest by keys and by one thumb.
#include "app_support/menu_fixture.h"
#include "play/play_screen.h"
#include "play/play_state.h"

static const vec2s BUTTON = {{0.5f, 0.5f}};

static const Quest *start(MenuFixture *fixture, const char *id) {
    PlayRequest request = {.hello.mode = MODE_QUEST + 1,
                           .room = room_settings_defaults(MODE_QUEST)};
    snprintf(request.hello.quest, QUEST_ID_CAPACITY, "%s", id);
    PlayScreen *play = play_screen_create(&fixture->context, &request);
    screen_stack_show_game(&fixture->screens, &play->screen);
    RUN_FRAMES_UNTIL(fixture, play->state == PLAY_QUEST);
    return &play->connection->session->replica->match.quest;
}

// All of them come in one frame.
static void type(MenuFixture *fixture, const char *keys) {
    static const char SIDES[] = "NESW";
    for (; *keys; keys++) {
        Action action = *keys == 'z' ? ACTION_UNDO : (Action)(strchr(SIDES, *keys) - SIDES);
        SDL_Scancode key = controls_key(&fixture->context.controls, action);
        SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = key}});
        SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .keysym.scancode = key}});
    }
    run_frame(fixture);
}

// The fixture draws no HUD, so the screen gets one button, in its middle.
static void touch(MenuFixture *fixture, Action action, Uint32 type) {
    Context *context = &fixture->context;
    context->controls.touch.buttons[0] =
        (TouchButton){times2(BUTTON, window_size(&context->window)), 10,
                      controls_key(&context->controls, action)};
    context->controls.touch.button_count = 1;
    SDL_PushEvent(&(SDL_Event){.tfinger = {.type = type, .x = BUTTON.x, .y = BUTTON.y}});
    run_frame(fixture);
}

static void tap_button(MenuFixture *fixture, Action action) {
    touch(fixture, action, SDL_FINGERDOWN);
    touch(fixture, action, SDL_FINGERUP);
}

TEST(keys_keep_their_directions_on_the_board_through_a_mirror_however_fast_they_come) {
    MenuFixture *fixture = menu_fixture_create();
    const Quest *quest = start(fixture, "looking-glass");
    // The fourth move mirrors the snake, and then it goes round and round.
    static const char ROUTE[] = "WWWW"
                                "NWSENWSENWSENWSENWSENWSENWSENWSENWSENWSENWSE";
    type(fixture, text_of("Ez%s", ROUTE).text);
    RUN_FRAMES_UNTIL(fixture, quest->moves.count == (int)strlen(ROUTE));
    Bytes made = {0};
    moves_write(&quest->moves, &made);
    assert_string_equal((char *)made.data, ROUTE);
    bytes_free(&made);
    menu_fixture_destroy(fixture);
}

TEST(one_thumb_can_pull_and_can_hold_undo) {
    MenuFixture *fixture = menu_fixture_create();
    const Quest *quest = start(fixture, "tow-rope");
    tap_button(fixture, ACTION_BOOST);
    tap_button(fixture, ACTION_RIGHT);
    tap_button(fixture, ACTION_RIGHT);
    tap_button(fixture, ACTION_BOOST);
    tap_button(fixture, ACTION_RIGHT);
    RUN_FRAMES_UNTIL(fixture, quest->moves.count >= 3);
    assert_true(quest->moves.items[0].grab && quest->moves.items[1].grab);
    assert_false(quest->moves.items[2].grab);
    touch(fixture, ACTION_UNDO, SDL_FINGERDOWN);
    RUN_FRAMES_UNTIL(fixture, quest->moves.count == 0);
    menu_fixture_destroy(fixture);
}

RUN_TESTS(
    TEST_AT_HOME(keys_keep_their_directions_on_the_board_through_a_mirror_however_fast_they_come),
    TEST_AT_HOME(one_thumb_can_pull_and_can_hold_undo))
