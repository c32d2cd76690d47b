package org.corehours.testing;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.platform.Disk;

/**
 * A site whose people, accounts and jobs change between its mailings. Sponsors come from people.csv, and then from the
 * coordinators in Slurm's tree. A CPU-hour costs one cent.
 */
public final class ChangingSite {
    /** Each account with its parent. */
    public final Map<String, String> parents =
            new TreeMap<>(Map.of("science", "root", "chem", "science", "bio", "science", "guests", "root"));

    /** Each account's own coordinators, separated by commas. */
    public final Map<String, String> coordinators =
            new TreeMap<>(Map.of("science", "dean", "chem", "grace", "bio", "alan"));

    /** The rows of people.csv, as {@code sponsor,department} for each NetID. */
    public final Map<String, String> people = new TreeMap<>(Map.of("grace", ",Chemistry", "alan", ",Biology"));

    public final MailingSite site;
    public final MockSacct slurm;

    /** The time zone of the machine on which the commands run. */
    public ZoneId machineZone = ZoneOffset.UTC;

    public ChangingSite(Path folder, int smtpPort) {
        site = new MailingSite(folder, smtpPort, 0)
                .set("people.sources", "[file, slurm]")
                .set("mail.admins", "[staff@example.edu]")
                .set("mail.admin-copies", 0)
                .set("charges.currency", "USD")
                .set("charges.rates", "[{cpu-hour: 0.01}]")
                .program("sacctmgr", """
                        cd "$(dirname "$0")"
                        case "$*" in
                        *assoc*) cat assoc.txt ;;
                        *withcoord*) cat coordinators.txt ;;
                        *) echo 'PrivateData = none' ;;
                        esac""");
        slurm = new MockSacct(site.files());
    }

    /** Adds a job of ten hours on 10 CPUs for each of these days of 2024. */
    public ChangingSite daily(String user, String account, String cluster, String first, String last) {
        LocalDate.parse("2024-" + first)
                .datesUntil(LocalDate.parse("2024-" + last).plusDays(1))
                .forEach(day -> slurm.add(user, day).under(account).on(cluster));
        return this;
    }

    public ChangingSite allocations(String... rows) {
        site.set("allocations.file", "allocations.csv")
                .files()
                .write("allocations.csv", "account,resource,amount,start,end\n" + String.join("\n", rows) + "\n");
        return this;
    }

    public static Instant morning(LocalDate day) {
        return day.atTime(6, 0).toInstant(ZoneOffset.UTC);
    }

    /** Mails the sponsors' last three months on the first day of a month of 2024. */
    public Outcome mail(int month, Object... more) {
        return run(LocalDate.of(2024, month, 1), "report", "sponsors", "--months", 3, "--email", more);
    }

    public Outcome run(LocalDate day, Object... arguments) {
        Instant now = morning(day);
        Site files = site.files();
        files.write(
                "people.csv",
                lines("netid,sponsor,department", people.keySet(), netid -> netid + "," + people.get(netid)));
        files.write(
                "assoc.txt",
                lines(
                        "Cluster|Account|User|ParentName\nalder|root||",
                        parents.keySet(),
                        account -> "alder|" + account + "||" + parents.get(account)));
        files.write(
                "coordinators.txt",
                lines(
                        "Account|Coord Accounts\nroot|",
                        parents.keySet(),
                        account -> account + "|" + withInherited(account)));
        slurm.setClock(now);
        return Cli.cli().at(now).in(machineZone).run(arguments, "--basepath", files.folder());
    }

    private String withInherited(String account) {
        return Stream.iterate(account, Objects::nonNull, parents::get)
                .flatMap(each -> Stream.ofNullable(coordinators.get(each)))
                .collect(Collectors.joining(","));
    }

    private static <T> String lines(String header, Collection<T> items, Function<T, String> line) {
        return items.stream().map(line).collect(Collectors.joining("\n", header + "\n", "\n"));
    }

    /** The amount for each month, sponsor and person in a file of charges. */
    public Map<String, BigDecimal> charges(String file) {
        return site.files().csv(file).stream()
                .collect(Collectors.toMap(
                        row -> row.get("month") + " " + row.get("sponsor") + " " + row.get("netid"),
                        row -> new BigDecimal(row.get("amount")),
                        BigDecimal::add,
                        TreeMap::new));
    }

    /** The sum of a person's lines on all closed bills. */
    public BigDecimal billed(String netid) {
        return Disk.list(site.files().file("archive/bills")).stream()
                .flatMap(bill -> site.files().csv(bill.resolve("lines.csv").toString()).stream())
                .filter(line -> line.get("netid").equals(netid))
                .map(line -> new BigDecimal(line.get("amount")))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}
