# Reads bjobs -l. For each task that has started, prints 1 if it went well, then its log and its error file.

function field(name,   text) {
  if (!match($0, ", " name " <[^>]*>")) return ""
  text = substr($0, RSTART, RLENGTH - 1)
  sub(/^[^<]*</, "", text)
  return text ~ /^[$]HOME/ ? ENVIRON["HOME"] substr(text, 6) : text
}

function within(folder, file) { return file ~ /^\// ? file : file == "" ? folder : folder "/" file }

# A job runs in the folder that -cwd specified, and otherwise in the one that it was submitted from.
function path(stream,   file) {
  if ((file = field(stream " File( [(]overwrite[)])?")) == "") return ""
  file = within(within(field("CWD"), field("Specified CWD")), file)
  gsub(/%J/, id[1], file)
  gsub(/%I/, id[2] + 0, file)
  return file
}

/^Job </ { split(substr($2, 2), id, /[][>]/); went_well = field("Status") == "DONE"; files = "" }
/: Submitted from host/ { files = path("Output") "\t" path("Error") }
files ~ /[^\t]/ && /^[A-Za-z :0-9]+: (\[[0-9]+\] )?([Ss]tarted|[Dd]ispatched)/ { print went_well "\t" files; files = "" }
