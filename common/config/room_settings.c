#include "config/room_settings.h"

#include "system/translate.h"
#include "system/words.h"

#include <stddef.h>
#include <strings.h>

static Text mode_in_words(int mode) {
    return text_of("%s", translated(MODE_RULES[mode]->title));
}

static Text first_to_in_words(int wins) {
    // Translators: The first player to reach this many wins, or points, takes the match.
    return text_of(_("First to %d"), wins);
}

static Text time_in_words(int seconds) {
    return text_of("%d:%02d", seconds / 60, seconds % 60);
}

static Text speed_in_words(int speed) {
    static const char *const TITLES[] = {[SPEED_NORMAL] = NC_("speed", "Normal"),
                                         [SPEED_FAST] = NC_("speed", "Fast"),
                                         [SPEED_RELAXED] = NC_("speed", "Relaxed")};
    return text_of("%s", translated(TITLES[speed]));
}

static Text skill_in_words(int skill) {
    static const char *const TITLES[] = {[SKILL_EASY] = NC_("skill of bots", "Easy"),
                                         [SKILL_NORMAL] = NC_("skill of bots", "Normal"),
                                         [SKILL_HARD] = NC_("skill of bots", "Hard")};
    return text_of("%s", translated(TITLES[skill]));
}

#define STEPS(...) ((const int[]){__VA_ARGS__, -1})
// clang-format off
#define ROOM_SETTING_ROW(type, member, ...) \
    {.field = #member, .offset = offsetof(RoomSettings, member), \
     .is_switch = _Generic((type)0, bool: true, default: false), __VA_ARGS__},
// clang-format on
const RoomSetting ROOM_SETTINGS[ROOM_SETTING_COUNT] = {EACH_ROOM_SETTING(ROOM_SETTING_ROW)};

const RoomSetting *room_setting_find(const char *name, int places) {
    for (int i = 0; i < ROOM_SETTING_COUNT; i++) {
        if (ROOM_SETTINGS[i].places & places && strcasecmp(ROOM_SETTINGS[i].name, name) == 0) {
            return &ROOM_SETTINGS[i];
        }
    }
    return NULL;
}

int room_setting_get(const RoomSetting *setting, const RoomSettings *room) {
    const void *field = (const char *)room + setting->offset;
    return setting->is_switch ? *(const bool *)field : *(const int *)field;
}

void room_setting_set(const RoomSetting *setting, RoomSettings *room, int value) {
    void *field = (char *)room + setting->offset;
    if (setting->is_switch) {
        *(bool *)field = value;
    } else {
        *(int *)field = value;
    }
}

static int count_choices(const RoomSetting *setting) {
    int count = 0;
    while (setting->choices[count]) {
        count++;
    }
    return count;
}

bool room_setting_allows(const RoomSetting *setting, int value) {
    if (setting->is_switch) {
        return value == 0 || value == 1;
    }
    if (setting->choices) {
        return value >= 0 && value < count_choices(setting) && setting->choices[value][0];
    }
    return value >= setting->low && value <= setting->high;
}

Setting room_setting_key(const RoomSetting *setting, RoomSettings *room, const char *section) {
    void *field = (char *)room + setting->offset;
    if (setting->is_switch) {
        return (Setting){.section = section, .name = setting->name, .flag = field};
    }
    return (Setting){.section = section,
                     .name = setting->name,
                     .number = field,
                     .low = setting->low,
                     .high = setting->high,
                     .choices = setting->choices};
}

int room_setting_step(const RoomSetting *setting, int value, int step) {
    if (setting->is_switch) {
        return !value;
    }
    if (setting->choices) {
        int count = count_choices(setting);
        do {
            value = (value + step + count) % count;
        } while (!room_setting_allows(setting, value));
        return value;
    }
    if (!setting->steps) {
        return room_setting_allows(setting, value + step) ? value + step : value;
    }
    int below = value;
    for (const int *next = setting->steps; *next >= 0; next++) {
        if (*next < value) {
            below = *next;
        } else if (*next > value && step > 0) {
            return *next;
        }
    }
    return step < 0 ? below : value;
}

Text room_setting_label(const RoomSetting *setting, int value) {
    if (value == 0 && setting->zero_label) {
        return text_of("%s", translated(setting->zero_label));
    }
    return setting->in_words ? setting->in_words(value) : text_of("%d", value);
}

RoomSettings room_settings_defaults(Mode mode) {
    RoomSettings room = {0};
    for (int i = 0; i < ROOM_SETTING_COUNT; i++) {
        room_setting_set(&ROOM_SETTINGS[i], &room, ROOM_SETTINGS[i].usual);
    }
    room.mode = (int)mode;
    room.round_seconds = MODE_RULES[mode]->round_seconds;
    room.cutting = MODE_RULES[mode]->options.cutting;
    return room;
}

void room_settings_copy(RoomSettings *to, const RoomSettings *from, int places) {
    for (int i = 0; i < ROOM_SETTING_COUNT; i++) {
        const RoomSetting *setting = &ROOM_SETTINGS[i];
        if (setting->places & places) {
            room_setting_set(setting, to, room_setting_get(setting, from));
        }
    }
}

MatchOptions room_settings_match_options(const RoomSettings *room) {
    return (MatchOptions){
        .cutting = room->cutting, .handed_fruit = room->handed_fruit, .teams = room->teams};
}

Text room_settings_names(int places) {
    Text names = {0};
    for (int i = 0; i < ROOM_SETTING_COUNT; i++) {
        if (ROOM_SETTINGS[i].places & places) {
            text_append(&names, "%s%s", names.text[0] ? ", " : "", ROOM_SETTINGS[i].name);
        }
    }
    return names;
}

void room_settings_to_json(const RoomSettings *room, json_t *object) {
    for (int i = 0; i < ROOM_SETTING_COUNT; i++) {
        const RoomSetting *setting = &ROOM_SETTINGS[i];
        int value = room_setting_get(setting, room);
        json_object_set_new(object, setting->field,
                            setting->is_switch ? json_boolean(value) : json_integer(value));
    }
}

void room_settings_from_json(RoomSettings *room, const json_t *object) {
    for (int i = 0; i < ROOM_SETTING_COUNT; i++) {
        const RoomSetting *setting = &ROOM_SETTINGS[i];
        const json_t *field = json_object_get(object, setting->field);
        int value = json_is_boolean(field) ? json_is_true(field) : (int)json_integer_value(field);
        if (field && room_setting_allows(setting, value)) {
            room_setting_set(setting, room, value);
        }
    }
}

static Text help_of(const RoomSetting *setting) {
    Text help = text_of("%s", setting->help);
    if (setting->choices) {
        text_append(&help, ": %s (default %s)", words_join(setting->choices).text,
                    setting->choices[setting->usual]);
    } else if (!setting->is_switch && room_setting_allows(setting, setting->usual)) {
        text_append(&help, " (default %d)", setting->usual);
    }
    return help;
}

int room_flags_add_options(RoomFlags *flags, int places, Option options[ROOM_SETTING_COUNT]) {
    int count = 0;
    for (int i = 0; i < ROOM_SETTING_COUNT; i++) {
        const RoomSetting *setting = &ROOM_SETTINGS[i];
        if (!(setting->places & places)) {
            continue;
        }
        flags->help[i] = help_of(setting);
        Option option = {
            .name = setting->name, .help = flags->help[i].text, .text = &flags->values[i]};
        if (!setting->is_switch) {
            option.argument = setting->argument ? setting->argument : "N";
        }
        options[count++] = option;
    }
    return count;
}

void room_flags_apply(const RoomFlags *flags, const CommandLine *line, RoomSettings *room) {
    for (int i = 0; i < ROOM_SETTING_COUNT; i++) {
        Setting key = room_setting_key(&ROOM_SETTINGS[i], room, "");
        Error cause;
        if (flags->values[i] && !setting_parse(&key, flags->values[i], &cause)) {
            options_refuse(line, "--%s %s", key.name, cause.text);
        }
    }
}
