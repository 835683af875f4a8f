#include "platform/text_input.h"

#include "system/text.h"

// SDL calls this as it reads each event, so it acts before the next key is read. Returns whether to
// keep the event.
static int filter_event(void *data, SDL_Event *event) {
    const TextInput *input = data;
    if (event->type == SDL_KEYDOWN && (input->in_menu || event_is_key(event, SDL_SCANCODE_ESCAPE) ||
                                       controls_action_of(input->controls, event) == ACTION_CHAT)) {
        SDL_EventState(SDL_TEXTINPUT, SDL_ENABLE);
    }
    // Some layouts type a letter even with Ctrl held. AltGr may be reported as Ctrl and Alt.
    return event->type != SDL_TEXTINPUT || (SDL_GetModState() & KMOD_ALT) ||
           !(SDL_GetModState() & KMOD_CTRL);
}

void text_input_start(TextInput *input, const Controls *controls) {
    *input = (TextInput){.controls = controls};
    SDL_StopTextInput();
    SDL_SetEventFilter(filter_event, input);
}

bool text_input_take_event(TextInput *input, const SDL_Event *event) {
    // Enter, Backspace and the arrows work on the composition, and some systems pass them on too.
    if (event->type == SDL_KEYDOWN && input->composition[0]) {
        return true;
    }
    bool loses_focus =
        event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    if (event->type == SDL_TEXTINPUT || loses_focus) {
        input->composition[0] = '\0';
    } else if (event->type == SDL_TEXTEDITING) {
        text_copy_printable(input->composition, sizeof input->composition, event->edit.text);
    } else if (event->type == SDL_TEXTEDITING_EXT) {
        text_copy_printable(input->composition, sizeof input->composition, event->editExt.text);
        SDL_free(event->editExt.text);
    }
    return event->type == SDL_TEXTEDITING || event->type == SDL_TEXTEDITING_EXT;
}

void text_input_update(TextInput *input, bool in_menu, bool in_field) {
    // Only a field with the focus may bring up the system's keyboard on the screen.
    if (in_field && !input->in_field) {
        SDL_StartTextInput();
    } else if (!in_field && input->in_field) {
        SDL_StopTextInput();
    }
    SDL_EventState(SDL_TEXTINPUT, in_field ? SDL_ENABLE : SDL_DISABLE);
    input->in_menu = in_menu;
    input->in_field = in_field;
    if (!in_field) {
        input->composition[0] = '\0';
    }
}
