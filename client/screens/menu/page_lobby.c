// A room between its matches: who is here, what they say, and what will be played.
#include "menu/pages.h"

#include "base/numbers.h"
#include "menu/lobby_chat.h"
#include "system/translate.h"
#include "ui/minimap.h"
#include "ui/standings.h"

enum { MOST_PEOPLE_SHOWN = 12, PERSON_HEIGHT = 26, MAP_PICTURE_SIDE = 112 };
enum { CARD_HEIGHT = 680, SHORT_CHAT_HEIGHT = 190 };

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
    // Translators: Both are buttons that begin the next round.
    Text label = text_of(room->tally_count ? _("Go on") : _("Start"));
    if (room->state == LOBBY_FINISHED) {
        label = text_of(_("Rematch"));
    }
    if (ready < others) {
        // Translators: The %s is a button's label, such as Start.
        label = text_of(_("%s (%d of %d ready)"), label.text, ready, others);
    }
    return label;
}

static const char *ready_label(const RoomDescription *room) {
    if (room->own.ready) {
        return _("✓ Ready. The host starts it");
    }
    return room->state == LOBBY_FINISHED ? _("Rematch") : _("I am ready");
}

static void main_button(Menu *menu, Session *session, Box box) {
    const RoomDescription *room = session->room;
    if (room_allows(room, COMMAND_START)) {
        if (form_main_button(&menu->form, box, start_label(room).text)) {
            session_command(session, &(Command){.kind = COMMAND_START});
        }
    } else if (session->seat == SNAKE_NONE) {
        if (form_main_button(&menu->form, box, _("Join"))) {
            menu->play->wants_to_join = true;
        }
    } else if (form_main_button(&menu->form, box, ready_label(room))) {
        session_command(session, &(Command){.kind = COMMAND_READY, .value = !room->own.ready});
    }
}

static const char *status_of(const RoomPerson *person) {
    if (person->host) {
        return C_("role", "host");
    }
    if (person->seat == SNAKE_NONE) {
        return _("watching");
    }
    return person->ready ? _("✓ ready") : _("not ready");
}

static void draw_person(Canvas *canvas, Box row, const Session *session, const RoomPerson *person) {
    const Player *player = room_player_of(session, person);
    bool own = person->id == session->room->own.id;
    Box swatch = cut_left(&row, 14, GAP);
    if (player) {
        canvas_swatch(canvas, swatch,
                      colour_for_screen(player_colour(&session->replica->match, person->seat), 1));
    }
    cut_right_label(canvas, &row, in_colour(small_text(), person->ready ? ACCENT : FAINT_INK),
                    status_of(person));
    int wins = standings_wins_of(session->room, person->name);
    if (wins) {
        cut_right_label(canvas, &row, in_bold(in_colour(small_text(), GOLD)),
                        text_of("★ %d", wins).text);
    }
    canvas_label(canvas, row, own ? in_bold(plain_text()) : plain_text(), "%s", person->name);
}

// The page of players has those that there is no room for.
static void draw_people(Canvas *canvas, Box *space, const Session *session) {
    const RoomDescription *room = session->room;
    for (int i = 0; i < min_int(room->people_count, MOST_PEOPLE_SHOWN); i++) {
        draw_person(canvas, cut_top(space, PERSON_HEIGHT, 0), session, &room->people[i]);
    }
    cut_top(space, GAP, 0);
}

static void draw_map_words(Canvas *canvas, Box *space, const PlayScreen *play, const Map *map) {
    const Session *session = play->connection->session;
    if (session_hides_map_words(session)) {
        canvas_wrapped(canvas, space, small_text(), GAP,
                       text_of(_("This map's words are hidden, along with the chat of %s."),
                               session->room->host_map.sender)
                           .text);
        return;
    }
    canvas_wrapped(canvas, space, in_bold(plain_text()), 0, translated_map_text(map->name));
    if (map->author[0]) {
        canvas_wrapped(canvas, space, in_colour(small_text(), INK), 0,
                       text_of(_("By %s"), map->author).text);
    }
    canvas_wrapped(canvas, space, small_text(), GAP,
                   controls_fill_in(&play->context->controls, translated_map_text(map->hint)).text);
}

static void draw_map(Canvas *canvas, Box *space, const PlayScreen *play) {
    const MatchView *view = &play->match_view;
    if (!view->renderer) {
        return;
    }
    const Map *map = scene_map(view->scene);
    Box words = *space;
    Box side = cut_left(&words, MAP_PICTURE_SIDE, 1.5f * GAP);
    minimap_draw(canvas, cut_top(&side, MAP_PICTURE_SIDE, GAP), view->scene,
                 view->renderer->resources.flat_maps.minimap.texture);
    draw_map_words(canvas, &words, play, map);
    cut_top(space, fmaxf(side.y, words.y) - space->y, 0);
}

static void draw_podium_and_people(Canvas *canvas, Box *space, const Session *session) {
    if (session->room->state == LOBBY_FINISHED) {
        cut_top(space, standings_draw_match_podium(canvas, session->room, *space), GAP);
    }
    draw_people(canvas, space, session);
}

static void run_map_and_invitation(Menu *menu, Box *space) {
    draw_map(menu->form.canvas, space, menu->play);
    host_map_run(menu, space);
    if (!play_is_offline(menu->play)) {
        cut_top(space, GAP, 0);
        cut_heading(menu->form.canvas, space, _("Invite friends"));
        invite_run(menu, space);
    }
}

// There is room for everything side by side.
static void run_wide(Menu *menu, Session *session, LobbyChat *chat, Columns *columns) {
    Box *people = column_at(columns, 0);
    Box *settings = column_at(columns, 1);
    room_game_run(menu, settings);
    draw_podium_and_people(menu->form.canvas, people, session);
    lobby_chat_run(menu, chat, people, CARD_HEIGHT);
    room_settings_run(menu, settings);
    run_map_and_invitation(menu, column_at(columns, 2));
}

// The commonest things come first: the code and the game before a match, and its result after one.
// With two columns, the chat has the top of the second to itself.
static void run_narrow(Menu *menu, Session *session, LobbyChat *chat, Columns *columns) {
    Box *first = column_at(columns, 0);
    Box *second = column_at(columns, 1);
    bool is_finished = session->room->state == LOBBY_FINISHED;
    if (!is_finished) {
        invite_run_briefly(menu, first);
        room_game_run(menu, first);
    }
    draw_podium_and_people(menu->form.canvas, first, session);
    lobby_chat_run(menu, chat, second, columns->count == 1 ? SHORT_CHAT_HEIGHT : CARD_HEIGHT);
    if (is_finished) {
        room_game_run(menu, first);
    }
    room_settings_run(menu, first);
    run_map_and_invitation(menu, second);
}

static void run_lobby(Menu *menu) {
    LobbyChat *chat = menu_state(menu);
    Form *form = &menu->form;
    Session *session = menu->play->connection->session;
    bool invites = !play_is_offline(menu->play);
    // Its rows must not move as people come and go, so the card has one height.
    Box *space = menu_card(menu, invites ? 1180 : WIDE_CARD, CARD_HEIGHT);
    int most_columns = invites && !canvas_is_small(form->canvas) ? 3 : 2;
    Columns columns = columns_begin(space, most_columns, 280, WIDE_GAP + GAP);
    main_button(menu, session, form_main_row(form, column_at(&columns, 0)));
    if (columns.count == (invites ? 3 : 2)) {
        run_wide(menu, session, chat, &columns);
    } else {
        run_narrow(menu, session, chat, &columns);
    }
    columns_end(&columns);
    bool opens_menu = menu_header_button(menu, _("Menu"));
    if (menu_header_button(menu, _("Players"))) {
        menu_open(menu, &PLAYERS_PAGE);
    }
    if (invites && columns.count < 3 && menu_header_button(menu, _("Invite"))) {
        menu_open(menu, &INVITE_PAGE);
    }
    if (opens_menu || form_take(form, PRESS_BACK)) {
        menu_open(menu, &PAUSE_PAGE);
    }
}

const Page LOBBY_PAGE = {.title = N_("Lobby"), .run = run_lobby, .state_size = sizeof(LobbyChat)};
