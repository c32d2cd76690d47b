package org.corehours.legacy;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.corehours.billing.Charge;
import org.corehours.usage.Affiliation;
import org.corehours.usage.Amounts;
import org.corehours.usage.MonthUsage;
import org.corehours.usage.NetId;
import org.corehours.usage.UsageKey;
import org.junit.jupiter.api.Test;

class EarlierChargesTest {
    private static final YearMonth MONTH = YearMonth.of(2024, 9);
    private static final UsageKey KEY = new UsageKey("alder", "gpu", NetId.of("ada"), "chem");
    private static final Currency USD = Currency.getInstance("USD");

    private static Charge line(String item, long hours, String rate, String qos) {
        return new Charge(
                MONTH,
                KEY,
                Affiliation.NONE,
                item,
                OptionalLong.of(hours * 3600),
                Optional.of(new BigDecimal(rate)),
                USD,
                qos);
    }

    /** Prices 5 CPU-hours and 5 hours on an A100. */
    private static List<String> priced(Charge... recorded) {
        MonthUsage use = new MonthUsage(
                MONTH, KEY, Affiliation.NONE, Amounts.of(measure -> 18_000), new TreeMap<>(Map.of("a100", 18_000L)));
        return EarlierChargeLines.fitting(List.of(List.of(recorded)), use, USD, true).orElseThrow().stream()
                .map(line -> line.item() + " " + line.qos() + " "
                        + line.amount().map(Object::toString).orElse("none"))
                .toList();
    }

    @Test
    void oneSponsorsPartOfAMonthKeepsTheRateOfEachModel() {
        assertThat(priced(
                        line("cpu", 5, "1", "long"),
                        line("gpu:a100", 5, "2", "long"),
                        line("cpu", 7, "1", "long"),
                        line("gpu:h100", 7, "3", "long")))
                .containsExactly("cpu long 5.00", "gpu:a100 long 10.00");
    }

    @Test
    void billingHoursKeepTheirRate() {
        assertThat(priced(line("billing", 9, "0.5", ""))).containsExactly("billing  2.50");
    }

    @Test
    void hoursThatHadSeveralRatesGetNoPrice() {
        assertThat(priced(line("cpu", 5, "1", ""), line("cpu", 7, "2", "long")))
                .containsExactly("cpu  none", "gpu  none");
    }
}
