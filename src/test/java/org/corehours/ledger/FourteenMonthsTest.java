package org.corehours.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.corehours.testing.ChangingSite;
import org.corehours.testing.Outcome;
import org.corehours.testing.SlurmRun;
import org.corehours.testing.SmtpServer;
import org.corehours.usage.Months;
import org.corehours.usage.Period;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Lives through 14 months of a site under both cron lines. The seed decides the day of each event. The oracle adds up the
 * jobs that really ran, whatever Slurm has purged, and remembers each month's sponsors by itself.
 */
class FourteenMonthsTest {
    private static final LocalDate OPENING = LocalDate.of(2023, 8, 1);
    private static final LocalDate FIRST_MAILING = LocalDate.of(2023, 11, 1);
    private static final LocalDate END = FIRST_MAILING.plusMonths(14);
    private static final int KEPT_DAYS = 75;
    private static final Map<String, List<String>> BELOW =
            Map.of("science", List.of("chem", "bio", "geo"), "chem", List.of("chem"));

    private enum Event {
        SHUTDOWN,
        NEW_CLUSTER,
        RENAMING,
        RETIREMENT,
        MOVE,
        DEPARTURE,
        NEW_COORDINATOR,
        DELETED_ACCOUNT,
        RUNAWAY,
        PURGING
    }

    private final Map<Event, LocalDate> dates = new EnumMap<>(Event.class);
    private final Map<String, String> mailedSponsors = new HashMap<>();
    private final Map<String, String> lastSeenSponsors = new HashMap<>();
    private final List<String> refusals = new ArrayList<>();
    private ChangingSite centre;
    private MonthlyBills bills;
    private SlurmRun runaway;

    /** {@code -Dcorehours.seeds=100} tries more. A site with an odd seed closes a bill every month. */
    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("corehours.seeds", 3));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyMailingIsRight(long seed, @TempDir Path folder) throws IOException {
        try (SmtpServer server = new SmtpServer()) {
            open(new Random(seed), folder, server);
            bills = new MonthlyBills(centre);
            for (LocalDate day : FIRST_MAILING.datesUntil(END).toList()) {
                happen(day);
                if (day.getDayOfMonth() == 1 && seed % 2 == 1) {
                    bills.closeTheMonthBefore(day);
                }
                if (day.getDayOfMonth() == 1 || day.getDayOfMonth() == 15) {
                    server.forgetMail();
                    mail(day, server);
                }
            }
        }
        assertThat(refusals).as("%s", dates).hasSizeLessThanOrEqualTo(3);
        centre.run(END.minusDays(1), "status", "--check").ok();
        if (seed % 2 == 1) {
            bills.assertNoHourIsBilledTwiceOrMissed();
        }
    }

    private void open(Random random, Path folder, SmtpServer server) {
        Stream.of(Event.values()).forEach(event -> dates.put(event, FIRST_MAILING.plusDays(1 + random.nextInt(330))));
        centre = new ChangingSite(folder, server.port())
                .allocations(
                        "science,cpu-hours,900000,2023-08-01,2025-07-31", "chem,cpu-hours,70000,2023-08-01,2025-07-31");
        centre.site.set("safeguards.max-unsponsored", 0.5);
        centre.parents.put("geo", "science");
        centre.coordinators.put("geo", "gina");
        centre.people.putAll(Map.of("ada", "grace,", "bob", "grace,"));
        for (LocalDate day : OPENING.datesUntil(END).toList()) {
            // The queues drain for two days before the shutdown.
            long sinceShutdown = ChronoUnit.DAYS.between(dates.get(Event.SHUTDOWN), day);
            int longest = sinceShutdown >= -2 && sinceShutdown < 0 ? 12 : 40;
            String main = hasHappened(Event.RENAMING, day) ? "larch" : "alder";
            List<String> runs = new ArrayList<>(List.of("ada chem " + main, "cyd bio " + main, "dee chem " + main));
            runs.addAll(hasHappened(Event.DEPARTURE, day) ? List.of() : List.of("bob guests " + main));
            runs.addAll(hasHappened(Event.DELETED_ACCOUNT, day) ? List.of() : List.of("eve geo " + main));
            runs.addAll(hasHappened(Event.NEW_CLUSTER, day) ? List.of("ada chem birch", "cyd bio birch") : List.of());
            runs.addAll(hasHappened(Event.RETIREMENT, day) ? List.of() : List.of("dee chem cedar", "cyd bio cedar"));
            if (sinceShutdown < 0 || sinceShutdown >= 6) {
                runs.stream()
                        .map(run -> run.split(" "))
                        .forEach(run -> centre.slurm
                                .add(run[0], day)
                                .under(run[1])
                                .on(run[2])
                                .hours(1 + random.nextInt(longest))
                                .cpus(1 + random.nextInt(8)));
            }
        }
        LocalDate start = dates.get(Event.RUNAWAY);
        runaway = centre.slurm
                .add("cyd", start)
                .under("bio")
                .on(hasHappened(Event.RENAMING, start) ? "larch" : "alder")
                .cpus(32)
                .neverEnding();
    }

    private boolean hasHappened(Event event, LocalDate day) {
        return !day.isBefore(dates.get(event));
    }

    private void happen(LocalDate day) {
        Map<Event, Runnable> changes = Map.of(
                Event.RENAMING, () -> centre.site.set("clusters.larch", "{aliases: [alder]}"),
                Event.MOVE, () -> centre.people.put("ada", "alan,"),
                Event.DEPARTURE, () -> centre.people.remove("bob"),
                Event.NEW_COORDINATOR, () -> centre.coordinators.put("bio", "beth"),
                Event.DELETED_ACCOUNT, () -> centre.parents.remove("geo"));
        changes.forEach((event, change) -> {
            if (day.equals(dates.get(event))) {
                change.run();
            }
        });
        // The administrator mends the runaway two weeks after the first sponsors' digest that can name it.
        if (day.equals(dates.get(Event.RUNAWAY).plusDays(5).plusMonths(1).withDayOfMonth(14))) {
            runaway.mend();
        }
        if (hasHappened(Event.PURGING, day)) {
            centre.slurm.purgeEndedBefore(day.minusDays(KEPT_DAYS));
        }
    }

    private void mail(LocalDate day, SmtpServer server) throws IOException {
        String type = day.getDayOfMonth() == 1 ? "sponsors" : "users";
        List<String> line = List.of("report", type, "--months", type.equals("users") ? "1" : "3", "--email", "--quiet");
        Outcome outcome = centre.run(day, line);
        if (outcome.exit() == 3) {
            refusals.add(day + ": " + outcome.err());
            outcome = centre.run(day, line, "--force", "gap");
        }
        assertThat(outcome.exit()).as("%s %s: %s", dates, day, outcome.err()).isZero();
        Period period = type.equals("users") ? Months.MID_MONTH.latest(1, day) : Months.CALENDAR.latest(3, day);
        assertThat(server.recipients()).hasSizeGreaterThan(2);
        server.mail().stream()
                .filter(mail -> !mail.netid().equals("staff"))
                .forEach(mail -> assertThat(mail.prose().replaceFirst("Jul 15 - Aug 14 \\(part\\)", ""))
                        .as("%s %s", dates, day)
                        .doesNotContain("at least", "(part)", "no record", "not on record", "corehours report"));
        assertAllocations(period, day, server);
        if (type.equals("sponsors")) {
            assertCharges(period, day, server);
        } else {
            centre.slurm.runs().stream()
                    .filter(job -> job.hoursIn(day.withDayOfMonth(1), day, ChangingSite.morning(day)) > 0)
                    .forEach(job -> sponsorToday(job)
                            .ifPresent(sponsor -> lastSeenSponsors.put(key(YearMonth.from(day), job), sponsor)));
        }
    }

    private void assertAllocations(Period period, LocalDate day, SmtpServer server) {
        for (Map<String, String> row :
                centre.site.files().csv("archive/allocation-use_" + period.inFileNames() + ".csv")) {
            long used = centre.slurm.runs().stream()
                    .filter(job -> BELOW.get(row.get("account")).contains(job.account()))
                    .mapToLong(job -> job.hoursIn(OPENING, day, ChangingSite.morning(day)))
                    .sum();
            assertThat(row)
                    .as("%s %s", dates, day)
                    .containsEntry("used-hours", Long.toString(used))
                    .containsEntry("not-on-record", "");
            String reader =
                    day.getDayOfMonth() == 15 ? "dee" : row.get("account").equals("chem") ? "grace" : "dean";
            assertThat(server.mailTo(reader).get(0).prose())
                    .contains(String.format(Locale.US, "%s: %,d of", row.get("account"), used));
        }
    }

    private void assertCharges(Period period, LocalDate day, SmtpServer server) {
        Map<String, BigDecimal> expected = new TreeMap<>();
        Map<String, BigDecimal> totals = new TreeMap<>();
        for (Period days : period.calendarMonths()) {
            YearMonth month = YearMonth.from(days.first());
            Set<String> seen = new HashSet<>();
            for (SlurmRun job : centre.slurm.runs()) {
                long hours = job.hoursIn(days.first(), days.dayAfter(), ChangingSite.morning(day));
                if (hours > 0) {
                    // A closed month keeps the amount of its bill, which counts once for each user.
                    BigDecimal amount = BigDecimal.valueOf(
                            bills.closedHours(month, job.user())
                                    .map(closed -> seen.add(job.user()) ? closed : 0)
                                    .orElse(hours),
                            2);
                    String sponsor = mailedSponsors.computeIfAbsent(
                            key(month, job), key -> sponsorToday(job).orElse(lastSeenSponsors.get(key)));
                    expected.merge(
                            month + " " + (sponsor == null ? job.account() : sponsor) + " " + job.user(),
                            amount,
                            BigDecimal::add);
                    Optional.ofNullable(sponsor).ifPresent(person -> totals.merge(person, amount, BigDecimal::add));
                }
            }
        }
        assertThat(centre.charges("archive/charges_" + period.inFileNames() + ".csv"))
                .as("%s %s", dates, day)
                .isEqualTo(expected);
        totals.forEach(
                (sponsor, total) -> assertThat(server.mailTo(sponsor).get(0).prose())
                        .contains(String.format(Locale.US, "CHARGES: %,.2f", total)));
    }

    private static String key(YearMonth month, SlurmRun job) {
        return month + " " + job.user();
    }

    private Optional<String> sponsorToday(SlurmRun job) {
        return Optional.ofNullable(centre.people.get(job.user()))
                .map(row -> row.split(",")[0])
                .or(() -> Optional.ofNullable(centre.coordinators.get(job.account())));
    }
}
