// Digits and symbols, drawn as polygons so that no font is needed.

// Strokes on a grid 4 wide and 7 tall.
digit_strokes = [
    [[0.8, 5.6], [2.4, 7], [2.4, 0]],
    [[0, 6], [1, 7], [3, 7], [4, 6], [4, 4.5], [0, 0], [4, 0]],
    [[0, 7], [4, 7], [1.8, 4.2], [3, 4.2], [4, 3.2], [4, 1], [3, 0], [0, 0]],
    [[3, 0], [3, 7], [0, 2], [4.3, 2]],
    [[4, 7], [0, 7], [0, 4.2], [3, 4.2], [4, 3.2], [4, 1], [3, 0], [0, 0]],
    [[3.2, 7], [1.6, 7], [0, 5], [0, 1], [1, 0], [3, 0], [4, 1], [4, 3], [3, 4], [0, 4]],
];

module digit(n) {
    stroke = digit_strokes[n - 1];
    translate([-2, -3.5]) for (i = [1 : len(stroke) - 1])
        hull() for (p = [stroke[i - 1], stroke[i]]) translate(p) square(1.2, center = true);
}

module arrow_mark() {
    polygon([[-4.5, 0], [3, -4.5], [3, 4.5]]);
}

module depot_mark() {
    polygon([[0, 4.8], [-5, 0.4], [-3.6, 0.4], [-3.6, -4], [-1.1, -4], [-1.1, -0.6],
             [1.1, -0.6], [1.1, -4], [3.6, -4], [3.6, 0.4], [5, 0.4]]);
}

// The pips of a die's face, `pitch` apart.
module pips(n, pitch) {
    pairs = [[1, 1], [1, -1], [1, 0]];
    if (n % 2 == 1) circle(d = pitch * 0.8, $fn = 12);
    if (n > 1) for (i = [0 : floor(n / 2) - 1], s = [-1, 1])
        translate(pairs[i] * s * pitch) circle(d = pitch * 0.8, $fn = 12);
}

module roll_mark() {
    for (die = [[-7.5, 5], [7.5, 3]]) translate([die[0], 0]) {
        difference() {
            offset(r = 2, $fn = 12) square(7.6, center = true);
            offset(r = 1, $fn = 12) square(7.6, center = true);
        }
        pips(die[1], 2.5);
    }
}
