#include "tool/commands.h"

#include "ai/spare_parts.h"
#include "ai/survey.h"
#include "system/json_line.h"
#include "system/log.h"
#include "system/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const PART_NAMES[] = {
    [PART_FOOD] = "food",       [PART_BOX] = "box",         [PART_TRIGGER] = "trigger",
    [PART_PORTAL] = "portal",   [PART_CUTTING] = "cutting", [PART_HANDS] = "hands",
    [PART_SURFACE] = "topology"};

static Text describe_part(const Map *map, SparePart part) {
    Text text = text_of("%s", PART_NAMES[part.kind]);
    if (part.cell != CELL_NONE) {
        text_append(&text, " at %d,%d", map_x(map, part.cell), map_y(map, part.cell));
    }
    if (part.is_in_doubt) {
        text_append(&text, " (perhaps: the solver gave up)");
    }
    return text;
}

static double lost_share(const Survey *survey) {
    return survey->positions > 0 ? (double)survey->lost_positions / survey->positions : 0;
}

static void print_json(const Map *map, const Survey *survey, const SpareParts *spare) {
    json_t *parts = json_array();
    for (int i = 0; i < spare->count; i++) {
        json_array_append_new(parts, json_string(describe_part(map, spare->parts[i]).text));
    }
    bool solved = survey->verdict == SOLVED;
    json_line_print(json_pack("{sb so si sI si si sf si si so}", "solvable", solved, "par",
                              solved ? json_integer(survey->par) : json_null(), "floor_cells",
                              map_floor_count(map), "shortest_solutions",
                              (json_int_t)survey->shortest_solutions, "positions",
                              survey->positions, "lost_positions", survey->lost_positions,
                              "lost_share", lost_share(survey), "traps", survey->traps,
                              "false_starts", survey->false_starts, "spare_parts", parts));
}

static void print_text(const Map *map, const Survey *survey, const SpareParts *spare) {
    if (survey->verdict == UNSOLVABLE) {
        printf("unsolvable: none of its %d positions leads to a win\n", survey->positions);
        return;
    }
    printf("par: %d\n", survey->par);
    printf("floor cells: %d\n", map_floor_count(map));
    printf("shortest solutions: %" PRId64 "%s\n", survey->shortest_solutions,
           survey->shortest_solutions == SURVEY_MOST_SOLUTIONS ? " or more" : "");
    printf("positions: %d, of which %.1f%% are lost\n", survey->positions,
           100 * lost_share(survey));
    printf("traps: %d\n", survey->traps);
    printf("false starts: %d\n", survey->false_starts);
    printf("spare parts:%s\n", spare->count == 0 ? " none" : "");
    for (int i = 0; i < spare->count; i++) {
        printf("  %s\n", describe_part(map, spare->parts[i]).text);
    }
}

int command_report(const char *file, int most_mebibytes, bool json) {
    Space *space = load_quest(file);
    if (!space) {
        return EXIT_FAILURE;
    }
    size_t most_bytes = (size_t)most_mebibytes << 20;
    Survey survey = survey_quest(space, most_bytes);
    SpareParts spare = {0};
    if (survey.verdict == SOLVED) {
        spare = spare_parts_find(&space->map, survey.par, most_bytes);
    }
    if (survey.verdict == GAVE_UP) {
        log_line("gave up at the limit of %d MiB, which --memory raises. A report looks at every "
                 "position, so it needs more than solve does.",
                 most_mebibytes);
    } else if (json) {
        print_json(&space->map, &survey, &spare);
    } else {
        print_text(&space->map, &survey, &spare);
    }
    free(spare.parts);
    space_destroy(space);
    return survey.verdict == GAVE_UP ? EXIT_FAILURE : EXIT_SUCCESS;
}
