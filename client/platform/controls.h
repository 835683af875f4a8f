// The keyboard and any gamepads, as actions. Keys are bound by their place on the keyboard.
#pragma once

#include "platform/touch.h"
#include "system/text.h"

#include <SDL.h>
#include <stdbool.h>

// What a player can ask of the game, whatever they press for it. The first four are in the order of
// Side.
typedef enum {
    ACTION_UP,
    ACTION_RIGHT,
    ACTION_DOWN,
    ACTION_LEFT,
    ACTION_BOOST,
    ACTION_OVERVIEW,
    ACTION_SCORES,
    ACTION_CAMERA,
    ACTION_VIEW,
    ACTION_LENS,
    ACTION_CHAT,
    ACTION_UNDO,
    ACTION_CHECKPOINT,
    ACTION_RESTART,
    ACTION_SWITCH,
    ACTION_HINT,
    ACTION_FIRE,
    ACTION_PICTURE,
    ACTION_NONE,
} Action;
enum { ACTION_COUNT = ACTION_NONE, KEYS_PER_ACTION = 2 };

// Two actions that are never wanted together can share a button.
typedef enum { IN_ROUNDS = 1, IN_QUESTS = 2, IN_BOTH = 3 } ActionUse;

typedef struct {
    // The name is for the settings file, and the title is marked for translation.
    const char *name;
    const char *title;
    int keys[KEYS_PER_ACTION];
    // This is an SDL_GameControllerButton.
    int button;
    ActionUse use;
} ActionInfo;

extern const ActionInfo ACTIONS[ACTION_COUNT];

enum { MOST_PADS = 8 };

// Keys are scancodes. SDL_SCANCODE_UNKNOWN is no key.
typedef struct {
    int keys[ACTION_COUNT][KEYS_PER_ACTION];
    // Each is an SDL_GameControllerButton.
    int buttons[ACTION_COUNT];
} Bindings;

// Starts as {bindings}, which it borrows.
typedef struct {
    const Bindings *bindings;
    SDL_GameController *pads[MOST_PADS];
    // For each pad, this is one more than the direction button that its left stick stands for, or 0
    // while the stick is centred.
    int sticks[MOST_PADS];
    // A pad's bit is set if it is someone else's.
    int ignored_pads;
    bool in_quest;
    bool mouse_boosts;
    // Whether a gamepad was touched more lately than the keyboard.
    bool on_pad;
    Touch touch;
} Controls;

Bindings bindings_default(void);
// An action that had the key gets the one that this replaces, so that none is left without.
void bindings_set(Bindings *bindings, Action action, int slot, SDL_Scancode key);

void bindings_set_button(Bindings *bindings, Action action, int button);

// The place in `pads` of the one that has this id, or -1.
int controls_pad_number(const Controls *controls, SDL_JoystickID id);
void controls_close(Controls *controls);
// Call it with every event. Opens and closes gamepads, and turns a push of the left stick into a
// press of the direction pad.
void controls_note_event(Controls *controls, SDL_Event *event);
// The action that the event starts. A key's repeats start nothing.
Action controls_action_of(const Controls *controls, const SDL_Event *event);
// The first key that is bound to it.
SDL_Scancode controls_key(const Controls *controls, Action action);
bool controls_is_held(const Controls *controls, Action action);

typedef struct {
    char text[64];
} KeyLabel;

// Names the key as the player's layout has it.
KeyLabel key_label(int scancode);
KeyLabel button_label(int button);
// The label is for the keyboard, the gamepad or the touch screen, whichever is in use.
KeyLabel controls_label(const Controls *controls, Action action);

// Puts the label in the place of each action's name that is in braces, such as {undo}.
Text controls_fill_in(const Controls *controls, const char *text);

const char *controls_menu_label(const Controls *controls);

static inline bool event_is_key(const SDL_Event *event, SDL_Scancode key) {
    return event->type == SDL_KEYDOWN && !event->key.repeat && event->key.keysym.scancode == key;
}

static inline bool event_is_button(const SDL_Event *event, SDL_GameControllerButton button) {
    return event->type == SDL_CONTROLLERBUTTONDOWN && event->cbutton.button == button;
}
