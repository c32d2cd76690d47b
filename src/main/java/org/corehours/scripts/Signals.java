package org.corehours.scripts;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.corehours.platform.Failure;

/**
 * Catches and sends signals by name. A shutdown hook cannot tell which signal came, so this class uses
 * {@code sun.misc.Signal}. It does so by reflection, because javac's warning about that class cannot be suppressed.
 */
final class Signals {
    /** QUIT is left out, because Java uses it for its thread dump. */
    private static final List<String> NAMES = List.of("HUP", "INT", "TERM", "USR1", "USR2");

    private static final String HANDLER = "sun.misc.SignalHandler";

    private final Map<String, Object> formerHandlers = new HashMap<>();

    void divertTo(Consumer<String> receiver) {
        for (String name : NAMES) {
            formerHandlers.put(name, install(name, handler(signal -> receiver.accept(name))));
        }
    }

    void release() {
        formerHandlers.forEach(Signals::install);
    }

    /** Sends the signal with the shell's kill, because Java itself can send only TERM and KILL. */
    static void send(String name, List<Process> processes) {
        List<String> kill = new ArrayList<>(List.of("/bin/sh", "-c", "kill -s \"$0\" \"$@\"", name));
        processes.forEach(process -> kill.add(Long.toString(process.pid())));
        try {
            new ProcessBuilder(kill).redirectError(Redirect.DISCARD).start();
        } catch (IOException e) {
            processes.forEach(Process::destroy);
        }
    }

    private static Object handler(Consumer<Object> action) {
        try {
            MethodHandle accept = MethodHandles.publicLookup()
                    .findVirtual(Consumer.class, "accept", MethodType.methodType(void.class, Object.class))
                    .bindTo(action);
            return MethodHandleProxies.asInterfaceInstance(Class.forName(HANDLER), accept);
        } catch (ReflectiveOperationException e) {
            throw Failure.failed("this Java cannot catch signals", e);
        }
    }

    /** Returns the handler that was there before. */
    private static Object install(String name, Object handler) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            return signal.getMethod("handle", signal, Class.forName(HANDLER))
                    .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
        } catch (ReflectiveOperationException e) {
            throw Failure.failed("this Java cannot catch SIG" + name, e);
        }
    }
}
