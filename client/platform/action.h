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

// Two actions that are never wanted together can share a button.
typedef enum { IN_ROUNDS = 1, IN_QUESTS = 2, IN_BOTH = 3 } ActionUse;

typedef struct {
    // In the settings file, and on the screen.
    const char *name;
    const char *title;
    int keys[KEYS_PER_ACTION];
    // An SDL_GameControllerButton.
    int button;
    ActionUse use;
} ActionInfo;

extern const ActionInfo ACTIONS[ACTION_COUNT];
