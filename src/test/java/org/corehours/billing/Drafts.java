package org.corehours.billing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.corehours.app.SiteSettings;
import org.corehours.platform.ExitCode;
import org.corehours.platform.Warnings;
import org.corehours.records.Reading;
import org.corehours.records.store.Forgotten;
import org.corehours.settings.Settings;
import org.corehours.testing.Site;
import org.corehours.usage.Affiliation;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import org.corehours.usage.Run;
import org.corehours.usage.UsageKey;

/** Drafts a site's bills of 2024 without the command line. Its export stands for the store, and Grace sponsors everyone. */
final class Drafts implements PlainFacts {
    /** The accounts above each account, nearest first. */
    final Map<String, List<String>> parents = new HashMap<>();

    final ClosedBills closed;
    private final Site files;
    private List<Run> runs = List.of();

    Drafts(Site files) {
        this.files = files;
        this.closed = new ClosedBills(files.file("archive/bills"), Forgotten.NOBODY);
    }

    Today today() {
        Settings settings = SiteSettings.FILE.find(files.folder(), null);
        BillingSettings billing = settings.get(BillingSettings.class);
        Tariff tariff = billing.tariff().orElseThrow();
        return new Today(
                LocalDate.of(2025, 2, 2),
                ZoneOffset.UTC,
                tariff,
                settings.clusters(),
                FundsFile.read(billing.funds(), Warnings.unheard())::in,
                Adjustments.read(billing.adjustments(), tariff.currency(), settings.clusters(), Warnings.unheard()));
    }

    Drafting.Draft draft(String month, String... corrected) {
        Today today = today();
        Books books = closed.books();
        today.adjustments().requireOnTimeFor(books, today.names());
        runs = Reading.of(files.read("jobs.psv")).runs();
        Set<YearMonth> months = Stream.of(corrected).map(Drafts::month).collect(Collectors.toSet());
        return Drafting.draft(new Drafting.Order(month(month), months, Set.of(), Optional.empty()), books, today, this);
    }

    /** Drafts a bill that must have no obstacle, and writes its tables to the folder "out". */
    Drafting.Draft preview(String month, String... corrected) {
        Drafting.Draft draft = draft(month, corrected);
        assertThat(draft.obstacles()).isEmpty();
        BillFiles.tables(List.of(draft.bill())).forEach((name, text) -> files.write("out/" + name, text));
        return draft;
    }

    Drafting.Draft close(String month, String... corrected) {
        Drafting.Draft draft = preview(month, corrected);
        closed.close(month(month), BillFiles.of(draft.bill(), Statement::number));
        return draft;
    }

    String errorIn(String month) {
        Throwable error = catchThrowable(() -> draft(month));
        assertThat(error).hasFieldOrPropertyWithValue("exitCode", ExitCode.BAD_INPUT);
        return error.getMessage();
    }

    private static YearMonth month(String month) {
        return YearMonth.parse("2024-" + month);
    }

    @Override
    public void forEachRun(Terms.Bounds month, Consumer<Run> each) {
        runs.stream().filter(run -> run.touches(month.from(), month.until())).forEach(each);
    }

    @Override
    public Affiliation affiliationOf(Period half, UsageKey key) {
        return new Affiliation(
                Optional.of(Party.person(NetId.of("grace"))), "", parents.getOrDefault(key.account(), List.of()));
    }

    @Override
    public Optional<String> unknownAccount(String account) {
        return new KnownNames(
                        List.of(), runs.stream().map(run -> run.key().account()).toList())
                .unknownAccount(account);
    }

    @Override
    public List<Period> lostDays(YearMonth month) {
        return List.of();
    }
}
