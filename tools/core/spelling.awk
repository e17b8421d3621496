function smaller(a, b) { return a < b ? a : b }

# The number of typing mistakes between two words. Two swapped neighbours count as one mistake.
# For words whose lengths differ by more than 2, it returns 3 without counting.
function edit_distance(a, b,   i, j, distance) {
  if ((a, b) in known_distance) return known_distance[a, b]
  if (length(a) - length(b) > 2 || length(b) - length(a) > 2) return 3
  # distance[i, j] is between the first i letters of a and the first j letters of b.
  for (i = 0; i <= length(a); i++) distance[i, 0] = i
  for (j = 0; j <= length(b); j++) distance[0, j] = j
  for (i = 1; i <= length(a); i++) {
    for (j = 1; j <= length(b); j++) {
      distance[i, j] = distance[i - 1, j - 1] + (substr(a, i, 1) != substr(b, j, 1))
      distance[i, j] = smaller(distance[i, j], distance[i - 1, j] + 1)
      distance[i, j] = smaller(distance[i, j], distance[i, j - 1] + 1)
      if (i > 1 && j > 1 && substr(a, i - 1, 2) == substr(b, j, 1) substr(b, j - 1, 1))
        distance[i, j] = smaller(distance[i, j], distance[i - 2, j - 2] + 1)
    }
  }
  known_distance[a, b] = distance[length(a), length(b)]
  return known_distance[a, b]
}
