#include "editor/icons.h"

// Each drawing is on a grid from 0 to 8 each way. It is paths with blanks between them, and a path
// is the x and y of each of its points. A path of one point is a dot.
static const char *const DRAWINGS[ICON_COUNT] = {
    [ICON_BRUSH] = "081560823708 1537 5173",
    [ICON_LINE] = "1771 17 71",
    [ICON_RECTANGLE] = "0181870701",
    [ICON_FILL] = "3064370430 0464 87",
    [ICON_PORTAL] = "10000818 70808878 2464 4264 4664",
    [ICON_SELECT] = "020020 608082 868868 280806 44",
    [ICON_PICK] = "080643 286508 2808 3276 5381",
    [ICON_HAND] = "4048 0484 314051 374857 130415 738475",
    [ICON_SCREEN] = "0181850501 2528 6568",
    [ICON_ARCH] = "181321405061 617378",
    [ICON_SYMMETRY] = "4048 22042622 62846662",
    [ICON_MORE] = "14 44 74",
    [ICON_BACK] = "8404 310437",
    [ICON_SETTINGS] = "0181 0484 0787 21 64 37",
    [ICON_UNDO] = "310335 03637485867737",
    [ICON_REDO] = "518355 83231405061757",
    [ICON_FLAT] = "0181870701 4147 0484",
    [ICON_FOLDED] = "03123151728385765737160503 23345463",
    [ICON_SEND] = "0380583503 3580",
    [ICON_PLAY] = "10841810",
    [ICON_STOP] = "1171771711",
    [ICON_COPY] = "0363680803 2320808565",
    [ICON_TURN] = "76573726151321405071 7183 808353",
    [ICON_MIRROR] = "4048 21072721 61876761",
    [ICON_NARROWER] = "0434 123416 8454 725476",
    [ICON_WIDER] = "0484 220426 628466",
    [ICON_TALLER] = "4048 224062 264866",
    [ICON_DELETE] = "0282 12286872 32305052",
    [ICON_DONE] = "043781",
};

static vec2s point_of(const char *digits, vec2s at, float size) {
    return add2(at, scale2(v2((float)(digits[0] - '4'), (float)(digits[1] - '4')), size / 9));
}

void icon_draw(Canvas *canvas, vec2s at, float size, Icon icon, vec4s colour) {
    const char *path = DRAWINGS[icon];
    float width = 0.09f * size;
    // Only these point along the way of reading.
    Facing before = canvas->facing;
    if (icon != ICON_BACK && icon != ICON_UNDO && icon != ICON_REDO) {
        canvas_face_as_picture(canvas, (Box){.x = at.x});
    }
    while (*path) {
        size_t length = strcspn(path, " ");
        if (length == 2) {
            canvas_disc(canvas, point_of(path, at, size), 1.4f * width, colour);
        }
        for (size_t i = 2; i < length; i += 2) {
            canvas_line(canvas, point_of(path + i - 2, at, size), point_of(path + i, at, size),
                        width, colour);
        }
        path += length + (path[length] == ' ');
    }
    canvas_face(canvas, before);
}
