// The pad's caps. Each rests on its switch, and a flange keeps it under the lid.
//
// A cap is not fixed to the plunger. Hit at one end, it hinges on the flange at the
// other and levers the switch down. The switch's short travel ends the tilt before
// the cap can touch both sides of its hole, so it cannot wedge.
include <dimensions.scad>
use <shapes.scad>
use <marks.scad>

flange = [1.4, 1.6]; // width and thickness
cap_corner = 4;
cap_proud = 3.2;

// Caps are numbered as pad_switches is.
function cap_size(i) = i == 0 ? [55, 18] : [17, 18];
function cap_height(i) = lid_z(on_pad(pad_switches[i]).y) + cap_proud - cap_z;
function guide_z() = cap_z + flange.y + cap_play;

module cap_outline(i, grow = 0) {
    rounded(cap_size(i) + [2, 2] * grow, cap_corner + grow);
}

// A cap stands on z = 0. Its child is the mark on its face.
module cap(i) {
    height = cap_height(i);
    slab(0, flange.y) cap_outline(i, flange.x);
    difference() {
        hull() for (ring = [[0, 0.5], [0, height - 1.6], [-0.5, height - 0.5], [-1.6, height]])
            slab(ring.y - eps, ring.y) cap_outline(i, ring.x);
        slab(height - 0.6, height + 1) children();
    }
}

module cap_roll() { cap(0) roll_mark(); }
module cap_arrow() { cap(1) arrow_mark(); }
module cap_depot() { cap(2) depot_mark(); }
