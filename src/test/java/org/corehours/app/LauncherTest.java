package org.corehours.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.corehours.testing.Outcome;
import org.corehours.testing.Programs;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the launcher with a start-up cache. Java stops at -version, so the jar can be empty. */
class LauncherTest {
    private static final String JAVA_HOME = System.getProperty("java.home");

    @TempDir
    private static Path prefix;

    @BeforeAll
    static void install() throws IOException {
        Files.copy(
                Path.of("src/main/sh/corehours"),
                Files.createDirectory(prefix.resolve("bin")).resolve("corehours"));
        Path cache = Files.createDirectories(prefix.resolve("lib/corehours")).resolve("corehours.jsa");
        new JarOutputStream(Files.newOutputStream(cache.resolveSibling("corehours.jar")), new Manifest()).close();
        Programs.run(JAVA_HOME + "/bin/java", "-XX:+UseSerialGC", "-Xshare:dump", "-XX:SharedArchiveFile=" + cache)
                .ok();
    }

    private static Outcome launch(String options) {
        return Programs.run(
                Map.of("JAVA_HOME", JAVA_HOME, "JAVA_OPTS", options + " -version"),
                "sh",
                prefix.resolve("bin/corehours"));
    }

    /** With -Xshare:on, Java fails if it cannot use the cache. */
    @ParameterizedTest
    @ValueSource(strings = {"-XX:MaxRAM=4g", "-XX:MaxRAM=512g", "-XX:MaxRAM=512g -XX:+UseParallelGC"})
    void theCacheIsUsedWithAnyAmountOfMemory(String options) {
        assertThat(launch(options + " -Xshare:on").ok().err()).contains("sharing");
    }

    @Test
    void aHeapTooLargeForCompressedPointersGivesNoWarning() {
        assertThat(launch("-XX:+UseSerialGC -Xmx40g").ok().err()).doesNotContain("Compressed Oops");
    }
}
