package org.corehours.records.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.records.text.Values.ABSENT;
import static org.corehours.records.text.Values.UNREADABLE;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValuesTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    @ParameterizedTest
    @CsvSource({
        "01:02:03, 3723000",
        "2-00:00:01, 172801000",
        "12:34.567, 754567",
        "12:34.6, 754600",
        "36:00:00, 129600000"
    })
    void durations(String text, long millis) {
        assertThat(Values.millis(text)).isEqualTo(millis);
    }

    @ParameterizedTest
    @CsvSource({
        "62.50G, 67108864000",
        "4000Mc, 4194304000",
        "8000Mn, 8388608000",
        "0n, 0",
        "512, 512",
        "1T, 1099511627776"
    })
    void sizes(String text, long bytes) {
        assertThat(Values.size(text)).isEqualTo(bytes);
    }

    @ParameterizedTest
    @CsvSource({"1.50K, 1536", "2K, 2048", "3600.0, 3600", "007, 7"})
    void counts(String text, long count) {
        assertThat(Values.count(text)).isEqualTo(count);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "None", "Unknown", "UNLIMITED", "Partition_Limit", "INVALID"})
    void slurmsWordsForNoValue(String text) {
        assertThat(allReadings(text)).containsOnly(ABSENT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-1", "1:2:3:4", "00:61:00", "1-02", "1e3", "٤", "4 G", "K", "99999999999999999999"})
    void whatIsNoValueOfAnyKind(String text) {
        assertThat(allReadings(text)).containsOnly(UNREADABLE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            2; gres/gpu=2,gres/gpu:a100=2
            2; gres/gpu:a100=2,gres/gpu=2
            3; gres/gpu:a100=2,gres/gpu:1g.10gb=1
            0; gres/gpumem=80G,gres/gpuutil=100,gres/shard=4,gres/shard:a100=4,gres/mps=50,license/gpu=1
            """)
    void gpus(long count, String allocated) {
        assertThat(Tres.parse(allocated).gpus()).isEqualTo(count);
    }

    @Property(seed = "20261101", tries = 20_000)
    void noTextMakesAParserThrowOrOverflow(@ForAll("nearlyValues") String text) {
        assertThat(allReadings(text)).allMatch(value -> value >= UNREADABLE);
        Tres tres = Tres.parse(text);
        assertThat(tres == null ? 0 : tres.gpus()).isBetween(0L, Values.MOST_CPUS);
        assertThat(text).contains(Tres.valueOf("cpu", text));
        assertThat(ValueShape.JOB_ID.fits(text) && !text.matches("\\d[!-~]*")).isFalse();
    }

    @Property(seed = "20261102")
    void aDurationIsReadAsSacctWritesIt(@ForAll @LongRange(max = 200_000_000) long seconds) {
        String clock =
                String.format(Locale.ROOT, "%02d:%02d:%02d", seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
        assertThat(Values.seconds(seconds < 86_400 ? clock : seconds / 86_400 + "-" + clock))
                .isEqualTo(seconds);
    }

    /** The range holds the night on which Berlin's clocks go back. */
    @Property(seed = "20261103")
    void aTimeIsReadInEachOfItsForms(@ForAll @LongRange(min = 1_792_875_600, max = 1_792_904_400) long second) {
        ZonedDateTime time = Instant.ofEpochSecond(second).atZone(BERLIN);
        Moment exact = new Moment(second, second);
        assertThat(Moment.parse(Long.toString(second), BERLIN)).isEqualTo(exact);
        assertThat(Moment.parse(time.format(DateTimeFormatter.ISO_OFFSET_DATE_TIME), BERLIN))
                .isEqualTo(exact);
        Moment local = Moment.parse(time.format(DateTimeFormatter.ISO_LOCAL_DATE_TIME), BERLIN);
        assertThat(second).isIn(local.earlier(), local.later());
        assertThat(local.later() - local.earlier()).isEqualTo(time.getHour() == 2 ? 3600 : 0);
    }

    @Provide
    Arbitrary<String> nearlyValues() {
        Arbitrary<String> scraps = Arbitraries.oneOf(
                Arbitraries.of("2026-10-25T02:30:00", "2026-10-25 2:30", "2026-10-25T", "cpu=", "gres/gpu:a=", "None"),
                Arbitraries.of("-:.,+_=TZKGEcn ".split("")),
                Arbitraries.strings().numeric().ofMinLength(1).ofMaxLength(2),
                Arbitraries.strings().withChars('9').ofMaxLength(20),
                Arbitraries.strings().ofMaxLength(1));
        return scraps.list().ofMaxSize(8).map(parts -> String.join("", parts));
    }

    private static List<Long> allReadings(String text) {
        return List.of(
                Values.whole(text),
                Values.count(text),
                Values.size(text),
                Values.millis(text),
                Moment.parse(text, BERLIN).later());
    }
}
