# note_failure: remembers what the failed run in fields has in common with those before it, and where its log is.
note_failure() {
    local column
    for column in "${TRAITS[@]}"; do
        if [[ -z ${shared[column]+set} ]]; then
            shared[column]=${fields[column]}
        elif [[ ${shared[column]} != "${fields[column]}" ]]; then
            shared[column]=''
        fi
    done
    first_time failure "${fields[ID]%+*}" || return 0
    ((++failed_jobs <= MOST_LOGS)) || return 0
    logs+=("  ${fields[ID]}   $(log_of_run)")
}

# The database has had the logs' names since Slurm 24.05. The controller has them until minutes after a job's end.
log_of_run() {
    local out=${fields[std_out]} err=${fields[std_err]} line
    if [[ -z $out ]]; then
        while IFS= read -r line; do
            case $line in
            '   StdOut='*) out=${line#*=} ;;
            '   StdErr='*) err=${line#*=} ;;
            esac
        done < <(scontrol "${on_cluster[@]}" show job "${fields[ID]}" 2>/dev/null)
    fi
    if [[ -n $out ]]; then
        if [[ $out != /* ]]; then out=${fields[WORK_DIR]}/$out; fi
        if [[ -n $err && $err != /* ]]; then err=${fields[WORK_DIR]}/$err; fi
        if [[ -n $err && $err != "$out" ]]; then out+=" and $err"; fi
        printf '%s' "${out//[[:cntrl:]]/?}"
    else
        if [[ ${fields[ID]} == *_* ]]; then out=${fields[ID]}; else out=${fields[RAW_ID]}; fi
        printf '%s' "not recorded; unless --output named another, ${fields[WORK_DIR]:+${fields[WORK_DIR]}/}slurm-$out.out"
    fi
}

is_part_of_a_job() {
    [[ ${fields[ID]} == *+* ]]
}

# note_crash NODE...: remembers which nodes may have ended the run in fields, which had these nodes.
note_crash() {
    local job=${fields[ID]%+*} named=${fields[failed_node]} candidates=("$@") node
    if is_part_of_a_job; then
        # If one node fails, Slurm ends all parts of the job, also those on healthy nodes.
        candidates=(${named:+"$named"})
    elif [[ -n $named && " $* " == *" $named "* ]]; then
        # Slurm can keep FailedNode when it requeues a job, so the name counts only if the run had that node.
        candidates=("$named")
    fi
    crashes+=("$job ${fields[STATE]} ${candidates[*]}")
    for node in "${candidates[@]}"; do
        has_suspect[$job]=yes
        if first_time crashed "$job" "$node"; then crashes_on[$node]=$((${crashes_on[$node]:-0} + 1)); fi
    done
}

# note_evidence NODE...: remembers what the run in fields says about its nodes. Jobs of one user and name are alike.
note_evidence() {
    local job=${fields[ID]%+*} kind node
    # A name is the user's text, so it is kept out of subscripts, which bash may evaluate.
    for ((kind = 0; kind < ${#kinds[@]}; kind++)); do
        [[ ${kinds[kind]} != "${fields[OWNER]} ${fields[NAME]}" ]] || break
    done
    kinds[kind]="${fields[OWNER]} ${fields[NAME]}"
    case ${fields[STATE]} in
    NODE_FAIL | BOOT_FAIL) note_crash "$@" ;;
    # A job that ran out of memory or time met a limit of its own.
    FAILED)
        failed_on[$kind $job]+=" $*"
        for node; do
            if first_time failed-alike "$job" "$node"; then
                alike_failures[$kind $node]=$((${alike_failures[$kind $node]:-0} + 1))
            fi
        done
        ;;
    COMPLETED)
        # One part of a heterogeneous job can complete although the job fails.
        if ! is_part_of_a_job; then completed[$kind]=$job; fi
        for node; do completed[$kind $node]=$job; done
        ;;
    esac
}

# One node's failure ends a job on all its nodes, and Slurm has recorded which it was only since 23.02.
blame_crashed_nodes() {
    local crash job state list nodes node down again
    for crash in "${crashes[@]}"; do
        read -r job state list <<<"$crash"
        read -ra nodes <<<"$list"
        down=() again=()
        for node in "${nodes[@]}"; do
            if [[ ${about_node[$node]%%   Reason:*} =~ ^State:.*[\ +](DOWN|FAIL|NOT_RESPONDING) ]]; then down+=("$node"); fi
            if ((${crashes_on[$node]:-0} > 1)); then again+=("$node"); fi
        done
        if ((${#nodes[@]} == 0)); then
            if [[ -z ${has_suspect[$job]} ]] && first_time unexplained "$job"; then
                echo "Job $job ended as $state, but the failed node may be in any part of this heterogeneous job."
            fi
        elif ((${#nodes[@]} == 1)); then
            blame[${nodes[0]}]="job $job ended there as $state"
        elif ((${#down[@]} == 1)); then
            : "${blame[${down[0]}]:=job $job ended as $state, and of its nodes only this one is down now}"
        elif ((${#again[@]} == 1)); then
            : "${blame[${again[0]}]:=job $job ended as $state, and of its nodes only this one was in another such job}"
        else
            echo "Job $job ended as $state, but Slurm does not say which of its ${#nodes[@]} nodes failed."
        fi
    done
}

# fails_only_there KIND NODE: several such jobs failed there, none completed there, and one completed elsewhere.
fails_only_there() {
    ((${alike_failures[$1 $2]:-0} > 1)) && [[ -z ${completed[$1 $2]} && -n ${completed[$1]} ]]
}

# Jobs that also fail away from the suspects have a fault of their own.
blame_nodes_where_jobs_fail() {
    local key kind node own_fault=()
    for key in "${!failed_on[@]}"; do
        kind=${key% *}
        for node in ${failed_on[$key]}; do
            if fails_only_there "$kind" "$node"; then continue 2; fi
        done
        own_fault[kind]=yes
    done
    for key in "${!alike_failures[@]}"; do
        kind=${key% *} node=${key#* }
        if [[ -z ${own_fault[kind]} && -z ${blame[$node]} ]] && fails_only_there "$kind" "$node"; then
            blame[$node]="${alike_failures[$key]} jobs failed there, and job ${completed[$kind]}, of the same user"
            blame[$node]+=' and name, completed elsewhere. That counts only if they ran the same script.'
        fi
    done
}

describe_failures() {
    local column traits=()
    for column in "${TRAITS[@]}"; do
        if [[ -n ${shared[column]} ]]; then traits+=("  ${columns[column]}: ${shared[column]}"); fi
    done
    if ((failed_jobs > 1 && ${#traits[@]})); then
        printf '%s\n' "The $failed_jobs failed jobs share:" "${traits[@]}"
    fi
    describe_exits
    printf '%s\n' 'Logs:' "${logs[@]}"
    if ((failed_jobs > MOST_LOGS)); then echo "  and those of $((failed_jobs - MOST_LOGS)) more"; fi
    echo
}

explain_failures() {
    local node suspects=''
    ((failed_jobs)) || return 0
    printf '\n%s\n' '== The failures =='
    describe_failures
    blame_crashed_nodes
    blame_nodes_where_jobs_fail
    if ((${#blame[@]} == 0)); then
        echo 'Nothing here points at one node. To compare, add the ids of such jobs that completed.'
        return
    fi
    echo 'The evidence points at:'
    for node in $(printf '%s\n' "${!blame[@]}" | sort); do
        printf '  %s   %s\n' "$node" "${blame[$node]}"
        suspects+=${suspects:+,}$node
    done
    printf '%s\n' 'Tell your administrators. Until they have looked, add:' "#SBATCH --exclude=$suspects"
}
