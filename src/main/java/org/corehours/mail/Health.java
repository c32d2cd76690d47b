package org.corehours.mail;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.ledger.Archive;
import org.corehours.usage.MailingType;

/**
 * Tells monitoring whether the mail is going out.
 *
 * @param lastWatch the day of the last successful {@code watch --email}; it is empty at a site that has had none
 */
public record Health(
        List<MailingStatus> statuses,
        LocalDate today,
        int mostDaysLate,
        Optional<LocalDate> lastWatch,
        Expected expected) {
    /**
     * What the settings of {@code daily} add to what the past mailings show.
     *
     * @param dueSince the day since which a mailing of each kind is due
     * @param stoppedAfter the last reported day of each report that has stopped. It is expected again once a later period goes out.
     */
    public record Expected(Map<MailingType, LocalDate> dueSince, Map<MailingType, LocalDate> stoppedAfter) {
        public static final Expected NOTHING = new Expected(Map.of(), Map.of());

        boolean hasStopped(MailingType type, List<Mailing> mailings) {
            LocalDate last = stoppedAfter.get(type);
            return last != null
                    && mailings.stream()
                            .noneMatch(each -> each.type() == type
                                    && each.monthly()
                                    && each.period().last().isAfter(last));
        }
    }

    private static final int MOST_DAYS_UNWATCHED = 2;

    public List<Schedule> schedules() {
        return ofReportsMailed().filter(schedule -> !hasStopped(schedule)).toList();
    }

    /** Says what is expected next. It also names each stopped report, because that one is no longer monitored. */
    public String outlook() {
        return Stream.concat(
                        ofReportsMailed()
                                .map(schedule -> hasStopped(schedule)
                                        ? "the " + schedule.type() + " mailings have been stopped"
                                        : "the next " + schedule.type() + " mailing is due on "
                                                + schedule.nextDue().orElseThrow()),
                        lastWatch.map(day -> "watch last ran on " + day).stream())
                .collect(Collectors.joining("; "));
    }

    private Stream<Schedule> ofReportsMailed() {
        List<Mailing> mailings = mailings();
        return Stream.of(MailingType.values())
                .filter(MailingType::isScheduled)
                .map(type -> new Schedule(type, mailings, Optional.empty()))
                .filter(schedule -> schedule.nextDue().isPresent());
    }

    private boolean hasStopped(Schedule schedule) {
        return expected.hasStopped(schedule.type(), mailings());
    }

    private List<Mailing> mailings() {
        return statuses.stream()
                // A few reports sent with --only do not make up for a skipped period.
                .filter(status -> status.mailing().monthly() || !status.state().equals("held"))
                .map(MailingStatus::mailing)
                .toList();
    }

    public List<String> overdue() {
        Map<MailingType, LocalDate> due = new TreeMap<>(expected.dueSince);
        schedules()
                .forEach(schedule -> due.put(schedule.type(), schedule.nextDue().orElseThrow()));
        Stream<String> mailings = due.entrySet().stream()
                .filter(each -> today.isAfter(each.getValue().plusDays(mostDaysLate)))
                .map(each -> "the " + each.getKey() + " mailing that was due on " + each.getValue() + " is overdue");
        Optional<String> watch = lastWatch
                .filter(day -> today.isAfter(day.plusDays(MOST_DAYS_UNWATCHED)))
                .map(day -> "corehours watch has not succeeded since " + day);
        return Stream.concat(mailings, watch.stream()).toList();
    }

    /** {@code ofBills} says what is wrong with the closed bills. */
    public List<String> problems(Archive archive, Collection<String> ofBills) {
        List<String> problems = new ArrayList<>(overdue());
        problems.addAll(ofBills);
        statuses.stream()
                .filter(status -> status.mailing().type().mustArrive())
                .flatMap(status -> status.reports(Message.State.REFUSED).stream())
                .forEach(message -> problems.add("the statement " + message.description() + " was refused"));
        LostArchive.problem(statuses.stream().map(MailingStatus::mailing).toList(), archive, today)
                .ifPresent(problems::add);
        schedules()
                .forEach(schedule ->
                        schedule.skippedLately().forEach(period -> problems.add(schedule.describeSkipped(period))));
        statuses.stream()
                .filter(status -> status.state().equals("pending")
                        || (status.state().equals("held") && status.mailing().monthly()))
                .forEach(status -> problems.add(status.mailing() + " is still " + status.state()));
        statuses.stream()
                .filter(MailingStatus::hasLostReports)
                .forEach(status -> problems.add(status.mailing() + " has reports that were lost with the state"));
        if (problems.isEmpty()
                && lastWatch.isEmpty()
                && statuses.stream()
                        .noneMatch(status -> status.mailing().monthly()
                                && !status.reports(Message.State.SENT).isEmpty())) {
            problems.add("no monthly mailing has been sent yet");
        }
        return problems;
    }
}
