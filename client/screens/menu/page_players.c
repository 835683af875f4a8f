// The scoreboard as a menu: who is here, and what can be done about each of them.
#include "menu/lobby_parts.h"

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
    } DEEDS[] = {{"Report", FOR_ANYONE, "/report", ""},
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
               (TextField){"Why", "for a report, kick or ban", page->reason, sizeof page->reason});
    if (form_button(&menu->form, next_row(&row), "Hide their chat from me")) {
        chat_log_command(&menu->play->chat.log, path_of("/mute %s", page->person.name).text,
                         clock_now());
        menu->command = MENU_RESUME;
    }
    for (int i = 0; i < COUNT_OF(DEEDS); i++) {
        if (is_offered(session->room, &page->person, DEEDS[i].offered) &&
            form_button(&menu->form, next_row(&row), DEEDS[i].label)) {
            session_command(session, "%s %s%s %s", DEEDS[i].command, page->person.id, DEEDS[i].time,
                            page->reason);
            menu->command = MENU_RESUME;
        }
    }
    menu_title_note(menu, INK, page->person.name);
    menu_back_button(menu);
}

static const Page PERSON_PAGE = {"Player", run_person, sizeof(PersonPage)};

static bool draw_person(Menu *menu, Box box, const Session *session, const RoomPerson *person) {
    Canvas *canvas = menu->form.canvas;
    const Player *player = room_player_of(session, person);
    bool focused = false;
    bool chosen = form_tile(&menu->form, box, &focused);
    float y = box.y + box.height / 2;
    bool own = strcmp(person->id, session->room->own.id) == 0;
    float width =
        canvas_text(canvas, v2(box.x + 14, y),
                    (TextStyle){15, INK, ALIGN_LEFT, own, box.width - 260}, "%s", person->name);
    canvas_text(canvas, v2(box.x + 24 + width, y), (TextStyle){12, GOLD}, "%s%s%s%s",
                own ? "you " : "", person->host ? "host " : "",
                person->moderator ? "moderator " : "", person->bot ? "bot" : "");
    canvas_text(canvas, v2(box.x + box.width - 14, y), (TextStyle){14, FAINT_INK, ALIGN_RIGHT},
                player ? "%d point%s" : "watching", player ? player->tally.score : 0,
                plural_ending(player ? player->tally.score : 0));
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
    int count = room ? room->people_count : 0;
    const RoomPerson *chosen = NULL;
    for (int i = *list_page * PEOPLE_PER_PAGE;
         room && i < min_int(count, (*list_page + 1) * PEOPLE_PER_PAGE); i++) {
        chosen = draw_person(menu, next_row(&row), session, &room->people[i]) ? &room->people[i]
                                                                              : chosen;
    }
    menu_pager(menu, list_page, count, PEOPLE_PER_PAGE);
    menu_foot_note(menu, 1, FAINT_INK,
                   room ? ""
                        : (session->version < 2 ? "This server is too old to list them."
                                                : "Asking the server…"));
    if (room) {
        menu_back_button(menu);
    }
    if (room && room->votes) {
        run_votes(menu, session);
    }
    if (chosen) {
        menu_open_with(menu, &PERSON_PAGE, chosen, sizeof *chosen);
    }
}

const Page PLAYERS_PAGE = {"Players", run_players, sizeof(int), open_players};
