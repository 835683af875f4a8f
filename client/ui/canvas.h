// Flat drawing over the picture, from the top left, in units that make the screen about 720 tall.
// Colours are as the screen shows them.
#pragma once

#include "base/bytes.h"
#include "platform/fonts.h"
#include "platform/language.h"
#include "scene/palette.h"
#include "system/text.h"
#include "system/translate.h"
#include "ui/layout.h"

#include <SDL.h>

typedef enum { MARK_PICTURE, MARK_CLIP, MARK_CARD, MARK_BOX, MARK_TEXT, MARK_SIGN } MarkKind;
typedef enum { LOGO_MARK, LOGO_NAME, LOGO_PART_COUNT } LogoPart;

// A menu in Arabic is laid out like any other, and drawn in a mirror. That moves text and images,
// but never reverses them. Starts as {0}.
typedef struct {
    bool is_mirrored;
    // What is drawn at an x of 0 appears here.
    float origin;
} Facing;

// Something that the canvas has just done, where it appears. A clip that has ended has the box of
// the whole picture.
typedef struct {
    MarkKind kind;
    Box box;
    // These are for text: what was asked for, and where.
    const char *text;
    vec2s at;
    bool backed;
    // The text did not fit, and ends in an ellipsis.
    bool is_cut;
    // The text is a row that had to end inside a word.
    bool breaks_word;
    bool lacks_glyph;
} Mark;

typedef struct {
    Gpu *gpu;
    Fonts *fonts;
    const Language *language;

    // Each is made when it is first drawn.
    GLuint portraits[PATTERN_COUNT];
    struct {
        GLuint texture;
        int height;
    } logos[LOGO_PART_COUNT];
    // While this is set, nothing is drawn or reported, so that a page can be laid out to find its
    // size.
    bool is_measuring;
    float pixels_per_unit;
    // The player's interface scale. It stops where the menus would no longer fit.
    float zoom;
    // For a phone: the fewest pixels to a unit at which text can be read and buttons hit, or 0.
    float least_scale;
    float width;
    float height;
    // All that is drawn is faded by this share. Each picture starts with 0.
    float fading;
    Facing facing;
    Box clip;
    // What an input method is composing, or NULL.
    const char *composition;
    // The text that was last drawn with the caret, and whether it is a password.
    const char *edited;
    bool edited_is_secret;
    // If this is set, each line of text that is drawn is added to it, so that a test can read a
    // page.
    Bytes *transcript;
    // If this is set, it is told of each mark, so that a test can check a layout.
    void (*observe)(void *observer, const Mark *mark);
    void *observer;
    // If this is set, it is told each whole text, and what pictures mean, for a screen reader.
    void (*listen)(void *listener, Box box, const char *text);
    void *listener;
} Canvas;

// In a mirror, left is right.
typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef struct {
    float size;
    vec4s colour;
    Align align;
    bool bold;
    // A longer line ends in an ellipsis. 0 is no limit.
    float most_width;
    // The text gets a plate, for when it has only the world behind it.
    bool backed;
} TextStyle;

// The canvas is never smaller than this, but on a phone that is held upright or has its keyboard
// up.
enum { CANVAS_LEAST_WIDTH = 640, CANVAS_UPRIGHT_WIDTH = 420, CANVAS_LEAST_HEIGHT = 360 };

bool canvas_init(Canvas *canvas, Gpu *gpu, Error *error);
void canvas_free(Canvas *canvas);

// Sizes are in pixels. The first only works out the scale, which the second does too.
void canvas_set_size(Canvas *canvas, int width, int height);
void canvas_begin(Canvas *canvas, int width, int height);
// This is for a picture that is not the window's.
void canvas_begin_at_scale(Canvas *canvas, int width, int height, float pixels_per_unit);

// Until it is called with NULL, nothing is drawn outside the box.
void canvas_clip(Canvas *canvas, const Box *box);

// Tells any observer of the mark.
void canvas_report(const Canvas *canvas, Mark mark);
// Returns false for a box that is out of sight, or while the canvas only measures.
bool canvas_can_show(const Canvas *canvas, Box box);

// Draws nothing. It gives a screen reader the words for a picture in the box.
void canvas_tell(const Canvas *canvas, Box box, const char *text);

// Both decide how the contents of the box are drawn, and leave the box in its place. The first is
// for words and their widgets, which run as the language does. The second is for a picture, which
// is never mirrored. Both return the facing to go back to.
Facing canvas_face_as_text(Canvas *canvas, Box box);
Facing canvas_face_as_picture(Canvas *canvas, Box box);
void canvas_face(Canvas *canvas, Facing facing);
// Returns where a part of a menu appears, as it does in a form. It is its own inverse.
Box canvas_place_of_widget(const Canvas *canvas, Box box);

// Moves each edge to the nearest whole pixel, where it is sharp.
Box canvas_on_pixels(const Canvas *canvas, Box box);

void canvas_box(Canvas *canvas, Box box, float radius, vec4s colour);
// The edge is inside the box, and at least a pixel wide.
void canvas_edged_box(Canvas *canvas, Box box, float radius, vec4s colour, float edge_width,
                      vec4s edge_colour);
// Draws a card of paper, with a corner turned down if it is large. Text on it is in one of the
// inks.
void canvas_card(Canvas *canvas, Box box);
// Draws a disc outlined in ink, as large as fits in the middle of the box.
void canvas_swatch(Canvas *canvas, Box box, vec4s colour);
// Draws a filled triangle that points along `direction`, which has a length of 1.
void canvas_triangle(Canvas *canvas, vec2s tip, vec2s direction, float length, float base,
                     vec4s colour);
void canvas_image(Canvas *canvas, Box box, GLuint texture, vec4s tint);
// Stretches rows of RGBA over the box, with sharp edges.
void canvas_pixels(Canvas *canvas, Box box, int columns, int rows, const uint8_t *colours,
                   vec4s tint);
// Draws them as squares of one size, as large as fit in the middle of the box.
// Returns the part of the box that they fill.
Box canvas_squares(Canvas *canvas, Box box, int columns, int rows, const uint8_t *colours,
                   vec4s tint);

// A rounded box that is part of a picture, and not of the layout.
typedef struct {
    vec2s middle;
    vec2s size;
    // It is turned this far clockwise, in radians.
    float angle;
    float radius;
    vec4s colour;
    float edge_width;
    vec4s edge_colour;
} Scrap;

void canvas_scrap(Canvas *canvas, Scrap scrap);
void canvas_square(Canvas *canvas, vec2s middle, float side, float radius, vec4s colour);
// The radius is the outer one.
void canvas_ring(Canvas *canvas, vec2s centre, float radius, float width, vec4s colour);
// Draws a bold letter or number that is part of a picture.
void canvas_sign(Canvas *canvas, vec2s middle, float size, vec4s colour, const char *text);
// Draws a few bold words on a plate, as near the point as leaves them wholly in the picture.
void canvas_tag(Canvas *canvas, vec2s middle, float size, vec4s colour, const char *text);
void canvas_disc(Canvas *canvas, vec2s centre, float radius, vec4s colour);
void canvas_line(Canvas *canvas, vec2s from, vec2s to, float width, vec4s colour);
// This is for text that follows a point. `at.y` is the middle of the line. A line that would leave
// the picture or the clip gets smaller letters, and then an ellipsis. Returns its width.
float canvas_text(Canvas *canvas, vec2s at, TextStyle style, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
// Draws a label midway down the box, at the side that the style gives. One that is too long gets
// smaller letters, then more rows if the box is tall enough, and then an ellipsis. A box with no
// room gets nothing. Returns its width.
float canvas_label(Canvas *canvas, Box box, TextStyle style, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
// Returns the height that a label needs in this width, for at most three rows.
float canvas_label_height(Canvas *canvas, float width, TextStyle style, const char *text);
float canvas_text_width(Canvas *canvas, TextStyle style, const char *text);
// Returns the text as it would be drawn within the style's `most_width`.
Text canvas_shortened(Canvas *canvas, TextStyle style, const char *text);
// Returns the least width in which a label keeps each of its words whole.
float canvas_least_width(Canvas *canvas, TextStyle style, const char *text);
// The arrow is a chevron, with no shaft.
void canvas_arrow(Canvas *canvas, vec2s tip, vec2s direction, float size, vec4s colour);

enum { PARAGRAPH_MOST_ROWS = 8 };

typedef struct {
    char rows[PARAGRAPH_MOST_ROWS][LINE_CAPACITY];
    int count;
    float width;
} Paragraph;

// Breaks the text into rows of at most the style's `most_width`, between words where it can.
Paragraph canvas_wrap(Canvas *canvas, TextStyle style, const char *text);

// This is the height of a box that holds one line.
static inline float line_height(TextStyle style) {
    return 1.4f * style.size;
}

// Wraps the text to the space, and cuts its rows off the top, followed by the gap. The last row
// that there is room for ends in an ellipsis if more is left.
void canvas_wrapped(Canvas *canvas, Box *space, TextStyle style, float gap, const char *text);
// Returns the height that the text needs when it is wrapped to the width.
float canvas_wrapped_height(Canvas *canvas, float width, TextStyle style, const char *text);

// Where a point of the world's picture is, from its place in clip space.
static inline vec2s canvas_from_clip(const Canvas *canvas, vec4s clip) {
    return v2(canvas->width * (0.5f + 0.5f * clip.x / clip.w),
              canvas->height * (0.5f - 0.5f * clip.y / clip.w));
}

// At a large interface scale, there is room for less.
static inline bool canvas_is_small(const Canvas *canvas) {
    return canvas->width < 880 || canvas->height < 540;
}

static inline vec4s faded(vec4s colour, float share) {
    colour.w *= share;
    return colour;
}
