// Commands and notices: as bytes, as they are typed, and in words.
#include "ai/bot_ai.h"
#include "protocol/messages.h"
#include "session/chat_log.h"
#include "session/command_syntax.h"
#include "support/fixtures.h"

#include <string.h>

// Fills the whole of it on some calls, so that the longest messages are tried too.
static void random_text(Random *random, char *text, int capacity) {
    int size = random_below(random, 2) ? capacity - 1 : random_below(random, capacity);
    for (int i = 0; i < size; i++) {
        text[i] = (char)('!' + random_below(random, '~' - '!' + 1));
    }
    text[size] = '\0';
}

static Command random_command(Random *random, CommandKind kind) {
    Command command = {.kind = kind};
    switch (command_arguments(kind)) {
    case ARGUMENTS_PLAYER:
        command.player = UINT32_MAX - (uint32_t)random_below(random, INT32_MAX);
        random_text(random, command.name, sizeof command.name);
        random_text(random, command.text, sizeof command.text);
        command.seconds = random_below(random, LONGEST_DURATION_DAYS * 86400 + 1);
        break;
    case ARGUMENTS_REASON:
        random_text(random, command.text, sizeof command.text);
        break;
    case ARGUMENTS_MAPS:
        command.map_count = random_below(random, MOST_LOBBY_MAPS + 1);
        for (int i = 0; i < command.map_count; i++) {
            random_text(random, command.maps[i], sizeof command.maps[i]);
        }
        break;
    case ARGUMENTS_SETTING:
        random_text(random, command.name, sizeof command.name);
        command.value = random_below(random, INT32_MAX);
        break;
    case ARGUMENTS_PROFILE:
        random_text(random, command.name, sizeof command.name);
        command.colour = random_below(random, COLOUR_COUNT + 1);
        command.skin = random_below(random, SKIN_COUNT);
        break;
    case ARGUMENTS_SWITCH:
        command.value = random_below(random, 2);
        break;
    case ARGUMENTS_NONE:
        break;
    }
    return command;
}

static Text describe(const Command *command) {
    Text text = text_of("kind %d, player %x, name '%s', text '%s', seconds %d, value %d, maps",
                        command->kind, command->player, command->name, command->text,
                        command->seconds, command->value);
    for (int i = 0; i < command->map_count; i++) {
        text_append(&text, " '%s'", command->maps[i]);
    }
    return text;
}

static void assert_same_command(const Command *found, const Command *wanted) {
    assert_string_equal(describe(found).text, describe(wanted).text);
    assert_int_equal(found->colour, wanted->colour);
    assert_int_equal(found->skin, wanted->skin);
    // A description has no room for the longest lists.
    assert_int_equal(found->map_count, wanted->map_count);
    for (int i = 0; i < wanted->map_count; i++) {
        assert_string_equal(found->maps[i], wanted->maps[i]);
    }
}

// Also checks that the message is refused if any of its end is missing.
static Message sent_and_received(const Message *message) {
    Bytes bytes = {0};
    message_encode(message, &bytes);
    Message received;
    for (size_t size = 0; size < bytes.size; size++) {
        assert_false(message_decode(bytes.data, size, &received));
    }
    assert_true(message_decode(bytes.data, bytes.size, &received));
    assert_int_equal(received.type, message->type);
    bytes_free(&bytes);
    return received;
}

TEST(every_command_survives_encoding) {
    Random random = {1};
    for (int i = 0; i < 40 * COMMAND_COUNT; i++) {
        Message sent = {.type = MESSAGE_COMMAND,
                        .command = random_command(&random, (CommandKind)(i % COMMAND_COUNT))};
        Message received = sent_and_received(&sent);
        assert_same_command(&received.command, &sent.command);
    }
}

static void assert_same_notice(const Notice *found, const Notice *wanted) {
    assert_int_equal(found->code, wanted->code);
    assert_string_equal(found->name, wanted->name);
    assert_string_equal(found->subject, wanted->subject);
    assert_string_equal(found->text, wanted->text);
    assert_int_equal(found->number, wanted->number);
    assert_int_equal(found->total, wanted->total);
}

TEST(every_notice_survives_encoding_alone_and_as_a_refusal) {
    Random random = {2};
    for (int i = 0; i < 4 * NOTICE_COUNT; i++) {
        Notice notice = {.code = (NoticeCode)(i % NOTICE_COUNT),
                         .number = INT64_MAX >> random_below(&random, 64),
                         .total = INT64_MAX >> random_below(&random, 64)};
        random_text(&random, notice.name, sizeof notice.name);
        random_text(&random, notice.subject, sizeof notice.subject);
        random_text(&random, notice.text, sizeof notice.text);
        Message received = sent_and_received(&(Message){.type = MESSAGE_NOTICE, .notice = notice});
        assert_same_notice(&received.notice, &notice);
        // A refusal of a version has a layout of its own, which test_versions.c checks.
        int reason = (int)notice_reason(notice.code);
        if (reason != DISCONNECT_NONE && reason != DISCONNECT_VERSION) {
            received = sent_and_received(&(Message){
                .type = MESSAGE_DISCONNECT, .disconnect = {.reason = reason, .notice = notice}});
            assert_int_equal(received.disconnect.reason, reason);
            assert_same_notice(&received.disconnect.notice, &notice);
        }
    }
}

TEST(a_notice_from_a_later_release_is_unknown) {
    static const uint8_t LATER[] = {MESSAGE_NOTICE, 3, 'N', 'E', 'W', 0, 0, 0, 0, 0};
    Message message;
    assert_true(message_decode(LATER, sizeof LATER, &message));
    assert_int_equal(message.notice.code, NOTICE_UNKNOWN);
}

#define NOTICE_PATTERN(code, reason, ...) {.words = __VA_ARGS__},

TEST(each_placeholder_is_filled_with_its_own_argument) {
    static const struct {
        const char *words;
        const char *plural;
        const char *with_reason;
    } PATTERNS[] = {EACH_NOTICE(NOTICE_PATTERN)};
    static const char *const FILLINGS[][2] = {{"{name}", "Ada"},
                                              {"{subject}", "Klein"},
                                              {"{text}", "spam"},
                                              {"{number}", "1"},
                                              {"{total}", "77"},
                                              {"{mode}", "Survival"},
                                              {"{time}", "1970-01-01 00:00 UTC"},
                                              {"{map}", "Klein"}};
    for (int code = 0; code < NOTICE_COUNT; code++) {
        const char *with_reason = PATTERNS[code].with_reason;
        Text wanted = text_of("%s", with_reason ? with_reason : PATTERNS[code].words);
        for (int i = 0; i < COUNT_OF(FILLINGS); i++) {
            const char *place = strstr(wanted.text, FILLINGS[i][0]);
            if (place) {
                wanted = text_of("%.*s%s%s", (int)(place - wanted.text), wanted.text,
                                 FILLINGS[i][1], place + strlen(FILLINGS[i][0]));
            }
        }
        assert_null(strpbrk(wanted.text, "{}"));
        Notice notice = NOTICE((NoticeCode)code, .name = "Ada", .subject = "Klein", .text = "spam",
                               .number = MODE_SURVIVAL, .total = 77);
        assert_string_equal(notice_words(&notice).text, wanted.text);
    }
    Notice without_reason = NOTICE(NOTICE_MUTED);
    assert_string_equal(notice_words(&without_reason).text, "You are muted on this server.");
    Notice several = NOTICE(NOTICE_SERVER_FULL, .number = 2);
    assert_string_equal(notice_words(&several).text, "The server is full (2 players).");
    assert_string_equal(notice_in_english(&several).text, "The server is full (2 players).");
}

TEST(a_note_too_long_for_a_line_goes_on_in_the_next) {
    Text words = {0};
    for (int i = 0; i < 30; i++) {
        text_append(&words, "%sслово", i ? " " : "");
    }
    ChatLog log = {0};
    chat_log_note(&log, 0, "%s", words.text);
    assert_int_equal(log.count, 2);
    assert_string_equal(text_of("%s %s", log.lines[0].chat.text, log.lines[1].chat.text).text,
                        words.text);
}

TEST(an_argument_that_looks_like_a_placeholder_stays_text) {
    Notice notice = NOTICE(NOTICE_NEW_REPORT, .name = "{text}", .text = "%s {name} {", .number = 2);
    assert_string_equal(notice_words(&notice).text, "{text} reports in arena 2: %s {name} {");
}

typedef struct {
    const char *line;
    Command command;
} Reading;

// Returns the kinds that were among them.
static CommandSet assert_readings(const Reading *readings, int count) {
    CommandSet kinds = 0;
    for (int i = 0; i < count; i++) {
        Command command;
        Text problem;
        if (!command_syntax_parse(readings[i].line, &command, &problem)) {
            fail_msg("'%s' got '%s'", readings[i].line, problem.text);
        }
        assert_same_command(&command, &readings[i].command);
        kinds |= (CommandSet)1 << command.kind;
    }
    return kinds;
}

TEST(each_line_that_the_rooms_page_shows_is_understood) {
    static const Reading READINGS[] = {
        {"/vote map klein", {COMMAND_VOTE_MAP, .maps = {"klein"}, .map_count = 1}},
        {"/vote kick Big Troll", {COMMAND_VOTE_KICK, .text = "Big Troll"}},
        {"/yes", {COMMAND_VOTE_YES}},
        {"/no", {COMMAND_VOTE_NO}},
        {"/help", {COMMAND_HELP}},
        {"/maps", {COMMAND_LIST_MAPS}},
        {"/mute", {COMMAND_MUTE}},
        {"/unmute", {COMMAND_UNMUTE}},
        {"/report Ada is rude", {COMMAND_REPORT, .text = "Ada is rude"}},
        {"/ready", {COMMAND_READY}},
        {"/start", {COMMAND_START}},
        {"/lobby", {COMMAND_RETURN_TO_LOBBY}},
        {"/host Cy the Third", {COMMAND_MAKE_HOST, .text = "Cy the Third"}},
        {"/kick Ada too loud", {COMMAND_KICK, .text = "Ada too loud"}},
        {"/set mode trails", {COMMAND_SET, .name = "mode", .value = MODE_TRAILS}},
        {"/set maps klein, shift", {COMMAND_SET_MAPS, .maps = {"klein", "shift"}, .map_count = 2}},
        {"/set speed fast", {COMMAND_SET, .name = "speed", .value = SPEED_FAST}},
        {"/set bots 5", {COMMAND_SET, .name = "bots", .value = 5}},
        {"/set bot-skill hard", {COMMAND_SET, .name = "bot-skill", .value = SKILL_HARD}},
        {"/set teams 3", {COMMAND_SET, .name = "teams", .value = 3}},
        {"/set cutting yes", {COMMAND_SET, .name = "cutting", .value = 1}},
        {"/set handed-fruit no", {COMMAND_SET, .name = "handed-fruit"}},
        {"/set round-seconds 90", {COMMAND_SET, .name = "round-seconds", .value = 90}},
        {"/set first-to 2", {COMMAND_SET, .name = "first-to", .value = 2}},
        {"/mute Ada 30m spam", {COMMAND_MUTE, .name = "Ada", .text = "spam", .seconds = 1800}},
        {"/ban Big Troll 7d", {COMMAND_BAN, .name = "Big Troll", .seconds = 7 * 86400}},
        {"/ban Ada cheats", {COMMAND_BAN, .text = "Ada cheats"}},
        {"/unmute Ada", {COMMAND_UNMUTE, .name = "Ada"}},
        {"/unban Big Troll", {COMMAND_UNBAN, .name = "Big Troll"}},
        {"/name Ada  Two", {COMMAND_SET_PROFILE, .name = "Ada Two"}},
        {"/report-map a rude word", {COMMAND_REPORT_MAP, .text = "a rude word"}},
        {"/reports", {COMMAND_LIST_REPORTS}}};
    assert_int_equal(assert_readings(READINGS, COUNT_OF(READINGS)), (1 << COMMAND_COUNT) - 1);
}

TEST(awkward_lines_are_understood) {
    static const Reading READINGS[] = {
        {"/VOTE   Kick  Ada  ", {COMMAND_VOTE_KICK, .text = "Ada"}},
        {"/start now", {COMMAND_START}},
        {"/kick", {COMMAND_KICK}},
        {"/kick Ada 2", {COMMAND_KICK, .text = "Ada 2"}},
        {"/kick #1a2b3c4d why", {COMMAND_KICK, .player = 0x1a2b3c4d, .text = "why"}},
        {"/kick #1 fan", {COMMAND_KICK, .text = "#1 fan"}},
        {"/ban #1a2b3c4d 1h", {COMMAND_BAN, .player = 0x1a2b3c4d, .seconds = 3600}},
        {"/ban Ada 2 1h 2d ago", {COMMAND_BAN, .name = "Ada 2", .text = "2d ago", .seconds = 3600}},
        {"/ban Ada 2", {COMMAND_BAN, .text = "Ada 2"}},
        // A name may look like a time.
        {"/ban 7d", {COMMAND_BAN, .text = "7d"}},
        {"/ban 7d 1h", {COMMAND_BAN, .name = "7d", .seconds = 3600}},
        // The server finds nobody of this name, so Joe is not banned for ever.
        {"/ban Joe for 1h", {COMMAND_BAN, .name = "Joe for", .seconds = 3600}},
        {"/mute Zoë 名 1h 你好", {COMMAND_MUTE, .name = "Zoë 名", .text = "你好", .seconds = 3600}},
        {"/vote map Now, then", {COMMAND_VOTE_MAP, .maps = {"Now, then"}, .map_count = 1}},
        {"/set map ,a ,, b c,", {COMMAND_SET_MAPS, .maps = {"a", "b c"}, .map_count = 2}},
        {"/set maps", {COMMAND_SET_MAPS}},
        {"/set SPEED Fast", {COMMAND_SET, .name = "SPEED", .value = SPEED_FAST}},
        {"/set gravity 9", {COMMAND_SET, .name = "gravity"}}};
    assert_readings(READINGS, COUNT_OF(READINGS));
}

TEST(a_line_that_is_not_understood_gets_a_sentence) {
    static const char *const CASES[][2] = {
        {"/", "There is no command /."},
        {"/kickAda", "There is no command /kickAda."},
        {"/ kick Ada", "There is no command /."},
        {"/vote", "Say /vote kick NAME"},
        {"/vote Ada", "Say /vote kick NAME"},
        {"/mute Ada 2 hours", "A time is one word"},
        {"/ban #1a2b3c4d 2 d", "A time is one word"},
        {"/set bots", "bots takes a whole number"},
        {"/set bots -1", "bots takes a whole number"},
        {"/set bots 99999999999999999999", "bots takes a whole number"},
        {"/set teams", "teams takes one of"},
        {"/set teams 1", "teams takes one of"},
        {"/set cutting maybe", "cutting takes yes or no"},
        {"/set maps a,b,c,d,e,f,g,h,i,j,k,l,m", "at most 12 maps"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Command command;
        Text problem = {0};
        if (command_syntax_parse(CASES[i][0], &command, &problem) ||
            !strstr(problem.text, CASES[i][1])) {
            fail_msg("'%s' got '%s', not '%s'", CASES[i][0], problem.text, CASES[i][1]);
        }
    }
}

TEST(whatever_is_understood_can_be_sent) {
    static const char *const WORDS[] = {
        " ",         ",",   "1h",       "2",    "99999999d",
        "#1a2b3c4d", "Ada", "\xE5\x90", "\x1B", "名名名名名名名名名名名名名名名名名名名名名名名"};
    Random random = {3};
    for (int i = 0; i < 100 * COMMAND_COUNT; i++) {
        Text usage = command_syntax_usage((CommandKind)(i % COMMAND_COUNT));
        // The capitals in it stand for its arguments.
        Text line = text_of("%.*s", (int)strcspn(usage.text, "MNSW"), usage.text);
        if (i % COMMAND_COUNT == COMMAND_SET_MAPS) {
            line = text_of("/set maps ");
        }
        for (int count = random_below(&random, 12); count > 0; count--) {
            text_append(&line, " %s", WORDS[random_below(&random, COUNT_OF(WORDS))]);
        }
        Message sent = {.type = MESSAGE_COMMAND};
        if (command_syntax_parse(line.text, &sent.command, &(Text){0})) {
            Message received = sent_and_received(&sent);
            assert_int_equal(received.command.kind, i % COMMAND_COUNT);
            assert_same_command(&received.command, &sent.command);
        }
    }
}

RUN_TESTS(cmocka_unit_test(every_command_survives_encoding),
          cmocka_unit_test(every_notice_survives_encoding_alone_and_as_a_refusal),
          cmocka_unit_test(a_notice_from_a_later_release_is_unknown),
          cmocka_unit_test(each_placeholder_is_filled_with_its_own_argument),
          cmocka_unit_test(an_argument_that_looks_like_a_placeholder_stays_text),
          cmocka_unit_test(a_note_too_long_for_a_line_goes_on_in_the_next),
          cmocka_unit_test(each_line_that_the_rooms_page_shows_is_understood),
          cmocka_unit_test(awkward_lines_are_understood),
          cmocka_unit_test(a_line_that_is_not_understood_gets_a_sentence),
          cmocka_unit_test(whatever_is_understood_can_be_sent))
