package org.corehours.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.corehours.ledger.Archive;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** What {@code corehours watch} keeps in the archive, besides its receipts. No report or bill reads it. */
public record WatchRecord(Path folder) {
    /**
     * One allocation or quota as it was last seen. Its alerts fire once in each round.
     *
     * @param lastDay the day after which Slurm resets the counter, if it does
     * @param subject the id under which an allocation's alerts are remembered, which outlasts a new name of its cluster
     * @param spentLevel the highest level that was reached before this round, and that is not armed again in it
     * @param lacking the days that {@code used} lacks
     */
    record Round(
            int number,
            double limit,
            double used,
            LocalDate seen,
            @JsonProperty("last-day") @Nullable LocalDate lastDay,
            @Nullable String subject,
            @JsonProperty("spent-level") @Nullable Double spentLevel,
            @Nullable String lacking) {}

    public static WatchRecord in(Archive archive) {
        return new WatchRecord(archive.folder().resolve("watch"));
    }

    NavigableMap<String, Round> rounds() {
        Path file = folder.resolve("rounds.json");
        try {
            return Disk.contents(file)
                    .map(json -> JsonMapper.shared().readValue(json, new TypeReference<TreeMap<String, Round>>() {}))
                    .orElseGet(TreeMap::new);
        } catch (JacksonException e) {
            throw Failure.badInput(file + " is not as corehours wrote it; restore it from a backup", e);
        }
    }

    void store(NavigableMap<String, Round> rounds) {
        Disk.sweep(folder);
        Disk.writeDurably(
                folder.resolve("rounds.json"),
                out -> out.write(JsonMapper.shared().writeValueAsBytes(rounds)));
    }

    /** It is empty at a site that does not use the command. */
    public Optional<Instant> lastRun() {
        Path file = folder.resolve("last-run");
        try {
            return Disk.contents(file).map(text -> Instant.parse(new String(text, UTF_8).strip()));
        } catch (DateTimeException e) {
            throw Failure.badInput(file + " is not as corehours wrote it; delete it", e);
        }
    }

    /** Returns whether there had been a run. */
    public boolean forgetLastRun() {
        boolean hasRun = Files.exists(folder.resolve("last-run"));
        Disk.delete(folder.resolve("last-run"));
        return hasRun;
    }

    void ranAt(Instant time) {
        Disk.write(folder.resolve("last-run"), time.truncatedTo(ChronoUnit.SECONDS) + "\n");
    }
}
