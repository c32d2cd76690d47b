package org.corehours.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.corehours.testing.ChangingSite;
import org.corehours.testing.Mail;
import org.corehours.testing.Site;
import org.corehours.testing.SmtpServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a site on which ada, under chem, and cyd, under bio, use 100 CPU-hours on each day from July 2024. */
abstract class WithChangingSite {
    static final LocalDate DECEMBER = LocalDate.of(2024, 12, 1);
    static final String AUTUMN = "1Sep2024_30Nov2024.csv";

    final SmtpServer server = new SmtpServer();
    ChangingSite centre;
    Site files;

    @BeforeEach
    void createSite(@TempDir Path folder) {
        centre = new ChangingSite(folder, server.port())
                .daily("ada", "chem", "alder", "07-01", "12-31")
                .daily("cyd", "bio", "alder", "07-01", "12-31");
        files = centre.site.files();
    }

    @AfterEach
    void stopServer() throws IOException {
        server.close();
    }

    /** Mails August to October. */
    void mailInNovember() {
        centre.mail(11).ok();
        server.forgetMail();
    }

    String lastMailTo(String netid) {
        List<Mail> all = server.mailTo(netid);
        assertThat(all).as("mail to %s", netid).isNotEmpty();
        return all.get(all.size() - 1).prose();
    }

    /** The sponsor of a person's September, October and November, in December's archive. */
    List<String> sponsorsOf(String netid) {
        return centre.charges("archive/charges_" + AUTUMN).keySet().stream()
                .filter(key -> key.endsWith(" " + netid))
                .map(key -> key.split(" ")[1])
                .toList();
    }
}
