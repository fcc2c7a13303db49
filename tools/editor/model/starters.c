#include "editor/model/starters.h"

#include "cli/path.h"
#include "mote/load.h"

#include <string.h>

#define WARM "\"color\": {\"gradient\": [[0, \"#ffe9a8\"], [0.5, \"#ff9a3c\"], [1, \"#e0403000\"]]}"

static const struct {
    const char *title, *keys;
} starters[STARTER_COUNT] = {
    {"Fountain", "\"name\": \"emitter\", \"rate\": 60, \"life\": [1, 1.5], \"speed\": [120, 180], \"angle\": [70, 110],"
                 "\"size\": {\"start\": 32, \"end\": 12}," WARM},
    {"Burst of sparks",
     "\"name\": \"sparks\", \"rate\": 0, \"bursts\": [{\"count\": 40}], \"life\": [0.3, 0.6], \"speed\": [250, 700],"
     "\"angle\": [0, 360], \"drag\": 4, \"size\": {\"start\": 14, \"end\": 3}, \"stretch\": 0.06,"
     "\"align\": \"velocity\", \"blend\": \"additive\"," WARM},
    {"Flash", "\"name\": \"flash\", \"rate\": 0, \"bursts\": [{\"count\": 1}], \"life\": 0.25, \"blend\": \"additive\","
              "\"size\": {\"start\": 120, \"end\": 320, \"ease\": \"outCubic\"}," WARM},
    {"Shock wave",
     "\"name\": \"wave\", \"rate\": 0, \"bursts\": [{\"count\": 1}], \"life\": 0.5, \"blend\": \"additive\","
     "\"size\": {\"start\": 30, \"end\": 320, \"ease\": \"outCubic\"},"
     "\"form\": {\"type\": \"ring\", \"inner\": {\"start\": 0.4, \"end\": 0.9}}," WARM},
    {"Beam", "\"name\": \"beam\", \"space\": \"local\", \"duration\": 1, \"loop\": true, \"rate\": 0,"
             "\"bursts\": [{\"count\": 1}], \"size\": 36, \"color\": \"#78d2ff\", \"blend\": \"additive\","
             "\"form\": {\"type\": \"beam\", \"to\": {\"x\": 240}, \"caps\": 0.5}"},
    {"Trail", "\"name\": \"trail\", \"rate\": 60, \"life\": 0.5, \"size\": {\"start\": 36, \"end\": 0},"
              "\"blend\": \"additive\", \"form\": {\"type\": \"trail\"}," WARM},
};

const char *starter_title(starter_kind kind) {
    return starters[kind].title;
}

mote_effect *starter_effect(starter_kind kind) {
    path text = path_format("{\"mote\": 2, \"emitters\": [{%s}]}", starters[kind].keys);
    return mote_effect_load_memory(text.text, strlen(text.text), NULL, NULL, NULL);
}
