package org.corehours.launch;

import java.util.Set;

/** What a feature does when a command launches its job. The task is also a bean of that job. */
public interface Task {

    /**
     * How the safeguards' messages name the work.
     *
     * @param notDone the sentence that follows a refusal
     * @param wouldRefuse what a safeguard would refuse, in a dry run's warning
     * @param cannotFinish what cannot be done for a period that is not over
     * @param realCommands what would refuse such a period, in a dry run's warning
     */
    record Words(String notDone, String wouldRefuse, String cannotFinish, String realCommands) {}

    /** The configuration class that defines the job. */
    Class<?> job();

    /** The safeguards that can refuse the command. The others only warn. */
    default Set<Safeguard> enforcedIn(Mode mode) {
        return mode.enforced();
    }

    default Words words() {
        return new Words(
                "This period was neither archived nor sent.",
                "this as a monthly mailing",
                "it can be neither archived nor mailed",
                "a real mailing and --archive");
    }
}
