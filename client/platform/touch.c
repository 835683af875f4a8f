#include "platform/touch.h"

// A thumb is not looked at, so it may miss by this much.
static const float BUTTON_SLACK = 22;
static const float TAP_SLACK = 10;
static const float SWIPE_LENGTH = 26;

static SDL_Event press_of(SDL_Scancode key) {
    return (SDL_Event){
        .key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = {.scancode = key}}};
}

static SDL_Scancode key_at(const Touch *touch, vec2s at) {
    SDL_Scancode key = SDL_SCANCODE_UNKNOWN;
    float least = BUTTON_SLACK;
    for (int i = 0; i < touch->button_count; i++) {
        float miss = glms_vec2_distance(at, touch->buttons[i].centre) - touch->buttons[i].radius;
        if (miss < least) {
            least = miss;
            key = touch->buttons[i].key;
        }
    }
    return key;
}

// Returns NULL for a finger that came down while MOST_FINGERS were down already.
static Finger *finger_of(Touch *touch, const SDL_TouchFingerEvent *event) {
    Finger *spare = NULL;
    for (Finger *finger = touch->fingers; finger < touch->fingers + MOST_FINGERS; finger++) {
        if (finger->is_down && finger->id == event->fingerId) {
            return finger;
        }
        if (!finger->is_down) {
            spare = finger;
        }
    }
    return event->type == SDL_FINGERDOWN ? spare : NULL;
}

static Side side_towards(vec2s way) {
    if (fabsf(way.x) > fabsf(way.y)) {
        return way.x > 0 ? SIDE_EAST : SIDE_WEST;
    }
    return way.y > 0 ? SIDE_SOUTH : SIDE_NORTH;
}

static void move(const Touch *touch, Finger *finger, vec2s at, SDL_Event *event, vec2s window) {
    vec2s way = sub2(at, finger->from);
    if (glms_vec2_norm(way) > TAP_SLACK) {
        finger->has_moved = true;
    }
    if (finger->has_moved && touch->button_count == 0) {
        *event = (SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL,
                                       .which = SDL_TOUCH_MOUSEID,
                                       .preciseY = way.y / window.y}};
        finger->from = at;
    } else if (glms_vec2_norm(way) > SWIPE_LENGTH) {
        // A stroke counts once, however long it is, and again where it bends.
        SDL_Scancode key = touch->swipe_keys[side_towards(way)];
        if (finger->key != key) {
            finger->key = key;
            *event = press_of(key);
        }
        finger->from = at;
    }
}

static bool is_from_other_device(Uint32 type) {
    if (type == SDL_KEYDOWN) {
        // The system's keyboard on the screen has Enter and Backspace too.
        return !SDL_IsTextInputActive();
    }
    return type == SDL_CONTROLLERBUTTONDOWN || type == SDL_MOUSEBUTTONDOWN;
}

static bool is_for_drawing(const Touch *touch, vec2s at) {
    vec2s inside = sub2(at, touch->drawing_from);
    return inside.x >= 0 && inside.y >= 0 && inside.x < touch->drawing_size.x &&
           inside.y < touch->drawing_size.y;
}

void touch_translate(Touch *touch, SDL_Event *event, vec2s window) {
    Uint32 type = event->type;
    if (is_from_other_device(type)) {
        touch->is_in_use = false;
    }
    if (type != SDL_FINGERDOWN && type != SDL_FINGERUP && type != SDL_FINGERMOTION) {
        return;
    }
    Finger *finger = finger_of(touch, &event->tfinger);
    if (!finger) {
        return;
    }
    vec2s at = v2(event->tfinger.x * window.x, event->tfinger.y * window.y);
    touch->is_in_use = true;
    if (type == SDL_FINGERDOWN) {
        SDL_Scancode key = key_at(touch, at);
        *finger = (Finger){
            .is_down = true,
            .id = event->tfinger.fingerId,
            .from = at,
            .key = key,
            .is_on_button = key != SDL_SCANCODE_UNKNOWN,
            .is_drawing = is_for_drawing(touch, at),
        };
        if (finger->is_on_button) {
            *event = press_of(key);
        }
    } else if (type == SDL_FINGERMOTION && !finger->is_on_button && !finger->is_drawing) {
        move(touch, finger, at, event, window);
    } else if (type == SDL_FINGERUP) {
        if (!finger->is_on_button && !finger->is_drawing && !finger->has_moved) {
            *event = (SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN,
                                            .which = SDL_TOUCH_MOUSEID,
                                            .button = SDL_BUTTON_LEFT,
                                            .x = (int)at.x,
                                            .y = (int)at.y}};
        }
        *finger = (Finger){0};
    }
}

bool touch_holds(const Touch *touch, int key) {
    for (int i = 0; i < MOST_FINGERS; i++) {
        if (touch->fingers[i].is_on_button && (int)touch->fingers[i].key == key) {
            return true;
        }
    }
    return false;
}
