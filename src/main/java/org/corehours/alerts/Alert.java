package org.corehours.alerts;

import java.util.stream.Stream;
import org.corehours.allocations.LiveAllocation;
import org.corehours.findings.Finding;
import org.corehours.quotas.Fileset;
import org.corehours.usage.NetId;

/** Something that a person should hear of today. */
sealed interface Alert {
    Mark mark();

    /** All that is remembered once the alert has been sent. */
    default Stream<Mark> marks() {
        return Stream.of(mark());
    }

    /** An alert about an allocation. */
    sealed interface OfAllocation extends Alert {
        LiveAllocation live();
    }

    /** An allocation is at or past a level. */
    record Level(Mark mark, LiveAllocation live, double level) implements OfAllocation {
        boolean concernsUsers() {
            return level >= 1;
        }
    }

    /** An allocation ends soon with hours left. */
    record Expiry(Mark mark, LiveAllocation live) implements OfAllocation {}

    /** A project's fileset is nearly full, either in files or in bytes. */
    record Full(Mark mark, NetId sponsor, Fileset fileset, boolean inFiles, double used, double limit)
            implements Alert {}

    /** Someone's last seven days have a finding. */
    record Waste(Finding finding) implements Alert {
        @Override
        public Mark mark() {
            return Mark.of(
                    0, "finding", finding.netid().inLowerCase(), finding.kind().topic());
        }

        @Override
        public Stream<Mark> marks() {
            Stream<Mark> jobs = Stream.concat(
                    finding.jobs().stream().map(job -> markOf(finding.netid(), job.cluster(), job.id())),
                    finding.limit().stream().map(limit -> markOf(finding.netid(), limit.cluster(), limit.longestId())));
            return Stream.concat(Stream.of(mark()), jobs);
        }

        static Mark markOf(NetId user, String cluster, String jobId) {
            return Mark.of(0, "job", user.inLowerCase(), cluster, jobId);
        }
    }
}
