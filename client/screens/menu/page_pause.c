// The menu over a game or a replay, and the question before a host leaves.
#include "menu/pages.h"

#include "play/play_lobby.h"
#include "play/play_vote.h"
#include "system/translate.h"

static void leave_at_once(Menu *menu, MenuCommand how) {
    if (how == MENU_EDIT_MAP) {
        edit_played_map(menu);
    } else {
        menu->command = how;
    }
}

void leave_game(Menu *menu, MenuCommand how) {
    if (menu->play && play_lobby_is_hosting(menu->play)) {
        menu_open_with(menu, &LEAVE_PAGE, &how, sizeof how);
    } else {
        leave_at_once(menu, how);
    }
}

static void page_pair(Menu *menu, Box *space, PageLink left, PageLink right) {
    Box row = form_row(&menu->form, space);
    page_button(menu, cut_column(&row, 2, GAP), left);
    page_button(menu, row, right);
}

static void run_game_buttons(Menu *menu, Box *space) {
    PlayScreen *play = menu->play;
    Session *session = play->connection->session;
    Form *form = &menu->form;
    if (play_is_in_quest(play)) {
        Box row = form_row(form, space);
        bool has_list = !play_returns_to_page(play);
        if (form_button(form, cut_column(&row, has_list ? 2 : 1, GAP), _("Restart the quest"))) {
            session_send_quest_command(session, (QuestCommand){.kind = QUEST_RESTART});
            menu->command = MENU_BACK;
        }
        if (has_list &&
            form_button(form, row, play_is_daily(play) ? _("All days") : _("All quests"))) {
            play->wants_quest_map = true;
        }
    }
    if (play_teaches(play)) {
        page_button(menu, form_row(form, space), (PageLink){_("Skip the lessons"), &WELCOME_PAGE});
    }
    if (play_can_join(play) && form_button(form, form_row(form, space), _("Join the game"))) {
        play->wants_to_join = true;
    }
    if (room_allows(session->room, COMMAND_RETURN_TO_LOBBY) &&
        session->room->state == LOBBY_PLAYING &&
        form_button(form, form_row(form, space),
                    play->rules.playing ? _("Stop the round, and go to the lobby")
                                        : _("Go to the lobby"))) {
        session_command(session, &(Command){.kind = COMMAND_RETURN_TO_LOBBY});
        menu->command = MENU_BACK;
    }
}

static void draw_whether_paused(Menu *menu) {
    if (menu->screen->still) {
        menu_header_note(menu, FAINT_INK, _("Paused"));
    } else if (!menu->play || menu->play->state != PLAY_LOBBY) {
        menu_header_note(menu, GOLD, _("The game goes on"));
    }
}

static void run_pause(Menu *menu) {
    Form *form = &menu->form;
    Session *session = menu->play ? menu->play->connection->session : NULL;
    Box *space = menu_card(menu, NARROW_CARD, FITTED_CARD);
    if (form_main_button(form, form_main_row(form, space), _("Resume"))) {
        menu->command = MENU_BACK;
    }
    if (session && play_vote_question(menu->play).text[0]) {
        vote_run(menu, space);
        cut_crease(form->canvas, space);
    }
    if (session) {
        run_game_buttons(menu, space);
    }
    if (session && !play_is_offline(menu->play)) {
        Box row = form_row(form, space);
        page_button(menu, cut_column(&row, 3, GAP), (PageLink){_("Players"), &PLAYERS_PAGE});
        page_button(menu, cut_column(&row, 2, GAP), (PageLink){_("Chat"), &CHAT_PAGE});
        page_button(menu, row, (PageLink){_("Invite"), &INVITE_PAGE});
    }
    page_pair(menu, space, (PageLink){_("Settings"), &SETTINGS_PAGE},
              (PageLink){_("Help"), &HELP_PAGE});
    if (session) {
        page_pair(menu, space, (PageLink){_("Profile"), &PROFILE_PAGE},
                  (PageLink){_("Leaderboards"), &LEADERBOARDS_PAGE});
    }
    played_map_run(menu, space);
    cut_top(space, GAP, 0);
    cut_crease(form->canvas, space);
    Box row = form_row(form, space);
    bool leaves = form_quiet_button(form, cut_column(&row, IN_BROWSER ? 1 : 2, GAP), _("Leave"));
    bool quits = !IN_BROWSER && form_quiet_button(form, row, _("Quit to the desktop"));
    draw_whether_paused(menu);
    if (quits) {
        leave_game(menu, MENU_QUIT);
    }
    if (leaves) {
        leave_game(menu, MENU_LEAVE_GAME);
    }
}

static void run_leave(Menu *menu) {
    const MenuCommand *how = menu_state(menu);
    Form *form = &menu->form;
    Box *space = menu_card(menu, NARROW_CARD, FITTED_CARD);
    canvas_wrapped(form->canvas, space, plain_text(), WIDE_GAP,
                   play_request_is_local(&menu->play->connection->request)
                       ? _("This game runs on your computer. If you leave, it ends for everyone.")
                       : _("You are this room's host. If you leave, the next player takes over."));
    if (form_main_button(form, form_main_row(form, space), _("Stay"))) {
        menu->command = MENU_BACK;
    }
    if (form_button(form, form_row(form, space),
                    *how == MENU_QUIT ? _("Leave, and quit") : _("Leave"))) {
        leave_at_once(menu, *how);
    }
}

const Page PAUSE_PAGE = {.title = N_("Menu"), .run = run_pause};
const Page LEAVE_PAGE = {
    .title = N_("Leave?"), .run = run_leave, .state_size = sizeof(MenuCommand)};
