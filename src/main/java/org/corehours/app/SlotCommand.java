package org.corehours.app;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.corehours.platform.Console;
import org.corehours.platform.ExitCode;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.platform.Shell;
import org.corehours.platform.Warnings;
import org.corehours.scripts.InheritedGpus;
import org.corehours.scripts.Slot;
import org.corehours.scripts.SlotJson;
import org.corehours.scripts.SlotRun;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "slot",
        customSynopsis = "corehours slot [--describe | --json | --run] SPEC... [-- COMMAND...]",
        header = "Confines a command to some CPUs, NUMA nodes and GPUs.",
        description = "It prints one shell line for each slot. A key that you leave out restricts nothing.",
        footer = {
            "%nKeys (a LIST is numbers and ranges, such as 0,2-4):",
            "  events, e       an integer for your own tools; negative means all",
            "  numa, n         LIST of NUMA nodes to run on",
            "  mem, m          LIST of NUMA nodes to take memory from",
            "  cpu, cpus, c    LIST of CPUs",
            "  gpu-nvidia, nv  LIST, which may hold GPU- and MIG- UUIDs; empty for none",
            "  gpu-amd, amd    likewise",
            "%nExamples:",
            "  corehours slot n=1:m=1:c=8-10:nv=0-1 -- ./solver 'a b'",
            "  corehours slot --describe cpu=0-3:nv=",
            "  corehours slot n=0:nv=0 n=1:nv=1 --run -- ./solver input.dat"
        })
final class SlotCommand implements Callable<Integer> {
    private final Host host;

    @Spec
    private @Nullable CommandSpec self;

    @Parameters(paramLabel = "SPEC", description = "A slot: KEY=VALUE fields joined by colons.")
    private List<String> specsAndCommand = new ArrayList<>();

    @Option(names = "--describe", description = "Print each slot in words.")
    private boolean describe;

    @Option(
            names = "--json",
            description =
                    "Print a JSON array. Each slot has its keys, and the fields slot, environment, command and description.")
    private boolean json;

    @Option(
            names = "--run",
            description =
                    "Start the command in all the slots at once, pass signals on, and exit with the first status that is not 0.")
    private boolean run;

    SlotCommand(Host host) {
        this.host = host;
    }

    @Override
    public Integer call() {
        if (Stream.of(describe, json, run).filter(chosen -> chosen).count() > 1) {
            throw Failure.badInput("give only one of --describe, --json and --run");
        }
        List<String> command = command();
        List<Slot> slots = slots(specsAndCommand.subList(0, specsAndCommand.size() - command.size()));
        if (run) {
            if (command.isEmpty()) {
                throw Failure.badInput("--run needs a command after --");
            }
            return SlotRun.run(slots, command);
        }
        if (json) {
            host.out().println(SlotJson.of(slots, command));
        } else {
            for (Slot slot : slots) {
                host.out().println(describe ? slot.describe() : Shell.line(slot.environment(), slot.confine(command)));
            }
        }
        return ExitCode.DONE.number();
    }

    /** picocli joins the words on both sides of "--" into one list. */
    private List<String> command() {
        List<String> all =
                requireNonNull(self).root().commandLine().getParseResult().originalArgs();
        int divider = all.indexOf("--");
        return divider < 0 ? List.of() : all.subList(divider + 1, all.size());
    }

    private List<Slot> slots(List<String> specs) {
        if (specs.isEmpty()) {
            throw Failure.badInput("needs at least one SPEC, such as cpu=0-3:nv=0");
        }
        List<Slot> slots = new ArrayList<>();
        for (String spec : specs) {
            slots.add(Slot.parse("slot " + (slots.size() + 1), spec));
        }
        Warnings warnings = new Warnings(new Console(host, false));
        for (Slot slot : slots) {
            slot.warning().ifPresent(warnings::add);
            InheritedGpus.warnings(slot, host.environment()).forEach(warnings::add);
        }
        return slots;
    }
}
