// The roof, with the screen and the start button, and the strap behind the screen.
include <dimensions.scad>
use <shapes.scad>
use <keep.scad>

module_centre = roof_screen + [0, screen_offset];
pocket = [screen_size.x + 1.4, screen_size.y + 1.4];
strap_screws = [for (side = [-1, 1]) module_centre + [side * strap_reach, 0]];

module roof() {
    difference() {
        union() {
            slab(roof_z, roof_z + roof_thickness) difference() {
                roof_outline();
                discs([roof_start], start_hole, 48);
                discs(roof_screws, screw_clear);
            }
            slab(strap_z, roof_z + 1) discs(strap_screws, 7.4);
            slab(roof_z - 2, roof_z + 1) translate(module_centre) square(pocket + [2.4, 2.4], center = true);
        }
        slab(strap_z - 1, roof_glass_z) translate(module_centre) square(pocket, center = true);
        translate([roof_screen.x, roof_screen.y, roof_glass_z - eps]) window(roof_skin + 0.1);
        slab(strap_z - 1, roof_z + roof_thickness - 1) discs(strap_screws, screw_pilot, 12);
    }
}

// Foam tape on the strap holds the module, so the module's own holes do not matter.
module strap() {
    slab(strap_z - 3, strap_z) difference() {
        hull() discs(strap_screws, 11, 24);
        discs(strap_screws, screw_clear);
    }
}
