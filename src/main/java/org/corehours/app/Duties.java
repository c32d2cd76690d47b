package org.corehours.app;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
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
    private final DailySince dailySince;
    private final Archive archive;
    private final LocalDate today;

    Duties(Settings settings, BasePath base, Archive archive, LocalDate today) {
        this.latest = Duty.on(
                today, settings.get(DailySettings.class), settings.site().userMonths());
        this.base = base;
        this.dailySince = new DailySince(base);
        this.archive = archive;
        this.today = today;
    }

    /** Notes where each kind that is new begins, and where each other report has stopped. */
    void begin() {
        Map<String, LocalDate> days = new TreeMap<>();
        beginnings(receipts()).forEach((type, day) -> days.put(type.toString(), day));
        stoppedAfter().forEach((type, day) -> {
            if (!isOn(type)) {
                days.put(DailySince.off(type), day);
            }
        });
        dailySince.store(days);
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

    /** What monitoring should expect. Nothing is due at a site where {@code daily} has not begun any kind. */
    Health.Expected expected() {
        Map<String, LocalDate> stored = dailySince.read();
        Map<MailingType, LocalDate> due = new EnumMap<>(MailingType.class);
        if (Stream.of(MailingType.values()).anyMatch(type -> stored.containsKey(type.toString()))) {
            standings().forEach((duty, standing) -> {
                if (standing == Duty.Standing.DUE) {
                    due.putIfAbsent(duty.type(), duty.dueOn());
                }
            });
        }
        return new Health.Expected(due, stoppedAfter());
    }

    /** A report that {@code daily} has never sent may have a cron line of its own, so only {@code cancel} stops it. */
    private Map<MailingType, LocalDate> stoppedAfter() {
        Map<String, LocalDate> stored = dailySince.read();
        Map<MailingType, LocalDate> stopped = new EnumMap<>(MailingType.class);
        Stream.of(MailingType.values()).filter(MailingType::isScheduled).forEach(type -> {
            boolean isNewlyOff = stored.containsKey(type.toString()) && !isOn(type);
            (isNewlyOff ? dailySince.lastReportedDay(type) : Optional.ofNullable(stored.get(DailySince.off(type))))
                    .ifPresent(day -> stopped.put(type, day));
        });
        return stopped;
    }

    private boolean isOn(MailingType type) {
        return latest.stream().anyMatch(duty -> duty.type() == type);
    }

    private Map<MailingType, LocalDate> beginnings(List<Receipt> receipts) {
        Map<String, LocalDate> stored = dailySince.read();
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
