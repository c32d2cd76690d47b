package org.corehours.jobs;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.records.FoundRun;
import org.corehours.records.text.Column;
import org.corehours.slurm.Controller;
import org.corehours.slurm.Limit;

/** Chooses the controller's limits that apply to one job. */
record JobLimits(Controller slurm, FoundRun job, Controller.Request request) {
    /** Returns the limits that a reason can be about. */
    List<Limit> namedBy(LimitReason reason) {
        return (reason.ofQos() ? ofQoses() : ofAssociations())
                .stream()
                        .filter(reason::isAbout)
                        .filter(limit -> reason.kind().equals("Min") || mayAskFor(limit.tres()))
                        .toList();
    }

    /** Every job has CPUs, memory and nodes. A job that asks for any GPU can be given each model. */
    private boolean mayAskFor(String tres) {
        return !tres.contains("/")
                || request.tres().isEmpty()
                || request.tres().contains(StringUtils.substringBefore(tres, ':'));
    }

    /** Under {@code safe}, Slurm lets a job that has started finish. It never stops one for a limit of the root account. */
    List<Limit> thatStopRunningJobs() {
        return slurm.enforcesSafely(job.cluster())
                ? List.of()
                : inForce()
                        .filter(limit -> !limit.isOfRoot())
                        .filter(limit -> limit.key().equals("GrpWall")
                                || (limit.key().equals("GrpTRESMins") && request.amountOf(limit.tres()) > 0))
                        .toList();
    }

    /** Each partition has its own billing weights and limits, so the sums are known only for a job that names one. */
    Optional<SafeRule> safeRule() {
        return request.hasAlternatives() || !slurm.enforcesSafely(job.cluster())
                ? Optional.empty()
                : Optional.of(new SafeRule(inForce().toList(), request, slurm.safeFactor(request.qos())));
    }

    /** A limit of a QOS replaces the same limit of every association. */
    private Stream<Limit> inForce() {
        List<Limit> ofQoses = ofQoses();
        return Stream.concat(
                ofAssociations().stream().filter(limit -> ofQoses.stream().noneMatch(limit::isSameAs)),
                ofQoses.stream());
    }

    private List<Limit> ofAssociations() {
        return slurm.associationLimits(job.cluster(), job.get(Column.USER), request);
    }

    /** A limit of the partition's QOS replaces the same limit of the job's QOS, unless that has the flag OverPartQOS. */
    private List<Limit> ofQoses() {
        List<Limit> all = new ArrayList<>(slurm.qosLimits(job.cluster(), job.get(Column.UID), request));
        if (request.hasAlternatives()) {
            return all;
        }
        if (slurm.overridesPartitions(request.qos())) {
            all.sort(Comparator.comparing(limit -> !limit.isOfQos(request.qos())));
        }
        return IntStream.range(0, all.size())
                .filter(at -> all.subList(0, at).stream().noneMatch(all.get(at)::isSameAs))
                .mapToObj(all::get)
                .toList();
    }
}
