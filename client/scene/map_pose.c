#include "scene/map_pose.h"

MapPose map_pose_facing(vec2s origin, vec2s forward, bool mirrored) {
    return (MapPose){origin, scale2(v2(-forward.y, forward.x), mirrored ? -1 : 1), forward};
}

static vec2s carried(vec2s vector, const MapPose *near, const MapPose *far) {
    return add2(scale2(far->right, dot2(vector, near->right)),
                scale2(far->forward, dot2(vector, near->forward)));
}

MapPose map_pose_through(MapPose map_pose, const Map *map, Cell cell, Side side, Link link) {
    MapPose near = map_pose_facing(side_middle(map, cell, side), side_vector((int)side), false);
    MapPose far = map_pose_facing(side_middle(map, link.cell, link.entry),
                                  side_vector((int)side_opposite(link.entry)), link.mirrored);
    return (MapPose){add2(far.origin, carried(sub2(map_pose.origin, near.origin), &near, &far)),
                     carried(map_pose.right, &near, &far), carried(map_pose.forward, &near, &far)};
}

mat4s map_pose_axes(const MapPose *map_pose) {
    return frame_of(v3(map_pose->right.x, 0, -map_pose->forward.x), v3(0, 1, 0),
                    v3(map_pose->right.y, 0, -map_pose->forward.y), v3(0, 0, 0));
}
