package org.corehours.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.platform.Disk;
import org.corehours.testing.ChangingSite;
import org.corehours.testing.Site;
import org.corehours.testing.SmtpServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One site runs only {@code daily} for a quarter, and its twin runs the separate commands. */
class DailyQuarterTest {
    private static final List<String> DAYS = List.of(
            "09-24", "10-01", "10-05", "10-15", "10-22", "11-01", "11-05", "11-15", "11-22", "12-01", "12-05", "12-15");

    private record Result(List<String> mails, Map<String, String> bills, List<String> stepsOnFirstDays) {}

    @Test
    void theMailsAndBillsAreTheSame(@TempDir Path folder) throws IOException {
        Result daily = quarter(folder.resolve("daily"), day -> List.of("daily"));
        Result separate = quarter(folder.resolve("separate"), day -> switch (day.getDayOfMonth()) {
            case 1 -> List.of("watch", "report sponsors --months 3");
            case 5 -> List.of("watch", "bill --close");
            case 15 -> List.of("watch", "report users");
            default -> List.of("watch");
        });

        assertThat(daily.mails).hasSizeGreaterThan(18).containsExactlyElementsOf(separate.mails);
        assertThat(daily.bills).hasSize(3).isEqualTo(separate.bills);
        assertThat(daily.stepsOnFirstDays.size()).isLessThan(separate.stepsOnFirstDays.size());
    }

    private static Result quarter(Path folder, Function<LocalDate, List<String>> commands) throws IOException {
        try (SmtpServer server = new SmtpServer()) {
            ChangingSite centre = new ChangingSite(folder, server.port())
                    .daily("ada", "chem", "alder", "06-01", "12-31")
                    .daily("bob", "bio", "alder", "06-01", "12-31")
                    .allocations("chem,cpu-hours,10000,2024-09-01,2025-08-31");
            centre.site.set("daily.bill-on", 5);
            centre.slurm.runs().forEach(run -> run.busy(0.9, 0.8));
            List<String> steps = List.of();
            for (String each : DAYS) {
                LocalDate today = LocalDate.parse("2024-" + each);
                if (each.equals("10-22")) {
                    centre.slurm.add("bob", LocalDate.of(2024, 9, 12)).under("bio");
                    centre.people.put("bob", "grace,Chemistry");
                } else if (each.equals("11-22")) {
                    centre.slurm.purgeEndedBefore(LocalDate.of(2024, 9, 20));
                }
                centre.slurm.forgetCalls();
                for (String command : commands.apply(today)) {
                    centre.run(today, List.of(command.split(" ")), "--email").ok();
                }
                steps = each.equals("12-01") ? centre.slurm.stepsLookedUp() : steps;
            }
            Site files = centre.site.files();
            return new Result(
                    Stream.of("ada", "bob", "grace", "alan")
                            .flatMap(netid ->
                                    server.mailTo(netid).stream().map(mail -> netid + mail.subject() + mail.prose()))
                            .toList(),
                    Disk.list(files.file("archive/bills")).stream()
                            .collect(Collectors.toMap(
                                    bill -> bill.getFileName().toString(),
                                    bill -> files.read(bill.resolve("lines.csv").toString()))),
                    steps);
        }
    }
}
