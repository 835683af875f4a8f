#include "screens/local_players.h"

#include "base/alloc.h"
#include "system/translate.h"

static const Action STEERING[] = {ACTION_UP,    ACTION_LEFT,  ACTION_DOWN,
                                  ACTION_RIGHT, ACTION_BOOST, ACTION_FIRE};
static const int SETS[KEY_SETS][COUNT_OF(STEERING)] = {
    {SDL_SCANCODE_W, SDL_SCANCODE_A, SDL_SCANCODE_S, SDL_SCANCODE_D, SDL_SCANCODE_LSHIFT,
     SDL_SCANCODE_E},
    {SDL_SCANCODE_UP, SDL_SCANCODE_LEFT, SDL_SCANCODE_DOWN, SDL_SCANCODE_RIGHT, SDL_SCANCODE_RSHIFT,
     SDL_SCANCODE_SLASH},
    {SDL_SCANCODE_I, SDL_SCANCODE_J, SDL_SCANCODE_K, SDL_SCANCODE_L, SDL_SCANCODE_SPACE,
     SDL_SCANCODE_O},
    {SDL_SCANCODE_KP_8, SDL_SCANCODE_KP_4, SDL_SCANCODE_KP_5, SDL_SCANCODE_KP_6, SDL_SCANCODE_KP_0,
     SDL_SCANCODE_KP_9}};
enum { NO_DEVICE = -1, KEYPAD = KEY_SETS - 1 };

static Device device_of_key(int key) {
    for (Device set = 0; set < KEY_SETS; set++) {
        for (int i = 0; i < COUNT_OF(STEERING); i++) {
            if (SETS[set][i] == key) {
                return set;
            }
        }
    }
    return NO_DEVICE;
}

static bool is_seated(const LocalPlayers *players, Device device) {
    for (int i = 0; i < players->count; i++) {
        if (players->devices[i] == device) {
            return true;
        }
    }
    return false;
}

static Device device_of_press(const Controls *controls, const SDL_Event *event) {
    if (event->type == SDL_KEYDOWN) {
        return device_of_key((int)event->key.keysym.scancode);
    }
    if (event->type != SDL_CONTROLLERBUTTONDOWN) {
        return NO_DEVICE;
    }
    int pad = controls_pad_number(controls, event->cbutton.which);
    return pad < 0 ? NO_DEVICE : KEY_SETS + pad;
}

bool local_players_take_press(LocalPlayers *players, const Controls *controls,
                              const SDL_Event *event) {
    Device device = device_of_press(controls, event);
    if (device == NO_DEVICE || players->count == MOST_LOCAL_PLAYERS || is_seated(players, device)) {
        return false;
    }
    players->devices[players->count++] = device;
    return true;
}

// The first player has the keys that nobody steers with. The others share those that only change
// what is seen.
Controls local_players_controls_of(const LocalPlayers *players, int player, const Controls *all,
                                   Bindings *bindings) {
    Device device = players->devices[player];
    *bindings = *all->bindings;
    for (int action = 0; action < ACTION_COUNT; action++) {
        bool shared = action == ACTION_OVERVIEW || action == ACTION_SCORES || action == ACTION_VIEW;
        for (int i = 0; i < KEYS_PER_ACTION; i++) {
            int *key = &bindings->keys[action][i];
            if ((player > 0 && !shared) || is_seated(players, device_of_key(*key))) {
                *key = SDL_SCANCODE_UNKNOWN;
            }
        }
    }
    for (int i = 0; i < COUNT_OF(STEERING); i++) {
        bindings->keys[STEERING[i]][0] = device < KEY_SETS ? SETS[device][i] : SDL_SCANCODE_UNKNOWN;
        bindings->keys[STEERING[i]][1] = SDL_SCANCODE_UNKNOWN;
    }
    Controls own = *all;
    own.bindings = bindings;
    own.touch = (Touch){0};
    own.on_pad = device >= KEY_SETS;
    own.ignored_pads = own.on_pad ? ~(1 << (device - KEY_SETS)) : ~0;
    return own;
}

KeyLabel device_label(Device device) {
    KeyLabel label = {""};
    if (device >= KEY_SETS) {
        SDL_utf8strlcpy(label.text, text_of(_("Gamepad %d"), device - KEY_SETS + 1).text,
                        sizeof label.text);
    } else if (device == KEYPAD) {
        SDL_utf8strlcpy(label.text, _("Keypad"), sizeof label.text);
    } else {
        for (int i = 0; i < SIDE_COUNT; i++) {
            SDL_strlcat(label.text, i ? " " : "", sizeof label.text);
            SDL_strlcat(label.text, key_label(SETS[device][i]).text, sizeof label.text);
        }
    }
    return label;
}
