// Users' text in any script, and an input method's composition.
#include "platform/text_input.h"
#include "render_support/offscreen_gl.h"
#include "ui/text_edit.h"

static int width_of(Canvas *canvas, const char *text) {
    return fonts_line(canvas->fonts, text, 20, false)->width;
}

TEST(letters_are_shaped_and_an_emoji_keeps_to_its_line) {
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    Canvas canvas;
    assert_true(canvas_init(&canvas, &gl.gpu, &(Error){0}));
    assert_in_range(fonts_line(canvas.fonts, "Hi 😀", 20, false)->height, 20, 30);
    // Joined Arabic letters are much narrower than they are alone.
    assert_true(width_of(&canvas, "ببببب") < 3 * width_of(&canvas, "ب"));
    canvas_free(&canvas);
    close_offscreen_gl(&gl);
}

TEST(a_composition_shows_until_it_becomes_text) {
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    Canvas canvas;
    assert_true(canvas_init(&canvas, &gl.gpu, &(Error){0}));
    TextInput input = {0};
    canvas.composition = input.composition;
    const SDL_Event events[] = {{.edit = {SDL_TEXTEDITING, .text = "nihongo"}},
                                {.text = {SDL_TEXTINPUT, .text = "日本語"}}};
    for (int i = 0; i < COUNT_OF(events); i++) {
        assert_int_equal(text_input_take_event(&input, &events[i]), i == 0);
        glBindFramebuffer(GL_FRAMEBUFFER, gl.target.framebuffer);
        glViewport(0, 0, PICTURE_WIDTH, PICTURE_HEIGHT);
        glClear(GL_COLOR_BUFFER_BIT);
        canvas_begin(&canvas, PICTURE_WIDTH, PICTURE_HEIGHT);
        text_edit_draw_caret(&canvas, v2(0, canvas.height / 2), (TextStyle){100, INK});
        uint8_t row[PICTURE_WIDTH][4];
        glReadPixels(0, PICTURE_HEIGHT / 2, PICTURE_WIDTH, 1, GL_RGBA, GL_UNSIGNED_BYTE, row);
        int bright = 0;
        for (int x = 0; x < PICTURE_WIDTH; x++) {
            if (row[x][0] > 128) {
                bright++;
            }
        }
        assert_int_equal(bright > 5, i == 0);
    }
    canvas_free(&canvas);
    close_offscreen_gl(&gl);
}

TEST(a_line_stays_in_its_box_and_in_the_picture) {
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    Canvas canvas;
    assert_true(canvas_init(&canvas, &gl.gpu, &(Error){0}));
    canvas_begin(&canvas, 1280, 720);
    const char *line = "A line that is much too long";
    TextStyle style = {.size = 20, .colour = INK};
    float whole = canvas_text_width(&canvas, style, line);
    assert_in_range(canvas_label(&canvas, (Box){110, 100, 110, 40}, style, "%s", line), 80, 110);
    assert_true(canvas_text(&canvas, v2(110, 200), style, "%s", line) == whole);
    assert_in_range(canvas_text(&canvas, v2(1180, 200), style, "%s", line), 70, 100);
    style.align = ALIGN_CENTRE;
    assert_in_range(canvas_text(&canvas, v2(40, 120), style, "%s", line), 50, 80);
    canvas_free(&canvas);
    close_offscreen_gl(&gl);
}

TEST(a_clip_with_no_room_in_it_is_no_error) {
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    Canvas canvas;
    assert_true(canvas_init(&canvas, &gl.gpu, &(Error){0}));
    canvas_begin(&canvas, 1280, 720);
    canvas_clip(&canvas, &(Box){100, 100, -20, -20});
    assert_int_equal(glGetError(), GL_NO_ERROR);
    canvas_free(&canvas);
    close_offscreen_gl(&gl);
}

RUN_TESTS(cmocka_unit_test(a_clip_with_no_room_in_it_is_no_error),
          cmocka_unit_test(a_line_stays_in_its_box_and_in_the_picture),
          cmocka_unit_test(letters_are_shaped_and_an_emoji_keeps_to_its_line),
          cmocka_unit_test(a_composition_shows_until_it_becomes_text))
