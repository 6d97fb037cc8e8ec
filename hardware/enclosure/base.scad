// The tower's base: it holds the hub, with the Pi hanging under it.
include <dimensions.scad>
use <shapes.scad>
include <masonry.scad>

gate_width = 27;
bridge_length = 34;
turrets = corners(turret_offset, turret_offset);

// Each wall's openings, as seen from outside: [x, width, sill, spring of the arch].
function doorways(turn) =
    turn == 0 ? [[0, gate_width, floor_thickness + eps, 18],       // a Zero's power
                 [on_hub(pi_power).x, 15, floor_thickness + 2, 16], // a full-size Pi's power
                 [-on_hub(pi_power).x, 15, floor_thickness + 2, 16]] :
    turn == 90 ? [[on_hub(hub_serial).y, 15, 22, hub_top - 1]] :
    turn == 180 ? [for (x = [-38, 0, 38]) [x, 4, 12, 30]] :
    [[-on_hub((pi_card + zero_card) / 2).y, 33, -1, 12]];

module base() {
    difference() {
        union() {
            square_walls(concat([[base_inner, 0], [base_half, 0]], beds(base_half, 0, 4),
                                [[base_half, base_height], [base_inner, base_height]]));
            slab(0, floor_thickness) square(2 * base_inner + 2, center = true);
            slab(0, base_height) discs(turrets, 2 * turret_radius, 24);
            slab(1, hub_z) pillars();
            // The Pi's screw heads land on these when a plug is pushed into the hub.
            slab(1, pi_z - 2.4) discs([for (h = hub_pi_holes) on_hub(h)], 6, 8);
            drawbridge();
        }
        for (turn = [0 : 90 : 270]) rotate(turn) {
            upright(-base_half - 1, -base_inner + 1.5)
                for (d = doorways(turn)) translate([d[0], 0]) arch(d[1], d[2], d[3]);
            upright(-base_half - 1, -base_half + joint_depth - 0.1) wall_joints(turn);
        }
        // The serial header's pins overhang the hub, and slide down this channel.
        slab(hub_top, base_height + 1) translate([base_inner, on_hub(hub_serial).y]) square([5, 9], center = true);
        for (seat = seats) at_seat(seat) clamp_notch();
        slab(hub_z - 9, hub_z + 1) discs([for (h = hub_case_holes) on_hub(h)], screw_pilot, 12);
        slab(base_height - 8, base_height + 1) discs(turrets, screw_pilot, 12);
        foot_recesses(turrets);
    }
    for (seat = seats) at_seat(seat) clamp_ridge();
}

// Each pillar is tied to its corner's turret.
module pillars() {
    for (h = hub_case_holes) let (p = on_hub(h))
        hull() discs([p, [sign(p.x), sign(p.y)] * (base_inner - 1)], 6.6, 12);
}

module wall_joints(turn) {
    for (row = [0 : 3], x = [-45 + row % 2 * 9 : 18 : 45])
        if (min([for (d = doorways(turn)) abs(x - d[0]) - d[1] / 2]) > 2) joint(x, row == 0 ? 0.6 : 0, row);
}

// A planked tray before the gate, low enough for a power plug to pass over.
module drawbridge() {
    width = gate_width - 4;
    difference() {
        translate([0, -base_half - bridge_length / 2 + 1.5]) slab(0, floor_thickness + 2.4)
            rounded([width, bridge_length + 3], 2, 12);
        translate([0, -base_half - bridge_length / 2 + 4]) slab(floor_thickness + eps, 9)
            square([width - 4, bridge_length + 4], center = true);
        slab(floor_thickness - 0.6, 9) for (y = [3 : 5 : bridge_length - 5])
            translate([0, -base_half - y]) square([width - 5, 0.8], center = true);
    }
}
