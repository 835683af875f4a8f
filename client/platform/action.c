#include "platform/action.h"

#include <SDL.h>

const ActionInfo ACTIONS[ACTION_COUNT] = {
    [ACTION_UP] = {"up",
                   "Up, or boost",
                   {SDL_SCANCODE_UP, SDL_SCANCODE_W},
                   SDL_CONTROLLER_BUTTON_DPAD_UP,
                   "↑"},
    [ACTION_RIGHT] = {"right",
                      "Right",
                      {SDL_SCANCODE_RIGHT, SDL_SCANCODE_D},
                      SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
                      "→"},
    [ACTION_DOWN] =
        {"down", "Down", {SDL_SCANCODE_DOWN, SDL_SCANCODE_S}, SDL_CONTROLLER_BUTTON_DPAD_DOWN, "↓"},
    [ACTION_LEFT] =
        {"left", "Left", {SDL_SCANCODE_LEFT, SDL_SCANCODE_A}, SDL_CONTROLLER_BUTTON_DPAD_LEFT, "←"},
    [ACTION_BOOST] = {"boost",
                      "Boost, or pull",
                      {SDL_SCANCODE_SPACE, SDL_SCANCODE_LSHIFT},
                      SDL_CONTROLLER_BUTTON_A,
                      "A"},
    [ACTION_OVERVIEW] =
        {"overview", "Whole surface", {SDL_SCANCODE_M}, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, "LB"},
    [ACTION_SCORES] =
        {"scores", "Scoreboard", {SDL_SCANCODE_TAB}, SDL_CONTROLLER_BUTTON_BACK, "Back"},
    [ACTION_CAMERA] =
        {"camera", "Steady camera", {SDL_SCANCODE_C}, SDL_CONTROLLER_BUTTON_RIGHTSTICK, "R stick"},
    [ACTION_VIEW] = {"view", "Next view", {SDL_SCANCODE_V}, SDL_CONTROLLER_BUTTON_Y, "Y"},
    [ACTION_LENS] =
        {"lens", "Next lens", {SDL_SCANCODE_L}, SDL_CONTROLLER_BUTTON_LEFTSTICK, "L stick"},
    [ACTION_CHAT] =
        {"chat", "Chat", {SDL_SCANCODE_RETURN, SDL_SCANCODE_T}, SDL_CONTROLLER_BUTTON_INVALID, ""},
    [ACTION_UNDO] =
        {"undo", "Undo", {SDL_SCANCODE_Z, SDL_SCANCODE_BACKSPACE}, SDL_CONTROLLER_BUTTON_B, "B"},
    [ACTION_CHECKPOINT] = {"checkpoint",
                           "To checkpoint",
                           {SDL_SCANCODE_X},
                           SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
                           "RB"},
    [ACTION_RESTART] =
        {"restart", "Restart quest", {SDL_SCANCODE_R}, SDL_CONTROLLER_BUTTON_INVALID, ""},
    [ACTION_SWITCH] = {"switch", "Other snake", {SDL_SCANCODE_Q}, SDL_CONTROLLER_BUTTON_X, "X"},
    // A quest has no scoreboard, so the two share a button.
    [ACTION_HINT] = {"hint", "Quest's hint", {SDL_SCANCODE_H}, SDL_CONTROLLER_BUTTON_BACK, "Back"},
    // Only a quest has another snake.
    [ACTION_FIRE] =
        {"fire", "Fire a fold", {SDL_SCANCODE_F, SDL_SCANCODE_E}, SDL_CONTROLLER_BUTTON_X, "X"},
};
