// A room between its matches: who is here, what they say, and what will be played.
#include "menu/pages.h"

#include "base/numbers.h"
#include "session/typed_line.h"
#include "ui/standings.h"

static const float PERSON_HEIGHT = 25;
enum { MOST_PEOPLE_SHOWN = 12 };

typedef struct {
    char draft[CHAT_CAPACITY];
} LobbyPage;

const Player *room_player_of(const Session *session, const RoomPerson *person) {
    const Match *match = &session->replica->match;
    if (!session->replica->has_match || person->seat < 0 ||
        person->seat >= match->world.snake_capacity) {
        return NULL;
    }
    return &match->players[person->seat];
}

static Text start_label(const RoomDescription *room) {
    int others = 0;
    int ready = 0;
    for (const RoomPerson *person = room->people; person < room->people + room->people_count;
         person++) {
        if (person->host || person->seat == SNAKE_NONE) {
            continue;
        }
        others++;
        if (person->ready) {
            ready++;
        }
    }
    Text label = text_of(room->tally_count ? "Go on" : "Start");
    if (room->state == LOBBY_FINISHED) {
        label = text_of("Rematch");
    }
    if (ready < others) {
        text_append(&label, " (%d of %d ready)", ready, others);
    }
    return label;
}

static const char *ready_label(const RoomDescription *room) {
    if (room->own.ready) {
        return "✓ Ready. The host starts it";
    }
    return room->state == LOBBY_FINISHED ? "Rematch" : "I am ready";
}

static void main_button(Menu *menu, Session *session, Box box) {
    const RoomDescription *room = session->room;
    if (room_allows(room, COMMAND_START)) {
        if (form_button(&menu->form, box, start_label(room).text)) {
            session_command(session, &(Command){.kind = COMMAND_START});
        }
    } else if (session->seat == SNAKE_NONE) {
        if (form_button(&menu->form, box, "Join")) {
            menu->play->wants_to_join = true;
        }
    } else if (form_button(&menu->form, box, ready_label(room))) {
        session_command(session, &(Command){.kind = COMMAND_READY, .value = !room->own.ready});
    }
}

static const char *status_of(const RoomPerson *person) {
    if (person->host) {
        return "host";
    }
    if (person->seat == SNAKE_NONE) {
        return "watching";
    }
    return person->ready ? "✓ ready" : "not ready";
}

static vec4s status_colour(const RoomPerson *person) {
    if (person->host) {
        return GOLD;
    }
    return person->ready ? colour_for_screen(named_colour(COLOUR_GOAL), 1) : FAINT_INK;
}

static void draw_person(Canvas *canvas, Box row, const Session *session, const RoomPerson *person) {
    const Player *player = room_player_of(session, person);
    float y = row.y + row.height / 2;
    bool own = person->id == session->room->own.id;
    canvas_box(canvas, (Box){row.x, row.y, row.width, row.height - 2}, 6,
               faded(INK, own ? 0.14f : 0.06f));
    if (player) {
        canvas_disc(canvas, v2(row.x + 13, y - 1), 5,
                    colour_for_screen(snake_colour(player->profile.colour), 1));
    }
    float right = row.x + row.width - 8;
    right -=
        10 +
        canvas_text(canvas, v2(right, y - 1),
                    (TextStyle){.size = 12, .colour = status_colour(person), .align = ALIGN_RIGHT},
                    "%s", status_of(person));
    int wins = standings_wins_of(session->room, person->name);
    if (wins) {
        right -=
            8 +
            canvas_text(canvas, v2(right, y - 1),
                        (TextStyle){.size = 13, .colour = GOLD, .align = ALIGN_RIGHT, .bold = true},
                        "★ %d", wins);
    }
    canvas_text(
        canvas, v2(row.x + 26, y - 1),
        (TextStyle){
            .size = 14, .colour = INK, .bold = own, .most_width = fmaxf(right - row.x - 26, 20)},
        "%s", person->name);
}

// Returns the height that it took.
static float draw_people(Canvas *canvas, Box column, const Session *session) {
    const RoomDescription *room = session->room;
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
    canvas_image(canvas, picture, view->renderer->resources.flat_maps.minimap.texture,
                 glms_vec4_one());
    float x = room.x + picture.width + 12;
    canvas_text(
        canvas, v2(x, room.y + 10),
        (TextStyle){.size = 15, .colour = INK, .bold = true, .most_width = room.x + room.width - x},
        "%s", map->name);
    canvas_prose(
        canvas, v2(x, room.y + 32),
        (TextStyle){.size = 12, .colour = FAINT_INK, .most_width = room.x + room.width - x},
        map->hint);
    return fmaxf(picture.height, canvas->lowest - room.y) + 8;
}

static void run_people_and_chat(Menu *menu, LobbyPage *page, Box column) {
    Session *session = menu->play->connection->session;
    Canvas *canvas = menu->form.canvas;
    Box row = {column.x, column.y, column.width, 48};
    main_button(menu, session, next_row(&row));
    if (session->room->state == LOBBY_FINISHED) {
        row.y += standings_draw_match_podium(canvas, session->room, row);
    }
    row.y += draw_people(canvas, row, session);
    row.height = fminf(column.y + column.height - 160 - row.y, 130);
    row.y += draw_map(canvas, row, &menu->play->match_view);
    Box log = {row.x, row.y, row.width, fmaxf(column.y + column.height - 42 - row.y, 66)};
    chat_box_draw_log(&menu->play->chat, canvas, log);
    if (play_is_offline(menu->play)) {
        return;
    }
    // Typing anywhere on the page starts a line.
    if (menu->form.event.type == SDL_TEXTINPUT) {
        menu->form.focus = menu->form.count;
    }
    if (text_field(menu, (Box){row.x, log.y + log.height + 6, row.width, 34},
                   (TextField){.label = "Say",
                               .example = "type, and press Enter",
                               .text = page->draft,
                               .capacity = CHAT_CAPACITY})) {
        typed_line_submit(menu->play->connection->session, &menu->play->chat.log, page->draft,
                          clock_now());
        page->draft[0] = '\0';
    }
}

static void run_lobby(Menu *menu) {
    LobbyPage *page = menu_state(menu);
    bool invites = !play_is_offline(menu->play);
    Box space = menu_large_panel(menu, invites ? 1180 : 880);
    bool has_third = invites && space.width > 1050;
    Box left = space;
    if (has_third) {
        left.width -= 290;
    }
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

const Page LOBBY_PAGE = {.title = "Lobby", .run = run_lobby, .state_size = sizeof(LobbyPage)};
