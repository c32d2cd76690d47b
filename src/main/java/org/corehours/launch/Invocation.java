package org.corehours.launch;

import org.corehours.platform.Console;
import org.corehours.platform.Host;
import org.corehours.platform.Warnings;
import org.corehours.settings.Settings;

/** One command that launches jobs, and what it has before Spring starts. */
public record Invocation(
        Request request, Settings settings, Host host, Console console, Warnings warnings, Guard guard) {

    public static Invocation of(Task task, Request request, Settings settings, Host host) {
        Console console = new Console(host, request.output().quiet());
        Guard guard = new Guard(task.words(), task.enforcedIn(request.mode()), request.forced(), console);
        return new Invocation(request, settings, host, console, new Warnings(console), guard);
    }

    AsOf asOf() {
        return new AsOf(request.today(), host.today(request.rules().zone()));
    }
}
