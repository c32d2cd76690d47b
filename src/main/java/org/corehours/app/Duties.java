package org.corehours.app;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.launch.BasePath;
import org.corehours.ledger.Archive;
import org.corehours.mail.Health;
import org.corehours.mail.Receipt;
import org.corehours.mail.Receipts;
import org.corehours.records.store.RunStore;
import org.corehours.settings.Settings;
import org.corehours.usage.MailingType;

/** The monthly mailings that {@code corehours daily} owes on one day, and how far each has come. */
final class Duties {
    private final List<Duty> latest;
    private final BasePath base;
    private final Archive archive;
    private final LocalDate today;

    Duties(Settings settings, BasePath base, Archive archive, LocalDate today) {
        this.latest = Duty.on(
                today, settings.get(DailySettings.class), settings.site().userMonths());
        this.base = base;
        this.archive = archive;
        this.today = today;
    }

    /** Notes where each kind that is new begins, and since when each other report is turned off. */
    void begin() {
        Map<String, LocalDate> days = new TreeMap<>();
        beginnings(receipts()).forEach((type, day) -> days.put(type.toString(), day));
        turnedOffSince().forEach((type, day) -> days.put(DailySince.off(type), day));
        DailySince.in(base).store(days);
    }

    /** Has each kind's latest duty, and before it any earlier bill that is still due. */
    Map<Duty, Duty.Standing> standings() {
        List<Receipt> receipts = receipts();
        Map<MailingType, LocalDate> since = beginnings(receipts);
        LocalDate firstJob = firstJob();
        Map<Duty, Duty.Standing> standings = new LinkedHashMap<>();
        for (Duty newest : latest) {
            LocalDate began = requireNonNull(since.get(newest.type()));
            newest.withThoseOwed(began).forEach(duty -> {
                Duty begun = duty.asBegunIn(receipts);
                Duty.Standing standing = begun.standing(receipts, began, firstJob);
                if (duty.equals(newest) || standing == Duty.Standing.DUE) {
                    standings.put(begun, standing);
                }
            });
        }
        return standings;
    }

    /** What monitoring should expect. That is nothing at a site where {@code daily} has never run. */
    Health.Expected expected() {
        if (Files.notExists(DailySince.in(base).file())) {
            return Health.Expected.NOTHING;
        }
        Map<MailingType, LocalDate> due = new EnumMap<>(MailingType.class);
        standings().forEach((duty, standing) -> {
            if (standing == Duty.Standing.DUE) {
                due.putIfAbsent(duty.type(), duty.dueOn());
            }
        });
        return new Health.Expected(due, turnedOffSince());
    }

    /** A report that {@code daily} has never had may have a cron line of its own, so only {@code cancel} turns it off. */
    private Map<MailingType, LocalDate> turnedOffSince() {
        Map<String, LocalDate> stored = DailySince.in(base).read();
        return Stream.of(MailingType.values())
                .filter(type -> type.isScheduled() && latest.stream().noneMatch(duty -> duty.type() == type))
                .filter(type -> stored.containsKey(type.toString()) || stored.containsKey(DailySince.off(type)))
                .collect(Collectors.toMap(type -> type, type -> stored.getOrDefault(DailySince.off(type), today)));
    }

    private Map<MailingType, LocalDate> beginnings(List<Receipt> receipts) {
        Map<String, LocalDate> stored = DailySince.in(base).read();
        Map<MailingType, LocalDate> since = new EnumMap<>(MailingType.class);
        latest.forEach(duty ->
                since.put(duty.type(), stored.getOrDefault(duty.type().toString(), duty.beginning(today, receipts))));
        return since;
    }

    private List<Receipt> receipts() {
        return latest.stream()
                .flatMap(duty -> Receipts.ofType(base.receipts(), duty.type()))
                .toList();
    }

    /** The day of the first stored run. Before the first import from sacct, that is not known, and no period is left out for it. */
    private LocalDate firstJob() {
        RunStore store = archive.runs(LocalDate.MAX);
        return !store.isBackfilled()
                ? LocalDate.MIN
                : store.versions().keySet().stream().findFirst().orElse(LocalDate.MAX);
    }
}
