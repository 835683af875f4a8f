// The first page, and the one that stands in for it when a game has failed.
#include "menu/page_server.h"

#include "ai/bot_ai.h"
#include "base/alloc.h"
#include "ui/portrait.h"

void page_button(Menu *menu, Box box, PageLink link) {
    if (form_button(&menu->form, box, link.label)) {
        menu_open(menu, link.page);
    }
}

static void draw_logo(Canvas *canvas, vec2s at) {
    TextStyle style = {56, colour_for_screen(snake_colour(0), 1), .bold = true};
    float width = canvas_text(canvas, at, style, "Snake");
    style.colour = INK;
    canvas_text(canvas, v2(at.x + width, at.y), style, "fold");
    canvas_text(canvas, v2(at.x + 3, at.y + 46), (TextStyle){16, FAINT_INK},
                "Snake, on a world that folds");
    portrait_draw(canvas, (Box){at.x + 238, at.y + 32, 84, 24},
                  colour_for_screen(snake_colour(0), 1), 0);
}

static PlayRequest own_server_request(Hello hello) {
    PlayRequest request = {.hello = hello};
    shell_own_server(request.server.text, sizeof request.server.text);
    return request;
}

// Whoever opens a server's page has come for the people there.
void play_usual_game(Menu *menu) {
    if (IN_BROWSER) {
        PlayRequest request = own_server_request((Hello){0});
        menu_play(menu, &request);
        return;
    }
    menu_play(menu, &(PlayRequest){.hello = {.mode = MODE_TERRITORY + 1},
                                   .options = TERRITORY_RULES.options,
                                   .snakes = 8,
                                   .skill = SKILL_EASY,
                                   .speed = menu->context->preferences.speed});
}

void host_game(Menu *menu, bool open_to_lan) {
    if (IN_BROWSER && open_to_lan) {
        PlayRequest request =
            own_server_request((Hello){.wants_lobby = true, .opens_private_arena = true});
        menu_play(menu, &request);
        return;
    }
    menu_play(menu, &(PlayRequest){.hello = {.mode = MODE_TERRITORY + 1, .wants_lobby = true},
                                   .options = TERRITORY_RULES.options,
                                   .snakes = 4,
                                   .skill = SKILL_EASY,
                                   .speed = menu->context->preferences.speed,
                                   .open_to_lan = open_to_lan});
}

void play_first_game(Menu *menu) {
    PlayRequest request = lessons_request();
    menu_play(menu, &request);
}

void online_button(Menu *menu, Box box, const char *label) {
    if (!IN_BROWSER) {
        page_button(menu, box, (PageLink){label, &SERVERS_PAGE});
    } else if (form_button(&menu->form, box, label)) {
        menu_open_with(menu, &SERVER_PAGE, &(ChosenServer){own_server_request((Hello){0})},
                       sizeof(ChosenServer));
    }
}

static void run_title(Menu *menu) {
    static const PageLink EXTRAS[] = {{"Profile", &PROFILE_PAGE},
                                      {"Leaderboards", &LEADERBOARDS_PAGE},
                                      {"Replays", &REPLAYS_PAGE},
                                      {"Settings", &SETTINGS_PAGE},
                                      {"Help", &HELP_PAGE}};
    Canvas *canvas = &menu->context->canvas;
    // With too little height, the extras go beside the rest.
    bool beside = canvas->height < 540;
    Box panel = {fmaxf(0.12f * (canvas->width - 640), 28) - 20, 0, beside ? 532 : 362,
                 beside ? 348 : 492};
    panel.y = (canvas->height - panel.height) / 2;
    panel.x = canvas_is_narrow(canvas) ? (canvas->width - panel.width) / 2 : panel.x;
    Box row = {panel.x + 20, panel.y + (beside ? 130 : 136), 322, 58};
    backdrop_show(menu->backdrop, "shift", true);
    canvas_box(canvas, panel, 18, PANEL);
    draw_logo(canvas, v2(row.x, panel.y + 46));
    if (form_button(&menu->form, next_row(&row), "Play")) {
        (menu->context->is_newcomer ? play_first_game : play_usual_game)(menu);
    }
    row.height = 42;
    page_button(menu, (Box){row.x, row.y, 158, row.height}, (PageLink){"Custom game", &LOCAL_PAGE});
    page_button(menu, (Box){row.x + 164, next_row(&row).y, 158, row.height},
                (PageLink){"Split screen", &SOFA_PAGE});
    page_button(menu, next_row(&row), (PageLink){"Quests", &QUESTS_PAGE});
    online_button(menu, (Box){row.x, row.y, 158, row.height}, IN_BROWSER ? "Rooms" : "Play online");
    if (form_button(&menu->form, (Box){row.x + 164, next_row(&row).y, 158, row.height},
                    "Host a game")) {
        host_game(menu, true);
    }
    vec2s first = beside ? v2(row.x + 334, row.y - 252) : v2(row.x, row.y + 10);
    for (int i = 0; i <= COUNT_OF(EXTRAS); i++) {
        div_t place = div(i, beside ? 1 : 2);
        Box box = {first.x + 164 * (float)place.rem, first.y + 42 * (float)place.quot, 158, 36};
        if (i < COUNT_OF(EXTRAS)) {
            page_button(menu, box, EXTRAS[i]);
        } else if (IN_BROWSER && form_button(&menu->form, box, "Full screen")) {
            menu->context->preferences.fullscreen ^= true;
            context_commit_preferences(menu->context);
        } else if (!IN_BROWSER && form_button(&menu->form, box, "Quit")) {
            menu->command = MENU_QUIT;
        }
    }
}

typedef struct {
    // What to try again with.
    PlayRequest request;
    char typed_name[NAME_CAPACITY];
} FailurePage;

static void open_failure(Menu *menu) {
    FailurePage *page = menu_state(menu);
    page->request = menu->play->connection->request;
    page->request.record = (Path){0};
    // A quest goes on with the one that the player had got to.
    const Session *session = menu->play->connection->session;
    if (session && session->options.hello.quest[0] && !play_request_is_local(&page->request)) {
        memcpy(page->request.hello.quest, session->options.hello.quest, QUEST_ID_CAPACITY);
    }
    memcpy(page->typed_name, menu->context->preferences.name, NAME_CAPACITY);
}

static void run_failure(Menu *menu) {
    FailurePage *page = menu_state(menu);
    const Connection *connection = menu->play->connection;
    int refusal = connection->session ? connection->session->refusal : 0;
    Box space = menu_side_panel(menu, 430);
    float height =
        canvas_prose(&menu->context->canvas, v2(space.x, space.y + 8),
                     (TextStyle){15, INK, .most_width = space.width}, menu->screen->failure.text);
    Box row = {space.x, space.y + fmaxf(height + 8, space.height - 104), space.width, 40};
    bool again = false;
    if (refusal == DISCONNECT_PASSWORD) {
        again = text_field(
            menu, row,
            (TextField){"Password", "", page->request.hello.password, PASSWORD_CAPACITY, true});
    } else if (refusal == DISCONNECT_NAME) {
        menu->context->options.name[0] = '\0';
        again = name_field(menu, row, page->typed_name);
    }
    row.y += 60;
    again |= form_button(&menu->form, row, "Try again");
    bool leaves = menu_foot_button(menu, 0, "Back") || form_take(&menu->form, PRESS_BACK);
    if (connection->key_refused &&
        form_button(&menu->form, menu_foot(menu, 1), "Trust the new key")) {
        page->request.has_trusted = again = true;
        page->request.trusted = connection->server_key;
    }
    if (again) {
        menu_play(menu, &page->request);
    } else if (leaves) {
        menu->command = MENU_CANCEL_GAME;
    }
}

const Page TITLE_PAGE = {"Title", run_title};

const Page FAILURE_PAGE = {"Not connected", run_failure, sizeof(FailurePage), open_failure};
