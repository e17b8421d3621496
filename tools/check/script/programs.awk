# What doctor knows of particular programs: launchers, interpreters, containers and conda.

BEGIN {
  # These start the program that follows their options.
  WRAPPER = "^(mpirun|mpiexec|ibrun|aprun|time|timeout|exec|env|nohup|nice|stdbuf|numactl"
  WRAPPER = WRAPPER "|nvprof|ncu|compute-sanitizer|cuda-memcheck)$"
  WRAPPER_FLAG = "^(-[luv]|--(pty|label|unbuffered|exclusive|overlap|exact|oversubscribe"
  WRAPPER_FLAG = WRAPPER_FLAG "|allow-run-as-root))$"
  WRAPPER_FILE = "^(-[oeif]|--?(output|error|input|export|log-file|(host|machine|rank)file))$"
  WRAPPER_FOLDER = "^(-[DC]|--?(chdir|wdir|wd|container.*|path))(=|$)"

  # For each interpreter: its options that take the next word, and those that replace the script.
  add_interpreter("python[0-9.]*|pypy3?", "-[A-Za-z]*[WX]|--check-hash-based-pycs",
    "-[bBdEiIOPqsSuvx]*[cmhV].*|--version")
  add_interpreter("(ba|da|z|k|t?c)?sh", "[-+][A-Za-z]*[oO]|--rcfile|--init-file",
    "-[A-Za-z]*[cs][A-Za-z]*|--version")
  add_interpreter("perl|ruby", "-[Ir]", "-[A-Za-z0-9]*[eESvVC].*|--version")
  add_interpreter("Rscript", "-g", "-e|--version")
  add_interpreter("julia", "-[tpJLC]|--(threads|procs|sysimage|load|machine-file)",
    "-[eEmv].*|--(eval|print|module|version).*")

  CONTAINER_OPTION = "^(-[A-Za-z]*[BHWSo]|--(bind|home|workdir|scratch|overlay|pwd|cwd|env|env-file"
  CONTAINER_OPTION = CONTAINER_OPTION "|mount|no-mount|app|hostname|network|network-args|dns|security"
  CONTAINER_OPTION = CONTAINER_OPTION "|add-caps|drop-caps|fusemount|pem-path|cpus|memory|shell))$"

  STARTS_TASKS = "[a-z_.]*mpi(run|exec)[a-z_.]*|orterun|prun|ibrun|aprun|lrun|charmrun|horovodrun"
  STARTS_TASKS = STARTS_TASKS "|torchrun|torch\\.distributed|deepspeed|accelerate|parallel|xargs|ssh"
  STARTS_TASKS = STARTS_TASKS "|pdsh|clush|flux|ray|dask|nextflow|snakemake|[a-z_]*launch[a-z_]*"
  STARTS_TASKS = STARTS_TASKS "|orca|g09|g16|matlab|fluent|abaqus|comsol|starccm|julia"
}

function add_interpreter(names, with_value, without_script) {
  options_with_value["^(" names ")$"] = "^(" with_value ")$"
  options_without_script["^(" names ")$"] = "^(" without_script ")$"
}

function is_wrapper(name) { return name ~ WRAPPER || any_scheduler_has("launcher", name) }

# Returns the position of the program behind any wrappers, or 0 if it cannot be found.
# Sets program_is_a_guess if an option's value may have been taken for the program.
function find_program(   at, text) {
  program_is_a_guess = 0
  for (at = 1; at <= argument_count; at++) {
    text = argument[at]
    if (is_wrapper(base_name(text))) continue
    if (at > 1 && (text ~ /^[0-9]+[smhd]?$/ || text ~ ASSIGNMENT)) continue
    if (text ~ "^" LONG_DASH)
      report(this_line, "warning", "non-ascii-in-directive",
        shown(text) " starts with a typographic dash, so it is not read as an option")
    if (text !~ /^-/) return at
    if (text ~ WRAPPER_FOLDER) return 0
    if (text ~ /[=0-9]/ || text ~ WRAPPER_FLAG || argument[at + 1] ~ /^-/) continue
    # The next word is this option's value, or else it is the program.
    if (argument[at + 1] !~ /^[0-9$]/) program_is_a_guess = 1
    if (argument[at + 1] !~ /^\.\// || text ~ WRAPPER_FILE) at++
  }
  return 0
}

function check_program(   at, name, interpreter) {
  at = find_program()
  if (!at) {
    files_may_differ = 1
    return
  }
  name = base_name(argument[at])
  interpreter = interpreter_pattern(name)
  if (name ~ /^(nvidia-smi|deviceQuery|nsys)$/)
    emit("gpu-sign", this_line, surely_runs && name != "nsys" ? "proof" : "hint", "it runs " name)
  # Doctor cannot see into a variable or another shell script.
  if (argument[at] ~ /^\$[^\/]*$/ || name ~ /(^|\.)(ba|da|t?c|k|z)?sh$/) note_fact("starts-tasks")

  if (name ~ /^(apptainer|singularity)$/) check_container(at)
  else if (interpreter != "") note_script(interpreter, at)
  else note_path(argument[at] ~ /\// ? "program" : "command", argument[at])
  note_arguments(at)
  note_effects(name)
}

function interpreter_pattern(name,   pattern) {
  for (pattern in options_with_value) if (name ~ pattern) return pattern
  return ""
}

# A shell also looks for its script on PATH, which the job may have changed.
function may_be_on_path(interpreter, name,   is_shell) {
  is_shell = "sh" ~ interpreter
  return is_shell && name !~ /\// && ("PATH" in is_assigned || module_count)
}

function note_script(interpreter, at) {
  while (++at <= argument_count && argument[at] ~ /^[-+]./) {
    if (argument[at] ~ options_without_script[interpreter]) return
    if (argument[at] ~ options_with_value[interpreter]) at++
  }
  if (may_be_on_path(interpreter, argument[at])) program_is_a_guess = 1
  if (at <= argument_count && argument[at] != "-") note_path("input", argument[at])
}

# A variable in the image's place may hold options, unless its name says otherwise.
function may_be_options(text) {
  text = tolower(text)
  if (text !~ /^\$[^\/]*$/) return 0
  return text !~ /im(g|age)|sif|container/ || text ~ /opt|arg|flag|bind|param/
}

function check_container(at,   verb, has_gpu, image) {
  while (++at <= argument_count && argument[at] ~ /^(-|instance$)/) continue
  verb = argument[at]
  if (verb !~ /^(exec|run|shell|start)$/) {
    makes_files = 1
    return
  }
  while (++at <= argument_count && argument[at] ~ /^-/) {
    if (argument[at] ~ /^--(nv|nvccli|rocm|device|gpus)(=|$)/) has_gpu = 1
    else if (argument[at] ~ CONTAINER_OPTION) at++
  }
  if (has_gpu) note_fact("container-has-gpu")
  if (at > argument_count) return
  image = argument[at]
  if (image ~ /^instance:/ || may_be_options(image)) return
  if (image ~ /^[^:]*\.(sif|simg)$/) note_path("input", image)
  if (!has_gpu) check_for_late_option(verb, at)
}

function check_for_late_option(verb, image_at,   at, level) {
  for (at = image_at + 1; at <= argument_count && argument[at] != "--nv"; at++) continue
  if (at > argument_count) return emit("container", this_line, argument[image_at])
  level = at == image_at + 1 && verb == "exec" ? level_if_sure() : "warning"
  report(this_line, level, "container-without-nv",
    "--nv comes after the image, so it is passed to the command inside the container",
    "Put --nv before " shown(argument[image_at]) ".")
}

# conda activate is a shell function, which a job does not inherit.
function check_conda_activate() {
  if (argument[1] ~ /^(source|\.|eval|module|ml)$/) conda_is_set_up = 1
  if (argument[1] !~ /^(conda|mamba)$/ || argument[2] != "activate" || conda_is_set_up++) return
  # A login shell reads the user's own start-up files.
  if (scheduler == "local" || line[1] ~ /^#!.* -(-login|[a-z]*[il])/) return
  report(this_line, "warning", "conda-activate-in-batch",
    "no earlier line sets up " argument[1] " for the job's shell")
}

# Notes any word that hints at several tasks or threads, even in a variable's value.
function note_parallel_words(c,   n, text, parts) {
  if (argument[1] ~ /^(module|ml)$/) return
  if (command_end[c] == "&") note_fact("starts-tasks")
  text = command_input[c]
  for (n = 1; n <= command_size[c]; n++) text = text " " command_word[c, n]
  if (text ~ /(APPTAINER|SINGULARITY)_(NV|ROCM)|[A-Za-z_]=.*--nv/) note_fact("container-has-gpu")
  if (tolower(text) ~ "(^|[^a-z0-9_])(" STARTS_TASKS ")($|[^a-z0-9_])") note_fact("starts-tasks")
  if (tolower(text) ~ /thread|worker|nproc|cores|cpus| -(j|t|p|nt|np) ?[0-9$]/) note_fact("uses-cores")
  for (n = split(text, parts, /[^A-Za-z0-9_]+/); n > 0; n--) {
    if (any_scheduler_has("launcher", parts[n])) note_fact("starts-tasks")
    # With head, the script takes only the first of its nodes.
    if (has("lists-tasks", parts[n]) && line[this_line] !~ /\| *head /) note_fact("starts-tasks")
  }
}
