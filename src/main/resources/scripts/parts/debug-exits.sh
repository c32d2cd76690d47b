@CODES@
@SIGNALS@

# Before Slurm 25.11, sacct subtracts 128 from an ExitCode of 128 or more. It leaves DerivedExitCode as it is.
prints_exact_codes() {
    : "${sacct_version=$(sacct --version 2>/dev/null)}"
    [[ $sacct_version =~ slurm[^\ ]*\ ([0-9]{2})\.([0-9]{2}) ]] && ((10#${BASH_REMATCH[1]}${BASH_REMATCH[2]} >= 2511))
}

# note_exit JOB EXIT_CODE DERIVED_EXIT_CODE STEP_SIGNALS: remembers how a job ended.
note_exit() {
    local code signal ending as_shown='' higher=''
    [[ $2 =~ ^([0-9]{1,3}):([0-9]{1,3})$ ]] && first_time exit "$1" "$2" || return 0
    code=$((10#${BASH_REMATCH[1]})) signal=$((10#${BASH_REMATCH[2]}))
    if ((signal)); then
        ending="signal $signal"
    elif ((code == 0)); then
        return
    elif ((code >= 128)) || prints_exact_codes; then
        ending="code $code"
    else
        # A script passes on the code of srun, which is that of its step, or 128 plus the signal that ended the step.
        if [[ $3 == "$code:0" ]]; then as_shown=yes; fi
        if [[ $3 == "$((code + 128)):0" || "$4 ${3#*:} " == *" $code "* ]]; then higher=yes; fi
        if [[ $as_shown == "$higher" ]]; then
            ending="code $code $((code + 128))"
        elif [[ -n $higher ]]; then
            ending="code $((code + 128))"
        else
            ending="code $code"
        fi
    fi
    if [[ -z ${first_with[$ending]} ]]; then
        endings+=("$ending")
        first_with[$ending]=$1
    else
        more_with[$ending]=$((${more_with[$ending]:-0} + 1))
    fi
}

# note_exits: remembers how each FAILED run in rows ended. A run's steps follow it.
note_exits() {
    local row fields run=() signals=''
    for row in "${rows[@]}" ''; do
        IFS=$US read -ra fields <<<"$row"
        if [[ ${fields[ID]} == *.* ]]; then
            if [[ ${fields[ID]} == *.[0-9]* ]]; then signals+=" ${fields[EXIT_CODE]#*:}"; fi
            continue
        fi
        if ((${#run[@]})); then note_exit "${run[@]}" "$signals"; fi
        run=() signals=''
        if [[ ${fields[STATE]} == FAILED ]]; then
            run=("${fields[ID]}" "${fields[EXIT_CODE]}" "${fields[derived_code]}")
        fi
    done
}

describe_exits() {
    local ending kind number other sentence sentences
    for ending in "${endings[@]}"; do
        read -r kind number other <<<"$ending"
        printf 'Job %s: ' "${first_with[$ending]}${more_with[$ending]:+ and ${more_with[$ending]} more}"
        if [[ $kind == signal ]]; then
            echo "${signal_means[number]:-It failed: it was ended by signal $number.}"
            continue
        fi
        echo "exit code $number${other:+ or $other}."
        sentences=("${other:+@TWO_READINGS@}" "${code_means[number]}" "${other:+${code_means[other]}}")
        for sentence in "${sentences[@]}"; do
            if [[ -n $sentence ]]; then echo "  $sentence"; fi
        done
    done
}
