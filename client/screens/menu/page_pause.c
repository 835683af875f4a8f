// The menu over a game or a replay, and the question before a host leaves.
#include "menu/pages.h"

#include "mapfile/map_text.h"
#include "play/play_lobby.h"
#include "player_data/kept_maps.h"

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
        toast_show(&kept->context->toast, "The map was not kept: %s", failure->text);
    } else {
        toast_show(&kept->context->toast, "Kept for Custom game, as %s", kept->path.text);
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

void leave_game(Menu *menu, MenuCommand how) {
    if (menu->play && play_lobby_is_hosting(menu->play)) {
        menu_open_with(menu, &LEAVE_PAGE, &how, sizeof how);
    } else {
        menu->command = how;
    }
}

static void page_pair(Menu *menu, Box *row, PageLink left, PageLink right) {
    Box half = {row->x, row->y, (row->width - 6) / 2, row->height};
    page_button(menu, half, left);
    half.x += half.width + 6;
    page_button(menu, half, right);
    next_row(row);
}

static void run_game_buttons(Menu *menu, Box *row) {
    PlayScreen *play = menu->play;
    Session *session = play->connection->session;
    Form *form = &menu->form;
    if (play_is_in_quest(play) && form_button(form, next_row(row), "Restart the quest")) {
        session_send_quest_command(session, (QuestCommand){.kind = QUEST_RESTART});
        menu->command = MENU_BACK;
    }
    if (play_teaches(play)) {
        page_button(menu, next_row(row), (PageLink){"Skip the lessons", &WELCOME_PAGE});
    }
    if (play_can_join(play) && form_button(form, next_row(row), "Join the game")) {
        play->wants_to_join = true;
    }
    if (room_allows(session->room, COMMAND_RETURN_TO_LOBBY) &&
        session->room->state == LOBBY_PLAYING &&
        form_button(form, next_row(row),
                    play->rules.playing ? "Stop the round, and go to the lobby"
                                        : "Go to the lobby")) {
        session_command(session, &(Command){.kind = COMMAND_RETURN_TO_LOBBY});
        menu->command = MENU_BACK;
    }
}

static void draw_whether_paused(Menu *menu) {
    if (menu->screen->still) {
        menu_title_note(menu, FAINT_INK, "Paused");
    } else if (!menu->play || menu->play->state != PLAY_LOBBY) {
        menu_title_note(menu, GOLD, "The game goes on");
    }
}

// The page's state is the height that its buttons took in the last picture.
static void run_pause(Menu *menu) {
    float *height = menu_state(menu);
    Session *session = menu->play ? menu->play->connection->session : NULL;
    Box space = menu_side_panel(menu, *height > 0 ? *height : 342);
    Box row = {space.x, space.y, space.width, 40};
    if (form_button(&menu->form, next_row(&row), "Resume")) {
        menu->command = MENU_BACK;
    }
    if (session) {
        run_game_buttons(menu, &row);
    }
    page_pair(menu, &row, (PageLink){"Settings", &SETTINGS_PAGE}, (PageLink){"Help", &HELP_PAGE});
    if (session) {
        page_pair(menu, &row, (PageLink){"Profile", &PROFILE_PAGE},
                  (PageLink){"Leaderboards", &LEADERBOARDS_PAGE});
    }
    if (session && !play_is_offline(menu->play)) {
        page_pair(menu, &row, (PageLink){"Players", &PLAYERS_PAGE},
                  (PageLink){"Invite", &INVITE_PAGE});
    }
    if (session && session->replica->space &&
        !play_request_is_local(&menu->play->connection->request) &&
        form_button(&menu->form, next_row(&row), "Keep this map")) {
        keep_map(menu->context, &session->replica->space->map);
    }
    if (!canvas_is_small(menu->form.canvas)) {
        row.y += 30;
    }
    bool leaves = form_button(&menu->form, next_row(&row), "Leave");
    *height = row.y - space.y + 134;
    form_end_body(&menu->form);
    draw_whether_paused(menu);
    if (!IN_BROWSER && form_button(&menu->form, menu_foot(menu, 0), "Quit to the desktop")) {
        leave_game(menu, MENU_QUIT);
    }
    if (leaves) {
        leave_game(menu, MENU_LEAVE_GAME);
    }
}

static void run_leave(Menu *menu) {
    const MenuCommand *how = menu_state(menu);
    Box space = menu_side_panel(menu, 270);
    canvas_prose(menu->form.canvas, v2(space.x, space.y + 10),
                 (TextStyle){.size = 16, .colour = INK, .most_width = space.width},
                 play_request_is_local(&menu->play->connection->request)
                     ? "This game runs on your computer. If you leave, it ends for everyone."
                     : "You are this room's host. If you leave, the next player takes over.");
    if (form_button(&menu->form, (Box){space.x, space.y + 84, space.width, 44}, "Stay")) {
        menu->command = MENU_BACK;
    }
    if (form_button(&menu->form, menu_foot(menu, 0),
                    *how == MENU_QUIT ? "Leave, and quit" : "Leave")) {
        menu->command = *how;
    }
}

const Page PAUSE_PAGE = {.title = "Menu", .run = run_pause, .state_size = sizeof(float)};
const Page LEAVE_PAGE = {.title = "Leave?", .run = run_leave, .state_size = sizeof(MenuCommand)};
