// What is bought, and the ways that must stay clear, each in its assembled place.
// With `room`, a board also claims all the space that its small parts may take.
include <dimensions.scad>
use <shapes.scad>

// A box between two corners given in the hub's coordinates.
module hub_box(a, b, from, to) {
    slab(from, to) translate(on_hub((a + b) / 2)) square([abs(b.x - a.x), abs(b.y - a.y)], center = true);
}

module box_header(z) {
    color("#303338") slab(z - eps, z + 9) square([header_size.x, header_size.y], center = true);
    color("#55595f") slab(z, z + header_size.z) square([header_size.x - 3, header_size.y - 3], center = true);
}

module hub(room = true) {
    holes = [for (h = hub_case_holes) on_hub(h)];
    color("#1f7a4d") slab(hub_z, hub_top) difference() {
        rounded(hub_size, hub_corner);
        discs(holes, 3.2);
        discs([for (h = hub_pi_holes) on_hub(h)], 2.7);
    }
    for (seat = seats) rotate(seat_turn(seat)) translate(seat_place(seat)) box_header(hub_top);
    color("#303338") {
        hub_box(hub_pi_socket - [25.4, 2.5], hub_pi_socket + [25.4, 2.5], hub_z - 16.1, hub_z + eps);
        hub_box(hub_serial - [1, 3.8], hub_serial + [4, 3.8], hub_top - eps, hub_top + 2.5);
    }
    if (room) {
        hub_box([12, 12], hub_size - [12, 17], hub_top - eps, hub_top + hub_parts_height);
        slab(hub_z - lead_length, hub_top + 9) difference() {
            rounded(hub_size - [1, 1], hub_corner);
            for (p = corners(hub_size.x / 2, hub_size.y / 2)) translate(p) square(15, center = true);
            discs([for (h = hub_pi_holes) on_hub(h)], 6.2);
            translate(on_hub(hub_serial + [9, 0])) square([10, 11], center = true);
        }
    }
}

function pi_holes(zero) = [for (i = zero ? [0, 1, 4, 5] : [0 : 3]) on_hub(hub_pi_holes[i])];

// A Pi with its card, its standoffs and their lower screws.
module pi(zero = false) {
    size = zero ? zero_size : pi_size;
    card = zero ? zero_card : pi_card;
    power = zero ? zero_power : pi_power;
    top = pi_z + board_thickness;
    color("#3f9b45") slab(pi_z, top) translate(on_hub(pi_origin + size / 2)) rounded(size, 3);
    color("#c9a54a") slab(pi_z, hub_z) discs(pi_holes(zero), 5.4, 6);
    color("#303338") {
        hub_box(hub_pi_socket - [25.4, 2.5], hub_pi_socket + [25.4, 2.5], pi_z + 1, top + 2.5);
        hub_box(pi_origin + [22, 10], pi_origin + [37, 25], pi_z + 1, top + 2);
        hub_box(card - [zero ? 0 : 2.5, 5.5], card + [12, 5.5], zero ? pi_z + 1 : pi_z - 1.5, zero ? top + 1.4 : pi_z + 1);
    }
    color("#c4c8cc") {
        slab(pi_z - 2.1, pi_z + 1) discs(pi_holes(zero), 5);
        hub_box(power - [4.5, 6], power + [4.5, 1], pi_z + 1, top + 3.2);
        if (!zero) for (y = [9, 27, 46])
            hub_box(pi_origin + [68, y - 7.5], pi_origin + [88, y + 7.5], pi_z + 1, top + 16);
    }
}

module power_way(zero = false) {
    power = zero ? zero_power : pi_power;
    z = pi_z + board_thickness + 1.6;
    hub_box(power + [-6.5, 1.1], [power.x + 6.5, hub_size.y + 50], z - 4.5, z + 4.5);
}

module card_way(zero = false) {
    card = zero ? zero_card : pi_card;
    hub_box(card - [40, 8], card + [zero ? -0.1 : -2.6, 8], zero ? pi_z - 3 : 0, pi_z + 10);
}

module serial_way() {
    hub_box(hub_serial + [4.1, -5], hub_serial + [45, 5], hub_top + 0.05, hub_top + 4);
}

// A ribbon across a clamp, from `from` to `to`.
module clamped_ribbon(from, to) {
    d = ribbon_size.y / 2;
    translate([0, 0, -ribbon_gap / 2]) across(ribbon_size.x)
        polygon(concat(kink(d, from, to), reversed(kink(-d, from, to))));
}

module tower_ribbons(outside = 12) {
    for (seat = seats) at_seat(seat)
        clamped_ribbon(-clamp_wall / 2 - outside, base_inner + clamp_wall / 2 + seat_place(seat).y - header_size.y / 2);
}

// A screen module, with the centre of its picture on the face of its glass at the origin.
module screen(below) {
    color("#2456a6") translate([0, screen_offset]) slab(-screen_thickness, screen_size.z - screen_thickness)
        square([screen_size.x, screen_size.y], center = true);
    color("#10131a") slab(-screen_thickness + 1, 0) translate([0, -1]) square(screen_glass, center = true);
    color("#303338") slab(-screen_thickness - below, -0.3) translate([0, screen_active_drop])
        square([17.8, 2.5], center = true);
}

// The plugs of the jumper leads hang below it.
module tower_screen() {
    translate([roof_screen.x, roof_screen.y, roof_glass_z - eps]) screen(22);
}

module start_button() {
    top = roof_z + roof_thickness;
    color("#d9412f") translate(roof_start) rotate_extrude($fn = 40, convexity = 4) polygon([
        [0, top - 32], [5, top - 32], [5, top - 20], [11.8, top - 20], [11.8, roof_z - 8], [13, roof_z - eps],
        [11.8, roof_z - eps], [11.8, top + eps], [14, top + eps], [13.5, top + 3], [10.2, top + 3], [10, top + 6],
        [7, top + 6.8], [0, top + 7]]);
}

// The pad's board with its screen. `press` is how far the plungers are down.
module pad_board(press = 0, room = true, with_screen = true) {
    holes = [for (h = pad_holes) on_pad(h)];
    color("#1f7a4d") slab(pad_z, pad_top) difference() {
        rounded(pad_size, pad_corner);
        discs(holes, 3.2);
    }
    translate(on_pad(pad_header)) box_header(pad_top);
    for (s = pad_switches) translate(on_pad(s)) {
        color("#303338") slab(pad_top - eps, pad_top + 3.5) square(12, center = true);
        color("#e8c33a") slab(pad_top, cap_z - press) square(3.8, center = true);
    }
    if (with_screen) translate([pad_screen.x, pad_screen.y, pad_top + screen_lift + screen_thickness])
        screen(screen_lift + eps);
    if (room) {
        slab(pad_z - lead_length, pad_top + pad_low_height) difference() {
            pad_parts_area(holes);
            translate([0, prop_y]) square([pad_size.x, prop_width + 1], center = true);
        }
        slab(pad_top, pad_top + pad_parts_height) intersection() {
            pad_parts_area(holes);
            translate([-pad_size.x / 2, on_pad([0, pad_low_from]).y + 1]) square(pad_size);
        }
    }
}

module pad_parts_area(holes) {
    difference() {
        square(pad_size - [6.4, 2], center = true);
        for (p = holes) translate(p) square(9, center = true);
    }
}

// The ribbon drops from its plug behind the board, then leaves through the clamp.
module pad_ribbon(outside = 12) {
    plug = on_pad(pad_header);
    drop = pad_back - clamp_wall - 2;
    z = pad_top + ribbon_height;
    low = pad_top - ribbon_gap / 2;
    translate([plug.x, 0]) {
        across(ribbon_size.x) polygon([
            [plug.y + header_size.y / 2, z + 0.5], [drop + 0.5, z + 0.5], [drop + 0.5, pad_top + 1.1],
            [drop + 1.5, low + 0.5], [drop + 2, low + 0.5], [drop + 2, low - 0.5], [drop + 1.2, low - 0.5],
            [drop - 0.5, pad_top + 0.7], [drop - 0.5, z - 0.5], [plug.y + header_size.y / 2, z - 0.5]]);
        translate([0, pad_back - clamp_wall / 2, pad_top]) clamped_ribbon(-clamp_wall / 2 - 0.2, clamp_wall / 2 + outside);
    }
}
