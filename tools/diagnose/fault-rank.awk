# Ranks the catalogue's kinds by the lines of a log; see rank_faults in faults.bash.

BEGIN {
  weight["named"] = 20
  weight["sure"] = weight["stuck"] = 12
  weight["likely"] = 6
  weight["maybe"] = 4
  weight["weak"] = 2
  weight["stray"] = 1
  clue_bonus = 3
}

{
  original[++line_count] = $0
  lower[line_count] = tolower($0)
}

# Patterns outside, lines inside: gawk compiles a pattern afresh whenever it changes.
function match_rules(    rule, kind, n, strength) {
  for (rule = 1; rule <= rule_count; rule++) {
    kind = rule_kind[rule]
    strength = weight[rule_key[rule]]
    for (n = 1; n <= line_count; n++) {
      if (lower[n] !~ rule_pattern[rule]) continue
      if (rule_key[rule] != "named" && (kind, "unless") in field && lower[n] ~ field[kind, "unless"]) continue
      if (rule_key[rule] == "clue") bonus[kind] = clue_bonus
      if (strength > hit[kind, n]) {
        hit[kind, n] = strength
        column[kind, n] = match(lower[n], rule_pattern[rule])
      }
      if (strength > strongest[kind]) strongest[kind] = strength
    }
  }
}

# A line that a certain kind accounts for is no evidence of a less certain one.
function claim_lines(    kind, n) {
  for (kind in strongest) {
    if (strongest[kind] < weight["sure"]) continue
    for (n = 1; n <= line_count; n++)
      if (hit[kind, n] && strongest[kind] > claim[n]) claim[n] = strongest[kind]
  }
}

function score_kinds(    kind, n) {
  for (kind in strongest)
    for (n = 1; n <= line_count; n++)
      if (hit[kind, n] > score[kind] && strongest[kind] >= claim[n]) {
        score[kind] = hit[kind, n]
        evidence[kind] = n
      }
}

# Of equals the earlier line wins, since one failure brings on the next.
function take_best(least,    k, kind, best, rank, best_rank) {
  for (k = 1; k <= kind_count; k++) {
    kind = kinds[k]
    if (score[kind] < least) continue
    rank = score[kind] + (score[kind] > weight["weak"]) * bonus[kind] - evidence[kind] / (line_count + 1)
    if (best == "" || rank > best_rank) {
      best = kind
      best_rank = rank
    }
  }
  return best
}

END {
  match_rules()
  claim_lines()
  score_kinds()
  least = weight[outcome == "failed" ? "stray" : outcome == "unknown" ? "weak" : "maybe"]
  while (found < 3 && (kind = take_best(least)) != "") {
    if (score[kind] > weight["weak"]) least = weight["maybe"]
    chosen[++found] = kind
    named_for[evidence[kind]]++
    score[kind] = 0
  }
  for (k = 1; k <= found; k++) {
    n = evidence[chosen[k]]
    start = column[chosen[k], n]
    print chosen[k], named_for[n] - 1, (start > 160 ? "..." substr(original[n], start - 80) : original[n])
  }
}
