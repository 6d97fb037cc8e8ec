// Coloured pictures, each with its own camera:
//     openscad -D 'view="table"' --imgsize=1200,900 --colorscheme=Tomorrow -o table.png views.scad
include <dimensions.scad>
use <parts.scad>
use <shapes.scad>
use <marks.scad>
use <caps.scad>
use <standins.scad>

view = "table";

// [name, target, rotation, distance]
cameras = [
    ["table", [0, -12, 8], [56, 0, 22], 1160],
    ["tower", [0, -8, 82], [62, 0, 30], 620],
    ["pad", [0, 6, 8], [48, 0, 26], 330],
    ["printed", [5, 0, 28], [50, 0, 14], 900],
    ["step-pi", [0, -5, 42], [80, 0, 24], 400],
    ["step-base", [0, 0, 148], [68, 0, 30], 960],
    ["step-roof", [0, 0, 160], [116, 0, 28], 400],
    ["step-pad", [0, 0, 60], [66, 0, 68], 580],
];
views = [for (c = cameras) c[0]];
camera = cameras[search([view], views)[0]];
$vpt = camera[1];
$vpr = camera[2];
$vpd = camera[3];

stone = "#cfc6b4";
slate = "#56606e";
ivory = "#f6f1e4";
gold = "#f2b632";
ribbon_grey = "#a9b0ba";
seat_colours = ["#d9534a", "#3f82d1", "#4aa564", "#e58a35", "#8d66c4", "#35aab0"];

module up(z) { translate([0, 0, z]) children(); }

// Screws with their points down, or up if flipped.
module screws(places, z, flip = false, d = 3, length = 8) {
    color("#70757c") for (p = places) translate([p.x, p.y, z]) rotate([flip ? 180 : 0, 0, 0]) {
        cylinder(d = d * 1.85, h = d * 0.7, $fn = 16);
        up(-length) cylinder(d = d, h = length, $fn = 12);
    }
}

module guides(places, from, to) {
    color("#e0672c") slab(from, to) discs(places, 0.6, 6);
}

module picture(place, z) {
    color("#bfeaff") translate(place) slab(z, z + 0.1) scale(1.05) roll_mark();
}

// The marks are inked, as a maker might do with a paint pen.
module caps(lift = 0) {
    for (i = [0 : 3]) let (c = placed_caps(-lift)[i]) multmatrix(c[1]) {
        color(i == 0 ? gold : ivory) drawn(c[0]);
        color("#3a3d44") slab(cap_height(i) - 0.7, cap_height(i) - 0.2) offset(delta = -0.05) {
            if (i == 0) roll_mark();
            else if (i == 2) depot_mark();
            else arrow_mark();
        }
    }
}

module whole_pad(colour) {
    color(slate) drawn("pad-tray");
    color(colour) drawn("pad-lid");
    caps();
    color("#10131a") translate(pad_screen) slab(pad_top, pad_top + screen_lift + screen_thickness)
        square(screen_active + [14, 18], center = true);
    picture(pad_screen, pad_top + screen_lift + screen_thickness);
}

module inked_keep() {
    color(stone) drawn("keep");
    color("#3a3d44") for (seat = seats) at_seat(seat)
        translate([0, -clamp_wall / 2, 7.5]) upright(0.2, 0.9) offset(delta = -0.05) digit(seat);
}

module whole_tower() {
    color(stone) drawn("base");
    inked_keep();
    color(slate) drawn("roof");
    // The inside is dark.
    color("#24262b") {
        slab(floor_thickness + 0.1, base_height) square(2 * base_inner - 4, center = true);
        slab(base_height, roof_z - 1) square(2 * shaft_half - 7, center = true);
    }
    tower_screen();
    picture(roof_screen, roof_glass_z);
    start_button();
    screws(roof_screws, roof_z + roof_thickness);
}

module die(place, turn) {
    translate(place) rotate(turn) up(6) {
        color(ivory) hull() for (p = corners(4.6, 4.6), z = [-4.6, 4.6]) translate([p.x, p.y, z]) sphere(1.45, $fn = 12);
        color("#24262b") for (face = [[5, [0, 0, 0]], [3, [90, 0, 0]], [1, [0, 90, 0]], [6, [0, -90, 0]]])
            rotate(face[1]) slab(5, 6.1) pips(face[0], 2.9);
    }
}

function bezier(p, t) = pow(1 - t, 3) * p[0] + 3 * t * pow(1 - t, 2) * p[1] + 3 * t * t * (1 - t) * p[2] + pow(t, 3) * p[3];
function heading(turn) = [sin(turn), -cos(turn)];

// A ribbon along a curve of four control points, falling from the tower to a pad.
module loose_ribbon(curve) {
    steps = 32;
    function section(t, from, to) = let (
        p = bezier(curve, t), along = bezier(curve, t + 0.001) - p, side = [-along.y, along.x] / norm(along),
        fall = min(1, t / 0.6), rise = max(0, (t - 0.75) / 0.25),
        z = 1 + (base_height - 1.6) * (1 + cos(180 * fall)) / 2 + (pad_top - 1.6) * (1 - cos(180 * rise)) / 2)
        [for (c = [[from, -0.5], [from, 0.5], [to, 0.5], [to, -0.5]]) concat(p + side * c.x, z + c.y)];
    edge = ribbon_size.x / 2;
    for (band = [[-edge, edge - 1.5, ribbon_grey], [edge - 1.5, edge, "#c8413a"]]) color(band[2]) polyhedron(
        [for (i = [0 : steps]) each section(i / steps, band[0], band[1])],
        [for (i = [0 : steps - 1], j = [0 : 3]) let (a = 4 * i + j, b = 4 * i + (j + 1) % 4)
            each [[a, b + 4, b], [a, a + 4, b + 4]]]);
}

module table() {
    bearings = [-34, 280, 232, 150, 92, 42];
    reach = 222;
    color("#ead9bd") slab(-8, -0.1) circle(r = 292, $fn = 120);
    whole_tower();
    die([0, -base_half - 18, floor_thickness], 20);
    die([4, -base_half - 58, 0], -25);
    for (seat = seats) {
        turn = seat_turn(seat);
        bearing = bearings[seat - 1];
        start = heading(turn) * (base_half - 1) + heading(turn + 90) * seat_place(seat).x;
        end = heading(bearing) * (reach - pad_back + 1);
        rotate(bearing) translate([0, -reach]) whole_pad(seat_colours[seat - 1]);
        loose_ribbon([start, start + heading(turn) * 42, end - heading(bearing) * 42, end]);
    }
}

module printed_parts() {
    color(stone) translate([-135, 85]) on_bed("base");
    color(stone) translate([15, 85]) on_bed("keep");
    color(slate) translate([145, 100]) on_bed("roof");
    color(slate) translate([145, 30]) on_bed("strap");
    color(slate) translate([-110, -90]) on_bed("pad-tray");
    color(seat_colours[0]) translate([-5, -90]) on_bed("pad-lid");
    color(slate) translate([105, -50]) on_bed("pad-prop");
    color(gold) translate([105, -120]) on_bed("cap-roll");
    for (i = [0 : 2]) color("#e3dccb") translate([78 + 27 * i, -85]) rotate(i == 2 ? 180 : 0)
        on_bed(i == 1 ? "cap-depot" : "cap-arrow");
}

module step_pi() {
    pi();
    up(34) hub(room = false);
    screws(pi_holes(false), hub_top + 62, d = 2.5, length = 6);
    guides(pi_holes(false), hub_z, hub_top + 58);
}

module step_base() {
    holes = [for (h = hub_case_holes) on_hub(h)];
    turrets = corners(turret_offset, turret_offset);
    color(stone) drawn("base");
    up(72) {
        pi();
        hub(room = false);
        color(ribbon_grey) tower_ribbons(22);
        screws(holes, hub_top + 26);
    }
    guides(holes, hub_z, hub_top + 92);
    up(135) {
        inked_keep();
        screws(turrets, base_height + 50);
    }
    guides(turrets, base_height, base_height + 180);
}

// Seen from below.
module step_roof() {
    holes = [for (side = [-1, 1]) roof_screen + [side * strap_reach, screen_offset]];
    up(12) color("#8792a3") drawn("roof");
    up(48) start_button();
    up(-12) translate([roof_screen.x, roof_screen.y, roof_glass_z]) screen(8);
    up(-28) color(stone) drawn("strap");
    screws(holes, strap_z - 46, flip = true);
    guides(holes, strap_z - 40, strap_z + 12);
}

module step_pad() {
    holes = [for (h = pad_holes) on_pad(h)];
    screws(holes, -22, flip = true);
    guides(holes, -16, 120);
    color(slate) drawn("pad-tray");
    up(26) {
        pad_board(room = false, with_screen = false);
        color(ribbon_grey) pad_ribbon(25);
    }
    up(38) color(stone) drawn("pad-prop");
    up(56) translate([pad_screen.x, pad_screen.y, pad_top + screen_lift + screen_thickness]) screen(8);
    caps(60);
    up(112) color(seat_colours[0]) drawn("pad-lid");
}

if (view == "table") table();
else if (view == "tower") {
    whole_tower();
    die([0, -base_half - 18, floor_thickness], 20);
}
else if (view == "pad") {
    whole_pad(seat_colours[0]);
    color(ribbon_grey) pad_ribbon(40);
}
else if (view == "printed") printed_parts();
else if (view == "step-pi") step_pi();
else if (view == "step-base") step_base();
else if (view == "step-roof") step_roof();
else if (view == "step-pad") step_pad();
else assert(false, str("There is no view called ", view));
