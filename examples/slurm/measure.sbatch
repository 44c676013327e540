#!/bin/bash
# Measures a bundle as a Slurm job array, a shard in each task:
#
#     sbatch --array=1-8 bundle/measure.sbatch bundle results 8 [OPTIONS OF gpuworth-measure]
#     bundle/gpuworth-measure merge results
#
# Submit it again, with all of the tasks or only some, to measure what a time limit or a failure left. The number of
# shards is an argument so that it stays the same then.
#
# Options given to sbatch replace those below. For the CPU half alone, give it --gres=none and the script --cpu-only.
#
#SBATCH --job-name=gpuworth
#SBATCH --output=gpuworth-%A-%a.out
#SBATCH --open-mode=append
#SBATCH --time=01:00:00
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --gres=gpu:1
# A neighbour on the node would disturb the CPU's times, the copies and the host's power.
#SBATCH --exclusive
#SBATCH --mem=0

set -euo pipefail

# Load your site's compilers here, as in: module load gcc cuda

fail() {
    echo "measure.sbatch: error: $1" >&2
    exit 2
}

# Prints the seconds that the job has left, or nothing if it has no limit that can be found.
seconds_left() {
    if [[ ${SLURM_JOB_END_TIME:-} =~ ^[0-9]+$ ]]; then # Slurm 23.02 and later
        echo $((SLURM_JOB_END_TIME - $(date +%s)))
        return
    fi
    local left
    left=$(squeue --noheader --format=%L --jobs="${SLURM_ARRAY_JOB_ID:-}_$SLURM_ARRAY_TASK_ID") || left=unknown
    if [[ $left =~ ^(([0-9]+)-)?(([0-9]+):)?([0-9]+):([0-9]+)$ ]]; then # [DAYS-][HOURS:]MINUTES:SECONDS
        local part=("${BASH_REMATCH[@]}")
        echo $((((10#0${part[2]} * 24 + 10#0${part[4]}) * 60 + 10#${part[5]}) * 60 + 10#${part[6]}))
    elif [[ $left != UNLIMITED ]]; then
        echo "measure.sbatch: warning: cannot tell the job's time limit, so Slurm may end it within a row" >&2
    fi
}

(($# >= 3)) || fail "usage: sbatch --array=1-SHARDS measure.sbatch BUNDLE RESULTS SHARDS [OPTION]..."
bundle=$1 results=$2 shards=$3
shift 3
[[ $bundle == /* ]] || bundle=./$bundle
[[ -n ${SLURM_ARRAY_TASK_ID:-} ]] || fail "this is not a task of a job array; give sbatch --array=1-$shards"
[[ -x $bundle/gpuworth-measure ]] ||
    fail "$bundle: no gpuworth-measure to run there; write a bundle with 'gpuworth calibrate --prepare DIR'"

# The last row that is started may take its timeout of 60 s. A short job gives up half of its time instead.
margin_s=90 longest_s=1000000
options=(--shard "$SLURM_ARRAY_TASK_ID/$shards" --output "$results")
left_s=$(seconds_left)
if [[ -n $left_s ]] && ((left_s <= longest_s)); then
    limit_s=$((left_s > 2 * margin_s ? left_s - margin_s : left_s / 2))
    options+=(--time-limit $((limit_s > 1 ? limit_s : 1)))
fi

exec "$bundle/gpuworth-measure" "$bundle" "${options[@]}" "$@"
