package org.corehours.usage;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Someone's login name. Letter case does not tell two people apart, but the spelling is kept for showing. */
public final class NetId {
    /** This NetID is the user of a run that names no user. It gets no mail. */
    public static final NetId UNKNOWN = of("(unknown)");

    /** This NetID marks a message that is nobody's report, such as the digest. */
    public static final NetId NOBODY = of("");

    /** This order is for listing. It compares spellings, so it must not be used to decide who is the same person. */
    public static final Comparator<NetId> ORDER = Comparator.comparing(NetId::toString);

    private static final String PSEUDONYM = "forgotten-";

    private final String spelling;
    private final String folded;

    private NetId(String spelling) {
        this.spelling = spelling;
        this.folded = spelling.toLowerCase(Locale.ROOT);
    }

    public static NetId of(String spelling) {
        return new NetId(spelling);
    }

    /** The NetID of the person whom a site has forgotten as its first, its second, and so on. */
    public static NetId pseudonym(int number) {
        return of(PSEUDONYM + number);
    }

    /** A pseudonym is in no directory, and gets no mail. */
    public boolean isPseudonym() {
        return folded.startsWith(PSEUDONYM)
                && folded.substring(PSEUDONYM.length()).matches("\\d+");
    }

    public static String join(Collection<NetId> netids) {
        return netids.stream().map(NetId::toString).collect(Collectors.joining(", "));
    }

    public NetId inLowerCase() {
        return spelling.equals(folded) ? this : of(folded);
    }

    /** Chooses one of two spellings of a NetID, whatever their order. The spelling that has lower case earlier wins. */
    public NetId preferredTo(NetId other) {
        return spelling.compareTo(other.spelling) >= 0 ? this : other;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NetId netid && folded.equals(netid.folded);
    }

    @Override
    public int hashCode() {
        return folded.hashCode();
    }

    @Override
    public String toString() {
        return spelling;
    }
}
