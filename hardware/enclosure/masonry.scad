// Courses of stone: V-shaped beds in a wall's profile, and upright joints cut later.
course = 9;
joint_depth = 0.7;

// Profile points for the beds above `from`, going up.
function beds(half, from, count) = [for (i = [1 : count], p = [[0, -0.8], [-joint_depth, 0], [0, 0.8]])
    [half, from + i * course] + p];

// One upright joint in a course, counted from 0.
module joint(x, from, row) {
    translate([x - 0.55, from + row * course - 0.3]) square([1.1, course + 0.6]);
}
