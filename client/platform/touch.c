#include "platform/touch.h"

// A thumb is not looked at, so it may miss by this much.
static const float BUTTON_SLACK = 22;
static const float TAP_SLACK = 10;
static const float SWIPE_LENGTH = 26;

static SDL_Event press_of(SDL_Scancode key) {
    return (SDL_Event){.key = {SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = {key}}};
}

static SDL_Scancode key_at(const Touch *touch, vec2s at) {
    SDL_Scancode key = SDL_SCANCODE_UNKNOWN;
    float least = BUTTON_SLACK;
    for (int i = 0; i < touch->button_count; i++) {
        float miss = glms_vec2_distance(at, touch->buttons[i].centre) - touch->buttons[i].radius;
        key = miss < least ? touch->buttons[i].key : key;
        least = fminf(least, miss);
    }
    return key;
}

// NULL if there are too many, or it is one of those.
static Finger *finger_of(Touch *touch, const SDL_TouchFingerEvent *event) {
    Finger *spare = NULL;
    for (Finger *finger = touch->fingers; finger < touch->fingers + MOST_FINGERS; finger++) {
        if (finger->is_down && finger->id == event->fingerId) {
            return finger;
        }
        spare = finger->is_down ? spare : finger;
    }
    return event->type == SDL_FINGERDOWN ? spare : NULL;
}

static void move(const Touch *touch, Finger *finger, vec2s at, SDL_Event *event, vec2s window) {
    vec2s way = sub2(at, finger->from);
    finger->has_moved |= glms_vec2_norm(way) > TAP_SLACK;
    if (finger->has_moved && touch->button_count == 0) {
        *event = (SDL_Event){
            .wheel = {SDL_MOUSEWHEEL, .which = SDL_TOUCH_MOUSEID, .preciseY = way.y / window.y}};
        finger->from = at;
    } else if (glms_vec2_norm(way) > SWIPE_LENGTH) {
        // A stroke counts once, however long it is, and again where it bends.
        int side = fabsf(way.x) > fabsf(way.y) ? (way.x > 0 ? 1 : 3) : (way.y > 0 ? 2 : 0);
        *event =
            finger->key == touch->swipe_keys[side] ? *event : press_of(touch->swipe_keys[side]);
        finger->key = touch->swipe_keys[side];
        finger->from = at;
    }
}

void touch_translate(Touch *touch, SDL_Event *event, vec2s window) {
    Uint32 type = event->type;
    touch->is_in_use &= type != SDL_CONTROLLERBUTTONDOWN && type != SDL_MOUSEBUTTONDOWN &&
                        // The system's keyboard has Enter and Backspace too.
                        (type != SDL_KEYDOWN || SDL_IsTextInputActive());
    Finger *finger = type >= SDL_FINGERDOWN && type <= SDL_FINGERMOTION
                         ? finger_of(touch, &event->tfinger)
                         : NULL;
    if (!finger) {
        return;
    }
    vec2s at = v2(event->tfinger.x * window.x, event->tfinger.y * window.y);
    touch->is_in_use = true;
    if (type == SDL_FINGERDOWN) {
        SDL_Scancode key = key_at(touch, at);
        *finger =
            (Finger){true, event->tfinger.fingerId, at, false, key, key != SDL_SCANCODE_UNKNOWN};
        *event = finger->is_on_button ? press_of(key) : *event;
    } else if (type == SDL_FINGERMOTION && !finger->is_on_button) {
        move(touch, finger, at, event, window);
    } else if (type == SDL_FINGERUP) {
        if (!finger->is_on_button && !finger->has_moved) {
            *event =
                (SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .which = SDL_TOUCH_MOUSEID,
                                       .button = SDL_BUTTON_LEFT, .x = (int)at.x, .y = (int)at.y}};
        }
        *finger = (Finger){0};
    }
}

bool touch_holds(const Touch *touch, int key) {
    bool held = false;
    for (int i = 0; i < MOST_FINGERS; i++) {
        held |= touch->fingers[i].is_on_button && (int)touch->fingers[i].key == key;
    }
    return held;
}
