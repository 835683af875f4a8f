#include "scene/geometry.h"

Stance stance_at(Shape shape, vec2s point, vec2s direction) {
    mat4s frame = shape_frame(shape, point);
    vec3s up = frame_up(frame);
    vec3s forward = unit3(glms_mat4_mulv3(frame, v3(direction.x, 0, direction.y), 0));
    return (Stance){point, frame_of(cross3(up, forward), up, scale3(forward, length3(up)),
                                    frame_position(frame))};
}

Stance stance_on_segment(Shape shape, const Map *map, Segment segment, float along) {
    PathPoint path = piece_point(segment.entered_by, segment.left_by, along);
    vec2s corner = v2((float)map_x(map, segment.cell), (float)map_y(map, segment.cell));
    return stance_at(shape, glms_vec2_add(corner, path.offset), path.direction);
}
