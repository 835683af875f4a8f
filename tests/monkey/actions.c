#include "actions.h"

#include "chance.h"
#include "errands.h"
#include "gestures.h"

#include <string.h>

SDL_Point random_window_size(Random *random) {
    static const SDL_Point USUAL[] = {{360, 640}, {640, 340}, {390, 700}, {750, 340},
                                      {640, 480}, {800, 450}, {1280, 720}};
    if (!one_in(random, 4)) {
        return PICK(random, USUAL);
    }
    int longer = random_number(random, 640, 1400);
    int shorter = random_number(random, 360, 900);
    return one_in(random, 3) ? (SDL_Point){shorter, longer} : (SDL_Point){longer, shorter};
}

static vec2s random_place(Random *random) {
    float x = random_share(random);
    return v2(x, random_share(random));
}

static void press_menu_key(Monkey *monkey) {
    static const SDL_Scancode KEYS[] = {
        SDL_SCANCODE_UP,    SDL_SCANCODE_DOWN, SDL_SCANCODE_LEFT,      SDL_SCANCODE_RIGHT,
        SDL_SCANCODE_RIGHT, SDL_SCANCODE_TAB,  SDL_SCANCODE_BACKSPACE, SDL_SCANCODE_DELETE};
    SDL_Scancode key = PICK(&monkey->random, KEYS);
    for (int i = random_number(&monkey->random, 1, 5); i > 0; i--) {
        tap_key(monkey, key, one_in(&monkey->random, 8) ? KMOD_SHIFT : KMOD_NONE);
    }
}

// Several keys can come in one frame, and some stay down.
static void mash_keys(Monkey *monkey) {
    static const SDL_Keymod MODIFIERS[] = {KMOD_NONE, KMOD_NONE, KMOD_NONE, KMOD_LCTRL,
                                           KMOD_LSHIFT};
    static const SDL_Scancode COMMON[] = {SDL_SCANCODE_RETURN, SDL_SCANCODE_ESCAPE,
                                          SDL_SCANCODE_SPACE};
    Random *random = &monkey->random;
    for (int i = random_number(random, 1, 6); i > 0; i--) {
        SDL_Scancode key = one_in(random, 4) ? PICK(random, COMMON)
                                             : (SDL_Scancode)random_number(random, SDL_SCANCODE_A,
                                                                           SDL_SCANCODE_KP_0);
        SDL_Keymod modifiers = PICK(random, MODIFIERS);
        monkey_say(monkey, "key %s", SDL_GetScancodeName(key));
        devices_set_key(monkey->devices, key, true, modifiers);
        if (!one_in(random, 6)) {
            devices_set_key(monkey->devices, key, false, modifiers);
        }
    }
}

// It is mostly steering.
static void press_game_control(Monkey *monkey) {
    Random *random = &monkey->random;
    const Controls *controls = &monkey->app.context.controls;
    Action action =
        (Action)random_below(random, one_in(random, 2) ? (int)SIDE_COUNT : (int)ACTION_COUNT);
    SDL_Scancode key = controls_key(controls, action);
    int button = controls->bindings->buttons[action];
    monkey_say(monkey, "%s", ACTIONS[action].name);
    if (monkey->hand == HAND_GAMEPAD && button >= 0) {
        tap_button(monkey, random_below(random, MOST_VIRTUAL_PADS), button);
    } else if (monkey->hand != HAND_TOUCH || !tap_touch_button(monkey, key)) {
        devices_set_key(monkey->devices, key, true, KMOD_NONE);
        monkey_wait(monkey, random_number(random, 1, 300) * MILLISECOND);
        devices_set_key(monkey->devices, key, false, KMOD_NONE);
    }
}

static void type_line(Monkey *monkey) {
    Random *random = &monkey->random;
    if (!monkey_menu(monkey)) {
        tap_key(monkey, controls_key(&monkey->app.context.controls, ACTION_CHAT), KMOD_NONE);
    }
    Text line = one_in(random, 2) ? random_command(random) : random_words(random);
    monkey_say(monkey, "type %.60s", line.text);
    if (one_in(random, 6)) {
        devices_compose(line.text);
        monkey_run_frame(monkey);
    }
    if (one_in(random, 6)) {
        SDL_SetClipboardText(line.text);
        tap_key(monkey, SDL_SCANCODE_V, KMOD_LCTRL);
    } else {
        devices_type(line.text);
        monkey_run_frame(monkey);
    }
    if (SDL_IsTextInputActive() && !one_in(random, 4)) {
        tap_key(monkey, SDL_SCANCODE_RETURN, KMOD_NONE);
    }
}

static void click_anywhere(Monkey *monkey) {
    static const Uint8 BUTTONS[] = {SDL_BUTTON_LEFT, SDL_BUTTON_LEFT, SDL_BUTTON_LEFT,
                                    SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE};
    Uint8 button = PICK(&monkey->random, BUTTONS);
    click_at(monkey, random_place(&monkey->random), button);
}

// A drag can go on outside the window.
static void move_mouse(Monkey *monkey) {
    Random *random = &monkey->random;
    bool drags = one_in(random, 3);
    devices_move_pointer(monkey->devices, random_place(random));
    if (drags) {
        devices_set_mouse_button(monkey->devices, SDL_BUTTON_LEFT, true);
    }
    for (int i = 0; i < 3; i++) {
        devices_move_pointer(monkey->devices,
                             sub2(scale2(random_place(random), 1.2f), v2(0.1f, 0.1f)));
        monkey_run_frame(monkey);
    }
    if (drags) {
        devices_set_mouse_button(monkey->devices, SDL_BUTTON_LEFT, false);
    }
    devices_turn_wheel(random_number(random, -4, 4));
}

static void touch_anywhere(Monkey *monkey) {
    Random *random = &monkey->random;
    int fingers = one_in(random, 3) ? random_number(random, 2, MOST_FINGERS + 1) : 1;
    for (int finger = 0; finger < fingers; finger++) {
        devices_touch(SDL_FINGERDOWN, finger, random_place(random));
    }
    monkey_run_frame(monkey);
    for (int finger = 0; finger < fingers; finger++) {
        vec2s at = random_place(random);
        if (one_in(random, 2)) {
            devices_touch(SDL_FINGERMOTION, finger, at);
        }
        devices_touch(SDL_FINGERUP, finger, at);
    }
}

static void use_gamepad(Monkey *monkey) {
    Random *random = &monkey->random;
    int pad = random_below(random, MOST_VIRTUAL_PADS);
    if (one_in(random, 6)) {
        devices_unplug(monkey->devices, pad);
    } else if (one_in(random, 3)) {
        int axis = random_below(random, SDL_CONTROLLER_AXIS_MAX);
        SDL_JoystickSetVirtualAxis(devices_pad(monkey->devices, pad), axis,
                                   (Sint16)random_number(random, INT16_MIN, INT16_MAX));
    } else {
        tap_button(monkey, pad, random_below(random, SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1));
    }
}

static void change_hand(Monkey *monkey) {
    static const int FRAME_MILLISECONDS[] = {4, 16, 16, 33, 33, 70};
    release_everything(monkey);
    monkey->hand = (Hand)random_below(&monkey->random, HAND_COUNT);
    monkey->frame_time = PICK(&monkey->random, FRAME_MILLISECONDS) * MILLISECOND;
}

static void change_window(Monkey *monkey) {
    Random *random = &monkey->random;
    if (one_in(random, 4)) {
        devices_tell_window(one_in(random, 10) ? SDL_WINDOWEVENT_CLOSE
                                               : SDL_WINDOWEVENT_FOCUS_LOST);
        return;
    }
    SDL_Point size = random_window_size(random);
    monkey_say(monkey, "window %dx%d", size.x, size.y);
    SDL_SetWindowSize(monkey->devices->window, size.x, size.y);
}

// Returns false if there is no game with a chat.
static bool set_typing(Monkey *monkey, bool typing) {
    PlayScreen *play = monkey_play(monkey);
    if (!play || play_is_offline(play)) {
        return false;
    }
    play->chat.typing = typing;
    return true;
}

// It is a phone that is held upright and then sideways, and then a small window on a desktop. A
// menu, or a game with its chat open, is also shown what a keyboard leaves of the phone.
static void squeeze_window(Monkey *monkey) {
    static const SDL_Point SIZES[] = {{360, 640}, {640, 340}, {800, 450}, {360, 330}, {640, 170}};
    Context *context = &monkey->app.context;
    vec2s size = window_size(&context->window);
    // A press that is still on its way would put the finger's layout away.
    release_everything(monkey);
    bool was_touched = context->controls.touch.is_in_use;
    bool was_typing = monkey_play(monkey) && monkey_play(monkey)->chat.typing;
    for (int i = 0; i < COUNT_OF(SIZES); i++) {
        if (SIZES[i].y < 340 && !monkey_menu(monkey) && !set_typing(monkey, true)) {
            break;
        }
        context->controls.touch.is_in_use = SIZES[i].x < 800;
        SDL_SetWindowSize(monkey->devices->window, SIZES[i].x, SIZES[i].y);
        monkey_run_frame(monkey);
    }
    set_typing(monkey, was_typing);
    context->controls.touch.is_in_use = was_touched;
    SDL_SetWindowSize(monkey->devices->window, (int)size.x, (int)size.y);
}

static void let_time_pass(Monkey *monkey) {
    static const int MILLISECONDS[] = {200, 200, 500, 1500, 1500, 4000};
    monkey_wait(monkey, PICK(&monkey->random, MILLISECONDS) * MILLISECOND);
}

// The game is stopped for a while, as on a laptop whose lid is shut.
static void stall(Monkey *monkey) {
    Nanos usual = monkey->frame_time;
    monkey->frame_time = random_number(&monkey->random, 1, 20) * SECOND;
    monkey_run_frame(monkey);
    monkey->frame_time = usual;
}

static void let_friends_act(Monkey *monkey) {
    for (int i = 0; i < MOST_FRIENDS; i++) {
        friends_act(&monkey->friends, &monkey->random);
    }
}

static bool is_online(const Monkey *monkey) {
    const PlayScreen *play = monkey_play(monkey);
    return play && !play_request_is_local(&play->connection->request);
}

static void change_link(Monkey *monkey) {
    static const LinkQuality LINKS[] = {
        {0}, {30 * MILLISECOND, 5 * MILLISECOND, 1}, {300 * MILLISECOND, 80 * MILLISECOND, 15}};
    Random *random = &monkey->random;
    if (is_online(monkey) && one_in(random, 2)) {
        reached_note(monkey->reached, "mishap", "the link is cut");
        monkey->internet->link.loss_percent = 100;
        monkey_wait(monkey, random_number(random, 1, 12) * SECOND);
    }
    monkey->internet->link = PICK(random, LINKS);
}

static void restart_server(Monkey *monkey) {
    Random *random = &monkey->random;
    if (!is_online(monkey) && !one_in(random, 10)) {
        return;
    }
    bool says_so = one_in(random, 2);
    reached_note(monkey->reached, "mishap", says_so ? "the server restarts" : "the server dies");
    internet_stop_server(monkey->internet, says_so);
    for (int i = random_below(random, 4); i > 0; i--) {
        let_time_pass(monkey);
        press_any_widget(monkey);
    }
    internet_start_server(monkey->internet, one_in(random, 5));
}

static void start_again(Monkey *monkey) {
    find_way_out(monkey);
    run_errand(monkey, random_next(&monkey->random));
}

// Each has a weight for when a menu is up, and one for when none is.
#define ACTION_ROW(run, in_menu, in_game)                                                          \
    {                                                                                              \
#run, run, {                                                                               \
            in_menu, in_game                                                                       \
        }                                                                                          \
    }
static const struct {
    const char *name;
    void (*run)(Monkey *monkey);
    int weights[2];
} RANDOM_ACTIONS[] = {
    ACTION_ROW(press_any_widget, 70, 0),   ACTION_ROW(press_menu_key, 12, 3),
    ACTION_ROW(press_back, 5, 10),         ACTION_ROW(press_game_control, 1, 60),
    ACTION_ROW(mash_keys, 4, 6),           ACTION_ROW(type_line, 10, 8),
    ACTION_ROW(click_anywhere, 4, 4),      ACTION_ROW(move_mouse, 3, 8),
    ACTION_ROW(touch_anywhere, 3, 5),      ACTION_ROW(use_gamepad, 4, 4),
    ACTION_ROW(change_hand, 4, 4),         ACTION_ROW(change_window, 5, 5),
    ACTION_ROW(let_time_pass, 4, 12),      ACTION_ROW(stall, 0, 1),
    ACTION_ROW(monkey_bring_friend, 3, 3), ACTION_ROW(let_friends_act, 6, 6),
    ACTION_ROW(change_link, 2, 3),         ACTION_ROW(restart_server, 2, 3),
    ACTION_ROW(start_again, 2, 2),         ACTION_ROW(squeeze_window, 3, 4),
};

void do_random_action(Monkey *monkey) {
    Text page = text_of("<%s>", monkey_page(monkey));
    if (!strstr(monkey->squeezed_pages.text, page.text)) {
        text_append(&monkey->squeezed_pages, "%s", page.text);
        squeeze_window(monkey);
        monkey_run_frame(monkey);
    }
    int column = monkey_menu(monkey) ? 0 : 1;
    int total = 0;
    for (int i = 0; i < COUNT_OF(RANDOM_ACTIONS); i++) {
        total += RANDOM_ACTIONS[i].weights[column];
    }
    int chosen = 0;
    for (int left = random_below(&monkey->random, total);
         left >= RANDOM_ACTIONS[chosen].weights[column]; chosen++) {
        left -= RANDOM_ACTIONS[chosen].weights[column];
    }
    monkey_say(monkey, "-- %s", RANDOM_ACTIONS[chosen].name);
    RANDOM_ACTIONS[chosen].run(monkey);
    monkey_run_frame(monkey);
}
