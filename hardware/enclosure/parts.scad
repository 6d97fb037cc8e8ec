// Exports one part, lying as it prints:
//     openscad -D 'part="base"' -o base.stl parts.scad
// The stand-ins named in `assemblies` export in the same way, for clash checks.
include <dimensions.scad>
use <base.scad>
use <keep.scad>
use <roof.scad>
use <pad.scad>
use <caps.scad>
use <standins.scad>

part = "base";

// [name, how many for each tower, how many for each pad]
printed = [
    ["base", 1, 0], ["keep", 1, 0], ["roof", 1, 0], ["strap", 1, 0],
    ["pad-tray", 0, 1], ["pad-lid", 0, 1], ["pad-prop", 0, 1],
    ["cap-roll", 0, 1], ["cap-arrow", 0, 2], ["cap-depot", 0, 1],
];

function move(v) = [[1, 0, 0, v.x], [0, 1, 0, v.y], [0, 0, 1, v.z], [0, 0, 0, 1]];
function turn_x(a) = [[1, 0, 0, 0], [0, cos(a), -sin(a), 0], [0, sin(a), cos(a), 0], [0, 0, 0, 1]];
function turn_z(a) = [[cos(a), -sin(a), 0, 0], [sin(a), cos(a), 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]];
function undo(m) = [for (i = [0 : 2]) [m[0][i], m[1][i], m[2][i], 0], [0, 0, 0, 1]]
    * move(-[m[0][3], m[1][3], m[2][3]]);

// From the bed to the place where a part is drawn.
function placing(name) =
    name == "keep" ? move([0, 0, base_height]) :
    name == "roof" ? move([0, 0, roof_z + roof_thickness]) * turn_x(180) :
    name == "strap" ? move([roof_screen.x, roof_screen.y, strap_z - 3]) :
    name == "pad-lid" ? move([0, 0, lid_z(0)]) * turn_x(180 + pad_slope) :
    name == "pad-prop" ? move([0, prop_y - prop_width / 2, pad_top]) * turn_x(-90) :
    move([0, 0, 0]);

function placed(names) = [for (name = names) [name, placing(name)]];

function placed_caps(press) = [for (i = [0 : 3]) let (p = on_pad(pad_switches[i]))
    [["cap-roll", "cap-arrow", "cap-depot", "cap-arrow"][i], move([p.x, p.y, cap_z - press]) * turn_z(i == 3 ? 180 : 0)]];

tower_common = ["base", "keep", "roof", "strap", "hub", "tower-screen", "start-button", "tower-ribbons", "serial-way"];
pad_common = ["pad-tray", "pad-lid", "pad-prop", "pad-ribbon"];

// [assembly, [[part, matrix from its STL to its place], ...]]
assemblies = [
    ["tower", placed(concat(tower_common, ["pi", "pi-power-way", "pi-card-way"]))],
    ["tower-zero", placed(concat(tower_common, ["zero", "zero-power-way", "zero-card-way"]))],
    ["pad", concat(placed(concat(pad_common, ["pad-board"])), placed_caps(0))],
    ["pad-pressed", concat(placed(concat(pad_common, ["pad-board-pressed"])), placed_caps(switch_travel))],
];

module drawn(name) {
    if (name == "base") base();
    else if (name == "keep") keep();
    else if (name == "roof") roof();
    else if (name == "strap") strap();
    else if (name == "pad-tray") pad_tray();
    else if (name == "pad-lid") pad_lid();
    else if (name == "pad-prop") pad_prop();
    else if (name == "cap-roll") cap_roll();
    else if (name == "cap-arrow") cap_arrow();
    else if (name == "cap-depot") cap_depot();
    else if (name == "hub") hub();
    else if (name == "pi") pi();
    else if (name == "zero") pi(zero = true);
    else if (name == "tower-screen") tower_screen();
    else if (name == "start-button") start_button();
    else if (name == "tower-ribbons") tower_ribbons();
    else if (name == "pi-power-way") power_way();
    else if (name == "zero-power-way") power_way(zero = true);
    else if (name == "pi-card-way") card_way();
    else if (name == "zero-card-way") card_way(zero = true);
    else if (name == "serial-way") serial_way();
    else if (name == "pad-board") pad_board();
    else if (name == "pad-board-pressed") pad_board(press = switch_travel);
    else if (name == "pad-ribbon") pad_ribbon();
    else assert(false, str("There is no part called ", name));
}

module on_bed(name) {
    multmatrix(undo(placing(name))) drawn(name);
}

on_bed(part);
