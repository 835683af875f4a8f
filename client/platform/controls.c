#include "platform/controls.h"

const ActionInfo ACTIONS[ACTION_COUNT] = {
    [ACTION_UP] = {"up",
                   "Up, or boost",
                   {SDL_SCANCODE_UP, SDL_SCANCODE_W},
                   SDL_CONTROLLER_BUTTON_DPAD_UP,
                   IN_BOTH},
    [ACTION_RIGHT] = {"right",
                      "Right",
                      {SDL_SCANCODE_RIGHT, SDL_SCANCODE_D},
                      SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
                      IN_BOTH},
    [ACTION_DOWN] = {"down",
                     "Down",
                     {SDL_SCANCODE_DOWN, SDL_SCANCODE_S},
                     SDL_CONTROLLER_BUTTON_DPAD_DOWN,
                     IN_BOTH},
    [ACTION_LEFT] = {"left",
                     "Left",
                     {SDL_SCANCODE_LEFT, SDL_SCANCODE_A},
                     SDL_CONTROLLER_BUTTON_DPAD_LEFT,
                     IN_BOTH},
    [ACTION_BOOST] = {"boost",
                      "Boost, or pull",
                      {SDL_SCANCODE_SPACE, SDL_SCANCODE_LSHIFT},
                      SDL_CONTROLLER_BUTTON_A,
                      IN_BOTH},
    [ACTION_OVERVIEW] = {"overview",
                         "Whole surface",
                         {SDL_SCANCODE_M},
                         SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
                         IN_BOTH},
    [ACTION_SCORES] =
        {"scores", "Scoreboard", {SDL_SCANCODE_TAB}, SDL_CONTROLLER_BUTTON_BACK, IN_ROUNDS},
    [ACTION_CAMERA] =
        {"camera", "Steady camera", {SDL_SCANCODE_C}, SDL_CONTROLLER_BUTTON_RIGHTSTICK, IN_BOTH},
    [ACTION_VIEW] = {"view", "Next view", {SDL_SCANCODE_V}, SDL_CONTROLLER_BUTTON_Y, IN_BOTH},
    [ACTION_LENS] =
        {"lens", "Next lens", {SDL_SCANCODE_L}, SDL_CONTROLLER_BUTTON_LEFTSTICK, IN_BOTH},
    [ACTION_CHAT] = {"chat",
                     "Chat",
                     {SDL_SCANCODE_RETURN, SDL_SCANCODE_T},
                     SDL_CONTROLLER_BUTTON_INVALID,
                     IN_BOTH},
    [ACTION_UNDO] = {"undo",
                     "Undo",
                     {SDL_SCANCODE_Z, SDL_SCANCODE_BACKSPACE},
                     SDL_CONTROLLER_BUTTON_B,
                     IN_QUESTS},
    [ACTION_CHECKPOINT] = {"checkpoint",
                           "To checkpoint",
                           {SDL_SCANCODE_X},
                           SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
                           IN_QUESTS},
    [ACTION_RESTART] =
        {"restart", "Restart quest", {SDL_SCANCODE_R}, SDL_CONTROLLER_BUTTON_INVALID, IN_QUESTS},
    [ACTION_SWITCH] =
        {"switch", "Other snake", {SDL_SCANCODE_Q}, SDL_CONTROLLER_BUTTON_X, IN_QUESTS},
    [ACTION_HINT] =
        {"hint", "Quest's hint", {SDL_SCANCODE_H}, SDL_CONTROLLER_BUTTON_BACK, IN_QUESTS},
    [ACTION_FIRE] = {"fire",
                     "Fire a fold",
                     {SDL_SCANCODE_F, SDL_SCANCODE_E},
                     SDL_CONTROLLER_BUTTON_X,
                     IN_ROUNDS},
};

// Lower to let go than to take hold, so that a stick near the limit does not chatter.
enum { STICK_PUSHED = 18000, STICK_RELEASED = 12000 };

Bindings bindings_default(void) {
    Bindings bindings;
    for (int action = 0; action < ACTION_COUNT; action++) {
        memcpy(bindings.keys[action], ACTIONS[action].keys, sizeof bindings.keys[action]);
        bindings.buttons[action] = ACTIONS[action].button;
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

void bindings_set_button(Bindings *bindings, Action action, int button) {
    for (int other = 0; button >= 0 && other < ACTION_COUNT; other++) {
        if (other != (int)action && bindings->buttons[other] == button &&
            ACTIONS[other].use & ACTIONS[action].use) {
            bindings->buttons[other] = bindings->buttons[action];
        }
    }
    bindings->buttons[action] = button;
}

int controls_pad_number(const Controls *controls, SDL_JoystickID id) {
    const SDL_GameController *pad = SDL_GameControllerFromInstanceID(id);
    for (int i = 0; pad && i < MOST_PADS; i++) {
        if (controls->pads[i] == pad) {
            return i;
        }
    }
    return -1;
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
            controls->sticks[i] = 0;
            return;
        }
    }
}

static void follow_stick(Controls *controls, SDL_Event *event) {
    int number = controls_pad_number(controls, event->caxis.which);
    if (number < 0) {
        return;
    }
    SDL_GameController *pad = controls->pads[number];
    int x = SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTX);
    int y = SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTY);
    int most = SDL_max(abs(x), abs(y));
    int button = abs(x) > abs(y) ? SDL_CONTROLLER_BUTTON_DPAD_LEFT + (x > 0)
                                 : SDL_CONTROLLER_BUTTON_DPAD_UP + (y > 0);
    bool clear = most > STICK_PUSHED && 4 * SDL_min(abs(x), abs(y)) < 3 * most;
    if (most < STICK_RELEASED) {
        controls->sticks[number] = 0;
    } else if (clear && controls->sticks[number] != button + 1) {
        controls->sticks[number] = button + 1;
        event->cbutton = (SDL_ControllerButtonEvent){
            SDL_CONTROLLERBUTTONDOWN, .which = event->caxis.which, .button = (Uint8)button};
    }
}

void controls_note_event(Controls *controls, SDL_Event *event) {
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        swap_pad(controls, NULL, SDL_GameControllerOpen(event->cdevice.which));
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameController *pad = SDL_GameControllerFromInstanceID(event->cdevice.which);
        swap_pad(controls, pad, NULL);
        SDL_GameControllerClose(pad);
        controls->on_pad = false;
    } else if (event->type == SDL_CONTROLLERAXISMOTION) {
        follow_stick(controls, event);
    }
    if (event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_KEYDOWN) {
        controls->on_pad = event->type != SDL_KEYDOWN;
    }
}

static int button_for(const Controls *controls, Action action) {
    return ACTIONS[action].use & (controls->in_quest ? IN_QUESTS : IN_ROUNDS)
               ? controls->bindings->buttons[action]
               : SDL_CONTROLLER_BUTTON_INVALID;
}

Action controls_action_of(const Controls *controls, const SDL_Event *event) {
    int pad = event->type == SDL_CONTROLLERBUTTONDOWN
                  ? controls_pad_number(controls, event->cbutton.which)
                  : -1;
    if (pad >= 0 && controls->ignored_pads >> pad & 1) {
        return ACTION_NONE;
    }
    for (int action = 0; action < ACTION_COUNT; action++) {
        bool pressed = event_is_button(event, button_for(controls, (Action)action));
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

SDL_Scancode controls_key(const Controls *controls, Action action) {
    const int *bound = controls->bindings->keys[action];
    return (SDL_Scancode)bound[bound[0] == SDL_SCANCODE_UNKNOWN];
}

bool controls_is_held(const Controls *controls, Action action) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    const int *bound = controls->bindings->keys[action];
    int button = button_for(controls, action);
    bool held = keys[bound[0]] || keys[bound[1]] ||
                touch_holds(&controls->touch, (int)controls_key(controls, action)) ||
                (action == ACTION_BOOST && controls->mouse_boosts &&
                 SDL_GetMouseState(NULL, NULL) & SDL_BUTTON_LMASK);
    for (int i = 0; i < MOST_PADS && button >= 0; i++) {
        held |= controls->pads[i] && !(controls->ignored_pads >> i & 1) &&
                (controls->sticks[i] == button + 1 ||
                 SDL_GameControllerGetButton(controls->pads[i], button));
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

KeyLabel button_label(int button) {
    static const char *const NAMES[] = {"A",     "B",     "X",       "Y",       "Back",
                                        "Guide", "Start", "L stick", "R stick", "LB",
                                        "RB",    "↑",     "↓",       "←",       "→"};
    const char *name = button >= 0 && button < (int)SDL_arraysize(NAMES)
                           ? NAMES[button]
                           : SDL_GameControllerGetStringForButton(button);
    KeyLabel label;
    SDL_strlcpy(label.text, name ? name : "", sizeof label.text);
    return label;
}

KeyLabel controls_label(const Controls *controls, Action action) {
    static const KeyLabel TOUCHED[ACTION_COUNT] = {{"↑"},
                                                   {"→"},
                                                   {"↓"},
                                                   {"←"},
                                                   [ACTION_BOOST] = {"Boost"},
                                                   [ACTION_VIEW] = {"View"},
                                                   [ACTION_FIRE] = {"Fire"}};
    if (controls->touch.is_in_use && TOUCHED[action].text[0]) {
        return TOUCHED[action];
    }
    int button = controls->bindings->buttons[action];
    return controls->on_pad && button >= 0 ? button_label(button)
                                           : key_label(controls_key(controls, action));
}
