// Keeping, changing and sending the map that is being played, from the menu or after a win.
#include "menu/pages.h"

#include "mapfile/map_text.h"
#include "menu/map_heading.h"
#include "player_data/kept_maps.h"
#include "system/translate.h"

typedef struct {
    Context *context;
    char title[MAP_NAME_CAPACITY];
    Bytes text;
    Path path;
} KeptMap;

static bool write_map(void *data, Error *error) {
    KeptMap *kept = data;
    return kept_maps_add(kept->title, &kept->text, &kept->path, error);
}

static void finish_map(void *data, const Error *failure) {
    KeptMap *kept = data;
    if (failure) {
        toast_show(&kept->context->toast, _("The map was not kept: %s"), failure->text);
    } else {
        toast_show(&kept->context->toast, _("“%s” is now among your maps, under “Make a map”."),
                   translated_map_text(kept->title));
    }
    context_trace(kept->context, "kept", failure ? failure->text : kept->path.text);
    bytes_free(&kept->text);
}

static void keep_map(Context *context, const Map *map) {
    KeptMap kept = {.context = context};
    memcpy(kept.title, map->name, sizeof kept.title);
    map_write_canonical(map, &kept.text);
    storage_add(&context->storage, write_map, finish_map, &kept, sizeof kept);
}

// Returns NULL while there is none.
static const Map *played_map(const Menu *menu) {
    const Session *session = menu->play ? menu->play->connection->session : NULL;
    return session && session->replica->space ? &session->replica->space->map : NULL;
}

void edit_played_map(Menu *menu) {
    const Map *map = played_map(menu);
    const PlayRequest *request = &menu->play->connection->request;
    bool is_own = request->returns_to_page &&
                  strcmp(path_folder(request->map.text).text, kept_maps_folder().text) == 0;
    if (is_own) {
        menu_edit_map(menu, &(MapToEdit){.file = request->map});
    } else if (map) {
        MapToEdit edit = {0};
        map_write(map, &edit.copy);
        menu_edit_map(menu, &edit);
    }
}

static void send_map(Menu *menu, const Map *map) {
    Bytes text = {0};
    map_write(map, &text);
    open_send_page(menu, &text);
    bytes_free(&text);
}

static void run_change_and_send(Menu *menu, Box row, const Map *map) {
    // Translators: This opens the map in the editor.
    if (form_button(&menu->form, cut_column(&row, 2, GAP), _("Change it"))) {
        leave_game(menu, MENU_EDIT_MAP);
    }
    if (form_button(&menu->form, row, _("Send it"))) {
        send_map(menu, map);
    }
}

void played_map_run(Menu *menu, Box *space) {
    Form *form = &menu->form;
    const Map *map = played_map(menu);
    if (!map || play_teaches(menu->play)) {
        return;
    }
    Text heading = map->author[0] ? text_of(_("This map is “%s”, by %s"),
                                            translated_map_text(map->name), map->author)
                                  : text_of(_("This map is “%s”"), translated_map_text(map->name));
    const Session *session = menu->play->connection->session;
    if (session_hides_map_words(session)) {
        heading = text_of(_("This map is from %s"), session->room->host_map.sender);
    }
    cut_top(space, 0.5f * GAP, 0);
    canvas_wrapped(form->canvas, space, small_text(), 0.5f * GAP, heading.text);
    Box row = form_row(form, space);
    bool is_new =
        play_is_linked(menu->play) || !play_request_is_local(&menu->play->connection->request);
    if (is_new &&
        form_button(form, cut_column(&row, 3, GAP), C_("add the map to mine", "Keep it"))) {
        keep_map(menu->context, map);
    }
    run_change_and_send(menu, row, map);
    if (can_report_map(session)) {
        page_button(menu, form_row(form, space),
                    (PageLink){_("Report the host's map"), &REPORT_MAP_PAGE});
    }
}

void host_map_run(Menu *menu, Box *space) {
    const Map *map = played_map(menu);
    const Session *session = menu->play->connection->session;
    if (!map || !session_is_on_host_map(session) || !can_report_map(session)) {
        return;
    }
    Box row = form_row(&menu->form, space);
    if (form_button(&menu->form, cut_column(&row, 2, GAP), _("Keep the map"))) {
        keep_map(menu->context, map);
    }
    page_button(menu, row, (PageLink){_("Report it"), &REPORT_MAP_PAGE});
}

static void open_this_map(Menu *menu) {
    MapHeading *heading = menu_state(menu);
    const Map *map = played_map(menu);
    map_heading_free(heading);
    if (map) {
        *heading = map_heading_of(map);
    }
}

static void close_this_map(void *state) {
    map_heading_free(state);
}

static void run_this_map(Menu *menu) {
    Form *form = &menu->form;
    const Map *map = played_map(menu);
    Box *space = menu_card(menu, NARROW_CARD, FITTED_CARD);
    map_heading_draw(form->canvas, space, menu_state(menu));
    if (map) {
        if (form_main_button(form, form_main_row(form, space),
                             C_("add the map to mine", "Keep it"))) {
            keep_map(menu->context, map);
        }
        run_change_and_send(menu, form_row(form, space), map);
    }
    Box row = form_row(form, space);
    if (form_button(form, cut_column(&row, 2, GAP), _("Try again"))) {
        session_send_quest_command(menu->play->connection->session,
                                   (QuestCommand){.kind = QUEST_RESTART});
        menu->command = MENU_BACK;
    }
    if (form_button(form, row, _("More quests"))) {
        menu->play->wants_quest_map = true;
    }
    menu_back_button(menu);
}

const Page THIS_MAP_PAGE = {.title = N_("This map"),
                            .run = run_this_map,
                            .state_size = sizeof(MapHeading),
                            .open = open_this_map,
                            .close = close_this_map};
