#include "screens/sofa.h"

#include "base/alloc.h"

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
enum { NO_DEVICE = -1 };

static Device device_of_key(int key) {
    for (int i = 0; i < KEY_SETS * COUNT_OF(STEERING); i++) {
        if (SETS[i / COUNT_OF(STEERING)][i % COUNT_OF(STEERING)] == key) {
            return i / COUNT_OF(STEERING);
        }
    }
    return NO_DEVICE;
}

static bool is_seated(const Sofa *sofa, Device device) {
    bool found = false;
    for (int i = 0; i < sofa->count; i++) {
        found |= sofa->devices[i] == device;
    }
    return found;
}

bool sofa_take_press(Sofa *sofa, const Controls *controls, const SDL_Event *event) {
    int pad = event->type == SDL_CONTROLLERBUTTONDOWN
                  ? controls_pad_number(controls, event->cbutton.which)
                  : -1;
    Device device = event->type == SDL_KEYDOWN ? device_of_key((int)event->key.keysym.scancode)
                                               : (pad < 0 ? NO_DEVICE : KEY_SETS + pad);
    if (device == NO_DEVICE || sofa->count == MOST_SOFA_PLAYERS || is_seated(sofa, device)) {
        return false;
    }
    sofa->devices[sofa->count++] = device;
    return true;
}

// The first player has the keys that nobody steers with. The others share those that only change
// what is seen.
Controls sofa_controls_of(const Sofa *sofa, int player, const Controls *all, Bindings *bindings) {
    Device device = sofa->devices[player];
    *bindings = *all->bindings;
    for (int i = 0; i < ACTION_COUNT * KEYS_PER_ACTION; i++) {
        int action = i / KEYS_PER_ACTION;
        int *key = &bindings->keys[action][i % KEYS_PER_ACTION];
        bool shared = action == ACTION_OVERVIEW || action == ACTION_SCORES || action == ACTION_VIEW;
        *key = (player == 0 || shared) && !is_seated(sofa, device_of_key(*key))
                   ? *key
                   : SDL_SCANCODE_UNKNOWN;
    }
    for (int i = 0; i < COUNT_OF(STEERING); i++) {
        bindings->keys[STEERING[i]][0] = device < KEY_SETS ? SETS[device][i] : SDL_SCANCODE_UNKNOWN;
        bindings->keys[STEERING[i]][1] = SDL_SCANCODE_UNKNOWN;
    }
    Controls own = *all;
    own.bindings = bindings;
    own.on_pad = device >= KEY_SETS;
    own.ignored_pads = own.on_pad ? ~(1 << (device - KEY_SETS)) : ~0;
    return own;
}

KeyLabel device_label(Device device) {
    KeyLabel label = {""};
    if (device >= KEY_SETS - 1) {
        SDL_snprintf(label.text, sizeof label.text, device < KEY_SETS ? "Keypad" : "Gamepad %d",
                     device - KEY_SETS + 1);
    }
    for (int i = 0; device < KEY_SETS - 1 && i < 4; i++) {
        SDL_strlcat(label.text, i ? " " : "", sizeof label.text);
        SDL_strlcat(label.text, key_label(SETS[device][i]).text, sizeof label.text);
    }
    return label;
}
