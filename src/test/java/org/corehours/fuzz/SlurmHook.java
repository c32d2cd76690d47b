package org.corehours.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.code_intelligence.jazzer.api.HookType;
import com.code_intelligence.jazzer.api.MethodHook;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;

/** Under Jazzer, gives each of Slurm's commands its answer without starting a process, which would be most of the work. */
public final class SlurmHook {
    private SlurmHook() {}

    @MethodHook(type = HookType.REPLACE, targetClassName = "org.corehours.slurm.SlurmQuery", targetMethod = "ask")
    public static String ask(MethodHandle method, Object query, Object[] arguments, int hookId) throws IOException {
        return new String(Files.readAllBytes(Path.of(System.getProperty("fuzz.scratch"), Readers.INPUT)), UTF_8);
    }
}
