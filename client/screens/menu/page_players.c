// The scoreboard as a menu: who is here, and what can be done about each of them.
#include "menu/pages.h"

#include "base/alloc.h"
#include "base/numbers.h"

enum { PEOPLE_PER_PAGE = 9 };

typedef struct {
    RoomPerson person;
    char reason[161];
} PersonPage;

typedef enum { FOR_ANYONE, FOR_VOTERS, FOR_HOST, FOR_MODERATORS } Offered;

// The server checks every right. This only leaves out what it would refuse.
static bool is_offered(const Room *room, const RoomPerson *person, Offered offered) {
    switch (offered) {
    case FOR_VOTERS:
        return room->votes && !person->moderator && room->own.seat != SNAKE_NONE;
    case FOR_HOST:
        return room->own.host;
    case FOR_MODERATORS:
        return room->own.moderator && !person->moderator;
    default:
        return true;
    }
}

static void run_person(Menu *menu) {
    static const struct {
        const char *label;
        Offered offered;
        const char *command;
        const char *time;
    } ACTIONS_ON_PLAYERS[] = {{"Report", FOR_ANYONE, "/report", ""},
                              {"Vote to remove", FOR_VOTERS, "/vote kick", ""},
                              {"Make host", FOR_HOST, "/host", ""},
                              {"Remove from the room", FOR_HOST, "/kick", ""},
                              {"Kick", FOR_MODERATORS, "/kick", ""},
                              {"Mute for an hour", FOR_MODERATORS, "/mute", " 1h"},
                              {"Ban for a day", FOR_MODERATORS, "/ban", " 1d"},
                              {"Ban for a year", FOR_MODERATORS, "/ban", " 365d"}};
    PersonPage *page = menu_state(menu);
    Session *session = menu->play->connection->session;
    Box space = menu_side_panel(menu, 520);
    Box row = {space.x, space.y, space.width, 38};
    text_field(menu, next_row(&row),
               (TextField){.label = "Why",
                           .example = "for a report, kick or ban",
                           .text = page->reason,
                           .capacity = sizeof page->reason});
    if (form_button(&menu->form, next_row(&row), "Hide their chat from me")) {
        chat_log_command(&menu->play->chat.log, text_of("/mute %s", page->person.name).text,
                         clock_now());
        menu->command = MENU_RESUME;
    }
    for (int i = 0; i < COUNT_OF(ACTIONS_ON_PLAYERS); i++) {
        if (is_offered(session->room, &page->person, ACTIONS_ON_PLAYERS[i].offered) &&
            form_button(&menu->form, next_row(&row), ACTIONS_ON_PLAYERS[i].label)) {
            session_command(session, "%s %s%s %s", ACTIONS_ON_PLAYERS[i].command, page->person.id,
                            ACTIONS_ON_PLAYERS[i].time, page->reason);
            menu->command = MENU_RESUME;
        }
    }
    menu_title_note(menu, INK, page->person.name);
    menu_back_button(menu);
}

static const Page PERSON_PAGE = {
    .title = "Player", .run = run_person, .state_size = sizeof(PersonPage)};

static bool draw_person(Menu *menu, Box box, const Session *session, const RoomPerson *person) {
    Canvas *canvas = menu->form.canvas;
    const Player *player = room_player_of(session, person);
    bool chosen = form_tile(&menu->form, box, person->name);
    float y = box.y + box.height / 2;
    bool own = strcmp(person->id, session->room->own.id) == 0;
    float width = canvas_text(
        canvas, v2(box.x + 14, y),
        (TextStyle){.size = 15, .colour = INK, .bold = own, .most_width = box.width - 260}, "%s",
        person->name);
    canvas_text(canvas, v2(box.x + 24 + width, y), (TextStyle){.size = 12, .colour = GOLD},
                "%s%s%s%s", own ? "you " : "", person->host ? "host " : "",
                person->moderator ? "moderator " : "", person->bot ? "bot" : "");
    Text score = text_of("watching");
    if (player) {
        score = text_of("%d point%s", player->tally.score, plural_ending(player->tally.score));
    }
    canvas_text(canvas, v2(box.x + box.width - 14, y),
                (TextStyle){.size = 14, .colour = FAINT_INK, .align = ALIGN_RIGHT}, "%s",
                score.text);
    return chosen && !own;
}

static void open_players(Menu *menu) {
    session_ask_for_room(menu->play->connection->session);
}

static void run_votes(Menu *menu, Session *session) {
    static const char *const ANSWERS[][2] = {{"Vote yes", "/yes"}, {"Vote no", "/no"}};
    if (menu_foot_button(menu, 1, "Next map…")) {
        menu_open(menu, &MAPS_PAGE);
    }
    for (int i = 0; i < COUNT_OF(ANSWERS); i++) {
        if (menu_foot_button(menu, 2 + i, ANSWERS[i][0])) {
            session_command(session, "%s", ANSWERS[i][1]);
            menu->command = MENU_RESUME;
        }
    }
}

static void run_players(Menu *menu) {
    int *list_page = menu_state(menu);
    Session *session = menu->play->connection->session;
    const Room *room = session->room;
    Box space = menu_wide_panel(menu);
    Box row = {space.x, space.y, space.width, 39};
    if (!room) {
        menu_foot_note(menu, 1, FAINT_INK, "Asking the server…");
        return;
    }
    const RoomPerson *chosen = NULL;
    int first = *list_page * PEOPLE_PER_PAGE;
    for (int i = first; i < min_int(room->people_count, first + PEOPLE_PER_PAGE); i++) {
        if (draw_person(menu, next_row(&row), session, &room->people[i])) {
            chosen = &room->people[i];
        }
    }
    menu_pager(menu, list_page, room->people_count, PEOPLE_PER_PAGE);
    menu_back_button(menu);
    if (room->votes) {
        run_votes(menu, session);
    }
    if (chosen) {
        menu_open_with(menu, &PERSON_PAGE, chosen, sizeof *chosen);
    }
}

const Page PLAYERS_PAGE = {
    .title = "Players", .run = run_players, .state_size = sizeof(int), .open = open_players};
