#include "chance.h"

#include "config/room_settings.h"
#include "session/command_syntax.h"

#include <SDL.h>
#include <string.h>

int random_number(Random *random, int low, int high) {
    if (one_in(random, 3)) {
        return one_in(random, 2) ? low : high;
    }
    return low + random_below(random, high - low + 1);
}

const char *random_name(Random *random) {
    static const char *const NAMES[] = {
        "Ada", "Ada 2", "Zoë", "WWWWWWWWWWWWWWWW", "蛇蛇蛇蛇蛇蛇蛇蛇",
        "نور", "%s%n",  "i",   "Maximilian Wolfe"};
    return PICK(random, NAMES);
}

const char *random_map(Random *random) {
    static const char *const MAPS[] = {
        "atoll",  "cavern",  "cube",    "cylinder", "grid",       "hyperbolic",  "klein",
        "meadow", "moebius", "palace",  "plane",    "projective", "shears",      "shift",
        "sphere", "torus",   "orchard", "twist",    "zip",        "three-folds", "no-such-map"};
    return PICK(random, MAPS);
}

Text random_words(Random *random) {
    static const char *const WORDS[] = {SERVER_HOST,
                                        (SERVER_HOST ":8642"),
                                        ("http://" SERVER_HOST "/#play"),
                                        (SERVER_HOST "#ZZZZZZ"),
                                        SERVER_PASSWORD,
                                        "elsewhere:0",
                                        "[::",
                                        "hello",
                                        "good game, all of you ",
                                        " ",
                                        "W",
                                        "m ",
                                        "🐍",
                                        "e\u0301\u0301\u0301",
                                        "\u200b",
                                        "\xe2\x80",
                                        "\xff",
                                        "\x1b[2J",
                                        "%999s",
                                        "<b>&",
                                        "../",
                                        "-1"};
    const char *word = one_in(random, 4) ? random_name(random) : PICK(random, WORDS);
    Text words = {0};
    for (int i = one_in(random, 4) ? random_number(random, 2, 200) : 1; i > 0; i--) {
        text_append(&words, "%s", word);
    }
    return words;
}

static Text random_room_setting(Random *random) {
    const RoomSetting *setting = &PICK(random, ROOM_SETTINGS);
    RoomSettings room = room_settings_defaults(MODE_ARENA);
    Setting key = room_setting_key(setting, &room, "");
    randomise_setting(random, &key);
    Bytes value = {0};
    setting_print(&key, &value);
    Text words = text_of("%s %.*s", setting->name, (int)value.size, (const char *)value.data);
    bytes_free(&value);
    return words;
}

// The word is a part of a command's usage.
static Text random_argument(Random *random, const char *word) {
    static const char *const TIMES[] = {"1s", "2 hours", "0m", "99999999999d"};
    if (strcmp(word, "NAME") == 0) {
        return text_of("%s", random_name(random));
    }
    if (strcmp(word, "MAP") == 0) {
        return text_of("%s", random_map(random));
    }
    if (strcmp(word, "TIME") == 0) {
        return text_of("%s", PICK(random, TIMES));
    }
    if (strcmp(word, "SETTING") == 0) {
        return random_room_setting(random);
    }
    if (strcmp(word, "VALUE") == 0) {
        return (Text){0};
    }
    return word[0] >= 'A' && word[0] <= 'Z' ? random_words(random) : text_of("%s", word);
}

Text random_command(Random *random) {
    Text usage = command_syntax_usage((CommandKind)random_below(random, COMMAND_COUNT));
    if (!usage.text[0]) {
        usage = text_of("/set maps MAP");
    }
    Text line = {0};
    char *rest = NULL;
    for (char *word = strtok_r(usage.text, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        Text argument = one_in(random, 12) ? random_words(random) : random_argument(random, word);
        if (argument.text[0]) {
            text_append(&line, line.text[0] ? " %s" : "%s", argument.text);
        }
    }
    return line;
}

// Returns NULL to leave the default. Most keys stay, or the monkey would seldom get to steer.
static const char *random_text_for(Random *random, const Setting *setting) {
    if (strcmp(setting->section, "keys") == 0) {
        SDL_Scancode key = (SDL_Scancode)random_below(random, SDL_SCANCODE_F24);
        return one_in(random, 10) ? SDL_GetScancodeName(key) : NULL;
    }
    if (strcmp(setting->section, "buttons") == 0) {
        int button = random_below(random, SDL_CONTROLLER_BUTTON_MAX);
        return one_in(random, 10) ? SDL_GameControllerGetStringForButton(button) : NULL;
    }
    if (strcmp(setting->section, "servers") == 0) {
        static const char *const SERVERS[] = {
            NULL,        NULL,        NULL,
            SERVER_HOST, "elsewhere", "a-very-long-name.of-a-server.that-is-down.example:65535"};
        return PICK(random, SERVERS);
    }
    if (strcmp(setting->name, "map") == 0) {
        return random_map(random);
    }
    return one_in(random, 4) ? NULL : random_name(random);
}

void randomise_setting(Random *random, const Setting *setting) {
    if (setting->flag) {
        *setting->flag = one_in(random, 2);
    } else if (setting->choices) {
        int count = 1;
        while (setting->choices[count]) {
            count++;
        }
        // An empty name stands for a number that is not a choice.
        do {
            *setting->number = random_below(random, count);
        } while (!setting->choices[*setting->number][0]);
    } else if (setting->number) {
        if (!one_in(random, 3)) {
            *setting->number = random_number(random, setting->low, setting->high);
        }
    } else {
        const char *text = random_text_for(random, setting);
        if (text) {
            SDL_utf8strlcpy(setting->text, text, setting->capacity);
        }
    }
}
