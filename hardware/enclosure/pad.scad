// The pad's case: a tray, a sloping lid, and a prop under the screen's free edge.
// Four screws pass up through the tray and the board into the lid.
include <dimensions.scad>
use <shapes.scad>
use <caps.scad>

lid_wall = 2.4;
case_corner = 11;
screws = [for (h = pad_holes) on_pad(h)];
prop_reach = pad_size.x / 2 + pad_rim - lid_wall - 0.3;

module case_outline(inset = 0) {
    translate([0, (pad_tail - pad_rim) / 2])
        rounded(pad_size + [2 * pad_rim, pad_rim + pad_tail] - [2, 2] * inset, case_corner - inset, 32);
}

module at_clamp() {
    translate([on_pad(pad_header).x, pad_back - clamp_wall / 2, pad_top]) children();
}

module pad_tray() {
    head_depth = pad_z - 2;
    difference() {
        hull() {
            slab(0, eps) case_outline(1.5);
            slab(1.8, pad_top) case_outline();
        }
        slab(pad_z, pad_top + 1) rounded(pad_size + [2, 2] * board_gap, pad_corner + board_gap);
        slab(pad_z - lead_length - 1, pad_z + 1) difference() {
            rounded(pad_size - [1, 1], pad_corner);
            discs(screws, screw_head + 2.4);
        }
        slab(pad_top - 2.4, pad_top + 1) translate([0, prop_y])
            square([2 * prop_reach + 0.4, prop_width + 0.5], center = true);
        slab(-1, head_depth) discs(screws, screw_head);
        // A slot over each head lets the ceiling there print as two bridges.
        slab(1, head_depth + 0.3) for (p = screws) translate(p) square([5.8, screw_clear + 0.1], center = true);
        slab(1, pad_z + 1) discs(screws, screw_clear);
        foot_recesses(corners(pad_size.x / 2 - 7, pad_size.y / 2 - 14));
        at_clamp() hull() for (y = [0, -4]) translate([0, y]) clamp_notch();
    }
    at_clamp() clamp_ridge();
}

// Lays a flat drawing on the lid's slope, `depth` below its face.
module on_slope(depth) {
    multmatrix([[1, 0, 0, 0], [0, 1, 0, 0], [0, tan(pad_slope), 1, lid_z(0) - depth]]) children();
}

module pad_lid() {
    difference() {
        hull() {
            slab(pad_top, pad_top + 1) case_outline();
            for (ring = [[0, 5], [0.7, 2.4], [2.6, 0]]) on_slope(ring.y) slab(-eps, 0) case_outline(ring.x);
        }
        difference() {
            hull() {
                slab(pad_top - 1, pad_top) lid_hollow();
                on_slope(lid_thickness + 2) slab(-eps, 0) lid_hollow();
                on_slope(lid_thickness) slab(-eps, 0) offset(delta = -1.5) lid_hollow();
            }
            slab(0, 40) for (p = screws) hull() discs([p, p + [sign(p.x) * 7, 0]], 6.2);
            slab(guide_z(), 40) hull() at_switches(2);
        }
        slab(guide_z() - 1, 40) at_switches(cap_gap);
        // The window is drawn out towards the player, who sees it at a slant.
        hull() for (y = [0, -1.5])
            translate([pad_screen.x, pad_screen.y + y, lid_z(pad_screen.y) - lid_thickness - 1.2]) window(4.6);
        slab(pad_top - 1, pad_top + 7) discs(screws, screw_pilot, 12);
        at_clamp() clamp_groove();
    }
}

module lid_hollow() {
    intersection() {
        case_outline(lid_wall);
        square([2 * pad_size.x, 2 * (pad_back - clamp_wall)], center = true);
    }
}

module at_switches(grow) {
    for (i = [0 : 3]) translate(on_pad(pad_switches[i])) cap_outline(i, grow);
}

// The prop stands on the board and bears the module's two corners, clear of the flat
// cable between them. Its ends drop into the tray, which keeps it in place.
module pad_prop() {
    edge = screen_size.x / 2;
    top = screen_lift - 0.1;
    rim = pad_size.x / 2 + board_gap;
    half = [[0, top - 2], [edge - 5, top - 2], [edge - 5, top], [edge + 1, top], [prop_reach, 2],
            [prop_reach, -2], [rim, -2], [rim, 0], [0, 0]];
    translate([0, prop_y, pad_top]) upright(-prop_width / 2, prop_width / 2) {
        polygon(half);
        mirror([1, 0]) polygon(half);
    }
}
