#include "screens/pointer_steering.h"

static const float DEAD_ZONE = 0.04f;
static const float SIDE_ZONE = 0.2f;
// Or a pointer near a diagonal would make the snake zigzag at every tremor.
static const float CLEAR_LEAD = 1.15f;

static bool has_turn_waiting(const Prediction *prediction) {
    bool found = false;
    for (int i = 0; i < prediction->waiting.count; i++) {
        found |= intent_is_turn(prediction->waiting.items[i]);
    }
    return found;
}

Turn pointer_steering_turn(PointerSteering *pointer, const Prediction *prediction,
                           const SnakePose *pose, bool steady, vec2s offset) {
    if (!steady) {
        Turn before = pointer->side;
        pointer->side =
            fabsf(offset.x) < SIDE_ZONE ? TURN_NONE : (offset.x < 0 ? TURN_LEFT : TURN_RIGHT);
        return pointer->side == before ? TURN_NONE : pointer->side;
    }
    if (has_turn_waiting(prediction) || glms_vec2_norm(offset) < DEAD_ZONE) {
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
