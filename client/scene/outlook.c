#include "scene/outlook.h"

Outlook outlook_facing(vec2s origin, vec2s forward, bool mirrored) {
    return (Outlook){origin, scale2(v2(-forward.y, forward.x), mirrored ? -1 : 1), forward};
}

static vec2s carried(vec2s vector, const Outlook *near, const Outlook *far) {
    return add2(scale2(far->right, dot2(vector, near->right)),
                scale2(far->forward, dot2(vector, near->forward)));
}

Outlook outlook_through(Outlook outlook, const Map *map, Cell cell, Side side, Link link) {
    Outlook near = outlook_facing(side_middle(map, cell, side), side_vector((int)side), false);
    Outlook far = outlook_facing(side_middle(map, link.cell, link.entry),
                                 side_vector((int)side_opposite(link.entry)), link.mirrored);
    return (Outlook){add2(far.origin, carried(sub2(outlook.origin, near.origin), &near, &far)),
                     carried(outlook.right, &near, &far), carried(outlook.forward, &near, &far)};
}

mat4s outlook_axes(const Outlook *outlook) {
    return frame_of(v3(outlook->right.x, 0, -outlook->forward.x), v3(0, 1, 0),
                    v3(outlook->right.y, 0, -outlook->forward.y), v3(0, 0, 0));
}
