// Softmax. The task is in task.md, beside this file. Check your work: make learn
#include <math.h>

void softmax_columns(const float *d_scores, int width, int height, float *d_probabilities) {
  // TODO
}
