// The scoreboard as a menu: who is here, and what can be done about each of them.
#include "menu/pages.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "play/play_vote.h"
#include "system/translate.h"

enum { PEOPLE_PER_PAGE = 48 };

typedef struct {
    RoomPerson person;
    char reason[161];
} PersonPage;

enum { HOUR = 3600, DAY = 24 * HOUR };

// A button is shown if the server lets the player give the command in `needs`. A host and a
// moderator each have a button for a kick, since theirs do different things.
static const struct {
    const char *label;
    CommandKind kind;
    CommandKind needs;
    bool spares_moderators;
    int seconds;
} BUTTONS[] = {{NC_("verb", "Report"), COMMAND_REPORT, .needs = COMMAND_REPORT},
               {N_("Vote to remove"), COMMAND_VOTE_KICK, .needs = COMMAND_VOTE_KICK,
                .spares_moderators = true},
               {N_("Make host"), COMMAND_MAKE_HOST, .needs = COMMAND_MAKE_HOST},
               {N_("Remove from the room"), COMMAND_KICK, .needs = COMMAND_MAKE_HOST},
               {N_("Kick"), COMMAND_KICK, .needs = COMMAND_BAN, .spares_moderators = true},
               {N_("Mute for an hour"), COMMAND_MUTE, .needs = COMMAND_MUTE,
                .spares_moderators = true, .seconds = HOUR},
               {N_("Ban for a day"), COMMAND_BAN, .needs = COMMAND_BAN, .spares_moderators = true,
                .seconds = DAY},
               {N_("Ban for a year"), COMMAND_BAN, .needs = COMMAND_BAN, .spares_moderators = true,
                .seconds = 365 * DAY}};

static void run_person(Menu *menu) {
    PersonPage *page = menu_state(menu);
    Session *session = menu->play->connection->session;
    Form *form = &menu->form;
    Box *space = menu_card(menu, NARROW_CARD, FITTED_CARD);
    // They may change their name while the page is open.
    for (int i = 0; i < session->room->people_count; i++) {
        if (session->room->people[i].id == page->person.id) {
            page->person = session->room->people[i];
        }
    }
    cut_paragraph(form->canvas, space, large_text(), page->person.name);
    ChatLog *log = &menu->play->chat.log;
    bool is_hidden = chat_log_is_hidden(log, page->person.speaker);
    if (form_toggle(form, form_row(form, space), _("Hide their chat"), &is_hidden)) {
        chat_log_set_hidden(log, page->person.speaker, page->person.name, is_hidden, clock_now());
    }
    cut_paragraph(form->canvas, space, small_text(),
                  // Translators: Keep the command /unmute as it is.
                  log->all_muted ? _("Everyone's chat is hidden until you say /unmute.") : "");
    cut_crease(form->canvas, space);
    text_field(menu, form_row(form, space),
               // Translators: This labels a field for a reason.
               (TextField){.label = _("Why"),
                           .example = _("for a report, kick or ban"),
                           .text = page->reason,
                           .capacity = sizeof page->reason});
    for (int i = 0; i < COUNT_OF(BUTTONS); i++) {
        bool is_spared = BUTTONS[i].spares_moderators && page->person.moderator;
        if (room_allows(session->room, BUTTONS[i].needs) && !is_spared &&
            form_button(&menu->form, form_row(form, space), translated(BUTTONS[i].label))) {
            Command command = {
                .kind = BUTTONS[i].kind, .player = page->person.id, .seconds = BUTTONS[i].seconds};
            text_copy_printable(command.text, sizeof command.text, page->reason);
            session_command(session, &command);
            menu->command = MENU_RESUME;
        }
    }
    menu_back_button(menu);
}

static const Page PERSON_PAGE = {
    .title = N_("Player"), .run = run_person, .state_size = sizeof(PersonPage)};

static Text roles_of(const RoomPerson *person, bool own) {
    Text roles = {0};
    if (own) {
        text_append(&roles, "%s ", C_("role", "you"));
    }
    if (person->host) {
        text_append(&roles, "%s ", C_("role", "host"));
    }
    if (person->moderator) {
        text_append(&roles, "%s ", C_("role", "moderator"));
    }
    if (person->bot) {
        text_append(&roles, "%s", C_("role", "bot"));
    }
    return roles;
}

static bool draw_person(Menu *menu, Box box, const Session *session, const RoomPerson *person) {
    Canvas *canvas = menu->form.canvas;
    const Player *player = room_player_of(session, person);
    bool chosen = form_tile(&menu->form, box, person->name);
    bool own = person->id == session->room->own.id;
    Box row = tile_inside(box);
    Box swatch = cut_left(&row, 14, GAP);
    Text score = text_of(_("watching"));
    if (player) {
        canvas_swatch(canvas, swatch,
                      colour_for_screen(player_colour(&session->replica->match, person->seat), 1));
        score =
            text_of(ngettext("%d point", "%d points", player->tally.score), player->tally.score);
    }
    Text roles = roles_of(person, own);
    cut_right_label(canvas, &row, small_text(), score.text);
    cut_right_label(canvas, &row, in_bold(small_text()), roles.text);
    canvas_label(canvas, row, own ? in_bold(plain_text()) : plain_text(), "%s", person->name);
    return chosen;
}

static void open_players(Menu *menu) {
    session_ask_for_room(menu->play->connection->session);
}

void vote_run(Menu *menu, Box *space) {
    static const struct {
        const char *label;
        CommandKind kind;
    } ANSWERS[] = {{N_("Vote yes"), COMMAND_VOTE_YES}, {N_("Vote no"), COMMAND_VOTE_NO}};
    cut_paragraph(menu->form.canvas, space, large_text(), play_vote_question(menu->play).text);
    Box row = form_row(&menu->form, space);
    for (int i = 0; i < COUNT_OF(ANSWERS); i++) {
        if (form_button(&menu->form, cut_column(&row, COUNT_OF(ANSWERS) - i, GAP),
                        translated(ANSWERS[i].label))) {
            session_command(menu->play->connection->session, &(Command){.kind = ANSWERS[i].kind});
            menu->command = MENU_RESUME;
        }
    }
}

static void run_players(Menu *menu) {
    int *list_page = menu_state(menu);
    Session *session = menu->play->connection->session;
    const RoomDescription *room = session->room;
    Form *form = &menu->form;
    Box *space = menu_card(menu, NARROW_CARD + 60, FITTED_CARD);
    if (!room) {
        menu_empty_note(menu, space, FAINT_INK, _("Asking the server…"));
        menu_back_button(menu);
        return;
    }
    // Someone who has just come back has not heard the question, but may still have a vote.
    if (room->votes) {
        vote_run(menu, space);
        page_button(menu, form_row(form, space), (PageLink){_("Next map…"), &ROOM_MAPS_PAGE});
        cut_crease(form->canvas, space);
    }
    const RoomPerson *chosen = NULL;
    int first = *list_page * PEOPLE_PER_PAGE;
    for (int i = first; i < min_int(room->people_count, first + PEOPLE_PER_PAGE); i++) {
        if (draw_person(menu, form_row(form, space), session, &room->people[i])) {
            chosen = &room->people[i];
        }
    }
    menu_back_button(menu);
    menu_pager(menu, list_page, room->people_count, PEOPLE_PER_PAGE);
    if (chosen && chosen->id == room->own.id) {
        menu_open(menu, &PROFILE_PAGE);
    } else if (chosen) {
        menu_open_with(menu, &PERSON_PAGE, chosen, sizeof *chosen);
    }
}

const Page PLAYERS_PAGE = {
    .title = N_("Players"), .run = run_players, .state_size = sizeof(int), .open = open_players};
