// The page that says why a game cannot go on, and offers the ways on that can work.
#include "menu/pages.h"
#include "system/translate.h"

typedef enum {
    WAY_NONE,
    WAY_TRY_AGAIN,
    // The page has a field for what was wrong.
    WAY_JOIN,
    WAY_PLAY_HERE,
    WAY_WATCH,
    WAY_TRUST_KEY,
    WAY_NEW_ROOM,
    WAY_PUBLIC_GAME,
    WAY_BOTS,
} Way;

static const char *const LABELS[] = {[WAY_TRY_AGAIN] = N_("Try again"),
                                     [WAY_JOIN] = N_("Join"),
                                     [WAY_PLAY_HERE] = N_("Play here"),
                                     [WAY_WATCH] = N_("Watch"),
                                     [WAY_TRUST_KEY] = N_("Trust the new key"),
                                     [WAY_NEW_ROOM] = N_("Open a new room"),
                                     [WAY_PUBLIC_GAME] = N_("Play a public game"),
                                     [WAY_BOTS] = N_("Play against bots")};

enum { MOST_WAYS = 3 };

// The likeliest to work comes first.
typedef struct {
    Way items[MOST_WAYS];
} Ways;

typedef struct {
    // This leads back to where the player was.
    PlayRequest request;
    char typed_name[NAME_CAPACITY];
} FailurePage;

static Ways ways_after_refusal(const Session *session) {
    switch (session->refusal) {
    case DISCONNECT_NAME:
    case DISCONNECT_PASSWORD:
        return (Ways){{WAY_JOIN, WAY_BOTS}};
    case DISCONNECT_BANNED:
        return (Ways){{WAY_BOTS}};
    case DISCONNECT_VERSION:
    case DISCONNECT_FULL:
        return (Ways){{WAY_BOTS, WAY_TRY_AGAIN}};
    case DISCONNECT_NO_ARENA:
    case DISCONNECT_KICKED:
        return (Ways){{WAY_PUBLIC_GAME, WAY_NEW_ROOM, WAY_BOTS}};
    default:
        return (Ways){{WAY_TRY_AGAIN, WAY_BOTS}};
    }
}

static Ways ways_on(const Connection *connection) {
    const Session *session = connection->session;
    // Trusting a key must be a choice, and never the button that Enter presses.
    if (connection->key_refused) {
        return (Ways){{WAY_BOTS, WAY_TRUST_KEY, WAY_TRY_AGAIN}};
    }
    if (play_request_is_local(&connection->request)) {
        return (Ways){{WAY_BOTS, WAY_TRY_AGAIN}};
    }
    if (!session) {
        return (Ways){{WAY_TRY_AGAIN, WAY_BOTS}};
    }
    switch (session->refusal_code) {
    case NOTICE_CONNECTED_AGAIN:
        return (Ways){{WAY_PLAY_HERE}};
    case NOTICE_ROOM_FULL:
        return (Ways){{WAY_WATCH, WAY_TRY_AGAIN, WAY_BOTS}};
    case NOTICE_TOO_MANY_ROOMS:
        return (Ways){{WAY_PUBLIC_GAME, WAY_TRY_AGAIN}};
    case NOTICE_NO_SUCH_CODE:
    case NOTICE_ROOM_CLOSED_BY_OPERATOR:
        return (Ways){{WAY_NEW_ROOM, WAY_PUBLIC_GAME, WAY_BOTS}};
    case NOTICE_REMOVED_BY_HOST:
    case NOTICE_KEPT_OUT_OF_ROOM:
        // With no code it is a game at someone's home, which has no other room.
        return session_arena_code(session)[0] ? ways_after_refusal(session) : (Ways){{WAY_BOTS}};
    default:
        return ways_after_refusal(session);
    }
}

static void take_way(Menu *menu, PlayRequest request, Way way) {
    if (way == WAY_BOTS) {
        play_against_bots(menu);
        return;
    }
    if (way == WAY_WATCH) {
        request.hello.spectator = true;
    } else if (way == WAY_TRUST_KEY) {
        request.has_trusted = true;
        request.trusted = menu->play->connection->server_key;
    } else if (way == WAY_NEW_ROOM || way == WAY_PUBLIC_GAME) {
        Hello hello = {.opens_private_arena = way == WAY_NEW_ROOM,
                       .wants_lobby = way == WAY_NEW_ROOM};
        memcpy(hello.password, request.hello.password, PASSWORD_CAPACITY);
        request.hello = hello;
    }
    menu_play(menu, &request);
}

static void open_failure(Menu *menu) {
    FailurePage *page = menu_state(menu);
    page->request = connection_way_back(menu->play->connection);
    // A wrong password cannot be read, so it is easier to type anew than to mend.
    const Session *session = menu->play->connection->session;
    if (session && session->refusal == DISCONNECT_PASSWORD) {
        page->request.hello.password[0] = '\0';
    }
    memcpy(page->typed_name, menu->context->preferences.name, NAME_CAPACITY);
}

// Returns whether Enter was pressed in it.
static bool run_field(Menu *menu, FailurePage *page, Box *space) {
    const Session *session = menu->play->connection->session;
    int refusal = session ? session->refusal : DISCONNECT_NONE;
    if (refusal == DISCONNECT_PASSWORD) {
        return text_field(menu, form_row(&menu->form, space),
                          (TextField){.label = _("Password"),
                                      .example = "",
                                      .text = page->request.hello.password,
                                      .capacity = PASSWORD_CAPACITY,
                                      .secret = true});
    }
    if (refusal == DISCONNECT_NAME) {
        menu->context->options.name[0] = '\0';
        return name_field(menu, space, page->typed_name);
    }
    return false;
}

static void run_failure(Menu *menu) {
    FailurePage *page = menu_state(menu);
    Form *form = &menu->form;
    Ways ways = ways_on(menu->play->connection);
    Box *space = menu_card(menu, NARROW_CARD, FITTED_CARD);
    canvas_wrapped(form->canvas, space, plain_text(), WIDE_GAP, menu->screen->failure.text);
    Way chosen = run_field(menu, page, space) ? ways.items[0] : WAY_NONE;
    if (form_main_button(form, form_main_row(form, space), translated(LABELS[ways.items[0]]))) {
        chosen = ways.items[0];
    }
    for (int i = 1; i < MOST_WAYS && ways.items[i] != WAY_NONE; i++) {
        if (form_button(form, form_row(form, space), translated(LABELS[ways.items[i]]))) {
            chosen = ways.items[i];
        }
    }
    menu_back_button(menu);
    if (chosen != WAY_NONE) {
        take_way(menu, page->request, chosen);
    } else if (menu->command == MENU_BACK || form_take(form, PRESS_BACK)) {
        menu->command = MENU_CANCEL_GAME;
    }
}

const Page FAILURE_PAGE = {.title = N_("Not connected"),
                           .run = run_failure,
                           .state_size = sizeof(FailurePage),
                           .open = open_failure};
