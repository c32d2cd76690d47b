package org.corehours.people;

import com.samskivert.mustache.Escapers;
import java.util.Comparator;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Recognises one person in cells and in free text, and puts their pseudonym there. */
public final class Eraser {
    private static final String NEVER = "(?!)";
    private static final String GAP = "[\\s\\p{Z}]+";
    private static final String MIDDLE_NAMES = "(?:[ \\n](?-i:\\p{Lu})[\\p{L}.]*){0,2}";

    /** The style sheet and the tags of a page. A NetID such as {@code table} must not change them. */
    private static final String MARKUP = "(?s:<style.*?</style>)|<[^<>]*>";

    private final Traces traces;
    private final Pattern address;
    private final Pattern netid;
    private final Pattern netidInHtml;
    private final Pattern anyName;
    private final Pattern ownName;

    public Eraser(Traces traces) {
        this.traces = traces;
        this.address =
                Pattern.compile("(?i)" + asWord(traces.addresses().stream().map(Pattern::quote)));
        String spelt = asWord(traces.spellings().stream().map(Pattern::quote));
        String names = names(name -> true);
        Pattern theirs = Pattern.compile(names + "|" + spelt);
        String others = asName(traces.othersNames().stream()
                .filter(other -> !isTheirName(other) && theirs.matcher(other).find())
                .sorted(longestFirst())
                .map(Eraser::words));
        this.netid = sparing(others, spelt);
        this.netidInHtml = sparing(MARKUP + "|" + others, spelt);
        this.anyName = sparing(others, names);
        this.ownName = sparing(others, names(name -> !traces.othersNames().contains(name)));
    }

    private boolean isTheirName(String name) {
        return traces.fullNames().contains(name) || traces.shortNames().contains(name);
    }

    /** If only a short name is left on record, it also stands for the full names that it can come from. */
    private String names(Predicate<String> chosen) {
        return asName(Stream.concat(traces.fullNames().stream(), traces.shortNames().stream())
                .filter(chosen)
                .sorted(longestFirst())
                .map(name -> traces.fullNames().isEmpty() ? widened(name) : words(name)));
    }

    private static Comparator<String> longestFirst() {
        return Comparator.comparingInt(name -> -name.length());
    }

    private static String widened(String shortName) {
        String[] parts = shortName.split(" ", 2);
        if (parts.length < 2) {
            return words(shortName);
        }
        String given = parts[0].matches("\\p{L}\\.") ? StringUtils.chop(parts[0]) + "[\\p{L}.-]*" : words(parts[0]);
        return given + MIDDLE_NAMES + GAP + words(parts[1]);
    }

    /** A message may break the line inside a name, and a page escapes its apostrophes. */
    private static String words(String name) {
        return Stream.of(name.strip().split(GAP))
                .map(word -> "(?:" + Pattern.quote(word) + "|" + Pattern.quote(Escapers.HTML.escape(word)) + ")")
                .collect(Collectors.joining(GAP));
    }

    private static String asName(Stream<String> forms) {
        return "(?<![\\p{L}\\p{N}])" + anyOf(forms) + "(?![\\p{L}\\p{N}])";
    }

    /** {@code ada} is no word of its own in {@code --ada}, {@code adam}, {@code pi_ada}, {@code ada-lab} or {@code ada.king@example.edu}. */
    private static String asWord(Stream<String> forms) {
        return "(?<![\\p{L}\\p{N}_@&])(?<![\\p{L}\\p{N}-][.-])" + anyOf(forms)
                + "(?![\\p{L}\\p{N}_@]|[.-][\\p{L}\\p{N}])";
    }

    private static String anyOf(Stream<String> forms) {
        return Stream.concat(forms, Stream.of(NEVER)).collect(Collectors.joining("|", "(?:", ")"));
    }

    private static Pattern sparing(String spared, String erased) {
        return Pattern.compile("(?<spared>" + spared + ")|" + erased);
    }

    private String replace(Pattern pattern, String text) {
        return pattern.matcher(text).replaceAll(found -> found.group(1) == null ? traces.pseudonym() : "$0");
    }

    public Traces traces() {
        return traces;
    }

    public String pseudonym() {
        return traces.pseudonym();
    }

    public boolean isNetId(String cell) {
        return cell.equalsIgnoreCase(traces.netid());
    }

    public boolean isAddress(String cell) {
        return traces.addresses().stream().anyMatch(cell::equalsIgnoreCase);
    }

    public boolean hasNetId(String text) {
        return !replace(netid, text).equals(text);
    }

    public boolean hasNameOrAddress(String text) {
        return address.matcher(text).find() || !inLabel(text).equals(text);
    }

    public boolean isIn(String text) {
        return !inText(text).equals(text);
    }

    public String inText(String text) {
        return inText(text, false, hasNetId(text));
    }

    /** A name that someone else has too is replaced only if the text {@code isAboutThem}. */
    public String inText(String text, boolean isHtml, boolean isAboutThem) {
        String withoutAddresses = address.matcher(text).replaceAll(traces.pseudonym());
        return replace(isHtml ? netidInHtml : netid, replace(isAboutThem ? anyName : ownName, withoutAddresses));
    }

    /** For a text that may be the name of an account, which stays even if it equals the NetID. */
    public String inLabel(String text) {
        return replace(ownName, text);
    }
}
