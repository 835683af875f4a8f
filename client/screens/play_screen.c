#include "screens/play_screen.h"

#include "base/alloc.h"
#include "hosting/own_address.h"
#include "rules/referee.h"
#include "screens/play_status.h"
#include "system/log.h"
#include "ui/mode_news.h"

// A key is read up to a frame after the picture that it answers. More lead than this would hurt
// more than a late turn does.
static const float MOST_EXTRA_LEAD_SECONDS = 0.035f;
// Time to see what happened, before the camera moves to someone else.
static const float LINGER_SECONDS = 2.5f;

static bool is_watching(const PlayScreen *play) {
    const Session *session = play->connection->session;
    return !session || session->seat == SNAKE_NONE || play->seconds_out > LINGER_SECONDS;
}

void play_screen_say(PlayScreen *play, const char *text, Nanos now) {
    Session *session = play->connection->session;
    ChatLog *log = &play->chat.log;
    text += strspn(text, " ");
    // A moderator's /mute NAME is for everyone.
    bool is_servers = session->room && session->room->own.moderator && strchr(text, ' ');
    if (!text[0] || (!is_servers && chat_log_command(log, text, now))) {
        return;
    }
    if (text[0] == '/' && (session->version < 2 || SDL_strcasecmp(text, "/help") == 0)) {
        chat_log_note(
            log, now,
            "/mute and /unmute hide one player's chat from you, or with no name everyone's.");
    }
    if (text[0] == '/' ? session->version >= 2 && !session_command(session, "%s", text)
                       : !session_say(session, text)) {
        chat_log_note(log, now, "Not connected, so this was not sent: %s", text);
    }
}

bool play_screen_is_in_lobby(const PlayScreen *play) {
    if (play->first) {
        play = play->first;
    }
    const Room *room = play->screen.started && !play->screen.failure.text[0]
                           ? play->connection->session->room
                           : NULL;
    // The last round's results have their turn first.
    bool shows_results =
        play->rules.playing || play->rules.phase_ends - play->rules.world.tick > BREAK_TICKS / 2;
    return room &&
           (room->state == ROOM_WAITING || (room->state == ROOM_FINISHED && !shows_results));
}

bool play_screen_is_hosting(const PlayScreen *play) {
    const Connection *connection = play->connection;
    if (!play->screen.started || play->screen.failure.text[0] || play_screen_can_pause(play)) {
        return false;
    }
    const Room *room = connection->session->room;
    return connection->request.open_to_lan ||
           (room && room->own.host && room->people_count > 1 + connection->request.hello.guests);
}

static bool handle_chat(PlayScreen *play, const SDL_Event *event, Nanos now) {
    ChatInput input = chat_box_handle_event(&play->chat, event);
    if (input == CHAT_SUBMITTED) {
        play_screen_say(play, play->chat.draft, now);
    }
    return input != CHAT_IGNORED;
}

static bool steers_by_mouse(const PlayScreen *play) {
    return play->context->preferences.mouse_steers && !play->context->controls.touch.is_in_use &&
           !play->first && !play->connection->request.hello.guests && !is_watching(play) &&
           !match_is_quest(&play->rules);
}

// Returns whether it used the event.
static bool handle_mouse(PlayScreen *play, const SDL_Event *event, Nanos now) {
    bool clicks = event->type == SDL_MOUSEBUTTONDOWN;
    if (clicks && play_screen_can_join(play) &&
        play_status_is_on_join_button(play, event->button.x, event->button.y)) {
        return play->wants_to_join = true;
    }
    if (steers_by_mouse(play) &&
        (event->type == SDL_MOUSEWHEEL || (clicks && event->button.button == SDL_BUTTON_MIDDLE))) {
        session_fire(play->connection->session, now);
        return true;
    }
    return false;
}

static bool handle_event(Screen *self, const SDL_Event *event, Nanos now) {
    PlayScreen *play = (PlayScreen *)self;
    Session *session = play->connection->session;
    const Scene *scene = play->match_view.scene;
    Controls *controls = &play->context->controls;
    controls->in_quest = match_is_quest(&play->rules);
    if (!scene || handle_chat(play, event, now) || handle_mouse(play, event, now)) {
        return scene;
    }
    Action action = controls_action_of(controls, event);

    bool confirms = event_is_key(event, SDL_SCANCODE_RETURN) ||
                    event_is_key(event, SDL_SCANCODE_KP_ENTER) ||
                    event_is_button(event, SDL_CONTROLLER_BUTTON_A);
    if (confirms && match_is_quest(scene->match) && !scene->match->playing) {
        session_send_quest_command(session, (QuestCommand){QUEST_NEXT});
    } else if (match_is_quest(scene->match) && action == ACTION_HINT) {
        play->shows_hint ^= true;
        context_trace(play->context, "hint", play->shows_hint ? "shown" : "hidden");
    } else if (action == ACTION_CHAT && !play_screen_can_pause(play)) {
        chat_box_open(&play->chat);
    } else if (action == ACTION_BOOST && play_screen_can_join(play)) {
        play->wants_to_join = true;
    } else if (is_watching(play) && (action == ACTION_LEFT || action == ACTION_RIGHT)) {
        play->watched =
            match_view_next_snake(scene->match, play->watched, action == ACTION_LEFT ? -1 : 1);
    } else if (action != ACTION_NONE && !match_view_handle_action(&play->match_view, action) &&
               session->seat != SNAKE_NONE) {
        steering_press(&play->steering, session, scene, controls, action, now);
    }
    if (action == ACTION_VIEW) {
        lessons_note_next_view(&play->lessons);
    }
    return action != ACTION_NONE;
}

static void note_rules(PlayScreen *play, const Match *match) {
    if (match->playing != play->rules.playing) {
        context_trace(play->context, "round", match->playing ? "started" : "ended");
    }
    play->rules = (Match){match->mode,
                          match->speed,
                          match->options,
                          .world.tick = match->world.tick,
                          .playing = match->playing,
                          .phase_ends = match->phase_ends};
}

static void note_snapshot(void *context, const Replica *replica, int seat) {
    PlayScreen *play = context;
    note_rules(play, &replica->match);
    if (replica->map_generation != play->match_view.map_generation) {
        play->steering = (Steering){0};
        play->shows_hint = false;
        context_trace(play->context, "map", replica->space->map.name);
    }
    play->player_time = play->confirmed_time = (double)replica->match.world.tick;
    play->recorder.automatic &= !match_is_quest(&replica->match);
    replay_recorder_note_snapshot(&play->recorder, replica, seat);
    match_view_follow(&play->match_view, replica);
}

static void follow_lessons(PlayScreen *play, const Replica *replica) {
    Context *context = play->context;
    int seat = play->connection->session->seat;
    if (lessons_note_tick(&play->lessons, replica, seat)) {
        context_trace(context, "learnt", LESSON_NAMES[play->lessons.current - 1]);
    }
    // Any other match counts as having played. A quest does not, since it waits for each move.
    if (!context->is_newcomer || play->lessons.current != LESSON_NONE || seat == SNAKE_NONE ||
        match_is_quest(&replica->match)) {
        return;
    }
    context_note_has_played(context);
    // The next match is hard enough without being faster too.
    if (play_screen_teaches(play)) {
        context->preferences.speed = replica->match.speed;
        context_commit_preferences(context);
    }
}

static void note_tick(void *context, const Replica *replica) {
    PlayScreen *play = context;
    match_view_note_tick(&play->match_view);
    note_rules(play, &replica->match);
    replay_recorder_note_tick(&play->recorder, replica, play->connection->session->seat);
    follow_lessons(play, replica);
    play->win.value = replica->match.playing ? 0 : play->win.value;
}

static void note_saved(void *context, const Saved *saved) {
    PlayScreen *play = context;
    match_view_follow(&play->match_view, play->connection->session->replica);
    play_status_note_saved(play, saved);
    if (saved->kind == SAVED_ACHIEVEMENT && saved->value < ACHIEVEMENT_COUNT && !play->first) {
        context_note_earned(play->context, (AchievementSet)1 << saved->value);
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
    // It may have achievements from before this computer kept them.
    session_ask_for_record(session);
    if (!IN_BROWSER && request->open_to_lan) {
        play->context->own_address = own_address_find();
    }
    if (session_arena_code(session)[0] && !play_screen_can_pause(play)) {
        log_line("this private arena's code is %s", session_arena_code(session));
    }
    if (!play_request_is_local(request)) {
        servers_remember(play->context->preferences.recent, request->server.text);
        context_commit_preferences(play->context);
    }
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

static void steer_by_mouse(PlayScreen *play, Nanos now) {
    Session *session = play->connection->session;
    const Scene *scene = play->match_view.scene;
    vec2s offset;
    if (session->prediction.alive && !session->paused &&
        window_find_pointer(&play->context->window, &offset)) {
        Turn turn = pointer_steering_turn(&play->pointer, &session->prediction,
                                          &scene->poses[session->seat], scene->steady, offset);
        if (turn != TURN_NONE) {
            session_turn(session, turn, now);
        }
    }
}

static void follow_match(PlayScreen *play, Nanos now, float seconds) {
    Session *session = play->connection->session;
    const Match *match = &session->replica->match;
    if (play->context->options.autopilot) {
        autopilot_steer(&play->pilot, &play->ai, session, now);
    } else if (session->seat != SNAKE_NONE) {
        bool busy = play->chat.typing || play->screen.covered;
        Controls controls = play->context->controls;
        controls.in_quest = match_is_quest(match);
        controls.mouse_boosts = steers_by_mouse(play);
        steering_hold(&play->steering, session, play->match_view.scene, busy ? NULL : &controls,
                      now);
        if (!busy && steers_by_mouse(play)) {
            steer_by_mouse(play, now);
        }
    }
    bool out = match_rules(match)->one_life && match->playing && session->seat != SNAKE_NONE &&
               !match->world.snakes[session->seat].alive &&
               match->world.tick >= match->world.first_step;
    bool waiting = out && match->players[session->seat].tally.lasted == 0;
    play->seconds_out = out ? play->seconds_out + (waiting ? 2 * LINGER_SECONDS : seconds) : 0;
    play->watched = match_view_next_snake(match, play->watched, 0);
    if (session_is_running(session)) {
        play->confirmed_time = sync_clock_confirmed_time(&session->clock);
        // With no snake to steer there is nothing to be early for.
        play->player_time =
            is_watching(play) ? play->confirmed_time : sync_clock_player_time(&session->clock);
    }
}

// It begins once the player has a snake to look at.
static void count_down(PlayScreen *play, float seconds) {
    const Session *session = play->connection->session;
    bool due = play_screen_can_pause(play) && !play->first && !room_has_lobby(session->room) &&
               !play->context->options.autopilot && session_is_running(session) &&
               session->prediction.alive && !match_rules(&session->replica->match)->one_life;
    if (!play->screen.covered && (due || countdown_has_begun(&play->countdown))) {
        countdown_advance(&play->countdown, play->context, seconds);
    }
}

static void update(Screen *self, Nanos now, float seconds) {
    PlayScreen *play = (PlayScreen *)self;
    connection_update(play->connection, now);
    Session *session = play->connection->session;
    self->failure = self->failure.text[0] ? self->failure : play->connection->ending;
    if (!session) {
        return;
    }
    play->frame_seconds = glm_lerp(play->frame_seconds, seconds, 0.05f);
    session->extra_lead = (Nanos)(fminf(play->frame_seconds, MOST_EXTRA_LEAD_SECONDS) * SECOND);
    match_view_follow(&play->match_view, session->replica);
    if (play->match_view.scene) {
        follow_match(play, now, seconds);
        count_down(play, seconds);
    }
    bool in_lobby = play_screen_is_in_lobby(play);
    // The lobby hid it, and the rules may have changed.
    if (play->is_starting && play->rules.playing && play->match_view.scene) {
        mode_news_explain(&play->match_view.feed, play->match_view.scene);
    }
    play->is_starting = in_lobby || (play->is_starting && !play->rules.playing);
    note_record(play);
    session_pause(session, countdown_holds_game(&play->countdown) ||
                               (self->covered && play_screen_can_pause(play) && !in_lobby));
    if (!self->started && session->state == SESSION_PLAYING) {
        note_start(play);
    }
    self->still = (session->paused && self->covered) || self->failure.text[0];
    chat_box_update(&play->chat);
    self->wants_text = play->chat.typing;
}

static void draw(Screen *self, const Target *target, Nanos now, float seconds) {
    PlayScreen *play = (PlayScreen *)self;
    const Session *session = play->connection->session;
    SceneMoment moment = {SNAKE_NONE, .player_time = play->player_time,
                          .confirmed_time = play->confirmed_time, .seconds = seconds,
                          .aside = self->covered};
    Forecast next;
    if (play->match_view.scene) {
        moment.own = !is_watching(play);
        moment.followed = moment.own ? steering_snake(&play->steering, session) : play->watched;
        bool moves = session_is_running(session) || countdown_holds_game(&play->countdown);
        moment.pace = moves ? speed_pace(session->replica->match.speed) : 0;
    }
    if (play->match_view.scene && session->prediction.alive) {
        next = prediction_next_step(&session->prediction);
        moment.predicted = &session->prediction.now;
        moment.predicted_next = &next;
    }
    play->match_view.is_starting = play->is_starting;
    moment.steady = steers_by_mouse(play);
    match_view_draw(&play->match_view, &moment, session ? session->seat : SNAKE_NONE, target);
    if (!self->covered) {
        play_status_draw(play, now);
    }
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
    free(play);
}

static PlayScreen *create(Context *context, SessionOptions *options) {
    PlayScreen *play = alloc_zeroed(1, sizeof *play);
    play->screen = (Screen){handle_event, update, draw, report, destroy, play};
    play->context = context;
    play->match_view = match_view_of(context);
    play->watched = SNAKE_NONE;
    play->lessons.current = LESSON_NONE;
    play->ai.random.state = (uint64_t)clock_now();
    *options = (SessionOptions){.chat = &play->chat.log,
                                .on_snapshot = note_snapshot,
                                .on_tick = note_tick,
                                .context = play,
                                .on_saved = note_saved};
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
    play->lessons.current = request->teaches ? LESSON_STEER : LESSON_NONE;
    play->recorder = (ReplayRecorder){
        &context->storage, request->record.text[0] ? &context->fault : &context->toast.message,
        context->preferences.record_games && !context->options.autopilot};
    play->connection = context_connect(context, request, options);
    if (request->record.text[0]) {
        replay_recorder_open(&play->recorder, request->record.text, &play->connection->ending);
    }
    return play;
}
