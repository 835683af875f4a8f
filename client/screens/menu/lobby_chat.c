#include "menu/lobby_chat.h"

#include "menu/pages.h"
#include "session/typed_line.h"
#include "system/translate.h"

enum { LEAST_LIST_HEIGHT = 140, LINE_GAP = 4 };

static Text words_of(const Chat *chat) {
    return text_of("%s%s%s", chat->name, chat->name[0] ? ": " : "", chat->text);
}

// The game's own lines are quieter than what people say.
static TextStyle style_of(const Chat *chat) {
    return chat->speaker ? plain_text() : small_text();
}

static void run_list(Form *form, Box box, const ChatLog *log, float *scroll_back) {
    float height = 0;
    for (const ChatLine *line = log->lines; line < log->lines + log->count; line++) {
        height +=
            LINE_GAP + canvas_wrapped_height(form->canvas, box_inset(box, LOG_MARGIN, 0).width,
                                             style_of(&line->chat), words_of(&line->chat).text);
    }
    Box space = form_begin_log(form, box, _("Chat"), height, scroll_back);
    for (const ChatLine *line = log->lines; line < log->lines + log->count; line++) {
        canvas_wrapped(form->canvas, &space, style_of(&line->chat), LINE_GAP,
                       words_of(&line->chat).text);
    }
    if (log->count == 0) {
        canvas_label(form->canvas, box_inset(box, LOG_MARGIN, 0), centred(small_text()),
                     _("Nothing has been said yet."));
    }
    form_end_log(form);
}

// The list and the field always fit in the card together, so one can read while typing.
static float list_height(const Form *form, const Box *space, float field_height,
                         float most_height) {
    float used = space->y + form->scroll - form->body.y;
    float wanted = fmaxf(form->body.height - used - field_height, LEAST_LIST_HEIGHT);
    float most = fminf(form->body.height - field_height, most_height);
    return fmaxf(fminf(wanted, most), form_row_height(form));
}

void lobby_chat_run(Menu *menu, LobbyChat *chat, Box *space, float most_height) {
    Form *form = &menu->form;
    ChatLog *log = &menu->play->chat.log;
    bool has_field = !play_is_offline(menu->play);
    float height =
        list_height(form, space, has_field ? form_row_height(form) + GAP : 0, most_height);
    run_list(form, cut_top(space, height, GAP), log, &chat->scroll_back);
    if (!has_field) {
        return;
    }
    // Typing anywhere on the page starts a line.
    if (form->event.type == SDL_TEXTINPUT) {
        form->focus = form->count;
        form->seeks_focus = true;
    }
    if (text_field(menu, form_row(form, space),
                   // Translators: This labels the field for a line of chat.
                   (TextField){.label = _("Say"),
                               .example = _("type, and press Enter"),
                               .text = chat->draft,
                               .capacity = CHAT_CAPACITY})) {
        typed_line_submit(menu->play->connection->session, log, chat->draft, clock_now());
        *chat = (LobbyChat){0};
    }
}

// During play the HUD has room for only the latest lines.
static void run_chat(Menu *menu) {
    Box *space = menu_card(menu, NARROW_CARD + 60, LIST_CARD);
    lobby_chat_run(menu, menu_state(menu), space, menu->form.body.height);
    menu_back_button(menu);
}

const Page CHAT_PAGE = {.title = N_("Chat"), .run = run_chat, .state_size = sizeof(LobbyChat)};
