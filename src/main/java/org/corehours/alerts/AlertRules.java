package org.corehours.alerts;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.corehours.allocations.AllocationUse;
import org.corehours.allocations.LiveAllocation;
import org.corehours.quotas.Fileset;
import org.corehours.quotas.Quota;
import org.corehours.usage.NetId;

/** Finds the most urgent alerts that hold for an allocation or a fileset today, whether or not they have been sent. */
record AlertRules(AlertSettings settings, Rounds rounds, LocalDate today) {
    private static final double WORTH_RENEWING = 0.1;

    Stream<Alert> on(LiveAllocation live) {
        WatchRecord.Round round = rounds.of(live, settings.levels());
        String subject = requireNonNull(round.subject());
        return Stream.concat(
                level(live, subject, round).stream(),
                live.allocation().grantedSeconds() > 0 ? expiry(live, subject).stream() : Stream.empty());
    }

    private Optional<Alert> level(LiveAllocation live, String subject, WatchRecord.Round round) {
        return settings.levels().stream()
                .filter(live.use()::hasReached)
                .max(Comparator.naturalOrder())
                .filter(level -> level > requireNonNullElse(round.spentLevel(), 0.0))
                .map(level -> new Alert.Level(Mark.of(level, "level", subject, round.number()), live, level));
    }

    /** If the use is only a lower bound, it is not known that anything is left. */
    private Optional<Alert> expiry(LiveAllocation live, String subject) {
        AllocationUse use = live.use();
        boolean hasMuchLeft = use.lacking().isEmpty()
                && (double) use.leftSeconds()
                        > WORTH_RENEWING * (double) live.allocation().grantedSeconds();
        if (live.isRenewed() || !hasMuchLeft) {
            return Optional.empty();
        }
        return use.end()
                .flatMap(last -> settings.expiryDays().stream()
                        .filter(days -> !today.plusDays(days).isBefore(last))
                        .min(Comparator.naturalOrder())
                        .map(days -> new Alert.Expiry(Mark.of(-days, "expiry", subject, last), live)));
    }

    Stream<Alert> on(NetId sponsor, Fileset fileset) {
        return fileset.total().stream()
                .flatMap(quota -> Stream.concat(
                        full(sponsor, fileset, false, quota.bytes(), quota.bytesLimit()).stream(),
                        quota.files().stream()
                                .boxed()
                                .flatMap(files -> full(sponsor, fileset, true, files, quota.filesLimit()).stream())));
    }

    private Optional<Alert> full(NetId sponsor, Fileset fileset, boolean inFiles, double used, double limit) {
        if (limit <= 0 || settings.storage() == 0) {
            return Optional.empty();
        }
        Quota.Subject subject = fileset.total().orElseThrow().subject();
        String id = String.join(
                " ",
                inFiles ? "files" : "bytes",
                sponsor.inLowerCase().toString(),
                subject.filesystem(),
                subject.fileset());
        Mark mark = Mark.of(0, id, rounds.ofQuota(id, limit, used, settings.storage()));
        return used / limit >= settings.storage()
                ? Optional.of(new Alert.Full(mark, sponsor, fileset, inFiles, used, limit))
                : Optional.empty();
    }
}
