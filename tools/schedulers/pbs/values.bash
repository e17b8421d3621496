# qsub has no trial run, so the form of a directive's value is judged here. ../contract.bash says how.
source "${BASH_SOURCE[0]%/*}/../../core/shared.bash"

scheduler_value_fault() { kit_awk -f "${kit}tools/schedulers/pbs/values.awk" -- "${3-}" "$2" " ${4-} "; }
