package org.corehours.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.corehours.allocations.Balances;
import org.corehours.allocations.BalancesJson;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.usage.Measure;

/**
 * The folder that {@code publish.folder} names. Other programs may keep their own files in it. Every user can read the files, so they
 * have no full names, addresses, jobs, efficiencies or prices. The hours of an account with one user are still that person's hours.
 */
record PublishedFolder(Path path) {

    /** Every resource has its file even if it has no allocation, so that Open OnDemand never reads an old or a missing file. */
    void write(Balances balances, List<AccountHours> uses, Successes successes) {
        Disk.folderForAll(path);
        Disk.sweep(path);
        for (Measure resource : Measure.grantable()) {
            Disk.writeForAll(path.resolve(OnDemandFile.nameFor(resource)), new OnDemandFile(resource, balances).text());
        }
        Disk.writeForAll(path.resolve(MetricsFile.NAME), MetricsFile.text(balances, uses, successes));
        // This file comes last, so that its time shows that all the files were written.
        Disk.writeForAll(path.resolve(BalancesJson.FILE), BalancesJson.text(balances));
    }

    /** Deletes the files that {@link #write} writes, and no others. */
    void withdraw() {
        Disk.sweep(path);
        files().forEach(Disk::delete);
    }

    Stream<Path> files() {
        return Stream.concat(
                        Stream.of(BalancesJson.FILE, MetricsFile.NAME),
                        Measure.grantable().stream().map(OnDemandFile::nameFor))
                .map(path::resolve)
                .filter(Files::isRegularFile);
    }

    /**
     * Records that a watch has succeeded, which is known only after its mail has gone out. It fails if that watch
     * could not write the files.
     */
    void confirmWatch(Instant began, Instant ranAt) {
        if (earlier()
                .filter(last -> last.written().getEpochSecond() >= began.getEpochSecond())
                .isEmpty()) {
            throw Failure.failed("the alerts are done, but the balances were not published in " + path);
        }
        Path metrics = path.resolve(MetricsFile.NAME);
        Disk.contents(metrics)
                .ifPresent(old -> Disk.writeForAll(metrics, MetricsFile.withWatchAt(ranAt, new String(old, UTF_8))));
    }

    /** Returns the balances that were last published. There are none if the file is missing or damaged. */
    Optional<Balances> earlier() {
        try {
            return Optional.of(BalancesJson.read(path));
        } catch (Failure e) {
            return Optional.empty();
        }
    }

    /** Returns this folder or the nearest one above it that other users cannot enter. */
    Optional<Path> obstacle() {
        try {
            for (Path folder = path.toRealPath(); folder != null; folder = folder.getParent()) {
                if (!Files.getPosixFilePermissions(folder).contains(PosixFilePermission.OTHERS_EXECUTE)) {
                    return Optional.of(folder);
                }
            }
            return Optional.empty();
        } catch (IOException e) {
            throw Failure.failed("cannot read the permissions of " + path, e);
        }
    }
}
