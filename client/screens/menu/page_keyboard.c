// A keyboard on the screen, for filling in a field with a gamepad.
#include "menu/pages.h"

#include "ui/text_edit.h"

enum { COLUMNS = 13, ROWS = 6 };
static const char LETTERS[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.:-_/@!?#$%&*+=";

static void type(const TextField *field, char letter) {
    text_edit_apply(field->text, field->capacity,
                    &(SDL_Event){.text = {SDL_TEXTINPUT, .text = {letter}}});
}

static void run_keyboard(Menu *menu) {
    const TextField *field = menu_state(menu);
    Box space = menu_wide_panel(menu);
    Text shown = text_of("%s", field->text);
    if (field->secret) {
        memset(shown.text, '*', strlen(shown.text));
    }
    float pitch = (space.width + 6) / COLUMNS;
    canvas_text(&menu->context->canvas, v2(space.x + 2, space.y + 20),
                (TextStyle){.size = 20, .colour = GOLD, .most_width = space.width}, "%s_",
                shown.text);
    // What has been typed stays in sight, so the keys shrink rather than scroll.
    float drop = fminf((space.height - 44) / ROWS, 56);
    for (int i = 0; LETTERS[i]; i++) {
        div_t place = div(i, COLUMNS);
        Box box = {space.x + pitch * (float)place.rem, space.y + 44 + drop * (float)place.quot,
                   pitch - 6, drop - 3};
        if (form_button(&menu->form, box, (char[]){LETTERS[i], '\0'})) {
            type(field, LETTERS[i]);
        }
    }
    if (menu_foot_button(menu, 1, "Space")) {
        type(field, ' ');
    }
    if (menu_foot_button(menu, 2, "Erase")) {
        text_edit_apply(field->text, field->capacity,
                        &(SDL_Event){.key = {SDL_KEYDOWN, .keysym = {.sym = SDLK_BACKSPACE}}});
    }
    menu_back_button(menu);
}

static const Page KEYBOARD_PAGE = {
    .title = "Type", .run = run_keyboard, .state_size = sizeof(TextField)};

bool text_field(Menu *menu, Box box, TextField field) {
    bool pressed = form_field(&menu->form, box, field);
    if (pressed && menu->form.event.type == SDL_CONTROLLERBUTTONDOWN) {
        menu_open_with(menu, &KEYBOARD_PAGE, &field, sizeof field);
    }
    return pressed && menu->form.event.type == SDL_KEYDOWN;
}
