#include "browser/screen_report.h"

#include "play/play_state.h"

// Places are in the window's units, which are the page's pixels.
static json_t *box_report(Box box, float scale) {
    return json_pack("[f f f f]", box.x * scale, box.y * scale, box.width * scale,
                     box.height * scale);
}

static json_t *menu_report(const Menu *menu) {
    const Form *form = &menu->form;
    float scale = window_size(&menu->context->window).x / form->canvas->width;
    json_t *widgets = json_array();
    for (int i = 0; i < form->count; i++) {
        bool scrolls = i < form->body_count;
        Box box = canvas_place_of_widget(form->canvas, form->widgets[i].box);
        box.y -= scrolls ? form->scroll : 0;
        json_array_append_new(widgets,
                              json_pack("{ss so sb}", "label", form->widgets[i].label, "box",
                                        box_report(box, scale), "scrolls", scrolls));
    }
    bool is_settled = !menu->is_new_page && !form->seeks_focus && form->event_count == 0;
    return json_pack("{ss so so sb}", "page", menu->stack[menu->depth - 1].page->title, "widgets",
                     widgets, "body",
                     box_report(canvas_place_of_widget(form->canvas, form->body), scale),
                     "is_settled", is_settled);
}

static json_t *buttons_report(const Touch *touch) {
    json_t *buttons = json_object();
    for (int i = 0; i < touch->button_count; i++) {
        const TouchButton *button = &touch->buttons[i];
        json_object_set_new(buttons, SDL_GetScancodeName(button->key),
                            json_pack("[f f]", button->centre.x, button->centre.y));
    }
    return buttons;
}

static json_t *room_report(const Session *session) {
    const RoomDescription *room = session->room;
    const World *world = &session->replica->match.world;
    bool has_seat = session->seat != SNAKE_NONE && session->replica->has_match;
    json_t *people = json_array();
    json_t *tally = json_object();
    for (int i = 0; room && i < room->people_count; i++) {
        json_array_append_new(people, json_string(room->people[i].name));
    }
    for (int i = 0; room && i < room->tally_count; i++) {
        const RoomTallyLine *line = &room->tally[i];
        json_object_set_new(tally, line->profile.name,
                            json_pack("[i i]", line->wins, line->points));
    }
    return json_pack("{ss si si sb so so}", "code", session_arena_code(session), "seat",
                     session->seat, "team", has_seat ? world->teams[session->seat] : 0, "is_host",
                     room && room->own.host, "people", people, "tally", tally);
}

void text_in_sight_observe(void *observer, const Mark *mark) {
    TextInSight *in_sight = observer;
    if (mark->kind == MARK_PICTURE) {
        in_sight->lines.size = 0;
    }
    if (mark->kind == MARK_PICTURE || mark->kind == MARK_CLIP) {
        in_sight->clip = mark->box;
    }
    Box shown = box_shared(mark->box, in_sight->clip);
    if (mark->kind == MARK_TEXT && !mark->is_cut && shown.height > mark->box.height - 1 &&
        shown.width > mark->box.width - 1) {
        bytes_print(&in_sight->lines, "%s\n", mark->text);
    }
}

static json_t *text_report(const Bytes *text) {
    return json_stringn(text->size ? (const char *)text->data : "", text->size);
}

json_t *screen_report(ScreenStack *screens, const Bytes *text, const TextInSight *in_sight) {
    const Menu *menu = screen_stack_menu(screens);
    const PlayScreen *play = screens->game ? screens->game->play : NULL;
    const Session *session = play ? play->connection->session : NULL;
    return json_pack("{so? so? so? so so?}", "text", text_report(text), "in_sight",
                     text_report(&in_sight->lines), "menu", menu ? menu_report(menu) : NULL,
                     "buttons", buttons_report(&screens->game_menu.context->controls.touch), "room",
                     session && session->state == SESSION_PLAYING ? room_report(session) : NULL);
}
