#include "play/play_status.h"

#include "base/numbers.h"
#include "system/translate.h"

static const double SECONDS_OF_KEYS = 15;
enum { POOR_PING_MS = 200, POOR_LOSS_PERCENT = 5 };

Text play_status_directions(const PlayScreen *play, bool all_four, const char *meaning) {
    const Controls *controls = &play->context->controls;
    Text keys = text_of("%s ", controls_label(controls, ACTION_LEFT).text);
    if (all_four) {
        text_append(&keys, "%s %s ", controls_label(controls, ACTION_UP).text,
                    controls_label(controls, ACTION_DOWN).text);
    }
    text_append(&keys, "%s  %s", controls_label(controls, ACTION_RIGHT).text, meaning);
    return keys;
}

static void add_label(Text *keys, const char *label, const char *meaning) {
    text_append(keys, "%s%s" NO_BREAK NO_BREAK "%s", keys->text[0] ? "     " : "", label,
                unbroken(meaning).text);
}

void play_status_add_key(Text *keys, const PlayScreen *play, Action action, const char *meaning) {
    add_label(keys, controls_label(&play->context->controls, action).text, meaning);
}

Caption play_status_keys_caption(const PlayScreen *play, Text keys) {
    if (play_is_touched(play)) {
        return (Caption){0};
    }
    add_label(&keys, controls_menu_label(&play->context->controls), C_("key hint", "menu"));
    return (Caption){.kind = CAPTION_HINT, .text = keys};
}

bool play_status_keys_are_new(const PlayScreen *play) {
    return play->match_view.scene->clock < SECONDS_OF_KEYS;
}

Caption play_status_watching_caption(const PlayScreen *play) {
    if (play->connection->session->seat != SNAKE_NONE) {
        bool has_heats = play->match_view.scene->match->world.rules.keeps_tails;
        return caption_of(CAPTION_HINT,
                          // Translators: A round of trails is made of several short heats.
                          has_heats ? _("You play in the next heat")
                                    : _("You play in the next round"));
    }
    if (!play_status_keys_are_new(play)) {
        return (Caption){0};
    }
    return play_status_keys_caption(
        // Translators: It changes which snake is watched.
        play, play_status_directions(play, false, C_("key hint", "choose a snake")));
}

KeyButton play_status_button(const PlayScreen *play, const char *label, Action action) {
    return (KeyButton){label, controls_key(&play->context->controls, action)};
}

static const char *how_to_cancel(const Context *context) {
    if (context->controls.touch.is_in_use) {
        return _("Tap to cancel");
    }
    // Translators: The two spaces part the controls from what they do.
    return context->controls.on_pad ? _("B or click  cancel") : _("Esc or click  cancel");
}

void play_status_draw_loading(const PlayScreen *play, Nanos now) {
    const Connection *connection = play->connection;
    const Session *session = connection->session;
    Canvas *canvas = &play->context->canvas;
    float seconds = (float)(now / MILLISECOND % 600000) / 1000;
    const char *cancel = how_to_cancel(play->context);
    if (session && session->state != SESSION_CONNECTING) {
        Text so_far = text_of(_("%zu kB so far"), session->document.size / 1000);
        hud_draw_notice(canvas, _("Loading the map…"), session->document.size ? so_far.text : "",
                        cancel, seconds);
    } else if (play_request_is_local(&connection->request)) {
        hud_draw_notice(canvas, _("Starting…"), "", cancel, seconds);
    } else {
        // Translators: The game is finding a server's address.
        hud_draw_notice(canvas, session ? _("Connecting…") : _("Looking up…"),
                        connection->request.server.text, cancel, seconds);
    }
}

Caption play_status_reconnecting_caption(const PlayScreen *play, Nanos now) {
    if (!play->is_reconnecting) {
        return (Caption){0};
    }
    const Session *session = play->connection->session;
    Caption caption = caption_of(
        CAPTION_DELAY, session->awaits_restart
                           ? _("The server has stopped. You will rejoin when it starts again.")
                           : _("Reconnecting… Your seat and score are kept."));
    int seconds = (int)((session->rejoin_deadline - now) / SECOND);
    snprintf(caption.badge, sizeof caption.badge, "%d", max_int(seconds, 0));
    return caption;
}

// Returns NULL if the round is rated, or if its mode never is.
static const char *why_unrated(const Session *session, const Match *match) {
    if (!match_rules(match)->ranked) {
        return NULL;
    }
    if (match_options_any(match->options)) {
        return _("Unrated: this room has options on");
    }
    if (session_arena_code(session)[0] || room_has_lobby(session->room)) {
        return _("Unrated: this room is private");
    }
    int people = 0;
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        if (match->players[seat].present && !match->players[seat].profile.bot) {
            people++;
        }
    }
    return people < 2 ? _("Unrated until another person plays") : NULL;
}

static Text invitation_of(const PlayScreen *play) {
    const char *code = session_arena_code(play->connection->session);
    const char *address = play->context->own_address.text;
    if (play->connection->request.open_to_lan && address[0]) {
        // Translators: These are a server's address and a private room's code.
        return code[0] ? text_of(_("%s · code %s"), address, code)
                       : text_of(_("Join at %s"), address);
    }
    return code[0] ? text_of(_("Code %s"), code) : (Text){0};
}

void play_status_add_connection(const PlayScreen *play, HudOptions *options, Nanos now) {
    const Session *session = play->connection->session;
    if (play->is_reconnecting) {
        caption_offer(&options->standing, play_status_reconnecting_caption(play, now));
    }
    if (session->state != SESSION_PLAYING || play_is_offline(play)) {
        return;
    }
    if (!play->first) {
        options->status[0] = invitation_of(play);
    }
    int ping_ms = (int)(session->clock.round_trip / MILLISECOND);
    int loss_percent = (int)lround(100 * session->clock.loss);
    bool is_asked = controls_is_held(&play->context->controls, ACTION_SCORES);
    if (is_asked || ping_ms >= POOR_PING_MS || loss_percent >= POOR_LOSS_PERCENT) {
        // The ping is rounded, so that it does not flicker.
        // Translators: These are the ping and the share of packets that are lost.
        options->status[1] = text_of(_("%d ms · %d%% loss"), (ping_ms + 4) / 5 * 5, loss_percent);
    }
    const char *reason = why_unrated(session, play->match_view.scene->match);
    if (reason && (is_asked || play->state == PLAY_RESULTS)) {
        caption_offer(&options->standing, caption_of(CAPTION_HINT, "%s", reason));
    }
}

void play_status_draw_join_button(const PlayScreen *play) {
    Canvas *canvas = &play->context->canvas;
    Box button = hud_begin_part(&play->match_view.hud, canvas, PLACE_JOIN_BUTTON);
    canvas_box(canvas, button, 4, ACCENT);
    canvas_label(canvas, box_inset(button, 6, 0),
                 (TextStyle){.size = 18, .colour = PANEL, .align = ALIGN_CENTRE, .bold = true},
                 // Translators: %s is a key.
                 _("Join (%s)"), controls_label(&play->context->controls, ACTION_BOOST).text);
}
