// A room between its matches: who is here, what they say, and what will be played.
#include "menu/lobby_parts.h"

#include "base/numbers.h"
#include "ui/tally.h"

static const float PERSON_HEIGHT = 25;
enum { MOST_PEOPLE_SHOWN = 12 };

typedef struct {
    char draft[CHAT_CAPACITY];
} LobbyPage;

static void main_button(Menu *menu, Session *session, Box box) {
    const Room *room = session->room;
    bool again = room->state == ROOM_FINISHED;
    int others = 0;
    int ready = 0;
    for (const RoomPerson *person = room->people; person < room->people + room->people_count;
         person++) {
        others += !person->host && person->seat != SNAKE_NONE;
        ready += !person->host && person->seat != SNAKE_NONE && person->ready;
    }
    const char *verb = again ? "Rematch" : (room->tally_count ? "Go on" : "Start");
    Path label = path_of(ready < others ? "%s (%d of %d ready)" : "%s", verb, ready, others);
    if (!room->own.host && session->seat == SNAKE_NONE) {
        menu->play->wants_to_join |= form_button(&menu->form, box, "Join");
    } else if (!room->own.host) {
        if (form_button(&menu->form, box,
                        room->own.ready ? "✓ Ready. The host starts it"
                                        : (again ? "Rematch" : "I am ready"))) {
            session_command(session, "/ready");
        }
    } else if (form_button(&menu->form, box, label.text)) {
        session_command(session, "/start");
    }
}

static void draw_person(Canvas *canvas, Box row, const Session *session, const RoomPerson *person) {
    const Player *player = room_player_of(session, person);
    float y = row.y + row.height / 2;
    bool own = strcmp(person->id, session->room->own.id) == 0;
    canvas_box(canvas, (Box){row.x, row.y, row.width, row.height - 2}, 6,
               faded(INK, own ? 0.14f : 0.06f));
    if (player) {
        canvas_disc(canvas, v2(row.x + 13, y - 1), 5,
                    colour_for_screen(snake_colour(player->profile.colour), 1));
    }
    const char *mark =
        person->host
            ? "host"
            : (person->seat == SNAKE_NONE ? "watching" : (person->ready ? "✓ ready" : "not ready"));
    float right = row.x + row.width - 8;
    right -= 10 + canvas_text(canvas, v2(right, y - 1),
                              (TextStyle){12,
                                          person->host
                                              ? GOLD
                                              : (person->ready ? colour_for_screen(goal_colour(), 1)
                                                               : FAINT_INK),
                                          ALIGN_RIGHT},
                              "%s", mark);
    int wins = tally_wins_of(session->room, person->name);
    right -= wins ? 8 + canvas_text(canvas, v2(right, y - 1),
                                    (TextStyle){13, GOLD, ALIGN_RIGHT, true}, "★ %d", wins)
                  : 0;
    canvas_text(canvas, v2(row.x + 26, y - 1),
                (TextStyle){14, INK, ALIGN_LEFT, own, fmaxf(right - row.x - 26, 20)}, "%s",
                person->name);
}

// Returns the height that it took.
static float draw_people(Canvas *canvas, Box column, const Session *session) {
    const Room *room = session->room;
    int shown = min_int(room->people_count, MOST_PEOPLE_SHOWN);
    int across = shown > 4 ? 2 : 1;
    float pitch = (column.width + 4) / (float)across;
    float height = 0;
    for (int i = 0; i < shown; i++) {
        div_t place = div(i, across);
        height = PERSON_HEIGHT * (float)(place.quot + 1);
        draw_person(canvas,
                    (Box){column.x + pitch * (float)place.rem, column.y + height - PERSON_HEIGHT,
                          pitch - 4, PERSON_HEIGHT},
                    session, &room->people[i]);
    }
    return height + 6;
}

// Returns the height that it took, which is 0 if there is too little room.
static float draw_map(Canvas *canvas, Box room, const MatchView *view) {
    if (!view->renderer || room.height < 70) {
        return 0;
    }
    const Map *map = scene_map(view->scene);
    float scale = fminf(room.height / (float)map->height, 0.45f * room.width / (float)map->width);
    Box picture = {room.x, room.y, scale * (float)map->width, scale * (float)map->height};
    canvas_image(canvas, picture, view->renderer->resources.flat_maps.minimap.texture, INK);
    float x = room.x + picture.width + 12;
    canvas_text(canvas, v2(x, room.y + 10),
                (TextStyle){15, INK, .bold = true, .most_width = room.x + room.width - x}, "%s",
                map->name);
    canvas_prose(canvas, v2(x, room.y + 32),
                 (TextStyle){12, FAINT_INK, .most_width = room.x + room.width - x}, map->hint);
    return fmaxf(picture.height, canvas->lowest - room.y) + 8;
}

static void run_people_and_chat(Menu *menu, LobbyPage *page, Box column) {
    Session *session = menu->play->connection->session;
    Canvas *canvas = menu->form.canvas;
    Box row = {column.x, column.y, column.width, 48};
    main_button(menu, session, next_row(&row));
    row.y +=
        session->room->state == ROOM_FINISHED ? tally_draw_podium(canvas, session->room, row) : 0;
    row.y += draw_people(canvas, row, session);
    row.height = fminf(column.y + column.height - 160 - row.y, 130);
    row.y += draw_map(canvas, row, &menu->play->match_view);
    Box log = {row.x, row.y, row.width, fmaxf(column.y + column.height - 42 - row.y, 66)};
    chat_box_draw_log(&menu->play->chat, canvas, log);
    if (play_screen_can_pause(menu->play)) {
        return;
    }
    // Typing anywhere on the page starts a line.
    if (menu->form.event.type == SDL_TEXTINPUT) {
        menu->form.focus = menu->form.count;
    }
    if (text_field(menu, (Box){row.x, log.y + log.height + 6, row.width, 34},
                   (TextField){"Say", "type, and press Enter", page->draft, CHAT_CAPACITY})) {
        play_screen_say(menu->play, page->draft, clock_now());
        page->draft[0] = '\0';
    }
}

static void run_lobby(Menu *menu) {
    LobbyPage *page = menu_state(menu);
    bool invites = !play_screen_can_pause(menu->play);
    Box space = menu_large_panel(menu, invites ? 1180 : 880);
    bool has_third = invites && space.width > 1050;
    Box left = space;
    left.width -= has_third ? 290 : 0;
    run_people_and_chat(menu, page, menu_column(menu, left, 0));
    if (invites && !has_third && space_is_narrow(space)) {
        invite_run(menu, menu_column(menu, left, 1));
    }
    room_settings_run(menu, menu_column(menu, left, 1));
    if (has_third) {
        invite_run(menu, (Box){space.x + space.width - 270, space.y, 270, space.height});
    }
    bool opens_menu = menu_foot_button(menu, 0, "Menu");
    if (menu_foot_button(menu, 1, "Players")) {
        menu_open(menu, &PLAYERS_PAGE);
    }
    if (invites && !has_third && menu_foot_button(menu, 2, "Invite")) {
        menu_open(menu, &INVITE_PAGE);
    }
    if (opens_menu || form_take(&menu->form, PRESS_BACK)) {
        menu_open(menu, &PAUSE_PAGE);
    }
}

const Page LOBBY_PAGE = {"Lobby", run_lobby, sizeof(LobbyPage)};
