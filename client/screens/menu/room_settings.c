// Choosing what a room plays. The server keeps the settings, so each change is a command to it.
#include "menu/pages.h"

#include "ai/bot_ai.h"
#include "base/alloc.h"
#include "base/numbers.h"
#include "ui/event_feed.h"

static Session *session_of(const Menu *menu) {
    return menu->play->connection->session;
}

static Path capitalised(const char *word) {
    Path title = path_of("%s", word);
    title.text[0] = (char)SDL_toupper(title.text[0]);
    return title;
}

// `allowed` has a bit for each of the names.
static void choose_name(Menu *menu, Box box, const char *label, const char *key, int value,
                        const char *const *names, int allowed) {
    int count = 1;
    while (names[count]) {
        count++;
    }
    int step = form_stepper(&menu->form, box, label,
                            strcmp(names[value], "0") ? capitalised(names[value]).text : "None");
    for (int tries = 1; step && tries < count; tries++) {
        value = (value + step + count) % count;
        if (names[value][0] && allowed >> value & 1) {
            session_command(session_of(menu), "/set %s %s", key, names[value]);
            return;
        }
    }
}

// `values` rise, and end with -1.
static void choose_number(Menu *menu, int step, const char *key, int value, const int *values) {
    int next = value;
    for (; *values >= 0; values++) {
        next = (step < 0 && *values < value) || (step > 0 && *values > value && next == value)
                   ? *values
                   : next;
    }
    if (next != value) {
        session_command(session_of(menu), "/set %s %d", key, next);
    }
}

static void choose_switch(Menu *menu, Box box, const char *label, const char *key, bool value) {
    if (form_toggle(&menu->form, box, label, &value)) {
        session_command(session_of(menu), "/set %s %s", key, value ? "yes" : "no");
    }
}

static void choose_maps(Menu *menu, Box *row) {
    const Room *room = session_of(menu)->room;
    const RoomMaps *choices = &room->choices;
    Path names = path_of("%s", room->maps.items[0].name);
    for (int i = 1; i < room->maps.count; i++) {
        names = path_of("%s, %s", names.text, room->maps.items[i].name);
    }
    int step = form_stepper(&menu->form, next_row(row), "Map", names.text);
    if (step && choices->count > 0) {
        int next = (room_maps_find(choices, room->maps.items[0].id) + step + 2 * choices->count) %
                   choices->count;
        session_command(session_of(menu), "/set maps %s", choices->items[next].id);
    }
    if (room->own.host && form_button(&menu->form, next_row(row), "Several maps in turn…")) {
        menu_open(menu, &MAPS_PAGE);
    }
}

void room_settings_run(Menu *menu, Box column) {
    static const int BOTS[] = {0, 1, 2, 3, 4, 5, 6, 7, 9, 11, 15, 23, 31, 63, -1};
    static const int SECONDS[] = {15, 30, 60, 90, 120, 180, 300, 600, -1};
    static const int WINS[] = {0, 1, 2, 3, 4, 5, 7, 10, -1};
    Form *form = &menu->form;
    const Room *room = session_of(menu)->room;
    const Match *match = &menu->play->rules;
    Box row = {column.x, column.y, column.width, 32};
    form->is_read_only = !room->own.host;
    choose_name(menu, next_row(&row), "Mode", "mode", (int)match->mode, MODE_NAMES, room->modes);
    choose_maps(menu, &row);
    int step =
        form_stepper(form, next_row(&row), "Match",
                     path_of(room->first_to ? "First to %d" : "No end", room->first_to).text);
    choose_number(menu, step, "first-to", room->first_to, WINS);
    step =
        form_stepper(form, next_row(&row), "Round",
                     path_of("%d:%02d", room->round_seconds / 60, room->round_seconds % 60).text);
    choose_number(menu, step, "round-seconds", room->round_seconds, SECONDS);
    choose_name(menu, next_row(&row), "Speed", "speed", (int)match->speed, SPEED_NAMES, ~0);
    step = form_stepper(form, next_row(&row), "Bots", path_of("%d", room->bots).text);
    choose_number(menu, step, "bots", room->bots, BOTS);
    choose_name(menu, next_row(&row), "Skill", "bot-skill", room->bot_skill, SKILL_NAMES, ~0);
    choose_name(menu, next_row(&row), "Teams", "teams", match->options.teams, TEAM_COUNT_NAMES, ~0);
    choose_switch(menu, next_row(&row), "Cutting", "cutting", match->options.cutting);
    choose_switch(menu, next_row(&row), "Handed fruit", "handed-fruit",
                  match->options.handed_fruit);
    form->is_read_only = false;
    canvas_prose(form->canvas, v2(row.x + 2, row.y + 10),
                 (TextStyle){13, FAINT_INK, .most_width = row.width},
                 match->mode == MODE_ARENA ? "As many lives as you need. The highest score wins."
                                           : match_rules(match)->summary);
}

static void toggle_map(Session *session, const char *id) {
    const RoomMaps *maps = &session->room->maps;
    Path list = path_of("%s", "");
    for (int i = 0; i < maps->count; i++) {
        list = strcmp(maps->items[i].id, id) == 0 ? list
                                                  : path_of("%s%s,", list.text, maps->items[i].id);
    }
    session_command(session, "/set maps %s%s", list.text, room_maps_find(maps, id) < 0 ? id : "");
}

// With no lobby, choosing one starts a vote for it.
static void run_maps(Menu *menu) {
    enum { PER_PAGE = 27 };
    int *list_page = menu_state(menu);
    Session *session = session_of(menu);
    const Room *room = session->room;
    Box space = menu_wide_panel(menu);
    float pitch = (space.width + 6) / 3;
    for (int i = *list_page * PER_PAGE;
         i < min_int(room->choices.count, (*list_page + 1) * PER_PAGE); i++) {
        div_t place = div(i % PER_PAGE, 3);
        const char *id = room->choices.items[i].id;
        int turn = room_maps_find(&room->maps, id) + 1;
        Path label = path_of("%s%.0d%s%s", turn ? "✓ " : "", turn, turn ? "  " : "",
                             room->choices.items[i].name);
        if (!form_button(&menu->form,
                         (Box){space.x + pitch * (float)place.rem, space.y + 45 * (float)place.quot,
                               pitch - 6, 39},
                         label.text)) {
            continue;
        }
        if (room_has_lobby(room)) {
            toggle_map(session, id);
        } else {
            session_command(session, "/vote map %s", id);
            menu->command = MENU_RESUME;
        }
    }
    menu_pager(menu, list_page, room->choices.count, PER_PAGE);
    menu_foot_note(menu, 1, FAINT_INK,
                   room_has_lobby(room) ? "Rounds go through the ticked maps in turn."
                                        : "Choose one to start a vote for the next round.");
    menu_back_button(menu);
}

const Page MAPS_PAGE = {"Maps", run_maps, sizeof(int)};
