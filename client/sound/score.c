// Every phrase is played in five modes and both ways up. Two rules keep all ten versions sweet, and
// tests/app/test_music.c checks what they are for:
// - A note that starts a bar or lasts a beat belongs to the bar's chord.
// - The only leaps of a fourth or a fifth are between C and G, since each of the others is a
//   tritone in some version.
#include "sound/score.h"

#include "base/alloc.h"

#include <string.h>

// clang-format off
static const Phrase OPENING = {"C"};

// The title has a question and its answer, a bridge and a low refrain.
static const Phrase TITLE_QUESTION =
    {"CEFCDAFG", "E-G-c--B B---G-.. F-A-c-BA G-----.. D-F-A--B c---e-dc c-A-F-A- G-----.."};
static const Phrase TITLE_ANSWER =
    {"CEFCDAGC", "E-G-c--B B---G-.. F-A-c-BA G---c-e- f--ed-f- e--dc-A- B-G-B-d- c-----.."};
static const Phrase TITLE_BRIDGE =
    {"AFCGAFDG", "..e-e-dc c---A-.. ..c-c-BA G---B-.. ..c-e-fe f----edc d---f-ed d-cB--.."};
static const Phrase TITLE_REFRAIN =
    {"FCDAFCGC", "A--GF-A- G---E-.. F--ED-F- E---C-.. A--Bc-A- G-c-e--d d-B-G-B- c-----.."};
static const Phrase TITLE_INTERLUDE = {"CFAG"};

// Quests have a slow waltz, with room to think between its notes.
static const Phrase QUEST_QUESTION =
    {"CFCFAEFG", "..G-c- A----- ..G-E- F----- ..A-c- e--dB- c---A- G---.."};
static const Phrase QUEST_ANSWER =
    {"CFCFDAGC", "..G-c- A----- ..c-e- f----- f--ed- c--BA- B---d- c---.."};
static const Phrase QUEST_BRIDGE =
    {"AEFCDABG", "e---c- B---.. c---A- G---.. F-A-F- E---c- d--cB- B---.."};
static const Phrase QUEST_REFRAIN =
    {"FGEAFDGC", "..c-A- B---G- ..B-G- A---.. ..A-F- D--EF- G---B- c---.."};
static const Phrase QUEST_INTERLUDE = {"CFCFAFDG"};

// A round's tunes lean on a rhythm of three, three and two steps.
static const Phrase ROUND_QUESTION =
    {"CAFGCADG", "G--c--e- e-dc--A- F--A--c- d-cB--G- G--c--e- e-fe--c- d--f--d- B-cd--.."};
static const Phrase ROUND_ANSWER =
    {"CAFGAFGC", "G--c--e- e-dc--A- F--A--c- d-cB--G- A--c--e- f-ec--A- B--d-cB- c-----.."};
static const Phrase ROUND_BRIDGE =
    {"FGEADEFG", "..ABc-A- B---G-.. ..GAB-G- A---c-e- f--ed-f- e-dcB-G- F-GA-Bc- d-----.."};
static const Phrase ROUND_DANCE =
    {"CBFCCBFC", "e.e.cde. f.d.B-.. c.c.ABc. e.c.G-.. e.e.cde. f.d.B-d- c-A-FGA- G-----.."};
static const Phrase ROUND_DESCENT =
    {"AEFCDAFG", "c-BA--c- B-AG--B- A-GF--A- G---E-.. D-EF--A- A-Bc--e- f-ec-BA- B---d-.."};
static const Phrase ROUND_REFRAIN =
    {"CGAEFCGC", "g--e--c- d--B--G- .ABce-c- B-----.. .FGAc-A- G--c--e- d--B-cd- c-----.."};
static const Phrase ROUND_INTERLUDE = {"CFCFAFDG"};

// This comes home within the break between two rounds.
static const Phrase RESULTS_CLOSE = {"FGCC", "c-BA-Bc- d-cB-cd- c------- ........"};

static const Accompaniment STILL =    {"0.2.4... 1.3.2...", "1------- 1-------", "..b...b. ..b...b."};
static const Accompaniment FLOWING =  {"02134.3. 02142.1.", "1-----5- 1---5---", "d.b.t.b. d.b.t.bb"};
static const Accompaniment BARE =     {"..2... ..1.3.",     "1----- 1-----",     "...... ......"};
static const Accompaniment WALTZ =    {"0.2.3. 1.3.2.",     "1----- 1---5-",     "...... ......"};
static const Accompaniment RIPPLING = {"02134. 1.3.2.",     "1----- 1-----",     "...... ......"};
static const Accompaniment AIRY =     {"0..2..4. 3..1..2.", "1-----5- 1-------", "d.b...b. ..b.t.b."};
static const Accompaniment WALKING =  {".2.1.3.2 .2.1.4.3", "1--1--5- 1--5--1-", "d.b.t.b. d.bdt.bb"};
static const Accompaniment RUNNING =  {"02314231 02314321", "1--5--8- 1--1-.5-", "dbbdtbbb dbbdtbtb"};
const Accompaniment URGENT_ACCOMPANIMENT =
                                      {"04240424 03130313", "11111151 11111585", "dbtbdbtb dbtbdbtt"};

static const Passage TITLE[] = {
    {&TITLE_QUESTION, &STILL, 0},
    {&TITLE_ANSWER, &FLOWING, 0},
    {&TITLE_BRIDGE, &FLOWING, 1},
    {&TITLE_ANSWER, &FLOWING, 0, true},
    {&TITLE_INTERLUDE, &FLOWING},
    {&TITLE_REFRAIN, &STILL, 2},
    {&TITLE_BRIDGE, &STILL, 0},
    {&TITLE_REFRAIN, &FLOWING, 1, true},
};

static const Passage QUEST[] = {
    {&QUEST_QUESTION, &BARE, 0},
    {&QUEST_ANSWER, &WALTZ, 0},
    {&QUEST_INTERLUDE, &RIPPLING},
    {&QUEST_BRIDGE, &WALTZ, 1},
    {&QUEST_REFRAIN, &RIPPLING, 1},
    {&QUEST_INTERLUDE, &WALTZ},
    {&QUEST_QUESTION, &WALTZ, 2},
    {&QUEST_BRIDGE, &BARE, 0},
    {&QUEST_ANSWER, &RIPPLING, 2, true},
    {&QUEST_REFRAIN, &BARE, 0},
};

static const Passage ROUND[] = {
    {&ROUND_QUESTION, &WALKING, 0},
    {&ROUND_ANSWER, &WALKING, 0},
    {&ROUND_BRIDGE, &RUNNING, 1},
    {&ROUND_ANSWER, &RUNNING, 0, true},
    {&ROUND_INTERLUDE, &RUNNING},
    {&ROUND_DANCE, &WALKING, 2},
    {&ROUND_DESCENT, &AIRY, 1},
    {&ROUND_REFRAIN, &RUNNING, 1, true},
    {&ROUND_INTERLUDE, &AIRY},
    {&ROUND_QUESTION, &AIRY, 2},
    {&ROUND_DANCE, &RUNNING, 0},
    {&ROUND_BRIDGE, &WALKING, 2},
    {&ROUND_DESCENT, &WALKING, 0, true},
    {&ROUND_REFRAIN, &RUNNING, 1},
};

static const Passage RESULTS[] = {
    {&RESULTS_CLOSE, &FLOWING, 0, true},
    {&TITLE_INTERLUDE, &STILL},
    {&TITLE_REFRAIN, &STILL, 1},
    {&TITLE_BRIDGE, &FLOWING, 2},
    {&TITLE_ANSWER, &FLOWING, 0},
};

const Song SONGS[SONG_COUNT] = {
    [SONG_TITLE] = {4, {INSTRUMENT_CELESTA, INSTRUMENT_FLUTE, INSTRUMENT_KALIMBA},
                    {&OPENING, &STILL}, TITLE, COUNT_OF(TITLE)},
    [SONG_QUEST] = {3, {INSTRUMENT_KALIMBA, INSTRUMENT_CELESTA, INSTRUMENT_FLUTE},
                    {&OPENING, &WALTZ}, QUEST, COUNT_OF(QUEST)},
    [SONG_ROUND] = {4, {INSTRUMENT_MARIMBA, INSTRUMENT_CELESTA, INSTRUMENT_KALIMBA},
                    {&OPENING, &WALKING}, ROUND, COUNT_OF(ROUND)},
    [SONG_RESULTS] = {4, {INSTRUMENT_CELESTA, INSTRUMENT_KALIMBA, INSTRUMENT_FLUTE},
                      {&OPENING, &STILL}, RESULTS, COUNT_OF(RESULTS), .starts_afresh = true},
};

const Performance PERFORMANCES[MOOD_COUNT] = {
    [MOOD_MENU] = {SONG_TITLE, 80, 1.3f, 0},
    [MOOD_LOBBY] = {SONG_TITLE, 88, 1.3f, 0.7f},
    [MOOD_QUEST] = {SONG_QUEST, 69, 1.45f, 0},
    [MOOD_ROUND] = {SONG_ROUND, 104, 1, 1},
    [MOOD_PAUSE] = {SONG_ROUND, 96, 1.1f, 0},
    [MOOD_RESULTS] = {SONG_RESULTS, 92, 1.3f, 0},
};
// clang-format on

int score_degree(char letter) {
    static const char LETTERS[] = "CDEFGABcdefg";
    return (int)(strchr(LETTERS, letter) - LETTERS);
}
