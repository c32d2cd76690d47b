package org.corehours.batch;

import org.corehours.host.Console;
import org.corehours.host.Host;
import org.corehours.report.Templates;
import org.corehours.safeguard.Guard;
import org.corehours.settings.Settings;
import org.corehours.state.Database;

/** What every step works with. */
record Context(
        ReportRequest request,
        Settings settings,
        Host host,
        Console console,
        Database database,
        Templates templates,
        Guard guard) {}
