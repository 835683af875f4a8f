// The first page.
#include "menu/pages.h"
#include "menu/record_page.h"

#include "ai/bot_ai.h"
#include "base/alloc.h"
#include "system/translate.h"
#include "ui/logo.h"

void page_button(Menu *menu, Box box, PageLink link) {
    if (form_button(&menu->form, box, link.label)) {
        menu_open(menu, link.page);
    }
}

static PlayRequest own_server_request(Hello hello) {
    PlayRequest request = {.hello = hello};
    shell_page_address(request.server.text, sizeof request.server.text);
    return request;
}

static RoomSettings easy_room(const Menu *menu, Mode mode, int snakes) {
    RoomSettings room = room_settings_defaults(mode);
    room.bots = snakes;
    room.bot_skill = SKILL_EASY;
    room.speed = menu->context->preferences.room.speed;
    return room;
}

PlayRequest bots_request(const Menu *menu) {
    return (PlayRequest){.hello = {.mode = MODE_TERRITORY + 1},
                         .room = easy_room(menu, MODE_TERRITORY, 8)};
}

void play_against_bots(Menu *menu) {
    PlayRequest request = bots_request(menu);
    menu_play(menu, &request);
}

// Whoever opens a server's page has come for the people there.
void play_usual_game(Menu *menu) {
    if (shell_is_servers_page()) {
        PlayRequest request = own_server_request((Hello){0});
        menu_play(menu, &request);
        return;
    }
    play_against_bots(menu);
}

// A server chooses the mode itself.
static PlayRequest hosting_request(const Menu *menu, Mode mode, bool open_to_lan) {
    if (IN_BROWSER && open_to_lan) {
        return own_server_request((Hello){.wants_lobby = true, .opens_private_arena = true});
    }
    return (PlayRequest){.hello = {.mode = (int)mode + 1, .wants_lobby = true},
                         .room = easy_room(menu, mode, 4),
                         .open_to_lan = open_to_lan};
}

void host_game(Menu *menu, bool open_to_lan) {
    PlayRequest request = hosting_request(menu, MODE_TERRITORY, open_to_lan);
    menu_play(menu, &request);
}

void host_own_map(Menu *menu, const Path *file, Mode mode) {
    PlayRequest request = hosting_request(menu, mode == MODE_QUEST ? MODE_ARENA : mode, true);
    if (mode == MODE_QUEST) {
        // With no mode, the server opens the quest that it is given as its map.
        request.map = *file;
        request.hello.mode = 0;
    } else {
        request.lobby_map = *file;
    }
    menu_play(menu, &request);
}

void play_first_game(Menu *menu) {
    PlayRequest request = lessons_request();
    menu_play(menu, &request);
}

void online_button(Menu *menu, Box box, const char *label) {
    if (!IN_BROWSER) {
        page_button(menu, box, (PageLink){label, &SERVERS_PAGE});
    } else if (shell_is_static_page()) {
        page_button(menu, box, (PageLink){label, &SERVER_ADDRESS_PAGE});
    } else if (form_button(&menu->form, box, label)) {
        PlayRequest request = own_server_request((Hello){0});
        menu_open_with(menu, &SERVER_PAGE, &request, sizeof request);
    }
}

// Where room is short, the mark goes beside the name, which leaves more of the world in view.
static void draw_logo(Canvas *canvas, Box *space) {
    TextStyle style = in_colour(plain_text(), FAINT_INK);
    const char *motto = _("Snake, on a world that folds");
    cut_top(space, GAP, 0);
    if (!canvas_is_small(canvas)) {
        logo_draw(canvas, cut_top(space, 96, 2 * GAP), LOGO_MARK);
        logo_draw(canvas, cut_top(space, 0.12f * space->width, GAP), LOGO_NAME);
        canvas_wrapped(canvas, space, centred(style), WIDE_GAP, motto);
        return;
    }
    Box row = box_centred(cut_top(space, 64, 2 * GAP), 340, 64);
    Facing before = canvas_face_as_picture(canvas, row);
    logo_draw(canvas, cut_left(&row, 64, 1.5f * GAP), LOGO_MARK);
    cut_bottom_label(canvas, &row, centred(style), motto);
    logo_draw(canvas, row, LOGO_NAME);
    canvas_face(canvas, before);
}

static void run_other_games(Menu *menu, Box *space) {
    Form *form = &menu->form;
    Box row = form_row(form, space);
    page_button(menu, cut_column(&row, 2, GAP), (PageLink){_("Custom game"), &LOCAL_PAGE});
    page_button(menu, row, (PageLink){_("Split screen"), &SPLIT_SCREEN_PAGE});
    row = form_row(form, space);
    page_button(menu, cut_column(&row, 2, GAP), (PageLink){_("Quests"), &QUESTS_PAGE});
    daily_button(menu, row);
    row = form_row(form, space);
    // A static page has no server to host a game on.
    if (shell_is_static_page()) {
        online_button(menu, row, _("Play online"));
        return;
    }
    online_button(menu, cut_column(&row, 2, GAP), IN_BROWSER ? _("Rooms") : _("Play online"));
    if (form_button(form, row, _("Host a game"))) {
        host_game(menu, true);
    }
}

static void run_extras(Menu *menu, Box *space) {
    const PageLink records[] = {{_("Profile"), &PROFILE_PAGE},
                                {_("Leaderboards"), &LEADERBOARDS_PAGE}};
    const PageLink extras[] = {
        {_("Replays"), &REPLAYS_PAGE}, {_("Settings"), &SETTINGS_PAGE}, {_("Help"), &HELP_PAGE}};
    Form *form = &menu->form;
    float width = space->width / 3 - GAP;
    for (int i = 0; i < COUNT_OF(records); i++) {
        width = fmaxf(width, form_least_button_width(form, records[i].label));
    }
    for (int i = 0; i < COUNT_OF(extras); i++) {
        width = fmaxf(width, form_least_button_width(form, extras[i].label));
    }
    Grid grid = grid_of(space, width, form_row_height(form), 0.5f * GAP);
    for (int i = 0; i < COUNT_OF(records); i++) {
        if (form_quiet_button(form, cut_cell(&grid), records[i].label)) {
            PlayRequest request = {.server = record_page_last_server(menu->context)};
            menu_open_with(menu, records[i].page, &request, sizeof request);
        }
    }
    for (int i = 0; i < COUNT_OF(extras); i++) {
        if (form_quiet_button(form, cut_cell(&grid), extras[i].label)) {
            menu_open(menu, extras[i].page);
        }
    }
    // A page in a browser cannot quit.
    if (IN_BROWSER) {
        if (shell_allows_fullscreen() &&
            form_quiet_button(form, cut_cell(&grid), _("Full screen"))) {
            menu->context->preferences.fullscreen = !menu->context->preferences.fullscreen;
            context_commit_preferences(menu->context);
        }
    } else if (form_quiet_button(form, cut_cell(&grid), _("Quit"))) {
        menu->command = MENU_QUIT;
    }
    cut_top(space, 0.5f * GAP, 0);
}

// With too little height, the logo and Play go beside the rest.
static void run_title(Menu *menu) {
    Canvas *canvas = &menu->context->canvas;
    bool is_low = canvas->height < 450;
    backdrop_show(menu->backdrop, "shift", true);
    Box *space = menu_untitled_card(menu, is_low ? MIDDLE_CARD + 40 : NARROW_CARD);
    Columns columns = columns_begin(space, is_low ? 2 : 1, 280, WIDE_GAP);
    Box *first = column_at(&columns, 0);
    draw_logo(canvas, first);
    if (form_main_button(&menu->form, form_main_row(&menu->form, first), _("Play"))) {
        if (menu->context->is_newcomer) {
            play_first_game(menu);
        } else {
            play_usual_game(menu);
        }
    }
    cut_top(column_at(&columns, 1), columns.count > 1 ? GAP : 0, 0);
    run_other_games(menu, column_at(&columns, 1));
    page_button(menu, form_row(&menu->form, first), (PageLink){_("Make a map"), &MAPS_PAGE});
    run_extras(menu, column_at(&columns, 1));
    columns_end(&columns);
}

const Page TITLE_PAGE = {.title = "Title", .run = run_title};
