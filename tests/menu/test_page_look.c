// The web page has the game's own colours and logo, in files that the build copies as they are.
#include "app_support/home.h"
#include "ui/logo.h"

static Text hex_of(vec4s colour) {
    return text_of("#%02lx%02lx%02lx", lrintf(255 * colour.x), lrintf(255 * colour.y),
                   lrintf(255 * colour.z));
}

// Returns the file's text, which the caller frees.
static Bytes read_page_file(const char *name) {
    Bytes text = {0};
    Error error;
    if (!file_read(path_of("%s/%s", PAGE_DIRECTORY, name).text, 1 << 20, &text, &error)) {
        fail_msg("%s", error.text);
    }
    bytes_put_fixed(&text, 0, 1);
    return text;
}

static void assert_has(const Bytes *file, Text line) {
    if (!strstr((const char *)file->data, line.text)) {
        fail_msg("the page lacks %s", line.text);
    }
}

TEST(the_pages_colours_are_the_palettes_and_it_has_no_others) {
    const struct {
        const char *name;
        vec4s colour;
    } roles[] = {{"panel", PANEL},         {"well", WELL},   {"crease", CREASE}, {"ink", INK},
                 {"faint-ink", FAINT_INK}, {"alarm", ALARM}, {"accent", ACCENT}};
    Bytes style = read_page_file("page.css");
    for (int i = 0; i < COUNT_OF(roles); i++) {
        assert_has(&style, text_of("--%s: %s;", roles[i].name, hex_of(roles[i].colour).text));
    }
    int colours = 0;
    for (const char *at = (const char *)style.data; (at = strchr(at, '#')); at++) {
        size_t digits = strspn(at + 1, "0123456789abcdefABCDEF");
        if (digits >= 3 && strchr(";,) ", at[1 + digits])) {
            colours++;
        }
    }
    assert_int_equal(colours, COUNT_OF(roles));
    Bytes page = read_page_file("index.html");
    assert_has(&page, text_of("\"theme-color\" content=\"%s\"", hex_of(WELL).text));
    bytes_free(&page);
    bytes_free(&style);
}

static Bytes svg_of(LogoPart part) {
    Logo logo = logo_of(part);
    Bytes svg = {0};
    bytes_print(&svg, "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %g %g\">\n",
                (double)logo.size.x, (double)logo.size.y);
    for (const Facet *facet = logo.facets; facet < logo.facets + logo.count; facet++) {
        bytes_print(&svg, "  <polygon fill=\"%s\" points=\"", hex_of(facet->colour).text);
        for (int i = 0; i < facet->count; i++) {
            bytes_print(&svg, "%s%g,%g", i ? " " : "", (double)facet->corners[i].x,
                        (double)facet->corners[i].y);
        }
        bytes_print(&svg, "\"/>\n");
    }
    bytes_print(&svg, "</svg>\n");
    return svg;
}

static void assert_file_shows(const char *name, LogoPart part) {
    Bytes wanted = svg_of(part);
    Bytes found = read_page_file(name);
    if (found.size != wanted.size + 1 || memcmp(found.data, wanted.data, wanted.size) != 0) {
        Path copy = path_of("%s/%s", OUTPUT_DIRECTORY, name);
        assert_true(file_replace(copy.text, wanted.data, wanted.size, &(Error){0}));
        fail_msg("%s is not what the game draws; copy %s to %s", name, copy.text, PAGE_DIRECTORY);
    }
    bytes_free(&found);
    bytes_free(&wanted);
}

TEST(the_icon_is_the_games_mark) {
    assert_file_shows("icon.svg", LOGO_MARK);
}

TEST(the_name_on_the_page_is_the_games_own) {
    assert_file_shows("name.svg", LOGO_NAME);
}

// A facet that is not convex and clockwise would be whole in the SVG, and clipped in the game.
TEST(every_facet_of_the_logo_is_convex_and_clockwise) {
    for (LogoPart part = LOGO_MARK; part < LOGO_PART_COUNT; part++) {
        Logo logo = logo_of(part);
        for (const Facet *facet = logo.facets; facet < logo.facets + logo.count; facet++) {
            for (int i = 0; i < facet->count; i++) {
                vec2s corner = facet->corners[(i + 1) % facet->count];
                vec2s next = facet->corners[(i + 2) % facet->count];
                assert_true(glms_vec2_cross(sub2(corner, facet->corners[i]), sub2(next, corner)) >
                            0);
            }
        }
    }
}

RUN_TESTS(TEST_AT_HOME(the_pages_colours_are_the_palettes_and_it_has_no_others),
          TEST_AT_HOME(the_icon_is_the_games_mark),
          TEST_AT_HOME(the_name_on_the_page_is_the_games_own),
          TEST_AT_HOME(every_facet_of_the_logo_is_convex_and_clockwise))
