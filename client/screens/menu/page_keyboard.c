// A keyboard on the screen, for filling in a field with a gamepad.
#include "menu/pages.h"

#include "system/translate.h"
#include "ui/text_edit.h"

static const char LETTERS[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.:-_/@!?#$%&*+=";

static void type(const TextField *field, char letter) {
    text_edit_apply(field->text, field->capacity,
                    &(SDL_Event){.text = {SDL_TEXTINPUT, .text = {letter}}});
}

static void run_keyboard(Menu *menu) {
    const TextField *field = menu_state(menu);
    Form *form = &menu->form;
    Box *space = menu_card(menu, MIDDLE_CARD + 20, FITTED_CARD);
    Text shown = text_of("%s", field->text);
    if (field->secret) {
        memset(shown.text, '*', strlen(shown.text));
    }
    Grid grid = form_grid(form, space, 0);
    for (int i = 0; LETTERS[i]; i++) {
        Box key = cut_cell(&grid);
        // The letters are Latin, so they run from the left in every language.
        if (form->canvas->facing.is_mirrored) {
            key.x = 2 * box_middle(*space).x - key.x - key.width;
        }
        if (form_button(form, key, (char[]){LETTERS[i], '\0'})) {
            type(field, LETTERS[i]);
        }
    }
    Box row = form_row(form, space);
    if (form_button(form, cut_column(&row, 2, GAP), C_("key", "Space"))) {
        type(field, ' ');
    }
    if (form_button(form, row, C_("key", "Erase"))) {
        text_edit_apply(field->text, field->capacity,
                        &(SDL_Event){.key = {SDL_KEYDOWN, .keysym = {.sym = SDLK_BACKSPACE}}});
    }
    menu_back_button(menu);
    // What has been typed stays in sight while the keys scroll.
    Box line = cut_right(&menu->header, menu->header.width - 80, GAP);
    canvas_label(form->canvas, line, in_colour(large_text(), ACCENT), "%s_",
                 text_edit_ending(form->canvas, large_text(), shown.text, line.width - 16));
}

static const Page KEYBOARD_PAGE = {
    // Translators: This is a verb. It heads a keyboard on the screen.
    .title = N_("Type"),
    .run = run_keyboard,
    .state_size = sizeof(TextField)};

bool text_field(Menu *menu, Box box, TextField field) {
    bool pressed = form_field(&menu->form, box, field);
    if (pressed && menu->form.event.type == SDL_CONTROLLERBUTTONDOWN) {
        menu_open_with(menu, &KEYBOARD_PAGE, &field, sizeof field);
    }
    return pressed && menu->form.event.type == SDL_KEYDOWN;
}
