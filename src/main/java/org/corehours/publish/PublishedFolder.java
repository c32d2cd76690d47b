package org.corehours.publish;

import org.corehours.balance.Balance;
import org.corehours.balance.Balances;
import org.corehours.balance.BalancesJson;
import org.corehours.disk.Disk;
import org.corehours.host.Failure;
import java.io.IOException;
import java.util.List;
import org.corehours.usage.Measure;
import java.util.Optional;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermission;

/** The folder that {@code publish.folder} names. Other programs may keep their own files in it. */
public record PublishedFolder(Path path) {
    /** Matches only the names that {@link Disk#partialBeside} gives. */
    private static final Pattern HALF_WRITTEN = Pattern.compile("\\.\\d+\\.partial");

    /** Every resource has its file even if it has no allocation, so that Open OnDemand never reads an old or a missing file. */
    public void write(Balances balances, List<RecentUse> uses, Successes successes) {
        Disk.folderForAll(path);
        Disk.list(path).stream().filter(file -> HALF_WRITTEN.matcher(file.getFileName().toString()).matches()).forEach(Disk::delete);
        Disk.writeForAll(path.resolve(BalancesJson.FILE), BalancesJson.text(balances));
        for (Measure resource : Measure.grantable()) {
            OnDemandFile file = new OnDemandFile(resource, balances);
            Disk.writeForAll(path.resolve(file.name()), file.text());
        }
        Disk.writeForAll(path.resolve(MetricsFile.NAME), MetricsFile.text(balances, uses, successes));
    }

    /** Returns the balances that were last published. There are none if the file is missing or damaged. */
    public List<Balance> earlier() {
        try {
            return BalancesJson.read(path).allocations();
        } catch (Failure e) {
            return List.of();
        }
    }

    /** Returns this folder or the nearest one above it that other users cannot enter. */
    public Optional<Path> obstacle() {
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
