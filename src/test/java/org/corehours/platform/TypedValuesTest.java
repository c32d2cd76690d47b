package org.corehours.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Currency;
import java.util.List;
import org.corehours.testing.Site;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Totals, dates and amounts in a hand-typed file. In the tables, "~" separates the file's lines. */
class TypedValuesTest {
    @TempDir
    Path folder;

    private Sheet sheet(String lines) {
        Site site = new Site(folder).write("a.csv", lines.replace('~', '\n'));
        return Sheet.read(site.file("a.csv"), List.of("name", "value"));
    }

    private LocalDate firstDate(String rows) {
        Sheet sheet = sheet("name,value~" + rows);
        return sheet.rows().get(0).date("value", sheet.datesIn("value"));
    }

    private BigDecimal firstAmount(String lines) {
        return firstAmount(lines, "USD");
    }

    private BigDecimal firstAmount(String lines, String currency) {
        Sheet sheet = sheet(lines);
        return sheet.rows().get(0).decimal("value", sheet.numbersIn("value", Unit.of(Currency.getInstance(currency))));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Total,12",
                "TOTAL:,\"1,200.5\"",
                "Grand total",
                "total,n/a",
                ",Total",
                "Sum,=SUM(B2:B2)",
                "Total: 1",
                "Total,1,200",
                "Total,($5.00)",
                "Total,\"5,00 €\"",
                "Total,5 SEK",
                "Total,100%",
                "---,---",
                ",$",
                "```"
            })
    void aRowOfTotalsIsSkipped(String row) {
        assertThat(sheet("name,value~ada,12~" + row).rows())
                .extracting(each -> each.required("name"))
                .containsExactly("ada");
    }

    @ParameterizedTest
    @ValueSource(strings = {"total,grace", "sum,1001", "1001,total", "totalview,5", "total,NSF 5"})
    void aNameThatLooksLikeATotalIsKept(String row) {
        assertThat(sheet("name,value~" + row).rows()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a,02/11/2026~b,30/06/2027       | 2026-11-02
            a,02/11/2026~b,6/30/2027 0:00   | 2026-02-11
            a,2/11/26~b,6/30/27             | 2026-02-11
            a,02-11-26~b,30-06-2027         | 2026-11-02
            a,02.11.2026~b,6/30/2027        | 2026-11-02
            a,13/11/2026~b,6/30/2027        | 2026-11-13
            a,46328                         | 2026-11-02
            a,11/11/2026                    | 2026-11-11
            """)
    void anotherDateSettlesTheOrder(String rows, LocalDate date) {
        assertThat(firstDate(rows)).isEqualTo(date);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a,02/11/2026~b,03/04/2027              | either part could be the month
            a,02/11/2026~b,30.06.2027              | either part could be the month
            a,02/11/2026~b,30/06/2027~c,6/30/2027  | both orders
            a,02/11/26~b,30/06/27                  | which part is the year
            """)
    void aDateThatNothingSettlesIsAnError(String rows, String cause) {
        assertThatThrownBy(() -> firstDate(rows)).hasMessageContainingAll("a.csv:2", "is ambiguous", cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name,value~a,1234.5            | 1234.5
            name,value~a,"1,234.56"        | 1234.56
            name,value~a,"250,000"         | 250000
            name,value~a,２５０             | 250
            name;value~a;1\u00a0234,5      | 1234.5
            name,value~a,0.125             | 0.125
            name,value~a,1.2E+3            | 1200
            name,value~a,33.333~b,12.5     | 33.333
            name,value~a,33.333~b,1200.0   | 33.333
            name;value~a;33,333~b;12,5     | 33.333
            name,value~a,"1,234"~b,"0,125" | 1.234
            name,value~a,"1,234"~b,1200.00 | 1234
            name,value~a,-2.550E+01        | -25.5
            name,value~a,"-250,000"        | -250000
            name;value~a;1.234,5           | 1234.5
            name;value~a;1 234,5           | 1234.5
            name;value~a;250.000           | 250000
            name,value~a,250.000           | 250000
            name;value~a;250,000           | 250000
            name,value~a,250.000~b,1200.000 | 250
            name;value~a;250,000~b;1,000,000 | 250000
            """)
    void anAmountMayHaveAFraction(String lines, BigDecimal amount) {
        assertThat(firstAmount(lines)).isEqualByComparingTo(amount);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name,value~a,33.333  | write it as 33333 or as 33.3330
            name;value~a;33,333  | is ambiguous
            name,value~a,"250,000"~b,"1200,00" | write it as 250000 or as 250,0000
            name;value~a;12,500~b;1200,5 | is ambiguous
            name,value~a,250.000~b,12.5 | is ambiguous
            name,value~a,"1,234"~b,"1200,00" | write it as 1234 or as 1,2340
            name;value~a;1,234~b;1200,00   | is ambiguous
            name,value~a,1.234~b,1200.00   | is ambiguous
            name,value~a,"1,234"~b,"12,5"  | is ambiguous
            name,value~a,"1,234"~b,"12,5"~c,12.5 | is ambiguous
            name,value~a,"($1,234)"~b,"$1200,00" | is ambiguous
            name;value~a;5,00 €  | is not a number in USD
            name,value~a,5k      | is not a number in USD
            name,value~a,5 CR    | is not a number in USD
            name,value~a,-$-5    | is not a number
            name;value~a;5,-     | is not a number
            name,value~a,1.2.3   | is not a number
            name,value~a,n/a     | is not a number
            name,value~a,1e999   | is not a number
            """)
    void anAmountWithoutOneMeaningIsAnError(String lines, String cause) {
        assertThatThrownBy(() -> firstAmount(lines)).hasMessageContainingAll("a.csv:2", cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            USD | ($5.00)        | -5
            USD | $(5.00)        | -5
            USD | $ (1,250.50)   | -1250.5
            USD | -$5            | -5
            USD | $-5            | -5
            USD | $.50           | 0.5
            USD | US$5           | 5
            USD | usd 5          | 5
            EUR | 5,00 €         | 5
            EUR | -1.234,50\u00a0€ | -1234.5
            EUR | (5,00 €)       | -5
            EUR | 5,00- EUR      | -5
            CAD | 5,00 $         | 5
            GBP | £5             | 5
            CHF | Fr. 1'200.50   | 1200.5
            DKK | kr.5,50        | 5.5
            DKK | 5,50 kr.       | 5.5
            """)
    void anAmountMayHaveTheSignOfItsCurrency(String currency, String cell, BigDecimal amount) {
        assertThat(firstAmount("name;value~a;" + cell, currency)).isEqualByComparingTo(amount);
    }

    private YearMonth firstMonth(String cells) {
        Sheet sheet = sheet("name;value~a;" + cells.replace("~", "~b;"));
        return sheet.rows().get(0).month("value", sheet.monthsIn("value")::containing);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-11",
                "2026/11",
                "Nov-26",
                "NOV-26",
                "Nov '26",
                "Nov 2026",
                "November 2026",
                "Nov. 2026",
                "2026-Nov",
                "11/2026",
                "11.2026",
                "２０２６-１１",
                "2026-11-01",
                "2026-11-17",
                "11/1/2026",
                "1/11/2026",
                "11/1/26",
                "01.11.2026",
                "11/1/2026 0:00",
                "1-Nov-26",
                "46327",
                "11/1/2026~1/1/2027",
                "01/11/26~30/06/27",
                "1/11/2026~2027-01",
                "11/5/2026~6/30/2027"
            })
    void aMonthIsReadAsSpreadsheetsSaveIt(String cells) {
        assertThat(firstMonth(cells)).isEqualTo(YearMonth.of(2026, 11));
    }

    @ParameterizedTest
    @ValueSource(strings = {"11/1/2026~25/6/2027", "1/1/26"})
    void anOrderThatTheFileShowsComesBeforeTheFirstDay(String cells) {
        assertThat(firstMonth(cells)).isEqualTo(YearMonth.of(2026, 1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            11/5/2026           | is ambiguous
            11/1/2026~1/12/2026 | is ambiguous
            11/1/2026~5/3/2026  | is ambiguous
            26/11/01            | is ambiguous
            June 30             | a day or a year
            26-Nov              | a day or a year
            2026.1              | is not a date
            2026-13             | is not a date
            """)
    void aMonthWithoutOneMeaningIsAnError(String cells, String cause) {
        assertThatThrownBy(() -> firstMonth(cells)).hasMessageContainingAll("a.csv:2", cause);
    }
}
