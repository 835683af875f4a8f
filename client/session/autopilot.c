#include "session/autopilot.h"

void autopilot_steer(Autopilot *pilot, Mind *mind, Session *session, Nanos now) {
    const Prediction *prediction = &session->prediction;
    double time = sync_clock_player_time(&session->clock);
    double until_next_call = time - pilot->last_time;
    pilot->last_time = time;
    if (!prediction->alive || prediction->now.stopped) {
        return;
    }
    Tick step = forecast_next_step(&prediction->now);
    if (step != pilot->step) {
        // People press keys at any moment in a cell. A bot that always pressed early would make
        // the network look better than it is.
        double share = random_below(&mind->random, 1000) / 1000.0;
        *pilot = (Autopilot){step, false, time + share * ((double)step - time), time};
    }
    bool last_chance = time + 2 * until_next_call >= (double)step;
    if (pilot->decided || (time < pilot->moment && !last_chance)) {
        return;
    }
    pilot->decided = true;
    for (int i = 0; i < prediction->waiting.count; i++) {
        if (intent_is_turn(prediction->waiting.items[i])) {
            return;
        }
    }
    Decision decision = mind_decide(mind, &prediction->now, SKILL_HARD);
    if (decision.turn != TURN_NONE) {
        session_turn(session, decision.turn, now);
    }
    session_boost(session, decision.boost, now);
}
