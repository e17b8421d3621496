function least_of(a, b) { return a < b ? a : b }

# How many slips of the finger lie between two words. Swapped neighbours are one.
function slips(a, b,   i, j, d) {
  if ((a, b) in known_slips) return known_slips[a, b]
  if (length(a) - length(b) > 2 || length(b) - length(a) > 2) return 3
  for (i = 0; i <= length(a); i++)
    for (j = 0; j <= length(b); j++) {
      d[i, j] = i * j == 0 ? i + j : least_of(least_of(d[i - 1, j], d[i, j - 1]) + 1,
                                              d[i - 1, j - 1] + (substr(a, i, 1) != substr(b, j, 1)))
      if (i > 1 && j > 1 && substr(a, i - 1, 2) == substr(b, j, 1) substr(b, j - 1, 1))
        d[i, j] = least_of(d[i, j], d[i - 2, j - 2] + 1)
    }
  return known_slips[a, b] = d[length(a), length(b)]
}
