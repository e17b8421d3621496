// A project: equalise an image. The task is in task.md, beside this file.
// Check your work: make learn

void equalise(const unsigned char *d_in, int n, unsigned char *d_out) {
  // TODO
}
