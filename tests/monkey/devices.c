#include "devices.h"

#include "verdict.h"

static Devices *the_devices(void) {
    static Devices devices;
    return &devices;
}

Devices *devices_create(SDL_Window *window) {
    *the_devices() = (Devices){.window = window};
    return the_devices();
}

void devices_set_key(Devices *devices, SDL_Scancode key, bool down, SDL_Keymod modifiers) {
    SDL_Keysym keysym = {
        .scancode = key, .sym = SDL_GetKeyFromScancode(key), .mod = (Uint16)modifiers};
    SDL_PushEvent(&(SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                                       .state = down,
                                       .repeat = down && devices->keys[key],
                                       .keysym = keysym}});
    devices->keys[key] = down;
}

void devices_type(const char *text) {
    while (*text && SDL_EventState(SDL_TEXTINPUT, SDL_QUERY) == SDL_ENABLE) {
        SDL_Event event = {.type = SDL_TEXTINPUT};
        size_t size = SDL_utf8strlcpy(event.text.text, text, sizeof event.text.text);
        SDL_PushEvent(&event);
        // SDL copies nothing of a broken character.
        text += size > 0 ? size : 1;
    }
}

void devices_compose(const char *text) {
    if (SDL_IsTextInputActive()) {
        SDL_PushEvent(
            &(SDL_Event){.editExt = {.type = SDL_TEXTEDITING_EXT, .text = SDL_strdup(text)}});
    }
} // NOLINT(clang-analyzer-unix.Malloc): whoever takes the event frees its text.

void devices_move_pointer(Devices *devices, vec2s at) {
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(devices->window, &width, &height);
    SDL_Point to = {(int)lrintf(at.x * (float)width), (int)lrintf(at.y * (float)height)};
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION,
                                          .state = devices->mouse_buttons,
                                          .x = to.x,
                                          .y = to.y,
                                          .xrel = to.x - devices->pointer.x,
                                          .yrel = to.y - devices->pointer.y}});
    devices->pointer = to;
    devices->pointer_is_inside = at.x >= 0 && at.x <= 1 && at.y >= 0 && at.y <= 1;
}

void devices_set_mouse_button(Devices *devices, Uint8 button, bool down) {
    SDL_PushEvent(&(SDL_Event){.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                          .button = button,
                                          .state = down,
                                          .clicks = 1,
                                          .x = devices->pointer.x,
                                          .y = devices->pointer.y}});
    devices->mouse_buttons &= ~SDL_BUTTON(button);
    if (down) {
        devices->mouse_buttons |= SDL_BUTTON(button);
    }
}

void devices_turn_wheel(int steps) {
    SDL_PushEvent(
        &(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = steps, .preciseY = (float)steps}});
}

void devices_touch(SDL_EventType type, int finger, vec2s at) {
    SDL_PushEvent(
        &(SDL_Event){.tfinger = {.type = type, .fingerId = finger, .x = at.x, .y = at.y}});
}

SDL_Joystick *devices_pad(Devices *devices, int pad) {
    if (!devices->pads[pad]) {
        devices->pads[pad] = SDL_JoystickOpen(
            SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                      SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1, 0));
    }
    if (!devices->pads[pad]) {
        fail_episode("SDL has no virtual gamepad: %s", SDL_GetError());
    }
    return devices->pads[pad];
}

void devices_unplug(Devices *devices, int pad) {
    if (!devices->pads[pad]) {
        return;
    }
    SDL_JoystickID id = SDL_JoystickInstanceID(devices->pads[pad]);
    SDL_JoystickClose(devices->pads[pad]);
    devices->pads[pad] = NULL;
    for (int device = SDL_NumJoysticks() - 1; device >= 0; device--) {
        if (SDL_JoystickGetDeviceInstanceID(device) == id) {
            SDL_JoystickDetachVirtual(device);
        }
    }
}

void devices_tell_window(SDL_WindowEventID what) {
    SDL_PushEvent(&(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = (Uint8)what}});
}

// A queued event changes nothing that SDL can be asked about, so these take the place of its own.

const Uint8 *SDL_GetKeyboardState(int *numkeys) {
    if (numkeys) {
        *numkeys = SDL_NUM_SCANCODES;
    }
    return the_devices()->keys;
}

Uint32 SDL_GetMouseState(int *x, int *y) {
    const Devices *devices = the_devices();
    if (x) {
        *x = devices->pointer.x;
    }
    if (y) {
        *y = devices->pointer.y;
    }
    return devices->mouse_buttons;
}

// The offscreen display has only one size, so a full screen is whatever size the window is.
int SDL_SetWindowFullscreen(SDL_Window *window, Uint32 flags) {
    (void)window;
    (void)flags;
    return 0;
}

SDL_Window *SDL_GetMouseFocus(void) {
    return the_devices()->pointer_is_inside ? the_devices()->window : NULL;
}
