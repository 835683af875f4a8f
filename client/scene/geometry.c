#include "scene/geometry.h"

Stance stance_at(Shape shape, vec2s point, vec2s direction) {
    mat4s frame = shape_frame(shape, point);
    vec3s up = frame_up(frame);
    vec3s forward = unit3(glms_mat4_mulv3(frame, v3(direction.x, 0, direction.y), 0));
    return (Stance){
        point, direction,
        frame_of(cross3(up, forward), up, scale3(forward, length3(up)), frame_position(frame))};
}

Shape shape_at_rest(Topology topology, float width, float height) {
    Placement plain = {glms_mat4_identity()};
    return (Shape){(int)topology, (int)topology, plain, plain, 1, width, height};
}
