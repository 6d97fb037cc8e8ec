// Shapes that several parts share.
include <dimensions.scad>

module slab(from, to) {
    translate([0, 0, from]) linear_extrude(to - from, convexity = 6) children();
}

module rounded(size, r, sides = 24) {
    offset(r = r, $fn = sides) square([size.x - 2 * r, size.y - 2 * r], center = true);
}

module discs(places, d, sides = 16) {
    for (p = places) translate(p) circle(d = d, $fn = sides);
}

function corners(x, y) = [[x, y], [-x, y], [-x, -y], [x, -y]];

// A drawing in x and z, as seen from the front, extruded from one y to another.
module upright(from, to) {
    translate([0, to, 0]) rotate([90, 0, 0]) linear_extrude(to - from, convexity = 6) children();
}

// A drawing in y and z, extruded to a width about x = 0.
module across(width) {
    rotate([90, 0, 90]) linear_extrude(width, center = true, convexity = 4) children();
}

// Four walls from one profile of [half, z] points.
module square_walls(profile) {
    n = len(profile);
    polyhedron(
        [for (c = corners(1, 1), p = profile) [c.x * p.x, c.y * p.x, p.y]],
        [for (side = [0 : 3], i = [0 : n - 1]) let (a = side * n, b = (side + 1) % 4 * n, j = (i + 1) % n)
            [a + i, a + j, b + j, b + i]],
        convexity = 6);
}

// A pointed arch, nowhere flatter than 45 degrees.
module arch(width, from, spring) {
    r = width * 0.8;
    curve = [for (a = [0 : 14 : 42]) [width / 2 - r + r * cos(a), spring + r * sin(a)]];
    side = concat([[width / 2, from]], curve);
    polygon(concat(side, [[0, curve[3].y + curve[3].x * 1.02]], [for (i = [4 : -1 : 0]) [-side[i].x, side[i].y]]));
}

// The ribbon's strain relief is a kink between two parts. This is the line that
// runs `d` above the ribbon's centre, across a wall whose middle is at 0.
kink_height = 2;
function kink(d, from, to) = let (w = kink_height + d * tan(22.5))
    [[from, d], [-w, d], [0, d + w], [w, d], [to, d]];
function reversed(list) = [for (i = [len(list) - 1 : -1 : 0]) list[i]];

// These three have their origin mid-wall, on the joint between the two parts.
module clamp_notch() {
    translate([0, 0, 1 - ribbon_gap / 2]) cube([ribbon_size.x + 1.6, clamp_wall + 2, ribbon_gap + 2], center = true);
}

module clamp_ridge() {
    ridge = kink(-ribbon_gap / 2, 0, 0);
    translate([0, 0, -ribbon_gap / 2]) across(ribbon_size.x + 1)
        polygon([ridge[1] - [0.5, 0.5], ridge[2], ridge[3] + [0.5, -0.5]]);
}

module clamp_groove() {
    groove = kink(ribbon_gap / 2, 0, 0);
    translate([0, 0, -ribbon_gap / 2]) across(ribbon_size.x + 1.6)
        polygon([groove[1] - [0.5, 0.5], groove[2], groove[3] + [0.5, -0.5]]);
}

// Puts its children in the middle of the tower's wall, where a seat's ribbon crosses it.
module at_seat(seat) {
    rotate(seat_turn(seat)) translate([seat_place(seat).x, -base_inner - clamp_wall / 2, base_height]) children();
}

module foot_recesses(places) {
    slab(-1, 0.8) discs(places, foot_diameter + 0.6, 20);
}

// A screen's window, flaring upwards from z = 0.
module window(depth) {
    hull() for (z = [0, depth]) slab(z - eps, z)
        square(screen_active + [2, 2] * (window_margin + z * 0.8), center = true);
}
