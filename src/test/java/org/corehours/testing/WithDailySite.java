package org.corehours.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * Gives each test a site on which ada, whose sponsor is grace, uses 100 CPU-hours on each day from October 2024. So October
 * costs her 31.00, and November 30.00. Days are written as {@code 11-30}, and are in 2024.
 */
public abstract class WithDailySite {
    protected final SmtpServer server = new SmtpServer();
    protected ChangingSite centre;
    protected MockSacct slurm;
    protected Site files;

    @BeforeEach
    void createSite(@TempDir Path folder) {
        centre = new ChangingSite(folder, server.port()).daily("ada", "chem", "alder", "10-01", "12-31");
        slurm = centre.slurm;
        files = centre.site.files();
    }

    @AfterEach
    void stopServer() throws IOException {
        server.close();
    }

    protected static LocalDate day(String monthAndDay) {
        return LocalDate.parse("2024-" + monthAndDay);
    }

    /** Runs a report for the sponsors, by default of the month before. */
    protected Outcome report(String today, Object... more) {
        return centre.run(day(today), "report", "sponsors", "--out", files.file("out"), more);
    }

    /** Closes the bill of the month before. */
    protected Outcome close(String today, Object... more) {
        return centre.run(day(today), "bill", "--close", more);
    }

    protected Outcome watch(String today, Object... more) {
        return centre.run(day(today), "watch", "--email", more);
    }

    /** The CPU-hours of the last {@link #report}. */
    protected long cpuHours() {
        return files.summary().get("cpu-seconds").asLong() / 3600;
    }

    protected String lastMailTo(String netid) {
        List<Mail> all = server.mailTo(netid);
        assertThat(all).as("mail to %s", netid).isNotEmpty();
        return all.get(all.size() - 1).prose();
    }
}
