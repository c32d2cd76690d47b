package org.corehours.app;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.corehours.launch.BasePath;
import org.corehours.mail.TemplateFiles;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.platform.Program;
import org.corehours.platform.Resources;
import org.corehours.platform.Shell;
import org.corehours.slurm.Cron;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code corehours init}. */
@Command(
        header = "Writes a commented site.yml, and the daily entry for cron, scron and systemd.",
        description =
                "It overwrites nothing. Run it in a shell in which sacct works, because it saves that shell's Slurm paths for cron.",
        footerHeading = "%nExamples:%n",
        footer = {"  corehours init ~/corehours", "  corehours init --templates"})
final class InitCommand implements Runnable {
    private static final List<String> JOBS =
            List.of("crontab", "scrontab", "corehours.service", "corehours.timer", "corehours.sbatch");
    private static final Pattern SACCT_LINE = Pattern.compile("(?m)^  # sacct: .*$");
    private static final Pattern ZONE_LINE = Pattern.compile("(?m)^  # timezone: \\S+ +(#.*)$");
    private static final String NEXT_STEPS = """

            Run these commands next. site.yml is the only file that you must edit.

              cd %s
              vi site.yml      # set people.sources, and under mail: from, domain, admins, host
              corehours check  # tries Slurm and the mail server, and sends nothing
              corehours report sponsors --months 3 --email --redirect-to you@example.edu
              crontab -e       # paste the last line of jobs/crontab
            """;

    private final Host host;

    @Parameters(
            arity = "0..1",
            paramLabel = "DIR",
            description = "The base path to set up. With --templates, the default is the current directory.")
    private @Nullable Path folder;

    @Option(
            names = "--templates",
            description = "Also copy the mail templates into mail-templates/, so that you can edit one.")
    private boolean templates;

    InitCommand(Host host) {
        this.host = host;
    }

    @Override
    public void run() {
        Arguments.require(folder != null || templates, "name the folder to set up: corehours init ~/corehours");
        Path base = Objects.requireNonNullElse(folder, Path.of("."))
                .toAbsolutePath()
                .normalize();
        if (base.toString().matches("(?s).*[\\n\\r;\\\\].*")) {
            throw Failure.badInput("a base path cannot hold a line break, ; or \\");
        }
        Optional<String> slurmConf = Cron.slurmConf(host);
        if (slurmConf.filter(file -> file.matches("(?s).*[\\n\\r\\\\].*")).isPresent()) {
            throw Failure.badInput("SLURM_CONF cannot hold a line break or \\");
        }
        Optional<Path> sacct = find(Cron.Client.SACCT);
        Map<String, String> files = new LinkedHashMap<>();
        files.put(
                "site.yml",
                withZone(
                        settings(sacct),
                        SiteConfiguration.archiveIn(new BasePath(base))
                                .storedZone()
                                .orElse(host.clock().getZone())));
        JOBS.forEach(job -> files.put("jobs/" + job, entry(job, base, slurmConf)));
        if (templates) {
            TemplateFiles.ALL.forEach(name -> files.put("mail-templates/" + name, TemplateFiles.builtIn(name)));
        }
        List<String> kept = files.keySet().stream()
                .filter(name -> Files.exists(base.resolve(name), LinkOption.NOFOLLOW_LINKS))
                .toList();
        files.keySet().removeAll(Set.copyOf(kept));
        files.forEach((name, text) -> Disk.write(base.resolve(name), text));
        host.out()
                .println("Wrote " + files.size() + " files to " + base
                        + (kept.isEmpty() ? "." : ", and kept the " + kept.size() + " that were there."));
        if (templates) {
            host.out()
                    .println("The templates are in " + base.resolve("mail-templates")
                            + ". They apply if mail.templates names that folder.");
        }
        if (files.containsKey("site.yml")) {
            // The new settings name this folder.
            Disk.folder(base.resolve("mail-templates"));
        } else if (templates) {
            return;
        }
        if (sacct.isEmpty() && files.containsKey("site.yml")) {
            host.out().println("There is no sacct on the PATH, so give its full path as accounting.sacct.");
        }
        host.out().print(NEXT_STEPS.formatted(Shell.quote(base.toString())));
    }

    /** Cron or a compute node may have another zone than this shell, so the settings name it. */
    private static String withZone(String settings, ZoneId zone) {
        String name = zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
        return ZONE_LINE
                .matcher(settings)
                .replaceFirst(Matcher.quoteReplacement(StringUtils.rightPad("  timezone: '" + name + "' ", 38)) + "$1");
    }

    private Optional<Path> find(Cron.Client client) {
        return Program.find(client.toString(), host.environment().getOrDefault("PATH", ""));
    }

    /** Cron has a minimal PATH, so the settings name sacct by its path, and each other command that is not beside sacct. */
    private String settings(Optional<Path> sacct) {
        String starter = Resources.text("starter/config/site.yml");
        if (sacct.isEmpty()) {
            return starter;
        }
        StringBuilder lines = new StringBuilder();
        for (Cron.Client client : Cron.Client.values()) {
            find(client)
                    .filter(file -> client == Cron.Client.SACCT
                            || !file.equals(sacct.get().resolveSibling(client.toString())))
                    .ifPresent(file -> lines.append(
                            "\n  " + client + ": '" + file.toString().replace("'", "''") + "'"));
        }
        return SACCT_LINE.matcher(starter).replaceFirst("$0" + Matcher.quoteReplacement(lines.toString()));
    }

    /** Cron has a minimal environment, so the entries name this Java, this installation and this shell's slurm.conf. */
    private static String entry(String job, Path base, Optional<String> slurmConf) {
        UnaryOperator<String> word = text -> switch (job) {
            // Cron reads an unescaped % as a line break.
            case "crontab" -> Shell.quote(text).replace("%", "'\\%'");
            case "corehours.service" ->
                '"' + text.replace("\"", "\\\"").replace("%", "%%").replace("$", "$$") + '"';
            default -> Shell.quote(text);
        };
        return Resources.text("starter/jobs/" + job)
                .replace("@JAVA_HOME@", word.apply(System.getProperty("java.home")))
                .replace(
                        "@SLURM_CONF@ ",
                        slurmConf
                                .map(file -> Cron.SLURM_CONF + "=" + word.apply(file) + " ")
                                .orElse(""))
                .replace("@COREHOURS@", word.apply(System.getProperty("corehours.launcher", "corehours")))
                .replace("@USER@", System.getProperty("user.name"))
                .replace("@BASEPATH@", word.apply(base.toString()));
    }
}
