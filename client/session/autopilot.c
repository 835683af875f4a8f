#include "session/autopilot.h"

bool autopilot_has_turned(const Session *session) {
    const IntentQueue *waiting = &session->prediction.waiting;
    for (int i = 0; i < waiting->count; i++) {
        if (intent_is_turn(waiting->items[i])) {
            return true;
        }
    }
    return false;
}

bool autopilot_is_due(Autopilot *pilot, Random *random, const Session *session, double margin) {
    const Prediction *prediction = &session->prediction;
    double time = sync_clock_player_time(&session->clock);
    if (!prediction->alive || prediction->now.stopped) {
        return false;
    }
    Tick step = forecast_next_step(&prediction->now);
    if (step != pilot->step) {
        // People press keys at any moment in a cell. A bot that always pressed early would make
        // the network look better than it is.
        double share = random_below(random, 1000) / 1000.0;
        *pilot = (Autopilot){.step = step,
                             .moment = time + share * ((double)step - time),
                             .last_time = time,
                             .plan = pilot->plan};
    }
    if (pilot->decided || (time < pilot->moment && time + margin < (double)step)) {
        return false;
    }
    pilot->decided = true;
    return !autopilot_has_turned(session);
}

void autopilot_obey(Session *session, Decision decision, Nanos now) {
    if (decision.fire) {
        session_fire(session, now);
    }
    if (decision.turn != TURN_NONE) {
        session_turn(session, decision.turn, now);
    }
    session_boost(session, decision.boost, now);
}

void autopilot_steer(Autopilot *pilot, BotAi *ai, Session *session, Nanos now) {
    double time = sync_clock_player_time(&session->clock);
    double until_next_call = time - pilot->last_time;
    pilot->last_time = time;
    if (autopilot_is_due(pilot, &ai->random, session, 2 * until_next_call)) {
        autopilot_obey(session,
                       bot_ai_decide(ai, &session->prediction.now, SKILL_HARD, &pilot->plan), now);
    }
}
