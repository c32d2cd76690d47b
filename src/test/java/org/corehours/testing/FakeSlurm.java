package org.corehours.testing;

import java.nio.file.Files;
import java.util.List;

/** A sacct and a sacctmgr in a site's folder. sacct prints jobs.psv, whatever it is asked, and notes each call. */
public record FakeSlurm(Site site) {

    public static FakeSlurm in(Site site) {
        return new FakeSlurm(site)
                .sacctFirst("")
                .sacctmgr("echo 'PrivateData            = none'")
                .script("scontrol", "echo 'AccountingStorageTRES   = cpu,mem,gres/gpu'");
    }

    /** Shell commands for sacct to run before it prints the jobs. They see the first day asked for as $day. */
    public FakeSlurm sacctFirst(String commands) {
        return script("sacct", """
                if [ "$1" = --helpformat ]; then cat fields 2>/dev/null; exit 0; fi
                echo "$*" >>calls
                echo "TZ=$TZ SLURM_TIME_FORMAT=$SLURM_TIME_FORMAT" >environment
                day=$(echo "$*" | sed 's/.* -S \\([0-9-]*\\)T.*/\\1/')
                %s
                cat jobs.psv""".formatted(commands));
    }

    /** Sets what {@code sacct --helpformat} prints. That call is not among the {@link #calls}. */
    public FakeSlurm knowingFields(String listing) {
        site.write("fields", listing);
        return this;
    }

    public FakeSlurm sacctmgr(String commands) {
        return script("sacctmgr", commands);
    }

    /** The accounting section of site.yml, with any further keys. */
    public String settings(String... more) {
        return "accounting:\n  sacct: [sh, %s]\n  sacctmgr: [sh, %s]\n  scontrol: [sh, %s]\n  sshare: [sh, %s]\n  sreport: [sh, %s]\n  %s\n"
                .formatted(
                        site.file("slurm/sacct"),
                        site.file("slurm/sacctmgr"),
                        site.file("slurm/scontrol"),
                        site.file("slurm/sshare"),
                        site.file("slurm/sreport"),
                        String.join("\n  ", more));
    }

    /** The arguments of each call of sacct so far. */
    public List<String> calls() {
        return Files.exists(site.file("calls")) ? site.read("calls").lines().toList() : List.of();
    }

    public List<String> firstDaysAskedFor() {
        return calls().stream()
                .filter(call -> call.contains(" -S "))
                .map(call -> call.replaceAll(".* -S (\\S+)T.*", "$1"))
                .toList();
    }

    public String environment() {
        return site.read("environment").strip();
    }

    /** Writes scontrol, sshare or any other of the commands. */
    public FakeSlurm script(String name, String commands) {
        site.write("slurm/" + name, "cd '" + site.folder() + "'\n" + commands + "\n");
        return this;
    }
}
