// Fingers as keys and clicks.
#include "platform/touch.h"
#include "support/fixtures.h"

static const Touch PLAYING = {
    .buttons = {{{{100, 900}}, 40, SDL_SCANCODE_LEFT}, {{{900, 900}}, 40, SDL_SCANCODE_SPACE}},
    .button_count = 2,
    .swipe_keys = {SDL_SCANCODE_UP, SDL_SCANCODE_RIGHT, SDL_SCANCODE_DOWN, SDL_SCANCODE_LEFT}};

static SDL_Event finger(Touch *touch, Uint32 type, int id, float x, float y) {
    SDL_Event event = {.tfinger = {type, .fingerId = id, .x = x / 1000, .y = y / 1000}};
    touch_translate(touch, &event, v2(1000, 1000));
    return event;
}

static SDL_Scancode key_of(SDL_Event event) {
    return event.type == SDL_KEYDOWN ? event.key.keysym.scancode : SDL_SCANCODE_UNKNOWN;
}

TEST(one_thumb_holds_boost_while_the_other_turns) {
    Touch touch = PLAYING;
    assert_int_equal(key_of(finger(&touch, SDL_FINGERDOWN, 1, 900, 900)), SDL_SCANCODE_SPACE);
    assert_int_equal(key_of(finger(&touch, SDL_FINGERDOWN, 2, 150, 900)), SDL_SCANCODE_LEFT);
    assert_int_equal(finger(&touch, SDL_FINGERUP, 2, 150, 900).type, SDL_FINGERUP);
    assert_true(touch_holds(&touch, SDL_SCANCODE_SPACE));
    finger(&touch, SDL_FINGERUP, 1, 500, 500);
    assert_false(touch_holds(&touch, SDL_SCANCODE_SPACE));
}

TEST(a_swipe_turns_once_and_again_where_it_bends) {
    Touch touch = PLAYING;
    finger(&touch, SDL_FINGERDOWN, 1, 500, 500);
    assert_int_equal(key_of(finger(&touch, SDL_FINGERMOTION, 1, 540, 500)), SDL_SCANCODE_RIGHT);
    assert_int_equal(key_of(finger(&touch, SDL_FINGERMOTION, 1, 600, 500)), SDL_SCANCODE_UNKNOWN);
    assert_int_equal(key_of(finger(&touch, SDL_FINGERMOTION, 1, 600, 450)), SDL_SCANCODE_UP);
}

TEST(in_a_menu_a_tap_clicks_and_a_drag_only_scrolls) {
    Touch touch = {0};
    finger(&touch, SDL_FINGERDOWN, 1, 500, 500);
    assert_int_equal(finger(&touch, SDL_FINGERUP, 1, 503, 500).type, SDL_MOUSEBUTTONDOWN);
    finger(&touch, SDL_FINGERDOWN, 1, 500, 500);
    assert_int_equal(finger(&touch, SDL_FINGERMOTION, 1, 500, 400).type, SDL_MOUSEWHEEL);
    assert_int_equal(finger(&touch, SDL_FINGERUP, 1, 500, 400).type, SDL_FINGERUP);
}

RUN_TESTS(cmocka_unit_test(one_thumb_holds_boost_while_the_other_turns),
          cmocka_unit_test(a_swipe_turns_once_and_again_where_it_bends),
          cmocka_unit_test(in_a_menu_a_tap_clicks_and_a_drag_only_scrolls))
