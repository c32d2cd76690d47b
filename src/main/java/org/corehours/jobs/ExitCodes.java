package org.corehours.jobs;

import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.commons.lang3.StringUtils;
import org.corehours.records.ExitMeanings;
import org.corehours.records.FoundRun;

/**
 * Works out which exit codes a record can mean. Before Slurm 25.11, sacct's text subtracts 128 from an ExitCode of 128
 * or more. It leaves DerivedExitCode as it is, which is the highest code of the steps that srun started.
 *
 * @param sacctIsExact whether the sacct that printed the records is known to subtract nothing
 */
record ExitCodes(BooleanSupplier sacctIsExact) {
    private static final int LOST = ExitMeanings.SIGNAL_BASE;

    /** Returns one code, or two if the record does not show which is right. */
    List<Long> ofJob(FoundRun run) {
        return isCertain(run, run.exit())
                ? List.of(run.exit().code())
                : ofScript(run.exit().code(), run.derivedExit(), launched(run));
    }

    List<Long> ofStep(FoundRun run, FoundRun.Step step) {
        if (isCertain(run, step.exit())) {
            return List.of(step.exit().code());
        }
        return step.isLaunched()
                ? ofLaunched(step.exit().code(), run.derivedExit(), launched(run))
                : ofScript(step.exit().code(), run.derivedExit(), launched(run));
    }

    /** A script passes on the code of srun, which is that of its step, or 128 plus the signal that ended the step. */
    static List<Long> ofScript(long shown, FoundRun.Exit derived, List<FoundRun.Exit> steps) {
        boolean seenAsShown = derived.code() == shown;
        boolean seenHigher = derived.code() == shown + LOST
                || derived.signal() == shown
                || steps.stream().anyMatch(step -> step.signal() == shown);
        return seenAsShown == seenHigher ? List.of(shown, shown + LOST) : List.of(seenHigher ? shown + LOST : shown);
    }

    static List<Long> ofLaunched(long shown, FoundRun.Exit derived, List<FoundRun.Exit> steps) {
        if (derived.code() >= shown && derived.code() < shown + LOST) {
            return List.of(shown);
        }
        boolean isTheHighest = derived.code() == shown + LOST
                && steps.stream().filter(step -> step.code() == shown).count() == 1;
        return isTheHighest ? List.of(shown + LOST) : List.of(shown, shown + LOST);
    }

    private boolean isCertain(FoundRun run, FoundRun.Exit exit) {
        return exit.code() <= 0 || isExact(run);
    }

    /** A code of 128 or more anywhere in the record shows that its sacct subtracts nothing. */
    boolean isExact(FoundRun run) {
        return run.record().isFromJson()
                || run.exit().code() >= LOST
                || run.steps().stream().anyMatch(step -> step.exit().code() >= LOST)
                || sacctIsExact.getAsBoolean();
    }

    private static List<FoundRun.Exit> launched(FoundRun run) {
        return run.steps().stream()
                .filter(FoundRun.Step::isLaunched)
                .map(FoundRun.Step::exit)
                .toList();
    }

    String cell(FoundRun run) {
        return cell(run.exit(), run.state(), ofJob(run));
    }

    String cell(FoundRun run, FoundRun.Step step) {
        return cell(step.exit(), step.state(), ofStep(run, step));
    }

    /** Writes {@code 3}, {@code 9 or 137} or {@code signal 9}. Slurm gives a kill for memory a number that is no signal. */
    private static String cell(FoundRun.Exit exit, String state, List<Long> codes) {
        if (!exit.isKnown()
                || List.of("PENDING", "RUNNING", "SUSPENDED", "OUT_OF_MEMORY").contains(state)) {
            return Cells.UNKNOWN;
        }
        return ExitMeanings.LaunchError.shownAs(exit.signal())
                .map(error -> "error " + error.number())
                .orElse(exit.signal() > 0 ? "signal " + exit.signal() : inWords(codes));
    }

    static String inWords(List<Long> codes) {
        return StringUtils.join(codes, " or ");
    }
}
