# The contract between the kit and a scheduler, whole. A scheduler is a folder beside this file:
#
#   *.bash       its own versions of the functions below. What it leaves out does as it does here.
#   syntax       its words, and how it reads a job script.
#                docs/contributing/scheduler-syntax.md explains the keys.
#   values.awk   defines value_fault(OPTION, ROLE, VALUE, GIVEN) for doctor. GIVEN has the names of
#                all the script's options as its keys. It returns "", or  LEVEL KIND TEXT ADVICE
#                with tabs. LEVEL is error, warning, variant-takes-it or variant-ignores-it.
#   faults       its entries for the fault catalogue, if it has any
#   terms        its words for what the catalogue's rules share, such as a refusal
#
# A function prints its result. One that asks the cluster does so through run_with_timeout, and
# changes nothing there.

# ---- Setting up --------------------------------------------------------------------------------

# True if this machine is set up for the scheduler. It asks the cluster nothing.
scheduler_is_here() { return 1; }

# Where the command that submits is here but is another scheduler's, that one's name, or `unknown`.
# Fails otherwise.
scheduler_look_alike() { return 1; }

# The cluster's name; nothing if it does not answer. Fails if there is no such cluster here after
# all.
scheduler_cluster_name() { return 1; }

# scheduler_own_fault [REPLY]: the lines in which it says that its own set-up on this machine is
# broken, in this reply or when asked for the cluster's name. Fails if there are none.
scheduler_own_fault() { return 1; }

# True if its nodes are known to be this very machine.
scheduler_is_one_machine() { return 1; }

# Called once the settings are known. Unsets the variables that would beat a typed setting.
scheduler_prepare() { :; }

# The options that the environment adds to every job, one to a line, as they stand in a directive.
scheduler_environment_options() { :; }

# ---- The job script ----------------------------------------------------------------------------

# Dies of a setting that it cannot express.
scheduler_check() { :; }

# scheduler_update_template <TEMPLATE: a template, with what an earlier release's template lacks.
scheduler_update_template() { cat; }

# scheduler_log_pattern FOLDER NAME SCRIPT: its way to write FOLDER/NAME.TASK.out, where TASK is
# the job's id or, in an array, ID_INDEX. SCRIPT is the job's text, for its other options. With no
# such way it prints FOLDER, and its template writes that log.
scheduler_log_pattern() { printf '%s\n' "$1/$2.out"; }

# scheduler_escape KEY VALUE: the value as it stands between a directive's double quotes. Or it
# dies.
scheduler_escape() { printf '%s\n' "$2"; }

# scheduler_join_directives SCRIPT: the script, with the directives that it takes only as one
# joined. Or it dies.
scheduler_join_directives() { printf '%s\n' "$1"; }

# scheduler_across_nodes KIT_PATH: the shell lines after which mpirun reaches a job's other nodes.
scheduler_across_nodes() { :; }

# scheduler_hand_on_cores COUNT: the shell lines after which its launcher gives each task that many
# cores.
scheduler_hand_on_cores() { :; }

# scheduler_submit_command FILE: what a user types to submit the file.
scheduler_submit_command() { echo "bash $1"; }

# ---- A job -------------------------------------------------------------------------------------

# A row  WHAT LIMIT WHOSE  for each limit on arrays that is known. WHAT is `highest` for a task's
# number, `count` for the number of tasks, or `throttle` if it cannot limit how many run at once.
scheduler_array_limits() { :; }

# scheduler_submit NAME FILE: the job's id. Or it fails, with the scheduler's words on stderr.
# For an array, ${job[numbers]} and ${job[at_once]} repeat what its directives ask for.
scheduler_submit() { return 1; }

# scheduler_submit_unchanged NAME FILE [ARGUMENT...]: the same for a user's own script, as if they
# had typed the command.
scheduler_submit_unchanged() { return 1; }

# scheduler_tasks ID: a row  TASK PHASE STATE REASON  for each task that it still knows, in one
# question if it can. STATE and REASON are its own words; where it expects a start, REASON ends in
# |TIME. Fails if it does not answer. PHASE is one of:
#   pending, running, succeeded, failed
#   ending       over or nearly so, but it does not say how; the log may
#   gone         over, and only the log can say how
#   unreachable  the task's node is silent
scheduler_tasks() { :; }

# scheduler_peek ID: the output so far, where the log is written only at the end.
scheduler_peek() { :; }

# scheduler_usage ID <LOGS: of a job that has ended,  SECONDS MINUTES_ASKED MB_USED MB_ASKED,  with
# - for what it does not know. The logs' names come one to a line. Of an array, each is the largest.
scheduler_usage() { :; }

# scheduler_on_each_node COMMAND: the shell lines with which a job runs it once on each of its
# nodes, with all the node's GPUs and the job's environment. They first print a line  node NAME  for
# each, and give COMMAND that name.
scheduler_on_each_node() { :; }

# scheduler_cancel ID
scheduler_cancel() { return 1; }

# The cluster that this command's job has gone to, or that a job would go to.
scheduler_job_cluster() { scheduler_cluster_name || true; }

# This user's pending jobs, as rows of  ID NAME SCRIPT,  with tabs. SCRIPT may be empty.
scheduler_waiting_jobs() { :; }

# scheduler_reach CLUSTER: true if it can be asked about that cluster's jobs from here. The later
# questions then go to that cluster.
scheduler_reach() {
  local cluster=$1
  scheduler_is_here || return 1
  [[ -z $cluster || $cluster == "$(scheduler_job_cluster)" ]]
}

# scheduler_own_jobs [ended]: a row  TASK PHASE STATE NAME SUBMITTED FOLDER,  with tabs, for each of
# this user's tasks, however many there are. SUBMITTED is in seconds since 1970, or -.
# Where a task has a job id of its own, that follows. It may leave out the ended tasks, unless they
# are asked for. Fails if it does not answer.
scheduler_own_jobs() { :; }

# scheduler_report ID: its account of how the job stands or ended, for the fault catalogue. Of a job
# that only its archive still knows, the first line is  PHASE STATE.
scheduler_report() { :; }

# scheduler_logs ID: for each task that has started, its log, a tab and its error file; failed tasks
# first.
scheduler_logs() { :; }

# scheduler_error_log LOG: the file beside that log, from any cluster, that holds its errors.
scheduler_error_log() { :; }

# scheduler_log_parts LOG: nothing, unless it has written a report into the log. Then  STATUS FIRST
# START ENDING END: the exit status that it reports, or -; the last run's first line; and the line
# where that run's report starts, where the report's account of the ending starts, and where it
# ends. It must hold no line whole. It is called only if the syntax file has the trait
# report-in-log.
scheduler_log_parts() { :; }

# ---- A session ---------------------------------------------------------------------------------

# The id of the allocation that this shell is in. Fails outside one.
scheduler_allocation() { return 1; }

# In an allocation, the words that start a command on its first node, one to a line; none if this is
# that node.
scheduler_step() { :; }

# Where a session does not inherit this shell's environment, the shell line that gives it that.
scheduler_session_environment() { :; }

# scheduler_session TERMINAL OPTION...: the words that start a command on a GPU node, one to a line.
# TERMINAL is yes or empty. The options are the job script's, and count only outside an allocation.
scheduler_session() { :; }

# ---- The cluster, for make site and make doctor ------------------------------------------------

# A row  QUEUE FLAGS MINUTES GPU FEATURES  for each kind of node in each queue that this user can
# see, with tabs, and - for an empty field. FLAGS holds any of default, down, private, preemptible
# and temporary, with commas. MINUTES is the limit. GPU is its type, or `gpu` where it has none.
# Fails if there is no answer.
scheduler_queues() { return 1; }

# scheduler_nodes QUEUE,...: a line of prose for each kind of node in these.
scheduler_nodes() { :; }

# This user's accounts, one to a line.
scheduler_accounts() { :; }

# scheduler_gpu_requests [TYPE]: the ways to ask for a GPU that a site may take, the commonest
# first.
scheduler_gpu_requests() { :; }

# scheduler_other_directives [QUEUE]: further options that a site may insist on, one to a line.
scheduler_other_directives() { :; }

# scheduler_trial SCRIPT: what it says of the job, without queueing it. Returns 0 if it would be
# accepted, 1 if it is refused, 2 if that cannot be told, and 3 if it is refused only while this
# user's other jobs are queued. With the trait paper-trial, it reads the cluster's rules in place of
# asking, and 2 is its best answer.
scheduler_trial() {
  echo "$(scheduler_says title) cannot judge a job without queueing it"
  return 2
}

# scheduler_obstacles QUEUE ACCOUNT MINUTES [QOS]: what would keep a job that a trial accepts from
# ever starting, as rows of  ROLE LEVEL KIND TEXT ADVICE,  with tabs. An empty argument is the
# default; no QOS, that of DIRECTIVE.
scheduler_obstacles() { :; }

# scheduler_trial_queue REPLY: the queue in which a trial has accepted the job, if the reply says.
scheduler_trial_queue() { :; }

# scheduler_nodes_out QUEUE,... CORES MEMORY GPU_REQUEST: the nodes that a trial leaves out because
# they are out of service, if they are large enough for one task. Any argument may be empty.
scheduler_nodes_out() { :; }

# scheduler_reservation_start NAME: when that reservation starts. Fails unless that is still to
# come.
scheduler_reservation_start() { return 1; }

# scheduler_gives_whole_nodes QUEUE: true if a job there needs no GPU request.
scheduler_gives_whole_nodes() { return 1; }

# True if a job may be allowed more time than its queue's limit.
scheduler_may_lift_time_limit() { return 1; }

# scheduler_finds_log_folder MADE_BY_SCRIPT: true if a log folder that is missing now will not lose
# the log.
scheduler_finds_log_folder() { [[ $1 == yes ]]; }
