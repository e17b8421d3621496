// A sparse product. The task is in task.md, beside this file. Check your work: make learn

// d_row_starts has rows + 1 elements. d_columns and d_values have `entries` elements.
// d_x has `rows` elements, and d_y has `width` elements, one for each column.
void multiply_transposed(const int *d_row_starts, const int *d_columns, const float *d_values,
                         int rows, int width, int entries, const float *d_x, float *d_y) {
  // TODO
}
