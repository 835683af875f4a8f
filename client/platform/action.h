// What a player can ask of the game, whatever they press for it.
#pragma once

// The first four are in the order of Side.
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
    ACTION_NONE,
} Action;
enum { ACTION_COUNT = ACTION_NONE, KEYS_PER_ACTION = 2 };

typedef struct {
    // In the settings file, and on the screen.
    const char *name;
    const char *title;
    int keys[KEYS_PER_ACTION];
    // An SDL_GameControllerButton, and what is printed on it.
    int button;
    const char *button_label;
} ActionInfo;

extern const ActionInfo ACTIONS[ACTION_COUNT];
