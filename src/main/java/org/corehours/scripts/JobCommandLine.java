package org.corehours.scripts;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The program that each worker runs. {@code --command} is split into words as a shell would split it, but nothing is
 * expanded.
 */
record JobCommandLine(List<String> words) {
    /** Matches text in single or double quotes, an escaped character, plain text, or the spaces between words. */
    private static final Pattern PIECE = Pattern.compile("'[^']*+'|\"(?:[^\"\\\\]|\\\\.)*+\"|\\\\.|[^'\"\\\\ ]++| ++");

    private static final Set<String> OPERATORS = Set.of("&&", "||", "|", ";", "&", "<", ">", ">>", "2>&1");

    static JobCommandLine of(Options options) {
        return options.get("command")
                // A block of YAML ends with a newline.
                .map(value -> parse(new Value(value.source(), value.typed().strip()), options))
                .orElseGet(() -> new JobCommandLine(
                        switch (options.template()) {
                            case SINGLE_NODE, MULTI_NODE -> List.of("train.py");
                            case NCCL_TEST -> List.of(allReduce(options), "-b", "8", "-e", "8G", "-f", "2", "-g", "1");
                            case CPU, MPI, ARRAY -> List.of("./my-program");
                        }));
    }

    /**
     * The test must be built with MPI, or each task would measure only its own GPU. NVIDIA's image marks the MPI build
     * by a suffix.
     */
    private static String allReduce(Options options) {
        return Container.of(options).isPyTorch(options) ? "all_reduce_perf_mpi" : "all_reduce_perf";
    }

    /** torchrun starts Python itself, unless it is told not to. srun never starts Python. */
    List<String> under(Launcher launcher) {
        boolean python = words.get(0).endsWith(".py") || words.get(0).equals("-m");
        return switch (launcher) {
            case TORCHRUN -> python ? words : after("--no_python");
            case MPI, NONE -> python ? after("python3") : words;
        };
    }

    private List<String> after(String first) {
        return Stream.concat(Stream.of(first), words.stream()).toList();
    }

    private static JobCommandLine parse(Value command, Options options) {
        List<String> words = split(command);
        String first = words.get(0);
        if (first.isEmpty() || first.contains("=") || (first.startsWith("-") && !first.equals("-m"))) {
            throw command.wrong("must start with a program, a .py file or -m; set variables with env NAME=VALUE");
        }
        if (words.contains(":")) {
            throw command.wrong("must not hold a lone colon, where srun would start another command");
        }
        if (words.stream().anyMatch(OPERATORS::contains)) {
            options.warn(command.source() + " is not run by a shell, so its operators are plain arguments");
        }
        return new JobCommandLine(words);
    }

    private static List<String> split(Value command) {
        String text = command.text();
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        Matcher piece = PIECE.matcher(text);
        for (int at = 0; at < text.length(); at = piece.end()) {
            if (!piece.region(at, text.length()).lookingAt()) {
                throw command.wrong("has a quote that is not closed, or ends with a backslash");
            }
            if (text.charAt(at) == ' ') {
                words.add(word.toString());
                word.setLength(0);
            } else {
                word.append(unquote(piece.group()));
            }
        }
        words.add(word.toString());
        return List.copyOf(words);
    }

    private static String unquote(String piece) {
        return switch (piece.charAt(0)) {
            case '\'' -> piece.substring(1, piece.length() - 1);
            case '"' -> piece.substring(1, piece.length() - 1).replaceAll("\\\\([\"\\\\$`])", "$1");
            case '\\' -> piece.substring(1);
            default -> piece;
        };
    }
}
