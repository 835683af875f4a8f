#include "platform/controls.h"

#include "system/translate.h"

const ActionInfo ACTIONS[ACTION_COUNT] = {
    [ACTION_UP] = {.name = "up",
                   .title = NC_("action", "Up, or boost"),
                   .keys = {SDL_SCANCODE_UP, SDL_SCANCODE_W},
                   .button = SDL_CONTROLLER_BUTTON_DPAD_UP,
                   .use = IN_BOTH},
    [ACTION_RIGHT] = {.name = "right",
                      .title = NC_("action", "Right"),
                      .keys = {SDL_SCANCODE_RIGHT, SDL_SCANCODE_D},
                      .button = SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
                      .use = IN_BOTH},
    [ACTION_DOWN] = {.name = "down",
                     .title = NC_("action", "Down"),
                     .keys = {SDL_SCANCODE_DOWN, SDL_SCANCODE_S},
                     .button = SDL_CONTROLLER_BUTTON_DPAD_DOWN,
                     .use = IN_BOTH},
    [ACTION_LEFT] = {.name = "left",
                     .title = NC_("action", "Left"),
                     .keys = {SDL_SCANCODE_LEFT, SDL_SCANCODE_A},
                     .button = SDL_CONTROLLER_BUTTON_DPAD_LEFT,
                     .use = IN_BOTH},
    [ACTION_BOOST] = {.name = "boost",
                      .title = NC_("action", "Boost, or pull"),
                      .keys = {SDL_SCANCODE_SPACE, SDL_SCANCODE_LSHIFT},
                      .button = SDL_CONTROLLER_BUTTON_A,
                      .use = IN_BOTH},
    [ACTION_OVERVIEW] = {.name = "overview",
                         .title = NC_("action", "Whole surface"),
                         .keys = {SDL_SCANCODE_M},
                         .button = SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
                         .use = IN_BOTH},
    [ACTION_SCORES] = {.name = "scores",
                       .title = NC_("action", "Scoreboard"),
                       .keys = {SDL_SCANCODE_TAB},
                       .button = SDL_CONTROLLER_BUTTON_BACK,
                       .use = IN_ROUNDS},
    [ACTION_CAMERA] = {.name = "camera",
                       .title = NC_("action", "Steady camera"),
                       .keys = {SDL_SCANCODE_C},
                       .button = SDL_CONTROLLER_BUTTON_RIGHTSTICK,
                       .use = IN_BOTH},
    [ACTION_VIEW] = {.name = "view",
                     .title = NC_("action", "Next view"),
                     .keys = {SDL_SCANCODE_V},
                     .button = SDL_CONTROLLER_BUTTON_Y,
                     .use = IN_BOTH},
    [ACTION_LENS] = {.name = "lens",
                     .title = NC_("action", "Next lens"),
                     .keys = {SDL_SCANCODE_L},
                     .button = SDL_CONTROLLER_BUTTON_LEFTSTICK,
                     .use = IN_BOTH},
    [ACTION_CHAT] = {.name = "chat",
                     .title = NC_("action", "Chat"),
                     .keys = {SDL_SCANCODE_RETURN, SDL_SCANCODE_T},
                     .button = SDL_CONTROLLER_BUTTON_INVALID,
                     .use = IN_BOTH},
    [ACTION_UNDO] = {.name = "undo",
                     .title = NC_("action", "Undo"),
                     .keys = {SDL_SCANCODE_Z, SDL_SCANCODE_BACKSPACE},
                     .button = SDL_CONTROLLER_BUTTON_B,
                     .use = IN_QUESTS},
    [ACTION_CHECKPOINT] = {.name = "checkpoint",
                           .title = NC_("action", "To checkpoint"),
                           .keys = {SDL_SCANCODE_X},
                           .button = SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
                           .use = IN_QUESTS},
    [ACTION_RESTART] = {.name = "restart",
                        .title = NC_("action", "Restart quest"),
                        .keys = {SDL_SCANCODE_R},
                        .button = SDL_CONTROLLER_BUTTON_INVALID,
                        .use = IN_QUESTS},
    [ACTION_SWITCH] = {.name = "switch",
                       .title = NC_("action", "Other snake"),
                       .keys = {SDL_SCANCODE_Q},
                       .button = SDL_CONTROLLER_BUTTON_X,
                       .use = IN_QUESTS},
    [ACTION_HINT] = {.name = "hint",
                     .title = NC_("action", "Hint, and help"),
                     .keys = {SDL_SCANCODE_H},
                     .button = SDL_CONTROLLER_BUTTON_BACK,
                     .use = IN_QUESTS},
    [ACTION_FIRE] = {.name = "fire",
                     .title = NC_("action", "Fire a fold"),
                     .keys = {SDL_SCANCODE_F, SDL_SCANCODE_E},
                     .button = SDL_CONTROLLER_BUTTON_X,
                     .use = IN_ROUNDS},
    [ACTION_PICTURE] = {.name = "picture",
                        .title = NC_("action", "Save a picture"),
                        .keys = {SDL_SCANCODE_P},
                        .button = SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
                        .use = IN_ROUNDS},
};

// A stick is released lower down than it is pushed, so that one near the limit does not chatter.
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
    for (int other = 0; other < ACTION_COUNT; other++) {
        for (int other_slot = 0; other_slot < KEYS_PER_ACTION; other_slot++) {
            if (bindings->keys[other][other_slot] == (int)key) {
                bindings->keys[other][other_slot] = bindings->keys[action][slot];
            }
        }
    }
    bindings->keys[action][slot] = (int)key;
}

void bindings_set_button(Bindings *bindings, Action action, int button) {
    for (int other = 0; other < ACTION_COUNT; other++) {
        if (button >= 0 && other != (int)action && bindings->buttons[other] == button &&
            ACTIONS[other].use & ACTIONS[action].use) {
            bindings->buttons[other] = bindings->buttons[action];
        }
    }
    bindings->buttons[action] = button;
}

int controls_pad_number(const Controls *controls, SDL_JoystickID id) {
    const SDL_GameController *pad = SDL_GameControllerFromInstanceID(id);
    if (!pad) {
        return -1;
    }
    for (int i = 0; i < MOST_PADS; i++) {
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

static int button_towards(int x, int y) {
    if (abs(x) > abs(y)) {
        return x > 0 ? SDL_CONTROLLER_BUTTON_DPAD_RIGHT : SDL_CONTROLLER_BUTTON_DPAD_LEFT;
    }
    return y > 0 ? SDL_CONTROLLER_BUTTON_DPAD_DOWN : SDL_CONTROLLER_BUTTON_DPAD_UP;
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
    int button = button_towards(x, y);
    bool clear = most > STICK_PUSHED && 4 * SDL_min(abs(x), abs(y)) < 3 * most;
    if (most < STICK_RELEASED) {
        controls->sticks[number] = 0;
    } else if (clear && controls->sticks[number] != button + 1) {
        controls->sticks[number] = button + 1;
        event->cbutton = (SDL_ControllerButtonEvent){
            .type = SDL_CONTROLLERBUTTONDOWN, .which = event->caxis.which, .button = (Uint8)button};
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
    ActionUse use = controls->in_quest ? IN_QUESTS : IN_ROUNDS;
    if (!(ACTIONS[action].use & use)) {
        return SDL_CONTROLLER_BUTTON_INVALID;
    }
    return controls->bindings->buttons[action];
}

static bool ignores_pad(const Controls *controls, int number) {
    return controls->ignored_pads >> number & 1;
}

static bool starts_action(const Controls *controls, const SDL_Event *event, Action action) {
    for (int slot = 0; slot < KEYS_PER_ACTION; slot++) {
        int key = controls->bindings->keys[action][slot];
        if (key != SDL_SCANCODE_UNKNOWN && event_is_key(event, key)) {
            return true;
        }
    }
    return event_is_button(event, button_for(controls, action));
}

Action controls_action_of(const Controls *controls, const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        int pad = controls_pad_number(controls, event->cbutton.which);
        if (pad >= 0 && ignores_pad(controls, pad)) {
            return ACTION_NONE;
        }
    }
    for (int action = 0; action < ACTION_COUNT; action++) {
        if (starts_action(controls, event, (Action)action)) {
            return (Action)action;
        }
    }
    return ACTION_NONE;
}

SDL_Scancode controls_key(const Controls *controls, Action action) {
    const int *bound = controls->bindings->keys[action];
    return (SDL_Scancode)(bound[0] != SDL_SCANCODE_UNKNOWN ? bound[0] : bound[1]);
}

static bool any_pad_holds(const Controls *controls, int button) {
    for (int i = 0; i < MOST_PADS; i++) {
        if (!controls->pads[i] || ignores_pad(controls, i)) {
            continue;
        }
        if (controls->sticks[i] == button + 1 ||
            SDL_GameControllerGetButton(controls->pads[i], button)) {
            return true;
        }
    }
    return false;
}

bool controls_is_held(const Controls *controls, Action action) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    const int *bound = controls->bindings->keys[action];
    if (keys[bound[0]] || keys[bound[1]]) {
        return true;
    }
    if (touch_holds(&controls->touch, (int)controls_key(controls, action))) {
        return true;
    }
    if (action == ACTION_BOOST && controls->mouse_boosts &&
        SDL_GetMouseState(NULL, NULL) & SDL_BUTTON_LMASK) {
        return true;
    }
    int button = button_for(controls, action);
    return button >= 0 && any_pad_holds(controls, button);
}

static KeyLabel label_of(const char *name) {
    KeyLabel label;
    SDL_utf8strlcpy(label.text, name, sizeof label.text);
    return label;
}

KeyLabel key_label(int scancode) {
    static const char *const ARROWS[] = {"→", "←", "↓", "↑"};
    // SDL names every key in English. These are the ones that keyboards often name otherwise.
    static const struct {
        SDL_Keycode key;
        const char *name;
    } NAMES[] = {// Translators: Name each key as your keyboards do, and briefly.
                 {SDLK_RETURN, NC_("key", "Enter")},        {SDLK_SPACE, NC_("key", "Space")},
                 {SDLK_BACKSPACE, NC_("key", "Backspace")}, {SDLK_TAB, NC_("key", "Tab")},
                 {SDLK_DELETE, NC_("key", "Delete")},       {SDLK_LSHIFT, NC_("key", "Left Shift")},
                 {SDLK_RSHIFT, NC_("key", "Right Shift")},  {SDLK_LCTRL, NC_("key", "Left Ctrl")},
                 {SDLK_RCTRL, NC_("key", "Right Ctrl")},    {SDLK_LALT, NC_("key", "Left Alt")},
                 {SDLK_RALT, NC_("key", "Right Alt")}};
    if (scancode >= SDL_SCANCODE_RIGHT && scancode <= SDL_SCANCODE_UP) {
        return label_of(ARROWS[scancode - SDL_SCANCODE_RIGHT]);
    }
    // SDL knows the layout only once the video has started.
    SDL_Keycode key =
        scancode == SDL_SCANCODE_RETURN ? SDLK_RETURN : SDL_GetKeyFromScancode(scancode);
    for (size_t i = 0; i < SDL_arraysize(NAMES); i++) {
        if (NAMES[i].key == key) {
            return label_of(translated(NAMES[i].name));
        }
    }
    const char *name = SDL_GetKeyName(key);
    return label_of(name[0] ? name : SDL_GetScancodeName(scancode));
}

KeyLabel button_label(int button) {
    // What is printed on a gamepad is the same in every country. Nothing is printed on the sticks.
    static const char *const NAMES[] = {"A", "B",  "X",  "Y", "Back", "Guide", "Start", "",
                                        "",  "LB", "RB", "↑", "↓",    "←",     "→"};
    if (button == SDL_CONTROLLER_BUTTON_LEFTSTICK) {
        return label_of(C_("gamepad", "L stick"));
    }
    if (button == SDL_CONTROLLER_BUTTON_RIGHTSTICK) {
        return label_of(C_("gamepad", "R stick"));
    }
    const char *name = button >= 0 && button < (int)SDL_arraysize(NAMES)
                           ? NAMES[button]
                           : SDL_GameControllerGetStringForButton(button);
    return label_of(name ? name : "");
}

KeyLabel controls_label(const Controls *controls, Action action) {
    static const char *const TOUCHED[ACTION_COUNT] = {
        [ACTION_UP] = "↑",
        [ACTION_RIGHT] = "→",
        [ACTION_DOWN] = "↓",
        [ACTION_LEFT] = "←",
        // Translators: Seven letters fit. The snake goes faster.
        [ACTION_BOOST] = NC_("touch button", "Boost"),
        // Translators: Five letters fit. It changes to the next view.
        [ACTION_VIEW] = NC_("touch button", "View"),
        // Translators: Seven letters fit. It sets off the fold that the snake carries.
        [ACTION_FIRE] = NC_("touch button", "Fire"),
        // Translators: Five letters fit. It shows the whole surface.
        [ACTION_OVERVIEW] = NC_("touch button", "World"),
        // Translators: Five letters fit.
        [ACTION_CHAT] = NC_("touch button", "Chat"),
        // Translators: Seven letters fit.
        [ACTION_UNDO] = NC_("touch button", "Undo"),
        // Translators: Five letters fit. It goes back to the checkpoint, which is a flag.
        [ACTION_CHECKPOINT] = NC_("touch button", "Flag"),
        // Translators: Five letters fit. It restarts the quest.
        [ACTION_RESTART] = NC_("touch button", "Again"),
        // Translators: Seven letters fit. It changes to the other snake.
        [ACTION_SWITCH] = NC_("touch button", "Other"),
        // Translators: Five letters fit.
        [ACTION_HINT] = NC_("touch button", "Hint")};
    if (controls->touch.is_in_use && controls->in_quest && action == ACTION_BOOST) {
        // Translators: Seven letters fit. While it is on, the snake pulls boxes.
        return label_of(C_("touch button", "Pull"));
    }
    if (controls->touch.is_in_use && TOUCHED[action]) {
        return label_of(translated(TOUCHED[action]));
    }
    int button = controls->bindings->buttons[action];
    if (controls->on_pad && button >= 0) {
        return button_label(button);
    }
    return key_label(controls_key(controls, action));
}

const char *controls_menu_label(const Controls *controls) {
    if (controls->touch.is_in_use) {
        // Translators: Five letters fit.
        return C_("touch button", "Menu");
    }
    return controls->on_pad ? "Start" : C_("key", "Esc");
}

static Action action_named_at(const char *text) {
    for (int action = 0; action < ACTION_COUNT && text[0] == '{'; action++) {
        Text name = text_of("{%s}", ACTIONS[action].name);
        if (SDL_strncmp(text, name.text, SDL_strlen(name.text)) == 0) {
            return (Action)action;
        }
    }
    return ACTION_NONE;
}

Text controls_fill_in(const Controls *controls, const char *text) {
    Text filled = {0};
    while (text[0]) {
        Action action = action_named_at(text);
        size_t size = 1 + strcspn(text + 1, "{");
        if (action == ACTION_NONE) {
            text_append(&filled, "%.*s", (int)size, text);
        } else {
            text_append(&filled, "%s", controls_label(controls, action).text);
            size = strlen(ACTIONS[action].name) + strlen("{}");
        }
        text += size;
    }
    return filled;
}
