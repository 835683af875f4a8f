#include "platform/controls.h"

// Lower to let go than to take hold, so that a stick near the limit does not chatter.
enum { STICK_PUSHED = 18000, STICK_RELEASED = 12000 };

Bindings bindings_default(void) {
    Bindings bindings;
    for (int action = 0; action < ACTION_COUNT; action++) {
        memcpy(bindings.keys[action], ACTIONS[action].keys, sizeof bindings.keys[action]);
    }
    return bindings;
}

void bindings_set(Bindings *bindings, Action action, int slot, SDL_Scancode key) {
    for (int other = 0; other < ACTION_COUNT * KEYS_PER_ACTION; other++) {
        int *taken = &bindings->keys[other / KEYS_PER_ACTION][other % KEYS_PER_ACTION];
        *taken = *taken == (int)key ? bindings->keys[action][slot] : *taken;
    }
    bindings->keys[action][slot] = (int)key;
}

void controls_close(Controls *controls) {
    for (int i = 0; i < MOST_PADS; i++) {
        if (controls->pads[i]) {
            SDL_GameControllerClose(controls->pads[i]);
        }
    }
}

static void swap_pad(Controls *controls, const SDL_GameController *old, SDL_GameController *fresh) {
    for (int i = 0; i < MOST_PADS; i++) {
        if (controls->pads[i] == old) {
            controls->pads[i] = fresh;
            return;
        }
    }
}

static void follow_stick(Controls *controls, SDL_Event *event) {
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(event->caxis.which);
    int x = SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTX);
    int y = SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTY);
    int most = SDL_max(abs(x), abs(y));
    int button = abs(x) > abs(y) ? SDL_CONTROLLER_BUTTON_DPAD_LEFT + (x > 0)
                                 : SDL_CONTROLLER_BUTTON_DPAD_UP + (y > 0);
    bool clear = most > STICK_PUSHED && 4 * SDL_min(abs(x), abs(y)) < 3 * most;
    if (most < STICK_RELEASED) {
        controls->stick = 0;
    } else if (clear && controls->stick != button + 1) {
        controls->stick = button + 1;
        event->cbutton =
            (SDL_ControllerButtonEvent){SDL_CONTROLLERBUTTONDOWN, .button = (Uint8)button};
    }
}

void controls_note_event(Controls *controls, SDL_Event *event) {
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        swap_pad(controls, NULL, SDL_GameControllerOpen(event->cdevice.which));
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameController *pad = SDL_GameControllerFromInstanceID(event->cdevice.which);
        swap_pad(controls, pad, NULL);
        SDL_GameControllerClose(pad);
        controls->stick = 0;
        controls->on_pad = false;
    } else if (event->type == SDL_CONTROLLERAXISMOTION) {
        follow_stick(controls, event);
    }
    if (event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_KEYDOWN) {
        controls->on_pad = event->type != SDL_KEYDOWN;
    }
}

Action controls_action_of(const Controls *controls, const SDL_Event *event) {
    for (int action = 0; action < ACTION_COUNT; action++) {
        bool pressed = event_is_button(event, ACTIONS[action].button);
        for (int slot = 0; slot < KEYS_PER_ACTION; slot++) {
            int key = controls->bindings->keys[action][slot];
            pressed |= key != SDL_SCANCODE_UNKNOWN && event_is_key(event, key);
        }
        if (pressed) {
            return (Action)action;
        }
    }
    return ACTION_NONE;
}

bool controls_is_held(const Controls *controls, Action action) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    const int *bound = controls->bindings->keys[action];
    int button = ACTIONS[action].button;
    bool held = keys[bound[0]] || keys[bound[1]] || (button >= 0 && controls->stick == button + 1);
    for (int i = 0; i < MOST_PADS && button >= 0; i++) {
        held |= controls->pads[i] && SDL_GameControllerGetButton(controls->pads[i], button);
    }
    return held;
}

KeyLabel key_label(int scancode) {
    static const char *const ARROWS[] = {"→", "←", "↓", "↑"};
    const char *name = SDL_GetKeyName(SDL_GetKeyFromScancode(scancode));
    if (scancode >= SDL_SCANCODE_RIGHT && scancode <= SDL_SCANCODE_UP) {
        name = ARROWS[scancode - SDL_SCANCODE_RIGHT];
    }
    name = scancode == SDL_SCANCODE_RETURN ? "Enter" : name;
    KeyLabel label;
    SDL_utf8strlcpy(label.text, name[0] ? name : SDL_GetScancodeName(scancode), sizeof label.text);
    return label;
}

KeyLabel controls_label(const Controls *controls, Action action) {
    const int *bound = controls->bindings->keys[action];
    KeyLabel label = key_label(bound[bound[0] == SDL_SCANCODE_UNKNOWN]);
    if (controls->on_pad && ACTIONS[action].button >= 0) {
        SDL_strlcpy(label.text, ACTIONS[action].button_label, sizeof label.text);
    }
    return label;
}
