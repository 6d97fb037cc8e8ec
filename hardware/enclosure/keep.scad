// The keep: the tower above the base. Screwed down, it grips the six ribbons.
include <dimensions.scad>
use <shapes.scad>
use <marks.scad>
include <masonry.scad>

shaft_wall = 2.6;
rampart_z = base_height + 14; // the floor of the lower battlements
shaft_z = rampart_z + 20;
corbel_z = roof_z - 17;
courses = floor((corbel_z - shaft_z) / course);
crown_turret = 7;
crown_turrets = corners(crown_half - 3, crown_half - 3);

module keep() {
    turrets = corners(turret_offset, turret_offset);
    difference() {
        union() {
            square_walls(keep_profile());
            for (p = turrets) translate(p) turret(turret_radius, base_height, rampart_z + 5, rampart_z + 14, 1.6);
            for (p = crown_turrets) translate(p) crown_turret();
        }
        for (turn = [0, 90]) rotate(turn) upright(-base_half - 1, base_half + 1) arrow_slits();
        for (turn = [0 : 90 : 270]) rotate(turn) {
            upright(-shaft_half - 1, -shaft_half + joint_depth - 0.1) shaft_joints();
        }
        slab(rampart_z + eps, rampart_z + 6) crenels(base_half, 7, 12.5, 5.5);
        slab(roof_z + eps, tower_height + 1) {
            crenels(crown_half, 4, 17, 7.5);
            discs(crown_turrets, 2 * (crown_turret - 2.4));
        }
        slab(rampart_z + 10, rampart_z + 15) for (p = turrets) translate(p) {
            circle(r = turret_radius - 1, $fn = 12);
            for (a = [0, 60, 120]) rotate(a) square([2 * turret_radius + 6, 3.6], center = true);
        }
        slab(base_height + 3, rampart_z + 11) discs(turrets, screw_head + 0.4, 12);
        slab(base_height - 1, base_height + 4) discs(turrets, screw_clear, 12);
        slab(roof_z - 8, roof_z + 1) discs(roof_screws, screw_pilot, 12);
        for (seat = seats) at_seat(seat) {
            clamp_groove();
            translate([0, -clamp_wall / 2, 7.5]) upright(-1, 0.8) digit(seat);
        }
    }
}

// Up the outside, then down the inside.
function keep_profile() = let (inner = shaft_half - shaft_wall, flare = crown_half - shaft_half) concat(
    [[base_inner, base_height], [base_half, base_height], [base_half, rampart_z + 5],
     [base_half - 3, rampart_z + 5], [base_half - 3, rampart_z], [base_half - 4, rampart_z]],
    tiles([base_half - 4, rampart_z], [shaft_half, shaft_z], 5),
    beds(shaft_half, shaft_z, courses - 1),
    [[shaft_half, corbel_z], [shaft_half + flare / 2, corbel_z + flare * 0.55],
     [shaft_half + flare / 2, corbel_z + flare * 0.55 + 2], [crown_half, corbel_z + flare * 1.1 + 2],
     [crown_half, tower_height], [crown_half - parapet, tower_height], [crown_half - parapet, roof_z],
     [shaft_half, roof_z], [shaft_half, corbel_z + 8], [inner, corbel_z + 2],
     [inner, shaft_z - 1], [base_inner, shaft_z - 1 - (base_inner - inner) * 1.05]]);

// Profile points for rows of lapped tiles up a slope.
function tiles(from, to, rows) = let (step = (to - from) / rows)
    [for (i = [0 : rows - 1]) each [from + i * step + [0, 1.4], from + (i + 1) * step]];

module turret(r, from, flare_z, to, flare) {
    rotate_extrude($fn = 24)
        polygon([[0, from], [r, from], [r, flare_z], [r + flare, flare_z + flare * 1.2], [r + flare, to], [0, to]]);
}

// A corner turret that grows out of the corbels.
module crown_turret() {
    translate([0, 0, roof_z - 4]) cylinder(r = crown_turret, h = merlon_height + 4, $fn = 20);
    translate([0, 0, roof_z - 11]) cylinder(r1 = 0.5, r2 = crown_turret, h = 7, $fn = 20);
}

// The gaps between the merlons of all four walls.
module crenels(half, count, pitch, width) {
    for (turn = [0 : 90 : 270], i = [1 : count]) rotate(turn)
        translate([(i - (count + 1) / 2) * pitch, half - 1.5]) square([width, 5], center = true);
}

// These let out the warm air and the buzzer's sound: [x, lowest course].
slits = [[-18, 1], [18, 1], [0, 4]];

module arrow_slits() {
    for (s = slits) let (z = shaft_z + s[1] * course) translate([s[0], 0]) arch(4, z - 2.5, z + 2 * course - 6);
}

module shaft_joints() {
    for (row = [0 : courses - 1], x = [-27 + row % 2 * 9 : 18 : 27])
        if (len([for (s = slits) if (s[0] == x && row >= s[1] - 1 && row <= s[1] + 1) s]) == 0)
            joint(x, shaft_z + (row == 0 ? 0.6 : 0), row);
}

// The roof's outline: inside the battlements, clear of the corner turrets.
module roof_outline() {
    difference() {
        square(2 * (crown_half - parapet - board_gap), center = true);
        discs(crown_turrets, 2 * (crown_turret + board_gap), 20);
    }
}
