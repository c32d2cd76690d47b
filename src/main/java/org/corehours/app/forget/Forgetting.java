package org.corehours.app.forget;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.alerts.PublishSettings;
import org.corehours.allocations.AllocationSettings;
import org.corehours.billing.BillingSettings;
import org.corehours.billing.ClosedBills;
import org.corehours.launch.BasePath;
import org.corehours.ledger.Archive;
import org.corehours.ledger.PastUsage;
import org.corehours.ledger.RecordedSponsors;
import org.corehours.mail.OutboxErasure;
import org.corehours.mail.Receipts;
import org.corehours.mail.TrustedState;
import org.corehours.people.Directory;
import org.corehours.people.Eraser;
import org.corehours.people.PeopleSettings;
import org.corehours.people.Traces;
import org.corehours.platform.Console;
import org.corehours.platform.Database;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.platform.RunLock;
import org.corehours.platform.TypedFile;
import org.corehours.platform.Warnings;
import org.corehours.quotas.StorageSettings;
import org.corehours.records.store.Forgotten;
import org.corehours.settings.Settings;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.UsageKey;

/**
 * Erases one person. Their traces are noted first, and dropped last. Every step between can be repeated, and no mailing runs until
 * all are done.
 */
public record Forgetting(NetId netid, BasePath base, Archive archive, Settings settings, Path settingsFile, Host host) {
    private static final int MOST_MEGABYTES_SEARCHED = 256;

    /** Caches, the input of an unfinished command, and what a crash or {@code --force state} has left behind. */
    private static final String WORKING_FILES =
            "sums|work|exports|watch|migrating|.*\\.broken-\\d+|corehours\\.mv\\.db\\.(temp|new)File";

    private static final String HALF_WRITTEN = "\\.copying|\\.closing|\\.\\d+\\.partial";

    /** Changes nothing. The outbox is tried on a copy. */
    public Changes preview() {
        return RunLock.whileFree(
                        base.state(),
                        () -> Database.existsIn(base.state())
                                ? Database.inspect(
                                        Database.snapshot(base.state()), copy -> run(Optional.of(copy), false))
                                : run(Optional.empty(), false))
                .orElseThrow(() -> Failure.refused("another run holds " + base.state() + " ("
                        + RunLock.holder(base.state()) + "); try again when it has ended"));
    }

    public Changes apply() {
        RunLock lock = RunLock.take(base.state(), host);
        try (lock;
                Database database = Database.existsIn(base.state()) ? new TrustedState(base, archive).open() : null) {
            return run(Optional.ofNullable(database), true);
        }
    }

    private Changes run(Optional<Database> database, boolean applies) {
        database.ifPresent(
                open -> OutboxErasure.requireNoOpenCorrection(open, host.clock().instant()));
        Eraser eraser = new Eraser(begin(database, applies));
        int messages = database.map(new OutboxErasure(eraser)::applyTo).orElse(0);
        List<Path> deleted = workingFiles();
        if (applies) {
            database.ifPresent(open -> {
                new Receipts(base.receipts(), open).update();
                open.dropJobs();
                open.closeWithoutOldRows();
            });
            deleted.forEach(Disk::delete);
        }
        List<Path> rewritten = rewrite(eraser, applies);
        Changes changes = new Changes(
                netid.toString(),
                eraser.pseudonym(),
                rewritten,
                messages,
                deleted,
                billsWith(eraser),
                ownFilesWith(eraser));
        if (applies) {
            Disk.delete(archive.forgettingFile());
            Disk.syncFolderOf(archive.forgettingFile());
        }
        return changes;
    }

    /** Finds the traces, unless an interrupted command has noted them, and records the person as forgotten. */
    private Traces begin(Optional<Database> database, boolean applies) {
        Optional<Traces> noted = Traces.read(archive.forgettingFile())
                .filter(traces -> NetId.of(traces.netid()).equals(netid));
        if (noted.isEmpty()) {
            archive.requireNoneHalfForgotten();
        }
        Forgotten forgotten = archive.forgotten();
        if (noted.isPresent()
                && !noted.get().pseudonym().equals(forgotten.nextPseudonym().toString())) {
            return noted.get();
        }
        Warnings warnings = new Warnings(new Console(host, false));
        try (Directory directory = new Directory(settings, host, warnings)) {
            TraceFinder finder = new TraceFinder(netid);
            finder.add(directory);
            database.stream().flatMap(OutboxErasure::contactsIn).forEach(finder::add);
            OutboxErasure.contactsIn(base.receipts()).forEach(finder::add);
            archived().forEach(finder::add);
            Traces traces = finder.traces(forgotten.nextPseudonym());
            if (applies) {
                // If this machine's clock is behind the cluster's, a stored job may seem to lie in the future.
                long until = Math.max(host.clock().instant().getEpochSecond(), traces.lastSubmit());
                Forgotten updated = forgotten.with(
                        netid,
                        until,
                        traces.openJobs(),
                        ClosedBills.in(archive).months().toList(),
                        sponsorsToKeep(directory, warnings).stream()
                                // The site's files may still name a sponsor who has been forgotten.
                                .map(kept -> kept.under(forgotten.at(NetId.of(kept.sponsor()), traces.lastSubmit())))
                                .toList());
                traces.write(archive.forgettingFile());
                updated.write(archive.forgottenFile());
            }
            return traces;
        }
    }

    /** If the directory has dropped the person already, each of their accounts keeps the sponsor that was last recorded. */
    private List<Forgotten.Sponsorship> sponsorsToKeep(Directory directory, Warnings warnings) {
        LocalDate today = host.today(ZoneOffset.UTC);
        RecordedSponsors recorded = archive.past(
                        PastUsage.spanFor(new Period(today, today), Optional.empty()),
                        settings.clusters(),
                        Set.of(),
                        warnings)
                .sponsors();
        directory.recall(recorded, true);
        Map<UsageKey, NetId> last = new TreeMap<>(UsageKey.ORDER);
        recorded.inOrder()
                .forEach(half -> half.members().forEach((member, affiliation) -> {
                    if (member.netid().equals(netid)) {
                        affiliation
                                .sponsor()
                                .flatMap(Party::asPerson)
                                .ifPresent(sponsor ->
                                        last.put(new UsageKey(member.cluster(), "", netid, member.account()), sponsor));
                    }
                }));
        last.keySet()
                .removeIf(
                        key -> directory.sponsorOf(key).flatMap(Party::asPerson).isPresent());
        return Stream.concat(
                        directory.ownSponsorsOf(netid).stream(),
                        last.entrySet().stream()
                                .map(each -> new Forgotten.Sponsorship(
                                        each.getKey().cluster(),
                                        each.getKey().account(),
                                        each.getValue().toString(),
                                        "")))
                .toList();
    }

    private List<Path> rewrite(Eraser eraser, boolean applies) {
        List<Path> rewritten = new ArrayList<>();
        List<Path> published = settings.get(PublishSettings.class).files();
        for (StoredFile file : Stream.concat(archived(), published.stream().map(StoredFile::new))
                .toList()) {
            file.erased(eraser, archive.earlier()).ifPresent(fresh -> {
                rewritten.add(file.path());
                if (applies && published.contains(file.path())) {
                    Disk.writeForAll(file.path(), new String(fresh, UTF_8));
                } else if (applies) {
                    archive.rewrite(file.path(), file.bytes(), fresh);
                }
            });
        }
        return rewritten;
    }

    private Stream<StoredFile> archived() {
        Set<Path> own =
                namedFiles().map(file -> file.toAbsolutePath().normalize()).collect(Collectors.toSet());
        return StoredFile.below(archive.folder())
                .filter(file -> !own.contains(file.toAbsolutePath().normalize()))
                .filter(file -> !file.startsWith(archive.bills())
                        && !file.equals(archive.forgettingFile())
                        && halfWrittenPartOf(file).isEmpty())
                .map(StoredFile::new);
    }

    private List<Path> workingFiles() {
        Stream<Path> published =
                settings.get(PublishSettings.class).folder().stream().flatMap(folder -> Disk.list(folder).stream());
        return Stream.of(
                        Disk.list(base.state()).stream()
                                .filter(path -> path.getFileName().toString().matches(WORKING_FILES)),
                        StoredFile.below(archive.folder()).flatMap(file -> halfWrittenPartOf(file).stream()),
                        published.filter(path -> path.getFileName().toString().matches(HALF_WRITTEN)))
                .flatMap(Function.identity())
                .distinct()
                .toList();
    }

    /** The file itself or a folder above it, if a killed command has left that in the archive. */
    private Optional<Path> halfWrittenPartOf(Path file) {
        return Stream.iterate(file, path -> !path.equals(archive.folder()), Path::getParent)
                .filter(path -> path.getFileName().toString().matches(HALF_WRITTEN))
                .reduce((inner, outer) -> outer);
    }

    private List<Path> billsWith(Eraser eraser) {
        return Disk.list(archive.bills()).stream()
                .filter(bill -> halfWrittenPartOf(bill).isEmpty()
                        && StoredFile.below(bill).anyMatch(file -> eraser.isIn(new StoredFile(file).text())))
                .toList();
    }

    private Stream<Path> namedFiles() {
        BillingSettings billing = settings.get(BillingSettings.class);
        StorageSettings storage = settings.get(StorageSettings.class);
        return Stream.of(
                        Optional.of(settingsFile),
                        settings.get(PeopleSettings.class).file(),
                        settings.get(AllocationSettings.class).file(),
                        billing.funds(),
                        billing.adjustments(),
                        storage.file(),
                        storage.uids(),
                        Optional.of(base.notices()))
                .flatMap(Optional::stream)
                .flatMap(StoredFile::below);
    }

    /** The files that the settings name, and any that someone has put into the archive. */
    private List<Path> ownFilesWith(Eraser eraser) {
        Stream<Path> foreign = archived()
                .filter(file -> file.kind() == StoredFile.Kind.FOREIGN)
                .map(StoredFile::path);
        return Stream.concat(namedFiles(), foreign)
                .filter(file -> eraser.isIn(typedText(file)))
                .toList();
    }

    private static String typedText(Path file) {
        try {
            return TypedFile.read(file, MOST_MEGABYTES_SEARCHED, Integer.MAX_VALUE);
        } catch (Failure binary) {
            return new StoredFile(file).text();
        }
    }
}
