#!/usr/bin/env bash
# Shows how some Slurm jobs ended, what they share, where their logs are, and whether a node is to blame.
# Run it on a login node; it changes nothing. Job ids given as arguments replace those below.
# Written by "corehours debug-script".

JOBIDS="@JOBIDS@"
# Empty means the cluster of this login node.
CLUSTER="@CLUSTER@"
# A run that ended in one of these states counts as failed.
FAILED_STATES="FAILED NODE_FAIL BOOT_FAIL OUT_OF_MEMORY TIMEOUT"

# A host list such as cpu[01-03] must never match file names.
set -o noglob
# Names and comments need not be valid UTF-8.
export LC_ALL=C
# These would hide jobs from squeue.
unset "${!SQUEUE_@}"

columns=(JobID User State ExitCode Reason Start End Elapsed JobName ReqMem MaxRSS AllocTRES NodeList JobIDRaw WorkDir)
ID=0 OWNER=1 STATE=2 EXIT_CODE=3 REASON=4 NAME=8 NODE_LIST=12 RAW_ID=13 WORK_DIR=14
# These columns are asked for only if sacct lists them. Otherwise they are empty.
failed_node=99 std_out=99 std_err=99 derived_code=99
TRAITS=("$OWNER" "$STATE" "$EXIT_CODE" "$NAME" "$NODE_LIST" "$WORK_DIR")
MOST_LOGS=20
# Separates the fields of a row, once control characters are gone from the fields themselves.
US=$'\x1f'

status=0 failed_jobs=0
on_cluster=() sacct_options=() rows=() shared=() logs=() crashes=() kinds=() endings=()
declare -A hosts_of about_node seen jobs_on failures_on crashes_on has_suspect failed_on alike_failures completed
declare -A blame=() first_with=() more_with=()

complain() {
    printf '%s\n' "${1//[[:cntrl:]]/?}" >&2
    status=1
}

# sacct lists every job for the id 0, and another job for an id beyond 32 bits.
is_job_id() {
    [[ $1 =~ ^([1-9][0-9]{0,9})([_+](0|[1-9][0-9]{0,8}))?$ ]] && ((BASH_REMATCH[1] <= 4294967293))
}

add_newer_columns() {
    local known
    known=$(sacct --helpformat 2>/dev/null)
    if [[ $known == *FailedNode* ]]; then
        failed_node=${#columns[@]}
        columns+=(FailedNode)
    fi
    if [[ $known == *StdOut* ]]; then
        std_out=${#columns[@]} std_err=$((${#columns[@]} + 1))
        columns+=(StdOut StdErr)
        sacct_options=(--expand-patterns)
    fi
    if [[ $known == *DerivedExitCode* ]]; then
        derived_code=${#columns[@]}
        columns+=(DerivedExitCode)
    fi
}

# join SEPARATOR WORD...
join() {
    local IFS=$1
    printf '%s' "${*:2}"
}

# read_rows ID: sets rows to every run and step of the job.
read_rows() {
    # A job's name may hold any character, even a newline, so the delimiter is one that it cannot foresee.
    local delimiter="<$$.$RANDOM$RANDOM>" output line row='' fields
    rows=()
    # With --jobs and no --starttime, sacct searches all of its history, and finds held jobs too.
    output=$(SLURM_BITSTR_LEN=0 sacct "${on_cluster[@]}" --jobs="$1" --duplicates --noheader \
        --parsable --delimiter="$delimiter" --format="$(join , "${columns[@]}")" "${sacct_options[@]}") || return
    while IFS= read -r line; do
        line=${line//[[:cntrl:]]/?}
        row+=${line//"$delimiter"/$US}
        IFS=$US read -ra fields <<<"$row"
        if ((${#fields[@]} >= ${#columns[@]})); then
            rows+=("$row")
            row=''
        elif [[ -n $row ]]; then
            row+='\n'
        fi
    done <<<"$output"
    [[ -z $row ]]
}

# holds_task ID TASK: whether an id such as 7_[1-9:2,12%4] takes in that task.
holds_task() {
    local ranges range first last step
    [[ $1 =~ _\[([0-9,:-]+) ]] || return
    IFS=, read -ra ranges <<<"${BASH_REMATCH[1]}"
    for range in "${ranges[@]}"; do
        IFS=:- read -r first last step <<<"$range"
        (($2 >= first && $2 <= ${last:-$first} && ($2 - first) % ${step:-1} == 0)) && return
    done
    return 1
}

# The tasks of an array that never started share one record, which sacct finds only by the array's id.
read_unstarted_task() {
    local row found=()
    read_rows "${1%_*}" || return
    for row in "${rows[@]}"; do
        if holds_task "${row%%"$US"*}" "${1#*_}"; then found+=("$row"); fi
    done
    rows=("${found[@]}")
}

# From Slurm 24.11 on, the database does not know why a job is waiting. The controller always does.
ask_why_pending() {
    local index fields output id reason
    for index in "${!rows[@]}"; do
        IFS=$US read -ra fields <<<"${rows[index]}"
        [[ ${fields[STATE]} == PENDING ]] || continue
        if output=$(squeue "${on_cluster[@]}" --jobs="${fields[RAW_ID]}" --noheader --format='%A %r' 2>/dev/null); then
            while read -r id reason; do
                if [[ $id == "${fields[RAW_ID]}" ]]; then fields[REASON]=${reason//[[:cntrl:]]/?}; fi
            done <<<"$output"
        elif [[ ${fields[REASON]} == None ]]; then
            fields[REASON]='(squeue failed)'
        fi
        rows[index]=$(join "$US" "${fields[@]}")
    done
}

# print_table COLUMN...: those columns of the rows, each as wide as its text. The last is not padded.
print_table() {
    local table row fields column widths=() cell cells
    table=("$(join "$US" "${columns[@]}")" "${rows[@]}")
    for row in "${table[@]}"; do
        IFS=$US read -ra fields <<<"$row"
        for column; do
            if ((${#fields[column]} > widths[column])); then widths[column]=${#fields[column]}; fi
        done
    done
    for row in "${table[@]}"; do
        IFS=$US read -ra fields <<<"$row"
        cells=''
        for column in "${@:1:$#-1}"; do
            printf -v cell '%-*s  ' "${widths[column]}" "${fields[column]}"
            cells+=$cell
        done
        printf '%s%s\n' "$cells" "${fields[${!#}]}"
    done
    echo
}

# look_up NODE: sets about_node[NODE].
look_up() {
    local output line key='' state='' reason='' comment=''
    if ! output=$(scontrol "${on_cluster[@]}" show node "$1" 2>&1) || [[ $output != *NodeName=* ]]; then
        about_node[$1]="lookup failed: ${output//[[:cntrl:]]/ }"
        status=1
        return
    fi
    # Reason and Comment each start a line, and may run on over several.
    while IFS= read -r line; do
        if [[ $line =~ ^\ {3}([A-Za-z_]+)= ]]; then
            key=${BASH_REMATCH[1]}
            line=${line#*=}
        fi
        line=${line#"${line%%[! ]*}"}
        case $key in
        State) state=${state:-${line%% *}} ;;
        Reason) reason+=${reason:+ }$line ;;
        Comment) comment+=${comment:+ }$line ;;
        esac
    done <<<"$output"
    if [[ $reason == '(null)' ]]; then reason=''; fi
    if [[ $comment == '(null)' ]]; then comment=''; fi
    line="State: $state   Reason: ${reason:-(none)}   Comment: ${comment:-(none)}"
    about_node[$1]=${line//[[:cntrl:]]/?}
}

# first_time WORD...: true once for each list of words.
first_time() {
    [[ -z ${seen[$*]} ]] && seen[$*]=1
}

# show_nodes ID: describes the nodes of the rows, and notes how each run went on them.
show_nodes() {
    local row fields job state list node hosts nodes=() unknown=''
    for row in "${rows[@]}"; do
        IFS=$US read -ra fields <<<"$row"
        # The components of a heterogeneous job are one job. Steps stay within their job's nodes.
        job=${fields[ID]%+*} state=${fields[STATE]%% *} list=${fields[NODE_LIST]}
        [[ ${fields[ID]} == *.* || -z $list || $list == 'None assigned' ]] && continue
        if [[ " $FAILED_STATES " == *" $state "* ]]; then note_failure; fi
        if [[ -z ${hosts_of[$list]} ]] && ! hosts_of[$list]=$(scontrol show hostnames "$list"); then
            hosts_of[$list]=''
        fi
        if [[ -z ${hosts_of[$list]} ]]; then
            complain "Job $1: scontrol could not expand the host list $list."
            unknown=yes
            continue
        fi
        mapfile -t hosts <<<"${hosts_of[$list]}"
        if first_time run "${fields[ID]}" "$state" "$list"; then note_evidence "${hosts[@]}"; fi
        for node in "${hosts[@]}"; do
            if first_time listed "$1" "$node"; then nodes+=("$node"); fi
            if first_time touched "$job" "$node"; then jobs_on[$node]=$((${jobs_on[$node]:-0} + 1)); fi
            if [[ " $FAILED_STATES " == *" $state "* ]] && first_time failed "$job" "$node"; then
                failures_on[$node]=$((${failures_on[$node]:-0} + 1))
            fi
        done
    done
    if ((${#nodes[@]})); then
        echo 'Its nodes, as they are now:'
    elif [[ -z $unknown ]]; then
        echo 'It was given no nodes.'
    fi
    for node in "${nodes[@]}"; do
        [[ -n ${about_node[$node]} ]] || look_up "$node"
        printf '  %s   %s\n' "$node" "${about_node[$node]}"
    done
}

show_job() {
    local where=${CLUSTER:+ on $CLUSTER}
    printf '== Job %s%s ==\n' "$1" "$where"
    if ! read_rows "$1" || { [[ ${#rows[@]} == 0 && $1 == *_* ]] && ! read_unstarted_task "$1"; }; then
        complain "Job $1: sacct failed."
    elif ((${#rows[@]} == 0)); then
        complain "Job $1: unknown job; sacct has no record of it$where that you may see."
    else
        ask_why_pending
        print_table 0 1 2 3 4 5 6 7 8
        print_table 0 9 10 11 12
        show_nodes "$1"
        note_exits
    fi
    echo
}

rank_nodes() {
    local node touched failed
    echo '== Nodes by the number of jobs that touched them =='
    if ((${#jobs_on[@]} == 0)); then
        echo 'There are none.'
        return
    fi
    printf '%5s  %6s  %s\n' Jobs Failed Node
    while read -r touched failed node; do
        printf '%5d  %6d  %s\n' "$touched" "$failed" "$node"
    done < <(
        for node in "${!jobs_on[@]}"; do
            echo "${jobs_on[$node]} ${failures_on[$node]:-0} $node"
        done | sort -k1,1nr -k2,2nr -k3
    )
}

@EXITS@

@CAUSES@

if (($#)); then JOBIDS=$*; fi
if [[ -n $CLUSTER ]]; then on_cluster=(--clusters="$CLUSTER"); fi

ids=()
for id in ${JOBIDS//,/ }; do
    if ! is_job_id "$id"; then
        complain "\"$id\" is not a job id such as 81663, 81663_4 or 81663+1."
        exit 2
    fi
    if first_time asked "$id"; then ids+=("$id"); fi
done
if ((${#ids[@]} == 0)); then
    complain 'No job ids: give them as arguments, or on the JOBIDS line.'
    exit 2
fi

add_newer_columns
for id in "${ids[@]}"; do show_job "$id"; done
rank_nodes
explain_failures
exit "$status"
