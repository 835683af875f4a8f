#include "play/play_hud.h"

#include "play/play_pause.h"
#include "play/play_quest.h"
#include "play/play_round.h"
#include "play/play_status.h"
#include "play/play_vote.h"
#include "system/translate.h"

TouchLayout play_hud_buttons(const PlayScreen *play) {
    // The keyboard leaves no room for buttons, and any touch puts it away.
    if (play->chat.typing) {
        return (TouchLayout){0};
    }
    // Translators: Five letters fit. It goes back to the map editor.
    const char *way_out = play->connection->request.is_trial ? C_("touch button", "Edit")
                                                             : C_("touch button", "Menu");
    TouchLayout layout = {
        .small = {{way_out, SDL_SCANCODE_ESCAPE},
                  play_status_button(play, C_("touch button", "View"), ACTION_VIEW)}};
    if (!play_is_offline(play)) {
        layout.small[2] = play_status_button(play, C_("touch button", "Chat"), ACTION_CHAT);
    }
    // The menu has the question and the answers at its top.
    if (play_vote_question(play).text[0]) {
        // Translators: Five letters fit.
        layout.small[0].label = C_("touch button", "Vote");
    }
    for (int side = 0; side < SIDE_COUNT; side++) {
        layout.directions[side] = controls_key(&play->context->controls, (Action)side);
    }
    if (play_is_in_quest(play)) {
        play_quest_add_buttons(play, &layout);
    } else if (play->state == PLAY_ROUND) {
        play_round_add_buttons(play, &layout);
    }
    if (play_can_join(play)) {
        // Translators: Seven letters fit. It turns a watcher into a player.
        layout.large[0] = play_status_button(play, C_("touch button", "Join"), ACTION_BOOST);
    }
    return layout;
}

static HudOptions options_of(const PlayScreen *play, Nanos now) {
    const Session *session = play->connection->session;
    HudOptions options = {.own = session->seat,
                          .room = session->room,
                          .is_starting = play->state == PLAY_LOBBY || play->state == PLAY_STARTING,
                          .hides_map_name = session_hides_map_words(session),
                          .has_join_button = play_can_join(play) && !play_is_touched(play),
                          .has_chat = chat_box_has_news(&play->chat, now),
                          .is_typing = play->chat.typing};
    if (play->state == PLAY_ROUND) {
        options.standing = play_round_caption(play);
        options.count = play_pause_count(play);
    } else if (play_is_in_quest(play)) {
        options.standing = play_quest_caption(play);
        options.own_panel_height = play_quest_win_height(play);
    }
    play_status_add_connection(play, &options, now);
    return options;
}

static void draw_own_parts(const PlayScreen *play, const HudOptions *options, Nanos now) {
    Canvas *canvas = &play->context->canvas;
    if (play->state == PLAY_ROUND && play_teaches(play)) {
        hud_end_part(canvas);
        lessons_draw_pointer(&play->lessons, canvas, play->match_view.scene);
    } else if (play->state == PLAY_QUEST_SOLVED) {
        play_quest_draw_win(play);
    }
    if (options->has_join_button) {
        play_status_draw_join_button(play);
    }
    chat_box_draw(&play->chat, canvas, hud_begin_part(&play->match_view.hud, canvas, PLACE_CHAT),
                  now);
}

void play_hud_draw(PlayScreen *play, SceneMoment *moment, const Target *target, Nanos now) {
    MatchView *match_view = &play->match_view;
    if (!match_view->scene || play->context->is_warming_up) {
        match_view_draw_world(match_view, moment, target);
        if (!play->screen.covered && !play->screen.failure.text[0]) {
            play_status_draw_loading(play, now);
        }
        return;
    }
    TouchLayout touch = play_hud_buttons(play);
    KeyLabel fire_key = controls_label(&play->context->controls, ACTION_FIRE);
    KeyLabel picture_key = controls_label(&play->context->controls, ACTION_PICTURE);
    HudOptions options = options_of(play, now);
    options.touch = play_is_touched(play) ? &touch : NULL;
    options.fire_key = fire_key.text;
    // On a split screen only the first player has the button.
    if (!play->first) {
        options.picture_key = picture_key.text;
    }
    if (match_view_draw(match_view, moment, &options, target)) {
        draw_own_parts(play, &options, now);
        match_view_finish(match_view);
    }
}
