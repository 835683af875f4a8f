// Choosing what a room plays. The server keeps the settings, so each change is a command to it.
#include "menu/pages.h"

#include "base/numbers.h"
#include "system/translate.h"

#include <stdlib.h>
#include <string.h>

static Session *session_of(const Menu *menu) {
    return menu->play->connection->session;
}

bool setting_row(Form *form, Box box, const RoomSetting *setting, RoomSettings *room) {
    int value = room_setting_get(setting, room);
    int step = 0;
    if (setting->is_switch) {
        step = form_toggle(form, box, translated(setting->label), &(bool){value});
    } else {
        step = form_stepper(form, box, translated(setting->label),
                            room_setting_label(setting, value).text);
    }
    if (!step) {
        return false;
    }
    room_setting_set(setting, room, room_setting_step(setting, value, step));
    return room_setting_get(setting, room) != value;
}

static void send_setting(Menu *menu, const RoomSetting *setting, int value) {
    Command command = {.kind = COMMAND_SET, .value = value};
    text_copy_printable(command.name, sizeof command.name, setting->name);
    session_command(session_of(menu), &command);
}

// Only the modes that the server offers can be chosen.
static void choose_mode(Menu *menu, Box box) {
    const RoomDescription *room = session_of(menu)->room;
    const RoomSetting *setting = &ROOM_SETTINGS[ROOM_SETTING_mode];
    int mode = room->settings.mode;
    int step = form_stepper(&menu->form, box, translated(setting->label),
                            room_setting_label(setting, mode).text);
    if (!step) {
        return;
    }
    do {
        mode = room_setting_step(setting, mode, step);
    } while (mode != room->settings.mode && !(room->modes >> mode & 1));
    if (mode != room->settings.mode) {
        send_setting(menu, setting, mode);
    }
}

static void send_map(Session *session, CommandKind kind, const char *id) {
    Command command = {.kind = kind};
    command_add_map(&command, id);
    session_command(session, &command);
}

const char *room_map_name(const Session *session, const RoomMaps *maps, int number) {
    if (strcmp(maps->items[number].id, HOST_MAP_ID) == 0 && session_hides_host_map(session)) {
        // Translators: This stands for the hidden name of a player's map.
        return _("A player's own");
    }
    return translated_map_text(maps->items[number].name);
}

static void choose_map(Menu *menu, Box box) {
    const Session *session = session_of(menu);
    const RoomDescription *room = session->room;
    const RoomMaps *choices = &room->choices;
    Text names = text_of("%s", room_map_name(session, &room->maps, 0));
    for (int i = 1; i < room->maps.count; i++) {
        text_append(&names, ", %s", room_map_name(session, &room->maps, i));
    }
    int step = form_stepper(&menu->form, box, _("Map"), names.text);
    if (step && choices->count > 0) {
        int next = (room_maps_find(choices, room->maps.items[0].id) + step + 2 * choices->count) %
                   choices->count;
        send_map(session_of(menu), COMMAND_SET_MAPS, choices->items[next].id);
    }
}

void room_game_run(Menu *menu, Box *space) {
    Form *form = &menu->form;
    form->is_read_only = !room_allows(session_of(menu)->room, COMMAND_SET);
    choose_mode(menu, form_row(form, space));
    choose_map(menu, form_row(form, space));
    form->is_read_only = false;
    const Session *session = session_of(menu);
    const RoomDescription *room = session->room;
    if (room_allows(room, COMMAND_SET_MAPS)) {
        Box row = form_row(form, space);
        page_button(menu, cut_column(&row, 2, GAP),
                    (PageLink){_("Choose a map…"), &MAP_CHOICE_PAGE});
        // Translators: This chooses several maps, to be played one after another.
        page_button(menu, row, (PageLink){_("Several in turn…"), &ROOM_MAPS_PAGE});
    } else if (room_maps_find(&room->maps, HOST_MAP_ID) >= 0) {
        cut_paragraph(form->canvas, space, small_text(),
                      text_of(_("%s brought this map. Rounds on it count only in this room."),
                              room->host_map.sender)
                          .text);
    }
}

void room_settings_run(Menu *menu, Box *space) {
    Form *form = &menu->form;
    const RoomDescription *room = session_of(menu)->room;
    form->is_read_only = !room_allows(room, COMMAND_SET);
    for (int i = 0; i < ROOM_SETTING_COUNT; i++) {
        const RoomSetting *setting = &ROOM_SETTINGS[i];
        if (i == ROOM_SETTING_mode || !(setting->places & IN_LOBBY)) {
            continue;
        }
        RoomSettings wanted = room->settings;
        if (setting_row(form, form_row(form, space), setting, &wanted)) {
            send_setting(menu, setting, room_setting_get(setting, &wanted));
        }
    }
    form->is_read_only = false;
    int mode = room->settings.mode;
    cut_paragraph(form->canvas, space, small_text(),
                  mode == MODE_ARENA ? _("As many lives as you need. The highest score wins.")
                                     : translated(MODE_RULES[mode]->summary));
}

static void toggle_map(Menu *menu, const char *id) {
    const RoomMaps *maps = &session_of(menu)->room->maps;
    Command command = {.kind = COMMAND_SET_MAPS};
    for (int i = 0; i < maps->count; i++) {
        if (strcmp(maps->items[i].id, id) != 0) {
            command_add_map(&command, maps->items[i].id);
        }
    }
    if (room_maps_find(maps, id) < 0 && !command_add_map(&command, id)) {
        Notice full = NOTICE(NOTICE_TOO_MANY_MAPS, .number = MOST_LOBBY_MAPS);
        chat_log_hear_notice(&menu->play->chat.log, &full, clock_now());
        return;
    }
    session_command(session_of(menu), &command);
}

static Text map_label(const Session *session, int choice) {
    const RoomDescription *room = session->room;
    const char *name = room_map_name(session, &room->choices, choice);
    int place = room_maps_find(&room->maps, room->choices.items[choice].id);
    return place < 0 ? text_of("%s", name) : text_of("✓ %d  %s", place + 1, name);
}

// With no lobby, choosing one starts a vote for it.
static void run_maps(Menu *menu) {
    enum { PER_PAGE = 60 };
    int *list_page = menu_state(menu);
    const RoomDescription *room = session_of(menu)->room;
    Box *space = menu_card(menu, WIDE_CARD, FITTED_CARD);
    cut_paragraph(menu->form.canvas, space, small_text(),
                  room_has_lobby(room) ? _("Rounds go through the ticked maps in turn.")
                                       : _("Choose one to start a vote for the next round."));
    Grid grid = form_grid(&menu->form, space, 180);
    for (int i = *list_page * PER_PAGE;
         i < min_int(room->choices.count, (*list_page + 1) * PER_PAGE); i++) {
        if (!form_button(&menu->form, cut_cell(&grid), map_label(session_of(menu), i).text)) {
            continue;
        }
        if (room_has_lobby(room)) {
            toggle_map(menu, room->choices.items[i].id);
        } else {
            send_map(session_of(menu), COMMAND_VOTE_MAP, room->choices.items[i].id);
            menu->command = MENU_RESUME;
        }
    }
    menu_back_button(menu);
    menu_pager(menu, list_page, room->choices.count, PER_PAGE);
}

const Page ROOM_MAPS_PAGE = {.title = N_("Maps"), .run = run_maps, .state_size = sizeof(int)};
