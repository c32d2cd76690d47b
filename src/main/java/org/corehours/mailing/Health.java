package org.corehours.mailing;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.corehours.mail.Mailing;
import org.corehours.mail.MailingStatus;
import org.corehours.mail.Message;
import org.corehours.request.BasePath;
import org.corehours.usage.ReportType;

/**
 * Tells monitoring whether the mail is going out.
 *
 * @param lastWatch the day of the last successful {@code watch --email}; it is empty at a site that has had none
 */
public record Health(List<MailingStatus> statuses, LocalDate today, int mostDaysLate, Optional<LocalDate> lastWatch) {
    private static final int MOST_DAYS_UNWATCHED = 2;

    public List<Schedule> schedules() {
        List<Mailing> mailings = statuses.stream()
                // A few reports sent with --only do not make up for a skipped period.
                .filter(status -> status.mailing().monthly() || !status.state().equals("held"))
                .map(MailingStatus::mailing)
                .toList();
        return Stream.of(ReportType.values())
                .filter(ReportType::isScheduled)
                .map(type -> new Schedule(type, mailings, Optional.empty()))
                .filter(schedule -> schedule.nextDue().isPresent())
                .toList();
    }

    public List<String> overdue() {
        Stream<String> mailings = schedules().stream()
                .filter(schedule ->
                        today.isAfter(schedule.nextDue().orElseThrow().plusDays(mostDaysLate)))
                .map(schedule -> "the " + schedule.type() + " mailing that was due on "
                        + schedule.nextDue().orElseThrow() + " is overdue");
        Optional<String> watch = lastWatch
                .filter(day -> today.isAfter(day.plusDays(MOST_DAYS_UNWATCHED)))
                .map(day -> "corehours watch has not succeeded since " + day);
        return Stream.concat(mailings, watch.stream()).toList();
    }

    public List<String> problems(BasePath base) {
        List<String> problems = new ArrayList<>(overdue());
        problems.addAll(base.billRegister().problems().values());
        statuses.stream()
                .filter(status -> status.mailing().type() == ReportType.BILL)
                .flatMap(status -> status.reports(Message.State.REFUSED).stream())
                .forEach(message -> problems.add("the statement " + message.description() + " was refused"));
        LostArchive.problem(statuses.stream().map(MailingStatus::mailing).toList(), base.archive(), today)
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
