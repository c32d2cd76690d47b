package org.corehours.findings;

import org.corehours.settings.Section;

/** Reads the section {@code findings}. */
public final class FindingsSettings {
    private FindingsSettings() {}

    public static Thresholds read(Section findings) {
        Section gpus = findings.section("idle-gpus");
        Section cpus = findings.section("idle-cpus");
        Section memory = findings.section("unused-memory");
        Section limits = findings.section("long-limits");
        return new Thresholds(
                new Thresholds.Idle(gpus.flag("enabled", true), gpus.share("below", 0.3), gpus.amount("hours", 100)),
                new Thresholds.Idle(cpus.flag("enabled", true), cpus.share("below", 0.5), cpus.amount("hours", 1000)),
                new Thresholds.Idle(
                        memory.flag("enabled", true), memory.share("below", 0.25), memory.amount("gb-hours", 10_000)),
                memory.amount("free-gb-per-cpu", 4),
                failed(findings.section("failed-jobs")),
                failed(findings.section("timeouts")),
                new Thresholds.LongLimits(
                        limits.flag("enabled", true),
                        limits.share("below", 0.25),
                        limits.whole("runs", 1, Integer.MAX_VALUE, 20),
                        limits.amount("cpu-hours", 1000)));
    }

    private static Thresholds.Failed failed(Section jobs) {
        return new Thresholds.Failed(
                jobs.flag("enabled", true),
                jobs.share("above", 0.2),
                jobs.amount("cpu-hours", 1000),
                jobs.amount("gpu-hours", 100));
    }
}
