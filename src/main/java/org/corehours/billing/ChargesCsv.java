package org.corehours.billing;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.YearMonth;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.corehours.ledger.SideTable;
import org.corehours.platform.Sheet;
import org.corehours.platform.StoredCsv;
import org.corehours.usage.Affiliation;
import org.corehours.usage.NetId;

/** The file form of a charge line. New columns go last. */
public final class ChargesCsv {
    static final String HEADER =
            "month, cluster, partition, account, sponsor, netid, item, hours, rate, amount, currency, qos";

    private ChargesCsv() {}

    /** {@code people} are those who have the name of an account without a sponsor. */
    public static SideTable table(List<Charge> lines, Set<NetId> people) {
        return SideTable.of(
                "charges", HEADER, lines, line -> cells(line.month(), line, line.sponsorCell(people), line.amount()));
    }

    /** Numbers stay numbers, so that the minus sign of a credit is not guarded as the start of a formula. */
    static List<?> cells(YearMonth month, Charge line, String sponsor, Optional<BigDecimal> amount) {
        return List.of(
                month,
                line.key().cluster(),
                line.key().partition(),
                line.key().account(),
                sponsor,
                line.key().netid(),
                line.item(),
                line.seconds().isPresent()
                        ? new BigDecimal(SideTable.hours(line.seconds().getAsLong()))
                        : "",
                line.rate().map(BigDecimal::toPlainString).orElse(""),
                amount.isPresent() ? amount.get() : "",
                line.currency(),
                line.qos());
    }

    /** The sponsor is left out, because its cell does not say whether it is a person or an account. */
    public static Charge parse(Sheet.Row row, String monthColumn) {
        try {
            return new Charge(
                    YearMonth.parse(row.required(monthColumn)),
                    StoredCsv.key(row),
                    Affiliation.NONE,
                    StoredCsv.text(row, "item"),
                    row.get("hours").stream()
                            .mapToLong(hours -> new BigDecimal(hours)
                                    .multiply(BigDecimal.valueOf(3600))
                                    .setScale(0, RoundingMode.HALF_EVEN)
                                    .longValueExact())
                            .findFirst(),
                    row.get("rate").map(BigDecimal::new),
                    Currency.getInstance(row.required("currency")),
                    StoredCsv.text(row, "qos"));
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            throw row.error("the line is not as corehours wrote it");
        }
    }
}
