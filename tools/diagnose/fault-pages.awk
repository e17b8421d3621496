# Prints the catalogue as Markdown: an index, and then a page for each stage.
# Each page starts with the line "@page FILE". catalogue.awk fills the tables, in which a
# kind's `title` is the name of its stage.

function page_of(stage,   name) {
  name = tolower(stage)
  gsub(/[^a-z ]/, "", name)
  gsub(/ /, "-", name)
  return name ".md"
}

# The catalogue is written for a terminal, where only `this` is marked as code.
function prose(text,    pieces, count, n, result) {
  gsub(/\n/, " ", text)
  count = split(text, pieces, "`")
  for (n = 1; n <= count; n++) {
    # The odd pieces are outside the backticks.
    if (n % 2) gsub(/[<*]/, "\\\\&", pieces[n])
    result = result (n > 1 ? "`" : "") pieces[n]
  }
  return result
}

function start_page(file, heading) {
  print "@page " file
  print "<!-- tools/dev/fault-pages writes this page. To change it, edit the fault catalogue. -->"
  print "# " heading
}

# Says which commands find a kind, and when.
function finders(kind,   text) {
  if ((kind, "doctor") in field) text = "`" field[kind, "doctor"] "`, before you submit"
  if (kind in has_message) text = text (text == "" ? "" : "; ") "`make explain`, afterwards"
  return text == "" ? "no command of the kit" : text
}

function print_entry(kind) {
  print "\n## " kind "\n\n" prose(field[kind, "cause"]) "\n"
  if ((kind, "tell") in field) print "- How to recognise it: " prose(field[kind, "tell"])
  if ((kind, "silent") in field) print "- When there is no message: " prose(field[kind, "silent"])
  print "- Found by: " finders(kind)
  print "\nWhat to do:\n\n```text\n" field[kind, "fix"] "\n```"
}

function print_index(   s, stage) {
  start_page("README.md", "The list of faults")
  print "\nA message of the kit names its kind of fault in brackets, such as `[host-oom]`."
  print "Find that name below, and follow its link to the cause and the fix."
  print "[When something fails](../troubleshooting.md) shows the commands that find a fault."
  for (s = 1; s <= stage_count; s++) {
    stage = stages[s]
    print "\n## [" stage "](" page_of(stage) ")\n\n" links[stage]
  }
}

function print_stage(stage,   k) {
  start_page(page_of(stage), stage)
  for (k = 1; k <= kind_count; k++)
    if (title[kinds[k]] == stage) print_entry(kinds[k])
}

END {
  for (rule = 1; rule <= rule_count; rule++)
    if (rule_key[rule] != "named") has_message[rule_kind[rule]] = 1
  for (k = 1; k <= kind_count; k++) {
    stage = title[kinds[k]]
    if (!(stage in links)) stages[++stage_count] = stage
    append(links, stage, ",\n", "[" kinds[k] "](" page_of(stage) "#" kinds[k] ")")
  }
  print_index()
  for (s = 1; s <= stage_count; s++) print_stage(stages[s])
}
