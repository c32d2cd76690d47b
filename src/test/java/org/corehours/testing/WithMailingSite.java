package org.corehours.testing;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a site with three sponsors, and a mail server of its own. */
public abstract class WithMailingSite {
    protected final SmtpServer server = new SmtpServer();
    protected MailingSite site;

    @BeforeEach
    void createSite(@TempDir Path folder) {
        site = new MailingSite(folder, server.port(), 3);
    }

    @AfterEach
    void stopServer() throws IOException {
        server.close();
    }

    protected static Instant daysLater(int days) {
        return MailingSite.DUE.plus(Duration.ofDays(days));
    }

    /** Leaves a mailing archived and rendered, with nothing sent. */
    protected Outcome emailWhileServerIsDown(Object... more) {
        server.always(SmtpServer.Turn.GREETING, "421 4.3.2 down for maintenance");
        Outcome outcome = site.email(more).expect(1);
        server.recover();
        return outcome;
    }
}
