#include "play/play_screen.h"

#include "base/alloc.h"
#include "connection/page_address.h"
#include "hosting/own_address.h"
#include "play/play_hud.h"
#include "play/play_lobby.h"
#include "play/play_pause.h"
#include "play/play_profile.h"
#include "play/play_quest.h"
#include "play/play_round.h"
#include "play/play_vote.h"
#include "play/quest_help.h"
#include "play/quest_input.h"
#include "session/typed_line.h"
#include "system/log.h"
#include "system/translate.h"

// A key is read up to a frame after the picture that it answers. More lead than this would hurt
// more than a late turn does.
static const float MOST_EXTRA_LEAD_SECONDS = 0.035f;

static bool handle_chat(PlayScreen *play, const SDL_Event *event, Nanos now) {
    ChatInput input = chat_box_handle_event(&play->chat, event);
    if (input == CHAT_SUBMITTED) {
        typed_line_submit(play->connection->session, &play->chat.log, play->chat.draft, now);
    }
    return input != CHAT_IGNORED;
}

static bool handle_join_click(PlayScreen *play, const SDL_Event *event) {
    if (!match_view_is_click_in(&play->match_view, event,
                                play->match_view.hud.layout.places[PLACE_JOIN_BUTTON])) {
        return false;
    }
    play->wants_to_join = true;
    return true;
}

static void steer(PlayScreen *play, Action action, Nanos now) {
    if (play->connection->session->seat == SNAKE_NONE) {
        return;
    }
    if (play_is_in_quest(play)) {
        quest_input_press(play, action, now);
    } else {
        play_round_press(play, action, now);
    }
}

static void handle_action(PlayScreen *play, Action action, Nanos now) {
    if (action == ACTION_CHAT && !play_is_offline(play)) {
        chat_box_open(&play->chat);
    } else if (action == ACTION_BOOST && play_can_join(play)) {
        play->wants_to_join = true;
    } else if (play_is_watching(play) && (action == ACTION_LEFT || action == ACTION_RIGHT)) {
        play->watched = match_view_next_snake(play->match_view.scene->match, play->watched,
                                              action == ACTION_LEFT ? -1 : 1);
    } else if (!match_view_handle_action(&play->match_view, action)) {
        steer(play, action, now);
    }
}

static bool handle_event(Screen *self, const SDL_Event *event, Nanos now) {
    PlayScreen *play = (PlayScreen *)self;
    Controls *controls = &play->context->controls;
    controls->in_quest = match_rules(&play->rules)->goes_by_moves;
    if (!play->match_view.scene) {
        return false;
    }
    if (handle_chat(play, event, now) || handle_join_click(play, event) ||
        match_view_handle_click(&play->match_view, event) ||
        play_round_handle_mouse(play, event, now)) {
        return true;
    }
    Action action = controls_action_of(controls, event);
    if (play_is_in_quest(play) && play_quest_handle_event(play, event, action)) {
        return true;
    }
    if (action == ACTION_NONE) {
        return false;
    }
    handle_action(play, action, now);
    return true;
}

static void note_rules(PlayScreen *play, const Match *match) {
    if (match->playing != play->rules.playing) {
        context_trace(play->context, "round", match->playing ? "started" : "ended");
    }
    play->rules = (Match){.mode = match->mode,
                          .speed = match->speed,
                          .options = match->options,
                          .world.tick = match->world.tick,
                          .playing = match->playing,
                          .phase_ends = match->phase_ends};
}

static void introduce_map(PlayScreen *play, const Map *map) {
    Captions *captions = &play->match_view.hud.feed.captions;
    if (play->connection->request.is_trial && !play_is_touched(play)) {
        captions_post(captions, caption_of(CAPTION_NOTICE, _("F2 or Esc goes back to the editor")));
    } else if (map->author[0]) {
        // Translators: These are a map's title and its author.
        captions_post(captions, caption_of(CAPTION_NOTICE, _("“%s”, by %s"),
                                           translated_map_text(map->name), map->author));
    } else if (play_is_linked(play) && map->kind == MAP_ARENA) {
        // A quest has its name on its card.
        captions_post(captions,
                      // Translators: This is a map's title.
                      caption_of(CAPTION_NOTICE, _("“%s”"), translated_map_text(map->name)));
    }
}

static void note_snapshot(void *context, const Replica *replica, int seat) {
    PlayScreen *play = context;
    note_rules(play, &replica->match);
    if (replica->map_generation != play->match_view.map_generation) {
        play_quest_note_new_map(play);
        if (!session_hides_map_words(play->connection->session)) {
            introduce_map(play, &replica->space->map);
        }
        context_trace(play->context, "map", replica->space->map.name);
    }
    play_quest_note_snapshot(play);
    play->player_time = play->confirmed_time = (double)replica->match.world.tick;
    if (!match_rules(&replica->match)->has_rounds) {
        play->recorder.automatic = false;
    }
    replay_recorder_note_snapshot(&play->recorder, replica, seat);
    match_view_follow(&play->match_view, replica);
}

static void note_tick(void *context, const Replica *replica) {
    PlayScreen *play = context;
    match_view_note_tick(&play->match_view);
    note_rules(play, &replica->match);
    replay_recorder_note_tick(&play->recorder, replica, play->connection->session->seat);
    // One update can bring a snapshot and ticks, so the state may not have caught up yet.
    if (match_rules(&replica->match)->goes_by_moves) {
        play_quest_note_tick(play, &replica->match);
    } else {
        play_round_note_tick(play, replica);
    }
}

static void announce_saved(PlayScreen *play, const char *title, const char *words) {
    captions_post(&play->match_view.hud.feed.captions, caption_of(CAPTION_NOTICE, "%s", words));
    context_trace(play->context, "saved", title);
}

static void note_saved(void *context, const Saved *saved) {
    PlayScreen *play = context;
    match_view_follow(&play->match_view, play->connection->session->replica);
    if (IN_BROWSER) {
        shell_note_progress();
    }
    if (saved->kind == SAVED_RATING) {
        int change = saved->value - saved->before;
        announce_saved(play, text_of("Rating %d (%+d)", saved->value, change).text,
                       // Translators: These are the player's new rating and how much it changed.
                       text_of(_("Rating %d (%+d)"), saved->value, change).text);
    } else if (saved->kind == SAVED_CHECKPOINT || saved->kind == SAVED_QUEST) {
        play->quest.win = (Saved){0};
        play->unannounced = *saved;
        play->has_unannounced = true;
        // The record says which quest is the next to solve.
        if (saved->kind == SAVED_QUEST) {
            session_ask_for_record(play->connection->session);
        }
    } else if (saved->kind == SAVED_HELP) {
        play_quest_note_help_saved(play);
    } else if (saved->kind == SAVED_ACHIEVEMENT && saved->value < ACHIEVEMENT_COUNT) {
        const AchievementText *earned = &ACHIEVEMENTS[saved->value];
        Text title = text_of("★ %s", untranslated(earned->title));
        Text words =
            // Translators: These are an achievement, and the pattern for a snake that it unlocks.
            text_of(_("★ %s · New skin: %s"), translated(earned->title), translated(earned->skin));
        // The first fold and the first mirror each earn one, which would hide the lesson.
        if (play->lessons.current == LESSON_NONE) {
            announce_saved(play, title.text, words.text);
        }
        if (!play->first) {
            context_note_earned(play->context, (AchievementSet)1 << saved->value);
        }
    }
}

static void note_notice(void *context, const Notice *notice) {
    PlayScreen *play = context;
    context_trace(play->context, "notice", notice_in_english(notice).text);
    play_profile_note_notice(play, notice);
    play_vote_note_notice(play, notice);
    // On a small screen the lobby's chat is out of sight.
    if (notice_refuses_map(notice->code) || notice->code == NOTICE_REPORT_SAVED) {
        toast_show(&play->context->toast, "%s", notice_words(notice).text);
    }
}

// A local server has only written to the game's own files.
static void announce_if_stored(PlayScreen *play) {
    if (!play->has_unannounced ||
        (play_request_is_local(&play->connection->request) && !shell_files_are_stored())) {
        return;
    }
    play->has_unannounced = false;
    if (play->unannounced.kind == SAVED_CHECKPOINT) {
        announce_saved(play, "Checkpoint saved", _("Checkpoint saved"));
    } else {
        play->quest.win = play->unannounced;
        context_trace(play->context, "saved", "Quest");
    }
}

static void remember_where_played(Context *context, const PlayRequest *request) {
    Preferences *preferences = &context->preferences;
    bool is_online = !play_request_is_local(request);
    if (is_online) {
        servers_remember(preferences->recent, request->server.text);
    }
    if (is_online || preferences->last_played_online) {
        preferences->last_played_online = is_online;
        context_commit_preferences(context);
    }
}

// A desktop has no page of its own for links to maps to lead to.
static void remember_page(PlayScreen *play) {
    const PlayRequest *request = &play->connection->request;
    const RoomDescription *room = play->connection->session->room;
    if (IN_BROWSER || play->knows_page || !room || play_request_is_local(request)) {
        return;
    }
    play->knows_page = true;
    Text address = page_address_of(room, request->server.text);
    char *last = play->context->preferences.last_page.text;
    if (address.text[0] && strlen(address.text) < SERVER_TEXT_CAPACITY &&
        strcmp(address.text, last) != 0) {
        SDL_strlcpy(last, address.text, SERVER_TEXT_CAPACITY);
        context_commit_preferences(play->context);
    }
}

static void note_start(PlayScreen *play) {
    Session *session = play->connection->session;
    const PlayRequest *request = &play->connection->request;
    play->screen.started = true;
    if (play->first) {
        return;
    }
    context_trace(play->context, "connection", "playing");
    // The server may have achievements from before this computer kept them.
    session_ask_for_record(session);
    // The answer says where the server's page is. A private room is described without being asked.
    bool is_private = request->hello.wants_lobby || request->hello.code[0];
    if (!IN_BROWSER && !play_request_is_local(request) && !is_private) {
        session_ask_for_room(session);
    }
    if (!IN_BROWSER && request->open_to_lan) {
        play->context->own_address = own_address_find();
    }
    if (session_arena_code(session)[0] && !play_is_offline(play)) {
        log_line("this private arena's code is %s", session_arena_code(session));
    }
    remember_where_played(play->context, request);
}

static void note_reconnecting(PlayScreen *play) {
    const Session *session = play->connection->session;
    bool is_reconnecting = session->rejoin_deadline && session->state != SESSION_ENDED;
    if (is_reconnecting && !play->is_reconnecting) {
        context_trace(play->context, "connection", "reconnecting");
    } else if (play->is_reconnecting && session->state == SESSION_PLAYING) {
        context_trace(play->context, "connection", "back");
    }
    play->is_reconnecting = is_reconnecting;
}

static void note_record(PlayScreen *play) {
    const Session *session = play->connection->session;
    if (session->records != play->records_seen) {
        play->records_seen = session->records;
        json_t *record =
            json_loadb((const char *)session->record.data, session->record.size, 0, NULL);
        context_note_record(play->context, record);
        json_decref(record);
    }
}

// Nothing else changes the state.
static void update_state(PlayScreen *play) {
    PlayState before = play->state;
    play->state = play_state_next(
        before, (PlayConditions){.lobby_is_open = play_lobby_is_open(play),
                                 .has_map = play->match_view.scene != NULL,
                                 .goes_by_moves = match_rules(&play->rules)->goes_by_moves,
                                 .playing = play->rules.playing});
    if (play->state == PLAY_ROUND && (before == PLAY_LOBBY || before == PLAY_STARTING)) {
        play_lobby_note_round_start(play);
    }
}

static void follow_match(PlayScreen *play, Nanos now, float seconds) {
    Session *session = play->connection->session;
    bool has_seat = session->seat != SNAKE_NONE;
    if (play->context->options.autopilot) {
        autopilot_steer(&play->pilot, &play->ai, session, now);
    } else if (has_seat && play_is_in_quest(play)) {
        quest_input_update(play, now);
    } else if (has_seat) {
        play_round_update(play, now);
    }
    if (play_is_in_quest(play)) {
        quest_help_update(play, seconds);
        SDL_strlcpy(play->context->last_quest, session->options.hello.quest, QUEST_ID_CAPACITY);
    }
    play_update_watching(play, seconds);
    if (session_is_running(session)) {
        play->confirmed_time = sync_clock_confirmed_time(&session->clock);
        // With no snake to steer there is nothing to be early for.
        play->player_time =
            play_is_watching(play) ? play->confirmed_time : sync_clock_player_time(&session->clock);
    }
}

static void update(Screen *self, Nanos now, float seconds) {
    PlayScreen *play = (PlayScreen *)self;
    connection_update(play->connection, now);
    if (!self->failure.text[0]) {
        self->failure = play->connection->ending;
    }
    Session *session = play->connection->session;
    if (!session) {
        return;
    }
    if (!self->started && session->state == SESSION_PLAYING) {
        note_start(play);
    }
    if (self->started) {
        note_reconnecting(play);
        remember_page(play);
    }
    play->frame_seconds = glm_lerp(play->frame_seconds, seconds, 0.05f);
    session->extra_lead = (Nanos)(fminf(play->frame_seconds, MOST_EXTRA_LEAD_SECONDS) * SECOND);
    match_view_follow(&play->match_view, session->replica);
    update_state(play);
    play_lobby_update(play);
    if (play->match_view.scene) {
        follow_match(play, now, seconds);
    }
    play_pause_update(play, seconds);
    note_record(play);
    announce_if_stored(play);
    chat_box_update(&play->chat);
    self->still = (session->paused && self->covered) || self->failure.text[0];
    self->wants_text = play->chat.typing;
}

static int followed_snake(const PlayScreen *play) {
    if (play_is_watching(play)) {
        return play->watched;
    }
    return play_is_in_quest(play) ? quest_input_snake(play) : play->connection->session->seat;
}

static void draw(Screen *self, const Target *target, Nanos now, float seconds) {
    PlayScreen *play = (PlayScreen *)self;
    const Session *session = play->connection->session;
    SceneMoment moment = {.followed = SNAKE_NONE,
                          .player_time = play->player_time,
                          .confirmed_time = play->confirmed_time,
                          .seconds = seconds,
                          .steady = play_round_steers_by_mouse(play),
                          .aside = self->covered || play->state == PLAY_LOBBY};
    Forecast next;
    if (play->match_view.scene) {
        moment.own = !play_is_watching(play);
        moment.followed = followed_snake(play);
        moment.pulls = moment.own && quest_input_pulls(play);
        if (session_is_running(session) || play_pause_is_counting_down(play)) {
            moment.pace = speed_pace(session->replica->match.speed);
        }
        if (session->prediction.alive) {
            next = prediction_next_step(&session->prediction);
            moment.predicted = &session->prediction.now;
            moment.predicted_next = &next;
        }
    }
    play_hud_draw(play, &moment, target, now);
}

static void report(const Screen *self, json_t *result) {
    const PlayScreen *play = (const PlayScreen *)self;
    const Session *session = play->connection->session;
    const Scene *scene = play->match_view.scene;
    if (session) {
        json_object_update_new(result, json_pack("{si si si}", "desyncs", session->desyncs, "turns",
                                                 session->prediction.turns, "turns_on_cell",
                                                 session->prediction.turns_on_cell));
    }
    if (scene) {
        json_object_update_new(result,
                               json_pack("{ss ss sb si}", "view", VIEW_NAMES[scene->view], "lens",
                                         LENS_NAMES[play->match_view.lens], "steady", scene->steady,
                                         "moves", scene->match->quest.moves.count));
    }
}

static void destroy(Screen *self) {
    PlayScreen *play = (PlayScreen *)self;
    replay_recorder_close(&play->recorder);
    match_view_free(&play->match_view);
    if (!IN_BROWSER && !play->first && play->connection->request.open_to_lan) {
        port_forward_close(&play->context->port_forward);
    }
    connection_end(play->connection);
    bot_ai_free(&play->ai);
    quest_help_free(&play->quest.help);
    free(play);
}

static PlayScreen *create(Context *context, SessionOptions *options) {
    PlayScreen *play = alloc_zeroed(1, sizeof *play);
    play->screen = (Screen){.handle_event = handle_event,
                            .update = update,
                            .draw = draw,
                            .report = report,
                            .destroy = destroy,
                            .play = play};
    play->context = context;
    play->match_view = match_view_of(context);
    play->watched = SNAKE_NONE;
    play->lessons.current = LESSON_NONE;
    play->ai.random.state = (uint64_t)clock_now();
    *options = (SessionOptions){.chat = &play->chat.log,
                                .on_snapshot = note_snapshot,
                                .on_tick = note_tick,
                                .context = play,
                                .on_saved = note_saved,
                                .on_notice = note_notice};
    return play;
}

PlayScreen *play_screen_create_guest(PlayScreen *first, const PlayRequest *request) {
    SessionOptions options;
    PlayScreen *play = create(first->context, &options);
    play->first = first;
    // The first player's pane shows the chat.
    options.chat = NULL;
    play->connection = connection_begin_guest(request, first->connection, options);
    return play;
}

PlayScreen *play_screen_create(Context *context, const PlayRequest *request) {
    SessionOptions options;
    PlayScreen *play = create(context, &options);
    if (request->teaches) {
        play->lessons.current = LESSON_STEER;
        play->match_view.skips_rules = true;
        play->match_view.skips_wall_advice = true;
    }
    // A recording that was asked for fails the run if it is incomplete. An automatic one does not.
    play->recorder = (ReplayRecorder){
        .storage = &context->storage,
        .report = request->record.text[0] ? &context->fault : &context->recording_failure,
        .automatic = context->preferences.record_games && !context->options.autopilot};
    play->connection = context_connect(context, request, options);
    if (request->record.text[0]) {
        replay_recorder_open(&play->recorder, request->record.text, &play->connection->ending);
    }
    return play;
}
