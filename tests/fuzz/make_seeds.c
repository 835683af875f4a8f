// Writes a good input for each fuzz target, into DIRECTORY/TARGET/.
#include "arenas/arena_play.h"
#include "arenas/quest_runner.h"
#include "base/alloc.h"
#include "harness/parsers.h"
#include "harness/small_server.h"
#include "mapfile/map_link.h"
#include "mapfile/map_packing.h"
#include "net/cpace.h"
#include "protocol/frame_codec.h"
#include "protocol/snapshot_codec.h"
#include "protocol/status.h"
#include "replay/recording.h"
#include "session/command_syntax.h"
#include "system/files.h"
#include "system/log.h"

#include <stdlib.h>
#include <string.h>

enum { TICKS = 40 };

// Frees `seed`.
static void save(const char *directory, const char *target, Bytes *seed) {
    Path folder = path_of("%s/%s", directory, target);
    Key hash = key_from_hash(seed->data, seed->size);
    Error error;
    if (!directory_create(folder.text, &error) ||
        !file_create_whole(path_of("%s/%s", folder.text, key_text(&hash).text).text, seed->data,
                           seed->size, &error)) {
        log_line("%s", error.text);
        exit(EXIT_FAILURE);
    }
    bytes_free(seed);
}

// Makes the snapshot's hash the 0 that hashes_agree.c expects.
static void zero_last_hash(Bytes *bytes) {
    memset(bytes->data + bytes->size - 4, 0, 4);
}

static void add_piece(Bytes *script, DocumentKind kind, const void *data, size_t size) {
    script_add_message(script, 0, &(Message){MESSAGE_PIECE, .piece = {kind, true, {data, size}}});
}

static void announce(Bytes *script, MessageType type, const char *map_text) {
    Message message = {.type = type};
    memcpy(message.welcome.map_hash, key_from_hash(map_text, strlen(map_text)).bytes,
           MAP_HASH_BYTES);
    script_add_message(script, 0, &message);
    add_piece(script, DOCUMENT_MAP, map_text, strlen(map_text));
}

static void add_arrival(Bytes *script, const Match *match) {
    Bytes snapshot = {0};
    bytes_put_varint(&snapshot, 1);
    bytes_put_varint(&snapshot, 0);
    snapshot_encode(match, &snapshot);
    zero_last_hash(&snapshot);
    script_add_message(script, 0, &(Message){MESSAGE_ARENA, .arena = {"BCD", "first"}});
    add_piece(script, DOCUMENT_SNAPSHOT, snapshot.data, snapshot.size);
    script_add_message(script, 0, &(Message){MESSAGE_CHAT, .chat = {7, "Zoë", "hello"}});
    script_add_message(script, 0, &(Message){MESSAGE_SAVED, .saved = {SAVED_RATING, 1069, 1000}});
    add_piece(script, DOCUMENT_RECORD, "{}", 2);
    add_piece(script, DOCUMENT_DAILY, "{}", 2);
    static const char ROOM[] = "{\"you\":\"#1\",\"people\":[{\"id\":\"#1\",\"name\":\"A\",\"seat\":"
                               "0}],\"lobby\":{\"state\":\"waiting\","
                               "\"maps\":[{\"id\":\"m\"}],\"tally\":[{\"colour\":1}]},\"rooms\":[{"
                               "\"mode\":\"trails\",\"people\":[\"A\"]}]}";
    add_piece(script, DOCUMENT_ROOM, ROOM, strlen(ROOM));
    bytes_free(&snapshot);
}

// The script starts in the middle of the match, and ends by arriving there again after NEW_MAP.
static void add_play(Arena *arena, Store *store, Bytes *script, Bytes *replay) {
    const Match *match = &arena->referee.match;
    BotAi ai = {0};
    for (int tick = 0; tick < (match_rules(match)->one_life ? COUNTDOWN_TICKS : 20); tick++) {
        arena_tick(arena, &ai, store);
    }
    recording_add_header(replay, match);
    recording_add_snapshot(replay, match, 0);
    zero_last_hash(replay);
    add_arrival(script, match);
    size_t start = arena->stream.size;
    for (int tick = 0; tick < TICKS; tick++) {
        size_t before = arena->stream.size;
        if (tick < COUNT_OF(SCRIPT_QUEST_COMMANDS)) {
            quest_runner_take_command(arena, 0, SCRIPT_QUEST_COMMANDS[tick]);
        }
        arena_tick(arena, &ai, store);
        recording_add_frame(replay, &arena->last_frame);
        Frames frames = {match->world.tick, .echoes = true, .stamp = (uint16_t)(900 + 62 * tick),
                         .stream_position = (int64_t)(before - start),
                         .payload = {arena->stream.data + before, arena->stream.size - before}};
        script_add_message(script, 0, &(Message){MESSAGE_FRAMES, .frames = frames});
        script_add_step(script, 0, STEP_PAUSE);
    }
    announce(script, MESSAGE_NEW_MAP, match->mode == MODE_QUEST ? SCRIPT_MAP : SCRIPT_QUEST);
    announce(script, MESSAGE_NEW_MAP, match->mode == MODE_QUEST ? SCRIPT_QUEST : SCRIPT_MAP);
    add_arrival(script, match);
    bot_ai_free(&ai);
}

static void save_match(const char *directory, Mode mode, MatchOptions options) {
    const char *map_text = mode == MODE_QUEST ? SCRIPT_QUEST : SCRIPT_MAP;
    LoadedMap *loaded = loaded_map_create(script_space(map_text), "seed");
    RoomSettings room = {.mode = (int)mode,
                         .bots = MODE_RULES[mode]->goes_by_moves ? 0 : 3,
                         .seats = 4,
                         .round_seconds = mode == MODE_SURVIVAL ? 4 : 60,
                         .cutting = options.cutting,
                         .handed_fruit = options.handed_fruit,
                         .teams = options.teams};
    Arena *arena = arena_create(1, &room, loaded, 0);
    arena_seat_client(arena, (Seating){.player.profile = {"Zoë", .skin = 1}, .seat = SNAKE_NONE},
                      &(Key){{1}});
    Error error;
    Store *store = store_start(database_open(":memory:", &error), NULL);
    Bytes replay = {0};
    Bytes script = {0};
    script_add_step(&script, 0, STEP_CONNECT);
    announce(&script, MESSAGE_WELCOME, map_text);
    add_play(arena, store, &script, &replay);
    script_add_message(&script, 0,
                       &(Message){MESSAGE_OTHER_SERVERS, .others = {{"a:1", "ws://b/"}, 2}});
    script_add_message(&script, 0, &(Message){MESSAGE_REDIRECT, .redirect = {"a:1", 7}});
    script_add_message(
        &script, 0,
        &(Message){MESSAGE_DISCONNECT, .disconnect = {DISCONNECT_STALLED, NOTICE(NOTICE_STALLED)}});
    save(directory, "fuzz_replay", &replay);
    save(directory, "fuzz_client", &script);
    store_stop(store);
    arena_destroy(arena);
    loaded_map_release(loaded);
}

static void add_pauses(Bytes *script, int count) {
    for (int pause = 0; pause < count; pause++) {
        script_add_step(script, 0, STEP_PAUSE);
    }
}

// Two players stay until the map changes: after a round, or a quest that is won.
static void save_progress(const char *directory, Mode mode) {
    Bytes script = {0};
    for (int peer = 0; peer < 2; peer++) {
        Hello hello = {.version = PROTOCOL_VERSION,
                       .name = {(char)('A' + peer)},
                       .mode = (int)mode + 1,
                       .skin = ACHIEVEMENT_PAR + 1};
        script_add_step(&script, peer, STEP_CONNECT);
        script_add_message(&script, peer, &(Message){MESSAGE_HELLO, .hello = hello});
        script_add_message(&script, peer, &(Message){.type = MESSAGE_WANT_SNAPSHOT});
        script_add_message(&script, peer, &(Message){MESSAGE_PAUSE, .pause = true});
        script_add_message(
            &script, peer,
            &(Message){MESSAGE_INPUT,
                       .input = {0, 1, 0, {{{INTENT_LEFT, 14}, {INTENT_FIRE, 30}}, 2}}});
    }
    for (int i = 0; i < COUNT_OF(SCRIPT_QUEST_COMMANDS); i++) {
        script_add_message(
            &script, 0,
            &(Message){MESSAGE_QUEST_COMMAND, .quest_command = SCRIPT_QUEST_COMMANDS[i]});
    }
    add_pauses(&script, mode == MODE_QUEST ? 15 : 70);
    script_add_message(&script, 0, &(Message){.type = MESSAGE_WANT_RECORD});
    // A server plays the moves only for a day near its own.
    WantDaily daily = {.day = day_in_utc(time(NULL)), .solution = "NESWnesw2N"};
    script_add_message(&script, 0, &(Message){MESSAGE_WANT_DAILY, .want_daily = daily});
    daily.solution[0] = '\0';
    script_add_message(&script, 0, &(Message){MESSAGE_WANT_DAILY, .want_daily = daily});
    script_add_message(&script, 0, &(Message){.type = MESSAGE_WANT_MAP});
    script_add_message(&script, 0, &(Message){MESSAGE_WANT_SNAPSHOT, .maps_heard = 1});
    add_pauses(&script, 4);
    save(directory, "fuzz_server", &script);
}

static void save_clients(const char *directory) {
    Bytes script = {0};
    for (int peer = 0; peer < SCRIPT_PEERS; peer++) {
        Message hello = {MESSAGE_HELLO, .hello = {.version = PROTOCOL_VERSION,
                                                  .name = "Zoë 名",
                                                  .spectator = peer == 2,
                                                  .opens_private_arena = peer == 1}};
        hello.hello.name[0] = (char)('A' + peer % 3);
        script_add_step(&script, peer, STEP_CONNECT);
        script_add_message(&script, peer, &hello);
        script_add_message(&script, peer, &(Message){.type = MESSAGE_WANT_MAP});
        script_add_message(&script, peer, &(Message){.type = MESSAGE_WANT_SNAPSHOT});
        add_pauses(&script, 4);
        script_add_message(&script, peer, &(Message){MESSAGE_SAY, .say = "hello"});
        script_add_message(
            &script, peer,
            &(Message){MESSAGE_INPUT,
                       .input = {9, 1, 0, {{{INTENT_BOOST_ON, 3}, {INTENT_LEFT, 14}}, 2}}});
    }
    script_add_step(&script, 0, STEP_LOSE);
    save(directory, "fuzz_server", &script);
}

// They have every kind of command among them.
static const char *const COMMAND_LINES[] = {"/help",         "/maps",
                                            "/ready",        "/set mode trails",
                                            "/set teams 2",  "/set maps test,again",
                                            "/start",        "/lobby",
                                            "/report C why", "/reports",
                                            "/name Dee",     "/vote map again",
                                            "/yes",          "/mute C 1h why",
                                            "/unmute C",     "/host C",
                                            "/vote kick C",  "/no",
                                            "/kick C",       "/ban C 1d",
                                            "/unban C",      "/report-map why"};

// The text comes in two pieces.
static void add_host_map(Bytes *script) {
    static const char TEXT[] = "name = Own\nauthor = A\nhint = Go\nmode = trails\n"
                               "topology = torus\nportal = 1,1 W 4,4 N\n[tiles]\n"
                               "........\n...*....\n........\n.....K..\n"
                               "........\n........\n........\n........\n";
    const int size = sizeof TEXT - 1;
    const uint8_t *text = (const uint8_t *)TEXT;
    script_add_message(script, 0, &(Message){MESSAGE_HOST_MAP, .host_map = {size, 0, {text, 50}}});
    script_add_message(
        script, 0, &(Message){MESSAGE_HOST_MAP, .host_map = {size, 50, {text + 50, size - 50}}});
    add_pauses(script, 3);
    script_add_message(script, 2, &(Message){MESSAGE_COMMAND, .command = {COMMAND_REPORT_MAP}});
}

// The first and third have different addresses, and the first is a moderator.
static void save_commands(const char *directory, bool has_lobby) {
    Bytes script = {0};
    for (int peer = 0; peer < 3; peer += 2) {
        script_add_step(&script, peer, STEP_CONNECT);
        script_add_message(&script, peer,
                           &(Message){MESSAGE_HELLO, .hello = {.version = PROTOCOL_VERSION,
                                                               .name = {(char)('A' + peer)},
                                                               .wants_lobby = has_lobby,
                                                               .room = "R"}});
        script_add_message(&script, peer, &(Message){.type = MESSAGE_WANT_ROOM});
        script_add_message(&script, peer, &(Message){.type = MESSAGE_WANT_SNAPSHOT});
        add_pauses(&script, 2);
    }
    // The map is reported before anyone has spoken, and again afterwards.
    add_host_map(&script);
    script_add_message(&script, 2, &(Message){MESSAGE_SAY, .say = "hello"});
    CommandSet kinds = 0;
    for (int i = 0; i < COUNT_OF(COMMAND_LINES); i++) {
        Message message = {.type = MESSAGE_COMMAND};
        command_syntax_parse(COMMAND_LINES[i], &message.command, &(Text){0});
        kinds |= (CommandSet)1 << message.command.kind;
        for (int peer = 0; peer < 3; peer += 2) {
            script_add_message(&script, peer, &message);
            add_pauses(&script, 1);
        }
    }
    if (kinds != ((CommandSet)1 << COMMAND_COUNT) - 1) {
        log_line("COMMAND_LINES lacks a kind of command");
        exit(EXIT_FAILURE);
    }
    // Its size chooses the server's settings.
    add_pauses(&script, (int)((has_lobby ? 16 : 0) - script.size) & 31);
    save(directory, "fuzz_server", &script);
}

// Every notice, and then a refusal of each layout.
static void save_notices(const char *directory) {
    static const NoticeCode ENDINGS[] = {NOTICE_GAME_TOO_OLD, NOTICE_BANNED_UNTIL};
    for (int i = 0; i < COUNT_OF(ENDINGS); i++) {
        Bytes script = {0};
        script_add_step(&script, 0, STEP_CONNECT);
        for (int code = 0; code < NOTICE_COUNT; code++) {
            Notice notice = NOTICE((NoticeCode)code, .name = "Zoë", .subject = "Map", .text = "why",
                                   .number = 3, .total = 4);
            script_add_message(&script, 0, &(Message){MESSAGE_NOTICE, .notice = notice});
        }
        Disconnect ending = {.reason = (int)notice_reason(ENDINGS[i]),
                             .notice = NOTICE(ENDINGS[i])};
        script_add_message(&script, 0, &(Message){MESSAGE_DISCONNECT, .disconnect = ending});
        save(directory, "fuzz_client", &script);
    }
}

static void save_envelopes(const char *directory) {
    Bytes seed = {0};
    status_encode_answer(
        1, &(ServerStatus){.version = PROTOCOL_VERSION, .name = "Name", .map = "Map"}, &seed);
    save(directory, "fuzz_envelope", &seed);
    // An ENet datagram with one reliable message.
    static const uint8_t DATAGRAM[] = {0x80, 1, 0, 0, 0x86, 0, 0, 1, 0, 2, 'h', 'i'};
    bytes_append(&seed, DATAGRAM, sizeof DATAGRAM);
    save(directory, "fuzz_envelope", &seed);
    static const size_t HANDSHAKE_SIZES[] = {33, 64, 96};
    for (int i = 0; i < 3; i++) {
        if (i != 1) {
            script_add_step(&seed, 0, STEP_LOSE);
            script_add_step(&seed, 0, STEP_CONNECT);
        }
        script_add_step(&seed, 0, STEP_RELIABLE);
        bytes_put_varint(&seed, HANDSHAKE_SIZES[i]);
        memset(bytes_extend(&seed, HANDSHAKE_SIZES[i]), 1, HANDSHAKE_SIZES[i]);
    }
    save(directory, "fuzz_envelope", &seed);
}

static void save_web(const char *directory) {
    static const char *const SEEDS[] = {"\x82\x83maskmhi\x89\x80mask\x88\x80mask",
                                        "\x02\x02\x01h\x80\x01i",
                                        "https://[::1]:81/a?b#CODE",
                                        "192.0.2.1, 2001:db8::/32, 127.0.0.2",
                                        "192.0.2.1:80, [2001:db8::1]:80",
                                        "/../bin/make_seeds",
                                        "HTTP/1.1 101 OK\r\nAccept: key\r\n\r\n"};
    for (int i = 0; i < COUNT_OF(SEEDS); i++) {
        Bytes seed = {0};
        bytes_append(&seed, SEEDS[i], strlen(SEEDS[i]));
        save(directory, "fuzz_web", &seed);
    }
}

typedef struct {
    int parser;
    const char *text;
} TextSeed;

#define SOME_KEY "0100000000000000000000000000000000000000000000000000000000000000"

static const TextSeed FILE_SEEDS[] = {
    {FILE_CONFIG, "\xEF\xBB\xBF# A server\r\n[server]\nname = \"A #1\" ; note\npassword = a#b\n"
                  "[game]\nmode = trails\nbots: 3\n[arena]\ncutting = yes\nmaps = klein, a.map\n"
                  "[limits]\nmax-players = 5\n[room Fast lane]\nspeed = fast\nteams = 2\n"},
    {FILE_SETTINGS, "[snakefold]\nversion = 1\n; Mine\n[player]\nname = 'A \"b\"'\ncolour = red\n"
                    "volume = 7\n[picture]\nvsync = no\n[local]\nmap = klein\nbots = 3\n"
                    "[keys]\nleft = A\n[servers]\nfavourite-1 = example.org:1\n"},
    {FILE_IDENTITY, "snakefold-secret-key 1\n" SOME_KEY "\nname Ada\nearned 1 2\n"},
    {FILE_KEYS, "snakefold-secret-key 1\n" SOME_KEY "\n"},
    {FILE_KEYS, "# Friends\r\n" SOME_KEY " Ada\n"},
    {FILE_KEYS, SOME_KEY ", " SOME_KEY},
    {FILE_KNOWN_SERVERS, "snakefold-known-servers 1\nb:2 " SOME_KEY "\nA:1 " SOME_KEY},
    {0}};

static const TextSeed TEXT_SEEDS[] = {
    {TEXT_FORMULA, "min(sin(pi*x/2), y^2) - -z/9.5e1 + max(abs(x), cos(sqrt(2)))"},
    {TEXT_SOKOBAN, "; 1\r\n#####\r\n#@$.#\r\n#####\r\nTitle: A\n\n6#|#+*$-#|6#\n"},
    {TEXT_SOKOBAN,
     "<?xml version=\"1.0\"?><SokobanLevels><LevelCollection><Level Id=\"1\">"
     "<L>#####</L><L>#@$.#</L><L>#####</L></Level></LevelCollection></SokobanLevels>"},
    {TEXT_SCENARIOS, "{\"map\":\"topology = klein\\n[tiles]\\n....\\n....\\n....\\n....\","
                     "\"steps\":3,\"rules\":[\"territory\",\"cutting\"],\"snakes\":[{\"body\":"
                     "[[3,1],[2,1]],\"length\":3,\"facing\":\"E\",\"moves\":\"FLN\","
                     "\"boosts\":\"-R\",\"land\":[[0,0]]}]}\n"},
    {TEXT_SCENARIOS, "{\"map\":\"kind = quest\\n[tiles]\\n@.g\\nbod\\n%+c\",\"moves\":\"EsW\"}"},
    {TEXT_MOVES, "NEsw2N 1e"},
    {TEXT_COMMAND, "/ban \"Ada 2\" 1h spam"},
    {TEXT_COMMAND, "/set maps klein, torus"},
    {TEXT_COMMAND, "/set round-seconds 90"},
    {TEXT_COMMAND, "/vote kick Ada"},
    {TEXT_NAME, " Ade\xCC\x81  \xD0\x90\xE2\x80\x8D\xEF\xBC\xA1\xE1\x84\x80\xE1\x85\xA1"},
    {TEXT_NAME, "7 days"},
    {TEXT_ADDRESS, "https://[::1]:81/a?b#CODE"},
    {TEXT_ADDRESS, "2001:db8::/32"},
    {TEXT_ADDRESS, "192.0.2.1:80"},
    {TEXT_ROOM, "{\"you\":\"#1\",\"people\":[{\"id\":\"#1\",\"name\":\"Ada\",\"seat\":0}],"
                "\"page\":{\"url\":\"a\",\"port\":1},\"choices\":[{\"id\":\"a\",\"name\":\"A\"}],"
                "\"lobby\":{\"state\":\"waiting\",\"mode\":1,\"teams\":2,\"round_seconds\":9,"
                "\"tally\":[{\"name\":\"Ada\",\"wins\":1,\"skin\":1}]},\"rooms\":[{\"arena\":7,"
                "\"room\":\"R\",\"mode\":\"trails\",\"players\":1,\"people\":[\"Ada\"]}]}"},
    {TEXT_BOT_ANSWERS, "{\"tick\":58,\"move\":\"left\",\"boost\":true,\"fire\":false,\"view\":11,"
                       "\"battlesnake_fault\":\"a\"}\r\n\n"},
    {0}};

static const TextSeed REQUEST_SEEDS[] = {
    {REQUEST_OF_OPERATOR, "{\"command\":\"ban\",\"who\":\"Ada\",\"seconds\":60,\"reason\":\"a\"}"},
    {REQUEST_OF_OPERATOR, "{\"command\":\"unmute\",\"who\":\"" SOME_KEY "\"}"},
    {REQUEST_OF_OPERATOR, "{\"command\":\"ban\",\"who\":\"192.0.2.0/24\"}"},
    {REQUEST_OF_OPERATOR, "{\"command\":\"say\",\"text\":\"Hello\",\"arena\":1}"},
    {REQUEST_OF_OPERATOR, "{\"command\":\"leaderboard\",\"by\":\"wins\",\"limit\":3}"},
    {REQUEST_OF_OPERATOR, "{\"command\":\"erase\",\"who\":\"Ada\"}"},
    {REQUEST_TO_TAKE_ROOM, "{\"room\":\"R\",\"map\":\"test\",\"mode\":0}"},
    {REQUEST_TO_TAKE_ROOM,
     "{\"map\":\"again\",\"mode\":1,\"bots\":3,\"teams\":2,\"seats\":4,\"speed\":1,"
     "\"round_seconds\":1,\"barred\":[\"" SOME_KEY "\"],\"lobby\":{\"state\":\"playing\","
     "\"host\":\"" SOME_KEY "\",\"maps\":[{\"id\":\"test\"}],"
     "\"tally\":[{\"name\":\"Ada\",\"wins\":1,\"points\":2,\"key\":\"" SOME_KEY "\"}]}}"},
    {0}};

static void save_texts(const char *directory, const char *target, const TextSeed *seeds) {
    for (; seeds->text; seeds++) {
        Bytes seed = {0};
        bytes_print(&seed, "%c%s", seeds->parser, seeds->text);
        save(directory, target, &seed);
    }
}

static void save_password_exchange(const char *directory) {
    Cpace cpace;
    cpace_start(&cpace, true, "", &(Key){0});
    Message hello = {
        MESSAGE_HELLO,
        .hello = {.version = PROTOCOL_VERSION, .name = "Ada", .has_password_share = true}};
    memcpy(hello.hello.password_share, cpace.share.bytes, KEY_BYTES);
    Bytes script = {0};
    script_add_step(&script, 0, STEP_CONNECT);
    script_add_message(&script, 0, &hello);
    script_add_message(&script, 0, &(Message){MESSAGE_PASSWORD_PROOF});
    while (script.size % VARIANTS_PER_PASSWORD != VARIANTS_PER_PASSWORD - 1) {
        script_add_step(&script, 0, STEP_PAUSE);
    }
    save(directory, "fuzz_server", &script);
}

static void save_status(const char *directory) {
    Bytes answer = {0};
    status_encode_answer(1, &(ServerStatus){.version = PROTOCOL_VERSION, .name = "A", .map = "B"},
                         &answer);
    Bytes seed = {0};
    bytes_put_fixed(&seed, TEXT_STATUS, 1);
    bytes_append(&seed, answer.data, answer.size);
    bytes_free(&answer);
    save(directory, "fuzz_text", &seed);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        log_line("Usage: make_seeds DIRECTORY");
        return EXIT_FAILURE;
    }
    Error error;
    if (!keys_start(&error)) {
        log_line("%s", error.text);
        return EXIT_FAILURE;
    }
    Bytes map = {0};
    bytes_print(&map, "version = 1\nkind = arena\nedges = deadly\nlength = 4\npull = no\n%s",
                SCRIPT_MAP);
    save(argv[1], "fuzz_map", &map);
    bytes_print(&map, "# quest\r\nkind = quest\r\n[tiles]\r\n@.g\r\nbod\r\n%%+c");
    save(argv[1], "fuzz_map", &map);
    bytes_print(&map, "topology = torus\nview = retro\nfield = min(sin(pi*x/2), y^2) - z/9\n"
                      "threshold = 0.5\nscreen = 1,0 N 2\narch = 0,1 E\n[tiles]\n....\n....\n....");
    save(argv[1], "fuzz_map", &map);
    bytes_print(
        &map, "rooms = 3\nportal = 0,0 N 0,0 W 3\nportal = 2,0 E 0,2 S 3\n[tiles]\n...\n...\n...");
    save(argv[1], "fuzz_map", &map);
    Space *linked = script_space(SCRIPT_QUEST);
    MapLink link;
    map_link_write(&linked->map, &link, &(Error){0});
    bytes_print(&map, "(http://a/%s).", link.text);
    save(argv[1], "fuzz_map", &map);
    map_pack(&linked->map, &map);
    save(argv[1], "fuzz_map", &map);
    space_destroy(linked);
    bytes_print(&map, "hint = Go east.\ngrey = 40\n%s", SCRIPT_QUEST);
    save(argv[1], "fuzz_map", &map);
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        save_match(argv[1], (Mode)mode, MODE_RULES[mode]->options);
        save_progress(argv[1], (Mode)mode);
        if (mode != MODE_QUEST) {
            save_match(argv[1], (Mode)mode, (MatchOptions){true, true, 2});
        }
    }
    save_clients(argv[1]);
    save_commands(argv[1], false);
    save_commands(argv[1], true);
    save_notices(argv[1]);
    save_envelopes(argv[1]);
    save_web(argv[1]);
    save_texts(argv[1], "fuzz_files", FILE_SEEDS);
    save_texts(argv[1], "fuzz_text", TEXT_SEEDS);
    save_status(argv[1]);
    save_password_exchange(argv[1]);
    save_texts(argv[1], "fuzz_requests", REQUEST_SEEDS);
    return EXIT_SUCCESS;
}
