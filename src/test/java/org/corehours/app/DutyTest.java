package org.corehours.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.corehours.mail.Mailing;
import org.corehours.mail.Receipt;
import org.corehours.usage.MailingType;
import org.corehours.usage.Months;
import org.corehours.usage.Period;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DutyTest {
    private static final DailySettings ALL = new DailySettings(3, 1, Optional.of(5));

    private static Duty duty(MailingType type, String today) {
        return Duty.on(LocalDate.parse(today), ALL, Months.MID_MONTH).stream()
                .filter(duty -> duty.type() == type)
                .findFirst()
                .orElseThrow();
    }

    private static Receipt receipt(String first, String last, boolean monthly) {
        Period period = new Period(LocalDate.parse(first), LocalDate.parse(last));
        return new Receipt(
                new Mailing(
                        0,
                        MailingType.SPONSORS,
                        period,
                        1,
                        monthly,
                        period.dayAfter(),
                        Instant.EPOCH,
                        "",
                        "",
                        Optional.empty()),
                Map.of());
    }

    @ParameterizedTest
    @CsvSource({
        "SPONSORS, 2027-01-01, 2026-10-01 to 2026-12-31, 2027-01-01, report sponsors --months=3",
        "USERS,    2027-03-14, 2027-01-15 to 2027-02-14, 2027-02-15, report users --months=1",
        "USERS,    2027-03-15, 2027-02-15 to 2027-03-14, 2027-03-15, report users --months=1",
        "BILL,     2027-01-04, 2026-11-01 to 2026-11-30, 2026-12-05, bill --month=2026-11 --close",
        "BILL,     2027-01-05, 2026-12-01 to 2026-12-31, 2027-01-05, bill --month=2026-12 --close"
    })
    void theLatestPeriodThatIsDue(MailingType type, String today, String period, LocalDate dueOn, String command) {
        Duty duty = duty(type, today);

        assertThat(duty.period().inDigits()).isEqualTo(period);
        assertThat(duty.dueOn()).isEqualTo(dueOn);
        assertThat(String.join(" ", duty.command())).isEqualTo(command);
    }

    @Test
    void zeroMonthsAndNoDayTurnADutyOff() {
        assertThat(Duty.on(LocalDate.of(2027, 1, 1), new DailySettings(0, 2, Optional.empty()), Months.CALENDAR))
                .extracting(Duty::command)
                .containsExactly(List.of("report", "users", "--months=2"));
    }

    @Test
    void anOlderPeriodIsDueOnlyAtASiteThatHasSentThatKind() {
        Duty duty = duty(MailingType.SPONSORS, "2027-01-03");
        LocalDate second = LocalDate.of(2027, 1, 2);

        assertThat(duty.standing(List.of(), second, LocalDate.MIN)).isEqualTo(Duty.Standing.LEFT_OUT);
        assertThat(duty.standing(List.of(), second.minusDays(1), LocalDate.MIN)).isEqualTo(Duty.Standing.DUE);
        assertThat(duty.standing(List.of(receipt("2026-09-01", "2026-11-30", true)), second, LocalDate.MIN))
                .isEqualTo(Duty.Standing.DUE);
    }

    @Test
    void aLaterMailingDoesNotMakeAnOlderPeriodDue() {
        assertThat(duty(MailingType.SPONSORS, "2026-12-20")
                        .standing(
                                List.of(receipt("2026-10-01", "2026-12-31", true)),
                                LocalDate.of(2026, 12, 20),
                                LocalDate.MIN))
                .isEqualTo(Duty.Standing.LEFT_OUT);
    }

    @Test
    void everyBillSinceTheFirstRunIsOwedAndOnlyTheLatestReport() {
        LocalDate since = LocalDate.of(2026, 11, 6);

        assertThat(duty(MailingType.BILL, "2027-02-06")
                        .withThoseOwed(since)
                        .map(duty -> duty.command().get(1)))
                .containsExactly("--month=2026-11", "--month=2026-12", "--month=2027-01");
        assertThat(duty(MailingType.SPONSORS, "2027-02-06").withThoseOwed(since))
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"true, MAILED", "false, DUE"})
    void aMonthlyMailingOfAnotherLengthDoesTheDuty(boolean monthly, Duty.Standing standing) {
        List<Receipt> receipts = List.of(receipt("2026-12-01", "2026-12-31", monthly));

        assertThat(duty(MailingType.SPONSORS, "2027-01-03")
                        .asBegunIn(receipts)
                        .standing(receipts, LocalDate.of(2027, 1, 3), LocalDate.MIN))
                .isEqualTo(standing);
    }
}
