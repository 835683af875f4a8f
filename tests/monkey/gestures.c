#include "gestures.h"

#include "chance.h"

#include <string.h>

enum { MOST_SCROLLS = 40 };

void tap_key(Monkey *monkey, SDL_Scancode key, SDL_Keymod modifiers) {
    devices_set_key(monkey->devices, key, false, modifiers);
    devices_set_key(monkey->devices, key, true, modifiers);
    monkey_run_frame(monkey);
    devices_set_key(monkey->devices, key, false, modifiers);
}

// SDL reads a gamepad once in each frame, so it has to see the button up as well as down.
void tap_button(Monkey *monkey, int pad, SDL_GameControllerButton button) {
    SDL_JoystickSetVirtualButton(devices_pad(monkey->devices, pad), button, false);
    monkey_run_frame(monkey);
    SDL_JoystickSetVirtualButton(devices_pad(monkey->devices, pad), button, true);
    monkey_run_frame(monkey);
    SDL_JoystickSetVirtualButton(devices_pad(monkey->devices, pad), button, false);
}

void click_at(Monkey *monkey, vec2s at, Uint8 button) {
    devices_move_pointer(monkey->devices, at);
    devices_set_mouse_button(monkey->devices, button, true);
    monkey_run_frame(monkey);
    devices_set_mouse_button(monkey->devices, button, false);
}

void tap_at(Monkey *monkey, vec2s at) {
    devices_touch(SDL_FINGERDOWN, 0, at);
    devices_touch(SDL_FINGERUP, 0, at);
    monkey_run_frame(monkey);
}

void swipe(Monkey *monkey, vec2s from, vec2s to) {
    devices_touch(SDL_FINGERDOWN, 0, from);
    devices_touch(SDL_FINGERMOTION, 0, to);
    monkey_run_frame(monkey);
    devices_touch(SDL_FINGERUP, 0, to);
}

bool tap_touch_button(Monkey *monkey, SDL_Scancode key) {
    const Context *context = &monkey->app.context;
    const Touch *touch = &context->controls.touch;
    for (int i = 0; i < touch->button_count; i++) {
        if (touch->buttons[i].key == key) {
            tap_at(monkey, glms_vec2_div(touch->buttons[i].centre, window_size(&context->window)));
            return true;
        }
    }
    return false;
}

int find_widget(Monkey *monkey, const char *label) {
    const Menu *menu = monkey_menu(monkey);
    for (int i = 0; menu && i < menu->form.count; i++) {
        if (strncmp(menu->form.widgets[i].label, label, strlen(label)) == 0) {
            return i;
        }
    }
    return -1;
}

// Returns NULL once the widget has gone, as it may while the monkey is on its way there.
static const Form *form_with(Monkey *monkey, const char *page, int widget) {
    const Menu *menu = monkey_menu(monkey);
    if (!menu || monkey_page(monkey) != page || widget >= menu->form.count) {
        return NULL;
    }
    return &menu->form;
}

static void press_by_focus(Monkey *monkey, int widget) {
    const char *page = monkey_page(monkey);
    for (int i = 0; i < MOST_WIDGETS && form_with(monkey, page, widget); i++) {
        bool is_there = form_with(monkey, page, widget)->focus == widget;
        if (monkey->hand == HAND_GAMEPAD) {
            tap_button(monkey, 0,
                       is_there ? SDL_CONTROLLER_BUTTON_A : SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
        } else {
            tap_key(monkey, is_there ? SDL_SCANCODE_RETURN : SDL_SCANCODE_TAB, KMOD_NONE);
        }
        if (is_there) {
            return;
        }
    }
}

static vec2s middle_on_canvas(const Form *form, int widget) {
    Box box = canvas_place_of_widget(form->canvas, form->widgets[widget].box);
    if (widget < form->body_count) {
        box.y -= form->scroll;
    }
    return v2(box.x + box.width / 2, box.y + box.height / 2);
}

// `down` is 1 or -1. A step is less than the body's height, so that it skips no widget.
static void scroll(Monkey *monkey, int down) {
    const Form *form = &monkey_menu(monkey)->form;
    if (monkey->hand == HAND_TOUCH) {
        float stride = 0.6f * form->body.height / form->canvas->height;
        swipe(monkey, v2(0.5f, 0.5f), v2(0.5f, 0.5f - stride * (float)down));
    } else {
        devices_turn_wheel(-2 * down);
        monkey_run_frame(monkey);
    }
}

static void press_by_pointing(Monkey *monkey, int widget) {
    const char *page = monkey_page(monkey);
    // A page is laid out anew for a finger, once it has been touched.
    if (monkey->hand == HAND_TOUCH && !monkey->app.context.controls.touch.is_in_use) {
        scroll(monkey, -1);
    }
    for (int i = 0; i < MOST_SCROLLS && form_with(monkey, page, widget); i++) {
        const Form *form = form_with(monkey, page, widget);
        vec2s middle = middle_on_canvas(form, widget);
        Box body = form->body;
        if (widget < form->body_count && (middle.y < body.y || middle.y > body.y + body.height)) {
            scroll(monkey, middle.y < body.y ? -1 : 1);
            continue;
        }
        vec2s at = v2(middle.x / form->canvas->width, middle.y / form->canvas->height);
        if (at.x < 0 || at.x > 1 || at.y < 0 || at.y > 1) {
            monkey_fail(monkey,
                        text_of("\"%s\" is outside the window", form->widgets[widget].label).text);
        }
        if (monkey->hand == HAND_TOUCH) {
            tap_at(monkey, at);
        } else {
            click_at(monkey, at, SDL_BUTTON_LEFT);
        }
        return;
    }
}

void press_widget(Monkey *monkey, int widget) {
    monkey_say(monkey, "press \"%s\" by %s", monkey_menu(monkey)->form.widgets[widget].label,
               HAND_NAMES[monkey->hand]);
    if (monkey->hand == HAND_KEYBOARD || monkey->hand == HAND_GAMEPAD) {
        press_by_focus(monkey, widget);
    } else {
        press_by_pointing(monkey, widget);
    }
    // The next page's widgets are known once it has been drawn.
    monkey_run_frame(monkey);
}

void press_back(Monkey *monkey) {
    monkey_say(monkey, "go back by %s", HAND_NAMES[monkey->hand]);
    if (monkey->hand == HAND_KEYBOARD) {
        tap_key(monkey, SDL_SCANCODE_ESCAPE, KMOD_NONE);
    } else if (monkey->hand == HAND_GAMEPAD) {
        tap_button(monkey, 0, SDL_CONTROLLER_BUTTON_START);
    } else if (monkey->hand == HAND_MOUSE) {
        click_at(monkey, v2(0.5f, 0.3f), SDL_BUTTON_RIGHT);
    } else if (!tap_touch_button(monkey, SDL_SCANCODE_ESCAPE)) {
        // A touch brings up the game's buttons, or cancels a game that has not begun.
        tap_at(monkey, v2(0.5f, 0.3f));
    }
    monkey_run_frame(monkey);
}

void press_any_widget(Monkey *monkey) {
    const Menu *menu = monkey_menu(monkey);
    if (!menu || menu->form.count == 0) {
        return;
    }
    int widget = random_below(&monkey->random, menu->form.count);
    // Quitting ends the episode.
    if (!strcasestr(menu->form.widgets[widget].label, "quit") || one_in(&monkey->random, 10)) {
        press_widget(monkey, widget);
    }
}

void release_everything(Monkey *monkey) {
    for (int key = 0; key < SDL_NUM_SCANCODES; key++) {
        if (monkey->devices->keys[key]) {
            devices_set_key(monkey->devices, (SDL_Scancode)key, false, KMOD_NONE);
        }
    }
    for (int pad = 0; pad < MOST_VIRTUAL_PADS; pad++) {
        for (int axis = 0; monkey->devices->pads[pad] && axis < SDL_CONTROLLER_AXIS_MAX; axis++) {
            SDL_JoystickSetVirtualAxis(monkey->devices->pads[pad], axis, 0);
        }
    }
    monkey_run_frame(monkey);
}
