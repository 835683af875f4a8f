#include "menu/record_page.h"

#include "mapfile/map_load.h"

void record_page_open(Menu *menu) {
    RecordPage *page = menu_state(menu);
    if (menu->play) {
        player_record_fetch_through(&page->player_record, menu->play->connection->session);
        return;
    }
    PlayRequest request = page->request;
    Error error;
    // So that its board for a map is that of the one last chosen.
    request.map = !strpbrk(menu->context->preferences.map.text, "/.") &&
                          map_locate(menu->context->preferences.map.text, &request.map, &error)
                      ? request.map
                      : (Path){0};
    player_record_fetch(&page->player_record, menu->context, &request);
}

bool record_page_update(void *state, Nanos now) {
    return player_record_update(&((RecordPage *)state)->player_record, now);
}

void record_page_close(void *state) {
    player_record_free(&((RecordPage *)state)->player_record);
}

const json_t *record_page_begin(Menu *menu, const RecordPage *page, Box space) {
    const PlayerRecord *player_record = &page->player_record;
    bool failed = player_record->failure.text[0];
    context_note_record(menu->context, player_record->record);
    if (failed || !player_record->record) {
        canvas_prose(&menu->context->canvas,
                     v2(space.x + space.width / 2, space.y + 0.43f * space.height),
                     (TextStyle){17, failed ? ALARM : FAINT_INK, ALIGN_CENTRE, .most_width = 560},
                     failed ? player_record->failure.text : "Asking the server…");
    }
    return failed ? NULL : player_record->record;
}

static void choose_server(Menu *menu, RecordPage *page, Box box) {
    const Preferences *own = &menu->context->preferences;
    int step = form_stepper(&menu->form, box, "",
                            play_request_is_local(&page->request) ? "This computer"
                                                                  : page->request.server.text);
    ServerText servers[1 + 2 * SERVERS_KEPT] = {0};
    int count = 1;
    int current = 0;
    for (int i = 0; step && i < 2 * SERVERS_KEPT; i++) {
        servers[count] = (i < SERVERS_KEPT ? own->favourites : own->recent)[i % SERVERS_KEPT];
        int first = 0;
        while (strcmp(servers[first].text, servers[count].text) != 0) {
            first++;
        }
        current = strcmp(servers[first].text, page->request.server.text) == 0 ? first : current;
        count += first == count;
    }
    if (step) {
        page->request = (PlayRequest){servers[(current + step + count) % count]};
        record_page_open(menu);
        // The page has nothing else until the record comes.
        menu->form.focus = 0;
    }
}

void record_page_end(Menu *menu, RecordPage *page) {
    if (!menu->play) {
        Box box = menu_foot(menu, space_is_narrow(menu->panel) ? 1 : 3);
        float width = fminf(box.width, 280);
        choose_server(menu, page, (Box){box.x + box.width - width, box.y, width, box.height});
    }
    menu_back_button(menu);
}
