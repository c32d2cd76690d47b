package org.corehours.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.corehours.testing.Job;
import org.corehours.testing.Mail;
import org.corehours.testing.MailingSite;
import org.corehours.testing.Outcome;
import org.corehours.testing.Running;
import org.corehours.testing.SmtpServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills the real program again and again on its way through first mailings and corrections, with copies. Most steps last milliseconds, so each kill waits
 * for a phase to be logged, and then for a random part of the time that the phase took in an undisturbed run.
 *
 * <p>The kills are SIGKILL, and their moments come from a seed. The command is repeated until each mailing is done. Power cuts
 * are not tested.
 *
 * <p>On a local disk with a mail server on loopback, a build of 1.2.0 had 245 kills in 11 mailings of 70 messages. No message
 * arrived twice, and no archive differed from that of an undisturbed run. Eight messages were listed as uncertain, never more than
 * one for a kill. Every other message arrived.
 */
class CrashTest {
    private static final int KILLS = Integer.getInteger("corehours.kills", 6);
    private static final long SEED = Long.getLong("corehours.seed", 1);
    private static final int ENOUGH_FOR_EVERY_PHASE = 100;
    private static final int KILLED = 128 + 9;
    private static final int GROUPS = 60;
    private static final List<String> PHASES = List.of(
            "Migrating",
            "Opening",
            "fetch",
            "import",
            "fetch-steps",
            "import-steps",
            "validate",
            "add-up",
            "join",
            "figures",
            "guard",
            "store",
            "archive",
            "put-in-place",
            "debug-scripts",
            "sbatch-templates",
            "render",
            "seal",
            "send",
            "conclude",
            "Closing");
    private static final Pattern START = Pattern.compile("Executing step: \\[(.*)]|(\\w+) the state database");

    private final Random random = new Random(SEED);
    private final List<Job> jobs = IntStream.range(0, 1200)
            .mapToObj(n -> Job.of("u%02d".formatted(n % GROUPS + 1), "2024-11-%02d".formatted(n % 29 + 1))
                    .with("State", n % 7 == 0 ? "FAILED" : "COMPLETED"))
            .toList();

    private final Map<String, Integer> landed = new LinkedHashMap<>();
    private int kills;
    private int uncertain;

    @TempDir
    private Path folder;

    /** What an undisturbed run does, and how long each of its phases takes. */
    private record Undisturbed(
            boolean reissue, Map<String, Long> nanos, List<String> deliveries, Map<String, String> archive) {}

    @Test
    void nobodyIsMailedTwiceOrSilentlyMissed() throws Exception {
        PHASES.forEach(phase -> landed.put(phase, 0));
        try (var server = new SmtpServer()) {
            List<Undisturbed> models = List.of(time(false, server), time(true, server));
            int mailings = 0;
            while (kills < KILLS) {
                Undisturbed model = models.get(mailings % 2);
                MailingSite site = site("mailing-" + mailings++, model.reissue(), server);
                crashThrough(site, model);
                assertThat(deliveries(server)).doesNotHaveDuplicates().isSubsetOf(model.deliveries());
                assertNobodyIsMissed(site, server, model.deliveries());
                assertThat(archiveOf(site)).isEqualTo(model.archive());
                assertThat(site.contents("state").keySet())
                        .as("no litter")
                        .allMatch(name ->
                                name.matches("corehours.mv.db|format|journal|lock|lock-holder|sums/[\\d-]+.gz"));
                System.out.printf(
                        "Crash test, seed %d: %d kills in %d mailings of %d messages, none twice, %d uncertain.%n",
                        SEED, kills, mailings, model.deliveries().size(), uncertain);
            }
            System.out.println("Kills: " + landed);
        }
        if (KILLS >= ENOUGH_FOR_EVERY_PHASE) {
            assertThat(landed).doesNotContainValue(0);
        }
    }

    /** For a correction, one that has been mailed, and whose jobs have changed since. */
    private MailingSite site(String name, boolean reissue, SmtpServer server) {
        MailingSite site = new MailingSite(folder.resolve(name), server.port(), GROUPS)
                .set("accounting.slice-days", 15)
                .set("mail.admins", "[staff@example.edu]")
                .set("mail.admin-copies", 0.1)
                .set("mail.copies", "{s01: [manager], s30: [manager, office@example.edu], s60: [office@example.edu]}");
        // Only a command that has not stored yet lists the year before, so only November has the unreadable record.
        site.program("sacct", """
                cd "$(dirname "$0")"
                case $* in
                *'-S 2024-11-'*) cat jobs.psv ;;
                *' -j '*) grep -v 'not a record' jobs.psv ;;
                *) head -1 jobs.psv ;;
                esac""");
        if (reissue) {
            site.files().jobs(jobs.subList(0, jobs.size() - GROUPS / 2));
            site.email().ok();
        }
        server.forgetMail();
        site.files().write("jobs.psv", Job.export(jobs) + "not a record\n" + jobs.get(0) + "\n");
        return site;
    }

    private static Running start(MailingSite site, boolean reissue) throws IOException {
        return new Running(
                site.command("--verbose", "--chunk-records", 200, reissue ? List.of("--reissue") : List.of()));
    }

    private Undisturbed time(boolean reissue, SmtpServer server) throws Exception {
        MailingSite site = site("undisturbed-" + reissue, reissue, server);
        List<String> phases = new ArrayList<>();
        List<Long> starts = new ArrayList<>();
        try (Running run = start(site, reissue)) {
            while (run.await(line -> !phase(line).isEmpty() && phases.add(phase(line)))) {
                starts.add(System.nanoTime());
            }
            starts.add(System.nanoTime());
            run.outcome().ok();
        }
        assertThat(phases).isEqualTo(PHASES.subList(reissue ? 1 : 0, PHASES.size()));
        assertThat(server.recipients())
                .containsAll(MailingSite.sponsors(GROUPS))
                .contains("manager");
        assertThat(server.mailTo("s01").get(0).subject().contains("Corrected")).isEqualTo(reissue);
        Map<String, Long> nanos = new HashMap<>();
        IntStream.range(0, phases.size()).forEach(i -> nanos.put(phases.get(i), starts.get(i + 1) - starts.get(i)));
        return new Undisturbed(reissue, nanos, deliveries(server), archiveOf(site));
    }

    /** The list of rejected records names sacct's calls, and those depend on what has been stored before the kill. */
    private static Map<String, String> archiveOf(MailingSite site) {
        Map<String, String> files = site.contents("archive");
        assertThat(files.keySet().removeIf(name -> name.startsWith("rejected_")))
                .isTrue();
        return files;
    }

    private void crashThrough(MailingSite site, Undisturbed model) throws Exception {
        int listed = 0;
        for (String target : targets(model)) {
            int before = kills;
            kill(site, target, model);
            int now = site.listed("uncertain").size();
            assertThat(now - listed).as("newly uncertain").isBetween(0, kills - before);
            listed = now;
        }
        try (Running last = start(site, model.reissue())) {
            Outcome outcome = last.outcome();
            assertThat(outcome.exit()).as(outcome.err()).isIn(0, 4);
        }
        assertThat(site.listed("uncertain")).hasSize(listed);
        uncertain += listed;
    }

    /** In running order, with extra weight on the import, on its commit, and on the step that cannot be undone. */
    private List<String> targets(Undisturbed model) {
        List<String> targets = new ArrayList<>(PHASES);
        targets.retainAll(model.nanos().keySet());
        Collections.shuffle(targets, random);
        targets.addAll(0, model.reissue() ? List.of("store", "send", "Closing") : List.of("import", "store", "send"));
        targets.addAll(List.of("send", "send", "Closing"));
        return targets.stream()
                .limit(Math.min(KILLS - kills, (KILLS + 1) / 2))
                .sorted(Comparator.comparingInt(PHASES::indexOf))
                .toList();
    }

    private void kill(MailingSite site, String target, Undisturbed model) throws Exception {
        // Several kills share the sending of one mailing.
        double share = random.nextDouble() * (target.equals("send") ? 0.5 : 1);
        try (Running run = start(site, model.reissue())) {
            // A phase that is over for good does not come again.
            run.await(line -> PHASES.indexOf(phase(line)) >= PHASES.indexOf(target));
            LockSupport.parkNanos((long) (share * model.nanos().get(target)));
            run.kill();
            Outcome outcome = run.outcome();
            assertThat(outcome.exit()).as(outcome.err()).isIn(KILLED, 0, 4);
            if (outcome.exit() == KILLED) {
                kills++;
                outcome.err()
                        .lines()
                        .map(CrashTest::phase)
                        .filter(PHASES::contains)
                        .reduce((earlier, later) -> later)
                        .ifPresent(phase -> landed.merge(phase, 1, Integer::sum));
            }
        }
    }

    private static void assertNobodyIsMissed(MailingSite site, SmtpServer server, List<String> everything) {
        List<String> missing = new ArrayList<>(everything);
        missing.removeAll(deliveries(server));
        List<String> listed = new ArrayList<>(site.listed("uncertain"));
        for (String delivery : missing) {
            assertThat(listed.remove(delivery.split(" ")[0]))
                    .as("%s is listed as uncertain", delivery)
                    .isTrue();
        }
    }

    private static List<String> deliveries(SmtpServer server) {
        return server.mail().stream().map(CrashTest::delivery).toList();
    }

    /** Begins with what {@code status} would list it as. */
    private static String delivery(Mail mail) {
        if (mail.subject().contains("[Copy")) {
            return "cc " + mail.netid() + " " + mail.subject();
        }
        if (!mail.netid().equals("staff")) {
            return mail.netid();
        }
        return mail.subject().startsWith("Digest") ? "digest" : "copy " + mail.subject();
    }

    private static String phase(String line) {
        Matcher start = START.matcher(line);
        return start.find() ? start.group(start.group(1) == null ? 2 : 1) : "";
    }
}
