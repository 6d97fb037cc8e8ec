// Every size that more than one file needs, in millimetres.
//
// Board coordinates run from a board's top-left corner, y down, seen from the
// component side. Models have y up and the board's centre at the origin, so the
// front is -y. on_hub() and on_pad() convert; nothing else flips an axis.

// The hub
hub_size = [100, 100];
hub_corner = 4;
hub_case_holes = [[4, 4], [96, 4], [96, 96]];
hub_pi_holes = [[3.5, 47.5], [61.5, 47.5], [3.5, 96.5], [61.5, 96.5], [3.5, 70.5], [61.5, 70.5]];
hub_sockets = [[28, 88], [7, 25], [30, 7], [70, 7], [93, 40], [76, 88]];
hub_serial = [94, 70];
hub_pi_socket = [32.5, 47.5];
hub_parts_height = 20;

// The Pi, in the hub's coordinates
pi_origin = [0, 44];
pi_size = [85, 56];
pi_power = [11, 100];
pi_card = [0, 72];
zero_size = [65, 30];
zero_power = [54, 74];
zero_card = [0, 57];
pi_standoff = 20;

// The pad
pad_size = [76, 98];
pad_corner = 4;
pad_holes = [[4, 4], [72, 4], [4, 94], [72, 94]];
pad_switches = [[38, 85], [17, 63], [38, 63], [59, 63]]; // roll, left, depot, right
pad_header = [38, 8];
pad_screen_header = [38, 19];
pad_parts_height = 8;
pad_low_from = 46;         // No part stands from this y to the screen's free edge: the prop does.
pad_low_height = 5.5;      // Beyond that, parts must pass under the caps.

// Bought parts
board_thickness = 1.6;
lead_length = 2;
header_size = [28, 9, 18]; // with its plug
ribbon_size = [20.4, 1];
ribbon_height = 15.5;      // where it leaves the plug, above the board
switch_height = 7.3;
switch_travel = 0.3;
screen_size = [35.4, 33.5, 1.2];
screen_glass = [34.5, 23];
screen_active = [29.4, 14.7];
screen_pins_inset = 2;
screen_active_drop = 14.5; // from the pins to the picture's centre
screen_thickness = 3;      // from the back of its board to the face of its glass
screen_lift = 11;          // from the pad's board to the back of the module
start_hole = 24.2;
foot_diameter = 10;

// Fits: tune these to your printer.
screw_pilot = 2.6;         // An M3 screw cuts its own thread in this.
screw_clear = 3.4;
screw_head = 6.2;
board_gap = 0.4;
cap_gap = 0.5;             // round each cap
cap_play = 0.4;            // between a cap's flange and the lid
ribbon_gap = 1.1;          // Make it smaller if a ribbon slips.
window_margin = 1.5;       // round the picture, for modules that differ
eps = 0.01;

// The tower. A "half" is the distance from its axis to a face.
floor_thickness = 2.4;
pi_z = 8;
hub_z = pi_z + board_thickness + pi_standoff;
hub_top = hub_z + board_thickness;
base_height = hub_top + ribbon_height + ribbon_gap / 2;
clamp_wall = 6;            // the thickness of a wall that grips a ribbon
base_inner = max(hub_size) / 2 + 3; // A Pi drops in with its card fitted.
base_half = base_inner + clamp_wall;
turret_offset = base_inner + 3;
turret_radius = 9;
tower_height = 170;
merlon_height = 7;
shaft_half = 36;
crown_half = 46;
parapet = 3.5;
roof_z = tower_height - merlon_height;
roof_thickness = 3;        // The start button snaps into this.
roof_screws = [[-39.2, 0], [39.2, 0]];
roof_screen = [0, 15.5];   // the picture's centre
roof_start = [0, -19];
roof_skin = 1.4;           // over the glass
roof_glass_z = roof_z + roof_thickness - roof_skin;
strap_reach = screen_size.x / 2 + 5.2; // to each of its screws
strap_z = roof_glass_z - screen_thickness - 3; // leaves room for foam tape

// The pad's case
pad_z = 5;
pad_top = pad_z + board_thickness; // The tray meets the lid here.
pad_rim = 5;
pad_tail = 4 + clamp_wall;         // behind the board: the ribbon's bend and clamp
pad_slope = 5;
lid_thickness = 2;
cap_z = pad_top + switch_height;

function on_hub(p) = [p.x - hub_size.x / 2, hub_size.y / 2 - p.y];
function on_pad(p) = [p.x - pad_size.x / 2, pad_size.y / 2 - p.y];

// The turn about z that takes the front wall to the wall nearest a hub socket.
function seat_turn(seat) = let (p = on_hub(hub_sockets[seat - 1]))
    abs(p.x) > abs(p.y) ? (p.x > 0 ? 90 : 270) : (p.y > 0 ? 180 : 0);

// That socket's place once its wall is turned to the front.
function seat_place(seat) = let (p = on_hub(hub_sockets[seat - 1]), a = seat_turn(seat))
    [p.x * round(cos(a)) + p.y * round(sin(a)), p.y * round(cos(a)) - p.x * round(sin(a))];

seats = [1 : len(hub_sockets)];
pad_screen = on_pad(pad_screen_header + [0, screen_active_drop]);
pad_back = pad_size.y / 2 + pad_tail;
// From the picture's centre to the module's, along y.
screen_offset = screen_active_drop + screen_pins_inset - screen_size.y / 2;
prop_width = 4;
prop_y = pad_screen.y + screen_offset - screen_size.y / 2 + prop_width / 2;

// The lid's face slopes down to the player from just over the ribbon's plug.
function lid_z(y) = pad_top + header_size.z + 0.4 + lid_thickness
    + (y - on_pad(pad_header).y + header_size.y / 2) * tan(pad_slope);
