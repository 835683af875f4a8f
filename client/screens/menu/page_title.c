// The first page, and the one that stands in for it when a game has failed.
#include "menu/pages.h"

#include "ai/bot_ai.h"
#include "base/alloc.h"
#include "ui/portrait.h"

void page_button(Menu *menu, Box box, PageLink link) {
    if (form_button(&menu->form, box, link.label)) {
        menu_open(menu, link.page);
    }
}

// The title is laid out from its panel's corner, and shrinks to fit a small canvas.
typedef struct {
    Box panel;
    float zoom;
    // With too little height, the extras go beside the rest.
    bool has_extras_beside;
} TitleLayout;

static TitleLayout lay_out_title(const Canvas *canvas, bool has_extras_beside) {
    float width = has_extras_beside ? 532 : 362;
    float height = has_extras_beside ? 348 : 492;
    float zoom = fminf(1, fminf((canvas->width - 16) / width, canvas->height / height));
    Box panel = {fmaxf(0.12f * (canvas->width - 640), 28) - 20,
                 (canvas->height - height * zoom) / 2, width * zoom, height * zoom};
    if (canvas_is_narrow(canvas)) {
        panel.x = (canvas->width - panel.width) / 2;
    }
    return (TitleLayout){.panel = panel, .zoom = zoom, .has_extras_beside = has_extras_beside};
}

static Box title_box(const TitleLayout *layout, float x, float y, float width, float height) {
    float zoom = layout->zoom;
    return (Box){layout->panel.x + x * zoom, layout->panel.y + y * zoom, width * zoom,
                 height * zoom};
}

static void draw_logo(Canvas *canvas, const TitleLayout *layout) {
    Box name = title_box(layout, 20, 46, 0, 0);
    Box motto = title_box(layout, 23, 92, 230, 0);
    TextStyle style = {
        .size = 56 * layout->zoom, .colour = colour_for_screen(snake_colour(0), 1), .bold = true};
    float width = canvas_text(canvas, v2(name.x, name.y), style, "Snake");
    style.colour = INK;
    canvas_text(canvas, v2(name.x + width, name.y), style, "fold");
    canvas_text(canvas, v2(motto.x, motto.y),
                (TextStyle){.size = 16 * layout->zoom, .colour = FAINT_INK},
                "Snake, on a world that folds");
    portrait_draw(canvas, title_box(layout, 258, 78, 84, 24), colour_for_screen(snake_colour(0), 1),
                  0);
}

static PlayRequest own_server_request(Hello hello) {
    PlayRequest request = {.hello = hello};
    shell_own_server(request.server.text, sizeof request.server.text);
    return request;
}

static RoomSettings easy_territory(const Menu *menu, int snakes) {
    RoomSettings room = room_settings_defaults(MODE_TERRITORY);
    room.bots = snakes;
    room.bot_skill = SKILL_EASY;
    room.speed = menu->context->preferences.room.speed;
    return room;
}

// Whoever opens a server's page has come for the people there.
void play_usual_game(Menu *menu) {
    if (IN_BROWSER) {
        PlayRequest request = own_server_request((Hello){0});
        menu_play(menu, &request);
        return;
    }
    menu_play(menu, &(PlayRequest){.hello = {.mode = MODE_TERRITORY + 1},
                                   .room = easy_territory(menu, 8)});
}

void host_game(Menu *menu, bool open_to_lan) {
    if (IN_BROWSER && open_to_lan) {
        PlayRequest request =
            own_server_request((Hello){.wants_lobby = true, .opens_private_arena = true});
        menu_play(menu, &request);
        return;
    }
    menu_play(menu, &(PlayRequest){.hello = {.mode = MODE_TERRITORY + 1, .wants_lobby = true},
                                   .room = easy_territory(menu, 4),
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
        PlayRequest request = own_server_request((Hello){0});
        menu_open_with(menu, &SERVER_PAGE, &request, sizeof request);
    }
}

static void run_extras(Menu *menu, const TitleLayout *layout, vec2s first, int columns) {
    static const PageLink EXTRAS[] = {{"Profile", &PROFILE_PAGE},
                                      {"Leaderboards", &LEADERBOARDS_PAGE},
                                      {"Replays", &REPLAYS_PAGE},
                                      {"Settings", &SETTINGS_PAGE},
                                      {"Help", &HELP_PAGE}};
    Box box = {0};
    for (int i = 0; i <= COUNT_OF(EXTRAS); i++) {
        div_t place = div(i, columns);
        box = title_box(layout, first.x + 164 * (float)place.rem, first.y + 42 * (float)place.quot,
                        158, 36);
        if (i < COUNT_OF(EXTRAS)) {
            page_button(menu, box, EXTRAS[i]);
        }
    }
    // The place after the links has Quit, but a page in a browser cannot quit.
    if (IN_BROWSER) {
        if (form_button(&menu->form, box, "Full screen")) {
            menu->context->preferences.fullscreen = !menu->context->preferences.fullscreen;
            context_commit_preferences(menu->context);
        }
    } else if (form_button(&menu->form, box, "Quit")) {
        menu->command = MENU_QUIT;
    }
}

static void run_title(Menu *menu) {
    Canvas *canvas = &menu->context->canvas;
    TitleLayout layout = lay_out_title(canvas, false);
    TitleLayout wide = lay_out_title(canvas, true);
    if (canvas->height < 540 && wide.zoom >= layout.zoom) {
        layout = wide;
    }
    float top = layout.has_extras_beside ? 130 : 136;
    backdrop_show(menu->backdrop, "shift", true);
    canvas_box(canvas, layout.panel, 18, PANEL);
    draw_logo(canvas, &layout);
    if (form_button(&menu->form, title_box(&layout, 20, top, 322, 58), "Play")) {
        if (menu->context->is_newcomer) {
            play_first_game(menu);
        } else {
            play_usual_game(menu);
        }
    }
    page_button(menu, title_box(&layout, 20, top + 64, 158, 42),
                (PageLink){"Custom game", &LOCAL_PAGE});
    page_button(menu, title_box(&layout, 184, top + 64, 158, 42),
                (PageLink){"Split screen", &SPLIT_SCREEN_PAGE});
    page_button(menu, title_box(&layout, 20, top + 112, 322, 42),
                (PageLink){"Quests", &QUESTS_PAGE});
    online_button(menu, title_box(&layout, 20, top + 160, 158, 42),
                  IN_BROWSER ? "Rooms" : "Play online");
    if (form_button(&menu->form, title_box(&layout, 184, top + 160, 158, 42), "Host a game")) {
        host_game(menu, true);
    }
    if (layout.has_extras_beside) {
        run_extras(menu, &layout, v2(354, 86), 1);
    } else {
        run_extras(menu, &layout, v2(20, top + 218), 2);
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
    float height = canvas_prose(&menu->context->canvas, v2(space.x, space.y + 8),
                                (TextStyle){.size = 15, .colour = INK, .most_width = space.width},
                                menu->screen->failure.text);
    Box row = {space.x, space.y + fmaxf(height + 8, space.height - 104), space.width, 40};
    bool again = false;
    if (refusal == DISCONNECT_PASSWORD) {
        again = text_field(menu, row,
                           (TextField){.label = "Password",
                                       .example = "",
                                       .text = page->request.hello.password,
                                       .capacity = PASSWORD_CAPACITY,
                                       .secret = true});
    } else if (refusal == DISCONNECT_NAME) {
        menu->context->options.name[0] = '\0';
        again = name_field(menu, row, page->typed_name);
    }
    row.y += 60;
    if (form_button(&menu->form, row, "Try again")) {
        again = true;
    }
    bool leaves = menu_foot_button(menu, 0, "Back") || form_take(&menu->form, PRESS_BACK);
    if (connection->key_refused &&
        form_button(&menu->form, menu_foot(menu, 1), "Trust the new key")) {
        again = true;
        page->request.has_trusted = true;
        page->request.trusted = connection->server_key;
    }
    if (again) {
        menu_play(menu, &page->request);
    } else if (leaves) {
        menu->command = MENU_CANCEL_GAME;
    }
}

const Page TITLE_PAGE = {.title = "Title", .run = run_title};

const Page FAILURE_PAGE = {.title = "Not connected",
                           .run = run_failure,
                           .state_size = sizeof(FailurePage),
                           .open = open_failure};
