#include "screens/play_screen.h"

#include "base/alloc.h"
#include "screens/play_status.h"
#include "system/log.h"

// A key is read up to a frame after the picture that it answers. More lead than this would hurt
// more than a late turn does.
static const float MOST_EXTRA_LEAD_SECONDS = 0.035f;
// Time to see what happened, before the camera moves to someone else.
static const float LINGER_SECONDS = 2.5f;

static bool is_watching(const PlayScreen *play) {
    return play->connection->session->seat == SNAKE_NONE || play->seconds_out > LINGER_SECONDS;
}

static bool handle_chat(PlayScreen *play, const SDL_Event *event, Nanos now) {
    ChatInput input = chat_box_handle_event(&play->chat, event, now);
    if (input == CHAT_SUBMITTED && !session_say(play->connection->session, play->chat.draft)) {
        chat_log_note(&play->chat.log, now, "Not connected, so this was not sent: %s",
                      play->chat.draft);
    }
    return input != CHAT_IGNORED;
}

static bool handle_event(Screen *self, const SDL_Event *event, Nanos now) {
    PlayScreen *play = (PlayScreen *)self;
    Session *session = play->connection->session;
    const Scene *scene = play->match_view.scene;
    const Controls *controls = &play->context->controls;
    if (!scene || handle_chat(play, event, now)) {
        return scene;
    }
    Action action = controls_action_of(controls, event);
    if (!match_is_quest(scene->match) && event_is_button(event, ACTIONS[ACTION_FIRE].button)) {
        action = ACTION_FIRE;
    }
    bool confirms = event_is_key(event, SDL_SCANCODE_RETURN) ||
                    event_is_key(event, SDL_SCANCODE_KP_ENTER) ||
                    event_is_button(event, SDL_CONTROLLER_BUTTON_A);
    if (confirms && match_is_quest(scene->match) && !scene->match->playing) {
        session_send_quest_command(session, (QuestCommand){QUEST_NEXT});
    } else if (match_is_quest(scene->match) &&
               (action == ACTION_HINT || event_is_button(event, ACTIONS[ACTION_HINT].button))) {
        play->shows_hint ^= true;
        context_trace(play->context, "hint", play->shows_hint ? "shown" : "hidden");
    } else if (action == ACTION_CHAT && !play_screen_can_pause(play)) {
        chat_box_open(&play->chat);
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

static void note_snapshot(void *context, const Replica *replica, int seat) {
    PlayScreen *play = context;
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
    replay_recorder_note_tick(&play->recorder, replica);
    follow_lessons(play, replica);
    play->win.value = replica->match.playing ? 0 : play->win.value;
}

static void note_saved(void *context, const Saved *saved) {
    PlayScreen *play = context;
    match_view_follow(&play->match_view, play->connection->session->replica);
    play_status_note_saved(play, saved);
}

static void note_start(PlayScreen *play) {
    const Session *session = play->connection->session;
    const PlayRequest *request = &play->connection->request;
    play->screen.started = true;
    if (session_arena_code(session)[0] && !play_screen_can_pause(play)) {
        log_line("this private arena's code is %s", session_arena_code(session));
    }
    if (!play_request_is_local(request)) {
        servers_remember(play->context->preferences.recent, request->server.text);
        context_commit_preferences(play->context);
    }
}

static void follow_match(PlayScreen *play, Nanos now, float seconds) {
    Session *session = play->connection->session;
    const Match *match = &session->replica->match;
    if (play->context->options.autopilot) {
        autopilot_steer(&play->pilot, &play->ai, session, now);
    } else if (session->seat != SNAKE_NONE) {
        bool busy = play->chat.typing || play->screen.covered;
        steering_hold(&play->steering, session, play->match_view.scene,
                      busy ? NULL : &play->context->controls, now);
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
    bool due = play_screen_can_pause(play) && !play->context->options.autopilot &&
               session_is_running(session) && session->prediction.alive &&
               !match_rules(&session->replica->match)->one_life;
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
    session_pause(session, countdown_holds_game(&play->countdown) ||
                               (self->covered && play_screen_can_pause(play)));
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
    connection_end(play->connection);
    bot_ai_free(&play->ai);
    free(play);
}

PlayScreen *play_screen_create(Context *context, const PlayRequest *request) {
    PlayScreen *play = alloc_zeroed(1, sizeof *play);
    play->screen = (Screen){handle_event, update, draw, report, destroy};
    play->context = context;
    play->match_view = match_view_of(context);
    play->watched = SNAKE_NONE;
    play->lessons.current = request->teaches ? LESSON_STEER : LESSON_NONE;
    play->ai.random.state = (uint64_t)clock_now();
    play->recorder = (ReplayRecorder){
        &context->storage, request->record.text[0] ? &context->fault : &context->toast.message,
        context->preferences.record_games && !context->options.autopilot};
    play->connection = context_connect(context, request,
                                       (SessionOptions){.chat = &play->chat.log,
                                                        .on_snapshot = note_snapshot,
                                                        .on_tick = note_tick,
                                                        .context = play,
                                                        .on_saved = note_saved});
    if (request->record.text[0]) {
        replay_recorder_open(&play->recorder, request->record.text, &play->connection->ending);
    }
    return play;
}

PlayScreen *play_screen_from(Screen *screen) {
    return screen && screen->destroy == destroy ? (PlayScreen *)screen : NULL;
}
