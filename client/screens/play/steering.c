#include "play/steering.h"

static const float DEAD_ZONE = 0.04f;
static const float SIDE_ZONE = 0.2f;
// Without this margin, a pointer near a diagonal would make the snake zigzag at every tremor.
static const float CLEAR_LEAD = 1.15f;

static bool has_turn(const IntentQueue *queue) {
    for (int i = 0; i < queue->count; i++) {
        if (intent_is_turn(queue->items[i])) {
            return true;
        }
    }
    return false;
}

Turn steering_turn_towards(const Prediction *prediction, const SnakePose *pose, int quarters) {
    Forecast path = prediction->now;
    IntentQueue waiting = prediction->waiting;
    for (int ticks = 0; ticks < FORECAST_MOST_STEPS; ticks++) {
        if (!has_turn(&waiting)) {
            break;
        }
        forecast_tick_with(&path, &waiting);
    }
    int change = (quarters - snake_pose_facing(pose, &path)) & 3;
    if (change == 1) {
        return TURN_RIGHT;
    }
    return change == 3 ? TURN_LEFT : TURN_NONE;
}

// The snake turns once each time that the pointer comes to a side of the screen.
static Turn turn_at_side(PointerSteering *pointer, vec2s offset) {
    Turn side = TURN_NONE;
    if (fabsf(offset.x) >= SIDE_ZONE) {
        side = offset.x < 0 ? TURN_LEFT : TURN_RIGHT;
    }
    if (side == pointer->side) {
        return TURN_NONE;
    }
    pointer->side = side;
    return side;
}

Turn steering_turn_to_pointer(PointerSteering *pointer, const Prediction *prediction,
                              const SnakePose *pose, bool steady, vec2s offset) {
    if (!steady) {
        return turn_at_side(pointer, offset);
    }
    if (has_turn(&prediction->waiting) || glms_vec2_norm(offset) < DEAD_ZONE) {
        return TURN_NONE;
    }
    Side facing = (Side)(snake_pose_facing(pose, &prediction->now) & 3);
    float ahead = offset.x * (float)side_dx(facing) + offset.y * (float)side_dy(facing);
    float right = offset.y * (float)side_dx(facing) - offset.x * (float)side_dy(facing);
    if (fabsf(right) < CLEAR_LEAD * ahead) {
        return TURN_NONE;
    }
    return right < 0 ? TURN_LEFT : TURN_RIGHT;
}
