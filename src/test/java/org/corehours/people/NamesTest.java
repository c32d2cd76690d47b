package org.corehours.people;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.corehours.testing.Job;
import org.corehours.testing.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Names as directories write them, and as people read them. */
class NamesTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Featherstone, Grace|Grace Featherstone|G. Featherstone",
                "Hopper,Grace B.|Grace B. Hopper|Grace Hopper",
                "Hopper, Grace (Physics)|Grace Hopper (Physics)|Grace Hopper",
                "Mia van der Berg|Mia van der Berg|M. van der Berg",
                "van der Berg, Mia|Mia van der Berg|M. van der Berg",
                "Berg, Mia van der|Mia van der Berg|M. van der Berg",
                "Rob A. De Niro|Rob A. De Niro|Rob De Niro",
                "Van Morrison|Van Morrison|Van Morrison",
                "Le, Minh|Minh Le|Minh Le",
                "Ada King, Jr.|Ada King, Jr.|Ada King",
                "King, Ada, Jr.|Ada King, Jr.|Ada King",
                "King, Jr., Ada|Ada King, Jr.|Ada King",
                "King, Ada Jr.|Ada King Jr.|Ada King",
                "King III, Ada|Ada King III|Ada King",
                "Ada King, M.D., Ph.D.|Ada King, M.D., Ph.D.|Ada King",
                "Ada King, FRS|Ada King, FRS|Ada King",
                "Ada King, RN|Ada King, RN|Ada King",
                "Jane Doe, MEng|Jane Doe, MEng|Jane Doe",
                "Jane Doe, CPA|Jane Doe, CPA|Jane Doe",
                "VAN DYKE, ADA|ADA VAN DYKE|ADA VAN DYKE",
                "Rahman, Md|Md Rahman|Md Rahman",
                "KING, ADA|ADA KING|ADA KING",
                ",|,|,"
            })
    void areInSpokenOrderAndKeepTheFamilyName(String written, String whole, String shortened) {
        assertThat(WholeName.of(written)).isEqualTo(whole);
        assertThat(ShortName.of(written)).isEqualTo(shortened).isEqualTo(ShortName.of(whole));
    }

    @Test
    void theReportGreetsByTheWholeNameAndTheTableHasTheShortOne(@TempDir Path folder) {
        Site site = new Site(folder)
                .jobs(Job.of("grace", "2026-11-10"), Job.of("mia", "2026-11-10"))
                .write(
                        "people.csv",
                        "netid,name,sponsor\ngrace,\"Featherstone, Grace\",grace\nmia,Mia van der Berg,grace\n")
                .settings("people: {file: people.csv}");
        site.report("sponsors").ok();
        assertThat(site.usage())
                .extracting(row -> row.get("name"))
                .containsExactly("G. Featherstone", "M. van der Berg");
        assertThat(site.prose("grace")).contains("Grace Featherstone").doesNotContain("Featherstone, Grace");
    }

    @Test
    void aCommaKeepsAFamilyNameOfTwoWordsAndACorrectionStaysAsTyped(@TempDir Path folder) {
        Site site = new Site(folder)
                .jobs(Job.of("gabo", "2026-11-10"), Job.of("jane", "2026-11-10"))
                .write("people.csv", "netid,name,sponsor\ngabo,\"García Márquez, Gabriel\",jane\njane,,jane\n")
                .settings("people: {file: people.csv, names: {jane: 'Jane Doe, Emerita'}}");
        site.report("sponsors").ok();
        assertThat(site.usage().get(0).get("name")).isEqualTo("G. García Márquez");
        assertThat(site.prose("jane")).contains("Jane Doe, Emerita");
    }
}
