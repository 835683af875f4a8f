// Users' text in any script, and an input method's composition.
#include "platform/scripts.h"
#include "platform/text_input.h"
#include "render_support/offscreen_gl.h"
#include "ui/text_edit.h"

static int width_of(Canvas *canvas, const char *text) {
    return fonts_line(canvas->fonts, canvas->language, text, 20, false)->width;
}

TEST(letters_are_shaped_and_an_emoji_keeps_to_its_line) {
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    Canvas canvas;
    assert_true(canvas_init(&canvas, &gl.gpu, &(Error){0}));
    assert_in_range(fonts_line(canvas.fonts, canvas.language, "Hi 😀", 20, false)->height, 20, 30);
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
        text_edit_draw_caret(&canvas, (Box){.y = canvas.height / 2}, (TextStyle){100, INK}, "");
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
    assert_in_range(canvas_label(&canvas, (Box){110, 100, 110, 30}, style, "%s", line), 80, 110);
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

static Text with_breaks(const char *text) {
    Text parts = {0};
    for (int from = 0; text[from];) {
        int to = script_next_break(text, from);
        text_append(&parts, "%s%.*s", from ? "|" : "", to - from, text + from);
        from = to;
    }
    return parts;
}

TEST(a_row_starts_with_no_closing_mark_or_small_kana) {
    assert_string_equal(with_breaks("Ein  Online-Spiel, -3 a\u00a0b").text,
                        "Ein  |Online-|Spiel, |-3 |a\u00a0b");
    assert_string_equal(with_breaks("Prêt ? Шар — еда").text, "Prêt ? |Шар — |еда");
    assert_string_equal(with_breaks("「ショート」を押す。あと12手、Enterで！").text,
                        "「ショー|ト」|を|押|す。|あ|と|12手、|Enter|で！");
    assert_string_equal(with_breaks("按“开始”，然后（可选）").text, "按|“开|始”，|然|后|（可|选）");
}

TEST(no_row_is_too_wide_or_ends_inside_a_cluster) {
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    Canvas canvas;
    assert_true(canvas_init(&canvas, &gl.gpu, &(Error){0}));
    canvas_begin(&canvas, 1280, 720);
    const char *const clusters[] = {"e\u0301\u0323", "🇯🇵", "か\u3099", "👩\u200d👧"};
    for (int i = 0; i < COUNT_OF(clusters); i++) {
        Text text = {0};
        for (int count = 0; count < 12; count++) {
            text_append(&text, "%s", clusters[i]);
        }
        for (int width = 60; width < 120; width += 7) {
            TextStyle style = {.size = 20, .most_width = (float)width};
            Paragraph paragraph = canvas_wrap(&canvas, style, text.text);
            assert_true(paragraph.count > 1);
            for (int row = 0; row < paragraph.count; row++) {
                assert_int_equal(strlen(paragraph.rows[row]) % strlen(clusters[i]), 0);
                assert_in_range(width_of(&canvas, paragraph.rows[row]), 1, width);
            }
        }
    }
    canvas_free(&canvas);
    close_offscreen_gl(&gl);
}

// Returns the middle of the ink in the line's texture, as a share of its width.
static float middle_of_ink(Canvas *canvas, const char *text) {
    const Line *line = fonts_line(canvas->fonts, canvas->language, text, 20, false);
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           fonts_texture(canvas->fonts, line), 0);
    uint8_t(*pixels)[4] = alloc_zeroed((size_t)line->width * (size_t)line->height, 4);
    glReadPixels(0, 0, line->width, line->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    float ink = 0;
    float moment = 0;
    for (int i = 0; i < line->width * line->height; i++) {
        ink += (float)pixels[i][3];
        moment += (float)(pixels[i][3] * (i % line->width));
    }
    free(pixels);
    glDeleteFramebuffers(1, &framebuffer);
    return moment / ink / (float)line->width;
}

// The M's have nearly all of the ink, and so show where they are.
TEST(an_arabic_sentence_starts_at_the_right_and_keeps_an_address_in_order) {
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    Canvas canvas;
    assert_true(canvas_init(&canvas, &gl.gpu, &(Error){0}));
    assert_true(middle_of_ink(&canvas, "MM          ا") < 0.4f);
    canvas.language = language_find("ar");
    assert_true(middle_of_ink(&canvas, "MM          ا") > 0.6f);
    assert_true(middle_of_ink(&canvas, "MM          i") < 0.4f);
    assert_true(middle_of_ink(&canvas, "ا ''''''''''''MMM") > 0.55f);
    assert_true(middle_of_ink(&canvas, "ا MMM''''''''''''") < 0.45f);
    assert_int_equal(width_of(&canvas, "ا MM"), width_of(&canvas, "MM ا"));
    canvas_free(&canvas);
    close_offscreen_gl(&gl);
}

TEST(keys_belong_to_the_input_method_while_it_composes) {
    TextInput input = {0};
    const SDL_Event enter = {.key = {SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_RETURN}};
    const SDL_Event endings[] = {
        {.text = {SDL_TEXTINPUT, .text = "日本"}},
        {.edit = {SDL_TEXTEDITING, .text = ""}},
        {.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}}};
    for (int i = 0; i < COUNT_OF(endings); i++) {
        text_input_take_event(&input, &(SDL_Event){.edit = {SDL_TEXTEDITING, .text = "にほん"}});
        assert_true(text_input_take_event(&input, &enter));
        text_input_take_event(&input, &endings[i]);
        assert_false(text_input_take_event(&input, &enter));
    }
}

RUN_TESTS(cmocka_unit_test(a_row_starts_with_no_closing_mark_or_small_kana),
          cmocka_unit_test(no_row_is_too_wide_or_ends_inside_a_cluster),
          cmocka_unit_test(an_arabic_sentence_starts_at_the_right_and_keeps_an_address_in_order),
          cmocka_unit_test(keys_belong_to_the_input_method_while_it_composes),
          cmocka_unit_test(a_clip_with_no_room_in_it_is_no_error),
          cmocka_unit_test(a_line_stays_in_its_box_and_in_the_picture),
          cmocka_unit_test(letters_are_shaped_and_an_emoji_keeps_to_its_line),
          cmocka_unit_test(a_composition_shows_until_it_becomes_text))
