#include "formats/map/dialects.h"

#define DIALECT(name_, title_, game_, form_, numbers, editor)                                      \
    {                                                                                              \
        .name = (name_), .title = (title_), .extension = "map", .kind = MAPCONV_BRUSHES,           \
        .game = MAPCONV_##game_, .form = MAPCONV_##form_, .surface_numbers = (numbers),            \
        .patches = MAPCONV_##game_ == MAPCONV_QUAKE3, .notes = true, .editor_name = (editor),      \
        .bid = map_bid, .read = map_parse, .write = map_write, .grammar = &map_grammar,            \
    }

const mapconv_format quake_format = DIALECT("quake", "Quake", QUAKE, STANDARD, 0, "Standard");
const mapconv_format quake_valve_format =
    DIALECT("quake-valve", "Quake, Valve 220", QUAKE, VALVE, 0, "Valve");

const mapconv_format quake2_format = DIALECT("quake2", "Quake II", QUAKE2, STANDARD, 3, "Quake2");
const mapconv_format quake2_valve_format =
    DIALECT("quake2-valve", "Quake II, Valve 220", QUAKE2, VALVE, 3, "Quake2 (Valve)");

const mapconv_format quake3_format =
    DIALECT("quake3", "Quake III", QUAKE3, STANDARD, 3, "Quake3 (legacy)");
const mapconv_format quake3_valve_format =
    DIALECT("quake3-valve", "Quake III, Valve 220", QUAKE3, VALVE, 3, "Quake3 (Valve)");
const mapconv_format quake3_bp_format =
    DIALECT("quake3-bp", "Quake III, brush primitives", QUAKE3, PRIMITIVES, 3, "Quake3");

const mapconv_format halflife_format =
    DIALECT("halflife", "Half-Life, Valve 220", HALFLIFE, VALVE, 0, "Valve");
const mapconv_format halflife_standard_format =
    DIALECT("halflife-standard", "Half-Life, Standard", HALFLIFE, STANDARD, 0, "Standard");

/* TrenchBroom's Valve formats have no place for Hexen II's number or Daikatana's colour. */
const mapconv_format hexen2_format = DIALECT("hexen2", "Hexen II", HEXEN2, STANDARD, 1, "Hexen2");
const mapconv_format hexen2_valve_format =
    DIALECT("hexen2-valve", "Hexen II, Valve 220", HEXEN2, VALVE, 0, "Valve");

const mapconv_format daikatana_format =
    DIALECT("daikatana", "Daikatana", DAIKATANA, STANDARD, 6, "Daikatana");
const mapconv_format daikatana_valve_format =
    DIALECT("daikatana-valve", "Daikatana, Valve 220", DAIKATANA, VALVE, 3, "Quake2 (Valve)");
