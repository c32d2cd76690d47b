package org.corehours.people;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.corehours.testing.Job;
import org.corehours.testing.Saved;
import org.corehours.testing.Site;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** people.csv as it is typed and saved. */
class PeopleFileTest {
    private static final String PEOPLE = """
            netid|name|email|uid|sponsor|cluster
            zoe|Zoë O’Neill||1001|grace|
            zoe||||jose|birch
            bob|Bob "Bo" Kahn, Jr.||1002|jose|
            grace|Grace Hopper|hopper@example.edu|1003||
            jose|José Peña|pena@example.edu|1004||
            """;

    private static Site site;
    private static String cleanReports;

    @BeforeAll
    static void reportOnACleanFile(@TempDir Path folder) {
        site = new Site(folder)
                .settings("people: {file: people.csv}")
                .jobs(
                        Job.of("zoe", "2026-11-01"),
                        Job.of("zoe", "2026-11-15").with("Cluster", "birch"),
                        Job.of("bob", "2026-11-30"))
                .write("people.csv", Saved.COMMAS.bytes(Saved.table(PEOPLE)));
        cleanReports = site.report("sponsors").ok().out();
        assertThat(cleanReports).contains("Zoë O’Neill", "To: hopper@example.edu", "To: pena@example.edu");
    }

    @ParameterizedTest
    @EnumSource
    void givesTheSameReportsHoweverItWasSaved(Saved way) {
        site.write("people.csv", way.bytes(Saved.table(PEOPLE)));
        assertThat(site.report("sponsors").ok().out()).isEqualTo(cleanReports);
    }

    @Test
    void givesTheSameReportsWhenTypedLoosely() {
        site.write("people.csv", """
                Sponsor, Net ID, E-mail, Name, Cluster
                GRACE, Zoe\u00a0, , Zoë O’Neill
                jose, zoe, , , birch,
                jose, bob, , "Bob ""Bo"" Kahn, Jr."
                Sponsor, Net ID, E-mail, Name, Cluster
                , grace, hopper@example.edu, Grace Hopper
                , grace, hopper@example.edu
                , jose, pena@example.edu, José Peña
                """);
        assertThat(site.report("sponsors").ok().out()).isEqualTo(cleanReports);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sponser", "sponsors", "sopnsor", "sponsr"})
    void aMisspeltColumnIsAnError(String heading) {
        site.write("people.csv", "netid," + heading + "\nzoe,grace\n");
        assertThat(site.report("sponsors").expect(2).err())
                .contains("people.csv:1: the column \"" + heading + "\" looks like a misspelt \"sponsor\"");
    }

    @Test
    void anyOtherColumnIsPointedOut() {
        site.write("people.csv", "netid,sponsor,sponsors,office\nzoe,grace,2,B12\n");
        assertThat(site.report("sponsors").ok().err()).contains("the column \"office\" is not used");
    }

    @Test
    void aReplacementCharacterDoesNotMakeALineWindows1252() {
        site.write("people.csv", "netid,name\nzoe,Zoë P\ufffdrez\n")
                .report("sponsors")
                .ok();
        assertThat(site.read("out/usage.csv")).contains("Zoë P\ufffdrez");
    }

    @ParameterizedTest
    @CsvSource({"windows-1252, Strauß", "windows-1252, Zoë O’Neill", "windows-1252, Šimon Žák", "UTF-8, Zoë", "UTF-8, 李"
    })
    void theOnlyAccentMayComeLateInTheFile(Charset charset, String name) {
        site.write("people.csv", ("netid,name\n" + ",\n".repeat(60_000) + "zoe," + name + "\n").getBytes(charset));
        site.report("sponsors").ok();
        assertThat(site.read("out/usage.csv")).contains(name);
    }

    @ParameterizedTest
    @CsvSource({"UTF-16LE, Zoe", "UTF-16BE, Zoe", "UTF-16LE, Zoë", "UTF-16BE, Zoë"})
    void utf16WithoutAByteOrderMarkIsRefusedWithAdvice(Charset charset, String name) {
        site.write("people.csv", ("netid,name\nzoe," + name + "\n").getBytes(charset));
        assertThat(site.report("sponsors").expect(2).err()).contains("people.csv", "save it as CSV in UTF-8");
    }

    static Stream<Arguments> unclearFiles() {
        return Stream.of(
                arguments("netid,sponsor\nzoe,grace\n\nZOE,jose\n", ":4: contradicts line 2 about the sponsor of zoe"),
                arguments("netid,sponsor,cluster\nzoe,a,birch\nzoe,b,BIRCH\n", ":3: contradicts line 2"),
                arguments("netid,email\nzoe,a@example.edu\nzoe,b@example.edu\n", "about the email of zoe"),
                arguments("netid,sponsor,Sponsor\nzoe,grace,jose\n", ":1: there are two sponsor columns"),
                arguments("netid,name,sponsor\nzoe,O'Neill, Zoe,grace\n", ":2: there are more cells than columns"),
                arguments("netid,name,sponsor,cluster\nzoe,Neill, Zoe,grace,\n", ":2: there are more cells than"),
                arguments("netid,sponsor\nbob,jose\nzoe;grace\n", ":3: the cells are not separated by \",\""),
                arguments("netid,sponsor,cluster\nzoe,jose,alder;birch\n", ":2: \"alder;birch\" is not one cluster"),
                arguments("netid,name\nzoe,\"Zoe\nbob,Bob\n", ":2: a quotation mark is not closed"),
                arguments("netid,name\n,Zoe\n", ":2: the netid is empty"),
                arguments("netid,uid\nzoe,12.5\n", ":2: the uid \"12.5\" is not a whole number"),
                arguments("zoe,Zoe,grace\n", "no line is a header with the column netid"),
                arguments("", "the file is empty"),
                arguments("PK\3\4\24\0\0\0\10\0workbook", "binary file; save it as CSV"));
    }

    @ParameterizedTest
    @MethodSource("unclearFiles")
    void whatIsUnclearGetsItsCause(String text, String cause) {
        assertThat(site.write("people.csv", text).report("sponsors").expect(2).err())
                .contains("people.csv", cause);
    }

    @Test
    void aTotalIsSkippedAndCellsMayBeNotKnown() {
        site.write("people.csv", """
                netid,name,email,uid,sponsor,cluster
                zoe,Zoë O’Neill,n/a,NaN,grace,-
                zoe,,,-,jose,birch
                bob,"Bob ""Bo"" Kahn, Jr.",,n/a,jose,
                grace,Grace Hopper,hopper@example.edu,#N/A,n/a,
                jose,José Peña,pena@example.edu,1004,-,
                Total,4,,1004.5,,
                """);
        assertThat(site.report("sponsors").ok().out()).isEqualTo(cleanReports);
    }
}
