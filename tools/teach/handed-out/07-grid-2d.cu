// A 2-D grid.
//
// For an image it is easier to number threads in two directions. Give the launch two dim3 values,
// such as  dim3 threads(16, 16),  and threadIdx, blockIdx and blockDim each have a .y beside their
// .x. Let x count columns and y rows. The image itself is one long array, row after row: the pixel
// at a row and a column is element  row * width + column.
//
// Task: write a kernel that mirrors an image from left to right, with a thread for each pixel of
// `out`. Launch it from mirror_image, in blocks of 16 x 16 threads.
//
// Read: docs/course/grid-2d.md.       Check your work: make learn

// TODO: the kernel goes here.

// The width and the height are at least 1.
void mirror_image(const float *d_in, float *d_out, int width, int height) {
  // TODO: work out the number of blocks in each direction, and launch.
}
