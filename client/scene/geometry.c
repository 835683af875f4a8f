#include "scene/geometry.h"

Stance stance_at(Shape shape, vec2s point, vec2s direction) {
    mat4s frame = shape_frame(shape, point);
    vec3s up = frame_up(frame);
    vec3s forward = unit3(glms_mat4_mulv3(frame, v3(direction.x, 0, direction.y), 0));
    return (Stance){.point = point,
                    .direction = direction,
                    .frame = frame_of(cross3(up, forward), up, scale3(forward, length3(up)),
                                      frame_position(frame))};
}

Shape shape_at_rest(Topology topology, float width, float height) {
    return (Shape){.surface = (int)topology,
                   .placement = {.transform = glms_mat4_identity()},
                   .curl = 1,
                   .width = width,
                   .height = height};
}

MapPose map_pose_facing(vec2s origin, vec2s forward, bool mirrored) {
    vec2s right = scale2(v2(-forward.y, forward.x), mirrored ? -1 : 1);
    return (MapPose){.origin = origin, .right = right, .forward = forward};
}

static vec2s carried(vec2s vector, const MapPose *near, const MapPose *far) {
    return add2(scale2(far->right, dot2(vector, near->right)),
                scale2(far->forward, dot2(vector, near->forward)));
}

MapPose map_pose_through(MapPose map_pose, const Map *map, Cell cell, Side side, Link link) {
    MapPose near = map_pose_facing(side_middle(map, cell, side), side_vector((int)side), false);
    MapPose far = map_pose_facing(side_middle(map, link.cell, link.entry),
                                  side_vector((int)side_opposite(link.entry)), link.mirrored);
    return (MapPose){
        .origin = add2(far.origin, carried(sub2(map_pose.origin, near.origin), &near, &far)),
        .right = carried(map_pose.right, &near, &far),
        .forward = carried(map_pose.forward, &near, &far),
    };
}

mat4s map_pose_axes(const MapPose *map_pose) {
    return frame_of(v3(map_pose->right.x, 0, -map_pose->forward.x), v3(0, 1, 0),
                    v3(map_pose->right.y, 0, -map_pose->forward.y), v3(0, 0, 0));
}
