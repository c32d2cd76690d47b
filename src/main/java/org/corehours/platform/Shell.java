package org.corehours.platform;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Quotes text so that a POSIX shell reads it back as the same text, and ShellCheck gives no warning. */
public final class Shell {
    private static final Pattern PLAIN = Pattern.compile("[\\w@%+=:,./-]+");
    private static final Set<String> RESERVED = Set.of(
            "case",
            "coproc",
            "do",
            "done",
            "elif",
            "else",
            "esac",
            "fi",
            "for",
            "function",
            "if",
            "in",
            "select",
            "then",
            "time",
            "until",
            "while");

    /** The first two groups match characters about which ShellCheck warns if they are between single quotes. */
    private static final Pattern PIECE = Pattern.compile("(^~|['$`\\\\])|([‘’]+)|[^'$`\\\\‘’]+");

    private Shell() {}

    /** Returns one word, in quotes only if it needs them. */
    public static String quote(String word) {
        return PLAIN.matcher(word).matches() && !RESERVED.contains(word) ? word : alwaysQuote(word);
    }

    /** Returns a whole command line, which starts with the assignments of its environment variables. */
    public static String line(Map<String, String> variables, List<String> command) {
        List<String> words = new ArrayList<>();
        variables.forEach((name, value) -> words.add(name + "=" + (value.isEmpty() ? "" : quote(value))));
        for (String word : command) {
            boolean looksLikeVariable = words.size() == variables.size() && word.contains("=");
            words.add(looksLikeVariable ? alwaysQuote(word) : quote(word));
        }
        return String.join(" ", words);
    }

    public static String words(List<String> words) {
        return words.stream().map(Shell::quote).collect(joining(" "));
    }

    /**
     * Quotes a word for the right side of an assignment, where ShellCheck warns even about plain words such as
     * {@code ls}.
     */
    public static String alwaysQuote(String word) {
        StringBuilder quoted = new StringBuilder();
        for (Matcher piece = PIECE.matcher(word); piece.find(); ) {
            if (piece.group(1) != null) {
                quoted.append('\\').append(piece.group());
            } else {
                char mark = piece.group(2) != null ? '"' : '\'';
                quoted.append(mark).append(piece.group()).append(mark);
            }
        }
        return word.isEmpty() ? "''" : quoted.toString();
    }
}
